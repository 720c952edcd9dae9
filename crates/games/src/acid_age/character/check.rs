//! `acid.check` and `acid.reaction-check`, outside a fight.

use fracas_dice::Pool;
use fracas_engine::Entry;
use fracas_engine::effects::Number;

use super::{modifier, stat_named};
use crate::acid_age::things::Task;
use crate::acid_age::{Mob, Sheet, Stat, reaction_damage};
use crate::character_rules::{CallRequest, Check, CheckOutcome, Refusal, Throw};

#[derive(Clone, Debug)]
pub(super) struct StatCheck {
    stat: Stat,
    figures: u32,
    /// Of all the figures together.
    throw: Throw,
    difficulty: u8,
    /// Makes it a reaction check.
    increment: Option<u8>,
}

impl StatCheck {
    pub(super) fn new(entry: &Entry<Sheet>, request: CallRequest) -> Result<Self, Refusal> {
        let CallRequest { stat, successes: difficulty, increment, figures, .. } = request;
        if difficulty == 0 {
            return Err(Refusal::new("difficulty", "a check needs at least one success"));
        }
        let (stat, asked_for) = (stat_named(stat)?, figures.map(Mob::Figures));
        let mob = asked_for.as_ref().or(entry.sheet.mob.as_ref());
        let (figures, throw) = (mob.map_or(1, Mob::figures), throw_as(entry, mob, stat, None));
        Ok(Self { stat, figures, throw, difficulty, increment })
    }
}

impl Check for StatCheck {
    fn stat(&self) -> &'static str {
        self.stat.name()
    }

    fn throw(&self) -> &Throw {
        &self.throw
    }

    fn outcome(&self, successes: u32) -> CheckOutcome {
        let Self { figures, difficulty, increment, .. } = *self;
        let needed = figures * u32::from(difficulty);
        let by_figure = figures > 1 && increment.is_none();
        CheckOutcome {
            passed: successes >= needed,
            successes,
            needed,
            figures_passed: by_figure.then(|| figures.min(successes / u32::from(difficulty))),
            damage: increment.map(|each| reaction_damage(figures, successes, difficulty, each)),
        }
    }
}

pub(super) fn pool_of(entry: &Entry<Sheet>, stat: Stat) -> Pool {
    throw(entry, stat, None).pool()
}

/// A roll of a stat, at a task that a tool may suit.
pub(in crate::acid_age) fn throw(entry: &Entry<Sheet>, stat: Stat, task: Option<Task>) -> Throw {
    throw_as(entry, entry.sheet.mob.as_ref(), stat, task)
}

/// What a thing may suit, for it to help with such a roll.
pub(in crate::acid_age) fn tasks(stat: Stat, task: Option<Task>) -> [Task; 2] {
    [stat.into(), task.unwrap_or(stat.into())]
}

fn throw_as(entry: &Entry<Sheet>, mob: Option<&Mob>, stat: Stat, task: Option<Task>) -> Throw {
    let (sheet, more) = (&entry.sheet, modifier(entry, Number::CheckDice));
    let dice = sheet.block.core.check(total_dots(sheet, mob, stat), more);
    Throw { dice, item: sheet.item_dice(&tasks(stat, task)) }
}

fn total_dots(Sheet { block, .. }: &Sheet, mob: Option<&Mob>, stat: Stat) -> u32 {
    match mob {
        None => block.dots(stat).into(),
        Some(Mob::Figures(figures)) => figures * u32::from(block.dots(stat)),
        Some(Mob::Kinds(kinds)) => (kinds.iter())
            .map(|kind| kind.figures * u32::from(kind.block.within(block).dots(stat)))
            .sum(),
    }
}
