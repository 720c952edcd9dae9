//! Finding rules by their words.

use std::cmp::Reverse;

use super::{Rule, rules};

/// The rules in which each of `words` begins some word, those that it names before those that
/// only mention it. No words find every rule.
pub fn search(words: &str) -> Vec<&'static Rule> {
    let wanted = stems(words);
    let mut found: Vec<_> =
        rules().iter().filter_map(|rule| Some((relevance(rule, &wanted)?, rule))).collect();
    found.sort_by_key(|&(relevance, _)| Reverse(relevance));
    found.into_iter().map(|(_, rule)| rule).collect()
}

fn relevance(rule: &Rule, wanted: &[String]) -> Option<u32> {
    let switches: Vec<_> = rule.switches.iter().map(ToString::to_string).collect();
    let bare_id = rule.id.rsplit('.').next().unwrap_or_default();
    let places = [
        (8, stems(&format!("{} {}", rule.id, rule.title))),
        (4, stems(&switches.join(" "))),
        (2, stems(&rule.text())),
        (1, stems(&format!("{} {} {}", rule.chapter(), rule.section, rule.provenance))),
    ];
    let weight = |word: &String| {
        let has = |stems: &[String]| stems.iter().any(|stem| stem.starts_with(word.as_str()));
        places.iter().find(|(_, stems)| has(stems)).map(|(weight, _)| weight)
    };
    let named = [bare_id, &rule.title].iter().any(|name| stems(name) == wanted);
    Some(wanted.iter().map(weight).sum::<Option<u32>>()? + u32::from(named))
}

/// Lower-case words, without a plural's s. The stat is Defense and the deed a defence, and a
/// reader who types either wants both.
fn stems(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace("defenc", "defens");
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let singular = |word: &str| {
        word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(word).to_owned()
    };
    words.map(singular).collect()
}
