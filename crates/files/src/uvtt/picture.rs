//! The picture, made small enough for a phone, with a whole number of pixels to a square.

mod bomb;
mod shrink;

use std::borrow::Cow;
use std::io::Cursor;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use image::codecs::jpeg::JpegEncoder;
use image::{ExtendedColorType, ImageFormat, ImageReader};

pub use self::bomb::{has_room_to_decode, is_pixel_bomb};
use self::shrink::Shrinker;
use super::file::MapFile;
use super::{FEWER_PIXELS, Remark, remark};

/// Phones draw nothing much larger.
const LONGEST_SIDE: u32 = 4096;
const MAX_PIXELS_TO_A_SQUARE: u32 = 128;
const QUALITY: u8 = 85;
/// In millions of pixels: of a PNG that can be read a row at a time, and of any other picture.
const MAX_STREAMED: u64 = 700;
const MAX_HELD: u64 = 170;
const WIDEST_SOURCE: u32 = 65_535;
/// A path is shorter than this, and no picture of a map is.
const LONGEST_PATH: usize = 4096;
const BY_HAND: &str = "put one under the map at the table";

enum Failure {
    Refused(Remark),
    Damaged,
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(_: E) -> Self {
        Self::Damaged
    }
}

/// A JPEG. The walls are worth having without it, so only one that is too large is an error.
pub(super) fn shrunk(
    file: &MapFile<'_>,
    warnings: &mut Vec<Remark>,
) -> Result<Option<Vec<u8>>, Remark> {
    let text = file.image.trim();
    let bytes = decoded(text).unwrap_or_default();
    let message = match image::guess_format(&bytes) {
        Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)) => {
            match jpeg(&bytes, format, file, warnings) {
                Ok(jpeg) => return Ok(Some(jpeg)),
                Err(Failure::Refused(why)) => return Err(why),
                Err(Failure::Damaged) => "its picture is damaged, and is left out",
            }
        }
        _ if text.is_empty() => "it has no picture",
        _ if text.len() < LONGEST_PATH && text.contains(['.', ':', '\\']) => {
            "in place of a picture it names a file, which is never opened"
        }
        _ => "its picture is not a PNG, JPEG or WebP in base64, and is left out",
    };
    warnings.push(remark(message, BY_HAND));
    Ok(None)
}

fn decoded(text: &str) -> Option<Vec<u8>> {
    let lenient =
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let text = text.strip_prefix("data:").and_then(|it| it.split_once(',')).map_or(text, |it| it.1);
    let text: Cow<'_, str> =
        if text.contains('\n') { text.split_ascii_whitespace().collect() } else { text.into() };
    GeneralPurpose::new(&base64::alphabet::STANDARD, lenient).decode(&*text).ok()
}

fn jpeg(
    bytes: &[u8],
    format: ImageFormat,
    file: &MapFile<'_>,
    warnings: &mut Vec<Remark>,
) -> Result<Vec<u8>, Failure> {
    let shrinker =
        if format == ImageFormat::Png { png(bytes, file)? } else { whole(bytes, format, file)? };
    let ([width, height], [columns, rows]) = (shrinker.from, file.size);
    // Out by half a square, or more, at the far edge.
    if (f64::from(height) / f64::from(width) * columns - rows).abs() >= 0.5 {
        let message = format!(
            "its picture, of {width} by {height} pixels, is stretched to {columns} by {rows} squares"
        );
        warnings.push(remark(message, "see that the walls lie where they should"));
    }
    let ([width, height], mut jpeg) = (shrinker.canvas, Vec::new());
    let mut encoder = JpegEncoder::new_with_quality(&mut jpeg, QUALITY);
    encoder.encode(&shrinker.finish(), width, height, ExtendedColorType::Rgb8)?;
    Ok(jpeg)
}

fn png(bytes: &[u8], file: &MapFile<'_>) -> Result<Shrinker, Failure> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info()?;
    let (size, is_interlaced) = ([header.width, header.height], header.interlaced);
    check(size, if is_interlaced { MAX_HELD } else { MAX_STREAMED })?;
    if is_interlaced {
        refuse_bomb(bytes)?;
    }
    let mut reader = decoder.read_info()?;
    let channels = reader.output_color_type().0.samples();
    let mut shrinker = shrinker(size, channels, file);
    if is_interlaced {
        let mut pixels = vec![0; reader.output_buffer_size().ok_or(Failure::Damaged)?];
        reader.next_frame(&mut pixels)?;
        shrinker.add_rows(&pixels);
    } else {
        while let Some(row) = reader.next_row()? {
            shrinker.add_rows(row.data());
        }
    }
    Ok(shrinker)
}

fn whole(bytes: &[u8], format: ImageFormat, file: &MapFile<'_>) -> Result<Shrinker, Failure> {
    let reader = || {
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        reader.no_limits();
        reader
    };
    let size = reader().into_dimensions()?.into();
    check(size, MAX_HELD)?;
    refuse_bomb(bytes)?;
    let picture = reader().decode()?;
    let mut shrinker = shrinker(size, picture.color().channel_count().into(), file);
    shrinker.add_rows(picture.as_bytes());
    Ok(shrinker)
}

/// By its header alone, since a few bytes can unpack to any number of pixels.
fn check([width, height]: [u32; 2], millions: u64) -> Result<(), Failure> {
    let limit = match u64::from(width) * u64::from(height) {
        0 => return Err(Failure::Damaged),
        pixels if pixels > millions * 1_000_000 => format!("{millions} million in all"),
        _ if width.max(height) > WIDEST_SOURCE => "65,535 each way".to_owned(),
        _ => return Ok(()),
    };
    let message = format!("its picture is {width} by {height} pixels, and the limit is {limit}");
    Err(Failure::Refused(remark(message, FEWER_PIXELS)))
}

/// For a picture that is decoded whole.
fn refuse_bomb(bytes: &[u8]) -> Result<(), Failure> {
    let message = if is_pixel_bomb(bytes) {
        "its picture has far too many pixels for the size of its file"
    } else if has_room_to_decode(bytes) {
        return Ok(());
    } else {
        "its picture needs more memory than there is"
    };
    Err(Failure::Refused(remark(message, FEWER_PIXELS)))
}

fn shrinker(from: [u32; 2], channels: usize, file: &MapFile<'_>) -> Shrinker {
    let squares = file.squares().map(u32::from);
    let sharpest = (f64::from(from[0]) / file.size[0]).round() as u32;
    let most = MAX_PIXELS_TO_A_SQUARE.min(LONGEST_SIDE / squares[0].max(squares[1]));
    let to_a_square = sharpest.clamp(1, most);
    let to = file.size.map(|side| (side * f64::from(to_a_square)).round() as u32);
    Shrinker::new(from, channels, to, squares.map(|side| side * to_a_square))
}
