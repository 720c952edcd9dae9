//! Files out and in again.

use fracas_campaign::{Campaign, Command, DocumentEdit, DocumentId, Kind, Staging};
use fracas_engine::Square;
use fracas_files::{Draft, Library, NoFiles};
use serde_json::{Value, json};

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

fn exported(campaign: &Checked, encounter: &str) -> String {
    campaign.export_encounter(campaign.id(encounter)).unwrap().to_toml()
}

/// The last who is listed in an encounter, as it starts.
fn foe(campaign: &Checked, encounter: &str) -> Value {
    let setup = campaign.setup(campaign.id(encounter)).unwrap();
    setup["fighters"].as_array().unwrap().iter().rfind(|it| it["room"].is_null()).unwrap().clone()
}

#[test]
fn an_encounter_that_comes_home_uses_the_campaigns_creature_and_rules() {
    let mut campaign = lived_in();
    assert_eq!(campaign.import(&exported(&campaign, "Pit")), "Added the encounter Pit 2.");
    campaign.edit(campaign.id("Tar Thing"), json!({ "fierce": 5 }));
    campaign.gm(Command::Configure { name: None, rules: keys(json!({ "morale": null })) });
    assert_eq!(foe(&campaign, "Pit 2")["fierce"], 5);
    assert_eq!(campaign.setup(campaign.id("Pit 2")).unwrap()["rules"]["morale"], true);
    assert_eq!(foe(&campaign.reimported(), "Pit 2")["fierce"], 5);
}

#[test]
fn an_encounter_from_elsewhere_brings_its_creatures_to_the_bestiary() {
    let mut campaign = Checked::sample();
    let message = campaign.import(&exported(&lived_in(), "Pit"));
    assert_eq!(message, "Added the encounter Pit. It brought Tar Thing and Flint Knife with it.");
    campaign.edit(campaign.id("Tar Thing"), json!({ "fierce": 5 }));
    assert_eq!(foe(&campaign, "Pit")["fierce"], 5);
}

#[test]
fn an_encounters_creature_that_differs_is_set_apart_once() {
    let mut campaign = Checked::sample();
    let grass = foe(&campaign, "Raptors in the long grass");
    let file = "game = 'acid-age'\nname = 'Nest'\n\
        creatures = [{ use = 'raptor', health = 9, presence = 2 }]\n\
        foes = [{ use = 'raptor', count = 2 }, { use = 'gnoll', mob = 2, commander = 'Raptor 2' }]";
    let message =
        "Added the encounter Nest. Its Raptor differs from yours, so it is Raptor (Nest).";
    assert_eq!(campaign.import(file), message);
    campaign.import(file);
    let own: Vec<_> = campaign.documents.of_kind(Kind::Creature).map(|it| it.name()).collect();
    assert_eq!(own, ["Raptor (Nest)"]);
    assert_eq!(campaign.setup(campaign.id("Nest 2")).unwrap()["fighters"][4]["health"], 9);
    assert_eq!(foe(&campaign, "Nest 2")["commander"], "Raptor (Nest) 2");
    assert_eq!(foe(&campaign, "Raptors in the long grass"), grass);
}

#[test]
fn an_encounter_with_lists_of_its_own_exports_and_says_what_they_hide() {
    let mut campaign = lived_in();
    let own = json!([{ "name": "Imp" }, { "use": "tar-thing", "fierce": 1 }]);
    campaign.edit(campaign.id("Pit"), json!({ "creatures": own }));
    let again = campaign.reimported();
    assert_eq!(again.body(again.id("Pit"))["creatures"], own);
    let layout = again.layout(again.id("Pit"), &again.library().unwrap()).unwrap();
    assert_eq!(
        json!(layout.own),
        json!([{ "list": "creatures", "index": 1, "name": "Tar Thing" }])
    );

    let alone = Draft::from_toml("", &exported(&campaign, "Pit"), None).unwrap();
    let alone = alone.encounter(&Library::built_in(campaign.game), &NoFiles).unwrap();
    assert_eq!(json!(alone.setup()), campaign.setup(campaign.id("Pit")).unwrap());
}

#[test]
fn a_campaign_whose_creature_was_deleted_imports_and_can_be_mended() {
    let mut campaign = lived_in();
    campaign.gm(Command::Delete(campaign.id("Tar Thing")));
    let mut again = campaign.reimported();
    assert!(again.start(again.id("Pit")).unwrap_err().to_string().contains("`tar-thing`"));
    again.add(Kind::Creature, json!({ "name": "Tar Thing" }));
    assert_eq!(foe(&again, "Pit")["name"], "Tar Thing");
}

#[test]
fn a_hero_who_is_switched_off_stays_so_and_keeps_his_square() {
    let staging = |campaign: &Checked| {
        let [oba, krag, senna] = ["Oba", "Krag", "Senna"].map(|name| campaign.id(name));
        let places = [(oba, Square::new(1, 4)), (krag, Square::new(2, 7))].into();
        Some(Staging { absent: vec![krag], reserves: vec![senna], places, picture: None })
    };
    let mut campaign = lived_in();
    let edit = DocumentEdit { staging: staging(&campaign), ..DocumentEdit::default() };
    campaign.gm(Command::Edit(campaign.id("Mammoth hunt"), edit));
    let again = campaign.reimported();
    assert_eq!(again.get(again.id("Mammoth hunt")).staging, staging(&again));
}

#[test]
fn a_file_with_the_party_among_its_heroes_still_imports() {
    let text = "game = 'acid-age'\nparty = [{ name = 'Ula' }, { name = 'Ugo' }]\n[[encounters]]\n\
        name = 'Pit'\nmap = '...'\nheroes = [{ use = 'ugo', at = [1, 0] }]\nfoes = ['gnoll']";
    let draft = Draft::from_toml("", text, None).unwrap();
    let campaign = Campaign::from_file(&draft, DocumentId(1)).unwrap();
    let staging = &campaign.documents.get(DocumentId(3)).unwrap().staging;
    assert_eq!(json!(staging), json!({ "absent": [], "reserves": [1], "places": { "2": [1, 0] } }));
}

#[test]
fn an_import_says_what_it_replaces() {
    let mut campaign = lived_in();
    let pack = |names: &[&str]| {
        let creatures = names.iter().map(|name| format!("[[creatures]]\nname = '{name}'\n"));
        format!("game = 'acid-age'\n{}", creatures.collect::<String>())
    };
    let replaced = "Replaced Tar Thing: what you had is in the bin.";
    assert_eq!(campaign.import(&pack(&["Tar Thing"])), replaced);
    let mixed = "Added 1 creature to the bestiary. Replaced the game's own Raptor in this campaign. \
        1 had not changed.";
    assert_eq!(campaign.import(&pack(&["Imp", "Raptor", "Tar Thing"])), mixed);
}

#[test]
fn an_encounters_file_has_all_that_its_creatures_name_however_they_came_to_be_in_it() {
    let mut campaign = Checked::sample();
    campaign.add(Kind::Gear, json!({ "list": "weapons", "name": "My Axe", "dice": 3 }));
    campaign.add(Kind::Creature, json!({ "name": "Hag", "weapons": ["my-axe"] }));
    campaign.add(Kind::Creature, json!({ "name": "Imp", "description": "Hag" }));
    let pit = campaign.add(Kind::Encounter, json!({ "name": "Pit", "foes": ["imp"] }));
    let file = campaign.export_encounter(pit).unwrap();
    file.encounter(&Library::built_in(campaign.game), &NoFiles).unwrap();
}
