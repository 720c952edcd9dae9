//! `acid.food` and `acid.hardship`: the end of a day.

use std::cmp::Reverse;

use fracas_engine::Entry;
use fracas_engine::words::{counted, listed};

use super::pack::some;
use super::supplies::Wanted;
use super::{Journey, Member, Rules};
use crate::acid_age::character::hardship::{feed, is_down, rest, starving, worsen};
use crate::acid_age::character::split;
use crate::acid_age::{Mob, Sheet};
use crate::travel::{Fare, Id, LAST_DAY, PendingCheck, Purpose};

const FIGURES_A_FOOD: u32 = 5;

pub(super) fn figures(entry: &Entry<Sheet>) -> u32 {
    entry.sheet.mob.as_ref().map_or(1, Mob::figures)
}

fn ration(Member { is_follower, sheet: entry, .. }: &Member) -> u32 {
    match &entry.sheet.mob {
        Some(mob) => mob.figures().div_ceil(FIGURES_A_FOOD),
        None if *is_follower => entry.size.unwrap_or(1).into(),
        None => 1,
    }
}

pub(super) fn fare(journey: &Journey) -> Fare {
    let count = |holds: fn(&Entry<Sheet>) -> bool| {
        journey.characters().filter(|member| holds(&member.sheet)).count() as u32
    };
    Fare {
        food: journey.at_hand(Wanted::Food),
        eats: journey.members().map(ration).sum(),
        characters: count(|_| true),
        down: count(is_down),
        starving: count(|entry| starving(entry) > 0),
        followers: journey.members().filter(|it| it.is_follower).map(|it| figures(&it.sheet)).sum(),
    }
}

pub(super) fn make(journey: &mut Journey) {
    let text = match journey.require_land() {
        Ok((land, here)) if here != land.camp => format!("The party camps in {}", land.place(here)),
        Ok(_) | Err(_) => "The party spends the night at home".to_owned(),
    };
    end_day(journey, &text, true);
    journey.trek.awake = 0;
}

pub(super) fn go_without_rest(journey: &mut Journey) {
    end_day(journey, "The party has gone all night without rest", false);
}

fn end_day(journey: &mut Journey, opening: &str, rests: bool) {
    // Characters eat before followers, and the hungriest first.
    let mut diners = Vec::from_iter(journey.members());
    diners.sort_by_key(|member| {
        let hungry = journey.trek.traveller(member.id).map_or(0, |it| it.hungry);
        let has_none = Wanted::Food.on(&member.sheet.sheet) == 0;
        (member.is_follower, Reverse((starving(&member.sheet), hungry)), has_none)
    });
    let mut left = journey.at_hand(Wanted::Food);
    let meals = Vec::from_iter(diners.into_iter().map(|member| {
        let (ration, is_mob) = (ration(member), member.sheet.sheet.mob.is_some());
        let eaten = if is_mob || ration <= left { ration.min(left) } else { 0 };
        left -= eaten;
        (member.id, eaten, figures(&member.sheet).saturating_sub(eaten * FIGURES_A_FOOD))
    }));
    let text = match meals.iter().map(|&(_, eaten, _)| eaten).sum::<u32>() {
        0 => format!("{opening}, with nothing to eat."),
        eaten => format!("{opening}, and eats {eaten} food."),
    };
    journey.tell("acid.food", text);
    for (who, eaten, unfed) in meals {
        journey.use_up(who, Wanted::Food, eaten);
        if unfed == 0 { dine(journey, who, rests) } else { go_unfed(journey, who, unfed, rests) }
    }
    let trek = &mut journey.trek;
    trek.travellers.iter_mut().for_each(|it| it.worked = false);
    (trek.day, trek.watches, trek.pressing_on) = ((trek.day + 1).min(LAST_DAY), 0, false);
}

fn dine(journey: &mut Journey, who: Id, rests: bool) {
    journey.trek.traveller_mut(who).hungry = 0;
    match feed(journey.entry(who)) {
        Some(0) => journey.tell_of("acid.hardship", who, "is", "no longer starving"),
        Some(left) => journey.tell_of("acid.hardship", who, "is", &format!("Starving {left}")),
        None => {}
    }
    if rests {
        sleep(journey, who);
    }
}

fn go_unfed(journey: &mut Journey, who: Id, figures: u32, rests: bool) {
    let traveller = journey.trek.traveller_mut(who);
    traveller.hungry = traveller.hungry.saturating_add(1);
    let difficulty = traveller.hungry;
    let check = journey.call(who, Purpose::Hunger);
    (check.difficulty, check.number, check.rests) = (difficulty, figures, rests);
}

/// It is told only if it changes anything that matters on the road.
fn sleep(journey: &mut Journey, who: Id) {
    let entry = journey.entry(who);
    let was_hurt = entry.sheet.wounds > 0;
    let (deed, ended) = (rest(entry), entry.rest());
    let name = entry.name.clone();
    if was_hurt && entry.sheet.mob.is_none() {
        journey.tell("acid.hardship", format!("{name} {deed}."));
    }
    if !ended.is_empty() {
        journey.tell_of("acid.hardship", who, "is", &format!("no longer {}", listed(&ended)));
    }
}

/// Those who roll a check for hunger: of a mob, its last figures.
pub(super) fn unfed(entry: &Entry<Sheet>, check: &PendingCheck) -> Entry<Sheet> {
    match split::after(&entry.sheet, figures(entry).saturating_sub(check.number)) {
        Some([_, sheet]) => Entry { sheet, ..entry.clone() },
        None => entry.clone(),
    }
}

impl Rules {
    pub(super) fn settle_hunger(
        &self,
        journey: &mut Journey,
        check: &PendingCheck,
        successes: u32,
    ) {
        let who = check.who;
        let checked = figures(&unfed(journey.entry(who), check));
        let failed = checked.saturating_sub(successes / u32::from(check.difficulty.max(1)));
        let is_follower = journey.member(who).is_ok_and(|member| member.is_follower);
        let entry = journey.entry(who);
        if failed == 0 {
            journey.tell_of("acid.food", who, "bears", "the hunger");
        } else if !is_follower {
            let (was_down, severity) = (is_down(entry), worsen(entry, &self.starving));
            let fall = if is_down(entry) && !was_down { ", and is down" } else { "" };
            let rest = format!("{} {severity}{fall}", self.starving.label.name);
            journey.tell_of("acid.food", who, "is", &rest);
        } else if let Some([kept, _]) = split::after(&entry.sheet, figures(entry) - failed) {
            entry.sheet = kept;
            let rest = format!("{} to hunger", counted(failed, "figure"));
            journey.tell_of("acid.food", who, "loses", &rest);
        } else {
            let load = Vec::from_iter(entry.sheet.items.iter().map(|it| some(it.quantity, it)));
            let load =
                if load.is_empty() { String::new() } else { format!(" with {}", listed(&load)) };
            journey.tell_of(
                "acid.food",
                who,
                "leaves",
                &format!("the party{load}, to look for food"),
            );
            journey.party.iter_mut().filter(|it| it.id == who).for_each(|it| it.has_left = true);
            journey.trek.checks.retain(|other| other.who != who);
            return;
        }
        if check.rests {
            sleep(journey, who);
        }
    }
}
