//! What a fight stores.

use fracas_engine::FighterId;
use fracas_engine::fight::{Audience, Change, Command, Dice};
use fracas_files::load_fight;
use fracas_games::AnyFight;
use serde_json::{Map, Value, json};

use crate::table::{encounter, keys};

const ARMIES: [[&str; 2]; 2] = [["pwc", "raider"], ["acid-age", "gnoll"]];

fn battle([game, creature]: [&str; 2], fighters: usize) -> AnyFight {
    let (map, count) = ((".".repeat(40) + "\n").repeat(30), fighters / 2 - 1);
    let side = |name, row| {
        format!(
            "[{{ name = '{name}', at = [20, {row}] }}, {{ use = '{creature}', count = {count} }}]"
        )
    };
    let (heroes, foes) = (side("Tarn", 0), side("Adder", 1));
    let terms = format!("game = '{game}'\nfirst = 'heroes'\ntactics = 'basic'\nmap = '''{map}'''");
    AnyFight::start(
        encounter(&format!("{terms}\nheroes = {heroes}\nfoes = {foes}")),
        1,
        Dice::Rolled,
    )
}

#[test]
fn a_record_is_no_larger_for_the_fighters_that_it_leaves_alone() {
    let (fighter, sheet) = (FighterId(0), keys(json!({ "speed": 9 })));
    let crow = json!({ "name": "Crow", "side": "foes", "at": [5, 5] });
    let commands = [
        Command::Gm(Change::Edit { fighter, sheet, state: Map::new() }),
        Command::Gm(Change::Add { fighters: vec![crow] }),
        Command::Gm(Change::Terms { keys: keys(json!({ "tactics": "smart" })) }),
        Command::Skip,
        Command::Gm(Change::GiveTurn { fighter }),
        Command::Auto,
    ];
    for army in ARMIES {
        let mut fights = [20, 200].map(|fighters| battle(army, fighters));
        for command in &commands {
            let [small, large] = fights.each_mut().map(|fight| {
                fight.apply(command.clone()).unwrap();
                fight.save_record(fight.head() - 1).len()
            });
            // An id has one more digit.
            assert!(large <= small + 10, "{command:?}: {small} bytes, and {large}");
        }
    }
}

#[test]
fn a_whole_fight_of_160_takes_under_8_mb_and_opens_at_any_record() {
    for [game, creature] in ARMIES {
        // Without a map, as finding paths would take most of the time.
        let side = format!("[{{ use = '{creature}', count = 80 }}]");
        let file = format!("game = '{game}'\ntactics = 'basic'\nheroes = {side}\nfoes = {side}");
        let (mut fight, mut views) = (AnyFight::start(encounter(&file), 1, Dice::Rolled), vec![]);
        while fight.apply(Command::Auto).is_ok() {
            if fight.head() % 80 == 1 {
                views.push((fight.head(), fight.view(Audience::Gm)));
            }
        }
        let saved = fight.save();
        assert!(saved.len() < 8_000_000 && views.len() > 1, "{} bytes", saved.len());
        let mut opened = load_fight(&saved).unwrap();
        assert_eq!(opened.view(Audience::Gm), fight.view(Audience::Gm));
        for (head, view) in views {
            opened.rewind(head).unwrap();
            assert_eq!(opened.view(Audience::Gm), view);
        }
    }
}

#[test]
fn a_fight_opens_from_its_last_snapshot() {
    let mut fight = battle(ARMIES[0], 4);
    (0..40).for_each(|_| _ = fight.apply(Command::Skip).unwrap());
    let mut saved: Value = serde_json::from_str(&fight.save()).unwrap();
    saved["journal"][5]["delta"].take();
    let mut opened = load_fight(&saved.to_string()).unwrap();
    assert_eq!(opened.view(Audience::Gm), fight.view(Audience::Gm));
    assert_eq!(opened.rewind(7).unwrap_err().to_string(), "its journal has no state at record 7");
}
