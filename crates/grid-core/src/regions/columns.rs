//! The measures of all regions as a table, for data frames and array libraries.

use super::{BoardComponents, BoardRegion, Bounds3, Components, Region};
use crate::{Connectivity, Rect, Tessellation};

/// One measure of every region, in the regions' order.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "regionprops")]
pub struct Column {
    /// Such as `area` or `centroid_row`.
    pub name: &'static str,
    /// A number for each region.
    pub values: Numbers,
}

/// The values of a [`Column`].
#[derive(Clone, Debug, PartialEq)]
pub enum Numbers {
    /// Counts and coordinates.
    Whole(Vec<i64>),
    /// Means.
    Real(Vec<f64>),
}

impl Column {
    fn whole<T>(
        name: &'static str,
        items: impl IntoIterator<Item = T>,
        measure: impl Fn(T) -> usize,
    ) -> Self {
        let values = items.into_iter().map(|item| measure(item) as i64);
        Self {
            name,
            values: Numbers::Whole(values.collect()),
        }
    }

    fn real<const N: usize>(name: &'static str, means: &[[f64; N]], axis: usize) -> Self {
        Self {
            name,
            values: Numbers::Real(means.iter().map(|mean| mean[axis]).collect()),
        }
    }
}

impl Components {
    /// The columns `area`, `top`, `left`, `height`, `width`, `centroid_row`, `centroid_col`,
    /// `perimeter`, `sides` and `holes`, for regions whose cells are joined in this way.
    pub fn columns(&self, connectivity: Connectivity) -> Vec<Column> {
        let bounds: Vec<Rect> = self.iter().map(Region::bounds).collect();
        let centroids: Vec<[f64; 2]> = self.iter().map(Region::centroid).collect();
        vec![
            Column::whole("area", self.iter(), Region::area),
            Column::whole("top", &bounds, |bounds| bounds.corner.row as usize),
            Column::whole("left", &bounds, |bounds| bounds.corner.col as usize),
            Column::whole("height", &bounds, |bounds| bounds.size.height()),
            Column::whole("width", &bounds, |bounds| bounds.size.width()),
            Column::real("centroid_row", &centroids, 0),
            Column::real("centroid_col", &centroids, 1),
            Column::whole("perimeter", self.iter(), Region::perimeter),
            Column::whole("sides", self.iter(), Region::sides),
            Column::whole("holes", self.iter(), |region| region.holes(connectivity)),
        ]
    }
}

impl<G: Tessellation> BoardComponents<G> {
    /// The columns `area`, `layer`, `top`, `left`, `depth`, `height`, `width`, `centroid_layer`,
    /// `centroid_row`, `centroid_col` and `perimeter`. A flat grid lacks the three about layers.
    pub fn columns(&self) -> Vec<Column> {
        let bounds: Vec<Bounds3> = self.iter().map(BoardRegion::bounds).collect();
        let centroids: Vec<[f64; 3]> = self.iter().map(BoardRegion::centroid).collect();
        let mut columns = vec![
            Column::whole("area", self.iter(), BoardRegion::area),
            Column::whole("layer", &bounds, |bounds| bounds.corner.layer as usize),
            Column::whole("top", &bounds, |bounds| bounds.corner.row as usize),
            Column::whole("left", &bounds, |bounds| bounds.corner.col as usize),
            Column::whole("depth", &bounds, |bounds| bounds.size.layers()),
            Column::whole("height", &bounds, |bounds| bounds.size.height()),
            Column::whole("width", &bounds, |bounds| bounds.size.width()),
            Column::real("centroid_layer", &centroids, 0),
            Column::real("centroid_row", &centroids, 1),
            Column::real("centroid_col", &centroids, 2),
            Column::whole("perimeter", self.iter(), BoardRegion::perimeter),
        ];
        if G::DIMENSIONS == 2 {
            columns.retain(|column| !matches!(column.name, "layer" | "depth" | "centroid_layer"));
        }
        columns
    }
}
