//! One suite that every game must pass. It plays random encounters at random, on random maps and
//! with random content, and holds the fight to what is true of any game.

mod commands;
mod deadlock;
mod effects;
mod encounters;
mod invariants;
mod playing;
mod random;
mod replaying;
mod scenarios;
mod scuffle;
mod secrets;
mod solving;

use fracas_games::{AnyEncounter, GameId, Ruleset};

use crate::encounters::Size;
use crate::random::Random;

/// `FRACAS_SEEDS=5000` makes a longer search of it.
fn each_encounter<G: Ruleset>(
    seeds: u64,
    size: Size,
    mut check: impl FnMut(AnyEncounter, &mut Random),
) {
    let seeds = std::env::var("FRACAS_SEEDS").map_or(seeds, |it| it.parse().unwrap());
    for seed in 0..seeds {
        let mut random = Random::new(seed);
        let (draft, encounter) = encounters::random(GameId::of::<G>(), size, &mut random);
        let run = std::panic::AssertUnwindSafe(|| check(encounter, &mut random));
        let key = G::KEY;
        assert!(std::panic::catch_unwind(run).is_ok(), "{key}, seed {seed}:\n{}", draft.to_toml());
    }
}

/// Makes each check a test of the registry's games, and another of the game that is not in it.
macro_rules! suite {
    ([$($game:ty),*] $checks:tt) => {
        mod registered_games {
            suite!(@tests [$($game),*] $checks);
        }
        mod third_game {
            suite!(@tests [crate::scuffle::Scuffle] $checks);
        }
    };
    (@tests $games:tt [$($module:ident::$check:ident),*]) => {$(
        #[test]
        fn $check() {
            suite!(@run $games $module::$check);
        }
    )*};
    (@run [$($game:ty),*] $module:ident::$check:ident) => {
        $(crate::$module::$check::<$game>();)*
    };
}

fracas_games::with_games!(
    suite,
    [
        playing::nothing_breaks_whatever_the_players_and_the_gm_do,
        secrets::a_fight_looks_the_same_to_players_with_secrets_as_without,
        playing::the_options_offered_are_exactly_the_legal_ones,
        playing::every_legal_option_has_odds_that_sum_to_one,
        playing::undo_restores_the_state_and_redo_returns,
        playing::saving_and_resuming_changes_nothing,
        replaying::logging_never_alters_a_result_and_tactics_choose_legally,
        solving::the_solver_agrees_with_itself_and_with_the_simulator
    ]
);
