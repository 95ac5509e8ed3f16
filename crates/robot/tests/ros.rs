//! A ROS map is placed in the world for driving.
#![cfg(feature = "ros")]

use std::fs;

use robot::drive::MapFrame;
use robot::ros::{RosError, RosMap};

fn open(yaw: &str) -> Result<RosMap, RosError> {
    let folder = tempfile::tempdir().unwrap();
    let yaml = format!(
        "image: a.pgm\nresolution: 0.05\norigin: [-1, 2.5, {yaw}]\nnegate: 0\n\
         occupied_thresh: 0.65\nfree_thresh: 0.25\n"
    );
    fs::write(folder.path().join("a.yaml"), yaml).unwrap();
    fs::write(folder.path().join("a.pgm"), "P2 3 1 255 0 205 254").unwrap();
    RosMap::open(folder.path().join("a.yaml"))
}

#[test]
fn a_map_has_its_frame_and_only_free_cells_are_open() {
    for yaw in ["0", "-nan", "1.2e-16"] {
        let map = open(yaw).unwrap();
        assert_eq!(map.frame, MapFrame::new(0.05, [-1.0, 2.5]));
        assert_eq!(map.mask().to_string(), "##.");
    }
}

#[test]
fn a_turned_map_is_refused() {
    assert!(matches!(open("-0.002"), Err(RosError::Turned(_))));
}
