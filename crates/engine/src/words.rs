//! Turns of phrase that both games use.

/// "1 heart", "3 hearts".
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    let ending = match (count, noun.ends_with('s')) {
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
        _ => verb.strip_suffix('s').unwrap_or(verb),
    };
    format!("{verb}{rest}")
}

/// "Tarn's", "Spears'".
pub fn possessive(name: &str) -> String {
    format!("{name}'{}", if name.ends_with('s') { "" } else { "s" })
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

/// A chance in whole percent, which is never rounded to none or to certain.
pub fn percent(chance: f64) -> String {
    match chance {
        1e-12..0.005 => "<1%".to_owned(),
        0.995..0.999_999_999 => ">99%".to_owned(),
        _ => format!("{:.0}%", 100.0 * chance),
    }
}
