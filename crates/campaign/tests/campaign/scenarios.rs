//! A scenario stays whole while the campaign changes around it.

use fracas_campaign::{Actor, Campaign, Command, DocumentId, Kind, examples};
use fracas_engine::Square;
use fracas_games::GameId;
use serde_json::{Value, json};

use crate::support::{Checked, keys};

const MAP: &str = "........\n........\n........\n........\n";

/// PWC's sample, with a vault that names its own key, condition and creature, and one of the party.
fn vault() -> (Checked, DocumentId) {
    let mut campaign = Checked::sample_of("pwc");
    campaign.edit(DocumentId(1), json!({ "name": "Ula" }));
    campaign.add(Kind::Gear, json!({ "list": "items", "name": "Brass key" }));
    campaign.add(Kind::Gear, json!({ "list": "conditions", "name": "Soaked" }));
    campaign.add(Kind::Creature, json!({ "name": "Eel" }));
    let body = json!({
        "name": "Vault", "map": MAP, "fog": true,
        "walls": [[[4, 0], [4, 1]], [[4, 2], [4.125, 4]]],
        "doors": [{ "name": "Gate", "from": [4, 1], "to": [4, 2], "key": "Brass key" }],
        "zones": [{ "name": "Exit", "squares": [[7, 0]] }],
        "chests": [{ "at": [0, 3], "items": ["brass-key"] }],
        "piles": [{ "at": [1, 3], "items": [{ "use": "brass-key", "quantity": 2 }] }],
        "traps": [{ "at": [5, 1], "effects": [{ "inflict": "soaked" }] }],
        "challenges": [{
            "name": "Valve", "virtue": "power",
            "takes": [{ "item": "Brass key" }, { "condition": "soaked" }],
        }],
        "objectives": [
            { "defeat": ["Eel"] },
            { "reach": "Exit", "who": ["Ula"] },
            { "side": "foes", "defeat": ["Ula"] },
        ],
        "foes": [
            { "use": "eel", "at": [6, 2], "unaware": true, "guards": "Exit" },
            { "use": "raider", "at": [7, 3], "arrives": "Eel" },
            { "use": "brute", "at": [5, 3], "arrives": "Ula" },
        ],
    });
    let vault = campaign.add(Kind::Encounter, body);
    campaign.setup(vault).unwrap();
    (campaign, vault)
}

#[test]
fn every_rename_reaches_the_scenario() {
    let (mut campaign, vault) = vault();
    let mut expected = campaign.body(vault).to_string();
    for (was, name) in
        [("Brass key", "Iron key"), ("Soaked", "Wet"), ("Eel", "Pike"), ("Ula", "Una")]
    {
        let revision = campaign.get(vault).revision;
        campaign.edit(campaign.id(was), json!({ "name": name }));
        let id = |name: &str| format!("{:?}", name.to_lowercase().replace(' ', "-"));
        expected = expected.replace(was, name).replace(&id(was), &id(name));
        assert_eq!(campaign.body(vault).to_string(), expected);
        assert!(campaign.get(vault).revision > revision);
        campaign.setup(vault).unwrap();
    }
}

#[test]
fn the_gm_hears_what_a_deletion_would_break() {
    let (mut campaign, vault) = vault();
    for name in ["Brass key", "Soaked", "Eel", "Ula"] {
        let id = campaign.id(name);
        let uses = campaign.uses(campaign.get(id));
        assert!(
            matches!(&uses[..], [it] if it.effect.starts_with("Vault cannot start")),
            "{uses:?}"
        );
        campaign.gm(Command::Delete(id));
        assert!(campaign.setup(vault).unwrap_err().to_string().contains(name), "{name}");
        campaign.gm(Command::Restore(id));
    }
    assert_eq!(campaign.uses(campaign.get(DocumentId(2))), []);
}

#[test]
fn an_export_carries_the_whole_scenario() {
    let (campaign, vault) = vault();
    let copy = campaign.reimported();
    assert_eq!(copy.body(copy.id("Vault")), campaign.body(vault));

    let mut elsewhere = Checked::sample_of("pwc");
    elsewhere.edit(DocumentId(1), json!({ "name": "Ula" }));
    elsewhere.import(&campaign.export_encounter(vault).unwrap().to_toml());
    assert_eq!(elsewhere.setup(elsewhere.id("Vault")).unwrap(), campaign.setup(vault).unwrap());
}

#[test]
fn an_objective_keeps_to_its_fighters_as_they_are_numbered_afresh() {
    let raiders = |count: u32| json!({ "use": "raider", "count": count });
    let scout = json!({ "use": "raider", "hearts": 1 });
    for (named, before, after, expected) in [
        ("Raider 3", json!([scout, raiders(2)]), json!([raiders(2)]), json!(["Raider 2"])),
        ("Raider", json!([raiders(1)]), json!([raiders(3)]), json!(["Raider"])),
        ("Raider 3", json!([raiders(3)]), json!([raiders(1)]), json!(["Raider"])),
        (
            "Raider",
            json!([raiders(2)]),
            json!([{ "use": "raider", "count": 2, "name": "Thug" }]),
            json!(["Thug 1", "Thug 2"]),
        ),
    ] {
        let mut campaign = Checked::sample_of("pwc");
        let body = json!({ "name": "Pit", "foes": before, "objectives": [{ "defeat": [named] }] });
        let pit = campaign.add(Kind::Encounter, body);
        campaign.edit(pit, json!({ "foes": after }));
        assert_eq!(campaign.body(pit)["objectives"][0]["defeat"], expected);
    }
}

#[test]
fn a_scene_needs_a_map_or_an_objective_but_no_foes() {
    let mut campaign = Checked::sample();
    let survive = json!({ "objectives": [{ "survive": 2 }] });
    for (body, starts) in [(json!({}), false), (json!({ "map": MAP }), true), (survive, true)] {
        let scene = campaign.gm(Command::AddEncounter(keys(body))).document.unwrap();
        let layout = campaign.layout(scene, &campaign.library().unwrap()).unwrap();
        assert_eq!((campaign.start(scene).is_ok(), layout.lack.is_none()), (starts, starts));
        assert_eq!(layout.fighters.len(), 4);
    }
}

#[test]
fn everyone_is_still_laid_out_while_the_scenario_is_at_fault() {
    let (mut campaign, vault) = vault();
    campaign.edit(vault, json!({ "zones": null }));
    let layout = campaign.layout(vault, &campaign.library().unwrap()).unwrap();
    assert!(layout.problems[0].contains("no zone is called `Exit`"), "{:?}", layout.problems);
    assert_eq!((layout.fighters.len(), layout.fighters[4].at), (7, Some(Square::new(6, 2))));
}

#[test]
fn a_part_in_a_scenario_stays_off_a_sheet() {
    let mut campaign = Checked::sample();
    let body = json!({ "name": "Hound", "arrives": 2, "guards": "Gate", "unaware": true });
    let hound = campaign.add(Kind::Follower, body);
    assert_eq!(campaign.body(hound), json!({ "name": "Hound" }));
}

#[test]
fn heroes_with_no_square_start_in_the_room_of_one_who_has() {
    let mut campaign = Checked::sample_of("pwc");
    let body = json!({
        "name": "Cell", "map": MAP, "walls": [[[6, 0], [6, 4]]],
        "heroes": [{ "name": "Guide", "at": [6, 0] }],
    });
    let cell = campaign.add(Kind::Encounter, body);
    let layout = campaign.layout(cell, &campaign.library().unwrap()).unwrap();
    assert_eq!(layout.fighters.iter().filter(|it| it.at.unwrap().x >= 6).count(), 5);
}

#[test]
fn a_party_of_any_size_can_take_on_each_example_from_its_heroes_squares() {
    for (&game, size) in GameId::ALL.iter().flat_map(|game| [(game, 1), (game, 6)]) {
        let mut campaign = Campaign::new(game, "Old").unwrap();
        for nth in 0..size {
            let body = keys(json!({ "name": format!("Hero {nth}") }));
            campaign.apply(Actor::Gm, Command::Add { kind: Kind::Character, body }).unwrap();
        }
        for (name, example) in examples(game) {
            let added = campaign.apply(Actor::Gm, Command::AddExample(name.to_owned())).unwrap();
            let start = campaign.start(added.document.unwrap());
            let setup =
                json!(start.unwrap_or_else(|why| panic!("{name}: {why}")).encounter.setup());
            assert_eq!(setup["fighters"][0]["at"], json!(example.heroes[0].square(0)), "{name}");
            let written = json!(example);
            for key in ["fog", "walls", "zones"] {
                assert_eq!(setup[key], written[key], "{name}: {key}");
            }
            let count = |of: &Value, key: &str| of[key].as_array().map(Vec::len);
            for key in ["doors", "chests", "traps", "challenges", "objectives"] {
                assert_eq!(count(&setup, key), count(&written, key), "{name}: {key}");
            }
        }
    }
}

#[test]
fn the_samples_have_two_adventures_each() {
    for (game, adventures) in
        [("pwc", ["drowned-shrine", "toll-tower"]), ("acid-age", ["hold-the-camp", "bone-cave"])]
    {
        let campaign = Checked::sample_of(game);
        for adventure in adventures {
            let (_, example) = examples(campaign.game).find(|it| it.0 == adventure).unwrap();
            campaign.start(campaign.id(&example.name)).unwrap();
        }
    }
}
