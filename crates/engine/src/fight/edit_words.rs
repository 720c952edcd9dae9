//! What a change did to a fighter, in the words of its card.

use fracas_grid::FighterId;

use super::edit::names_in;
use crate::carry::counterpart;
use crate::narrate::whole_card;
use crate::position::Position;
use crate::save::Playable;
use crate::setup::{Entry, Side};
use crate::view::{Card, Gauge, Line};
use crate::words::spoken;

/// A phrase for each.
pub(super) struct Differences {
    /// Those that anyone who sees the fighter can see.
    open: Vec<String>,
    secret: Vec<String>,
}

impl Differences {
    /// From a fighter's entry and position before the change, and those after it.
    pub(super) fn of<G: Playable>(
        id: FighterId,
        both: [(&Entry<G::Sheet>, &Position<G>); 2],
    ) -> Self {
        let [was, is] = both.map(|(entry, _)| entry);
        let [before, after] = both.map(|(_, it)| &it.state[id]);
        let [had, has] = [was, is].map(|entry| {
            let traits = entry.traits.iter().map(|it| it.label.name.clone());
            Vec::from_iter(names_in(&entry.sheet).into_iter().chain(traits))
        });
        let (gained, lost) = (without(&has, &had), without(&had, &has));
        let [old, mut new] = both.map(|(_, it)| whole_card(&*it.game, &it.state, id));
        new.supplies.retain(|supply| !gained.contains(&&supply.label));

        let mut open =
            Vec::from_iter((was.name != is.name).then(|| format!("name to {}", is.name)));
        open.extend(card_changes(&old, &new));
        open.extend((was.size != is.size).then(|| format!("size to {}", is.size.unwrap_or(1))));
        open.extend((before.side != after.side).then(|| format!("now with the {}", after.side)));
        let status = after.status.label().unwrap_or("standing");
        open.extend((before.status != after.status).then(|| format!("now {status}")));

        let notes = [
            (was.description != is.description, "description"),
            (was.tactics != is.tactics, "tactics"),
        ];
        let mut secret: Vec<_> = notes.iter().filter(|it| it.0).map(|it| it.1.to_owned()).collect();
        let gear = if after.side == Side::Heroes { &mut open } else { &mut secret };
        gear.extend(gained.iter().map(|name| format!("gains {name}")));
        gear.extend(lost.iter().map(|name| format!("loses {name}")));
        Self { open, secret }
    }

    /// From a phrase for each of an encounter's keys that has changed.
    pub(super) fn of_terms(phrases: Vec<String>) -> Self {
        let (secret, open) = phrases.into_iter().partition(|phrase| phrase == "the description");
        Self { open, secret }
    }

    /// If nothing shows, the GM is told what was set, and what a life that was cut to fit came to.
    pub(super) fn or_keys<'a>(
        mut self,
        keys: impl Iterator<Item = &'a String>,
        card: Option<Card>,
    ) -> Self {
        if self.open.is_empty() && self.secret.is_empty() {
            let phrase = |key: &String| match card.as_ref().filter(|card| card.life_key == key) {
                Some(card) => format!("{} to {}", spoken(key), card.life.now),
                None => spoken(key),
            };
            self.secret = keys.map(phrase).collect();
        }
        self
    }

    pub(super) fn lines(self, opening: &str, line: impl Fn(String) -> Line) -> Vec<Line> {
        let told = [(self.open, false), (self.secret, true)];
        let told = told.into_iter().filter(|(phrases, _)| !phrases.is_empty());
        told.map(|(phrases, secret)| {
            let line = line(format!("{opening} {}", phrases.join(", ")));
            Line { secret: line.secret || secret, ..line }
        })
        .collect()
    }
}

/// Those of one list that the other does not match, one for one.
fn without<'a>(names: &'a [String], others: &[String]) -> Vec<&'a String> {
    let unmatched = |&at: &usize| counterpart(names, at, others, String::as_str).is_none();
    (0..names.len()).filter(unmatched).map(|at| &names[at]).collect()
}

fn card_changes(old: &Card, new: &Card) -> Vec<String> {
    let mut phrases = Vec::new();
    let Gauge { label, now, full } = &new.life;
    if old.life.full != *full {
        phrases.push(format!("{} to {now} of {full}", label.to_lowercase()));
    } else if old.life.now != *now {
        phrases.push(format!("{} to {now}", label.to_lowercase()));
    }
    if let ([was], [is]) = (&old.figures[..], &new.figures[..]) {
        phrases.extend((was.now != is.now).then(|| format!("figures to {}", is.now)));
    } else {
        phrases.extend(gauge_changes(&old.figures, &new.figures));
    }
    phrases.extend(gauge_changes(&old.supplies, &new.supplies));
    for (was, is) in old.stats.iter().zip(&new.stats) {
        let value = is.dots.map_or(is.value.clone(), |dots| dots.to_string());
        phrases.extend((was.value != is.value).then(|| format!("{} to {value}", is.label)));
        let state = if is.exhausted { "exhausted" } else { "ready" };
        phrases.extend((was.exhausted != is.exhausted).then(|| format!("{} {state}", is.label)));
    }
    phrases.extend((old.weapon != new.weapon).then(|| format!("{} in hand", new.weapon)));
    let begun = new.conditions.iter().filter(|it| !old.conditions.contains(it));
    phrases.extend(begun.map(|it| it.text.clone()));
    let ended = old
        .conditions
        .iter()
        .filter(|it| new.conditions.iter().all(|new| (new.rule, &new.name) != (it.rule, &it.name)));
    phrases.extend(ended.map(|it| format!("no longer {}", it.text)));
    phrases
}

fn gauge_changes(old: &[Gauge], new: &[Gauge]) -> Vec<String> {
    let changed = new.iter().enumerate().filter(|&(at, gauge)| {
        let was = counterpart(new, at, old, |it| &it.label);
        was.is_none_or(|was| old[was].now != gauge.now)
    });
    changed.map(|(_, gauge)| format!("{} to {}", gauge.label, gauge.now)).collect()
}
