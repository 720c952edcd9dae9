//! A picture cut along a map's grid. Each square is scaled by itself, so none tints its neighbour.

use std::collections::HashMap;
use std::io::Cursor;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use axum::body::Bytes;
use fracas_campaign::Picture;
use fracas_files::uvtt::{has_room_to_decode, is_pixel_bomb};
use image::codecs::jpeg::JpegEncoder;
use image::imageops::FilterType;
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageReader, Limits};

use crate::error::{Error, Result};

/// The squares along a tile, which so has a bit for each in a `u64`.
pub(super) const SIDE: usize = 8;
/// A square is a whole number of JPEG's blocks, so that black does not smear into what is known.
const BLOCK: usize = 8;
const SHARPEST: usize = 72;
const MAX_PIXELS: usize = 16_000_000;
/// Enough for the largest upload, at four bytes a pixel.
const MAX_DECODED_BYTES: u64 = 420_000_000;
/// For what comes before the pixels, such as a packed colour profile.
const MAX_HEADER_BYTES: u64 = 16 << 20;
/// A square's pixels are copied to be scaled, and no map has this many to one square.
const MAX_PIXELS_IN_A_SQUARE: usize = 4096 * 4096;
const QUALITY: u8 = 75;
const KEPT_TILES: usize = 128;
/// For where the picture is clear, or does not reach.
const GROUND: [u8; 3] = [0x8a, 0x90, 0x7c];

/// Some of the squares of one tile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Patch {
    pub(super) column: usize,
    pub(super) row: usize,
    /// Row by row, from the lowest bit.
    pub(super) squares: u64,
}

impl Patch {
    pub(super) fn of(column: usize, row: usize, has: impl Fn(usize, usize) -> bool) -> Self {
        let bits =
            (0..SIDE * SIDE).filter(|bit| has(column * SIDE + bit % SIDE, row * SIDE + bit / SIDE));
        Self { column, row, squares: bits.map(|bit| 1 << bit).sum() }
    }
}

pub(super) struct Mosaic {
    picture: Picture,
    /// Columns and rows.
    map: (usize, usize),
    /// The pixels along a square.
    scale: usize,
    /// Row by row, the RGB of each square that the picture reaches.
    squares: Vec<Option<Vec<u8>>>,
    /// Every phone at a table asks for the same ones.
    tiles: Mutex<HashMap<Patch, Bytes>>,
}

impl Mosaic {
    /// A file that cannot be decoded gives bare ground, so that the fight can still be played.
    pub(super) fn new(
        file: &[u8],
        picture: Picture,
        map @ (columns, rows): (usize, usize),
    ) -> Self {
        let mut mosaic =
            Self { picture, map, scale: BLOCK, squares: Vec::new(), tiles: Mutex::default() };
        let Some(image) = decode(file) else { return mosaic };
        let Picture { x: left, y: top, width, .. } = mosaic.picture;
        let density = f64::from(image.width()) / width;
        let room = (MAX_PIXELS / (columns * rows).max(1)).isqrt() / BLOCK * BLOCK;
        let scale = (density as usize).clamp(1, SHARPEST).next_multiple_of(BLOCK).min(room);
        mosaic.scale = scale.max(BLOCK);
        let cut = |at: usize| {
            let (x, y) = ((at % columns) as f64 - left, (at / columns) as f64 - top);
            let across = Span::of(x, density, image.width(), mosaic.scale)?;
            let down = Span::of(y, density, image.height(), mosaic.scale)?;
            let is_sane = across.from.len() * down.from.len() <= MAX_PIXELS_IN_A_SQUARE;
            is_sane.then(|| square(&image, across, down, mosaic.scale))
        };
        mosaic.squares = (0..columns * rows).map(cut).collect();
        mosaic
    }

    pub(super) fn is_of(&self, picture: &Picture, map: (usize, usize)) -> bool {
        self.picture == *picture && self.map == map
    }

    /// As a JPEG. The patch's squares must be on the map.
    pub(super) fn tile(&self, patch: Patch) -> Result<Bytes> {
        let mut tiles = self.tiles.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(jpeg) = tiles.get(&patch) {
            return Ok(jpeg.clone());
        }
        let (side, mut jpeg) = ((self.scale * SIDE) as u32, Vec::new());
        JpegEncoder::new_with_quality(&mut jpeg, QUALITY)
            .encode(&self.pixels(patch), side, side, ExtendedColorType::Rgb8)
            .map_err(Error::internal)?;
        if tiles.len() >= KEPT_TILES {
            tiles.clear();
        }
        Ok(tiles.entry(patch).or_insert(jpeg.into()).clone())
    }

    fn pixels(&self, Patch { column, row, squares }: Patch) -> Vec<u8> {
        let (line, bare) = (self.scale * 3, GROUND.repeat(self.scale * self.scale));
        let mut pixels = vec![0; bare.len() * SIDE * SIDE];
        for bit in (0..SIDE * SIDE).filter(|bit| squares >> bit & 1 == 1) {
            let (x, y) = (bit % SIDE, bit / SIDE);
            let square = self.squares.get((row * SIDE + y) * self.map.0 + column * SIDE + x);
            let lines = square.and_then(Option::as_ref).unwrap_or(&bare).chunks(line);
            for (down, from) in lines.enumerate() {
                let start = ((y * self.scale + down) * SIDE + x) * line;
                pixels[start..start + line].copy_from_slice(from);
            }
        }
        pixels
    }
}

/// Turned as a browser would show it.
fn decode(file: &[u8]) -> Option<DynamicImage> {
    // An earlier Fracas may have stored a bomb.
    if is_pixel_bomb(file) || !has_room_to_decode(file) {
        return None;
    }
    let limited = |bytes| {
        let mut limits = Limits::default();
        limits.max_alloc = Some(bytes);
        limits
    };
    let mut reader = ImageReader::new(Cursor::new(file)).with_guessed_format().ok()?;
    reader.limits(limited(MAX_HEADER_BYTES));
    let mut decoder = reader.into_decoder().ok()?;
    decoder.set_limits(limited(MAX_DECODED_BYTES)).ok()?;
    limited(MAX_DECODED_BYTES).reserve(decoder.total_bytes()).ok()?;
    let orientation = decoder.orientation().ok()?;
    let mut image = DynamicImage::from_decoder(decoder).ok()?;
    image.apply_orientation(orientation);
    Some(image)
}

/// Along one axis, the pixels of the picture that lie in a square, and those of the square that
/// they fill.
struct Span {
    from: Range<u32>,
    to: Range<usize>,
}

impl Span {
    /// For the square that starts so many squares into the picture.
    fn of(start: f64, density: f64, length: u32, scale: usize) -> Option<Self> {
        let end = f64::from(length) / density;
        let [near, far] = [start.max(0.0), (start + 1.0).min(end)];
        let [first, last] = [near, far].map(|at| (at * density).round() as u32);
        let [to, until] = [near, far].map(|at| ((at - start) * scale as f64).round() as usize);
        let first = first.min(length.checked_sub(1)?);
        let from = first..last.clamp(first + 1, length);
        (to < until.min(scale)).then(|| Self { from, to: to..until.min(scale) })
    }
}

fn square(image: &DynamicImage, across: Span, down: Span, scale: usize) -> Vec<u8> {
    let [width, height] = [&across, &down].map(|span| span.from.len() as u32);
    let part = image.crop_imm(across.from.start, down.from.start, width, height);
    let part =
        part.resize_exact(across.to.len() as u32, down.to.len() as u32, FilterType::Triangle);
    let part = if part.color().has_alpha() { flattened(part) } else { part.into_rgb8().into_raw() };
    let mut pixels = GROUND.repeat(scale * scale);
    for (y, line) in down.to.zip(part.chunks(across.to.len() * 3)) {
        let start = (y * scale + across.to.start) * 3;
        pixels[start..start + line.len()].copy_from_slice(line);
    }
    pixels
}

fn flattened(part: DynamicImage) -> Vec<u8> {
    let rgba = part.into_rgba8().into_raw();
    let mut rgb = Vec::with_capacity(rgba.len());
    for &[red, green, blue, alpha] in rgba.as_chunks().0 {
        let over = |top: u8, ground: u8| {
            ((top as u16 * alpha as u16 + ground as u16 * (255 - alpha) as u16) / 255) as u8
        };
        rgb.extend_from_slice(&[
            over(red, GROUND[0]),
            over(green, GROUND[1]),
            over(blue, GROUND[2]),
        ]);
    }
    rgb
}
