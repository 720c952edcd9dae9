//! Playing a fight many times over.
//!
//! Each fight has a generator of its own, seeded by the run's seed and the fight's number, and
//! everything is tallied in whole numbers. So a seed gives one result, however the fights are
//! shared among threads.

mod chart;
mod player;
mod share;
mod tally;
mod watcher;

use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{panic, thread};

use fracas_rules::engine::{Game, Moment};
use fracas_rules::{Position, with_moment};

use crate::{Budget, ByTactics, Halt, Policy, policy_for};
use chart::Chart;
use player::Player;
pub use share::Share;
pub use tally::{Fate, Length, Tally};
pub use watcher::{Finish, Watcher};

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
/// tally is of the fights played so far.
///
/// It fails only where a fighter plays `best`, which has to be solved first.
pub fn simulate(
    position: &Position,
    plan: &Plan,
    progress: impl Fn(u64) -> bool + Sync,
) -> Result<Tally, Halt> {
    with_moment!(position, moment => {
        let policy = policy_for(moment, Budget::default(), || progress(0))?;
        Ok(watch(moment, &policy, plan, || Tally::new(moment, plan.seed), &progress))
    })
}

/// A quick estimate on the calling thread, which ends early once `go_on` returns false. Whoever
/// plays `best` plays `smart` here.
pub fn forecast(position: &Position, fights: u64, seed: u64, go_on: impl Fn() -> bool) -> Tally {
    let plan = Plan { fights, seed, threads: 1 };
    with_moment!(position, moment => {
        let run = Run::new::<Tally>(moment, &ByTactics, &plan, &go_on);
        run.play(Tally::new(moment, seed), &|_| go_on())
    })
}

/// Plays the planned fights before a `fresh` watcher on each thread, and merges what they saw.
pub fn watch<G: Game, W: Watcher<G>>(
    moment: &Moment<G>,
    policy: &impl Policy<G>,
    plan: &Plan,
    fresh: impl Fn() -> W + Sync,
    progress: impl Fn(u64) -> bool + Sync,
) -> W {
    let threads = match plan.threads {
        0 => thread::available_parallelism().map_or(1, NonZero::get),
        threads => threads,
    };
    let run = Run::new::<W>(moment, policy, plan, &|| progress(0));
    let work = || run.play(fresh(), &progress);
    thread::scope(|scope| {
        // If the system has no more threads to give, the others take up the work.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let others: Vec<_> = (1..plan.fights.min(threads as u64)).map_while(spawn).collect();
        let mut watcher = work();
        for other in others {
            watcher.merge(other.join().unwrap_or_else(|panic| panic::resume_unwind(panic)));
        }
        watcher
    })
}

/// The fights of a plan, which threads take in batches.
struct Run<'a, G: Game, P> {
    moment: &'a Moment<G>,
    policy: &'a P,
    plan: &'a Plan,
    chart: Option<Chart<G>>,
    taken: AtomicU64,
    done: AtomicU64,
}

impl<'a, G: Game, P: Policy<G>> Run<'a, G, P> {
    fn new<W: Watcher<G>>(
        moment: &'a Moment<G>,
        policy: &'a P,
        plan: &'a Plan,
        go_on: &dyn Fn() -> bool,
    ) -> Self {
        let chart = Chart::of::<W>(moment, policy, plan.fights, go_on);
        Self { moment, policy, plan, chart, taken: AtomicU64::new(0), done: AtomicU64::new(0) }
    }

    fn take(&self, most: u64) -> Option<Range<u64>> {
        let end = |start: u64| start.saturating_add(most).min(self.plan.fights);
        let advance = |start| (start < self.plan.fights).then(|| end(start));
        let start = self.taken.fetch_update(Relaxed, Relaxed, advance).ok()?;
        Some(start..end(start))
    }

    fn play<W: Watcher<G>>(&self, mut watcher: W, progress: &dyn Fn(u64) -> bool) -> W {
        let (moment, seed) = (self.moment, self.plan.seed);
        let mut player = Player::new(moment, self.policy, seed);
        let mut size = 1;
        while let Some(batch) = self.take(size) {
            let (began, fights) = (Instant::now(), batch.end - batch.start);
            match &self.chart {
                Some(chart) => batch.for_each(|it| chart.play(moment, seed, it, &mut watcher)),
                None => batch.for_each(|fight| player.play(fight, &mut watcher)),
            }
            if began.elapsed() < BATCH_TIME {
                size *= 2;
            }
            if !progress(self.done.fetch_add(fights, Relaxed) + fights) {
                self.taken.store(self.plan.fights, Relaxed);
            }
        }
        watcher
    }
}
