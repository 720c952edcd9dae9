//! Numbers, flags, choices and text, in the many ways that people write them.

use fracas_engine::spelling::{LONGEST_NAME, clipped, fold, narrow, suggest};
use serde_json::Value;

use crate::limits::LONGEST_TEXT;
use crate::source::is_unprintable;

/// What is wrong, and the mend.
pub(crate) type Refusal = (String, String);

/// The most dots that a stat has. A key that goes higher is never written in dots.
const MAX_DOTS: u64 = 5;

/// How far from a whole number a formula's arithmetic may leave it.
const ROUNDING_ERROR: f64 = 1e-9;

/// The sizes that other games' bestiaries give, as squares each way.
const SIZES: [(&str, u8); 6] =
    [("tiny", 1), ("small", 1), ("medium", 1), ("large", 2), ("huge", 3), ("gargantuan", 4)];

pub(crate) fn wrong(key: &str, value: &Value, wanted: &str) -> String {
    let found = match value {
        Value::Array(_) => "a list".to_owned(),
        Value::Object(_) => "a table".to_owned(),
        Value::String(text) => format!("\"{}\"", clipped(text)),
        other @ (Value::Null | Value::Bool(_) | Value::Number(_)) => other.to_string(),
    };
    format!("`{key}` must be {wanted}, not {found}")
}

pub(crate) fn number(key: &str, value: &Value, min: i64, max: i64) -> Result<Value, Refusal> {
    let in_range = || format!("write a whole number from {min} to {max}");
    let number = match value {
        Value::Number(number) => number.as_f64(),
        Value::String(text)
            if key == "size"
                && let Some(size) = written_size(text) =>
        {
            Some(size)
        }
        Value::String(text) => written_number(text.trim(), max as u64)
            .map_err(|readings| (format!("`{key}` is ambiguous: {readings}"), in_range()))?,
        Value::Null | Value::Bool(_) | Value::Array(_) | Value::Object(_) => None,
    };
    match number.and_then(whole) {
        None => Err((wrong(key, value, "a whole number"), in_range())),
        Some(number) if number < min as f64 => {
            Err((wrong(key, value, &format!("at least {min}")), in_range()))
        }
        Some(number) if number > max as f64 => {
            Err((wrong(key, value, &format!("within the limit of {max}")), in_range()))
        }
        Some(number) => Ok((number as i64).into()),
    }
}

pub(crate) fn decimal(key: &str, value: &Value, min: i64, max: i64) -> Result<Value, Refusal> {
    let in_range = |number: &f64| (min as f64..=max as f64).contains(number);
    match value.as_str().map_or(value.as_f64(), written_decimal).filter(in_range) {
        Some(number) if number.fract() == 0.0 => Ok((number as i64).into()),
        Some(number) => Ok(number.into()),
        None => Err((
            wrong(key, value, &format!("a number from {min} to {max}")),
            "write a plain number, such as 2 or 0.5".to_owned(),
        )),
    }
}

/// `0.25`, `0,25`, `1/4` and `¼` are alike.
fn written_decimal(text: &str) -> Option<f64> {
    let text = text.trim().replace(',', ".").replace('¼', "1/4").replace('½', "1/2");
    let (above, below) = text.split_once('/').unwrap_or((&text, "1"));
    // `1½` is not eleven halves.
    let is_plain = below == "1" || above.trim().len() == 1;
    Some(above.trim().parse::<f64>().ok()? / below.trim().parse::<f64>().ok()?).filter(|_| is_plain)
}

fn whole(number: f64) -> Option<f64> {
    Some(number.round()).filter(|whole| (whole - number).abs() < ROUNDING_ERROR)
}

/// `Large`, `L` and `2x2` are 2.
fn written_size(text: &str) -> Option<f64> {
    let word = fold(text.trim_end_matches('.'));
    let named = SIZES.iter().find(|(name, _)| word == *name || word == name[..1]);
    let square = || word.split_once(['x', '×']).filter(|(a, b)| a == b)?.0.parse().ok();
    named.map(|&(_, size)| size).or_else(square).map(f64::from)
}

/// Fails with the two readings of text that has two.
fn written_number(text: &str, max: u64) -> Result<Option<f64>, String> {
    let lower = text.chars().map(narrow).collect::<String>().to_lowercase().replace('−', "-");
    if !lower.contains(|c: char| c.is_ascii_digit()) {
        return dots(text, max);
    }

    let units =
        ["\"", "”", "″", "inches", "inch", "in", "squares", "dots", "dot", "hearts", "heart"];
    let digits = units.iter().find_map(|unit| lower.strip_suffix(unit)).unwrap_or(&lower).trim();
    if max <= MAX_DOTS && digits.len() > 1 && digits.bytes().all(|digit| digit == b'0') {
        return Err(format!("\"{}\" could be no dots or {}", clipped(text), digits.len()));
    }
    let groups: Vec<&str> =
        digits.splitn(8, [',', '.', ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let is_grouped = groups.len() > 1
        && (1..=3).contains(&groups[0].len())
        && groups[1..].iter().all(|group| group.len() == 3)
        && !digits.starts_with('0');
    let grouped = groups.concat().parse::<f64>().ok().filter(|_| is_grouped);
    let decimal = digits.replace(',', ".").parse::<f64>().ok();
    match (grouped, decimal.and_then(whole)) {
        (Some(whole), Some(decimal)) if whole <= max as f64 => {
            Err(format!("\"{text}\" could be {decimal} or {whole}"))
        }
        (whole, decimal) => Ok(decimal.or(whole)),
    }
}

/// `OOO` and `●●●○○` are 3, and so is `♥♥♥`.
fn dots(text: &str, max: u64) -> Result<Option<f64>, String> {
    let marks =
        || text.chars().filter(|&c| !c.is_whitespace() && !matches!(c, '\u{fe0e}' | '\u{fe0f}'));
    let count = |set: &str| marks().filter(|&c| set.contains(c)).count();
    let (all, hearts) = (marks().count(), count("♥❤"));
    let (filled, hollow, capitals, small) =
        (count("●•⬤⚫◉■★*"), count("○◯◦⚪□☆"), count("O"), count("o"));
    let dots = if all > 0 && hearts == all {
        hearts
    } else if all == 0 || max > MAX_DOTS || filled + hollow + capitals + small != all {
        return Ok(None);
    } else if filled > 0 || (hollow == all && all as u64 == MAX_DOTS) {
        filled
    } else if capitals > 0 && small == 0 || small == all {
        capitals + small
    } else {
        return Err(format!("\"{}\" could be {capitals} dots or {all}", clipped(text)));
    };
    Ok(Some(dots as f64))
}

pub(crate) fn flag(key: &str, value: &Value) -> Result<Value, Refusal> {
    match word(value).map(|word| fold(word.trim_end_matches('.'))).as_deref() {
        Some("true" | "yes" | "y" | "on" | "1" | "1.0" | "x" | "✓" | "✔") => Ok(true.into()),
        Some("false" | "no" | "n" | "off" | "0" | "0.0") => Ok(false.into()),
        _ => Err((wrong(key, value, "true or false"), "write `true` or `false`".to_owned())),
    }
}

pub(crate) fn choice(key: &str, value: &Value, choices: &[String]) -> Result<Value, Refusal> {
    let word = word(value).unwrap_or_default();
    let folded = fold(word.trim_end_matches('.').trim_start_matches(['−', '–']));
    // A die may be written `8`, `8.0` or `1d8`.
    let sides =
        written_number(word.trim(), u64::MAX).ok().flatten().map(|sides| format!("d{sides}"));
    let die = sides.as_deref().or(folded.strip_prefix('1'));
    let (has_signs, is_negative) =
        (choices.iter().any(|it| it.starts_with('-')), word.trim().starts_with(['-', '−', '–']));
    let is_meant = |choice: &&String| {
        (fold(choice) == folded && (!has_signs || choice.starts_with('-') == is_negative))
            || Some(choice.as_str()) == die
    };
    choices.iter().find(is_meant).map(|choice| choice.as_str().into()).ok_or_else(|| {
        let known: Vec<&str> = choices.iter().map(String::as_str).collect();
        // Every die is one slip from the others, so none is worth suggesting.
        let word = if word.contains(|c: char| c.is_ascii_digit()) { "" } else { &word };
        (wrong(key, value, "one of its choices"), suggest(word, &known))
    })
}

/// `spare` is how many characters a name may have past its limit.
pub(crate) fn text(key: &str, value: &Value, spare: usize) -> Result<Value, Refusal> {
    let text =
        word(value).ok_or_else(|| (wrong(key, value, "text"), "put it in quotes".to_owned()))?;
    let (text, longest, has_lines) = match key {
        "map" => (text.replace("\r\n", "\n"), usize::MAX, true),
        "description" | "note" => (text.trim().replace("\r\n", "\n"), LONGEST_TEXT, true),
        "name" => (text.trim().to_owned(), LONGEST_NAME + spare, false),
        _ => (text.trim().to_owned(), LONGEST_TEXT, false),
    };
    if let Some(c) = text.chars().find(|&c| is_unprintable(c) && !(has_lines && "\n\t".contains(c)))
    {
        let message = format!("`{key}` holds a control character, U+{:04X}", u32::from(c));
        return Err((message, "remove it".to_owned()));
    }
    if text.chars().count() > longest {
        let message = format!("`{key}` is longer than the limit of {longest} characters");
        return Err((message, "shorten it".to_owned()));
    }
    Ok(text.into())
}

fn word(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        Value::Null | Value::Array(_) | Value::Object(_) => None,
    }
}
