//! What serde writes and reads.

use polyomino::grid_core::Cubes;
use polyomino::{Filling, Freedom, Polyomino, Tiling};

const SHAPE: &str = "[[0,0],[0,1]]";
const FIT: &str = r#"{"piece":[[0,0],[1,0]],"hole":[[0,0],[0,1]],"symmetry":{"flipped":false,"quarter_turns":1}}"#;
const TILING: &str = r#"[{"cells":[[2,2]],"piece":0},{"cells":[[3,3]],"piece":0}]"#;

#[test]
fn the_stored_forms_are_fixed_and_checked() {
    let filling = format!(r#"{{"fits":[{FIT}],"empty_holes":[[[5,5]]],"spare_pieces":[]}}"#);
    let json = format!(r#"[{SHAPE},{filling},{TILING},"one_sided"]"#);
    let read = |json: &str| serde_json::from_str::<(Polyomino, Filling, Tiling, Freedom)>(json);
    assert_eq!(serde_json::to_string(&read(&json).unwrap()).unwrap(), json);
    for (from, to, why) in [
        ("[[[0,0],[0,1]]", "[[[0,0],[0,2]]", "joined"),
        (":1}", ":2}", "does not fit"),
        ("[5,5]", "[0,1]", "twice"),
        ("[3,3]", "[2,2]", "twice"),
    ] {
        let error = read(&json.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn a_tiling_of_cubes_is_stored_with_layers() {
    let json = r#"[{"cells":[[0,0,0],[1,0,0]],"piece":0}]"#;
    let tiling: Tiling<Cubes> = serde_json::from_str(json).unwrap();
    assert_eq!(serde_json::to_string(&tiling).unwrap(), json);
    assert!(serde_json::from_str::<Tiling<Cubes>>(&json.replace("[1,", "[2,")).is_err());
}
