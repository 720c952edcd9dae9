//! A mob keeps its commander, whatever that fighter comes to be called.

use fracas_campaign::{DocumentId, Kind};
use serde_json::{Value, json};

use crate::support::Checked;

fn lord(keys: Value) -> Value {
    let mut lord = json!({ "use": "gnoll-packlord" });
    lord.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    lord
}

fn mob(commander: &str) -> Value {
    json!({ "use": "gnoll", "name": "Pack", "mob": 3, "commander": commander })
}

/// Who leads the Pack as the fight starts.
#[track_caller]
fn commander(campaign: &Checked, encounter: DocumentId) -> Value {
    let setup = campaign.setup(encounter).unwrap();
    let pack = setup["fighters"].as_array().unwrap().iter().find(|it| it["name"] == "Pack");
    pack.unwrap()["commander"].clone()
}

/// Who leads the Pack once its fellow foes have been changed, and its own listing has not.
#[track_caller]
fn commander_after(led_by: &str, before: &[Value], after: &[Value]) -> Value {
    let mut campaign = Checked::sample();
    let foes = |others: &[Value]| [others, &[mob(led_by)]].concat();
    let pit = campaign.add(Kind::Encounter, json!({ "name": "Pit", "foes": foes(before) }));
    assert_eq!(commander(&campaign, pit), led_by);
    campaign.edit(pit, json!({ "foes": foes(after) }));
    commander(&campaign, pit)
}

#[test]
fn a_commander_can_be_renamed() {
    let [plain, grim, gram] = [json!({}), json!({ "name": "Grim" }), json!({ "name": "Gram" })];
    assert_eq!(commander_after("Gnoll Packlord", &[lord(plain)], &[lord(grim.clone())]), "Grim");
    assert_eq!(commander_after("Grim", &[lord(grim)], &[json!("raptor"), lord(gram)]), "Gram");
}

#[test]
fn a_commanders_count_can_go_up_and_down() {
    let [one, two, three] = [1, 2, 3].map(|count| [lord(json!({ "count": count }))]);
    assert_eq!(commander_after("Gnoll Packlord", &one, &three), "Gnoll Packlord 1");
    assert_eq!(commander_after("Gnoll Packlord 2", &two, &three), "Gnoll Packlord 2");
    assert_eq!(commander_after("Gnoll Packlord 2", &two, &one), "Gnoll Packlord");
}

#[test]
fn a_commander_is_followed_as_namesakes_come_and_go() {
    let all = [4, 5, 6].map(|health| lord(json!({ "health": health })));
    assert_eq!(commander_after("Gnoll Packlord 2", &all, &all[1..]), "Gnoll Packlord 1");
    assert_eq!(commander_after("Gnoll Packlord", &all[2..], &all), "Gnoll Packlord 3");
}

#[test]
fn nobody_takes_the_place_of_a_commander_who_is_taken_out() {
    let (lord, raptor) = (lord(json!({})), json!("raptor"));
    assert_eq!(commander_after("Gnoll Packlord", &[lord, raptor.clone()], &[raptor]), Value::Null);
}

#[test]
fn a_listed_commander_is_renamed_with_its_creature_on_either_side() {
    let mut campaign = Checked::sample();
    let king = campaign.add(Kind::Creature, json!({ "name": "Rat King", "presence": 3 }));
    let allies =
        json!({ "name": "Den", "heroes": ["rat-king", mob("Rat King")], "foes": ["gnoll"] });
    let foes =
        json!({ "name": "Pit", "foes": [{ "use": "rat-king", "count": 2 }, mob("Rat King 2")] });
    let [den, pit] = [allies, foes].map(|body| campaign.add(Kind::Encounter, body));
    campaign.edit(king, json!({ "name": "Rat Queen" }));
    assert_eq!(commander(&campaign, den), "Rat Queen");
    assert_eq!(commander(&campaign, pit), "Rat Queen 2");
}
