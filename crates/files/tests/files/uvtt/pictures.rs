use std::io::Cursor;

use base64::prelude::*;
use image::{DynamicImage, GrayImage, ImageFormat, Luma, Rgba, RgbaImage};

use super::*;

fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Squares of so many pixels, black and white in turn.
fn chequered([columns, rows]: [u32; 2], side: u32) -> GrayImage {
    GrayImage::from_fn(columns * side, rows * side, |x, y| {
        Luma([255 * ((x / side + y / side) % 2) as u8])
    })
}

fn with_picture(size: [f64; 2], bytes: &[u8]) -> Value {
    file(size, json!({ "image": BASE64_STANDARD.encode(bytes) }))
}

fn picture(map: &Map) -> GrayImage {
    let jpeg = map.picture.as_ref().unwrap_or_else(|| panic!("{:?}", map.warnings));
    image::load_from_memory_with_format(jpeg, ImageFormat::Jpeg).unwrap().into_luma8()
}

#[test]
fn each_kind_is_told_by_its_bytes() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let map = read(&with_picture([3.0, 2.0], &encoded(chequered([3, 2], 16), format)));
        let picture = picture(&map);
        assert_eq!((picture.dimensions(), map.warnings.len()), ((48, 32), 0));
        assert!(picture[(8, 8)][0] < 10 && picture[(24, 8)][0] > 245, "{format:?}");
    }
}

#[test]
fn a_wide_picture_is_shrunk_and_its_grid_does_not_drift() {
    // 4,096 pixels have room for 27 to each of 150 squares, and not for 28.
    let map =
        read(&with_picture([150.0, 2.0], &encoded(chequered([150, 2], 70), ImageFormat::Png)));
    let picture = picture(&map);
    assert_eq!(picture.dimensions(), (150 * 27, 2 * 27));
    for (x, y, Luma([grey])) in picture.enumerate_pixels() {
        assert_eq!(u32::from(*grey > 127), (x / 27 + y / 27) % 2, "at {x}, {y}");
    }
}

#[test]
fn part_of_a_square_is_filled_out_and_so_is_what_is_transparent() {
    let white =
        RgbaImage::from_fn(40, 16, |x, _| Rgba([255, 255, 255, if x < 16 { 0 } else { 255 }]));
    let map = read(&with_picture([2.5, 1.0], &encoded(white, ImageFormat::Png)));
    let picture = picture(&map);
    assert_eq!((map.map.as_str(), picture.dimensions()), ("...\n", (48, 16)));
    assert_eq!([8, 24, 38, 42].map(|x| picture[(x, 8)][0] > 127), [false, true, true, false]);
}

#[test]
fn a_picture_of_another_shape_is_stretched_with_a_warning() {
    let map = read(&with_picture([4.0, 4.0], &encoded(chequered([4, 2], 8), ImageFormat::Png)));
    assert_eq!(picture(&map).dimensions(), (32, 32));
    assert!(warns(&map, "32 by 16 pixels, is stretched to 4 by 4 squares"));
}

#[test]
fn base64_is_read_however_it_is_dressed() {
    let png = encoded(chequered([3, 2], 5), ImageFormat::Png);
    let (plain, text) = (with_picture([3.0, 2.0], &png), BASE64_STANDARD.encode(&png));
    let folded = format!("{}\r\n{}", &text[..76], text[76..].trim_end_matches('='));
    for image in [format!("data:image/png;base64,{text}"), folded] {
        assert_eq!(
            picture(&read(&file([3.0, 2.0], json!({ "image": image })))),
            picture(&read(&plain))
        );
    }
}

#[test]
fn a_map_is_read_without_a_picture_that_cannot_be_used() {
    let png = encoded(chequered([3, 2], 50), ImageFormat::Png);
    // This one is there to be opened, and is a picture.
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/images/builder.png");
    let cases = [
        (json!(path), "names a file, which is never opened"),
        (json!(""), "has no picture"),
        (Value::Null, "has no picture"),
        (json!(BASE64_STANDARD.encode("<svg/>")), "not a PNG, JPEG or WebP"),
        (json!(BASE64_STANDARD.encode(&png[..png.len() / 2])), "is damaged"),
    ];
    for (image, why) in cases {
        let map = read(&file([3.0, 2.0], json!({ "image": image })));
        assert!(map.picture.is_none() && warns(&map, why), "{why}: {:?}", map.warnings);
    }
}

#[test]
fn a_picture_that_would_unpack_to_gigabytes_is_refused_by_its_header() {
    let mut png = Vec::new();
    png::Encoder::new(&mut png, 38_400, 38_400).write_header().unwrap();
    let why = refusal(with_picture([150.0, 150.0], &png).to_string());
    assert!(why.contains("38400 by 38400 pixels, and the limit is 700 million"), "{why}");

    let mut jpeg = encoded(chequered([1, 1], 8), ImageFormat::Jpeg);
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[60_000_u16.to_be_bytes(); 2].concat());
    let why = refusal(with_picture([150.0, 150.0], &jpeg).to_string());
    assert!(why.contains("60000 by 60000 pixels, and the limit is 170 million"), "{why}");
}
