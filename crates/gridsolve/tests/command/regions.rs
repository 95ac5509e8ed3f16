//! `regions` on labels and on other grids.

use serde_json::json;

use super::{answer, run};

#[test]
fn labels_that_touch_stay_apart() {
    let four = json!({"value": 4, "area": 2, "top": 0, "left": 0, "height": 1, "width": 2});
    let nine = json!({"value": 9, "area": 2, "top": 0, "left": 2, "height": 2, "width": 1});
    assert_eq!(
        answer("regions - --labels", "4,4,9\n0,0,9"),
        (0, json!({"count": 2, "regions": [four, nine]}))
    );
}

#[test]
fn two_touching_hexagons_have_ten_edges() {
    let (_, found) = answer("regions - --grid hex --measure", ".#.\n#..");
    assert_eq!(found["count"], 1);
    assert_eq!(found["regions"][0]["perimeter"], 10);
    assert_eq!(found["regions"][0]["centroid"], json!([0.5, 0.5]));
}

#[test]
fn cubes_join_at_corners_only_when_asked() {
    let layers = "#.\n..\n\n..\n.#";
    let count = |line| answer(line, layers).1["count"].clone();
    assert_eq!(count("regions - --grid cube"), 2);
    assert_eq!(count("regions - --grid cube --diagonal"), 1);
}

#[test]
fn the_csv_has_a_field_under_each_head() {
    let table = |line, grid| run(line, grid).out;
    assert_eq!(
        table("regions - --grid cube --labels --measure --csv", "07\n\n07"),
        "value,area,layer,top,left,depth,height,width,centroid_layer,centroid_row,centroid_col,perimeter\n\
         7,2,0,0,1,2,1,1,0.5,0,1,10\n"
    );
    assert_eq!(
        table("regions - --measure --csv", ".#\n.#"),
        "area,top,left,height,width,centroid_row,centroid_col,perimeter,sides,holes\n\
         2,0,1,2,1,0.5,1,6,4,0\n"
    );
}

#[test]
fn thin_walls_part_rooms() {
    let maze = "+--+--+\n|  |  |\n+  +--+\n|     |\n+--+--+";
    assert_eq!(answer("regions - --open --count", maze).1["count"], 2);
    for line in ["regions -", "regions - --open --wrap"] {
        let refused = run(line, maze);
        assert_eq!(refused.code, 2);
        assert!(refused.err.contains("thin walls"), "{}", refused.err);
    }
}

#[test]
fn a_picture_says_which_shade_was_counted() {
    let picture = "P1\n3 1\n1 0 1\n";
    assert_eq!(run("regions - --count", picture).out, "2 dark regions\n");
    assert_eq!(
        run("regions - --count --open", picture).out,
        "1 light region\n"
    );
}
