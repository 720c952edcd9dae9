//! Text from PDFs, word processors and web pages, as it would have been typed.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// With ligatures as their letters, every hyphen and space as the plain one, and nothing invisible.
pub(super) fn as_typed(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t')) {
        return text.into();
    }
    let mut typed = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let ends_line = chars.peek() == Some(&'\n');
        match c {
            // A soft hyphen shows only where it breaks a line.
            '\u{ad}' | '\u{1f}' => typed.extend(ends_line.then_some('-')),
            // Chrome's PDF reader gives the first two for a hyphen, and Word the third.
            '\u{2}' | '\u{fffe}' | '\u{1e}' | '\u{2010}' | '\u{2011}' => typed.push('-'),
            '\r' if ends_line => {}
            '\r' | '\u{b}' | '\u{85}' | '\u{2028}' | '\u{2029}' => typed.push('\n'),
            '\u{c}' => typed.push(' '),
            // Word's bullet is a letter of its Symbol font.
            '\u{f0b7}' => typed.push('•'),
            _ if is_invisible(c) => {}
            _ if is_only_a_style(c) => typed.extend(c.nfkc()),
            _ => typed.push(c),
        }
    }
    if unicode_normalization::is_nfc(&typed) { typed.into() } else { typed.nfc().collect() }
}

/// Spaces of no width and marks of direction. The joiners are left, since they spell words and emoji.
fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{feff}'
    )
}

/// Where NFKC loses nothing. Elsewhere it would make 42 of "4²", and respell "½" and "™".
fn is_only_a_style(c: char) -> bool {
    let is_ligature_or_shaped = matches!(c, '\u{fb00}'..='\u{fdc7}' | '\u{fe70}'..='\u{fefc}');
    let is_bold_or_italic = matches!(c, '\u{1d400}'..='\u{1d7ff}' | 'ℎ');
    let is_radical = matches!(c, '\u{2f00}'..='\u{2fd5}');
    (c.is_whitespace() && !c.is_ascii()) || is_ligature_or_shaped || is_bold_or_italic || is_radical
}
