//! What an umpire brings with him.

use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage};

use super::in_repository;
use super::program::Program;

pub const PLACES: &str = "Name,X,Y,Worth\nAltdorf,100,100,2\nLandshut,1200.5,150.25,1\nEggmühl,2300,900,3\n";
pub const LINKS: &str = "From,To,Kind,Cost\nAltdorf,Landshut,road,1\nLandshut,Eggmühl,Railway,3\n";

pub fn roster() -> String {
    std::fs::read_to_string(in_repository("tests/files/roster.csv")).unwrap()
}

/// With `own.toml` made from the three tables.
pub fn with_own_scenario() -> Program {
    let program = Program::new();
    [("places.csv", PLACES), ("links.csv", LINKS), ("roster.csv", &roster())]
        .into_iter()
        .for_each(|(name, text)| program.put(name, text));
    program.ok(&[
        "edit",
        "own.toml",
        "--new",
        "bluffsburg",
        "--places",
        "places.csv",
        "--links",
        "links.csv",
        "--roster",
        "roster.csv",
    ]);
    program
}

/// A map 900 by 600 with a green wood in its north-west corner and a blue lake in its south-east.
pub fn drawing() -> RgbImage {
    RgbImage::from_fn(900, 600, |x, y| match (x, y) {
        (..300, ..200) => Rgb([40, 160, 60]),
        (600.., 400..) => Rgb([40, 80, 220]),
        _ => Rgb([240, 230, 200]),
    })
}

/// The drawing as a camera on its side saves it: turned, and with a tag that says to turn it back.
pub fn photograph() -> Vec<u8> {
    let mut jpeg = Vec::new();
    JpegEncoder::new(&mut jpeg).encode_image(&image::imageops::rotate270(&drawing())).unwrap();
    let tag = b"\xff\xe1\x00\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    [&jpeg[..2], tag, &jpeg[2..]].concat()
}
