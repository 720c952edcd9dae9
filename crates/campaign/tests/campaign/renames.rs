//! A rename breaks nothing, however deep in a body the name stands.

use fracas_campaign::{Actor, Campaign, Command, DocumentId, Error, Kind};
use fracas_files::Draft;
use serde_json::{Value, json};

use crate::support::{Checked, patch};

fn add_pit(campaign: &mut Checked, foe: Value) -> DocumentId {
    campaign.add(Kind::Encounter, json!({ "name": "Pit", "foes": [foe] }))
}

fn add_axe(campaign: &mut Checked) -> DocumentId {
    campaign.add(Kind::Gear, json!({ "list": "weapons", "name": "My Axe", "dice": 3 }))
}

/// Roar, and Howl which requires it.
fn add_powers(campaign: &mut Checked) -> [DocumentId; 2] {
    let roar = json!({ "list": "powers", "name": "Roar", "effect": "rout" });
    let howl = json!({ "list": "powers", "name": "Howl", "effect": "rout", "requires": "Roar" });
    [roar, howl].map(|power| campaign.add(Kind::Gear, power))
}

/// Everyone in the Pit as it starts, spelled out.
#[track_caller]
fn fighters(campaign: &Campaign) -> Vec<Value> {
    let pit = campaign.documents.of_kind(Kind::Encounter).find(|it| it.name() == "Pit").unwrap();
    let encounter = campaign.start(pit.id).unwrap().encounter;
    let mut fighters = json!(encounter.setup())["fighters"].as_array().unwrap().clone();
    // The game adds room for those who may join later.
    fighters.retain(|fighter| fighter.get("room").is_none());
    fighters
}

/// The Pit's last foe, who must be the same once the campaign has been exported and imported.
#[track_caller]
fn foe(campaign: &Campaign) -> Value {
    let text = campaign.export().unwrap().to_toml();
    let draft = Draft::from_toml("", &text, None).unwrap();
    let again = Campaign::from_file(&draft, DocumentId(1)).unwrap();
    assert_eq!(again.export().unwrap().to_toml(), text);
    let foe = fighters(campaign).pop().unwrap();
    assert_eq!(fighters(&again).last(), Some(&foe));
    foe
}

fn each(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|it| it[key].clone()).collect()
}

#[test]
fn the_kinds_of_a_mob_follow_their_creature() {
    let mut campaign = Checked::sample();
    let thing = campaign.add(Kind::Creature, json!({ "name": "Tar Thing" }));
    let mob = json!(["Tar Thing", { "use": "tar-thing", "figures": 3 }, "gnoll"]);
    let pit = add_pit(&mut campaign, json!({ "name": "Horde", "mob": mob }));
    assert_eq!(campaign.body(pit)["foes"][0]["mob"], mob);
    campaign.edit(thing, json!({ "name": "Old Ooze" }));
    assert_eq!(each(&foe(&campaign)["mob"], "name"), json!(["Old Ooze", "Old Ooze", "Gnoll"]));
}

#[test]
fn what_a_power_raises_follows_its_creature() {
    let mut campaign = Checked::sample();
    let thing = campaign.add(Kind::Creature, json!({ "name": "Tar Thing" }));
    let power = json!({ "use": "call-back-the-dead", "raises": "Tar Thing" });
    add_pit(&mut campaign, json!({ "name": "Witch", "powers": [power] }));
    campaign.edit(thing, json!({ "name": "Old Ooze" }));
    assert_eq!(foe(&campaign)["powers"][0]["raises"]["name"], "Old Ooze");
}

#[test]
fn gear_is_followed_at_any_depth() {
    let mut campaign = Checked::sample();
    let axe = add_axe(&mut campaign);
    let weapons = json!(["my-axe", { "use": "My Axe", "dice": 2 }]);
    add_pit(&mut campaign, json!({ "mob": [{ "use": "gnoll", "weapons": weapons }] }));
    campaign.edit(axe, json!({ "name": "Old Axe" }));
    let weapons = &foe(&campaign)["mob"][0]["weapons"];
    assert_eq!(each(weapons, "name"), json!(["Old Axe", "Old Axe"]));
    assert_eq!(each(weapons, "dice"), json!([3, 2]));
}

#[test]
fn an_ancestry_is_followed() {
    let mut campaign = Checked::sample_of("pwc");
    let folk = json!({ "list": "ancestries", "name": "Mole Folk", "virtue": "power" });
    let folk = campaign.add(Kind::Gear, folk);
    add_pit(&mut campaign, json!({ "use": "raider", "ancestry": "mole-folk" }));
    campaign.edit(folk, json!({ "name": "Diggers" }));
    assert_eq!(foe(&campaign)["ancestry"]["name"], "Diggers");
}

#[test]
fn a_prerequisite_follows_its_power_and_copies_keep_to_each_other() {
    let mut campaign = Checked::sample();
    let ([roar, howl], oba) = (add_powers(&mut campaign), campaign.id("Oba"));
    campaign.edit(oba, json!({ "powers": ["roar", "howl"] }));
    let sheet = campaign.body(oba);
    let yell = json!({ "name": "Yell", "effect": "rout", "requires": "roar" });
    add_pit(&mut campaign, json!({ "name": "Ape", "powers": ["roar", "howl", yell] }));
    campaign.edit(roar, json!({ "name": "Great Roar" }));
    assert_eq!(campaign.body(howl)["requires"], "Great Roar");
    let powers = &foe(&campaign)["powers"];
    assert_eq!(each(powers, "name"), json!(["Great Roar", "Howl", "Yell"]));
    assert_eq!(each(powers, "requires"), json!([null, "Great Roar", "Great Roar"]));
    assert_eq!(campaign.body(oba), sheet);
}

#[test]
fn a_prerequisite_that_is_spelled_out_beside_it_is_not_the_campaigns() {
    let mut campaign = Checked::sample();
    let [roar, _] = add_powers(&mut campaign);
    let yell = json!({ "name": "Yell", "effect": "rout", "requires": "Roar" });
    let foes = json!([
        { "powers": [{ "name": "Roar", "effect": "heal" }, yell] },
        { "powers": ["roar", yell] },
    ]);
    let pit = campaign.add(Kind::Encounter, json!({ "name": "Pit", "foes": foes }));
    campaign.edit(roar, json!({ "name": "Bellow" }));
    assert_eq!(campaign.body(pit)["foes"][0], foes[0]);
    assert_eq!(foe(&campaign)["powers"][1]["requires"], "Bellow");
}

#[test]
fn an_encounters_own_lists_shadow_the_campaign_and_may_build_on_it() {
    let mut campaign = Checked::sample();
    let axe = add_axe(&mut campaign);
    let thing = campaign.add(Kind::Creature, json!({ "name": "Tar Thing" }));
    let mut body = json!({
        "name": "Pit",
        "foes": [{ "use": "tar-thing" }],
        "creatures": [{ "name": "Tar Thing", "weapons": ["my-axe"] }],
        "weapons": [{ "name": "My Axe", "use": "my-axe", "range": 2 }],
    });
    let pit = campaign.add(Kind::Encounter, body.clone());
    let before = fighters(&campaign);
    campaign.edit(axe, json!({ "name": "Old Axe" }));
    campaign.edit(thing, json!({ "name": "Old Ooze" }));
    body["weapons"][0]["use"] = json!("old-axe");
    assert_eq!(campaign.body(pit), body);
    assert_eq!(fighters(&campaign), before);
}

#[test]
fn an_own_entry_with_no_name_is_renamed_with_what_it_uses() {
    let mut campaign = Checked::sample();
    let axe = add_axe(&mut campaign);
    let (own, foes) = (json!([{ "use": "my-axe", "dice": 1 }]), json!([{ "weapons": ["my-axe"] }]));
    campaign.add(Kind::Encounter, json!({ "name": "Pit", "weapons": own, "foes": foes }));
    campaign.edit(axe, json!({ "name": "Old Axe" }));
    let weapon = &fighters(&campaign).pop().unwrap()["weapons"][0];
    assert_eq!((&weapon["name"], &weapon["dice"]), (&json!("Old Axe"), &json!(1)));
}

#[test]
fn a_name_that_an_encounter_would_take_for_its_own_is_refused() {
    let mut campaign = Checked::sample();
    let axe = add_axe(&mut campaign);
    let (own, foes) = (json!([{ "name": "Rock", "dice": 1 }]), json!([{ "weapons": ["my-axe"] }]));
    campaign.add(Kind::Encounter, json!({ "name": "Pit", "weapons": own, "foes": foes }));
    let refusal = Error::Conflict("That name is taken in Pit: choose another.".to_owned());
    assert_eq!(campaign.apply(Actor::Gm, patch(axe, json!({ "name": "Rock" }))), Err(refusal));
}

#[test]
fn a_prerequisite_outlasts_the_bin_as_a_name() {
    let mut campaign = Checked::sample();
    let [roar, howl] = add_powers(&mut campaign);
    assert_eq!(json!(campaign.get(howl).body)["requires"], json!(roar));
    campaign.gm(Command::Delete(roar));
    campaign.gm(Command::EmptyBin);
    assert_eq!(json!(campaign.get(howl).body)["requires"], "Roar");
}

#[test]
fn a_foes_commander_follows_its_creature() {
    let mut campaign = Checked::sample();
    let king = campaign.add(Kind::Creature, json!({ "name": "Rat King", "presence": 3 }));
    let mob = json!({ "use": "gnoll", "mob": 3, "commander": "Rat King" });
    campaign.add(Kind::Encounter, json!({ "name": "Pit", "foes": [{ "use": "rat-king" }, mob] }));
    campaign.edit(king, json!({ "name": "Rat Queen" }));
    assert_eq!(foe(&campaign)["commander"], "Rat Queen");
}

#[test]
fn a_foes_commander_does_not_follow_a_namesake() {
    let mut campaign = Checked::sample();
    let namesakes =
        [Kind::Character, Kind::Creature].map(|kind| campaign.add(kind, json!({ "name": "Bob" })));
    let chief = json!({ "use": "gnoll", "name": "Bob", "presence": 3 });
    let mob = json!({ "use": "gnoll", "mob": 2, "commander": "Bob" });
    campaign.add(Kind::Encounter, json!({ "name": "Pit", "foes": [chief, mob] }));
    for id in namesakes {
        campaign.edit(id, json!({ "name": "Rob" }));
    }
    assert_eq!(foe(&campaign)["commander"], "Bob");
}
