//! What chat puts around a roll: a command, double square brackets, and labels.

use super::{Parsed, Parser};
use crate::notation::cursor::Cursor;
use crate::notation::error::DiceError;
use crate::notation::error::DiceErrorKind::{Limit, Notation};
use crate::notation::is_unprintable;
use crate::notation::syntax::Span;

const MAX_LABEL: usize = 60;
const OPEN_ROLLS: [&str; 4] = ["r", "roll", "pr", "publicroll"];
const SECRET_ROLLS: [&str; 8] =
    ["gr", "gmr", "gmroll", "br", "broll", "blindroll", "sr", "selfroll"];

/// A cursor on what is left of the text without its command, and any `[[ ]]` around it all.
pub(super) fn unwrapped(text: &str) -> Parsed<Cursor<'_>> {
    let mut cursor = Cursor { text, at: 0, end: text.len() };
    skip_command(&mut cursor)?;
    let inline = cursor.rest().trim_end().strip_prefix("[[").and_then(|it| it.strip_suffix("]]"));
    if let Some(inline) = inline.filter(|inline| !inline.contains("[[")) {
        cursor.at = cursor.next_start() + 2;
        cursor.end = cursor.at + inline.len();
        skip_command(&mut cursor)?;
    }
    Ok(cursor)
}

/// The roll in a line of chat, if the line is marked as one that everyone may see: by a command, which
/// is left out, or by `[[ ]]` around it all.
pub fn roll_in_chat(line: &str) -> Option<&str> {
    let command = command(line).filter(|name| OPEN_ROLLS.contains(&&**name));
    let is_inline = line.starts_with("[[") && line.ends_with("]]");
    command.map(|name| line[1 + name.len()..].trim_start()).or(is_inline.then_some(line))
}

/// The letters after a leading `/` or `!`, in lower case.
fn command(text: &str) -> Option<String> {
    let rest = text.strip_prefix(['/', '!'])?;
    Some(rest[..rest.bytes().take_while(u8::is_ascii_alphabetic).count()].to_lowercase())
}

/// Skips a `/r` or the like.
pub(super) fn skip_command(cursor: &mut Cursor) -> Parsed<()> {
    let Some(name) = command(cursor.rest()) else { return Ok(()) };
    let span = cursor.next_start()..cursor.next_start() + 1 + name.len();
    if OPEN_ROLLS.contains(&&*name) {
        cursor.at = span.end;
    } else if SECRET_ROLLS.contains(&&*name) {
        let error = Notation.at(&span, "a command cannot make a roll secret here");
        return Err(error.mend(cursor.text, "", "rolls it like any other"));
    } else if !name.is_empty() {
        return Err(Notation.at(&span, "the only commands are /r, /roll, !r and !roll"));
    }
    Ok(())
}

/// Offers each inline roll of a text that has words around them.
pub(super) fn offer_inline_rolls(text: &str, mut error: DiceError) -> DiceError {
    if error.kind == Notation && error.mends.is_empty() {
        for piece in text.split("[[").skip(1) {
            let Some(end) = piece.rfind("]]") else { continue };
            error = error.mend_over(text, 0..text.len(), &piece[..end], "rolls this part alone");
        }
    }
    error
}

/// Refuses a label or a comment that is too long, or is not plain text.
pub(super) fn check_words(text: &str, span: Span, what: &str, most: usize) -> Parsed<()> {
    let words = &text[span.clone()];
    if let Some((at, found)) = words.char_indices().find(|&(_, it)| is_unprintable(it)) {
        let place = span.start + at..span.start + at + found.len_utf8();
        let error =
            Notation.at(&place, format!("a {what} is plain text, and cannot hold {found:?}"));
        return Err(error.mend(text, "", "leaves it out"));
    }
    let Some((at, _)) = words.char_indices().nth(most) else { return Ok(()) };
    let fault = format!("this {what} is past the limit of {most} characters");
    Err(Limit.at(&(span.start + at..span.end), fault).mend(text, "", "cuts it short"))
}

impl Parser<'_> {
    /// Takes any labels that come next, and says whether there were some.
    pub(super) fn labels(&mut self) -> Parsed<bool> {
        let before = self.cursor.at;
        while self.cursor.sees("[") && !self.cursor.sees("[[") {
            self.label(']')?;
        }
        Ok(self.cursor.at > before)
    }

    /// Takes the next character, and a label from there up to `close`.
    pub(super) fn label(&mut self, close: char) -> Parsed<()> {
        let Cursor { text, end, .. } = self.cursor;
        let open = self.cursor.next_span();
        let rest = &text[open.end..end];
        let Some(length) = rest.find([close, '[']).filter(|&at| rest[at..].starts_with(close))
        else {
            // Closed any later, the label could take in the rest of the roll.
            let words =
                rest.find(|it: char| !it.is_alphabetic() && it != ' ').unwrap_or(rest.len());
            let at = open.end + rest[..words].trim_end().len();
            let error = Notation.at(&open, "this label is never closed");
            return Err(error.mend_over(text, at..at, &close.to_string(), "closes it"));
        };
        self.cursor.at = open.end + length + 1;
        check_words(text, open.end..open.end + length, "label", MAX_LABEL)
    }
}
