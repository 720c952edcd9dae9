//! Serde's refusals, in words for whoever wrote the input.
//!
//! Serde gives them only as text, in a few fixed forms that name Rust's types.

use std::fmt::Display;

use crate::spelling::{clipped, suggest};

/// How each form starts.
const FORMS: [&str; 8] = [
    "invalid type: ",
    "invalid value: ",
    "invalid length ",
    "unknown variant `",
    "unknown field `",
    "missing field `",
    "duplicate field `",
    "data did not match any variant",
];

/// The error, after the path of its key if it has one. One in our own words is left as it is.
pub fn reworded(error: impl Display) -> String {
    let whole = error.to_string();
    let (text, place) = match whole.rsplit_once(" at line ") {
        Some((text, place)) if place.split(" column ").all(|n| n.parse::<u64>().is_ok()) => {
            (text, format!(" at line {}", place.replace(" column", ", column")))
        }
        _ => (whole.as_str(), String::new()),
    };
    let forms = FORMS.iter().filter_map(|form| Some((text.find(form)?, *form)));
    let Some((start, form)) = forms.min() else { return without_a_form(text, &place) };
    let steps = text[..start].split(": ").map(|step| step.trim_matches('`'));
    let path = steps.filter(|step| !step.is_empty()).collect::<Vec<_>>().join(".");
    let rest = &text[start + form.len()..];
    let (found, wanted) = rest
        .rsplit_once(", expected ")
        .or(rest.rsplit_once(", there are no "))
        .unwrap_or((rest, ""));
    let word = clipped(found.trim_end_matches('`'));
    let mend = || suggest(&word, &wanted.split('`').skip(1).step_by(2).collect::<Vec<_>>());
    let fault = match form {
        "invalid type: " | "invalid value: " => {
            format!("must be {}, not {}", kind(wanted), value(found))
        }
        "invalid length " => format!("must be {}, not a list of {found}", kind(wanted)),
        "unknown variant `" => format!("cannot be `{word}`: {}", mend()),
        "unknown field `" if path.ends_with(&word) => format!("is not a known key: {}", mend()),
        "unknown field `" => format!("has an unknown key `{word}`: {}", mend()),
        "missing field `" => format!("has no `{word}`"),
        "duplicate field `" => format!("states `{word}` twice"),
        _ => "is in none of the forms that it may take".to_owned(),
    };
    format!("{} {fault}", subject(&path, &place))
}

fn subject(path: &str, place: &str) -> String {
    match (path, place) {
        ("", "") => "it".to_owned(),
        ("", place) => format!("the value{place}"),
        (path, _) => format!("`{}`", clipped(path)),
    }
}

/// Bad syntax, a parser's word on a number or a flag, or else an error of our own.
fn without_a_form(text: &str, place: &str) -> String {
    const SYNTAX: [&str; 6] = [
        "expected ",
        "trailing ",
        "key must be",
        "invalid escape",
        "invalid number",
        "control char",
    ];
    let (path, last) = text.rsplit_once(": ").unwrap_or(("", text));
    let starts = |starts: &[&str]| starts.iter().any(|start| last.starts_with(start));
    let subject = subject(path, place);
    if starts(&["EOF while parsing"]) {
        "it stops before its end".to_owned()
    } else if starts(&SYNTAX) {
        format!("it is not JSON{place}: check the quotes, commas and brackets")
    } else if starts(&["invalid digit", "cannot parse integer"]) {
        format!("{subject} must be a whole number")
    } else if starts(&["number too ", "number out of range"]) {
        format!("{subject} is out of range")
    } else if starts(&["provided string was not"]) {
        format!("{subject} must be true or false")
    } else {
        text.to_owned()
    }
}

/// What a Rust type is to someone who writes JSON.
fn kind(wanted: &str) -> String {
    let length = wanted.split(' ').find(|word| word.parse::<usize>().is_ok());
    let is = |starts: &[&str]| starts.iter().any(|start| wanted.starts_with(start));
    match (wanted, length) {
        ("u8", _) => "a whole number from 0 to 255",
        ("u16", _) => "a whole number from 0 to 65,535",
        ("u32", _) => "a whole number from 0 to 4,294,967,295",
        ("u64" | "usize", _) => "a whole number of 0 or more",
        ("i8", _) => "a whole number from -128 to 127",
        ("i16", _) => "a whole number from -32,768 to 32,767",
        ("i32" | "i64" | "isize", _) => "a whole number",
        ("f32" | "f64", _) => "a number",
        ("a boolean", _) => "true or false",
        ("a string" | "a borrowed string" | "field identifier", _) => "text",
        ("a sequence", _) => "a list",
        ("unit", _) => "null",
        ("string or map" | "variant identifier" | "map with a single key", _) => {
            "one of its choices"
        }
        _ if is(&["a nonzero"]) => "a whole number of 1 or more",
        _ if is(&["enum ", "variant ", "unit variant", "newtype variant"]) => "one of its choices",
        _ if is(&["a map", "struct ", "internally tagged", "adjacently tagged"]) => {
            "keys and values"
        }
        (_, Some(length)) if is(&["an array", "a tuple", "tuple "]) => {
            return format!("a list of {length}");
        }
        _ if is(&["tuple "]) => "a list",
        _ if is(&["fewer elements"]) => "shorter",
        _ => wanted,
    }
    .to_owned()
}

fn value(found: &str) -> String {
    match (found, found.strip_prefix("string ")) {
        (_, Some(quoted)) => clipped(quoted),
        ("sequence", _) => "a list".to_owned(),
        ("map", _) => "keys and values".to_owned(),
        ("unit value" | "Option value", _) => "null".to_owned(),
        _ if found.ends_with(" variant") => "a word alone".to_owned(),
        _ => found.split('`').nth(1).unwrap_or(found).to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::reworded;

    #[derive(Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    #[expect(dead_code, reason = "only its refusals are looked at")]
    struct Order {
        count: u8,
        at: Option<[u16; 2]>,
        side: Option<crate::Side>,
        note: Option<Note>,
    }

    #[derive(Debug, Deserialize)]
    #[serde(untagged)]
    #[expect(dead_code, reason = "only its refusals are looked at")]
    enum Note {
        Text(String),
        Flag(bool),
    }

    #[test]
    fn no_refusal_names_a_type() {
        let cases = [
            (
                r#"{"count": "a, expected b"}"#,
                r#"it must be a whole number from 0 to 255, not "a, expected b""#,
            ),
            (r#"{"count": 300}"#, "it must be a whole number from 0 to 255, not 300"),
            (r#"{"count": 1.5}"#, "it must be a whole number from 0 to 255, not 1.5"),
            (r#"{"count": [1]}"#, "it must be a whole number from 0 to 255, not a list"),
            (r#"{"at": [1]}"#, "it must be a list of 2, not a list of 1"),
            (r#"{"side": "foe"}"#, "it cannot be `foe`: did you mean `foes`?"),
            (r#"{"cuont": 1}"#, "it has an unknown key `cuont`: did you mean `count`?"),
            (r#"{"note": 1}"#, "it is in none of the forms that it may take"),
            ("{}", "it has no `count`"),
            ("true", "it must be keys and values, not true"),
        ];
        for (json, wanted) in cases {
            let value: serde_json::Value = serde_json::from_str(json).unwrap();
            assert_eq!(reworded(Order::deserialize(value).unwrap_err()), wanted);
        }
    }

    #[test]
    fn the_place_is_kept() {
        let why = |json| reworded(serde_json::from_str::<Order>(json).unwrap_err());
        assert_eq!(why("{\n\"count\": 1"), "it stops before its end");
        assert!(why("{\n\"count\": 1,}").starts_with("it is not JSON at line 2, column 12"));
        assert!(why("{\n\"count\": -1}").starts_with("the value at line 2, column 11 must be"));
        assert_eq!(
            reworded("body: `count`: invalid type: null, expected a boolean at line 1 column 9"),
            "`body.count` must be true or false, not null"
        );
        assert_eq!(reworded("there is no game `chess`"), "there is no game `chess`");
    }
}
