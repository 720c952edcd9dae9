//! Playing a fight many times over.
//!
//! Each fight has a generator of its own, seeded by the run's seed and the fight's number, and
//! everything is tallied in whole numbers. So a seed gives one result, however the fights are
//! shared among threads.

mod cache;
mod observer;
mod simulator;
mod tally;

use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};
use std::{panic, thread};

use fracas_dice::Budget;
use fracas_engine::{Game, Position};
use fracas_games::{AnyPosition, with_position};

use self::simulator::Simulator;
use crate::best::Strategy;
use crate::budget::SolveError;
use crate::policy::Policy;

pub use self::observer::{Finish, Observer};
pub use self::tally::{FighterSummary, RoundsSummary, Tally};

/// Batches grow until they take this long, however long one fight takes.
const BATCH_TIME: Duration = Duration::from_millis(1);

/// Which fights to play, and on how many threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub fights: u64,
    pub seed: u64,
    /// 1 is the calling thread alone, and 0 is one for each core.
    pub threads: usize,
}

/// Plays the planned fights, telling `progress` how many are done. If that returns false, the
/// tally is of the fights played so far, though its damage may count some of one that was given up.
///
/// It fails only where a fighter plays `best`, which has to be solved first.
pub fn simulate(
    position: &AnyPosition,
    plan: &Plan,
    progress: impl Fn(u64) -> bool + Sync,
) -> Result<Tally, SolveError> {
    fn any_game(
        position: &AnyPosition,
        plan: &Plan,
        progress: &(dyn Fn(u64) -> bool + Sync),
    ) -> Result<Tally, SolveError> {
        with_position!(position, position => simulate_typed(position, plan, progress))
    }
    any_game(position, plan, &progress)
}

/// [`simulate`], for a game that need not be in the registry.
pub fn simulate_typed<G: Game>(
    position: &Position<G>,
    plan: &Plan,
    progress: impl Fn(u64) -> bool + Sync,
) -> Result<Tally, SolveError> {
    let policy = Strategy::if_needed(position, Budget::default(), &|| progress(0))?;
    Ok(observe(position, &policy, plan, || Tally::new(position, plan.seed), progress))
}

/// Plays the planned fights before a `fresh` observer on each thread, and merges what they saw.
pub fn observe<G: Game, W: Observer<G>>(
    position: &Position<G>,
    policy: &impl Policy<G>,
    plan: &Plan,
    fresh: impl Fn() -> W + Sync,
    progress: impl Fn(u64) -> bool + Sync,
) -> W {
    let threads = match plan.threads {
        0 => thread::available_parallelism().map_or(1, NonZero::get),
        threads => threads,
    };
    let run = Run::new(position, policy, plan);
    let work = || run.play(fresh(), &progress);
    thread::scope(|scope| {
        // If the system has no more threads to give, the others take up the work.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let others: Vec<_> = (1..plan.fights.min(threads as u64)).map_while(spawn).collect();
        let mut observer = work();
        for other in others {
            observer.merge(other.join().unwrap_or_else(|panic| panic::resume_unwind(panic)));
        }
        observer
    })
}

/// [`observe`] on the calling thread alone, which lets `progress` keep state of its own.
pub(crate) fn observe_here<G: Game, W: Observer<G>>(
    position: &Position<G>,
    policy: &impl Policy<G>,
    plan: &Plan,
    observer: W,
    progress: &dyn Fn(u64) -> bool,
) -> W {
    Run::new(position, policy, plan).play(observer, progress)
}

/// The fights of a plan, which threads take in batches.
struct Run<'a, G: Game, P> {
    position: &'a Position<G>,
    policy: &'a P,
    plan: &'a Plan,
    taken: AtomicU64,
    done: AtomicU64,
}

impl<'a, G: Game, P: Policy<G>> Run<'a, G, P> {
    fn new(position: &'a Position<G>, policy: &'a P, plan: &'a Plan) -> Self {
        Self { position, policy, plan, taken: AtomicU64::new(0), done: AtomicU64::new(0) }
    }

    fn take(&self, most: u64) -> Option<Range<u64>> {
        let end = |start: u64| start.saturating_add(most).min(self.plan.fights);
        let advance = |start| (start < self.plan.fights).then(|| end(start));
        let start = self.taken.fetch_update(Relaxed, Relaxed, advance).ok()?;
        Some(start..end(start))
    }

    fn play<W: Observer<G>>(&self, mut observer: W, progress: &dyn Fn(u64) -> bool) -> W {
        let mut simulator = Simulator::new(self.position, self.policy, self.plan);
        let (mut size, go_on) = (1, || progress(self.done.load(Relaxed)));
        while let Some(mut batch) = self.take(size) {
            let (began, fights) = (Instant::now(), batch.end - batch.start);
            let is_whole = batch.all(|fight| simulator.play(fight, &mut observer, &go_on));
            if began.elapsed() < BATCH_TIME {
                size *= 2;
            }
            if !is_whole || !progress(self.done.fetch_add(fights, Relaxed) + fights) {
                self.taken.store(self.plan.fights, Relaxed);
            }
        }
        observer
    }
}
