use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use fracas_dice::Budget;
use fracas_engine::fight::Audience;
use fracas_engine::{Ending, Side};
use fracas_files::{Draft, Library, Setting};
use fracas_games::AnyFight;
use fracas_testing::{ACID_AGE, PWC};
use serde_json::json;

use super::*;
use crate::estimate::Estimate;
use crate::sim::{Plan, simulate};
use crate::solve::solve;

/// The first success decides it, and each die succeeds 4 times in 10.
pub(super) const SUDDEN_DEATH: &str = r#"
    game = "acid-age"
    name = "Sudden death"
    first = "heroes"
    tactics = "basic"
    heroes = [{ name = "Ada", fierce = 1, health = 1, defense = 10 }]
    foes = [{ name = "Bo", fierce = 1, health = 1, defense = 10 }]
"#;

/// The chance that the heroes win it, with so many dice on each side.
pub(super) fn sudden_death(heroes: i32, foes: i32) -> f64 {
    (1.0 - 0.6f64.powi(heroes)) / (1.0 - 0.6f64.powi(heroes + foes))
}

pub(super) fn subject(text: &str) -> Subject {
    let draft =
        Draft::example(text).unwrap_or_else(|| Draft::from_toml("test", text, None).unwrap());
    let subject = Subject { library: Library::built_in(draft.game()), draft };
    subject.changed("tactics=basic").unwrap()
}

pub(super) fn solving(seed: u64, fights: u64) -> Runner<'static> {
    Runner { fights, threads: 1, ..Runner::new(seed, &|_| true) }
}

pub(super) fn simulating(seed: u64, fights: u64) -> Runner<'static> {
    Runner { solves: false, ..solving(seed, fights) }
}

fn variants(subject: &Subject, changes: &[&str]) -> Vec<Variant> {
    let changes: Vec<_> = changes.iter().map(|&it| it.to_owned()).collect();
    Variant::all(std::slice::from_ref(subject), &changes).unwrap()
}

#[track_caller]
pub(super) fn assert_near(value: f64, expected: f64, margin: f64) {
    assert!((value - expected).abs() <= margin, "{value} is not {expected} ± {margin}");
}

/// Writes the encounter out, reads it back, and simulates it with a seed of its own.
#[track_caller]
fn assert_lands(draft: &Draft, said: Estimate) {
    let start = subject(&draft.to_toml()).encounter().unwrap().start();
    let tally = simulate(&start, &Plan { fights: 3000, seed: 987, threads: 1 }, |_| true).unwrap();
    let afresh = tally.chance(Ending::Heroes);
    let margin = said.margin.hypot((afresh.high - afresh.low) / 2.0);
    // Three standard errors, since several of these must all hold.
    assert_near(afresh.value, said.value, 1.55 * margin);
}

#[test]
fn a_balanced_encounter_lands_where_it_said() {
    let cases = [
        ("hold-the-pass", None, "70"),
        ("cellar-swarm", None, "50%"),
        ("crossroads-duel", Some("Bone Soldier.hearts"), "deadly"),
        ("crossroads-duel", Some("Tarn.power"), "0.8"),
    ];
    for (name, variable, target) in cases {
        let (subject, target) = (subject(name), target.parse::<Target>().unwrap());
        let variable = variable.map(|variable| Variable::parse(variable, &subject).unwrap());
        let balance = simulating(1, 500).balance(&subject, variable, target).unwrap();
        assert_lands(&balance.encounter, balance.best.heroes);
    }
}

#[test]
fn every_suggestion_lands_where_it_said() {
    for (game, hero) in [("pwc", "tarn"), ("acid-age", "krag")] {
        let party =
            subject(&format!("game = '{game}'\nheroes = [{{ use = '{hero}', count = 2 }}]"));
        let found = simulating(2, 1000).suggest(&party, "hard".parse().unwrap()).unwrap();
        assert_eq!(found.suggestions.len(), 6);
        assert_near(found.suggestions[0].heroes.value, 0.65, 0.05);
        found.suggestions.iter().for_each(|it| assert_lands(&it.encounter, it.heroes));
    }
}

#[test]
fn balancing_finds_the_nearest_value_of_a_closed_form() {
    let duel = subject(SUDDEN_DEATH);
    let variable = || Some(Variable::parse("Bo.fierce=1..5", &duel).unwrap());
    let balance = solving(1, 100).balance(&duel, variable(), "46".parse().unwrap()).unwrap();
    assert_eq!((&balance.best.value, balance.reached), (&Setting::Number(3), true));
    for (point, dice) in balance.curve.iter().zip(1..) {
        assert!(point.heroes.exact);
        assert_near(point.heroes.value, sudden_death(1, dice), 1e-9);
    }
    let beyond = solving(1, 100).balance(&duel, variable(), "90".parse().unwrap()).unwrap();
    assert_eq!((&beyond.best.value, beyond.reached), (&Setting::Number(1), false));
}

#[test]
fn a_wide_range_is_searched_down_to_single_steps() {
    let armies = subject(
        "game = 'acid-age'
         heroes = [{ use = 'gnoll', name = 'Ours', mob = 300 }]
         foes = [{ use = 'gnoll', name = 'Theirs', mob = 100 }]",
    );
    let balance = simulating(3, 1000).balance(&armies, None, "50".parse().unwrap()).unwrap();
    // By symmetry, the even fight is 300 a side.
    let best = balance.best.value.as_u64().unwrap();
    assert_near(best as f64, 300.0, 12.0);
    let ends = [balance.curve.first(), balance.curve.last()].map(|it| it.unwrap().heroes.value);
    assert!(ends[0] > 0.95 && ends[1] < 0.05 && balance.curve.len() <= 30, "{ends:?}");
}

#[test]
fn an_encounter_differs_from_itself_one_time_in_twenty() {
    let twice = [subject(SUDDEN_DEATH), subject(SUDDEN_DEATH)];
    let twice = Variant::all(&twice, &[]).unwrap();
    let differs = |seed: &u64| {
        let comparison = simulating(*seed, 300).compare(&twice).unwrap();
        comparison.variants[1].difference.unwrap().heroes.significant
    };
    let alarms = (0..400).filter(differs).count();
    assert!((8..=36).contains(&alarms), "{alarms} of 400");
}

#[test]
fn the_interval_of_a_difference_is_newcombes() {
    // The worked example in Newcombe (1998), Statistics in Medicine 17, for his method 10.
    let change = Estimate::proportion(56, 70).minus(Estimate::proportion(48, 80)).by;
    assert_near(change.low, 0.0524, 5e-5);
    assert_near(change.high, 0.3339, 5e-5);
}

#[test]
fn a_comparison_agrees_with_a_closed_form_exactly_or_within_its_margin() {
    let variants = variants(&subject(SUDDEN_DEATH), &["Ada.fierce=3,Bo.fierce=2", "morale=false"]);
    let wins = sudden_death(3, 2) - sudden_death(1, 1);
    let rounds = 1.0 / (1.0 - 0.6f64.powi(5)) - 1.0 / 0.64;
    for runner in [solving(4, 100), simulating(4, 4000)] {
        let comparison = runner.compare(&variants).unwrap();
        let [real, idle] = [1, 2].map(|nth| comparison.variants[nth].difference.unwrap());
        for (change, expected) in
            [(real.heroes, wins), (real.rounds, rounds), (real.heroes_fallen, -wins)]
        {
            assert_eq!((change.significant, change.by.exact), (true, runner.solves));
            assert_near(change.by.value, expected, 1.55 * change.by.margin + 1e-9);
        }
        assert_near(idle.heroes.by.value, 0.0, 1.55 * idle.heroes.by.margin + 1e-9);
    }
}

#[test]
fn a_sweep_covers_every_pair_of_values() {
    let duel = subject(SUDDEN_DEATH);
    let variables =
        ["Ada.fierce=1,3", "Bo.fierce=1..5:2"].map(|it| Variable::parse(it, &duel).unwrap());
    let sweep = solving(5, 10).sweep(&duel, &variables).unwrap();
    let pairs = [(1, 1), (1, 3), (1, 5), (3, 1), (3, 3), (3, 5)];
    assert_eq!(sweep.points.len(), pairs.len());
    for (point, (ada, bo)) in sweep.points.iter().zip(pairs) {
        assert_eq!(point.values, [ada, bo].map(|dots| Setting::Number(dots as u64)));
        assert_near(point.forecast.unwrap().heroes.value, sudden_death(ada, bo), 1e-9);
    }
}

#[test]
fn built_in_gear_is_a_dial_and_people_see_words_where_json_has_keys() {
    let duel = subject(&SUDDEN_DEATH.replace("\"Ada\",", "\"Ada\", weapons = ['spear'],"));
    let dial =
        duel.dials().unwrap().into_iter().find(|it| it.path == "weapons.spear.dice").unwrap();
    assert_eq!((dial.label.as_str(), dial.now), ("Spear's dice", Some(Setting::Number(2))));
    let variable = Variable::parse("weapons.spear.dice=0..3", &duel).unwrap();
    let sweep = solving(1, 10).sweep(&duel, &[variable]).unwrap();
    for (point, dice) in sweep.points.iter().zip(0..4) {
        assert_near(point.forecast.unwrap().heroes.value, sudden_death(1 + dice, 1), 1e-9);
    }
    let changes = "foes.0.count=2,mob-weapon-dice=true";
    let compared = solving(1, 10).compare(&variants(&duel, &[changes])).unwrap();
    assert_eq!(json!(sweep)["axes"][0]["vary"], "weapons.spear.dice");
    assert_eq!(json!(compared)["variants"][1]["name"], changes);
    let (swept, compared) = (sweep.present().html(), compared.present().html());
    assert!(swept.contains("by Spear") && !swept.contains("weapons.spear"), "{swept}");
    assert!(compared.contains("Number of Bo set to 2, Mob weapon dice set to on"), "{compared}");
    assert!(!compared.contains("foes.0"), "{compared}");
}

#[test]
fn duels_between_builds_are_fair_and_favour_fierce() {
    let starting = StartingBuilds::new(&Library::built_in(ACID_AGE), None, &[]).unwrap();
    let arena = starting.arena().unwrap().changed("tactics=basic").unwrap();
    let ranked = simulating(6, 400).duels(&starting, &arena).unwrap();
    assert_eq!(ranked.builds.len(), 24);
    // Every duel has one winner and one loser.
    assert_near(ranked.builds.iter().map(|it| it.wins.value).sum(), 12.0, 1e-9);
    assert_eq!(ranked.builds[0].traits.get("Fierce"), Some(&Setting::Number(3)));
    assert_eq!(ranked.builds[23].traits.get("Fierce"), Some(&Setting::Number(0)));
}

#[test]
fn many_small_samples_have_the_margin_of_one_large_one() {
    let duels: Vec<_> = (0..50).map(|nth| Estimate::proportion(nth % 2 + 1, 3)).collect();
    let margin = 1.96 * (0.25f64 / 150.0).sqrt();
    assert_near(Estimate::pooled(&duels, 3).margin, margin, 0.002);
    let half_exact = [duels, vec![Estimate::exact(0.9); 50]].concat();
    let pooled = Estimate::pooled(&half_exact, 3);
    assert_near(pooled.value, 0.7, 1e-9);
    assert_near(pooled.margin, margin / 2.0, 0.001);
}

#[test]
fn listed_squares_keep_up_with_a_count() {
    let placed = subject(
        "game = 'pwc'
         map = '.........'
         heroes = [{ use = 'tarn', at = [0, 0] }]
         foes = [{ use = 'raider', count = 3, at = [[8, 0], [4, 0], [6, 0]] }]",
    );
    let at =
        |count: u64| placed.at("Raider.count", &count.into()).map(|it| it.0.draft.get("Raider.at"));
    assert_eq!(at(2).unwrap(), Some(json!([[8, 0], [4, 0]])));
    assert!(at(1).is_ok() && at(4).is_ok());
    // The map has no room for more than eight.
    let variable = Variable::parse("Raider.count=7..9", &placed).ok();
    assert_eq!(
        simulating(1, 10).balance(&placed, variable, Target::default()).unwrap().curve.len(),
        2
    );
}

#[test]
fn a_build_takes_a_heros_place() {
    let starting = StartingBuilds::new(&Library::built_in(PWC), None, &[]).unwrap();
    let duel = subject("crossroads-duel");
    let ranked = simulating(7, 400).trials(&starting, std::slice::from_ref(&duel), None).unwrap();
    let name = "Goron/Gerudo with Maul";
    let said = ranked.builds.iter().find(|it| it.name == name).unwrap().wins;
    let mut by_hand = duel.draft;
    by_hand.set_json("heroes", &json!([{ "ancestry": "gerudo", "weapons": ["maul"] }])).unwrap();
    assert_lands(&by_hand, said);
}

#[test]
fn a_report_agrees_with_a_closed_form() {
    let report = solving(8, 5000).report(&subject(SUDDEN_DEATH)).unwrap();
    assert_near(report.result.heroes.value, 0.625, 1e-9);
    let [ada, bo] = [0, 1].map(|nth| &report.fighters[nth].fallen_by_round);
    assert_near(bo[0], 0.4, 0.025);
    assert_near(ada[0], 0.24, 0.025);
    assert_near(bo[1], 0.4 + 0.36 * 0.4, 0.025);
    let attack =
        report.actions.iter().find(|it| it.side == Side::Heroes && it.name == "Attack").unwrap();
    assert_near(attack.uses, 1.0 / 0.64, 0.05);
    for share in [attack.achieves, attack.damage, attack.felled] {
        assert_near(share, 0.4, 0.02);
    }
    let second =
        report.switches.iter().find(|it| it.key == "first" && it.to == "foes".into()).unwrap();
    assert_near(second.difference.heroes.by.value, -0.25, 1e-9);
    assert!(report.untouched.contains(&"morale".to_owned()));
    let told: Vec<_> = report.stories.iter().map(|it| (it.ending, it.rounds)).collect();
    assert_eq!(told, [(Ending::Heroes, 1), (Ending::Heroes, 1), (Ending::Foes, 1)]);
}

#[test]
fn a_report_is_the_same_on_any_number_of_threads_and_its_fights_replay() {
    for name in ["cellar-swarm", "hold-the-pass", "mammoth-hunt"] {
        let (subject, runner) = (subject(name), simulating(9, 60));
        let [one, three] =
            [1, 3].map(|threads| Runner { threads, ..runner }.report(&subject).unwrap());
        assert_eq!(json!(one), json!(three));
        // Morale breaks after the round's last action, and is none of its doing.
        assert!(one.actions.iter().all(|action| action.feats.is_empty()));
        for story in &one.stories {
            let fight = AnyFight::replay(subject.encounter().unwrap(), 9, story.fight);
            assert_eq!(fight.view(Audience::Gm).round, story.rounds);
            assert!(one.length.counts[story.rounds as usize] > 0);
        }
    }
}

#[test]
fn a_page_keeps_names_as_text_and_loads_nothing() {
    let text =
        SUDDEN_DEATH.replace("Ada", "<script>alert(1)</script>").replace("Sudden", "</title>");
    let page = simulating(1, 50).report(&subject(&text)).unwrap().present().page();
    assert!(page.contains("&lt;script&gt;alert(1)") && page.contains("&lt;/title&gt; death"));
    let credits = "Power Wisdom Courage is published at powerwisdomcourage.com, and Acid Age by \
        Crumbling Keep at crumblingkeep.com. These figures";
    assert!(page.contains(credits));
    for loader in ["<script", "<link", "<button", "src=", "href=", "url(", "@import"] {
        assert!(!page.contains(loader), "{loader}");
    }
}

#[test]
fn progress_runs_to_the_end_and_a_study_stops_when_told() {
    let (duel, furthest) = (subject(SUDDEN_DEATH), AtomicU64::new(0));
    let until = |limit: f64| {
        let progress = |done: f64| furthest.fetch_max(done.to_bits(), Relaxed) < limit.to_bits();
        furthest.store(0, Relaxed);
        let runner = Runner { fights: 200, solves: false, threads: 1, ..Runner::new(1, &progress) };
        (
            runner.balance(&duel, None, Target::default()).err(),
            f64::from_bits(furthest.load(Relaxed)),
        )
    };
    assert!(matches!(until(2.0), (None, 0.999..1.001)));
    assert!(matches!(until(0.3), (Some(Error::Cancelled), 0.3..0.6)));
}

#[test]
fn every_dial_of_every_example_can_be_swept() {
    for example in fracas_games::examples() {
        let subject = subject(example.name);
        for dial in subject.dials().unwrap() {
            let values = Variable::parse(&dial.path, &subject).unwrap().listed(4);
            let sets = |value: &Setting| subject.with(&dial.path, &value.to_string()).is_ok();
            assert!(values.len() > 1 && values.iter().all(sets), "{}", dial.path);
        }
    }
}

#[test]
fn the_nearest_value_is_found_whatever_the_survey_rolled() {
    let pass = subject("hold-the-pass");
    let miss = |figures: u64| {
        let (_, encounter) = pass.at("Needleteeth.mob", &figures.into()).unwrap();
        (solve(&encounter.start(), Budget::default(), || true).unwrap().heroes - 0.6).abs()
    };
    let nearest = (1..40).min_by(|&a, &b| miss(a).total_cmp(&miss(b))).unwrap();
    for seed in 0..6 {
        let balance = solving(seed, 600).balance(&pass, None, "60".parse().unwrap()).unwrap();
        assert_eq!(balance.best.value, nearest.into(), "seed {seed}");
    }
}

/// The trap takes 2 hearts of 3 half the time, and the pit beyond it fells whoever has just 1 left.
#[test]
fn a_report_shows_where_life_is_lost_and_where_the_heroes_fall() {
    let delve = "game = 'pwc'\nmap = '..........'
        traps = [{ at = [3, 0], effects = [{ damage = 2, resist = 'courage' }] }, { at = [6, 0], effects = [{ damage = 1 }] }]
        zones = [{ name = 'Exit', squares = [[9, 0]] }]
        objectives = [{ reach = 'Exit' }]
        heroes = [{ name = 'Tarn', at = [0, 0] }]";
    let report = simulating(1, 1000).report(&subject(delve)).unwrap();
    let [trap, pit] = report.losses[..] else { panic!("{}", json!(report.losses)) };
    assert_eq!(([trap.at.x, pit.at.x], trap.falls, pit.life), ([3, 6], 0.0, 1.0));
    assert!(
        (trap.life - 1.0).abs() < 0.13 && pit.falls == trap.life / 2.0,
        "{}",
        json!(report.losses)
    );
    assert!(report.present().html().contains("6,0: 1.00 life"));
}
