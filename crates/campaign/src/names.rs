//! What things may be called.

use std::collections::HashSet;

use fracas_engine::spelling::slug;
use fracas_engine::words::listed;

use crate::error::{Error, Result};

const MAX_LETTERS: usize = 100;

/// The name of a campaign, a player or a document, trimmed.
pub fn checked_name(name: &str) -> Result<&str> {
    match name.trim() {
        "" => Err(Error::bad("That needs a name.")),
        name if name.chars().count() > MAX_LETTERS => {
            Err(Error::bad(format!("A name has {MAX_LETTERS} letters at most.")))
        }
        name if name.contains(char::is_control) => Err(Error::bad("A name is one line of text.")),
        name => Ok(name),
    }
}

/// The name itself if it is free, and otherwise the name with a number.
pub fn free_name<'a>(name: &str, taken: impl IntoIterator<Item = &'a str>) -> String {
    let taken: HashSet<String> = taken.into_iter().map(slug).collect();
    let stem = match name.rsplit_once(' ') {
        Some((stem, number)) if number.parse::<u32>().is_ok() => stem,
        _ => name,
    };
    let stem: String = stem.chars().take(MAX_LETTERS - 8).collect();
    let numbered = (2..taken.len() + 3).map(|number| format!("{stem} {number}"));
    let mut names = [name.to_owned()].into_iter().chain(numbered);
    names.find(|name| !taken.contains(&slug(name))).unwrap_or_default()
}

/// Names are the same if they differ only in case and punctuation.
pub(crate) fn same_name(one: &str, other: &str) -> bool {
    slug(one) == slug(other)
}

/// "Oba, Krag and Senna". Past a few, the rest are only counted.
pub(crate) fn in_words(names: &[&str]) -> String {
    const MAX_LISTED: usize = 5;
    let shown = if names.len() > MAX_LISTED + 1 { MAX_LISTED } else { names.len() };
    let others = (names.len() > shown).then(|| format!("{} others", names.len() - shown));
    listed(&Vec::from_iter(names[..shown].iter().map(|&it| it.to_owned()).chain(others)))
}

/// "Ghoul (The crypt)", or as much of that as a name can hold.
pub(crate) fn qualified(name: &str, by: &str) -> String {
    let clip = |text: &str| text.chars().take(MAX_LETTERS / 2 - 6).collect::<String>();
    format!("{} ({})", clip(name).trim(), clip(by).trim())
}

#[cfg(test)]
mod tests {
    use super::free_name;

    #[test]
    fn a_taken_name_gets_the_next_free_number() {
        assert_eq!(free_name("Tarn", ["Mira"]), "Tarn");
        assert_eq!(free_name("Tarn", ["tarn", "Tarn 2"]), "Tarn 3");
        assert_eq!(free_name("Tarn 2", ["Tarn", "Tarn 2"]), "Tarn 3");
    }
}
