//! The words after a roll. Without a `#`, they are a comment only if they cannot be part of it.

use super::Parsed;
use super::paste::check_words;
use crate::notation::cursor::Cursor;
use crate::notation::error::DiceError;
use crate::notation::error::DiceErrorKind::Notation;
use crate::notation::one_line;
use crate::notation::syntax::Span;

const MAX_COMMENT: usize = 200;
const SIGNS: &str = "+-*/×÷−–<>=≤≥";
/// The letters of the notation, each before any that it starts with.
const LETTERS: [&str; 11] = ["kh", "kl", "k", "dh", "dl", "df", "d", "ro", "rr", "r", "x"];
/// Any other word this short is more likely a slip, or another roller's modifier.
const SHORT_WORDS: &str = "a i ac as at by cp dc gp hp if in is it my of on pp sp to vs xp";
/// At the start of a comment, these ask for something to be done to the roll.
const VERBS: &str = "add best divided double doubled drop explode exploding half halved highest keep \
                     less lowest max min minus multiplied plus reroll times twice worst";

/// Where a comment may start, outside of any label.
#[derive(Default)]
pub(super) struct Starts {
    pub(super) hash: Option<usize>,
    /// The first word before that which follows a space, is in no bracket, and is not notation.
    pub(super) word: Option<usize>,
}

pub(super) fn starts(cursor: Cursor) -> Starts {
    let mut starts = Starts::default();
    let (mut depth, mut in_label, mut last) = (0, false, '(');
    let text = &cursor.text[..cursor.end];
    for (at, next) in text.char_indices().skip_while(|&(at, _)| at < cursor.next_start()) {
        match next {
            '[' => in_label = last != '[',
            ']' => in_label = false,
            _ if in_label => {}
            '#' => return Starts { hash: Some(at), ..starts },
            '(' | '{' => depth += 1,
            ')' | '}' => depth -= 1,
            _ if depth == 0 && last.is_whitespace() && is_word(&text[at..]) => {
                starts.word.get_or_insert(at);
            }
            _ => {}
        }
        last = next;
    }
    starts
}

/// Whether the text starts with letters that are not the notation's.
pub(super) fn is_word(text: &str) -> bool {
    let letters = text.split(|it: char| !it.is_alphabetic()).next().unwrap_or_default();
    let letters = letters.to_lowercase();
    let mut rest = letters.strip_suffix("cs").unwrap_or(&letters);
    while let Some(after) = LETTERS.iter().find_map(|known| rest.strip_prefix(known)) {
        rest = after;
    }
    !rest.is_empty()
}

/// The comment in `span` as it is shown, without its `#`.
pub(super) fn read(text: &str, span: Span, follows_dice: bool) -> Parsed<String> {
    let words = text[span.clone()].trim_start_matches('#').trim_start();
    let start = span.end - words.len();
    let words = words.trim_end();
    if let Some(at) = words.find(['\n', '\r']) {
        let error = Notation.at(&(start + at..span.end), "a comment ends with its line");
        return Err(error.mend(text, "", "leaves out the other lines"));
    }
    if !follows_dice && has_dice(&words.to_lowercase()) {
        // Some rollers take `6#4d6` for six rolls.
        let error = Notation.at(&span, "the only dice here are in the comment");
        return Err(error.mend_over(text, 0..text.len(), words, "rolls them once"));
    }
    check_words(text, start..start + words.len(), "comment", MAX_COMMENT)?;
    Ok(one_line(words))
}

/// Refuses the words in `span`, which have no `#` before them, if they may be meant to count.
pub(super) fn check_bare(text: &str, roll: Span, span: Span, follows_dice: bool) -> Parsed<()> {
    let words = &text[span.clone()];
    let lower = words.to_lowercase();
    let mut each = lower.split_whitespace().map(|it| it.trim_matches(|it| "().,:;!?".contains(it)));
    let keep = each.clone().find_map(|word| match word {
        "adv" | "advantage" => Some(("2d20kh1", "rolls with advantage")),
        "dis" | "disadv" | "disadvantage" => Some(("2d20kl1", "rolls with disadvantage")),
        _ => None,
    });
    let doubtful = each.clone().next().is_some_and(is_doubtful_start) || each.any(is_notation);
    if follows_dice && !doubtful && keep.is_none() {
        return Ok(());
    }
    let mut error = Notation.at(&span, "this could be a comment, or part of the roll");
    if let Some((dice, meaning)) = keep
        && let Some(d20) = lone_d20(text, &roll)
    {
        let mended = format!("{dice}{} # ", &text[d20.end..roll.end]);
        error = error.mend_over(text, d20.start..span.start, &mended, meaning);
    }
    Err(as_comment(text, span.start, as_label(text, &span, error)))
}

/// Offers the text with all from `start` as a comment.
pub(super) fn as_comment(text: &str, start: usize, error: DiceError) -> DiceError {
    error.mend_over(text, start..start, " # ", "takes the rest as a comment")
}

/// Offers `1d8 [slashing] + 2` for `1d8 slashing + 2`.
fn as_label(text: &str, span: &Span, error: DiceError) -> DiceError {
    let words = &text[span.clone()];
    let Some(sign) = words.find(|it| SIGNS.contains(it)) else { return error };
    let label = format!("[{}] ", words[..sign].trim_end());
    error.mend_over(text, span.start..span.start + sign, &label, "takes the words as a label")
}

/// The `1d20` or `d20` that a roll starts with.
fn lone_d20(text: &str, roll: &Span) -> Option<Span> {
    let mut cursor = Cursor { text, at: roll.start, end: roll.end };
    let found = cursor.digits().unwrap_or(1) == 1 && cursor.take("d") && cursor.digits()? == 20;
    found.then_some(roll.start..cursor.at)
}

fn is_doubtful_start(word: &str) -> bool {
    let among = |words: &str| words.split(' ').any(|it| it == word);
    among(VERBS)
        || word.len() <= 2 && !among(SHORT_WORDS)
        || word.contains(|it: char| it.is_ascii_digit()) && !word.starts_with("dc")
        || word.len() == 3 && ["kh", "kl", "dh", "dl"].iter().any(|it| word.starts_with(it))
}

/// Whether a word of a comment is dice, a modifier or arithmetic.
fn is_notation(word: &str) -> bool {
    let is_sign = |it| SIGNS.contains(it);
    let mut pairs = word.chars().zip(word.chars().skip(1));
    has_dice(word)
        || word.starts_with(char::is_alphabetic) && !is_word(word) && word != "rod"
        || word.starts_with(is_sign)
        || word.ends_with(is_sign)
        || word.contains(['+', '*'])
        || word.contains("[[")
        || pairs.any(|(sign, next)| is_sign(sign) && next.is_ascii_digit())
}

fn has_dice(words: &str) -> bool {
    words.match_indices('d').any(|(at, _)| {
        !words[..at].ends_with(char::is_alphabetic)
            && words[at + 1..].starts_with(|it: char| it.is_ascii_digit() || it == '%')
    })
}
