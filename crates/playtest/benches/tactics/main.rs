//! Fitting `smart`'s weights, and judging how it plays. `scripts/tactics` runs this.

mod fit;
mod hints;
mod mirror;
mod monotony;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, thread};

use fracas_games::GameId;
use fracas_games::acid_age::AcidAge;
use fracas_games::pwc::Pwc;
use fracas_testing::{score, start};

/// For each game, in `more` and `hints`.
const RANDOM_FIGHTS: usize = 30;

fn main() {
    // Cargo passes flags of its own to every benchmark.
    let args: Vec<_> = env::args().skip(1).filter(|arg| !arg.starts_with("--")).collect();
    let args: Vec<_> = args.iter().map(String::as_str).collect();
    let number =
        |nth: usize, usual| args.get(nth).map_or(usual, |it| it.parse().expect("a number"));
    match args[..] {
        ["fit", "pwc", ..] => fit::fit::<Pwc>(number(2, 3000)),
        ["fit", "acid-age", ..] => fit::fit::<AcidAge>(number(2, 3000)),
        ["mirror", ..] => GameId::ALL.iter().for_each(|&game| mirror::judge(game, number(1, 200))),
        ["more", ..] => GameId::ALL.iter().for_each(|&game| monotony::judge(game, number(1, 2000))),
        ["hints", ..] => GameId::ALL.iter().for_each(|&game| hints::judge(game, number(1, 1))),
        _ => println!(
            "Try `fit GAME [STEPS]`, `mirror [FIGHTS]`, `more [FIGHTS]` or `hints [FIGHTS]`."
        ),
    }
}

/// Whether either side wins at least one fight in ten.
fn is_close(encounter: &serde_json::Value) -> bool {
    let start = start(encounter, "smart", "smart");
    start.is_some_and(|it| (0.1..0.9).contains(&score(&it, 100, 1).value))
}

/// Each item's result, in order, worked out on every core.
fn on_all_cores<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&nth| nth < items.len());
    let run = || std::iter::from_fn(take).map(|nth| (nth, work(&items[nth]))).collect::<Vec<_>>();
    let mut results: Vec<_> = thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(run)).collect();
        threads.into_iter().flat_map(|it| it.join().expect("no fight panics")).collect()
    });
    results.sort_by_key(|it| it.0);
    results.into_iter().map(|it| it.1).collect()
}
