use std::io::Cursor;

use grid_core::text::{Content, Reader};
use grid_io::read::{Loader, Source};
use image::{DynamicImage, GrayImage, ImageBuffer, ImageFormat, Luma, RgbImage, RgbaImage};
use tiff::encoder::TiffEncoder;
use tiff::encoder::colortype::Gray8;
use tiff::tags::Tag;

use crate::{of, plain, refuses, rows, sheet, solid};

const FORMATS: [ImageFormat; 4] = [
    ImageFormat::Png,
    ImageFormat::Bmp,
    ImageFormat::Jpeg,
    ImageFormat::Tiff,
];

fn saved(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn row_of_colours(pixels: &[[u8; 4]]) -> Vec<u8> {
    let image = RgbaImage::from_vec(pixels.len() as u32, 1, pixels.concat());
    saved(image.unwrap(), ImageFormat::Png)
}

/// Eight dark pixels, then eight light ones.
fn halves() -> GrayImage {
    GrayImage::from_fn(16, 1, |x, _| Luma([if x < 8 { 0 } else { 255 }]))
}

/// The indexes 1, 0, 2, 3 in two bits each: dark red, black, dark green, and transparent black.
fn indexed() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 4, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::Two);
    encoder.set_palette([[0, 0, 0], [128, 0, 0], [0, 128, 0], [0, 0, 0]].concat());
    encoder.set_trns(vec![255, 255, 255, 0]);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&[0b0100_1011])
        .unwrap();
    bytes
}

/// Pages of a black pixel and a white one, each with one more tag.
pub(crate) fn tiff_pages(tags: &[(Tag, u16)]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap();
    for &(tag, value) in tags {
        let mut page = encoder.new_image::<Gray8>(2, 1).unwrap();
        page.encoder().write_tag(tag, value).unwrap();
        page.write_data(&[0, 255]).unwrap();
    }
    bytes.into_inner()
}

pub(crate) fn samples() -> Vec<Vec<u8>> {
    let mut samples = FORMATS.map(|format| saved(halves(), format)).to_vec();
    samples.extend([indexed(), b"P2 2 2 9\n0 9 9 0".into()]);
    samples
}

#[test]
fn a_pixel_is_solid_if_it_is_dark_and_opaque() {
    let png = row_of_colours(&[
        [127, 127, 127, 255],
        [128, 128, 128, 255],
        [0, 0, 0, 128],
        [0, 0, 0, 127],
        [0, 0, 255, 255],
    ]);
    assert_eq!(rows(&plain(), &png), "#.#.#");
    assert_eq!(rows(&plain().threshold(129), &png), "###.#");
    for netpbm in [
        &b"P1\n3 1 # size\n1 0 # left\n1"[..],
        b"P4 3 1\n\xA0",
        b"P2\n# grey\n3 1\n15\n0 15 7\n",
        b"P5 3 1 65535\n\x00\xFF\xFF\x00\x7F\x00",
    ] {
        assert_eq!(rows(&plain(), netpbm), "#.#");
    }
}

#[test]
fn grey_levels_in_bulk_agree_with_colours_one_at_a_time() {
    let mut rng = fastrand::Rng::with_seed(1);
    for width in [1, 63, 64, 65, 200] {
        let grey = GrayImage::from_fn(width, 3, |_, _| Luma([rng.u8(..)]));
        let coloured = DynamicImage::from(grey.clone()).to_rgb8();
        let loader = plain().threshold(rng.u8(..));
        assert_eq!(
            rows(&loader, saved(grey, ImageFormat::Png)),
            rows(&loader, saved(coloured, ImageFormat::Png))
        );
    }
}

#[test]
fn every_kind_reads_alike_and_is_refused_when_cut_short() {
    for format in FORMATS {
        let bytes = saved(halves(), format);
        assert_eq!(rows(&plain(), &bytes), "########........", "{format:?}");
        assert!(plain().one(Source::Bytes(&bytes)).unwrap().is_shaded);
        refuses(&plain(), &bytes[..bytes.len() * 3 / 5], "cut short");
    }
}

#[test]
fn listed_values_are_those_in_the_file() {
    let deep = ImageBuffer::<Luma<u16>, _>::from_vec(3, 1, vec![300, 0, 7]).unwrap();
    let deep = saved(deep, ImageFormat::Png);
    assert_eq!(rows(&solid("7,300"), &deep), "#.#");
    assert_eq!(
        rows(&Loader::new(Reader::new().floor("0".into())), &deep),
        "#.#"
    );
    assert_eq!(rows(&solid("7"), "P2 3 1 15 7 8 7"), "#.#");
    assert_eq!(rows(&solid("1"), "P1 3 1 1 0 1"), "#.#");
    refuses(&solid("1"), &deep, "0, 7, 300");
    assert_eq!(rows(&solid("1"), "P2 2 1 255 0 0"), "..");
}

#[test]
fn in_a_palette_a_value_is_an_index_and_darkness_is_of_its_colour() {
    assert_eq!(rows(&solid("1-2"), indexed()), "#.#.");
    assert_eq!(rows(&plain(), indexed()), "###.");
    let labelled = sheet(&of(Content::Labels), indexed());
    assert_eq!(labelled.labels().unwrap().values(), [1, 0, 2, 0]);
}

#[test]
fn colours_of_one_luma_are_different_labels() {
    let image = RgbImage::from_vec(2, 1, vec![255, 0, 0, 0, 76, 0]).unwrap();
    let labelled = sheet(&of(Content::Labels), saved(image, ImageFormat::Png));
    assert_eq!(
        labelled.labels().unwrap().values(),
        [0xFF_00_00, 0x00_4C_00]
    );
}

#[test]
fn shades_that_the_default_threshold_would_misread_are_refused() {
    let white_on_nothing = row_of_colours(&[[255; 4], [0; 4]]);
    refuses(&plain(), &white_on_nothing, "one side");
    assert_eq!(rows(&solid("255"), &white_on_nothing), "#.");
    refuses(&plain(), "P2 2 1 255 0 1", "one side");
    assert_eq!(rows(&plain().threshold(128), "P2 2 1 255 0 1"), "##");
    assert_eq!(rows(&plain(), "P2 2 1 255 255 255"), "..");
    for scan in ["P2 3 1 255 0 205 254", "P2 3 1 255 0 205 255"] {
        refuses(&plain(), scan, "ROS scan");
        assert_eq!(rows(&plain().threshold(206), scan), "##.");
    }
}

#[test]
fn several_pages_are_refused_but_an_overview_is_no_page() {
    let page = (Tag::NewSubfileType, 0);
    let overview = (Tag::NewSubfileType, 1);
    assert_eq!(rows(&plain(), tiff_pages(&[page, overview])), "#.");
    refuses(&plain(), tiff_pages(&[page, page]), "several pages");
    refuses(&plain(), "P1 1 1 1\nP1 1 1 0", "several pages");

    let mut animation = Vec::new();
    let mut encoder = png::Encoder::new(&mut animation, 1, 1);
    encoder.set_animated(2, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&[0]).unwrap();
    writer.write_image_data(&[255]).unwrap();
    writer.finish().unwrap();
    refuses(&plain(), animation, "frames");
}

#[test]
fn a_picture_is_read_as_a_viewer_shows_it() {
    assert_eq!(rows(&plain(), tiff_pages(&[(Tag::Orientation, 6)])), "#/.");
    let white_is_zero = tiff_pages(&[(Tag::PhotometricInterpretation, 0)]);
    assert_eq!(rows(&plain(), &white_is_zero), ".#");
    assert_eq!(rows(&solid("255"), &white_is_zero), ".#");
}

#[test]
fn a_valid_tiff_that_is_not_read_is_not_called_damaged() {
    refuses(
        &plain(),
        tiff_pages(&[(Tag::Compression, 34925)]),
        "is not read",
    );
}

#[test]
fn a_tiff_may_have_a_palette() {
    // The index 1 is black, and all others are white.
    let mut levels = [u16::MAX; 256];
    levels[1] = 0;
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap();
    let mut page = encoder.new_image::<Gray8>(3, 1).unwrap();
    page.encoder()
        .write_tag(Tag::PhotometricInterpretation, 3_u16)
        .unwrap();
    page.encoder()
        .write_tag(Tag::ColorMap, &levels.repeat(3)[..])
        .unwrap();
    page.write_data(&[0, 1, 2]).unwrap();
    assert_eq!(rows(&plain(), bytes.get_ref()), ".#.");
    assert_eq!(rows(&solid("2"), bytes.get_ref()), "..#");
}

#[test]
fn a_size_is_refused_before_any_pixel_is_read() {
    refuses(
        &plain(),
        "P5 99999 99999 255\n",
        "too large: it is 99999x99999",
    );
    refuses(&plain(), "P5 9999 9999 255\n", "cannot hold");
    for format in FORMATS {
        let loader = Loader::new(Reader::new().max_cells(15));
        refuses(&loader, saved(halves(), format), "too large: it is 1x16");
    }
}
