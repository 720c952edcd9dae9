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

pub fn dice(count: impl Into<u64>) -> String {
    match count.into() {
        1 => "1 die".to_owned(),
        count => format!("{count} dice"),
    }
}

pub(crate) fn range(range: u8) -> String {
    match range {
        1 => "melee".to_owned(),
        _ => format!("range {range}"),
    }
}

/// A stat as the sheet shows it: "●●●○○".
pub fn dots(dots: u8) -> String {
    (0..5).map(|dot| if dot < dots { '●' } else { '○' }).collect()
}
