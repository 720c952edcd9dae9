//! How a sensible party travels when no person leads it. It never forces a march.

use std::cmp::Reverse;

use super::{Journey, Rules, camp};
use crate::acid_age::Stat;
use crate::acid_age::character::hardship::starving;
use crate::travel::{Action, Fare, Hex};

/// With so many days' food, a carcass is not worth a watch.
const PLENTY: u32 = 3;
/// However hungry it is, it travels in this watch, counted from 0.
const WALKING_WATCH: u8 = 2;

impl Rules {
    pub(super) fn next_action(&self, journey: &Journey, next: Hex, forages: bool) -> Action {
        let Fare { food, eats, .. } = camp::fare(journey);
        let mut workers = Vec::from_iter(journey.standing().filter(|_| forages));
        workers.sort_by_key(|member| Reverse(member.sheet.sheet.block.dots(Stat::Primal)));
        let workers = || workers.iter().map(|member| member.id);

        let carcasses = journey.trek.carcasses.iter().filter(|_| food < PLENTY * eats);
        let butchering = carcasses
            .flat_map(|carcass| workers().map(|who| Action::Butcher { who, carcass: carcass.id }));
        // Once anyone has used a watch, the rest lose nothing by foraging in it.
        let is_short = |watch| food < eats && watch != WALKING_WATCH;
        let is_worth_it = is_short(journey.trek.watches) || journey.is_watch_used();
        let foraging =
            workers().filter(|_| is_worth_it).map(|who| Action::Forage { who, material: None });
        let forages_again = journey.is_watch_used() && is_short(journey.trek.watches + 1);
        let needs_rest = journey.characters().any(|member| {
            let sheet = &member.sheet.sheet;
            2 * sheet.wounds >= sheet.block.full_health() && starving(&member.sheet) == 0
        });

        let mut actions = ([Action::RollAll].into_iter().chain(butchering).chain(foraging))
            .chain(forages_again.then_some(Action::Wait))
            .chain((!needs_rest).then_some(Action::Travel { to: next, die: None }));
        actions.find(|action| self.check(journey, action).is_ok()).unwrap_or(Action::Camp)
    }
}
