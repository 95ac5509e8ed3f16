//! The stored forms, which later releases must keep reading.
#![cfg(feature = "serde")]

use std::fmt::Debug;

use grid_core::regions::Components;
use grid_core::search::Report;
use grid_core::{Direction, Grid, Mask, Plan, Pos, Regions, Size, Symmetry};
use serde::{Serialize, de::DeserializeOwned};

fn round_trip<T: Serialize + DeserializeOwned + Debug>(json: &str) -> T {
    let value = serde_json::from_str(json).unwrap();
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    value
}

fn refused<T: DeserializeOwned + Debug>(json: &str) -> String {
    serde_json::from_str::<T>(json).unwrap_err().to_string()
}

#[test]
fn the_forms_are_fixed() {
    assert_eq!(round_trip::<Pos>("[1,-2]"), Pos::new(1, -2));
    assert_eq!(
        round_trip::<Symmetry>(r#"{"flipped":true,"quarter_turns":3}"#),
        Symmetry::new(3, true)
    );
    assert_eq!(
        round_trip::<Grid<u8>>(r#"{"size":{"height":0,"width":3},"cells":[]}"#).size(),
        Size::new(0, 3)
    );
    let mask: Mask = round_trip(r##"{"size":{"height":2,"width":2},"cells":"#..#"}"##);
    assert_eq!(
        round_trip::<Components>(r#"{"size":{"height":2,"width":2},"cells":[1,0,0,2]}"#),
        mask.solid().components()
    );
    let report: Report<Pos, Direction> = round_trip(
        r#"{"outcome":{"solved":{"states":[[0,0],[1,0]],"moves":["down"],"cost":1}},"stats":{"states":1,"elapsed":{"secs":0,"nanos":5}}}"#,
    );
    assert_eq!(report.into_plan().unwrap().moves(), [Direction::Down]);
}

#[test]
fn what_no_constructor_makes_is_refused() {
    assert!(refused::<Size>(r#"{"height":99999,"width":99999}"#).contains("at most 2^30"));
    assert!(
        refused::<Grid<u8>>(r#"{"size":{"height":2,"width":2},"cells":[1]}"#)
            .contains("4 cells, not 1")
    );
    assert!(
        refused::<Mask>(r#"{"size":{"height":1,"width":2},"cells":"."}"#)
            .contains("2 cells, not 1")
    );
    assert!(refused::<Mask>(r#"{"size":{"height":1,"width":1},"cells":"?"}"#).contains("neither"));
    assert!(
        refused::<Plan<u8, u8>>(r#"{"states":[],"moves":[],"cost":0}"#).contains("one more state")
    );
}
