//! What the party meets, the fight that comes of it, and what that leaves.

use fracas_campaign::{Actor, Aftermath, Command, Handover, Kind, Start};
use fracas_engine::fight::{self, Audience, Change, Dice};
use fracas_engine::{Side, Status};
use fracas_games::AnyFight;
use fracas_testing::cites;
use serde_json::json;

use super::{Trek, UNDO, land_edit};
use crate::support::ANN;

/// The GM kills every foe.
fn won(Start { encounter, seating, .. }: Start) -> (AnyFight, fracas_campaign::Seating) {
    let mut fight = AnyFight::start(encounter, 1, Dice::Rolled);
    for foe in fight.view(Audience::Gm).fighters.iter().filter(|it| it.side == Side::Foes) {
        let edit =
            json!({ "change": "edit", "fighter": foe.id, "state": { "status": Status::Dead } });
        let change: Change = serde_json::from_value(edit).unwrap();
        fight.apply(fight::Command::Gm(change)).unwrap();
    }
    (fight, seating)
}

fn finish(trek: &mut Trek, (fight, seating): &mut (AnyFight, fracas_campaign::Seating)) {
    seating.write_back = trek.gm(Command::Finish(Aftermath::of(fight, seating))).write_back;
}

#[test]
fn a_die_at_or_below_the_frequency_brings_an_encounter_that_only_the_gm_hears_of() {
    cites!("acid.wandering");
    let mut trek = Trek::new("");
    let enter = |to, die| json!({ "do": "travel", "to": to, "die": die });
    // A forest's frequency is 2.
    assert!(trek.act(enter("B1", 3)).ends_with("Nothing wanders by."));
    assert_eq!(trek.act(enter("A1", 1)), "The party crosses forest to the camp (A1).");
    assert!(trek.act(enter("B1", 2)).contains("A wandering encounter: "));
    let name = trek.view()["meeting"]["name"].take();
    let forest = trek.view()["terrains"]
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["name"] == "Forest")
        .cloned();
    assert!(forest.unwrap()["encounters"].as_array().unwrap().contains(&name));
    let player = Actor::Player(ANN);
    let seen = json!([trek.travel_view(player).unwrap(), Vec::from_iter(trek.journal(player))]);
    assert!(!seen.to_string().contains(name.as_str().unwrap()));
    assert_eq!(trek.refusal(enter("C1", 10)), "The party has run into something.");
    trek.act(json!({ "do": "avoid" }));
    trek.walk("C1");
}

#[test]
fn every_wandering_encounter_starts_on_ground_that_is_like_its_terrain() {
    let mut trek = Trek::new("");
    for terrain in trek.travel_view(Actor::Gm).unwrap().terrains {
        trek.gm(land_edit(json!({ "do": "paint", "terrain": terrain.name, "hexes": ["A1"] })));
        let written = trek.library().unwrap().get("terrains", &terrain.name).unwrap().clone();
        for (seed, title) in (0..).zip(terrain.encounters) {
            trek.act(json!({ "do": "meet", "wandering": title }));
            let start = trek.start_meeting(seed).unwrap();
            assert_eq!((start.encounter.name(), start.encounter.warnings()), (&*title, &[][..]));
            let setup = json!(start.encounter.setup());
            assert!(setup["surprised"].as_str().unwrap().ends_with("roll"));
            for (square, key) in [('#', "walls"), ('~', "water")] {
                let squares = setup["map"].as_str().unwrap().matches(square).count() as f64;
                let wanted = written[key].as_f64().unwrap_or(0.0) / 100.0 * 18.0 * 12.0;
                assert!((wanted * 0.5 - 1.0..=wanted).contains(&squares), "{title}: {key}");
            }
        }
    }
}

#[test]
fn two_entries_of_one_creature_are_two_encounters() {
    let mut trek = Trek::new(
        r#"[[terrains]]
        name = "Forest"
        encounters = [{ creature = "raptor" }, { creature = "raptor", stalks = true }]"#,
    );
    for (title, surprised) in [("Raptor", "roll"), ("Raptor #2", "foes-roll")] {
        trek.act(json!({ "do": "meet", "wandering": title }));
        assert_eq!(json!(trek.start_meeting(1).unwrap().encounter.setup())["surprised"], surprised);
    }
}

#[test]
fn a_slain_beast_gives_its_health_in_food_and_its_size_in_hides_and_bones_or_half() {
    cites!("acid.forage");
    // A cave bear has Health 10 and size 2, and each of two dire wolves Health 3.
    for (title, faces, cuts) in [
        ("Cave Bear", [7, 2], "10 Food, 2 Hide, 2 Bone"),
        ("Cave Bear", [6, 2], "5 Food, 1 Hide, 1 Bone"),
        ("2 × Dire Wolf", [7, 2], "6 Food, 2 Hide, 2 Bone"),
        ("Needleteeth (6 figures)", [1, 1], "3 Food, 3 Hide, 3 Bone"),
    ] {
        let mut trek = Trek::new("");
        trek.walk("B1");
        trek.act(json!({ "do": "meet", "wandering": title }));
        let mut fight = won(trek.start_meeting(1).unwrap());
        finish(&mut trek, &mut fight);
        let view = trek.view();
        assert_eq!(
            (&view["meeting"], view["trek"]["carcasses"].as_array().unwrap().len()),
            (&json!(null), 1)
        );
        trek.act(view["trek"]["party"][0]["work"][0]["action"].clone());
        trek.roll(&faces);
        assert_eq!(trek.things("Ash"), cuts);
    }
}

#[test]
fn undoing_finish_brings_the_meeting_back_and_meat_is_not_given_twice() {
    let mut trek = Trek::new("");
    trek.act(json!({ "do": "meet", "wandering": "Cave Bear" }));
    let mut fight = won(trek.start_meeting(1).unwrap());
    let undo = |trek: &mut Trek, seating: &mut fracas_campaign::Seating| {
        seating.write_back =
            trek.gm(Command::UndoFinish(seating.write_back.take().unwrap())).write_back;
    };
    finish(&mut trek, &mut fight);
    assert!(trek.apply(Actor::Gm, UNDO).unwrap_err().to_string().contains("undo its Finish"));
    undo(&mut trek, &mut fight.1);
    assert_eq!(trek.view()["undo"]["text"], "The GM brings on Cave Bear.");
    let view = trek.view();
    assert_eq!(
        [&view["meeting"]["name"], &view["trek"]["carcasses"]],
        [&json!("Cave Bear"), &json!([])]
    );
    finish(&mut trek, &mut fight);
    let butcher = trek.view()["trek"]["party"][0]["work"][0]["action"].take();
    trek.act(butcher);
    trek.roll(&[7, 7]);
    undo(&mut trek, &mut fight.1);
    assert_eq!(trek.view()["undo"], json!(null));
    finish(&mut trek, &mut fight);
    assert_eq!(trek.view()["trek"]["carcasses"], json!([]));
    assert_eq!(trek.things("Ash"), "10 Food, 2 Hide, 2 Bone");
}

#[test]
fn a_keyed_encounter_waits_until_it_is_won_and_follows_its_name_and_the_bin() {
    let mut trek = Trek::new("[[party]]\nname = \"Birch\"");
    let den = trek.add(Kind::Encounter, json!({ "name": "Den", "foes": ["gnoll"] }));
    trek.gm(land_edit(json!({ "do": "key", "key": { "at": "B1", "encounter": den } })));
    trek.gm(land_edit(json!({ "do": "leave", "who": 2, "stays": true })));
    trek.edit(den, json!({ "name": "Lair" }));
    assert_eq!(trek.use_on_land(trek.get(den)).unwrap(), "Lair will no longer be met at B1.");
    trek.walk("B1");
    assert_eq!(trek.view()["meeting"]["name"], "Lair");
    trek.gm(Command::Delete(den));
    assert_eq!(trek.view()["meeting"], json!(null));
    trek.gm(Command::Restore(den));

    let mut fight = won(trek.start_meeting(1).unwrap());
    let fighters = fight.0.view(Audience::Gm).fighters;
    assert_eq!(Vec::from_iter(fighters.iter().map(|it| &it.name)), ["Ash", "Gnoll"]);
    finish(&mut trek, &mut fight);
    assert_eq!(trek.view()["trek"]["carcasses"], json!([]), "a gnoll is no beast");
    trek.walk("A1");
    assert!(trek.act(json!({ "do": "travel", "to": "B1", "die": 9 })).ends_with("wanders by."));
}

#[test]
fn what_was_passed_by_can_be_met_again_or_won_from_the_list_and_no_other_fight_settles_it() {
    let mut trek = Trek::new("");
    let den = trek.add(Kind::Encounter, json!({ "name": "Den", "foes": ["gnoll"] }));
    trek.gm(land_edit(json!({ "do": "key", "key": { "at": "B1", "encounter": den } })));
    trek.walk("B1");
    trek.act(json!({ "do": "meet", "wandering": "Cave Bear" }));
    let mut other = won(trek.start_meeting(1).unwrap());
    trek.act(json!({ "do": "meet", "wandering": "Pit Viper" }));
    finish(&mut trek, &mut other);
    assert_eq!(trek.view()["meeting"]["name"], "Pit Viper");
    trek.act(json!({ "do": "avoid" }));
    let again = trek.view()["trek"]["keyed"]["action"].take();
    trek.act(again);
    assert_eq!(trek.view()["meeting"]["name"], "Den");
    trek.act(json!({ "do": "avoid" }));
    let mut listed = won(trek.start(den).unwrap());
    finish(&mut trek, &mut listed);
    assert_eq!(trek.view()["land"]["hexes"][1]["key"]["cleared"], true);
}

#[test]
fn a_weapon_that_an_unfinished_fight_has_worn_cannot_be_given_away_new() {
    let mut trek = Trek::new("weapons = [\"spear\", \"club\"]\n[[party]]\nname = \"Birch\"");
    trek.act(json!({ "do": "meet", "wandering": "Cave Bear" }));
    let Start { encounter, seating, .. } = trek.start_meeting(1).unwrap();
    let mut fight = AnyFight::start(encounter, 1, Dice::Rolled);
    let wear = json!({ "change": "edit", "fighter": 0, "state": { "worn": [2, 0] } });
    fight.apply(fight::Command::Gm(serde_json::from_value(wear).unwrap())).unwrap();
    let mut give = |name| {
        let thing = serde_json::from_value(json!({ "list": "weapons", "name": name })).unwrap();
        let unfinished = vec![Aftermath::of(&fight, &seating)];
        let gift = Handover { from: trek.id("Ash"), to: Some(trek.id("Birch")), thing, unfinished };
        trek.apply(Actor::Gm, Command::HandOver(gift)).map(drop).map_err(|why| why.to_string())
    };
    assert_eq!(give("Spear").unwrap_err(), "A fight that is not finished has worn that Spear.");
    assert_eq!(give("Club"), Ok(()));
}
