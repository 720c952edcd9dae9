//! The log and the fighters, drawn as text.

use std::io::Write;

use anstyle::Style;
use fracas_engine::view::{FighterView, Gauge, Line, LineKind, Offer, View};
use fracas_engine::{FighterId, Side, Status};

use super::{map, scene};
use crate::terminal;
use crate::terminal::{ACCENT, BAD, BOLD, DIM, Failure, GOOD, NOTE, padded, plain, widest};

/// The actions that read as a sentence with their target.
const TAKE_AN_OBJECT: [&str; 4] = ["Attack", "Charge", "Defend", "Run at"];

/// The kinds of line that stand out from the log.
const COLOURS: [(LineKind, Style); 3] =
    [(LineKind::Harm, NOTE), (LineKind::Fall, BAD), (LineKind::Gm, ACCENT)];

pub(super) fn line(line: &Line) -> Result<(), Failure> {
    let (out, text, rule) = (&mut terminal::out(), plain(&line.to_string()), plain(&line.rule));
    if matches!(line.kind, LineKind::Round | LineKind::Ending) {
        return Ok(writeln!(out, "\n{BOLD}{text}{BOLD:#}")?);
    }
    let style = COLOURS.iter().find(|(kind, _)| *kind == line.kind).map_or(Style::new(), |it| it.1);
    Ok(writeln!(out, "  {style}{text}{style:#}  {DIM}[{rule}]{DIM:#}")?)
}

pub(super) fn name(view: &View, id: FighterId) -> &str {
    view.fighters.iter().find(|fighter| fighter.id == id).map_or("", |fighter| &fighter.name)
}

/// "Attack Brute".
pub(super) fn title(offer: &Offer, view: &View) -> String {
    match offer.target {
        Some(target) if TAKE_AN_OBJECT.contains(&offer.action.as_str()) => {
            format!("{} {}", offer.action, name(view, target))
        }
        Some(target) => format!("{}: {}", offer.action, name(view, target)),
        None => offer.action.clone(),
    }
}

/// A mark for each fighter, from its name where one is free: a capital for a hero, and for a foe
/// its number or a small letter.
pub(super) fn letters(view: &View) -> Vec<char> {
    let mut letters: Vec<char> = Vec::new();
    for fighter in &view.fighters {
        let cased = |letter: char| match fighter.side {
            Side::Heroes => letter.to_ascii_uppercase(),
            Side::Foes => letter.to_ascii_lowercase(),
        };
        let own = fighter.name.chars().filter(char::is_ascii_alphabetic);
        let number = fighter.name.rsplit(' ').next().and_then(|word| word.parse().ok());
        let number = number.filter(|it: &char| it.is_ascii_digit() && fighter.side == Side::Foes);
        let free = number
            .into_iter()
            .chain(own)
            .chain('a'..='z')
            .map(cased)
            .find(|letter| !letters.contains(letter));
        letters.push(free.unwrap_or(if fighter.side == Side::Heroes { '@' } else { '&' }));
    }
    letters
}

pub(super) const fn side_style(side: Side) -> Style {
    match side {
        Side::Heroes => GOOD.bold(),
        Side::Foes => BAD.bold(),
    }
}

pub(super) fn board(view: &View) -> Result<(), Failure> {
    writeln!(terminal::out())?;
    map::show(view, &[], &[])?;
    fighters(view)?;
    scene::objectives(view)
}

/// Everyone, in turn order.
fn fighters(view: &View) -> Result<(), Failure> {
    let letters = letters(view);
    let seated =
        view.order.iter().filter_map(|id| view.fighters.iter().position(|it| it.id == *id));
    let rows: Vec<_> =
        seated.map(|nth| (&view.fighters[nth], letters[nth], life(&view.fighters[nth]))).collect();
    let names = widest(view.fighters.iter().map(|fighter| fighter.name.as_str()));
    let lives = widest(rows.iter().map(|row| row.2.as_str()));
    let out = &mut terminal::out();
    for (fighter, letter, life) in &rows {
        let marker = if view.turn == Some(fighter.id) { '▶' } else { ' ' };
        let letter = if view.map.is_some() { format!("{letter} ") } else { String::new() };
        let style = if fighter.status == Status::Standing { side_style(fighter.side) } else { DIM };
        let (name, life) = (padded(&fighter.name, names), padded(life, lives));
        let row = format!(
            "{marker} {style}{letter}{name}{style:#}  {life}  {}",
            plain(&details(fighter))
        );
        writeln!(out, "{}", row.trim_end())?;
    }
    view.tracks.iter().try_for_each(|track| Ok(writeln!(out, "  {}", plain(&gauge(track)))?))
}

pub(super) fn gauge(gauge: &Gauge) -> String {
    format!("{} {}/{}", gauge.label, gauge.now, gauge.full)
}

fn life(fighter: &FighterView) -> String {
    let (life, kinds) = (&fighter.card.life, &fighter.card.figures);
    let sum = |part: fn(&Gauge) -> u32| kinds.iter().map(part).sum::<u32>();
    if let Some(label) = fighter.status.label() {
        label.to_owned()
    } else if !kinds.is_empty() {
        format!("{}/{} figures", sum(|it| it.now), sum(|it| it.full))
    } else if life.label == "Hearts" && life.full <= 12 {
        (0..life.full).map(|heart| if heart < life.now { '♥' } else { '♡' }).collect()
    } else {
        gauge(life)
    }
}

/// An exhausted virtue is in brackets.
fn details(fighter: &FighterView) -> String {
    let card = &fighter.card;
    if !fighter.status.is_present() {
        return String::new();
    }
    let stats =
        card.stats.iter().filter(|stat| stat.label != "Speed" && !stat.value.starts_with('○'));
    let stats = stats.map(|stat| {
        let text = format!("{} {}", stat.label, stat.value.trim_end_matches('○'));
        if stat.exhausted { format!("({text})") } else { text }
    });
    let wounded =
        (!card.figures.is_empty() && card.life.now < card.life.full).then(|| gauge(&card.life));
    let supplies =
        card.supplies.iter().filter(|it| it.now > 0 && fighter.side == Side::Heroes).map(gauge);
    let conditions = card.conditions.iter().map(|condition| condition.text.clone());
    let parts = [stats.collect::<Vec<_>>().join(" "), card.weapon.clone()].into_iter();
    parts.chain(wounded).chain(supplies).chain(conditions).collect::<Vec<_>>().join(" · ")
}
