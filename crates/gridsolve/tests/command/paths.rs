//! The reasons of `route` beside those of `path`, and the measures of `regions`.

use crate::{answer, run};

#[test]
fn no_way_has_a_reason_and_shades_what_can_be_reached() {
    for (map, reason) in [("...\n..#", "goal_blocked"), ("..#.\n..#.", "walled_off")] {
        assert_eq!(answer("route -", map).1["reason"], reason);
        assert_eq!(answer("path -", map).1["reason"], reason);
    }
    assert!(
        run("route -", "...\n.#.\n...")
            .out
            .ends_with("no room for the body\n\nS S +\n. # .\n. . G\n")
    );
}

#[test]
fn regions_are_measured_and_the_largest_are_listed() {
    let heads = "area,top,left,height,width,centroid_row,centroid_col,perimeter,sides,holes";
    assert_eq!(
        run(
            "regions - --measure --min-area 2 --csv",
            "###.#\n#.#..\n###.."
        )
        .out,
        format!("{heads}\n8,0,0,3,3,1,1,16,8,1\n")
    );
    assert_eq!(answer("regions - --wrap", "#.#\n...\n#..").1["count"], 1);
    let listing = run("regions -", "#.".repeat(30) + "###").out;
    assert!(
        listing.contains("o A o\n\nA  3 cells") && listing.contains("and 5 no larger"),
        "{listing}"
    );
}
