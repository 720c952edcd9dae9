//! Turns of phrase that both games use.

use std::fmt;
use std::ops::Range;

/// "1 heart", "3 hearts".
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    let ending = match (count, noun.ends_with(['s', 'x']) || noun.ends_with("ch")) {
        (1, _) => "",
        (_, true) => "es",
        (_, false) => "s",
    };
    format!("{count} {noun}{ending}")
}

/// A phrase that starts with a verb, said of a mob, whose name is more often than not a plural.
pub fn plural(phrase: &str) -> String {
    let (verb, rest) = phrase.split_at(phrase.find(' ').unwrap_or(phrase.len()));
    let verb = match verb {
        "is" => "are",
        "has" => "have",
        _ if verb.ends_with("ches") || verb.ends_with("sses") => &verb[..verb.len() - 2],
        _ => verb.strip_suffix('s').unwrap_or(verb),
    };
    format!("{verb}{rest}")
}

/// "Tarn's", "Spears'".
pub fn possessive(name: &str) -> String {
    format!("{name}'{}", if name.ends_with('s') { "" } else { "s" })
}

/// "Tarn, Mira and Dorg".
pub fn listed(names: &[String]) -> String {
    match names {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => names.concat(),
    }
}

/// A key or a choice as people say it: "own turn".
pub(crate) fn spoken(key: &str) -> String {
    key.replace('-', " ")
}

/// "+1", "−2".
pub(crate) fn signed(number: i32) -> String {
    format!("{}{}", if number < 0 { '−' } else { '+' }, number.unsigned_abs())
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn dice(count: impl Into<u64>) -> String {
    match count.into() {
        1 => "1 die".to_owned(),
        count => format!("{count} dice"),
    }
}

pub fn range(range: u8) -> String {
    match range {
        1 => "melee".to_owned(),
        _ => format!("range {range}"),
    }
}

/// A stat as the sheet shows it: "●●●○○".
pub fn dots(dots: u8) -> String {
    (0..5).map(|dot| if dot < dots { '●' } else { '○' }).collect()
}

/// A chance in whole percent. It may be a long sum, so a trace of rounding is not shown as doubt.
pub fn percent(chance: f64) -> String {
    Percent::new(chance, 0).uncertain_in(1e-12..0.999_999_999).to_string()
}

/// A chance in percent, which rounding never makes look impossible or certain when it is not. It
/// shows "<0.1%" or ">99.9%" instead, or with `{:#}` "under 0.1%" or "over 99.9%".
#[derive(Clone, Debug)]
pub struct Percent {
    chance: f64,
    places: usize,
    /// The chances that stand for something that might happen and might not.
    uncertain: Range<f64>,
}

impl Percent {
    /// Only 0 is impossible, and only 1 is certain.
    pub fn new(chance: f64, places: usize) -> Self {
        Self { chance, places, uncertain: 0.0_f64.next_up()..1.0 }
    }

    /// For what is known to be in doubt, even if its chance has been rounded to 0 or 1.
    pub fn uncertain(chance: f64, places: usize) -> Self {
        Self::new(chance, places).uncertain_in(f64::MIN..f64::MAX)
    }

    /// Simply rounded, for a column that has no room for a sign.
    pub fn plain(chance: f64, places: usize) -> Self {
        Self::new(chance, places).uncertain_in(0.0..0.0)
    }

    /// Takes a chance outside this range to be 0 or 1, but for rounding.
    pub fn uncertain_in(self, uncertain: Range<f64>) -> Self {
        Self { uncertain, ..self }
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { chance, places, ref uncertain } = *self;
        let [under, over] = if f.alternate() { ["under ", "over "] } else { ["<", ">"] };
        let steps = 10_u64.pow(places as u32 + 2) as f64;
        let (sign, shown) = match chance {
            _ if !uncertain.contains(&chance) => ("", chance),
            _ if chance < 0.5 / steps => (under, 1.0 / steps),
            _ if chance >= (steps - 0.5) / steps => (over, 1.0 - 1.0 / steps),
            _ => ("", chance),
        };
        f.pad(&format!("{sign}{:.places$}%", shown * 100.0))
    }
}

#[cfg(test)]
mod tests {
    use super::{Percent, percent, plural};

    #[test]
    fn a_mob_takes_the_plural_verb() {
        let said = ["searches well", "misses", "rises", "is down", "has fled"].map(plural);
        assert_eq!(said, ["search well", "miss", "rise", "are down", "have fled"]);
    }

    #[test]
    fn only_the_impossible_is_none_and_only_the_certain_is_all() {
        let chances = [0.0, 1e-300, 0.0005, 0.4567, 0.9994, 0.9995, 1.0];
        let shown = chances.map(|chance| Percent::new(chance, 1).to_string());
        assert_eq!(shown, ["0.0%", "<0.1%", "0.1%", "45.7%", "99.9%", ">99.9%", "100.0%"]);
        assert_eq!([1e-13, 0.004, 0.995, 1.0 - 1e-10].map(percent), ["0%", "<1%", ">99%", "100%"]);
    }

    #[test]
    fn a_caller_may_know_better_than_the_figure() {
        assert_eq!(format!("{:#}", Percent::uncertain(1.0, 2)), "over 99.99%");
        assert_eq!(format!("{:>6}", Percent::plain(1e-9, 1)), "  0.0%");
    }
}
