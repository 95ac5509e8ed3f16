//! Outputs are whole or absent, and replace nothing precious.

use std::fs;

use grid_core::Size;
use grid_core::draw::Picture;
use grid_io::write::{Kind, Output};

fn picture(title: &str) -> String {
    Picture::new(Size::new(1, 1)).svg(title)
}

#[test]
fn an_earlier_picture_is_replaced_whole_and_leaves_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.svg");
    fs::write(&file, "").unwrap();
    for svg in [picture("the first, longer title"), picture("the second")] {
        let output = Output::new(&file, Kind::SVG);
        output.check(&[]).unwrap();
        output.write(svg.as_bytes()).unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), svg);
    }
    let unwritable = folder.path().join("missing/a.svg");
    assert!(Output::new(&unwritable, Kind::SVG).check(&[]).is_err());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_file_that_holds_anything_else_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("precious");
    let drawing = r#"<svg xmlns="http://www.w3.org/2000/svg"><circle r="1"/></svg>"#;
    for (text, kind) in [
        ("#####\n#@$.#\n#####\n", Kind::HTML),
        ("<!doctype html>\n<title>My page</title>", Kind::HTML),
        (&picture("not a page"), Kind::HTML),
        (drawing, Kind::SVG),
        ("\n", Kind::SVG),
    ] {
        fs::write(&file, text).unwrap();
        let output = Output::new(&file, kind);
        assert!(output.check(&[]).is_err(), "{text}");
        assert!(output.write(b"new").is_err(), "{text}");
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn an_input_is_kept_even_if_it_is_an_earlier_output() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.svg");
    let twin = folder.path().join("twin");
    fs::write(&file, picture("")).unwrap();
    fs::hard_link(&file, &twin).unwrap();
    assert!(Output::new(&file, Kind::SVG).check(&[&twin]).is_err());
}

#[cfg(unix)]
#[test]
fn two_names_of_a_file_that_is_not_there_yet_collide() {
    let folder = tempfile::tempdir().unwrap();
    let [file, link, other, circle] =
        ["file", "link", "other", "circle"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("file", &link).unwrap();
    std::os::unix::fs::symlink("circle", &circle).unwrap();
    let output = Output::new(&file, Kind::SVG);
    assert!(output.collides_with(&Output::new(&link, Kind::HTML)));
    assert!(!output.collides_with(&Output::new(&other, Kind::HTML)));
    assert!(!output.collides_with(&Output::new(&circle, Kind::HTML)));
    assert!(Output::new(&circle, Kind::SVG).check(&[]).is_err());
}
