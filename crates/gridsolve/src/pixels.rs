//! Pictures are decoded in `grid_io::read`.
