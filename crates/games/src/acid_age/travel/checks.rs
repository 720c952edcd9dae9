//! The checks of a trek: calling for one, its dice, and settling it.

use fracas_dice::Roller;
use fracas_engine::words::counted;

use super::crafting::FINE_SUCCESSES;
use super::{Journey, Legality, Rules, camp, harvest, require};
use crate::acid_age::Stat;
use crate::acid_age::character::{check, tools};
use crate::acid_age::things::Task;
use crate::character_rules::{Throw, Thrown};
use crate::travel::{Id, PendingCheck, Purpose};

/// What a check asks of whoever rolls it.
pub(super) struct Terms {
    pub(super) stat: Stat,
    task: Option<Task>,
    pub(super) throw: Throw,
    pub(super) needed: u32,
    /// The most that the GM can rule it to have.
    pub(super) most: u32,
}

impl Journey<'_> {
    /// At difficulty 1, unless the caller changes that.
    pub(super) fn call(&mut self, who: Id, purpose: Purpose) -> &mut PendingCheck {
        let id = self.trek.next_id();
        self.trek.checks.push_mut(PendingCheck::new(id, who, purpose))
    }

    pub(super) fn pending(&self, id: u32) -> Legality<&PendingCheck> {
        let check = self.trek.checks.iter().find(|check| check.id == id);
        check.ok_or_else(|| "That check is settled already.".to_owned())
    }
}

impl PendingCheck {
    pub(super) fn new(id: u32, who: Id, purpose: Purpose) -> Self {
        let (thing, at, number, rests) = Default::default();
        Self { id, who, purpose, difficulty: 1, thing, at, number, rests }
    }
}

impl Rules {
    pub(super) fn terms(&self, journey: &Journey, check: &PendingCheck) -> Legality<Terms> {
        let mut entry = &journey.member(check.who)?.sheet;
        let unfed = (check.purpose == Purpose::Hunger).then(|| camp::unfed(entry, check));
        entry = unfed.as_ref().unwrap_or(entry);
        let figures = camp::figures(entry);
        let difficulty = u32::from(check.difficulty);
        // `acid.forced-march`: a mob passes if half of its figures do.
        let by_half = figures.div_ceil(2) * difficulty;
        let (stat, task, needed) = match check.purpose {
            Purpose::Forage => {
                (Stat::Primal, self.quarry_of(journey, check).and_then(|it| it.task), 1)
            }
            Purpose::Butcher => (Stat::Primal, Some(Task::Butchering), by_half),
            Purpose::Craft => (Stat::Primal, None, FINE_SUCCESSES.into()),
            Purpose::March => (Stat::Primal, None, by_half),
            Purpose::Hunger => (Stat::Primal, None, figures * difficulty),
            Purpose::Influence => (Stat::Presence, None, by_half),
        };
        let throw = check::throw(entry, stat, task);
        Ok(Terms { stat, task, needed, most: needed.max(throw.pool().most()).max(10), throw })
    }

    /// `by_hand` has the faces of its own dice, and those of a thing's.
    pub(super) fn roll(
        &self,
        journey: &mut Journey,
        id: u32,
        by_hand: Option<(&[u32], &[u32])>,
        roller: &mut Roller,
    ) -> Legality<Thrown> {
        let check = journey.pending(id)?.clone();
        let Terms { stat, task, throw, needed, .. } = self.terms(journey, &check)?;
        let thrown = match by_hand {
            Some((faces, item_faces)) => throw
                .by_hand(faces, item_faces)
                .map_err(|why| format!("Those dice cannot be right: {why}."))?,
            None => throw.roll(roller),
        };
        let (first, tasks) = (journey.lines.len(), check::tasks(stat, task));
        let worn = tools::wear(journey.entry(check.who), &tasks, &thrown);
        self.settle(journey, &check, thrown.successes(), needed);
        let mut dice = thrown.handfuls();
        if let Some(last) = dice.last_mut().filter(|_| needed > 1) {
            *last += &format!(" ({needed} needed in all)");
        }
        journey.lines.get_mut(first).into_iter().for_each(|line| line.dice = dice.clone());
        worn.into_iter().for_each(|text| _ = journey.tell("acid.wear", text));
        Ok(thrown)
    }

    pub(super) fn overrule(&self, journey: &mut Journey, id: u32, successes: u32) -> Legality {
        let check = journey.pending(id)?.clone();
        let Terms { needed, most, .. } = self.terms(journey, &check)?;
        require(successes <= most, || format!("That check can have up to {most} successes."))?;
        let first = journey.lines.len();
        self.settle(journey, &check, successes, needed);
        let ruling = format!("{}, as the GM rules", counted(successes, "success"));
        journey.lines.get_mut(first).into_iter().for_each(|line| line.dice = vec![ruling.clone()]);
        Ok(())
    }

    fn settle(&self, journey: &mut Journey, check: &PendingCheck, successes: u32, needed: u32) {
        journey.trek.checks.retain(|other| other.id != check.id);
        let passed = successes >= needed;
        match check.purpose {
            Purpose::Forage => self.settle_foraging(journey, check, successes),
            Purpose::Butcher => self.settle_butchering(journey, check, passed),
            Purpose::Craft => self.settle_crafting(journey, check, successes),
            Purpose::March => self.settle_march(journey, check.who, passed),
            Purpose::Hunger => {
                // It belongs to the night that has just ended.
                let first = journey.lines.len();
                self.settle_hunger(journey, check, successes);
                journey.lines[first..].iter_mut().for_each(|it| it.day = (it.day - 1).max(1));
            }
            Purpose::Influence => harvest::settle_spreading(journey, check, passed),
        }
    }
}
