use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use grid_core::text::{Content, Geometry};
use grid_core::{Hexagons, Pos};
use grid_io::read::Source;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::{of, plain, refuses, rows, sheet, solid};

/// Two rows of three. The first tile is flipped, and the last turned as a hexagon is.
const TILES: [u32; 6] = [0x8000_0007, 0, 0, 0, 2, 0x1000_0007];
const SQUARES: &str = r#"orientation="orthogonal""#;

fn map(attributes: &str, layers: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" {attributes} width="3" height="2">
 <tileset firstgid="1"><tile id="0"><image><data encoding="base64">AAAA</data></image></tile></tileset>
 {layers}
 <objectgroup name="things"/>
</map>"#
    )
}

fn layer(name: &str, data: &str) -> String {
    format!(r#"<layer name="{name}" width="3" height="2">{data}</layer>"#)
}

fn csv(tiles: &str) -> String {
    format!("<data encoding=\"csv\">\n{tiles}\n</data>")
}

fn in_base64(compression: &str, bytes: &[u8]) -> String {
    let letters = base64::prelude::BASE64_STANDARD.encode(bytes);
    format!("<data encoding=\"base64\" {compression}>\n   {letters}\n  </data>")
}

fn zlib(bytes: &[u8]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    in_base64(r#"compression="zlib""#, &encoder.finish().unwrap())
}

/// One map in every encoding.
pub(crate) fn samples() -> Vec<String> {
    let bytes = TILES.map(u32::to_le_bytes).concat();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(&bytes).unwrap();
    let element = |tile| match tile {
        0 => "<tile/>".into(),
        _ => format!(r#"<tile gid="{tile}"/>"#),
    };
    let encodings = [
        csv(&TILES.map(|tile| tile.to_string()).join(",\n")),
        format!("<data>{}</data>", TILES.map(element).concat()),
        in_base64("", &bytes),
        zlib(&bytes),
        in_base64(r#"compression="gzip""#, &gzip.finish().unwrap()),
        in_base64(
            r#"compression="zstd""#,
            &compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        ),
    ];
    encodings
        .map(|data| map(SQUARES, &layer("walls", &data)))
        .to_vec()
}

#[test]
fn a_layer_reads_alike_in_every_encoding_and_flips_are_no_part_of_a_tile() {
    for tmx in samples() {
        assert_eq!(rows(&plain(), &tmx), "#../.##", "{tmx}");
        assert_eq!(rows(&solid("7"), &tmx), "#../..#", "{tmx}");
    }
}

#[test]
fn layers_of_one_name_are_told_apart_by_their_groups() {
    let lower = layer("walls", &csv("1,0,0,0,0,0"));
    let upper = layer("walls", &csv("0,0,0,0,0,1"));
    let floors = format!(r#"<group name="a">{lower}</group><group name="b">{upper}</group>"#);
    let tmx = map(SQUARES, &floors);
    refuses(&plain().layer("walls"), &tmx, r#"["a/walls", "b/walls"]"#);
    assert_eq!(rows(&plain().layer("b/walls"), &tmx), ".../..#");
}

#[test]
fn among_several_layers_one_must_be_named() {
    let ground = layer("ground", &csv("3,3,3,3,4,3"));
    let walls = layer("walls &amp; doors", &csv("1,0,0,0,0,1"));
    let tmx = map(
        SQUARES,
        &format!("{ground}<group name=\"upper\">{walls}</group>"),
    );
    refuses(&plain(), &tmx, r#"["ground", "walls & doors"]"#);
    refuses(&plain().layer("roof"), &tmx, "one of those must be named");
    assert_eq!(rows(&plain().layer("walls & doors"), &tmx), "#../..#");

    refuses(&plain().layer("ground"), &tmx, "a tile on every cell");
    assert_eq!(rows(&solid("4").layer("ground"), &tmx), ".../.#.");
    let labelled = sheet(&of(Content::Labels).layer("ground"), &tmx);
    assert_eq!(labelled.labels().unwrap().values(), [3, 3, 3, 3, 4, 3]);
}

#[test]
fn a_hexagonal_map_says_how_it_is_staggered() {
    let land = layer("land", &csv("1,0,0,0,0,1"));
    for (axis, index, layout) in [
        ("y", "odd", Hexagons::OddRows),
        ("y", "even", Hexagons::EvenRows),
        ("x", "odd", Hexagons::OddColumns),
        ("x", "even", Hexagons::EvenColumns),
    ] {
        let attributes =
            format!(r#"orientation="hexagonal" staggeraxis="{axis}" staggerindex="{index}""#);
        assert_eq!(
            sheet(&plain(), map(&attributes, &land)).geometry,
            Geometry::Hexagons(layout)
        );
    }
    refuses(
        &plain(),
        map(r#"orientation="staggered""#, &land),
        "staggered",
    );
}

#[test]
fn an_infinite_map_is_what_holds_its_chunks_and_its_origin() {
    let chunks = csv(r#"<chunk x="-2" y="0" width="2" height="1">1,0</chunk>
           <chunk x="2" y="1" width="2" height="1">0,1</chunk>"#);
    let tmx = map(
        r#"orientation="orthogonal" infinite="1""#,
        &layer("walls", &chunks),
    );
    assert_eq!(rows(&plain(), &tmx), "#...../.....#");
    assert_eq!(
        plain().one(Source::Bytes(tmx.as_bytes())).unwrap().corner,
        Pos::new(0, -2)
    );
    refuses(
        &plain(),
        tmx.replace(r#"x="2""#, r#"x="2000000000""#),
        "too large",
    );
}

#[test]
fn a_layer_must_have_the_tiles_of_its_size() {
    let tmx = |data: &str| map(SQUARES, &layer("walls", data));
    refuses(&plain(), tmx(&csv("1,0,0")), "3 of the 6 tiles");
    refuses(&plain(), tmx(&csv("1,0,x,0,0,0")), "\"x\" is no tile");
    refuses(
        &plain(),
        tmx(&zlib(&vec![0; 1 << 16])),
        "more than the 6 tiles",
    );
    refuses(
        &plain(),
        tmx(&csv("0")).replace("=\"3\"", "=\"999999999\""),
        "too large",
    );
    refuses(
        &plain(),
        tmx(&csv("1,0,0,0,0,1")).replace("</map>", ""),
        "cut short",
    );
}
