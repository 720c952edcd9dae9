//! Whether an upload is a picture that browsers will show.

use fracas_files::uvtt::is_pixel_bomb;
use imagesize::{ImageSize, ImageType};

use crate::error::{Error, Result};

/// Past either of these a browser shows nothing, and says nothing.
const LONGEST_SIDE: usize = 16_384;
const MAX_MEGAPIXELS: usize = 100;

/// Told by content, never by what the sender says. SVG is left out because it can hold scripts.
pub(crate) fn media_type(bytes: &[u8]) -> Result<&'static str> {
    let (media_type, is_whole) = match imagesize::image_type(bytes) {
        _ if bytes.is_empty() => return Err(Error::bad("That file is empty.")),
        Ok(ImageType::Png) => ("image/png", bytes.windows(4).rev().any(|chunk| chunk == b"IEND")),
        Ok(ImageType::Jpeg) => ("image/jpeg", jpeg_is_whole(bytes)),
        Ok(ImageType::Gif) => {
            ("image/gif", bytes.trim_ascii_end().iter().rfind(|&&byte| byte != 0) == Some(&b';'))
        }
        Ok(ImageType::Webp) => ("image/webp", webp_is_whole(bytes)),
        _ => return Err(Error::bad("A picture is a PNG, JPEG, WebP or GIF file.")),
    };
    match imagesize::blob_size(bytes) {
        Ok(ImageSize { width, height })
            if width.max(height) > LONGEST_SIDE || width * height > MAX_MEGAPIXELS * 1_000_000 =>
        {
            Err(Error::bad(format!(
                "That picture is {width} by {height} pixels. The limit is {LONGEST_SIDE} each way, \
                 and {MAX_MEGAPIXELS} million in all: save a smaller copy."
            )))
        }
        Ok(_) if is_pixel_bomb(bytes) => Err(Error::bad(
            "That picture has far too many pixels for the size of its file: save a smaller copy.",
        )),
        Ok(ImageSize { width: 1.., height: 1.. }) if is_whole => Ok(media_type),
        _ => Err(Error::bad("That picture is cut short or damaged: save or download it again.")),
    }
}

/// A thumbnail in the header has an end of its own, and a phone may put a video after the real one.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    let mut rest = &bytes[2..];
    while let [0xff, marker, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        let length =
            if marker == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    rest.windows(2).rev().any(|marker| marker == [0xff, 0xd9])
}

fn webp_is_whole(bytes: &[u8]) -> bool {
    matches!(*bytes, [_, _, _, _, a, b, c, d, ref rest @ ..] if rest.len() >= u32::from_le_bytes([a, b, c, d]) as usize)
}
