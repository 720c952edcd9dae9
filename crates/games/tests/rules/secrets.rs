//! What players are not told of the hidden, and of the GM's notes.

use fracas_engine::Square;
use fracas_engine::fight::{Audience, Change, Command, Dice};
use fracas_games::AnyFight;
use fracas_testing::covers;
use serde_json::{Map, json};

use crate::table::{Table, encounter, keys};

const AMBUSH: &str = "map = 'TA.L'
    heroes.Tarn = {}
    foes.Adder = { description = 'It bites' }
    foes.Lurker = { hidden = true }";

fn told(table: &Table) -> Vec<String> {
    table.fight.log(Audience::Players).map(|(_, line)| line.text.clone()).collect()
}

fn names(table: &Table, audience: Audience) -> Vec<String> {
    table.fight.view(audience).fighters.into_iter().map(|fighter| fighter.name).collect()
}

fn against(game: &str, foes: &str, seed: u64) -> Table {
    let file = format!("game = '{game}'\nheroes = [{{ name = 'Tarn' }}]\nfoes = [{foes}]");
    Table { fight: AnyFight::start(encounter(&file), seed, Dice::Rolled) }
}

#[test]
fn a_foes_description_and_the_gms_edit_of_it_are_kept_from_players() {
    let mut table = Table::pwc(AMBUSH);
    let before = (table.fight.view(Audience::Players), told(&table));
    assert_eq!(before.0.fighters[1].description, "");
    let sheet = keys(json!({ "description": "It fears fire" }));
    table.gm(Change::Edit { fighter: table.id("Adder"), sheet, state: Map::new() });
    assert_eq!(table.view().fighters[1].description, "It fears fire");
    assert_eq!((table.fight.view(Audience::Players), told(&table)), before);

    let sheet = keys(json!({ "description": "It fears water", "hearts": 9 }));
    table.gm(Change::Edit { fighter: table.id("Adder"), sheet, state: Map::new() });
    let line = told(&table).pop().unwrap();
    assert!(line.contains('9') && !told(&table).concat().contains("water"), "{line}");
}

#[test]
fn an_edit_that_moves_the_odds_is_no_secret_though_it_shows_on_no_card() {
    let mut table = Table::pwc("heroes.Tarn = { weapons = [{ name = 'Stick' }] }\nfoes.Adder = {}");
    let (odds, head) = (table.odds("attack Adder"), table.fight.head_for(Audience::Players));
    let sheet = keys(json!({ "weapons": [{ "name": "Stick", "damage": 2 }] }));
    table.gm(Change::Edit { fighter: table.id("Tarn"), sheet, state: Map::new() });
    assert_ne!(table.odds("attack Adder"), odds);
    assert_eq!(table.fight.head_for(Audience::Players), head + 1);
}

#[test]
fn a_secret_change_calls_no_action_off_and_is_undone_with_the_action_around_it() {
    covers!("gm", "hidden");
    let mut table = Table::pwc(AMBUSH);
    let (start, fighter) = (table.view(), table.id("Lurker"));
    let asked = table.play("Tarn: attack Adder").fight.prompt().clone();
    let place = Change::Place { fighter, square: Square::new(2, 0), from: None };
    assert_eq!(*table.gm(place).fight.prompt(), asked);
    assert!(table.fight.undo() && *table.fight.prompt() == asked && table.fight.redo());

    let end = table.play("Adder: defend; Tarn: d6 1").view();
    assert!(!told(&table).concat().contains("calls off"));
    assert!(table.fight.undo() && table.view() == start);
    assert!(table.fight.redo() && table.view() == end);
}

#[test]
fn the_hidden_roll_without_a_prompt_and_cannot_be_removed_from_among_the_rolls() {
    let file = "game = 'pwc'\nsurprised = 'roll'\nheroes = [{ name = 'Tarn' }]
        foes = [{ name = 'Lurker', hidden = true }, { name = 'Adder' }]";
    let mut table = Table { fight: AnyFight::start(encounter(file), 1, Dice::ByHand) };
    table.fight.apply(Command::Faces { faces: vec![6] }).unwrap();
    assert_eq!(table.fight.prompt().fighter(), Some(table.id("Adder")));
    let remove = Command::Gm(Change::Remove { fighter: table.id("Lurker") });
    assert!(table.fight.apply(remove.clone()).unwrap_err().to_string().contains("after them"));
    assert!(table.play("Adder: d6 6").fight.apply(remove).is_ok());
}

#[test]
fn the_hidden_win_their_share_of_ties() {
    let foes = "{ name = 'Lurker', hidden = true }, { name = 'Adder' }";
    let mut firsts = [0; 3];
    for seed in 0..1500 {
        firsts[against("acid-age", foes, seed).view().order[0].index()] += 1;
    }
    // A third each, to within four standard deviations of 18.
    assert!(firsts.iter().all(|first| (427..=573).contains(first)), "{firsts:?}");
}

#[test]
fn one_who_falls_while_hidden_is_never_seen() {
    covers!("hidden");
    let mut table = Table::pwc(AMBUSH);
    table.edit("Lurker", json!({ "hearts": 0 }));
    table.logged("hidden", "Lurker is out of the fight, unseen");
    let corpse = json!({ "name": "Bat", "side": "foes", "hidden": true, "wounds": 3 });
    table.gm(Change::Add { fighters: vec![corpse] });
    assert_eq!(names(&table, Audience::Players), ["Tarn", "Adder"]);
    assert_eq!(told(&table), told(&Table::pwc(AMBUSH)));

    let table = against("pwc", "{ name = 'Adder' }, { hidden = true, wounds = 3 }", 1);
    assert_eq!(names(&table, Audience::Players), ["Tarn", "Adder"]);
}

#[test]
fn hiding_a_foe_that_has_fought_leaves_the_players_their_lines() {
    let mut table = Table::pwc(AMBUSH);
    let before = told(table.play("Tarn: attack Adder; Adder: defend; Tarn: d6 1"));
    assert!(before.concat().contains("Tarn attacks Adder"));
    table.gm(Change::Hide { fighter: table.id("Adder") });
    assert_eq!(told(&table)[..before.len()], before);
}

#[test]
fn no_number_tells_of_a_hidden_namesake() {
    let foes = "{ use = 'raider', count = 2, hidden = true }, { use = 'raider' }";
    let mut table = against("pwc", foes, 1);
    assert_eq!(names(&table, Audience::Gm), ["Tarn", "Raider 2", "Raider 3", "Raider"]);

    table.gm(Change::Add { fighters: vec![json!({ "name": "Raider", "side": "foes" })] });
    assert_eq!(names(&table, Audience::Players), ["Tarn", "Raider", "Raider 2"]);
    table.gm(Change::Reveal { fighter: table.id("Raider 4") });
    assert_eq!(names(&table, Audience::Players), ["Tarn", "Raider 3", "Raider", "Raider 2"]);

    // One that players have seen keeps its name for them.
    table.gm(Change::Hide { fighter: table.id("Raider 3") });
    table.gm(Change::Reveal { fighter: table.id("Raider 4") });
    assert_eq!(names(&table, Audience::Players), ["Tarn", "Raider 4", "Raider", "Raider 2"]);
}

#[test]
fn a_commander_who_is_renumbered_keeps_its_mob() {
    let foes = "{ name = 'Chief', presence = 2, count = 2, hidden = true },
        { name = 'Spears', mob = 2, commander = 'Chief 2' }";
    let mut table = against("acid-age", foes, 1);
    let chief = table.id("Chief 2");
    let fighters = table.gm(Change::Reveal { fighter: chief }).view().fighters;
    assert_eq!(
        (&*fighters[chief.index()].name, fighters[3].card.commander),
        ("Chief", Some(chief))
    );
}
