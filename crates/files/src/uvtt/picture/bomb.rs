//! Pixel bombs: pictures of a few bytes that take a great deal of memory to decode.

use std::hint::black_box;
use std::io::Cursor;

use image::{ImageDecoder, ImageReader, Limits};

/// Any picture may decode to this many bytes, which is 32 million pixels of four bytes each.
const ALWAYS_ALLOWED: u64 = 128_000_000;
/// Past that, how many times the size of its file. A drawn map is far below this.
const MAX_GROWTH: u64 = 200;
/// For what comes before the pixels, such as a packed colour profile.
const MAX_HEADER_BYTES: u64 = 16 << 20;

/// Whether a picture has far more pixels than its file could give any detail to. Only its headers
/// are read.
pub fn is_pixel_bomb(file: &[u8]) -> bool {
    decoded_bytes(file) > ALWAYS_ALLOWED.max(MAX_GROWTH * file.len() as u64)
}

/// A decoder that runs out of memory ends the program, so this asks first. Some need twice as much
/// again as they give.
pub fn has_room_to_decode(file: &[u8]) -> bool {
    let bytes = usize::try_from(decoded_bytes(file).saturating_mul(3)).unwrap_or(usize::MAX);
    black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok()
}

fn decoded_bytes(file: &[u8]) -> u64 {
    let whole = decoder(file).map_or(0, |decoder| decoder.total_bytes());
    // These are decoded before anything compares them with the size of the whole.
    let frame = largest_webp_frame(file).max(first_gif_frame(file).unwrap_or(0));
    whole.max(4 * frame)
}

fn decoder(file: &[u8]) -> Option<impl ImageDecoder> {
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_HEADER_BYTES);
    let mut reader = ImageReader::new(Cursor::new(file)).with_guessed_format().ok()?;
    reader.limits(limits);
    reader.into_decoder().ok()
}

fn number(low: u8, high: u8) -> u64 {
    u16::from_le_bytes([low, high]).into()
}

/// The pixels of the largest lossy frame.
fn largest_webp_frame(file: &[u8]) -> u64 {
    const ANIMATION_HEADER: usize = 16;
    let mut rest = file.strip_prefix(b"RIFF").and_then(|it| it.get(8..)).unwrap_or_default();
    let mut largest = 0;
    while let Some((&[ref name @ .., a, b, c, d], body)) = rest.split_first_chunk::<8>() {
        if let [_, _, _, 0x9d, 0x01, 0x2a, w0, w1, h0, h1, ..] = *body {
            largest = largest.max((number(w0, w1) & 0x3fff) * (number(h0, h1) & 0x3fff));
        }
        let length = u32::from_le_bytes([a, b, c, d]) as usize;
        let length = if name == b"ANMF" { ANIMATION_HEADER } else { length };
        rest = body.get(length.saturating_add(length % 2)..).unwrap_or_default();
    }
    largest
}

fn first_gif_frame(file: &[u8]) -> Option<u64> {
    let flags = *file.strip_prefix(b"GIF")?.get(7)?;
    let palette = if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) };
    let mut rest = file.get(13 + palette..)?;
    while let [b'!', _, blocks @ ..] = rest {
        rest = blocks;
        while let &[length @ 1..=255, ref after @ ..] = rest {
            rest = after.get(length.into()..)?;
        }
        rest = rest.get(1..)?;
    }
    let [b',', _, _, _, _, w0, w1, h0, h1, ..] = *rest else { return None };
    Some(number(w0, w1) * number(h0, h1))
}
