//! Files out and in again.

use fracas_campaign::{Campaign, Command, DocumentId, Kind};
use fracas_files::{Draft, Library, NoFiles};
use serde_json::json;

use crate::support::{Checked, keys};

fn lived_in() -> Checked {
    let mut campaign = Checked::sample();
    campaign.gm(Command::Configure { name: None, rules: keys(json!({ "morale": false })) });
    campaign.add(Kind::Gear, json!({ "list": "weapons", "name": "Flint Knife", "dice": 3 }));
    campaign.add(Kind::Creature, json!({ "name": "Tar Thing", "weapons": ["flint-knife"] }));
    campaign.add(Kind::Follower, json!({ "name": "Kin", "mob": 3, "commander": "Senna" }));
    campaign.add(Kind::Encounter, json!({ "name": "Pit", "foes": [{ "use": "tar-thing" }] }));
    campaign
}

#[test]
fn a_campaign_comes_back_from_its_file_with_its_references() {
    let text = lived_in().export().unwrap().to_toml();
    let draft = Draft::from_toml("", &text, None).unwrap();
    let again = Campaign::from_file(&draft, DocumentId(1)).unwrap();
    assert_eq!(again.export().unwrap().to_toml(), text);
    let kin = again.documents.of_kind(Kind::Follower).next().unwrap();
    assert_eq!(again.documents.get(kin.commander().unwrap()).unwrap().name(), "Senna");
}

#[test]
fn an_exported_encounter_needs_nothing_of_the_campaign() {
    let campaign = lived_in();
    let text = campaign.export_encounter(campaign.id("Pit")).unwrap().to_toml();
    assert!(["Flint Knife", "morale = false", "Kin"].iter().all(|it| text.contains(it)), "{text}");
    let draft = Draft::from_toml("", &text, None).unwrap();
    assert!(!draft.check(&Library::built_in(campaign.game), &NoFiles).has_errors());
}

#[test]
fn importing_a_pack_leaves_alone_what_is_here_already() {
    let mut campaign = lived_in();
    let pack = campaign.export_pack().unwrap().to_toml();
    assert_eq!(campaign.import(&pack), "Nothing was new. 2 had not changed.");
    let more = format!("{pack}\n[[creatures]]\nname = 'Imp'");
    let message = "Added 1 to the campaign's creatures and gear. 2 had not changed.";
    assert_eq!(campaign.import(&more), message);
}
