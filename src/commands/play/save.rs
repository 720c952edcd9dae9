//! A fight's saved file.

use std::io::Write;

use fracas_games::AnyFight;

use super::seat::Seat;
use crate::commands::source;
use crate::terminal;
use crate::terminal::{Failure, plain};

/// A long fight of 500 fighters is still well within this.
const MAX_SAVED_BYTES: usize = 200 << 20;

pub(super) fn load(file: &str) -> Result<AnyFight, Failure> {
    let bytes = source::read(file, MAX_SAVED_BYTES)?;
    let refuse = |why: &dyn std::fmt::Display| Failure::input(format!("cannot open {file}: {why}"));
    if bytes.len() > MAX_SAVED_BYTES {
        return Err(refuse(&"the limit for a saved fight is 200 MB"));
    }
    let text = fracas_files::decode(file, &bytes).map_err(source::explain)?;
    fracas_files::load_fight(&text).map_err(|why| refuse(&why))
}

/// Saves under the name that was typed, or else the `last` one, and gives the name that it used.
pub(super) fn save(
    fight: &AnyFight,
    seat: Seat,
    typed: &str,
    last: Option<&str>,
) -> Result<String, Failure> {
    let (name, force) =
        typed.strip_suffix("--force").map_or((typed, false), |name| (name.trim_end(), true));
    let name = match name {
        "" => last.ok_or_else(|| Failure::input("give it a name: save ambush.json"))?.to_owned(),
        _ if source::is_saved_fight(name) => name.to_owned(),
        _ => format!("{name}.json"),
    };
    // The game goes on whatever the reason, so that it can be saved somewhere else.
    source::write(&name, fight.save(), force || last == Some(&name)).map_err(|failure| {
        if let Failure::Other(message) = failure { Failure::Input(message) } else { failure }
    })?;
    let quoted = plain(&if name.contains(' ') { format!("\"{name}\"") } else { name.clone() });
    writeln!(terminal::out(), "  Saved. `fracas play {quoted}{}` resumes it.", seat.flag())?;
    Ok(name)
}
