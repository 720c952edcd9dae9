//! One line of a stat block: `Gnoll: Fierce OO, Health 3, Weapons: spear, sling`.

use crate::check::accepts;
use crate::import::headings::{Headings, Meaning};
use crate::vocabulary::{Field, Shape};

/// A line this long is prose.
pub(super) const LONGEST: usize = 1_000;
const SEPARATORS: [char; 8] = [',', ';', '|', '·', '/', '\t', '，', '；'];

pub(super) struct Stat<'a> {
    pub(super) meaning: Meaning,
    pub(super) value: &'a str,
}

/// A line's stats, and the words before and between them.
#[derive(Default)]
pub(super) struct Line<'a> {
    pub(super) before: &'a str,
    pub(super) stats: Vec<Stat<'a>>,
    pub(super) strays: Vec<&'a str>,
}

impl<'a> Line<'a> {
    pub(super) fn read(text: &'a str, headings: &Headings) -> Self {
        let prose = Self { before: text, ..Self::default() };
        let (mut line, mut rest, mut stray_from) = (Self::default(), text, 0);
        while !rest.is_empty() && text.len() <= LONGEST {
            let at = text.len() - rest.len();
            let stray = &text[stray_from..at];
            let Some((stat, after)) = stat(rest, headings, starts_clause(stray)) else {
                rest = after_word(rest);
                continue;
            };
            if line.stats.is_empty() {
                line.before = stray
            } else {
                line.strays.push(stray)
            }
            line.stats.push(stat);
            rest = after;
            stray_from = text.len() - rest.len();
        }
        line.strays.push(&text[stray_from..]);
        line.strays.iter_mut().for_each(|stray| *stray = without_asides(stray));
        line.strays.retain(|stray| !stray.is_empty());
        // "It has speed 6 in water" is a sentence, and "Gnoll Fierce 2 Health 3" is not.
        let is_name =
            starts_clause(line.before) || (line.stats.len() > 1 && line.strays.is_empty());
        if line.stats.is_empty() || !is_name || line.before.split_whitespace().count() > 8 {
            prose
        } else {
            line
        }
    }
}

fn starts_clause(before: &str) -> bool {
    let ends = |c| SEPARATORS.contains(&c) || ":：(—–-.".contains(c);
    before.trim_end_matches(' ').chars().last().is_none_or(ends)
}

/// Nothing, if the text is only punctuation and a remark in brackets.
fn without_asides(text: &str) -> &str {
    let text = text.trim_matches(|c: char| !c.is_alphanumeric() && !"()".contains(c));
    if text == ")" || text.starts_with('(') && text.ends_with(')') { "" } else { text }
}

fn after_word(text: &str) -> &str {
    let first = text.chars().next().map_or(0, char::len_utf8);
    &text[text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len()).max(first)..]
}

/// The key of one or two words that the text starts with, and what follows it.
fn key<'a>(text: &'a str, headings: &Headings) -> Option<(Meaning, &'a str)> {
    let word = |text: &'a str| {
        Some(text.trim_start_matches(char::is_alphabetic)).filter(|r| r.len() < text.len())
    };
    let one = word(text)?;
    let two = one.strip_prefix([' ', '-']).and_then(word);
    let mut rests = two.into_iter().chain([one]);
    rests.find_map(|rest| Some((headings.word(&text[..text.len() - rest.len()])?, rest)))
}

/// The key that is all of the text.
pub(super) fn lone_key(text: &str, headings: &Headings) -> Option<Meaning> {
    key(text, headings).filter(|(_, rest)| rest.is_empty()).map(|(meaning, _)| meaning)
}

/// The key that the text starts with, whether or not its value follows.
pub(super) fn leading_key(text: &str, headings: &Headings) -> Option<Meaning> {
    let first = (text.len() <= LONGEST).then(|| stat(text, headings, true)).flatten();
    first.map(|(stat, _)| stat.meaning).or_else(|| lone_key(text, headings))
}

/// Whether the text's last word or two are a key, or it ends in the mark that follows one.
pub(super) fn ends_in_key(text: &str, headings: &Headings) -> bool {
    let spaces = text.rmatch_indices(' ').map(|(at, _)| at + 1);
    let mut starts = spaces.chain([0]).take(2);
    text.ends_with([':', '=']) || starts.any(|at| lone_key(&text[at..], headings).is_some())
}

/// The stat that the text starts with, and what follows it.
fn stat<'a>(
    text: &'a str,
    headings: &Headings,
    starts_clause: bool,
) -> Option<(Stat<'a>, &'a str)> {
    let Some((meaning, rest)) = key(text, headings) else {
        return number_first(text, headings).filter(|_| starts_clause);
    };
    // A sheet prints how a number is derived: "Defense 10-(Fierce + Primal): 8".
    let derived =
        rest.split_once("):").filter(|(how, _)| how.contains('(') && !how.contains([':', ',']));
    let marked =
        derived.map(|(_, value)| value).or(rest.trim_start().strip_prefix([':', '=', '：']));
    let dashed = ["- ", "– ", "— "].iter().find_map(|dash| rest.trim_start().strip_prefix(dash));
    let rest = marked.or(dashed).unwrap_or(rest).trim_start();
    let field = meaning.field;
    let value = match field.shape {
        Shape::Text | Shape::List { .. } | Shape::Table { .. } => {
            marked?;
            until_next_stat(rest, field, headings)
        }
        Shape::Flag if marked.is_none() && starts_clause && ends_clause(rest) => {
            return Some((Stat { meaning, value: "true" }, rest));
        }
        Shape::Flag
        | Shape::Number { .. }
        | Shape::Decimal { .. }
        | Shape::Choice { .. }
        | Shape::Either { .. } => scalar(rest, field, headings),
    };
    // With no colon, "Dark Servant" is a name and "Dark 9" is a stat at fault.
    let is_stat =
        marked.is_some() || is_like_number(value) || (!value.is_empty() && accepts(field, value));
    is_stat.then(|| (Stat { meaning, value }, &rest[value.len()..]))
}

/// A number, a die or dots, though perhaps not ones that will do.
pub(super) fn is_like_number(value: &str) -> bool {
    value.trim_start_matches(['d', 'D', '+', '-']).starts_with(|c: char| c.is_ascii_digit())
        || (!value.is_empty() && value.chars().all(|c| "Oo●○".contains(c)))
}

fn ends_clause(rest: &str) -> bool {
    rest.trim_start_matches(' ')
        .chars()
        .next()
        .is_none_or(|c| SEPARATORS.contains(&c) || ".)".contains(c))
}

/// `3 hearts`, and `d8 Power`.
fn number_first<'a>(text: &'a str, headings: &Headings) -> Option<(Stat<'a>, &'a str)> {
    let (value, rest) =
        text.split_once(' ').filter(|(value, _)| value.ends_with(|c: char| c.is_ascii_digit()))?;
    let (meaning, rest) = key(rest, headings)?;
    let is_scalar = matches!(meaning.field.shape, Shape::Number { .. } | Shape::Choice { .. });
    (is_scalar && ends_clause(rest) && accepts(meaning.field, value))
        .then_some((Stat { meaning, value }, rest))
}

/// The most words that make a value, as in `● ● ○` or `6 inches`, or else the first word.
fn scalar<'a>(text: &'a str, field: &Field, headings: &Headings) -> &'a str {
    let is_end = |&(at, c): &(usize, char)| {
        let is_inside_number =
            ",./".contains(c) && text[at + 1..].starts_with(|c: char| c.is_ascii_digit());
        c.is_whitespace() || ((SEPARATORS.contains(&c) || ".()".contains(c)) && !is_inside_number)
    };
    let mut value = None;
    for end in text.char_indices().filter(is_end).map(|(at, _)| at).chain([text.len()]).take(6) {
        if value.is_none() || accepts(field, &text[..end]) {
            value = Some(&text[..end]);
        }
        if !text[end..].starts_with(' ') || key(text[end..].trim_start(), headings).is_some() {
            break;
        }
    }
    // "Speed: Health: 3" leaves the first blank.
    value
        .filter(|_| key(text, headings).is_none_or(|(_, rest)| !rest.starts_with(':')))
        .unwrap_or("")
}

/// Text or gear runs on over commas, up to a stat that is outside its brackets.
fn until_next_stat<'a>(text: &'a str, field: &Field, headings: &Headings) -> &'a str {
    let mut depth = 0usize;
    let end = text.char_indices().find(|&(at, c)| {
        depth = (depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
        let is_break = depth == 0 && (SEPARATORS.contains(&c) || " .".contains(c));
        let next =
            is_break.then(|| key(text[at + c.len_utf8()..].trim_start(), headings)).flatten();
        next.is_some_and(|(next, rest)| {
            let value = scalar(rest.trim_start(), next.field, headings);
            let is_bare = is_like_number(value) || accepts(next.field, value);
            let is_scalar = matches!(next.field.shape, Shape::Number { .. } | Shape::Choice { .. });
            field.key != "description"
                && (rest.starts_with(':') || c != ' ' && is_scalar && is_bare)
        })
    });
    let value = text[..end.map_or(text.len(), |(at, _)| at)].trim_end();
    if field.key == "description" { value } else { value.trim_end_matches('.') }
}
