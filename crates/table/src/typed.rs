//! Prose that people type: a message, a note or a handout.

use crate::error::{Error, Result};

/// With plain line ends and no other control characters, which could drive a bot's terminal.
/// `what` opens the refusal.
pub(crate) fn checked_text(what: &str, text: &str, most: usize) -> Result<String> {
    let text = text.trim().replace("\r\n", "\n");
    let length = text.chars().count();
    if length > most {
        return Err(Error::bad(format!(
            "{what} has up to {most} characters, and that has {length}."
        )));
    }
    Ok(text.replace(|it: char| it.is_control() && !matches!(it, '\n' | '\t'), " "))
}

/// Whether nothing of it would be seen. Zero-width characters are not white space.
pub(crate) fn is_blank(text: &str) -> bool {
    let has_no_width = |it| matches!(it, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    text.chars().all(|it| it.is_whitespace() || has_no_width(it))
}
