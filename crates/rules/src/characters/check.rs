//! `acid.check` and `acid.reaction-check`, outside a fight.

use std::fmt;

use fracas_dice::Pool;
use serde::Serialize;

use super::{Character, Refusal, stat_named};
use crate::acid_age::{Mob, Sheet, Stat, pool, reaction_damage};
use crate::words::counted;

/// A roll that the GM asks of one Acid Age character, or of a whole mob.
#[derive(Clone, Copy, Debug)]
pub struct Check {
    stat: Stat,
    dots: u32,
    figures: u32,
    difficulty: u8,
    increment: Option<u8>,
}

/// What came of a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// For a mob, whether every figure did.
    pub passed: bool,
    pub successes: u32,
    pub needed: u32,
    /// For a mob's check that deals no damage.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub figures_passed: Option<u32>,
    /// For a reaction check.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage: Option<u64>,
}

impl Check {
    /// With an `increment` it is a reaction check, which deals that much for each success short.
    pub fn new(
        character: &Character,
        stat: &str,
        difficulty: u8,
        increment: Option<u8>,
    ) -> Result<Self, Refusal> {
        let Character::AcidAge(entry) = character else {
            let message = format!("{} is not an Acid Age character", character.name());
            return Err(Refusal::new("character", message));
        };
        if difficulty == 0 {
            return Err(Refusal::new("difficulty", "a check needs at least one success"));
        }
        let stat = stat_named(stat)?;
        let (figures, dots) = muster(&entry.sheet, stat);
        Ok(Self { stat, dots, figures, difficulty, increment })
    }

    pub fn stat(&self) -> Stat {
        self.stat
    }

    pub fn pool(&self) -> Pool {
        pool(self.dots, 0)
    }

    pub fn outcome(&self, successes: u32) -> Outcome {
        let Self { figures, difficulty, increment, .. } = *self;
        let needed = figures * u32::from(difficulty);
        let by_figure = figures > 1 && increment.is_none();
        Outcome {
            passed: successes >= needed,
            successes,
            needed,
            figures_passed: by_figure.then(|| figures.min(successes / u32::from(difficulty))),
            damage: increment.map(|each| reaction_damage(figures, successes, difficulty, each)),
        }
    }

    /// The chance of passing.
    pub fn chance(&self) -> f64 {
        self.mean(|outcome| outcome.passed.into()).min(1.0)
    }

    pub fn mean_damage(&self) -> f64 {
        self.mean(|outcome| outcome.damage.unwrap_or(0) as f64)
    }

    fn mean(&self, of: impl Fn(Outcome) -> f64) -> f64 {
        let weights = (0..).zip(self.pool().weights());
        weights.map(|(successes, weight)| weight * of(self.outcome(successes))).sum()
    }
}

/// How many figures roll, and their summed dots.
fn muster(sheet: &Sheet, stat: Stat) -> (u32, u32) {
    let each = u32::from(sheet.block.dots(stat));
    match &sheet.mob {
        None => (1, each),
        Some(Mob::Figures(figures)) => (*figures, figures * each),
        Some(Mob::Kinds(kinds)) => kinds.iter().fold((0, 0), |(figures, dots), kind| {
            let each = u32::from(kind.block.within(&sheet.block).dots(stat));
            (figures + kind.figures, dots + kind.figures * each)
        }),
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short = counted(self.needed.saturating_sub(self.successes), "success");
        match (self.passed, self.damage, self.figures_passed) {
            (true, Some(_), _) => write!(f, "Passed, and unhurt"),
            (true, None, _) => write!(f, "Passed"),
            (false, Some(damage), _) => write!(f, "{short} short, for {damage} damage"),
            (false, None, Some(figures)) => write!(f, "{} passed", counted(figures, "figure")),
            (false, None, None) => write!(f, "Failed, {short} short"),
        }
    }
}
