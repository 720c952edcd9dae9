use std::cell::Cell;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use fracas_engine::fight::{Command, Dice};
use fracas_engine::{Ask, Choice, Ending, Game, State};
use fracas_files::Draft;
use fracas_games::{AnyEncounter, AnyFight, with_position};
use fracas_playtest::sim::{Finish, Observer, observe};
use fracas_playtest::{Forecast, Memory, Plan, Policy, Tally, forecast, simulate};

use crate::{ENDINGS, build, encounter, reference, reference_answers};

fn run(encounter: &AnyEncounter, fights: u64, seed: u64, threads: usize) -> Tally {
    simulate(&encounter.start(), &Plan { fights, seed, threads }, |_| true).unwrap()
}

#[track_caller]
fn assert_agree(forecast: &Forecast, tally: &Tally) {
    let chances = [forecast.heroes, forecast.foes, forecast.stalemate].map(|chance| chance.value);
    assert_eq!(chances, ENDINGS.map(|ending| tally.chance(ending).value));
    assert_eq!((forecast.fights, forecast.rounds.value), (tally.fights(), tally.rounds().mean));
}

#[test]
fn every_reference_answer_is_within_four_standard_errors() {
    for (name, answers) in reference_answers() {
        let fights = if answers[2] == 1.0 { 200 } else { 200_000 };
        let tally = run(&reference(&name), fights, 1, 0);
        for (ending, exact) in ENDINGS.into_iter().zip(answers) {
            let (found, error) =
                (tally.chance(ending).value, exact * (1.0 - exact) / fights as f64);
            assert!((found - exact).abs() <= 4.0 * error.sqrt(), "{name} {ending:?}: {found}");
        }
    }
}

#[test]
fn a_seed_gives_one_tally_on_any_number_of_threads() {
    for encounter in ["pwc-party", "acid-war-bands"].map(reference) {
        let alone = run(&encounter, 20_000, 7, 1);
        assert_eq!(alone.fights(), 20_000);
        assert_eq!(alone, run(&encounter, 20_000, 7, 2));
        assert_eq!(alone, run(&encounter, 20_000, 7, 5));
        assert_agree(&forecast(&encounter.start(), 20_000, 7, |_| true), &alone);
        assert_ne!(alone.rounds(), run(&encounter, 20_000, 8, 1).rounds());
    }
}

#[test]
fn a_run_that_is_stopped_tallies_the_first_fights() {
    let (duel, asked) = (reference("pwc-duel"), Cell::new(0));
    let stopped = forecast(&duel.start(), u64::MAX, 3, |_| asked.replace(asked.get() + 1) < 5);
    assert!(stopped.fights > 0);
    assert_agree(&stopped, &run(&duel, stopped.fights, 3, 1));
}

#[test]
fn a_long_fight_is_given_up_part_way() {
    let stopped = forecast(&reference("acid-stalemate").start(), 1, 3, |_| false);
    assert_eq!(stopped.fights, 0);
}

#[test]
fn a_fight_that_nobody_can_win_ends_with_round_1000() {
    let tally = run(&reference("acid-stalemate"), 3, 1, 1);
    let rounds = tally.rounds();
    assert_eq!((tally.count(Ending::Stalemate), rounds.shortest, rounds.longest), (3, 1000, 1000));
}

/// One die hits 4 times in 10 and is never cancelled, so the length is geometric.
#[test]
fn length_and_damage_match_their_closed_forms() {
    let sums = run(&encounter(crate::TARGET_PRACTICE), 100_000, 1, 0);
    let (rounds, fates) = (sums.rounds(), sums.fighters());
    assert!((rounds.mean - 2.5).abs() < 0.025, "{rounds:?}");
    assert!((rounds.spread - 0.6_f64.sqrt() / 0.4).abs() < 0.04, "{rounds:?}");
    assert_eq!((rounds.shortest, rounds.median), (1, 2));
    let summary = |nth: usize| (fates[nth].falls, fates[nth].damage_dealt, fates[nth].damage_taken);
    assert_eq!([summary(0), summary(1)], [(0.0, 1.0, 0.0), (1.0, 0.0, 1.0)]);
}

/// Tactics that count how often they are asked.
#[derive(Default)]
struct Counted(AtomicU64);

impl<G: Game> Policy<G> for Counted {
    fn choose(&self, game: &G, state: &State<G>, ask: Ask<G>, _: &mut Memory) -> Choice<G> {
        self.0.fetch_add(1, Relaxed);
        game.by_tactics(state, ask)
    }
}

/// Everything that an observer is told.
#[derive(Default)]
struct Transcript(Vec<String>);

impl<G: Game> Observer<G> for Transcript {
    fn chose(&mut self, _: &G, state: &State<G>, ask: Ask<G>, choice: Choice<G>) {
        self.0.push(format!("{:?} {:?} {:?}", state.fighters(), ask.question, choice.action));
    }

    fn note(&mut self, event: G::Event) {
        self.0.push(format!("{event:?}"));
    }

    fn begin_round(&mut self, round: u32) {
        self.0.push(format!("round {round}"));
    }

    fn finish(&mut self, _: &G, state: &State<G>, finish: Finish) {
        self.0.push(format!("{:?} {finish:?}", state.fighters()));
    }

    fn merge(&mut self, _: Self) {}
}

/// A long run is cached and a short one is not. Each is stopped after its first few fights.
#[test]
fn a_cached_run_tells_its_observers_just_what_playing_does() {
    let small = ["pwc-duel", "acid-duel", "acid-no-dots", "acid-stalemate", "pwc-party"];
    let on_maps =
        ["bridge-ambush", "mammoth-hunt"].map(|name| build(&Draft::example(name).unwrap()));
    for (nth, encounter) in small.map(reference).iter().chain(&on_maps).enumerate() {
        // A fight with a choice under way has no one state to start from.
        let mut begun = AnyFight::start(encounter.clone(), 1, Dice::ByHand);
        while begun.suggestion().is_none() {
            begun.apply(Command::Auto).unwrap();
        }
        begun.apply(Command::Auto).unwrap();
        for start in [encounter.start(), begun.position()] {
            let first_fights = |fights, stop_at| {
                with_position!(&start, position => {
                    let (policy, plan) = (Counted::default(), Plan { fights, seed: 5, threads: 1 });
                    let fresh = || (Transcript::default(), Tally::new(position, 5));
                    let (transcript, tally) = observe(position, &policy, &plan, fresh, |done| done < stop_at);
                    (transcript.0, tally, policy.0.into_inner())
                })
            };
            let cached = first_fights(1_000_000, if nth == 3 { 3 } else { 60 });
            let played = first_fights(cached.1.fights(), u64::MAX);
            assert!(cached.2 < played.2, "fight {nth} was not cached");
            assert!(cached.0 == played.0 && cached.1 == played.1, "fight {nth}");
        }
    }
}

#[test]
fn a_replay_ends_as_its_simulated_fight_did() {
    for encounter in ["pwc-in-doubt", "acid-war-bands"].map(reference) {
        let mut won = 0;
        for fight in 0..20 {
            let replay = AnyFight::replay(encounter.clone(), 9, fight).position();
            let ending = with_position!(&replay, position => position.state.ending());
            won += u64::from(ending == Some(Ending::Heroes));
            assert_eq!(run(&encounter, fight + 1, 9, 1).count(Ending::Heroes), won);
        }
    }
}

/// Saving a fighter allocates, so this would grow tenfold if each record saved them all.
#[test]
fn a_replays_record_allocates_no_more_among_ten_times_the_fighters() {
    for (game, creature) in [("pwc", "raider"), ("acid-age", "gnoll")] {
        let [few, many] = [10, 100].map(|count| {
            let side = format!("[{{ use = '{creature}', count = {count} }}]");
            let armies = encounter(&format!(
                "game = '{game}'\ntactics = 'basic'\nheroes = {side}\nfoes = {side}"
            ));
            let mut records = 0;
            let replay = || records = AnyFight::replay(armies, 1, 0).records();
            allocation_counter::measure(replay).count_total / records as u64
        });
        assert!(many < 2 * few, "{game}: {few} and then {many}");
    }
}

/// Whatever a run allocates, it does before its first fights are over.
#[test]
fn simulating_allocates_nothing_once_warm() {
    let mut maps = [0, 0];
    for example in fracas_games::examples() {
        for tactics in ["basic", "smart"] {
            let mut draft = Draft::example(example.name).unwrap();
            draft.set("tactics", tactics).unwrap();
            maps[usize::from(draft.get("map").is_some())] += 1;
            let position = build(&draft).start();
            let allocations = |fights| {
                allocation_counter::measure(|| {
                    simulate(&position, &Plan { fights, seed: 1, threads: 1 }, |_| true).unwrap();
                    forecast(&position, fights, 1, |_| true);
                })
            };
            // A run words each way to end the first time that it meets it.
            let first = if draft.get("objectives").is_some() { 12 } else { 0 };
            allocations(first + 12);
            let [fewer, more] = [first, first + 12].map(|fights| allocations(fights).count_total);
            assert_eq!(fewer, more, "{} under {tactics}", example.name);
        }
    }
    assert!(maps[0] > 0 && maps[1] > 0);
}
