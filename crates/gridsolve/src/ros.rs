//! ROS maps are read in `grid_io::read`.
