use grid_core::Size;
use grid_core::text::{Content, Geometry, GridKind, Reader};

use crate::{refuses_by, slashed};

fn weights() -> Reader {
    Reader::new().content(Content::Weights).marks(true)
}

#[test]
fn a_weight_is_a_real_number_in_every_form() {
    for text in [
        "1,0.25,0\n3,1e3,1",
        "1;0,25;0\n3;1000;1",
        "S 0.25 #\n3 1000 G",
        ".,.25,inf\n3,1000,.",
        "1\t0.25\tNaN\n3\t1000\t1",
        "[[1, 0.25, -1], [3, 1000, 1]]",
        "costs = [[1., 0.25, np.inf], [3, 1e3, 1f]]",
        "Costs of the day\n1,0.25,0\n3,1000,1",
        "2 3\n1 0.25 0\n3 1000 1",
        "A,B,C\n1,0.25,0\n3,1000,1",
        ",0,1,2\n0,1,0.25,0\n1,3,1000,1",
    ] {
        let sheet = weights()
            .one(text)
            .unwrap_or_else(|error| panic!("{text}: {error}"))
            .value;
        assert_eq!(
            sheet.weights().unwrap().values(),
            [1.0, 0.25, 0.0, 3.0, 1000.0, 1.0],
            "{text}"
        );
        assert_eq!(slashed(&sheet.mask), "..#/...", "{text}");
    }
}

#[test]
fn a_first_row_of_inf_is_a_row_and_without_separators_a_digit_is_a_cell() {
    let values = |text| {
        weights()
            .one(text)
            .unwrap()
            .value
            .weights()
            .unwrap()
            .values()
            .to_vec()
    };
    assert_eq!(values("inf,inf\n2,3"), [0.0, 0.0, 2.0, 3.0]);
    assert_eq!(values("12.\n#90"), [1.0, 2.0, 1.0, 0.0, 9.0, 0.0]);
}

#[test]
fn weights_that_could_be_something_else_are_refused() {
    refuses_by(
        &weights(),
        &[
            ("1 1 0\n0 1 1", "every cell is 0 or 1"),
            ("S11\n01G", "every cell is 0 or 1"),
            (
                "3 2\n1 2\n3 4\n5 6",
                "line 1, column 1: this line could be a row, or the size",
            ),
            (
                "0,1,2\n5,1,7",
                "line 1, column 1: this line could be a row, or column heads",
            ),
            ("1.5\n2.5", "one column of numbers"),
            ("Wall 5 7\n1 2 3", "line 1"),
            ("2,1e10", "line 1, column 3"),
            ("2,1e-7", "line 1, column 3"),
            ("2,1e999", "line 1, column 3"),
            ("2,,3", "a cell is missing"),
        ],
    );
    let confirmed = weights().solid("0".into()).one("1 1 0\n0 1 1").unwrap();
    assert_eq!(slashed(&confirmed.value.mask), "..#/#..");
}

#[test]
fn a_label_is_a_whole_number_and_0_is_open() {
    let labels = Reader::new().content(Content::Labels);
    let sheet = labels.one("12,0,-1\n4000000000,2.0,0").unwrap().value;
    assert_eq!(
        sheet.labels().unwrap().values(),
        [12, 0, -1, 4_000_000_000, 2, 0]
    );
    assert_eq!(slashed(&sheet.mask), "#.#/##.");
    refuses_by(
        &labels,
        &[("1,0.5", "column 3"), ("1,9007199254740993", "column 3")],
    );

    let without_background = labels.floor("9".into()).one("9,3\n0,9").unwrap().value;
    assert_eq!(without_background.labels().unwrap().values(), [0, 3, 0, 0]);
}

#[test]
fn the_values_of_an_array_are_cells_as_fields_are() {
    let read = |reader: Reader, geometry, values: [f64; 4]| match reader.array(
        Size::new(2, 2),
        geometry,
        values.map(Some),
    ) {
        Ok(sheet) => slashed(&sheet.mask),
        Err(error) => error.to_string(),
    };
    let cubes = || Geometry::Cubes { layers: 2 };
    let values = [0.0, 1.0, 1.0, 7.0];
    assert_eq!(
        read(Reader::new(), Geometry::Squares, values),
        "the value 7 at 1,1 is not a cell"
    );
    assert_eq!(
        read(Reader::new(), cubes(), values),
        "the value 7 at 1,0,1 is not a cell"
    );
    assert_eq!(
        read(Reader::new().solid("7".into()), cubes(), values),
        "../.#"
    );
    assert_eq!(read(weights(), Geometry::Squares, values), "#./..");
    assert!(read(Reader::new().grid(GridKind::Hex), cubes(), values).contains("three dimensions"));
    assert!(
        Reader::new()
            .array(Size::new(2, 2), Geometry::Squares, [Some(0.0)])
            .is_err()
    );
}
