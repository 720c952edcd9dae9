//! A campaign's own traits and conditions, as they are renamed, deleted and exported.

use fracas_campaign::{Command, DocumentId, Kind};
use serde_json::{Value, json};

use crate::support::Checked;

/// A plague that spreads itself, a trait that gives it and summons a rat, and a fight with both.
fn plague() -> (Checked, [DocumentId; 4]) {
    let mut campaign = Checked::sample_of("pwc");
    let rat = campaign.add(Kind::Creature, json!({ "name": "Sick Rat", "hearts": 1 }));
    let spreads = json!([{ "when": "turn-end", "on": "allies", "inflict": "Plague" }]);
    let condition = json!({ "list": "conditions", "name": "Plague", "effects": spreads });
    let condition = campaign.add(Kind::Gear, condition);
    let effects = json!([
        { "when": "hurts", "on": "other", "inflict": "Plague" },
        { "immune": "Plague" },
        { "when": "falls", "summon": "Sick Rat" },
    ]);
    let carrier = campaign
        .add(Kind::Gear, json!({ "list": "traits", "name": "Carrier", "effects": effects }));
    let foes = json!([{ "name": "King", "traits": ["carrier"] }]);
    let pit = campaign.add(Kind::Encounter, json!({ "name": "Pit", "foes": foes }));
    (campaign, [rat, condition, carrier, pit])
}

/// The King's effects, which must be the same once the campaign has been exported and imported.
#[track_caller]
fn effects(campaign: &Checked) -> Value {
    let [now, again] = [campaign, &campaign.reimported()].map(|it| {
        let setup = it.setup(it.id("Pit")).unwrap();
        let king = setup["fighters"].as_array().unwrap().iter().find(|it| it["name"] == "King");
        king.unwrap()["traits"][0]["effects"].clone()
    });
    assert_eq!(now, again);
    now
}

#[test]
fn a_renamed_condition_is_still_the_one_that_is_given_spread_and_resisted() {
    for (copies, name) in [(true, "pox"), (false, "plague")] {
        let (mut campaign, [_, condition, carrier, _]) = plague();
        let tarn = campaign.id("Tarn");
        campaign.edit(
            tarn,
            json!({ "traits": [{ "name": "Hale", "effects": [{ "immune": "Plague" }] }] }),
        );
        let edit = if copies { Checked::edit_with_copies } else { Checked::edit };
        edit(&mut campaign, condition, json!({ "name": "Pox" }));
        edit(&mut campaign, carrier, json!({ "name": "Vector" }));
        assert_eq!(campaign.body(condition)["effects"][0]["inflict"], "Pox");

        let (effects, hale) = (effects(&campaign), &campaign.body(tarn)["traits"][0]["effects"][0]);
        let given = &effects[0]["inflict"];
        let names = [
            &given["name"],
            &given["effects"][0]["inflict"],
            &effects[1]["immune"],
            &hale["immune"],
        ];
        assert_eq!(names.map(|it| it.as_str().unwrap().to_lowercase()), [name; 4]);
    }
}

#[test]
fn an_edit_reaches_the_copies_that_a_trait_gives_and_summons() {
    let (mut campaign, [rat, condition, ..]) = plague();
    campaign.edit_with_copies(condition, json!({ "stacks": true }));
    campaign.edit_with_copies(rat, json!({ "hearts": 2 }));
    let effects = effects(&campaign);
    assert_eq!(
        [&effects[0]["inflict"]["stacks"], &effects[2]["summon"]["hearts"]],
        [&json!(true), &json!(2)]
    );
}

#[test]
fn deleting_what_a_trait_names_leaves_the_campaign_whole() {
    let (mut campaign, [rat, condition, ..]) = plague();
    let before = effects(&campaign);
    for id in [rat, condition] {
        campaign.gm(Command::Delete(id));
        campaign.library().unwrap();
        campaign.reimported();
    }
    for id in [rat, condition] {
        campaign.gm(Command::Restore(id));
    }
    assert_eq!(effects(&campaign), before);
}

#[test]
fn a_replaced_condition_counts_at_the_table_and_in_an_encounters_file() {
    let mut campaign = Checked::sample_of("pwc");
    campaign.add(Kind::Gear, json!({ "list": "conditions", "name": "Poisoned", "stacks": true }));
    let pit = campaign.add(Kind::Encounter, json!({ "name": "Pit", "foes": ["marsh-adder"] }));
    assert_eq!(campaign.setup(pit).unwrap()["conditions"][0]["stacks"], true);
    assert_eq!(campaign.export_encounter(pit).unwrap().to_json()["conditions"][0]["stacks"], true);
}
