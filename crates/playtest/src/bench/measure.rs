//! Weighing one encounter: exactly where that is quick, and otherwise by fighting it.

use fracas_rules::engine::{Effect, EffectKind, Fray, Game, Moment};
use fracas_rules::{Encounter, Ending, Side, with_moment};
use serde::Serialize;

use super::estimate::{Change, Estimate, Sums};
use super::{Bench, Result};
use crate::sim::{Finish, Watcher, watch};
use crate::{Budget, Halt, Plan, Solution, policy_for, solve};

/// The share of the solver's usual budget that a whole study may spend on trying for exact answers.
const STUDY_BUDGET: f64 = 0.25;
/// What one encounter may spend for each fight that solving it would save.
const FIGHT_BUDGET: f64 = 2e-6;
/// Enough for any duel.
const LEAST_BUDGET: f64 = 5e-4;

/// How an encounter goes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct Measure {
    pub(super) heroes: Estimate,
    pub(super) foes: Estimate,
    pub(super) stalemate: Estimate,
    pub(super) rounds: Estimate,
    /// The figures that are down or dead at the end.
    pub(super) heroes_fallen: Estimate,
    pub(super) foes_fallen: Estimate,
    /// The seed of whatever in it is simulated.
    pub(super) seed: u64,
}

/// What changes from one encounter to another.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Difference {
    pub(super) heroes: Change,
    pub(super) rounds: Change,
    pub(super) heroes_fallen: Change,
    pub(super) foes_fallen: Change,
}

impl Measure {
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

impl Bench<'_> {
    /// The chance that the heroes win.
    pub(super) fn chance(self, encounter: &Encounter) -> Result<Estimate> {
        Ok(self.chances(encounter)?[0])
    }

    /// The same, from a fifth of the fights if `is_enough` of that.
    pub(super) fn chance_unless(
        self,
        encounter: &Encounter,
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
    pub(super) fn chances(self, encounter: &Encounter) -> Result<[Estimate; 2]> {
        Ok(match self.solved(encounter, 0.0)? {
            Some(solution) => {
                [Ending::Heroes, Ending::Foes].map(|it| Estimate::exact(solution.chance(it)))
            }
            None => self.simulated(encounter).map(|it| [it.heroes, it.foes])?,
        })
    }

    pub(super) fn measure(self, encounter: &Encounter) -> Result<Measure> {
        self.made_exact(encounter, self.simulated(encounter)?)
    }

    /// Puts exact figures in place of simulated ones, if that is quick.
    pub(super) fn made_exact(self, encounter: &Encounter, simulated: Measure) -> Result<Measure> {
        let Some(solution) = self.solved(encounter, 1.0)? else { return Ok(simulated) };
        let chance = |ending| Estimate::exact(solution.chance(ending));
        // The solver knows whether a mob falls, but not how many of its figures do.
        let setup = serde_json::json!(encounter.setup());
        let mut fighters = setup["fighters"].as_array().into_iter().flatten();
        let has_mobs = fighters.any(|fighter| fighter.get("mob").is_some());
        let fallen = |side, simulated| {
            let theirs = solution.fighters.iter().filter(|it| it.side == side);
            if has_mobs { simulated } else { Estimate::exact(theirs.map(|it| it.falls).sum()) }
        };
        Ok(Measure {
            heroes: chance(Ending::Heroes),
            foes: chance(Ending::Foes),
            stalemate: chance(Ending::Stalemate),
            rounds: solution.rounds.map_or(simulated.rounds, Estimate::exact),
            heroes_fallen: fallen(Side::Heroes, simulated.heroes_fallen),
            foes_fallen: fallen(Side::Foes, simulated.foes_fallen),
            seed: self.seed,
        })
    }

    fn solved(self, encounter: &Encounter, done: f64) -> Result<Option<Solution>> {
        if !self.solves {
            return Ok(None);
        }
        let share = (self.span.1 * STUDY_BUDGET).min(self.fights as f64 * FIGHT_BUDGET);
        let budget = Budget::times(share.max(LEAST_BUDGET));
        match solve(&encounter.start(), budget, || self.go_on(done)) {
            Err(Halt::OverBudget) => Ok(None),
            solution => Ok(Some(solution?)),
        }
    }

    pub(super) fn simulated(self, encounter: &Encounter) -> Result<Measure> {
        let start = encounter.start();
        let totals = with_moment!(&start, moment => self.watch(moment, || Totals::new(moment))?);
        Ok(totals.measure(self.seed))
    }

    pub(super) fn watch<G: Game, W: Watcher<G>>(
        self,
        moment: &Moment<G>,
        fresh: impl Fn() -> W + Sync,
    ) -> Result<W> {
        let policy = policy_for(moment, Budget::default(), || self.go_on(0.0))?;
        let plan = Plan { fights: self.fights, seed: self.seed, threads: self.threads };
        let progress = |done| self.go_on(done as f64 / self.fights as f64);
        let watcher = watch(moment, &policy, &plan, fresh, progress);
        if self.go_on(1.0) { Ok(watcher) } else { Err(Halt::Cancelled.into()) }
    }
}

/// Each fighter's side, and its figures.
pub(super) fn starts<G: Game>(Moment { game, fray, .. }: &Moment<G>) -> Vec<(Side, u32)> {
    fray.ids().map(|id| (fray[id].side, game.headcount(fray, id).standing)).collect()
}

/// Watches fights for a [`Measure`].
pub(super) struct Totals {
    /// Each fighter's side and figures at the start.
    starts: Vec<(Side, u32)>,
    /// How many of its figures have been felled in this fight.
    felled: Vec<u32>,
    endings: [u64; 3],
    rounds: Sums,
    fallen: [Sums; 2],
}

impl Totals {
    pub(super) fn new<G: Game>(moment: &Moment<G>) -> Self {
        let starts = starts(moment);
        let (endings, rounds, fallen) = Default::default();
        Self { felled: vec![0; starts.len()], starts, endings, rounds, fallen }
    }

    pub(super) fn measure(&self, seed: u64) -> Measure {
        let fights = self.endings.iter().sum();
        let [heroes, foes, stalemate] = self.endings.map(|count| Estimate::share(count, fights));
        let [heroes_fallen, foes_fallen] = self.fallen.map(Sums::mean);
        let rounds = self.rounds.mean();
        Measure { heroes, foes, stalemate, rounds, heroes_fallen, foes_fallen, seed }
    }
}

impl<G: Game> Watcher<G> for Totals {
    const HEEDS_CHOICES: bool = false;

    fn heeds(event: G::Event) -> bool {
        G::effect(event).is_some_and(|effect| effect.kind == EffectKind::Fall)
    }

    fn note(&mut self, event: G::Event) {
        if let Some(Effect { kind: EffectKind::Fall, on, amount, .. }) = G::effect(event) {
            self.felled[on.index()] += amount;
        }
    }

    fn finish(&mut self, game: &G, fray: &Fray<G>, finish: Finish) {
        let mut fallen = [0; 2];
        for ((id, &(side, figures)), felled) in fray.ids().zip(&self.starts).zip(&mut self.felled) {
            let left = game.headcount(fray, id);
            // A figure that was tamed out of its mob is missing, but did not fall.
            let missing = figures.saturating_sub(left.standing + left.fled);
            fallen[side as usize] += u64::from(missing.min(std::mem::take(felled)));
        }
        self.endings[finish.ending as usize] += 1;
        self.rounds.add(finish.rounds.into());
        self.fallen.iter_mut().zip(fallen).for_each(|(sums, fallen)| sums.add(fallen));
    }

    fn merge(&mut self, other: Self) {
        self.endings.iter_mut().zip(other.endings).for_each(|(ours, theirs)| *ours += theirs);
        self.rounds.merge(other.rounds);
        self.fallen.iter_mut().zip(other.fallen).for_each(|(ours, theirs)| ours.merge(theirs));
    }
}
