//! Each option's chance of winning the fight.

use std::io::Write;

use fracas_engine::fight::Audience;
use fracas_engine::view::View;
use fracas_engine::words::Percent;
use fracas_games::AnyFight;
use fracas_playtest::Decision;

use super::menu::full_title;
use crate::terminal;
use crate::terminal::{DIM, Failure, GOOD, bar, padded, widest};

const MAX_SHOWN: usize = 12;

pub(super) fn show(fight: &AnyFight, view: &View) -> Result<(), Failure> {
    let mut hints = Decision::of(fight, Audience::Gm).hints(&|| true).map_err(Failure::other)?;
    hints.options.sort_by(|a, b| b.best.cmp(&a.best).then(b.win.total_cmp(&a.win)));
    let offers = fight.offers();
    let rows = hints.options.iter().take(MAX_SHOWN).filter_map(|hint| {
        let label = full_title(offers.iter().find(|offer| offer.id == hint.offer)?, view);
        Some((hint.square.map_or(label.clone(), |at| format!("{label}, at {at}")), hint))
    });
    let rows: Vec<_> = rows.collect();
    if rows.is_empty() {
        return Err(Failure::input(match offers[..] {
            [] => "there is nothing to choose",
            _ => "this fight is too large for a hint",
        }));
    }
    let (out, width) = (&mut terminal::out(), widest(rows.iter().map(|row| row.0.as_str())));
    for (label, hint) in &rows {
        let margin =
            if hints.exact { String::new() } else { format!(" ± {:.1}", 100.0 * hint.margin) };
        let (label, bar, win) =
            (padded(label, width), bar(hint.win, 20), Percent::plain(hint.win, 1));
        writeln!(out, "  {label}  {GOOD}{bar}{GOOD:#} {win:>6}{margin}")?;
    }
    let method = match hints.exact {
        true => "exact, if you play perfectly from here".to_owned(),
        false => format!("from {} playouts each, with 95% margins", hints.playouts),
    };
    Ok(writeln!(out, "  {DIM}The best options' chances of winning the fight: {method}.{DIM:#}")?)
}
