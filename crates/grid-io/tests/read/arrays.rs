use std::io::Cursor;

use grid_core::text::{Content, Geometry};
use tiff::encoder::TiffEncoder;
use tiff::encoder::colortype::{Gray32Float, GrayI16};
use tiff::tags::Tag;

use crate::{of, plain, refuses, rows, sheet, solid};

fn npy(number_type: &str, shape: &str, is_fortran: bool, values: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header =
        format!("{{'descr': {number_type}, 'fortran_order': {order}, 'shape': {shape}, }}\n");
    let length = (header.len() as u16).to_le_bytes();
    [b"\x93NUMPY\x01\0", &length[..], header.as_bytes(), values].concat()
}

/// Pages of one row.
fn signed_tiff(pages: &[[i16; 3]]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap();
    for page in pages {
        encoder.write_image::<GrayI16>(3, 1, page).unwrap();
    }
    bytes.into_inner()
}

pub(crate) fn samples() -> Vec<Vec<u8>> {
    vec![
        npy("'|u1'", "(2, 2)", false, &[0, 1, 1, 0]),
        signed_tiff(&[[0, 1, 0], [1, 1, 0]]),
    ]
}

#[test]
fn an_array_reads_alike_in_every_type_and_order() {
    let cells = [1_u8, 0, 0, 1, 1, 0];
    for (number_type, one) in [
        ("'|b1'", &[1][..]),
        ("'|i1'", &[1]),
        ("'>i2'", &1_i16.to_be_bytes()),
        ("'<u4'", &1_u32.to_le_bytes()),
        ("'<i8'", &1_i64.to_le_bytes()),
        ("'<f2'", &[0x00, 0x3C]),
        ("'>f4'", &1_f32.to_be_bytes()),
        ("'<f8'", &1_f64.to_le_bytes()),
    ] {
        let values: Vec<u8> = cells
            .iter()
            .flat_map(|cell| one.iter().map(move |byte| byte * cell))
            .collect();
        assert_eq!(
            rows(&plain(), npy(number_type, "(2, 3)", false, &values)),
            "#../##.",
            "{number_type}"
        );
        assert_eq!(
            rows(&plain(), npy(number_type, "(2, 3)", true, &values)),
            "#.#/.#.",
            "{number_type}"
        );
    }
}

#[test]
fn three_dimensions_are_layers_of_cubes() {
    let values = [0, 1, 2, 3, 4, 5, 6, 7];
    for (is_fortran, labels) in [
        (false, [0, 1, 2, 3, 4, 5, 6, 7]),
        (true, [0, 4, 2, 6, 1, 5, 3, 7]),
    ] {
        let cubes = sheet(
            &of(Content::Labels),
            npy("'|u1'", "(2, 2, 2)", is_fortran, &values),
        );
        assert_eq!(cubes.geometry, Geometry::Cubes { layers: 2 });
        assert_eq!(cubes.labels().unwrap().values(), labels);
    }
    let pages = signed_tiff(&[[0, 1, 0], [1, 1, 0]]);
    assert_eq!(
        sheet(&plain(), &pages).geometry,
        Geometry::Cubes { layers: 2 }
    );
    assert_eq!(rows(&plain(), &pages), ".#./##.");
}

#[test]
fn a_faulty_array_is_refused_before_memory_is_set_aside() {
    for (number_type, shape, words) in [
        ("'|u1'", "(2, 3)", "needs 6 bytes of values, and has 4"),
        ("'|u1'", "(1, 2)", "needs 2 bytes of values, and has 4"),
        ("'|u1'", "(99999, 99999)", "too large"),
        (
            "'|u1'",
            "(4294967296, 4294967296)",
            "more values than can be counted",
        ),
        ("'|u1'", "(4,)", "two dimensions or three"),
        ("'|u1'", "(0, 4)", "no cells"),
        ("'|u1'", "(2, 2)", "the value 2 at 1,0"),
        ("'<c8'", "(2, 2)", "of the type <c8"),
        ("[('a', '|u1')]", "(2, 2)", "records"),
    ] {
        refuses(
            &plain(),
            npy(number_type, shape, false, &[0, 1, 2, 1]),
            words,
        );
    }
    refuses(
        &plain(),
        b"\x93NUMPY\x02\0\xFF\xFF\xFF\xFF{",
        "within its header",
    );
}

#[test]
fn the_samples_of_a_signed_or_float_tiff_are_values() {
    let signed = signed_tiff(&[[-5, 0, 1]]);
    refuses(&plain(), &signed, "the value -5 at 0,0");
    assert_eq!(rows(&solid("-9--1"), &signed), "#..");

    let mut raster = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut raster).unwrap();
    let mut page = encoder.new_image::<Gray32Float>(3, 1).unwrap();
    page.encoder()
        .write_tag(Tag::GdalNodata, "3.40282347e+38")
        .unwrap();
    page.write_data(&[0.5, f32::NAN, f32::MAX]).unwrap();
    let weighted = sheet(&of(Content::Weights), raster.into_inner());
    assert_eq!(weighted.weights().unwrap().values(), [0.5, 0.0, 0.0]);
}
