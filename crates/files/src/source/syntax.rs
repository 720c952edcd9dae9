//! TOML text made into values, with as many of its faults as can be told apart.

#![expect(clippy::wildcard_enum_match_arm, reason = "few of the parser's variants matter here")]

use std::ops::Range;
use std::sync::Arc;

use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::fault::{Faults, Source};
use super::problem::{Problem, Problems};
use crate::Table;
use crate::limits::{DEEPEST, MAX_TOKENS};

/// The parser keeps every error that it recovers from, so a long file gets only its first.
const LONGEST_RECOVERED: usize = 256 * 1024;
const CURLY_QUOTES: [char; 8] = ['“', '”', '„', '‘', '’', '‚', '«', '»'];

pub(crate) fn parse(source: &Arc<Source>, faults: &mut Faults) -> Option<Table> {
    let text = source.text.as_str();
    measure(text).map_err(|problems| faults.misread(source, problems)).ok()?;
    let (table, mut errors) = recover(text);
    errors.sort_by_key(|error| error.span().map(|span| span.start));
    // One slip makes several errors, so each line gets its first.
    let mut explained_to = 0;
    for error in errors {
        let span = error.span().unwrap_or(0..0);
        if span.start >= explained_to && !faults.is_full() {
            let line = line_around(text, span.start);
            explained_to = line.end + 1;
            faults.misread(source, explain(text, line, span, error.message()).into());
        }
    }
    Some(to_table(table?.get_ref(), 0))
}

/// The tree of a text that [`parse`] has taken.
pub(crate) fn spanned(text: &str) -> Option<Spanned<DeValue<'_>>> {
    let table = recover(text).0?;
    Some(Spanned::new(table.span(), DeValue::Table(table.into_inner())))
}

/// A value as typed on a command line or in a cell: TOML if it opens as TOML, and otherwise text.
pub(crate) fn loose_value(text: &str) -> Value {
    let is_toml = text.starts_with(['[', '{', '"']) && measure(text).is_ok();
    let parsed = is_toml.then(|| DeValue::parse(text).ok()).flatten();
    parsed.map_or_else(|| text.into(), |value| to_value(value.get_ref(), 0))
}

fn recover(text: &str) -> (Option<Spanned<DeTable<'_>>>, Vec<toml::de::Error>) {
    if text.len() <= LONGEST_RECOVERED {
        let (table, errors) = DeTable::parse_recoverable(text);
        return (Some(table), errors);
    }
    DeTable::parse(text).map_or_else(|error| (None, vec![error]), |table| (Some(table), Vec::new()))
}

/// Refuses, without allocating, a text whose tree would be too large or too deep.
fn measure(text: &str) -> Result<(), Problems> {
    let (mut tokens, mut depth) = (0, 0usize);
    for token in toml_parser::Source::new(text).lex() {
        match token.kind() {
            TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment => continue,
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = depth.saturating_sub(1);
            }
            _ => {}
        }
        tokens += 1;
        let problem = if depth > DEEPEST {
            let message = format!("brackets are nested past the limit of {DEEPEST} deep");
            Problem::new("", message, "look for brackets that are never closed")
        } else if tokens > MAX_TOKENS {
            let message =
                format!("the file passes the limit of {MAX_TOKENS} keys, values and signs");
            Problem::new("", message, "split it into smaller files")
        } else {
            continue;
        };
        return Err(problem.at(text, token.span().start()..token.span().end()).into());
    }
    Ok(())
}

fn line_around(text: &str, offset: usize) -> Range<usize> {
    let offset = text.floor_char_boundary(offset);
    let start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
    start..text[offset..].find('\n').map_or(text.len(), |end| offset + end)
}

fn explain(text: &str, line: Range<usize>, span: Range<usize>, message: &str) -> Problem {
    // Inside a string or a comment these are harmless, and so are not the cause.
    let stray = |is_stray: fn(char) -> bool| {
        let tokens = toml_parser::Source::new(&text[line.clone()]).lex();
        tokens.filter(|token| token.kind() == TokenKind::Atom).find_map(|token| {
            let start = line.start + token.span().start();
            let mut chars = text[start..line.start + token.span().end()].char_indices();
            chars
                .find(|&(_, c)| is_stray(c))
                .map(|(at, c)| (c, start + at..start + at + c.len_utf8()))
        })
    };
    if let Some((quote, span)) = stray(|c| CURLY_QUOTES.contains(&c)) {
        let mend = "type straight quotes (\") in place of the curly ones";
        return Problem::new("", format!("{quote} is a curly quote"), mend).at(text, span);
    }
    if let Some((space, span)) = stray(|c| c.is_whitespace() || c == '\u{200b}') {
        let message = format!("this is a special space, U+{:04X}", u32::from(space));
        return Problem::new("", message, "type an ordinary space in its place").at(text, span);
    }
    if text[line.clone()].starts_with("```") {
        return Problem::new("", "this is a fence from a chat or a web page", "remove the line")
            .at(text, line);
    }
    let said = |words| message.contains(words);
    let (message, mend) = if said("must be quoted") || said("invalid boolean") {
        (
            "this value has no quotes",
            "put text in quotes, as in \"d8\"; true, false and numbers have none",
        )
    } else if said("duplicate key") {
        ("this is stated twice", "remove one, or write [[double brackets]] for each of a list")
    } else if said("key with no value") || said("unquoted key") {
        (
            "this line is not `key = value`",
            "join a key's words with `-`, and start a comment with `#`",
        )
    } else if said("escape") {
        (message, "write `/` in a path, or put the text in 'single quotes'")
    } else {
        (message, "check the quotes, commas and brackets here")
    };
    Problem::new("", message, mend).at(text, span)
}

fn to_table(table: &DeTable, depth: usize) -> Table {
    let entries = table.iter();
    entries
        .map(|(key, value)| (key.get_ref().to_string(), to_value(value.get_ref(), depth)))
        .collect()
}

/// A number that JSON cannot hold, and a date, stay as they were typed, for the check to refuse.
fn to_value(value: &DeValue, depth: usize) -> Value {
    match value {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Boolean(flag) => (*flag).into(),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .map_or_else(|_| number.to_string().into(), Value::from),
        DeValue::Float(number) => (number.as_str().parse().ok())
            .and_then(serde_json::Number::from_f64)
            .map_or_else(|| number.as_str().into(), Value::Number),
        DeValue::Datetime(date) => date.to_string().into(),
        // Dotted keys nest without brackets. No vocabulary goes this deep, so the check refuses it.
        DeValue::Array(_) | DeValue::Table(_) if depth > DEEPEST => Table::new().into(),
        DeValue::Array(items) => items.iter().map(|v| to_value(v.get_ref(), depth + 1)).collect(),
        DeValue::Table(table) => to_table(table, depth + 1).into(),
    }
}
