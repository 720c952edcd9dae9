//! Documents refer to each other by id, and show it as a name.

use fracas_campaign::{Actor, Command, DocumentEdit, DocumentId, Error, Kind};
use serde_json::json;

use crate::support::Checked;

/// The sample with a creature of its own, and an encounter with no party that uses it.
fn with_pit() -> (Checked, DocumentId, DocumentId) {
    let mut campaign = Checked::sample();
    let thing = campaign.add(Kind::Creature, json!({ "name": "Tar Thing" }));
    let foes = json!([{ "use": "tar-thing" }, { "use": "Tar Thing" }, "tar-thing"]);
    let pit = campaign.add(Kind::Encounter, json!({ "name": "Pit", "foes": foes }));
    (campaign, thing, pit)
}

fn users(campaign: &Checked, id: DocumentId) -> Vec<DocumentId> {
    campaign.documents.referring_to(id).map(|document| document.id).collect()
}

#[test]
fn a_use_follows_a_rename_however_it_was_spelled() {
    let (mut campaign, thing, pit) = with_pit();
    assert_eq!(campaign.body(pit)["foes"][1]["use"], "Tar Thing");
    campaign.edit(thing, json!({ "name": "Old Ooze" }));
    let foes = json!([{ "use": "old-ooze" }, { "use": "old-ooze" }, "old-ooze"]);
    assert_eq!(campaign.body(pit)["foes"], foes);
    assert_eq!(campaign.fighters(pit)[4..], ["Old Ooze 1", "Old Ooze 2", "Old Ooze 3"]);
}

#[test]
fn two_characters_can_swap_names_and_keep_their_followers() {
    let mut campaign = Checked::sample();
    let [oba, krag, hunt] = ["Oba", "Krag", "Mammoth hunt"].map(|name| campaign.id(name));
    let kin = campaign.add(Kind::Follower, json!({ "name": "Kin", "mob": 2, "commander": "Oba" }));
    for (id, name) in [(oba, "Ula"), (krag, "Oba"), (oba, "Krag")] {
        campaign.edit(id, json!({ "name": name }));
    }
    assert_eq!(campaign.get(kin).commander(), Some(oba));
    assert_eq!(campaign.body(kin)["commander"], "Krag");
    assert_eq!(campaign.body(hunt)["heroes"][0]["commander"], "Krag");
}

#[test]
fn an_edit_that_was_made_with_the_old_name_in_view_is_refused() {
    let (mut campaign, thing, pit) = with_pit();
    let edit = DocumentEdit { revision: Some(campaign.get(pit).revision), ..Default::default() };
    campaign.edit(thing, json!({ "fierce": 2 }));
    campaign.gm(Command::Edit(pit, edit.clone()));
    campaign.edit(thing, json!({ "name": "Old Ooze" }));
    assert!(matches!(campaign.apply(Actor::Gm, Command::Edit(pit, edit)), Err(Error::Conflict(_))));
}

#[test]
fn a_new_creature_takes_over_from_its_built_in_namesake() {
    let mut campaign = Checked::sample();
    let hunt = campaign.id("Mammoth hunt");
    let revision = campaign.get(hunt).revision;
    let walker = campaign.add(Kind::Creature, json!({ "use": "wooly-walker", "health": 30 }));
    assert_eq!(users(&campaign, walker), [hunt]);
    assert_eq!(campaign.get(hunt).revision, revision);
}

#[test]
fn an_imported_creature_takes_over_from_the_one_that_it_replaces() {
    let (mut campaign, old, pit) = with_pit();
    campaign.import("game = 'acid-age'\n[[creatures]]\nname = 'Tar Thing'\nfierce = 3");
    assert_eq!(users(&campaign, old), []);
    assert_eq!(users(&campaign, campaign.id("Tar Thing")), [pit]);

    campaign.gm(Command::Restore(old));
    assert_eq!(campaign.get(old).name(), "Tar Thing 2");
    assert_eq!(campaign.body(pit)["foes"][0]["use"], "tar-thing");
}

#[test]
fn a_reference_outlasts_the_bin_as_a_name() {
    let (mut campaign, thing, pit) = with_pit();
    let written = campaign.body(pit);
    campaign.gm(Command::Delete(thing));
    assert_eq!(users(&campaign, thing), [pit]);
    campaign.gm(Command::EmptyBin);
    assert_eq!(campaign.body(pit), written);
    assert!(campaign.start(pit).unwrap_err().to_string().contains("`tar-thing` is not among"));

    let another = campaign.add(Kind::Creature, json!({ "name": "Tar Thing" }));
    assert_eq!(users(&campaign, another), [pit]);
    assert!(campaign.start(pit).is_ok());
}
