//! Bytes as editors and spreadsheets save them, made into text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::problem::{Problem, Problems};
use crate::limits::MEGABYTE;

pub(crate) fn within_limit(name: &str, size: usize, most: usize) -> Result<(), Problems> {
    if size <= most {
        return Ok(());
    }
    let message = format!("the file is larger than the limit of {} MB", most / MEGABYTE);
    Err(Problem::new(name, message, "split it into smaller files").into())
}

/// The text, with no byte-order mark and with `\n` ending each line.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, Problems> {
    const SAVE_AGAIN: &str = "save it as plain text, in UTF-8";
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    if text.contains('\0') {
        return Err(Problem::new(name, "this is not a text file", SAVE_AGAIN).into());
    }
    let text = one_line_end(text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}'));
    match text.find('\u{fffd}').filter(|_| damaged) {
        Some(start) => {
            let message = format!("a character here is not valid {}", encoding.name());
            Err(Problem::new(name, message, SAVE_AGAIN).at(&text, start..start + 3).into())
        }
        None => Ok(text.into_owned()),
    }
}

fn one_line_end(text: &str) -> Cow<'_, str> {
    if !text.contains('\r') {
        return text.into();
    }
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into()
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let start = &bytes[..bytes.len().min(1024)];
    let zeros = |first| start.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    if zeros(1) > start.len() / 4 {
        return UTF_16LE;
    } else if zeros(0) > start.len() / 4 {
        return UTF_16BE;
    }
    // Windows-1252 seldom forms UTF-8 by chance, so a file with more good than bad is damaged UTF-8.
    let (mut good, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        good += usize::from(!chunk.valid().is_ascii());
        bad += usize::from(!chunk.invalid().is_empty());
    }
    if good >= bad { UTF_8 } else { WINDOWS_1252 }
}
