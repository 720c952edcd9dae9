//! Bytes as editors and spreadsheets save them, made into text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::format::{Format, identify};
use super::problem::{Problem, Problems};
use crate::limits::MEGABYTE;

/// How much the detector sees past the plain ASCII at the start. It is slow on the rest.
const SAMPLE: usize = 32 * 1024;
const SAVE_AGAIN: &str = "save it as plain text, in UTF-8";

pub(crate) fn within_limit(name: &str, size: usize, most: usize) -> Result<(), Problems> {
    if size <= most {
        return Ok(());
    }
    let message = format!("the file is larger than the limit of {} MB", most / MEGABYTE);
    Err(Problem::new(name, message, "split it into smaller files").into())
}

/// The text, with no byte-order mark and with `\n` ending each line.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, Problems> {
    decode_with_warning(name, bytes).map(|(text, _)| text)
}

/// The text, and a warning if its encoding could only be guessed.
pub(crate) fn decode_with_warning(
    name: &str,
    bytes: &[u8],
) -> Result<(String, Option<Problem>), Problems> {
    if let Some(format) = identify(bytes) {
        let mend = match format {
            Format::Xlsx | Format::Ods => "import its creatures, which makes a pack of them",
            Format::Other { .. } => "give a plain text file",
        };
        return Err(Problem::new(name, format!("this is {format}"), mend).into());
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (detect(bytes), 0));
    let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    if text.contains('\0') {
        let message = "this is not a text file, or it is UTF-16 with no byte-order mark";
        return Err(Problem::new(name, message, SAVE_AGAIN).into());
    }
    let text = one_line_end(text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}'));
    if let Some(start) = text.find('\u{fffd}').filter(|_| damaged) {
        let message = format!("a character here is not valid {}", encoding.name());
        return Err(Problem::new(name, message, SAVE_AGAIN).at(&text, start..start + 3).into());
    }
    let warning = (mark == 0 && encoding != UTF_8).then(|| guessed(name, &text, encoding));
    Ok((text.into_owned(), warning))
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}

/// Points at the first character that a wrong guess would have garbled.
fn guessed(name: &str, text: &str, encoding: &'static Encoding) -> Problem {
    let message = format!("this is not UTF-8, so it is read as {}", encoding.name());
    let problem = Problem::new(name, message, "if any letters look wrong, save it as UTF-8");
    let start = Encoding::ascii_valid_up_to(text.as_bytes());
    Problem { warning: true, ..problem.at(text, start..text.ceil_char_boundary(start + 1)) }
}

fn one_line_end(text: &str) -> Cow<'_, str> {
    if !text.contains('\r') {
        return text.into();
    }
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into()
}
