//! What to do, for a person who asks.

use std::io::Write;

use fracas_rules::fight::{Command, Fight, View};

use super::screen;
use crate::terminal::{self, Failure, plain};

pub(super) fn show(fight: &Fight, view: &View) -> Result<(), Failure> {
    let Some(Command::Choose { offer, .. }) = fight.suggestion() else {
        return Err(Failure::input("there is nothing to choose"));
    };
    let offers = fight.offers();
    let title = offers.iter().find(|it| it.id == offer).map(|it| screen::title(it, view));
    Ok(writeln!(
        terminal::out(),
        "  Its tactics would choose: {}",
        plain(&title.unwrap_or_default())
    )?)
}
