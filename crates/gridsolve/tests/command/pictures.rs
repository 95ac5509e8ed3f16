//! Grids that are read from pictures.

use std::io::Cursor;

use image::{DynamicImage, GrayImage, ImageBuffer, ImageFormat, Luma};

use crate::{answer, run};

#[test]
fn a_pixel_is_solid_if_it_is_dark_and_opaque() {
    let pixels = [
        [127, 127, 127, 255],
        [128, 128, 128, 255],
        [0, 0, 0, 128],
        [0, 0, 0, 127],
        [0, 0, 255, 255],
    ]
    .concat();
    let mut png = Cursor::new(Vec::new());
    image::RgbaImage::from_vec(5, 1, pixels)
        .unwrap()
        .write_to(&mut png, ImageFormat::Png)
        .unwrap();
    let count = |line, bytes: &[u8]| answer(line, bytes).1["count"].clone();
    assert_eq!(
        [
            count("regions -", png.get_ref()),
            count("regions - --threshold 129", png.get_ref())
        ],
        [3, 2]
    );
    for picture in [
        &b"P1\n3 1\n1 0 1\n"[..],
        b"P4 3 1\n\xA0",
        b"P2\n# grey\n3 1\n15\n0 15 7\n",
        b"P5 3 1 65535\n\x00\xFF\xFF\x00\x7F\x00",
    ] {
        assert_eq!(count("regions -", picture), 2);
    }
}

fn saved(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn every_kind_reads_alike_and_is_refused_when_cut_short() {
    let stripes = GrayImage::from_fn(48, 16, |x, _| Luma([if x / 8 % 2 == 0 { 0 } else { 255 }]));
    for format in [
        ImageFormat::Png,
        ImageFormat::Bmp,
        ImageFormat::Jpeg,
        ImageFormat::Tiff,
    ] {
        let bytes = saved(stripes.clone(), format);
        assert_eq!(answer("regions -", &bytes).1["count"], 3, "{format:?}");
        assert_eq!(
            run("regions -", &bytes[..bytes.len() * 3 / 5]).code,
            2,
            "{format:?}"
        );
    }
    assert_eq!(
        answer("regions -", "P1\n3 1 # size\n1 0 # left\n1").1["count"],
        2
    );
    assert_eq!(answer("regions -", "BMX track\n101").1["count"], 2);
}

#[test]
fn listed_values_are_those_in_the_file() {
    let labels = saved(
        ImageBuffer::<Luma<u16>, _>::from_vec(3, 1, vec![300, 0, 7]).unwrap(),
        ImageFormat::Png,
    );
    for (flag, picture) in [
        ("--solid 7,300", &labels[..]),
        ("--floor 0", &labels),
        ("--solid 7", b"P2 3 1 15 7 8 7"),
        ("--solid 1", b"P1 3 1 1 0 1"),
    ] {
        assert_eq!(
            answer(&format!("regions - {flag}"), picture).1["count"],
            2,
            "{flag}"
        );
    }
}

#[test]
fn doubtful_shades_get_a_note() {
    assert!(
        run("regions -", "P2 2 1 255 0 1")
            .err
            .contains("--threshold")
    );
    assert!(
        run("regions -", "P2 3 1 255 0 205 254")
            .err
            .contains(".yaml")
    );
    assert_eq!(run("regions -", "P2 2 1 255 0 255").err, "");
}
