use std::fs;

use grid_io::read::ros::OccupancyGrid;
use grid_io::read::{ReadError, Source};
use tempfile::TempDir;
use tiff::tags::Tag;

use crate::pictures::tiff_pages;
use crate::{plain, solid};

const YAML: &str = "image: a.pgm\nresolution: 5e-2\norigin: [-1, 2.5, -0.0]\nnegate: 0\n\
    occupied_thresh: 0.65\nfree_thresh: 0.196\n";

/// A folder with `a.pgm`, and a map of it that is named `map`.
fn folder(yaml: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("a.pgm"),
        "P2\n5 1\n255\n0 100 205 230 254\n",
    )
    .unwrap();
    fs::write(folder.path().join("map"), yaml).unwrap();
    folder
}

fn open_with(old: &str, new: &str) -> Result<OccupancyGrid, ReadError> {
    OccupancyGrid::open(folder(&YAML.replace(old, new)).path().join("map"))
}

#[test]
fn a_pixel_is_free_occupied_or_unknown_as_the_yaml_says() {
    for (old, new, occupied, unknown) in [
        ("\n", "\r\n", "#....", ".##.."),
        ("0.196", "0.25", "#....", ".##.."),
        ("negate: 0", "negate: false", "#....", ".##.."),
        ("negate: 0", "negate: 1", "..###", ".#..."),
        ("negate: 0", "negate: '1'", "..###", ".#..."),
        ("0.196", "0.196\nmode: Scale", "###..", "....."),
        ("0.196", "0.25\nmode: scale", "##...", "....."),
        ("0.196", "0.196\nmode: raw", ".#...", "..###"),
    ] {
        let grid = open_with(old, new).unwrap();
        assert_eq!(grid.occupied.to_string(), occupied, "{new}");
        assert_eq!(grid.unknown.to_string(), unknown, "{new}");
    }
}

#[test]
fn a_yaw_that_is_no_number_is_0() {
    for (written, yaw) in [("-nan", 0.0), ("nan", 0.0), (".nan", 0.0), ("1.57", 1.57)] {
        let grid = open_with("-0.0", written).unwrap();
        assert!((grid.yaw - yaw).abs() < 1e-12, "{written}");
    }
}

#[test]
fn a_faulty_field_is_named() {
    let nested = format!("negate: 0\nx:\n{}1", "- ".repeat(50_000));
    for (old, new, words) in [
        ("a.pgm", "gone.pgm", "gone.pgm"),
        ("negate: 0", "", "`negate` is missing"),
        ("5e-2", "0,05", "`resolution`"),
        ("-1, ", "", "`origin`"),
        ("0.196", "19.6", "`free_thresh`"),
        ("]", "", "line"),
        ("negate: 0", &nested, "tokens"),
    ] {
        let message = open_with(old, new).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_map_is_known_by_its_content_and_says_itself_what_is_solid() {
    let folder = folder(YAML);
    let path = folder.path().join("map");
    assert_eq!(grid_io::read::mask(&path).unwrap().to_string(), "###..");
    let hopeful = plain()
        .unknown_is_open(true)
        .one(Source::Path(&path))
        .unwrap();
    assert_eq!(hopeful.value.mask.to_string(), "#....");
    assert!(matches!(
        solid("0").one(Source::Path(&path)),
        Err(ReadError::RosValues)
    ));
}

#[test]
fn the_picture_of_a_map_is_never_turned() {
    let folder = folder(YAML);
    fs::write(
        folder.path().join("a.pgm"),
        tiff_pages(&[(Tag::Orientation, 6)]),
    )
    .unwrap();
    assert_eq!(
        grid_io::read::mask(folder.path().join("map"))
            .unwrap()
            .to_string(),
        "#."
    );
}
