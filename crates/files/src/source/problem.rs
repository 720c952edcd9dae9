//! What is wrong with a file, as plain data for a terminal or a page to show.

use std::fmt;
use std::ops::{Deref, Range};

use serde::Serialize;

/// One error or warning.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// Empty if what was read had no name.
    pub file: String,
    /// Counted from 1, or 0 if the problem has no one place.
    pub line: usize,
    /// In characters or cells, counted from 1, or 0 if the problem has no one place.
    pub column: usize,
    /// In a spreadsheet, the letters of the column.
    pub letters: Option<String>,
    /// The bytes at fault, in the file as UTF-8 with `\n` ending each line.
    pub span: Option<Range<usize>>,
    /// The keys that lead to the value, as in `foes.0.hearts`.
    pub path: String,
    /// The line, or as much of a long one as lies near the fault.
    pub excerpt: String,
    /// The bytes at fault, in `excerpt`.
    pub mark: Range<usize>,
    pub message: String,
    /// What to do about it.
    pub mend: String,
    /// A legal oddity, which stops nothing.
    pub warning: bool,
}

impl Problem {
    pub fn new(file: &str, message: impl AsRef<str>, mend: impl AsRef<str>) -> Self {
        let [file, message, mend] = [file, message.as_ref(), mend.as_ref()].map(harmless);
        Self { file, message, mend, ..Self::default() }
    }

    /// Points at `span` of `text`.
    pub(crate) fn at(self, text: &str, span: Range<usize>) -> Self {
        const REACH: usize = 100;
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |end| end + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |end| start + end);
        let from = text.ceil_char_boundary(start.saturating_sub(REACH)).max(line_start);
        let to = text.floor_char_boundary(start + REACH).min(line_end);
        let end = text.floor_char_boundary(span.end).clamp(start, to);
        let [before, marked, after] =
            [from..start, start..end, end..to].map(|r| harmless(&text[r]));
        Self {
            line: newlines(&text[..line_start]) + 1,
            column: text[line_start..start].chars().count() + 1,
            span: Some(span),
            mark: before.len()..before.len() + marked.len(),
            excerpt: before + &marked + &after,
            ..self
        }
    }
}

/// Counts a block at a time, in bytes, which compilers turn into vector code.
fn newlines(text: &str) -> usize {
    let in_block =
        |block: &[u8]| block.iter().fold(0u8, |n, &b| n.wrapping_add(u8::from(b == b'\n')));
    text.as_bytes().chunks(128).map(|block| usize::from(in_block(block))).sum()
}

/// Control characters, and those that reverse the text after them.
pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A description or a note, without what a file cannot hold.
pub fn printable(text: &str) -> String {
    text.replace(|c| is_unprintable(c) && c != '\n' && c != '\t', "")
}

pub(crate) fn harmless(text: &str) -> String {
    text.replace(['\t', '\n'], " ").replace(is_unprintable, "\u{fffd}")
}

/// `foes.0.weapons.1.dice` is "foe 1, weapon 2, dice".
fn path_in_words(path: &str) -> String {
    let mut steps: Vec<String> = Vec::new();
    for step in path.split('.') {
        match (step.parse::<u32>(), steps.last_mut()) {
            (Ok(index), Some(list)) => {
                *list = format!("{} {}", singular(list), u64::from(index) + 1)
            }
            _ => steps.push(step.to_owned()),
        }
    }
    steps.join(", ")
}

fn singular(list: &str) -> String {
    let mut endings = [("heroes", "hero"), ("ies", "y"), ("s", "")].into_iter();
    let one = endings.find_map(|(many, one)| Some(format!("{}{one}", list.strip_suffix(many)?)));
    one.unwrap_or_else(|| list.to_owned())
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file.as_str(), self.line) {
            (file, row) if let Some(letters) = &self.letters => {
                write!(
                    f,
                    "{file}{}row {row}, column {letters}: ",
                    if file.is_empty() { "" } else { ", " }
                )?;
            }
            ("", 0) => {}
            ("", line) => write!(f, "line {line}: ")?,
            (file, 0) => write!(f, "{file}: ")?,
            (file, line) => write!(f, "{file}:{line}:{}: ", self.column.max(1))?,
        }
        if self.line == 0 && self.path.contains('.') {
            write!(f, "{}: ", path_in_words(&self.path))?;
        }
        match self.mend.as_str() {
            "" => f.write_str(&self.message),
            mend => write!(f, "{}: {mend}", self.message),
        }
    }
}

/// Every problem that was found, in the order of the file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Problems(pub(crate) Vec<Problem>);

impl Problems {
    /// Whether any is more than a warning.
    pub fn has_errors(&self) -> bool {
        self.iter().any(|problem| !problem.warning)
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl Deref for Problems {
    type Target = [Problem];

    fn deref(&self) -> &[Problem] {
        &self.0
    }
}

/// A line for each.
impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Problems {}
