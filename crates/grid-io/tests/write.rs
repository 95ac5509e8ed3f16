//! Outputs.

#[test]
fn a_file_is_replaced_whole_and_leaves_no_draft() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join(format!("write-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    for text in ["the first, longer text", "the second"] {
        grid_io::write::write(folder.join("a.svg"), text.as_bytes()).unwrap();
        assert_eq!(
            grid_io::read::bytes(folder.join("a.svg")).unwrap(),
            text.as_bytes()
        );
    }
    assert!(grid_io::write::write(folder.join("missing/a.svg"), b"x").is_err());
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
    std::fs::remove_dir_all(&folder).unwrap();
}
