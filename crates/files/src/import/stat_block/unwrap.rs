//! Joins the lines that a page's width or its layout broke in the middle of a stat.

use super::line::{LONGEST, Line, ends_in_key, is_like_number, leading_key};
use crate::check::accepts;
use crate::import::headings::{Headings, is_list};
use crate::vocabulary::{Field, Shape};

/// How many lines on a bracket may be closed.
const MAX_BRACKETED: usize = 3;
/// How many lines may make one. The whole is read again for each.
const MAX_JOINED: usize = 8;

/// One or more lines, as one.
pub(super) struct Joined {
    pub(super) text: String,
    /// Where each of its lines starts in the text, with that line's number.
    starts: Vec<(usize, usize)>,
}

impl Joined {
    pub(super) fn row(&self) -> usize {
        self.starts[0].1
    }

    /// The line and column where a part of the text was written.
    pub(super) fn place(&self, part: &str) -> (usize, usize) {
        let offset = offset_in(&self.text, part);
        let (start, row) =
            *self.starts.iter().rfind(|&&(start, _)| start <= offset).unwrap_or(&self.starts[0]);
        (row, self.text.get(start..offset).map_or(0, |before| before.chars().count()) + 1)
    }
}

fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr().wrapping_sub(text.as_ptr().addr())
}

/// A line without its markup.
pub(super) struct Printed {
    pub(super) text: String,
    pub(super) has_bullet: bool,
}

pub(super) fn unwrap(lines: &[Printed], headings: &Headings) -> Vec<Joined> {
    let mut page = Page { lines, headings, opener: None };
    page.opener = lines.iter().find_map(|line| page.leading_key(&line.text));
    let (mut all, mut at) = (Vec::<Joined>::new(), 0);
    while let Some(line) = lines.get(at) {
        // Where numbers stand above their keys, the next is not this one's.
        let is_under_number = all.last().is_some_and(|above| above.text.parse::<u32>().is_ok());
        let mut joined = Joined { text: line.text.clone(), starts: vec![(0, at + 1)] };
        while !joined.text.is_empty()
            && !is_under_number
            && joined.starts.len() < MAX_JOINED
            && let Some(next) = page.filled_after(at).next()
            && joined.text.len() + lines[next].text.len() + 2 <= LONGEST
            && let Some(seam) = page.seam(&joined.text, at, next)
        {
            joined.text += seam;
            joined.starts.push((joined.text.len(), next + 1));
            joined.text += &lines[next].text;
            at = next;
        }
        all.push(joined);
        at += 1;
    }
    all
}

struct Page<'a> {
    lines: &'a [Printed],
    headings: &'a Headings,
    /// The first key in the text, with which each block most likely starts.
    opener: Option<&'static Field>,
}

impl Page<'_> {
    fn filled_after(&self, at: usize) -> impl Iterator<Item = usize> {
        (at + 1..self.lines.len()).filter(|&at| !self.lines[at].text.is_empty())
    }

    fn leading_key(&self, text: &str) -> Option<&'static Field> {
        leading_key(text, self.headings).map(|meaning| meaning.field)
    }

    /// Whether a line has a name and then stats, or stands where a name would.
    fn starts_creature(&self, at: usize) -> bool {
        let opens =
            |field: &Field| self.opener.is_some_and(|it| it.key == field.key && it.key != "name");
        let line = Line::read(&self.lines[at].text, self.headings);
        match line.stats.first() {
            Some(first) => {
                opens(first.meaning.field) || !line.before.trim_end().ends_with([',', ';'])
            }
            None => self
                .filled_after(at)
                .next()
                .and_then(|at| self.leading_key(&self.lines[at].text))
                .is_some_and(opens),
        }
    }

    /// What to put between `text`, which ends on line `at`, and line `next`, if that goes on with it.
    fn seam(&self, text: &str, at: usize, next: usize) -> Option<&'static str> {
        let below = self.lines[next].text.as_str();
        let is_adjacent = next == at + 1;
        let is_hyphenated =
            text.strip_suffix('-').is_some_and(|word| word.ends_with(char::is_alphabetic));
        if is_hyphenated
            && is_adjacent
            && below.starts_with(char::is_lowercase)
            && self.leading_key(below).is_none()
        {
            return Some("");
        }
        let line = Line::read(text, self.headings);
        let awaits_value = ends_in_key(text, self.headings);
        if line.stats.is_empty() && !awaits_value {
            return None;
        } else if !line.stats.is_empty() && self.has_open_bracket(text, at) {
            return Some(" ");
        } else if self.leading_key(below).is_some() {
            return None;
        }
        if awaits_value && let Some(seam) = self.before_value(text, next, is_adjacent) {
            return Some(seam);
        }
        let field = line.stats.last().filter(|stat| runs_to_end(text, stat.value))?.meaning.field;
        let rest = Line::read(below, self.headings);
        let has = |key: &str| line.stats.iter().any(|stat| stat.meaning.field.key == key);
        let is_another = self.starts_creature(next)
            || rest.stats.iter().any(|stat| has(&stat.meaning.field.key));
        // A text that is all in small letters has its names in them too.
        let is_mid_sentence =
            below.starts_with(char::is_lowercase) && !text.starts_with(char::is_lowercase);
        // Where a name ends in a colon or a dash, words before a comma are no name.
        let is_name_marked =
            !line.before.is_empty() && !line.before.trim_end().ends_with([',', ';']);
        if !is_adjacent || is_another {
            None
        } else if field.key == "description" {
            is_mid_sentence.then_some(" ")
        } else if !is_list(field) {
            None
        } else if text.ends_with([',', ';'])
            || below.starts_with('(')
            || ((is_mid_sentence || is_name_marked) && !rest.stats.is_empty())
        {
            Some(" ")
        } else {
            let is_listed =
                self.lines[at].has_bullet && self.leading_key(&self.lines[at].text).is_none();
            (is_listed && self.lines[next].has_bullet).then_some(", ")
        }
    }

    fn has_open_bracket(&self, text: &str, at: usize) -> bool {
        let mut after =
            self.filled_after(at).take(MAX_BRACKETED).flat_map(|at| self.lines[at].text.chars());
        text.matches('(').count() > text.matches(')').count()
            && after.find(|&c| c == '(' || c == ')') == Some(')')
    }

    /// The seam, if `text` ends in a key and line `next` starts with its value.
    fn before_value(&self, text: &str, next: usize, is_adjacent: bool) -> Option<&'static str> {
        let is_marked = text.ends_with([':', '=']);
        let seam = if is_marked { " " } else { ": " };
        let both = format!("{text}{seam}{}", self.lines[next].text);
        let line = Line::read(&both, self.headings);
        let stat = line
            .stats
            .iter()
            .find(|stat| offset_in(&both, stat.value) == text.len() + seam.len())?;
        let field = stat.meaning.field;
        let is_value = match field.shape {
            // "Monster" alone on a line may itself be the name.
            Shape::Text if field.key == "name" => is_marked || !stat.meaning.is_alias,
            // A key with a colon and then a gap has been left blank.
            Shape::Text | Shape::List { .. } | Shape::Table { .. } => {
                (is_adjacent || !is_marked) && !self.starts_creature(next)
            }
            Shape::Flag => accepts(field, stat.value) && stat.value == self.lines[next].text,
            Shape::Number { .. }
            | Shape::Decimal { .. }
            | Shape::Choice { .. }
            | Shape::Either { .. } => accepts(field, stat.value) || is_like_number(stat.value),
        };
        (is_value && !has_repeats(&line)).then_some(seam)
    }
}

fn runs_to_end(text: &str, value: &str) -> bool {
    let after = offset_in(text, value).checked_add(value.len()).and_then(|end| text.get(end..));
    !value.is_empty() && after.is_some_and(|after| matches!(after, "" | "."))
}

fn has_repeats(line: &Line) -> bool {
    let keys: Vec<&str> = line.stats.iter().map(|stat| stat.meaning.field.key.as_str()).collect();
    (1..keys.len()).any(|at| keys[..at].contains(&keys[at]))
}
