//! `acid.check` and `acid.reaction-check`, outside a fight.

use fracas_dice::Pool;
use fracas_engine::Entry;
use fracas_engine::effects::Number;

use super::{modifier, stat_named};
use crate::acid_age::{Mob, Sheet, Stat, reaction_damage};
use crate::character_rules::{CallRequest, Check, CheckOutcome, Refusal};

#[derive(Clone, Copy, Debug)]
pub(super) struct StatCheck {
    stat: Stat,
    figures: u32,
    /// Of all the figures together.
    pool: Pool,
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
        let (figures, pool) = (mob.map_or(1, Mob::figures), pool_as(entry, mob, stat));
        Ok(Self { stat, figures, pool, difficulty, increment })
    }
}

impl Check for StatCheck {
    fn stat(&self) -> &'static str {
        self.stat.name()
    }

    fn pool(&self) -> Pool {
        self.pool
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
    pool_as(entry, entry.sheet.mob.as_ref(), stat)
}

fn pool_as(entry: &Entry<Sheet>, mob: Option<&Mob>, stat: Stat) -> Pool {
    entry
        .sheet
        .block
        .core
        .check(total_dots(&entry.sheet, mob, stat), modifier(entry, Number::CheckDice))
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
