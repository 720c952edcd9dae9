//! Reads an expression's characters, without regard to spaces or letter case.

use super::error::DiceError;
use super::error::DiceErrorKind::Notation;
use super::syntax::Span;

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub(super) text: &'a str,
    /// The end of the last thing taken.
    pub(super) at: usize,
    /// Where the notation stops, and any comment starts.
    pub(super) end: usize,
}

impl<'a> Cursor<'a> {
    /// All from the next thing on.
    pub(super) fn rest(self) -> &'a str {
        self.text[self.at..self.end].trim_start()
    }

    /// Where the next thing begins.
    pub(super) fn next_start(self) -> usize {
        self.end - self.rest().len()
    }

    /// The span of the next character, which is empty at the end.
    pub(super) fn next_span(self) -> Span {
        let start = self.next_start();
        start..start + self.rest().chars().next().map_or(0, char::len_utf8)
    }

    /// The next character, with those of a printed page turned to the keyboard's.
    pub(super) fn peek(self) -> Option<char> {
        self.rest().chars().next().map(|next| match next {
            '×' => '*',
            '÷' => '/',
            '−' | '–' => '-',
            other => other.to_ascii_lowercase(),
        })
    }

    pub(super) fn sees(mut self, word: &str) -> bool {
        self.take(word)
    }

    /// Takes `word` if it comes next.
    pub(super) fn take(&mut self, word: &str) -> bool {
        let mut ahead = *self;
        for wanted in word.chars() {
            if ahead.peek() != Some(wanted) {
                return false;
            }
            ahead.at = ahead.next_span().end;
        }
        *self = ahead;
        true
    }

    /// Takes the first of the words that comes next, and gives its meaning.
    pub(super) fn choose<T: Copy>(&mut self, words: &[(&str, T)]) -> Option<T> {
        words.iter().find(|(word, _)| self.take(word)).map(|&(_, meaning)| meaning)
    }

    /// Takes any digits that come next. A number that is too large comes out as the largest.
    pub(super) fn digits(&mut self) -> Option<i64> {
        let start = self.next_start();
        let length = self.rest().bytes().take_while(u8::is_ascii_digit).count();
        (length > 0).then(|| {
            self.at = start + length;
            self.text[start..self.at].parse().unwrap_or(i64::MAX)
        })
    }

    /// An error at the next character, which is not the thing that was `wanted`.
    pub(super) fn expected(self, wanted: &str) -> DiceError {
        let span = self.next_span();
        match self.text[span.clone()].chars().next() {
            Some(found) => Notation.at(&span, format!("expected {wanted}, not {found:?}")),
            None => Notation.at(&(self.at..self.at), format!("expected {wanted}")),
        }
    }
}
