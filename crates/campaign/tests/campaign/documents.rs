//! Adding, editing, copying, deleting and restoring, and who may.

use fracas_campaign::{Actor, Change, Command, DocumentEdit, DocumentId, Error, Kind, PlayerId};
use serde_json::json;

use crate::support::{ANN, Checked, keys, patch};

#[test]
fn a_body_reads_back_as_it_was_written() {
    let mut campaign = Checked::sample();
    let foes = json!(["gnoll", { "at": [[1, 0]], "mob": 2, "count": 1, "use": "Gnoll" }]);
    let body = json!({ "foes": foes, "heroes": [], "map": "...", "rules": {}, "name": "Ford" });
    let ford = campaign.add(Kind::Encounter, body.clone());
    assert_eq!(campaign.body(ford).to_string(), body.to_string());
}

#[test]
fn a_name_is_unique_among_its_own_sort() {
    let mut campaign = Checked::sample();
    let follower = Command::Add { kind: Kind::Follower, body: keys(json!({ "name": "OBA" })) };
    let taken = Error::Conflict("The name Oba is taken: choose another.".to_owned());
    assert_eq!(campaign.apply(Actor::Gm, follower), Err(taken));
    campaign.add(Kind::Creature, json!({ "name": "Oba" }));
    campaign.add(Kind::Gear, json!({ "list": "weapons", "name": "Oba", "dice": 1 }));
}

#[test]
fn a_copy_or_a_restored_document_is_numbered_if_its_name_is_taken() {
    let mut campaign = Checked::sample();
    let hunt = campaign.id("Mammoth hunt");
    let copy = campaign.gm(Command::Copy(hunt)).document.unwrap();
    assert_eq!(campaign.get(copy).name(), "Mammoth hunt 2");
    assert_eq!(campaign.get(copy).staging, campaign.get(hunt).staging);

    campaign.gm(Command::Delete(hunt));
    campaign.edit(copy, json!({ "name": "Mammoth hunt" }));
    campaign.gm(Command::Restore(hunt));
    assert_eq!(campaign.get(hunt).name(), "Mammoth hunt 2");
}

#[test]
fn an_id_is_not_given_out_again_once_the_bin_is_emptied() {
    let mut campaign = Checked::sample();
    let imp = campaign.add(Kind::Creature, json!({ "name": "Imp" }));
    campaign.gm(Command::Delete(imp));
    assert_eq!(campaign.gm(Command::EmptyBin).changes, [Change::Erased(imp)]);
    assert!(campaign.add(Kind::Creature, json!({ "name": "Imp" })) > imp);
}

#[test]
fn an_edit_that_is_refused_in_its_last_part_changes_nothing() {
    let mut campaign = Checked::sample();
    let (oba, body) = (campaign.id("Oba"), Some(keys(json!({ "name": "Ula" }))));
    let edit = DocumentEdit { body, player: Some(Some(PlayerId(9))), ..DocumentEdit::default() };
    let refusal = campaign.apply(Actor::Gm, Command::Edit(oba, edit));
    assert_eq!(refusal, Err(Error::Missing("There is no such player.")));
    assert_eq!(campaign.get(oba).name(), "Oba");
}

#[test]
fn a_player_changes_only_a_few_keys_of_their_own_character() {
    let mut campaign = Checked::sample();
    let [oba, krag, hunt] = ["Oba", "Krag", "Mammoth hunt"].map(|name| campaign.id(name));
    let mut ann = |command| campaign.apply(Actor::Player(ANN), command).map(drop);
    assert_eq!(ann(Command::Claim(oba)), Ok(()));
    assert_eq!(ann(patch(oba, json!({ "wounds": 1 }))), Ok(()));
    assert_eq!(ann(patch(oba, json!({ "fierce": 5 }))), Err(Error::GM_ONLY));
    assert_eq!(ann(Command::Delete(oba)), Err(Error::GM_ONLY));
    assert!(matches!(ann(patch(krag, json!({ "wounds": 1 }))), Err(Error::Forbidden(_))));
    assert_eq!(ann(patch(hunt, json!({}))), Err(Error::NO_DOCUMENT));
}

#[test]
fn a_duplicate_refers_to_its_own_documents() {
    let mut campaign = Checked::sample();
    campaign.gm(Command::Delete(campaign.id("Vesh")));
    let copy = campaign.duplicate(DocumentId(100));
    assert_eq!(copy.export().unwrap().to_toml(), campaign.export().unwrap().to_toml());
    let references = copy.documents.all().flat_map(|it| it.body.references(copy.game));
    let ids: Vec<_> = references.filter_map(|(_, to)| to.document()).collect();
    assert!(!ids.is_empty() && ids.iter().all(|&id| copy.documents.get(id).is_ok()));
}
