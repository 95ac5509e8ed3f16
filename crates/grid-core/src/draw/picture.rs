//! Shapes on a map.

use std::borrow::Cow;

use itertools::Itertools;
use petgraph::graph::{NodeIndex, UnGraph};

use super::colouring::colours;
use super::figure::{Figure, KeyEntry, Line, Mover, printable};
use super::ink::Ink;
use super::layout::Layout;
use super::shapes::Shapes;
use crate::regions::Components;
use crate::{Board, Mask, Numbering, Point, Pos, Rect, Size, Size3, Tessellation, ThinWalls};

const LONGEST_LABEL: usize = 4;
const LONGEST_LINE_LABEL: usize = 20;
const LONGEST_MEANING: usize = 80;

/// Shapes on a map. It prints as plain text, and also renders [in colour](Picture::ansi) and [as SVG](Picture::svg).
///
/// The map is of squares, of squares with [thin walls](Picture::of_walls), or of
/// [any tessellation](Picture::of_board), whose layers are shown side by side.
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture<'a> {
    pub(super) map: Cow<'a, Mask>,
    pub(super) layout: Layout<'a>,
    pub(super) shapes: Shapes,
    pub(super) figures: Vec<Figure>,
    pub(super) key: Vec<KeyEntry>,
    pub(super) crop: Option<Rect>,
}

impl<'a> Picture<'a> {
    /// A picture of open cells.
    pub fn new(size: Size) -> Self {
        Mask::new(size).into()
    }

    /// A picture of a map's open and solid cells.
    pub fn of(map: &'a Mask) -> Self {
        map.into()
    }

    /// A picture of a maze with thin walls.
    pub fn of_walls(walls: &'a ThinWalls) -> Self {
        Self {
            layout: Layout::Walls(walls),
            ..Self::new(walls.size())
        }
    }

    /// A picture of the open and solid cells of any tessellation.
    pub fn of_board<G: Tessellation>(board: &Board<G, bool>) -> Self {
        let mut values = board.values().iter();
        let map = Mask::from_fn(board.size().stacked(), |_| values.next() == Some(&true));
        Self::on(board.tessellation(), board.size(), map)
    }

    /// [`of_board`](Picture::of_board) for a `Mask` or a `&Mask` that has the layers stacked from top to bottom.
    ///
    /// # Panics
    /// If the mask is not of that size.
    #[track_caller]
    pub fn on<G: Tessellation>(grid: G, size: impl Into<Size3>, map: impl Into<Self>) -> Self {
        let size = size.into();
        let picture = map.into();
        assert_eq!(
            picture.size(),
            size.stacked(),
            "the mask must hold the layers"
        );
        Self {
            layout: Layout::of(grid, size),
            ..picture
        }
    }

    fn of_squares(map: Cow<'a, Mask>) -> Self {
        Self {
            map,
            layout: Layout::Squares,
            shapes: Shapes::default(),
            figures: Vec::new(),
            key: Vec::new(),
            crop: None,
        }
    }

    /// Its height and width in cells, with any layers stacked.
    #[must_use]
    pub fn size(&self) -> Size {
        self.map.size()
    }

    fn size3(&self) -> Size3 {
        self.layout
            .layers()
            .map_or_else(|| self.size().into(), |layers| layers.size)
    }

    pub(super) fn has_same_map(&self, other: &Picture<'_>) -> bool {
        let is_shared = std::ptr::eq(self.map.as_ref(), other.map.as_ref());
        (is_shared || self.map == other.map) && self.layout == other.layout
    }

    /// Paints one shape over the earlier ones. Cells off the picture are left out.
    ///
    /// The label stands in each cell of the text and once in the SVG. Its first four characters are used, and
    /// it may be empty. On another grid than squares a cell is its row and column, with any layers stacked.
    pub fn add(&mut self, cells: impl IntoIterator<Item = Pos>, ink: Ink, label: impl AsRef<str>) {
        let size = self.size();
        let inside = cells.into_iter().filter(|&cell| size.contains(cell));
        let label = printable(label.as_ref(), LONGEST_LABEL);
        self.shapes.push(inside, ink.paint(), &label);
    }

    /// [`add`](Picture::add), for chaining.
    pub fn with(
        mut self,
        cells: impl IntoIterator<Item = Pos>,
        ink: Ink,
        label: impl AsRef<str>,
    ) -> Self {
        self.add(cells, ink, label);
        self
    }

    /// [`add`](Picture::add) for the cells of the tessellation that the picture was made on.
    pub fn add_on<G: Tessellation>(
        &mut self,
        grid: G,
        cells: impl IntoIterator<Item = G::Cell>,
        ink: Ink,
        label: impl AsRef<str>,
    ) {
        let size = self.size3();
        let stacked = |cell| Some(size.stacked().cell(size.index(grid.address(cell))?));
        self.add(cells.into_iter().filter_map(stacked), ink, label);
    }

    /// [`add_on`](Picture::add_on), for chaining.
    pub fn with_on<G: Tessellation>(
        mut self,
        grid: G,
        cells: impl IntoIterator<Item = G::Cell>,
        ink: Ink,
        label: impl AsRef<str>,
    ) -> Self {
        self.add_on(grid, cells, ink, label);
        self
    }

    /// Paints pieces, each given as its cells and its label, in colours that differ where they touch.
    pub fn add_pieces_on<G: Tessellation>(
        &mut self,
        grid: G,
        pieces: impl IntoIterator<Item = (impl IntoIterator<Item = G::Cell>, impl AsRef<str>)>,
    ) {
        let mut shapes = Picture::on(grid, self.size3(), self.map.as_ref());
        for (cells, label) in pieces {
            shapes.add_on(grid, cells, Ink::Muted, label);
        }
        let shapes = shapes.shapes;
        let graph = contacts(Numbering::new(grid, self.size3()), &shapes);
        for (shape, colour) in shapes.iter().zip(colours(&graph)) {
            self.add(shape.cells(), Ink::Piece(colour.into()), shape.label);
        }
    }

    /// Paints each region as a piece whose colour differs from those of the regions that it touches, lettered
    /// from `A` to `z` and round again.
    pub fn with_regions(self, regions: &Components) -> Self {
        let letters = ('A'..='Z').chain('a'..='z').cycle();
        self.with_labelled_regions(regions, letters.map(String::from))
    }

    /// [`with_regions`](Picture::with_regions) without the letters.
    pub fn with_unlettered_regions(self, regions: &Components) -> Self {
        self.with_labelled_regions(regions, std::iter::repeat(String::new()))
    }

    fn with_labelled_regions(
        mut self,
        regions: &Components,
        labels: impl Iterator<Item = String>,
    ) -> Self {
        let colours = colours(&regions.adjacency());
        for (region, label) in regions.iter().zip(labels) {
            let ink = Ink::Piece(colours[region.index()].into());
            self.add(region.cells(), ink, label);
        }
        self
    }

    /// Draws a line over the cells, in the SVG only. A point is `[row, col]`, with whole numbers at the centres of squares.
    ///
    /// A line that ends where it began is filled. The label stands above the middle between its ends.
    pub fn add_line(
        &mut self,
        points: impl IntoIterator<Item = [f64; 2]>,
        ink: Ink,
        label: impl AsRef<str>,
    ) {
        let points = points
            .into_iter()
            .filter(|[row, col]| row.is_finite() && col.is_finite())
            .map(|[row, col]| Point::new(col + 0.5, row + 0.5));
        self.figures.push(Figure::Line(Line {
            points: points.collect(),
            colour: ink.paint().colour,
            label: printable(label.as_ref(), LONGEST_LINE_LABEL),
        }));
    }

    /// Draws a disc that is at one of these cells in each tick, its path, and a ring where it ends, in the SVG only.
    ///
    /// All discs of a picture move together, in a loop. Up to 60 keep their labels however small the cells are.
    pub fn add_mover(
        &mut self,
        cells: impl IntoIterator<Item = Pos>,
        ink: Ink,
        label: impl AsRef<str>,
    ) {
        let size = self.size();
        self.figures.push(Figure::Mover(Mover {
            cells: cells
                .into_iter()
                .filter(|&cell| size.contains(cell))
                .collect(),
            colour: ink.paint().colour,
            label: printable(label.as_ref(), LONGEST_LABEL),
        }));
    }

    /// Says under the map what an ink means, in the SVG and in colour.
    pub fn add_key(&mut self, ink: Ink, meaning: impl AsRef<str>) {
        self.key.push(KeyEntry::Swatch {
            paint: ink.paint(),
            meaning: printable(meaning.as_ref(), LONGEST_MEANING),
        });
    }

    /// Says under the map what the [shades](Ink::Shade) measure, and the values of the lightest and the darkest.
    pub fn add_shade_key(
        &mut self,
        quantity: impl AsRef<str>,
        lightest: impl AsRef<str>,
        darkest: impl AsRef<str>,
    ) {
        self.key.push(KeyEntry::Shades {
            quantity: printable(quantity.as_ref(), LONGEST_MEANING),
            lightest: printable(lightest.as_ref(), LONGEST_MEANING),
            darkest: printable(darkest.as_ref(), LONGEST_MEANING),
        });
    }

    /// Draws a bar of this many cells under the map, in the SVG only.
    pub fn add_scale_bar(&mut self, cells: f64, label: impl AsRef<str>) {
        if cells.is_finite() && cells > 0.0 {
            let label = printable(label.as_ref(), LONGEST_MEANING);
            self.key.push(KeyEntry::ScaleBar { cells, label });
        }
    }

    /// Shows only this part of a map of squares, in the SVG.
    ///
    /// Without it, a large map loses a wide margin in which nothing is open or drawn, as around a robot's scan.
    pub fn crop(&mut self, part: Rect) {
        self.crop = Some(part);
    }
}

impl From<Mask> for Picture<'_> {
    fn from(map: Mask) -> Self {
        Self::of_squares(Cow::Owned(map))
    }
}

impl<'a> From<&'a Mask> for Picture<'a> {
    fn from(map: &'a Mask) -> Self {
        Self::of_squares(Cow::Borrowed(map))
    }
}

/// The graph of which shapes touch.
fn contacts<G: Tessellation>(numbering: Numbering<G>, shapes: &Shapes) -> UnGraph<(), ()> {
    const NOBODY: u32 = u32::MAX;
    let stacked = numbering.size().stacked();
    let indices = |shape: usize| {
        shapes
            .get(shape)
            .cells()
            .filter_map(|cell| stacked.index(cell))
    };
    let mut owners = vec![NOBODY; numbering.len()];
    let mut graph = UnGraph::default();
    for shape in 0..shapes.len() {
        let node = graph.add_node(());
        let around = indices(shape).flat_map(|index| numbering.neighbours(index));
        let earlier = around
            .map(|index| owners[index])
            .filter(|&owner| owner != NOBODY);
        for owner in earlier.unique() {
            graph.add_edge(node, NodeIndex::from(owner), ());
        }
        for index in indices(shape) {
            owners[index] = shape as u32;
        }
    }
    graph
}
