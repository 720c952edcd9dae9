//! Measuring one encounter: exactly where that is quick, and otherwise by fighting it.

use fracas_dice::Budget;
use fracas_engine::{Ending, Game, Position, Side};
use fracas_files::has_mobs;
use fracas_games::{AnyEncounter, with_position};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Result, Runner};
use crate::best::Strategy;
use crate::budget::SolveError;
use crate::estimate::{Delta, Estimate};
use crate::forecast::{Forecast, Totals};
use crate::sim::{Observer, Plan, observe};
use crate::solve::{Solution, solve};

/// The share of the solver's usual budget that a whole study may spend on trying for exact answers.
const STUDY_BUDGET: f64 = 0.25;
/// What one encounter may spend for each fight that solving it would save.
const FIGHT_BUDGET: f64 = 2e-6;
/// Enough for any duel.
const LEAST_BUDGET: f64 = 5e-4;

/// What changes from one encounter to another.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub(super) struct Difference {
    pub(super) heroes: Delta,
    pub(super) rounds: Delta,
    pub(super) heroes_fallen: Delta,
    pub(super) foes_fallen: Delta,
}

impl Forecast {
    pub(super) fn minus(&self, base: &Self) -> Difference {
        Difference {
            heroes: self.heroes.minus(base.heroes),
            rounds: self.rounds.minus(base.rounds),
            heroes_fallen: self.heroes_fallen.minus(base.heroes_fallen),
            foes_fallen: self.foes_fallen.minus(base.foes_fallen),
        }
    }

    pub(super) fn figures(&self) -> [Estimate; 4] {
        [self.heroes, self.rounds, self.heroes_fallen, self.foes_fallen]
    }
}

impl Runner<'_> {
    /// The chance that the heroes win.
    pub(super) fn chance(self, encounter: &AnyEncounter) -> Result<Estimate> {
        Ok(self.chances(encounter)?[0])
    }

    /// The same, from a fifth of the fights if `is_enough` of that.
    pub(super) fn chance_unless(
        self,
        encounter: &AnyEncounter,
        is_enough: impl Fn(Estimate) -> bool,
    ) -> Result<Estimate> {
        if let Some(solution) = self.solved(encounter, 0.0)? {
            return Ok(Estimate::exact(solution.chance(Ending::Heroes)));
        }
        match self.between(0.0, 0.2).roughly(5).chance(encounter)? {
            rough if is_enough(rough) => Ok(rough),
            _ => Ok(self.between(0.2, 1.0).simulated(encounter)?.heroes),
        }
    }

    /// The chance that each side wins.
    pub(super) fn chances(self, encounter: &AnyEncounter) -> Result<[Estimate; 2]> {
        Ok(match self.solved(encounter, 0.0)? {
            Some(solution) => {
                [Ending::Heroes, Ending::Foes].map(|it| Estimate::exact(solution.chance(it)))
            }
            None => self.simulated(encounter).map(|it| [it.heroes, it.foes])?,
        })
    }

    pub(super) fn forecast(self, encounter: &AnyEncounter) -> Result<Forecast> {
        self.made_exact(encounter, self.simulated(encounter)?)
    }

    /// Puts exact figures in place of simulated ones, if that is quick.
    pub(super) fn made_exact(
        self,
        encounter: &AnyEncounter,
        simulated: Forecast,
    ) -> Result<Forecast> {
        let Some(solution) = self.solved(encounter, 1.0)? else { return Ok(simulated) };
        let chance = |ending| Estimate::exact(solution.chance(ending));
        // The solver knows whether a mob falls, but not how many of its figures do.
        let has_mobs = has_mobs(encounter);
        let fallen = |side, simulated| {
            let theirs = solution.fighters.iter().filter(|it| it.side == side);
            if has_mobs {
                simulated
            } else {
                Estimate::exact(theirs.fold(0.0, |sum, it| sum + it.falls))
            }
        };
        Ok(Forecast {
            heroes: chance(Ending::Heroes),
            foes: chance(Ending::Foes),
            stalemate: chance(Ending::Stalemate),
            rounds: solution.rounds.map_or(simulated.rounds, Estimate::exact),
            heroes_fallen: fallen(Side::Heroes, simulated.heroes_fallen),
            foes_fallen: fallen(Side::Foes, simulated.foes_fallen),
            ..simulated
        })
    }

    fn solved(self, encounter: &AnyEncounter, done: f64) -> Result<Option<Solution>> {
        if !self.solves {
            return Ok(None);
        }
        let share = (self.span.1 * STUDY_BUDGET).min(self.fights as f64 * FIGHT_BUDGET);
        let budget = Budget::times(share.max(LEAST_BUDGET));
        match solve(&encounter.start(), budget, || self.go_on(done)) {
            Err(SolveError::OverBudget) => Ok(None),
            solution => Ok(Some(solution?)),
        }
    }

    pub(super) fn simulated(self, encounter: &AnyEncounter) -> Result<Forecast> {
        let start = encounter.start();
        let totals =
            with_position!(&start, position => self.observe(position, || Totals::new(position))?);
        Ok(totals.forecast(self.seed))
    }

    pub(super) fn observe<G: Game, W: Observer<G>>(
        self,
        position: &Position<G>,
        fresh: impl Fn() -> W + Sync,
    ) -> Result<W> {
        let policy = Strategy::if_needed(position, Budget::default(), &|| self.go_on(0.0))?;
        let plan = Plan { fights: self.fights, seed: self.seed, threads: self.threads };
        let progress = |done| self.go_on(done as f64 / self.fights as f64);
        let observer = observe(position, &policy, &plan, fresh, progress);
        if self.go_on(1.0) { Ok(observer) } else { Err(SolveError::Cancelled.into()) }
    }
}
