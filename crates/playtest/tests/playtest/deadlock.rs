//! Sides that the map keeps apart.

use fracas_engine::fight::{Audience, Change, Command, Dice};
use fracas_engine::view::Prompt;
use fracas_engine::{Ending, Square};
use fracas_games::{AnyEncounter, AnyFight};
use fracas_playtest::{Budget, Plan, Tally, forecast, replay, simulate, solve};

use crate::encounter;

const STALEMATE: Prompt = Prompt::Over { ending: Ending::Stalemate };

fn river(tactics: &str) -> AnyEncounter {
    let map = "..........~.........\n".repeat(20);
    encounter(&format!(
        "game = 'pwc'
         tactics = '{tactics}'
         map = '''{map}'''
         heroes = [{{ use = 'raider', name = 'H', count = 4, at = [0, 0] }}]
         foes = [{{ use = 'raider', name = 'F', count = 6, at = [19, 19] }}]"
    ))
}

/// One against one, in the top corners of a map whose rows are parted by spaces.
fn duel(game: &str, map: &str, hero: &str, foe: &str) -> AnyEncounter {
    let (last, map) = (map.find(' ').unwrap_or(map.len()) - 1, map.replace(' ', "\n"));
    encounter(&format!(
        "game = '{game}'\nmap = '''{map}'''
         [[heroes]]\nname = 'H'\nat = [0, 0]\n{hero}
         [[foes]]\nname = 'F'\nat = [{last}, 0]\n{foe}"
    ))
}

fn warns(encounter: &AnyEncounter) -> bool {
    encounter.warnings().iter().any(|it| it.message.contains("cannot reach each other"))
}

fn run(encounter: &AnyEncounter, fights: u64) -> Tally {
    simulate(&encounter.start(), &Plan { fights, seed: 1, threads: 1 }, |_| true).unwrap()
}

#[test]
fn a_river_with_no_crossing_is_a_stalemate_at_once() {
    for river in ["basic", "smart", "best"].map(river) {
        assert!(warns(&river));
        let tally = run(&river, 2000);
        assert_eq!((tally.count(Ending::Stalemate), tally.rounds().longest), (2000, 1));
        let exact = solve(&river.start(), Budget::times(1e-6), || true).unwrap();
        assert_eq!((exact.stalemate, exact.rounds), (1.0, None));
        let quick = forecast(&river.start(), 2, 1, |_| true);
        assert_eq!((quick.stalemate.value, quick.heroes.margin), (1.0, 0.0));
        let fight = replay(river, 1, 0, Budget::times(1e-6), || true).unwrap();
        assert_eq!((fight.prompt(), fight.view(Audience::Gm).round), (&STALEMATE, 1));
    }
}

#[test]
fn only_what_nothing_could_cross_is_a_deadlock() {
    let sling = |range| format!("weapons = ['sword', {{ name = 'Sling', range = {range} }}]");
    let bomb = |count| {
        format!("items = [{{ name = 'B', effect = 'attack', range = 3, quantity = {count} }}]")
    };
    let spell = |effect| format!("spells = [{{ name = 'S', effect = '{effect}', range = 3 }}]");
    let power = |effect| format!("powers = [{{ name = 'P', effect = '{effect}', range = 3 }}]");
    let cases: [(&str, &str, &str, &str, bool); 21] = [
        ("pwc", "..~~..", "", "", true),
        ("pwc", "..~~.. ..,,..", "", "", false),
        // A step may cut the corner of water, but not of a wall.
        ("pwc", ".~~. ~..~", "", "", false),
        ("pwc", ".##. #..#", "", "", true),
        // The banks are three squares apart, and the weapon that spans them is not in hand.
        ("pwc", "..~~..", &sling(2), "", true),
        ("pwc", "..~~..", &sling(3), "", false),
        ("pwc", "..~~..", "", &sling(3), false),
        ("pwc", "..##..", &sling(9), "", true),
        ("pwc", "..~~..", &bomb(1), "", false),
        ("pwc", "..~~..", &bomb(0), "", true),
        ("pwc", "..~~..", &spell("damage"), "", false),
        ("pwc", "..~~..", &spell("heal"), "", true),
        ("pwc", "....", "speed = 0", "speed = 0", true),
        ("pwc", "....", "speed = 0", "", false),
        // Only the small one fits through the gap.
        ("pwc", "..##.. ......", "size = 2", "speed = 0", true),
        ("pwc", "..##.. ......", "size = 2", "", false),
        ("acid-age", "..~~..", "mob = 2", "hidden = true", true),
        (
            "acid-age",
            "..~~..",
            "mob = [{ figures = 1 }, { figures = 1, weapons = ['bow'] }]",
            "",
            false,
        ),
        ("acid-age", "..~~..", &power("terrify"), "", false),
        ("acid-age", "..~~..", "", &power("hazard"), false),
        ("acid-age", "..~~..", &power("inspire"), "", true),
    ];
    for (game, map, hero, foe, expected) in cases {
        assert_eq!(warns(&duel(game, map, hero, foe)), expected, "{map}: {hero} and {foe}");
    }
}

#[test]
fn a_fight_that_comes_to_a_deadlock_stops_at_the_next_look() {
    let bomb = "items = [{ name = 'Bomb', effect = 'attack', range = 2 }]";
    let one_throw = duel("pwc", ".~.", bomb, "hearts = 9");
    // The longer run is cached.
    for fights in [5, 50_000] {
        let tally = run(&one_throw, fights);
        let rounds = tally.rounds();
        assert_eq!((tally.count(Ending::Stalemate), rounds.shortest), (fights, 21));
        assert_eq!(rounds.longest, 21);
    }
    let fight = AnyFight::replay(one_throw, 1, 0);
    assert_eq!((fight.prompt(), fight.view(Audience::Gm).round), (&STALEMATE, 21));
}

#[test]
fn people_play_on_through_a_deadlock_which_the_gm_can_break() {
    let mut fight = AnyFight::start(duel("pwc", "..~..", "hearts = 30", ""), 1, Dice::Rolled);
    for _ in 0..60 {
        fight.apply(Command::Auto).unwrap();
    }
    assert!(fight.is_deadlocked() && fight.prompt().fighter().is_some());
    let mut ferried = fight.clone();
    let (fighter, square) = (fracas_engine::FighterId(0), Square::new(3, 0));
    ferried.apply(Command::Gm(Change::Place { fighter, square, from: None })).unwrap();
    let keys = serde_json::from_str(r#"{ "map": "....." }"#).unwrap();
    fight.apply(Command::Gm(Change::Terms { keys })).unwrap();
    for fight in [fight, ferried] {
        assert!(forecast(&fight.position(), 100, 1, |_| true).heroes.value > 0.9);
    }
}
