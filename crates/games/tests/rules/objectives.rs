//! Objectives, waves and guards.

use fracas_engine::fight::{Audience, Change};
use fracas_engine::{Ending, Status};
use fracas_testing::{cites, covers};
use serde_json::json;

use crate::table::{Table, keys};

fn progress(table: &Table) -> Vec<String> {
    let objectives = table.fight.view(Audience::Players).scene.unwrap().objectives;
    objectives
        .iter()
        .map(|it| format!("{}: {} of {}", it.text, it.progress.now, it.progress.full))
        .collect()
}

#[test]
fn defeat_takes_all_whom_it_names_and_a_ward_can_lose_the_fight() {
    cites!("objective");
    let fight = "objectives = [{ defeat = ['Raider'] }, { side = 'foes', defeat = ['Ward'] }]
        heroes = { Tarn = {}, Ward = {} }
        foes = { 'Raider 1' = {}, 'Raider 2' = {}, Ogre = {} }";
    let mut table = Table::pwc(fight);
    table.edit("Raider 1", json!({ "hearts": 0 }));
    assert_eq!(progress(&table), ["Defeat Raider: 1 of 2", "Defeat Ward: 0 of 1"]);
    assert_eq!(table.edit("Raider 2", json!({ "status": "fled" })).ending(), Some(Ending::Heroes));
    table.logged("objective", "The heroes win. Objective of the heroes: Defeat Raider");

    assert_eq!(Table::pwc(fight).edit("Ward", json!({ "status": "fled" })).ending(), None);
    assert_eq!(Table::pwc(fight).edit("Ward", json!({ "hearts": 0 })).ending(), Some(Ending::Foes));
}

#[test]
fn an_objective_keeps_whom_it_names_through_a_rename() {
    covers!("objective");
    let mut table = Table::pwc(
        "objectives = [{ defeat = ['Chief'] }]\nheroes.Tarn = {}\nfoes = { Chief = {}, Thug = {} }",
    );
    let (fighter, sheet) = (table.id("Chief"), keys(json!({ "name": "Old Fang" })));
    table.gm(Change::Edit { fighter, sheet, state: Default::default() });
    assert_eq!(table.edit("Old Fang", json!({ "hearts": 0 })).ending(), Some(Ending::Heroes));
}

#[test]
fn survive_is_met_as_its_round_ends_and_both_at_once_is_a_stalemate() {
    covers!("objective");
    for (more, ending) in
        [("", Ending::Heroes), (", { side = 'foes', survive = 2 }", Ending::Stalemate)]
    {
        let mut table = Table::pwc(&format!(
            "objectives = [{{ survive = 2 }}{more}]\nheroes.Tarn = {{}}\nfoes.Brute = {{}}"
        ));
        table.play("Tarn: wait; Brute: wait; Tarn: wait");
        assert_eq!((table.ending(), &*progress(&table)[0]), (None, "Survive 2 rounds: 1 of 2"));
        assert_eq!(table.play("Brute: wait").ending(), Some(ending));
    }
}

#[test]
fn reach_needs_everyone_or_those_named_and_beating_the_foes_is_not_enough() {
    covers!("objective");
    let fight = |who| {
        Table::pwc(&format!(
            "map = 'T........B M.........'
            zones = [{{ name = 'Exit', squares = [[2, 0], [2, 1]] }}]
            objectives = [{{ reach = 'Exit', {who} }}]
            heroes = {{ Tarn = {{}}, Mira = {{}} }}
            foes.Brute = {{}}"
        ))
    };
    let mut all = fight("");
    assert_eq!(all.play("Tarn: move to 2,0").ending(), None);
    assert_eq!(all.play("Mira: move to 2,1").ending(), Some(Ending::Heroes));
    assert_eq!(fight("who = ['Tarn']").play("Tarn: move to 2,0").ending(), Some(Ending::Heroes));
    assert!(fight("").edit("Brute", json!({ "hearts": 0 })).is_exploring());
}

#[test]
fn hold_counts_rounds_running_and_an_enemy_in_the_zone_starts_it_again() {
    covers!("objective");
    let mut table = Table::acid(
        "map = 'K...G'
        zones = [{ name = 'Altar', squares = [[0, 0], [1, 0]] }]
        objectives = [{ hold = 'Altar', rounds = 2 }]
        heroes.Krag = {}
        foes.Gnoll = {}",
    );
    table.play("Krag: end turn; Gnoll: end turn");
    assert_eq!(progress(&table), ["Hold Altar for 2 rounds: 1 of 2"]);
    table.play("Krag: end turn; Gnoll: move to 1,0; Gnoll: end turn");
    assert_eq!(progress(&table), ["Hold Altar for 2 rounds: 0 of 2"]);
    table.play("Krag: end turn; Gnoll: move to 4,0; Gnoll: end turn; Krag: end turn");
    assert_eq!(
        (table.ending(), table.play("Gnoll: end turn").ending()),
        (None, Some(Ending::Heroes))
    );
}

#[test]
fn a_challenge_takes_its_costs_and_completes_an_objective() {
    cites!("challenge", "attempt-cost");
    let mut table = Table::acid(
        "objectives = [{ complete = 'Fire' }]
        heroes.Krag = { primal = 2, items = [{ name = 'Tinder', quantity = 2 }] }
        foes.Gnoll = {}
        [[challenges]]
        name = 'Fire'
        stat = 'primal'
        successes = 2
        takes = [{ item = 'Tinder' }, { life = 1, condition = 'marked', on-failure = true }]",
    );
    table.play("Krag: attempt fire; Krag: 1 6");
    assert_eq!((table.life("Krag"), table.supply("Krag", "Tinder")), (3, 1));
    table.logged("attempt-cost", "Fire: Krag is now Marked");
    let undone = Table { fight: table.fight.clone() };
    table.play("Gnoll: end turn; Krag: attempt fire; Krag: 7 1; Gnoll: end turn");
    assert_eq!(
        (table.life("Krag"), table.refusal("attempt fire")),
        (3, "That takes Tinder".into())
    );
    let mut table = undone;
    assert_eq!(
        table.play("Gnoll: end turn; Krag: attempt fire; Krag: 7 9").ending(),
        Some(Ending::Heroes)
    );
}

#[test]
fn a_wave_keeps_its_side_in_the_fight_and_comes_unsurprised_in_its_place() {
    cites!("wave");
    let mut table = Table::pwc(
        "map = 'T..O.S'
        surprised = 'foes'
        heroes.Tarn = {}
        foes = { Ogre = { arrives = 2 }, Scout = {} }",
    );
    assert!(table.fight.view(Audience::Players).fighters.iter().all(|it| it.name != "Ogre"));
    assert_eq!(table.conditions("Ogre"), ["Arrives in round 2"]);
    assert_eq!(table.edit("Scout", json!({ "hearts": 0 })).ending(), None);
    assert_eq!(table.play("Tarn: move to 3,0").fighter("Ogre").squares[0].x.abs_diff(3), 1);
    assert_eq!((table.view().round, table.conditions("Ogre")), (2, vec![]));
    assert_eq!(table.play("Tarn: wait").turn(), "Ogre");
}

#[test]
fn with_no_enemy_standing_basic_does_nothing() {
    covers!("wave");
    let mut table =
        Table::pwc("tactics = 'basic'\nheroes.Tarn = { wounds = 1 }\nfoes.Ogre = { arrives = 2 }");
    table.play("Tarn: auto").logged("wave", "Tarn waits");
    assert_eq!((table.life("Tarn"), table.status("Ogre")), (2, Status::Standing));
}

#[test]
fn a_wave_may_wait_for_a_door_a_zone_that_is_crossed_or_a_fall() {
    covers!("wave");
    let mut table = Table::pwc(
        "map = 'T........S DZF.......'
        doors = [{ name = 'Gate', from = [4, 0], to = [4, 1] }]
        zones = [{ name = 'Mat', squares = [[1, 0], [1, 1]] }]
        heroes.Tarn = {}
        foes = { Scout = { hearts = 1 }, Doorman = { arrives = 'Gate' }, Zealot = { arrives = 'Mat' }, Fury = { arrives = 'Scout' } }",
    );
    let statuses = |table: &Table| {
        ["Doorman", "Zealot", "Fury"].map(|it| table.status(it) == Status::Standing)
    };
    assert_eq!(statuses(table.play("Tarn: move to 3,0")), [false, true, false]);
    assert_eq!(
        statuses(table.play("Scout: wait; Zealot: wait; Tarn: open gate")),
        [true, true, false]
    );
    assert_eq!(statuses(table.edit("Scout", json!({ "hearts": 0 }))), [true; 3]);
}

#[test]
fn the_fall_of_the_last_foe_does_not_end_a_fight_that_it_brings_another_to() {
    covers!("wave");
    let mut table =
        Table::pwc("heroes.Tarn = {}\nfoes = { Egg = { hearts = 1 }, Wyrm = { arrives = 'Egg' } }");
    table.play("Tarn: attack Egg; Egg: defend; Tarn: d6 6; Egg: d6 1");
    assert_eq!((table.ending(), table.status("Wyrm")), (None, Status::Standing));
}

#[test]
fn a_guard_keeps_to_its_zone_until_it_is_hurt_from_out_of_reach() {
    cites!("posture");
    for tactics in ["basic", "smart"] {
        let mut table = Table::pwc(&format!(
            "map = 'T......G'
            tactics = '{tactics}'
            rules.without = ['rest']
            zones = [{{ name = 'Post', squares = [[7, 0]] }}]
            heroes.Tarn = {{ weapons = ['bow'] }}
            foes.Guard = {{ guards = 'Post', hearts = 9, power = 'd12' }}"
        ));
        table.play("Tarn: attack Guard; Guard: defend; Tarn: d6 1; Guard: auto");
        assert!(table.fighter("Guard").squares[0].x >= 6, "{tactics}");
        table.play("Tarn: attack Guard; Guard: defend; Tarn: d6 6 1; Guard: d6 1");
        table.logged("posture", "Guard is drawn out");
        let suggestion = json!(table.fight.suggestion());
        let charges = suggestion["offer"].as_str().unwrap().starts_with("charge");
        let leaves = suggestion["square"][0].as_u64().is_some_and(|x| x < 6);
        assert!(charges || leaves, "{tactics}: {suggestion}");
    }
}
