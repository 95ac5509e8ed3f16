//! Bounding boxes, in the linear coordinates of a grid.

use grid_core::Pos3;

/// The least box that holds some shifts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds {
    pub(crate) corner: Pos3,
    /// Layers, rows and columns; all 0 where there are no shifts.
    pub(crate) sides: [usize; 3],
}

impl Bounds {
    pub(crate) fn around(shifts: impl IntoIterator<Item = Pos3>) -> Self {
        let mut shifts = shifts.into_iter().map(<[i32; 3]>::from);
        let Some(first) = shifts.next() else {
            return Self::default();
        };
        let mut low = first;
        let mut high = first;
        for shift in shifts {
            for axis in 0..3 {
                low[axis] = low[axis].min(shift[axis]);
                high[axis] = high[axis].max(shift[axis]);
            }
        }
        let side = |axis: usize| (high[axis].abs_diff(low[axis]) as usize).saturating_add(1);
        Self {
            corner: low.into(),
            sides: std::array::from_fn(side),
        }
    }

    pub(crate) fn volume(&self) -> usize {
        self.sides.into_iter().fold(1, usize::saturating_mul)
    }

    /// The side that is neither the longest nor the shortest: of a flat box, its short side.
    pub(crate) fn middle_side(&self) -> usize {
        let mut sides = self.sides;
        sides.sort_unstable();
        sides[1]
    }
}
