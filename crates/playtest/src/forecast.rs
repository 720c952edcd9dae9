//! The few figures that say how a fight will go, for the builder, the fight screen and the studies.

use fracas_engine::{Game, Impact, ImpactKind, Position, Side, State};
use fracas_games::{AnyPosition, with_position};
use schemars::JsonSchema;
use serde::Serialize;

use crate::best::Strategy;
use crate::decided::Decided;
use crate::estimate::{Estimate, Sums};
use crate::sim::{Finish, Observer, Plan, Tally, observe_here};

/// How a fight goes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Forecast {
    pub heroes: Estimate,
    pub foes: Estimate,
    pub stalemate: Estimate,
    pub rounds: Estimate,
    /// The figures that are down or dead at the end.
    pub heroes_fallen: Estimate,
    pub foes_fallen: Estimate,
    /// The seed of whatever in it is simulated.
    pub seed: u64,
    /// How many fights were simulated. A reply states this once, for all of its forecasts.
    #[serde(skip)]
    pub fights: u64,
}

/// A quick estimate on the calling thread. `progress` hears how many fights are done, and ends it
/// early by answering false. Whoever plays `best` plays `smart` here.
pub fn forecast(
    position: &AnyPosition,
    fights: u64,
    seed: u64,
    progress: impl Fn(u64) -> bool,
) -> Forecast {
    fn any_game(position: &AnyPosition, plan: &Plan, progress: &dyn Fn(u64) -> bool) -> Forecast {
        with_position!(position, position => {
            // Of the type that studies use, so that the two share one compiled copy of the rules.
            let unsolved: Option<Strategy<_>> = None;
            let totals = observe_here(position, &unsolved, plan, Totals::new(position), progress);
            let simulated = totals.forecast(plan.seed);
            if !position.is_deadlocked() {
                return simulated;
            }
            let [heroes, foes, stalemate] = [0.0, 0.0, 1.0].map(Estimate::exact);
            Forecast { heroes, foes, stalemate, ..simulated }
        })
    }
    any_game(position, &Plan { fights, seed, threads: 1 }, &progress)
}

/// What decides the fights that a [`forecast`] with the same seed plays.
pub fn decided_by(
    position: &AnyPosition,
    fights: u64,
    seed: u64,
    progress: &dyn Fn(u64) -> bool,
) -> Vec<Decided> {
    with_position!(position, position => {
        let (unsolved, plan): (Option<Strategy<_>>, _) = (None, Plan { fights, seed, threads: 1 });
        observe_here(position, &unsolved, &plan, Tally::new(position, seed), progress).decided_by()
    })
}

/// Each fighter's side, and its figures.
pub(crate) fn starts<G: Game>(Position { game, state, .. }: &Position<G>) -> Vec<(Side, u32)> {
    state.ids().map(|id| (state[id].side, game.headcount(state, id).standing)).collect()
}

/// Sums up fights for a [`Forecast`].
pub(crate) struct Totals {
    /// Each fighter's side and figures at the start.
    starts: Vec<(Side, u32)>,
    /// How many of its figures have been felled in this fight.
    felled: Vec<u32>,
    endings: [u64; 3],
    rounds: Sums,
    fallen: [Sums; 2],
}

impl Totals {
    pub(crate) fn new<G: Game>(position: &Position<G>) -> Self {
        let starts = starts(position);
        let (endings, rounds, fallen) = Default::default();
        Self { felled: vec![0; starts.len()], starts, endings, rounds, fallen }
    }

    pub(crate) fn forecast(&self, seed: u64) -> Forecast {
        let fights = self.endings.iter().sum();
        let [heroes, foes, stalemate] =
            self.endings.map(|count| Estimate::proportion(count, fights));
        let [heroes_fallen, foes_fallen] = self.fallen.map(Sums::mean);
        let rounds = self.rounds.mean();
        Forecast { heroes, foes, stalemate, rounds, heroes_fallen, foes_fallen, seed, fights }
    }
}

impl<G: Game> Observer<G> for Totals {
    const WANTS_CHOICES: bool = false;

    fn wants(event: G::Event) -> bool {
        G::impact(event).is_some_and(|impact| impact.kind == ImpactKind::Fall)
    }

    fn note(&mut self, event: G::Event) {
        if let Some(Impact { kind: ImpactKind::Fall, on, amount, .. }) = G::impact(event) {
            self.felled[on.index()] += amount;
        }
    }

    fn finish(&mut self, game: &G, state: &State<G>, finish: Finish) {
        let mut fallen = [0; 2];
        for ((id, &(side, figures)), felled) in state.ids().zip(&self.starts).zip(&mut self.felled)
        {
            let left = game.headcount(state, id);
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
