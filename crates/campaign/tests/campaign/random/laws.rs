//! What is true of a campaign after any command.

use std::collections::BTreeMap;

use fracas_campaign::{Campaign, Command, Document, DocumentId, Kind, Result};
use fracas_engine::FighterId;
use fracas_engine::spelling::slug;
use fracas_files::{Draft, Library, NoFiles};
use serde_json::{Value, json};

use crate::support::Checked;

/// Each encounter outside the bin as it would start, or why it cannot.
pub(super) type Setups = BTreeMap<DocumentId, Result<Value>>;

pub(super) fn setups(campaign: &Checked) -> Setups {
    campaign.documents.of_kind(Kind::Encounter).map(|it| (it.id, campaign.setup(it.id))).collect()
}

pub(super) fn its_file_imports_as_itself(campaign: &Checked) {
    let again = campaign.reimported();
    assert_eq!((&again.name, &again.rules), (&campaign.name, &campaign.rules));
    let [ours, theirs] = [campaign, &again].map(|it| contents(it));
    assert!(ours.keys().eq(theirs.keys()), "{:?}\n{:?}", ours.keys(), theirs.keys());
    ours.iter().for_each(|(name, document)| assert_eq!(&theirs[name], document, "{name:?}"));
}

pub(super) fn encounters_start_or_name_what_they_lack(campaign: &Checked, setups: &Setups) {
    let library = campaign.library().unwrap();
    for (&id, setup) in setups {
        let lacked = lacked(campaign, &library, campaign.get(id));
        // One of the party takes the place of an ally of that name, whose creature is then not needed.
        let is_replaced =
            |name: &String| campaign.documents.party().any(|it| slug(it.name()) == slug(name));
        let is_right = setup.as_ref().err().map_or(lacked.iter().all(is_replaced), |why| {
            let why = slug(&why.to_string());
            why.contains("has-no-heroes") || lacked.iter().any(|name| why.contains(&slug(name)))
        });
        assert!(is_right, "{id:?} lacks {lacked:?}, and says {:?}", setup.as_ref().err());
    }
}

/// An encounter's own file is the same fight.
pub(super) fn changed_encounters_stand_alone(campaign: &Campaign, then: &Setups, now: &Setups) {
    for (id, setup) in now.iter().filter(|&(id, setup)| then.get(id) != Some(setup)) {
        setup.iter().for_each(|setup| assert_eq!(&alone(campaign, *id), setup, "{id:?}"));
    }
}

/// The creatures and gear that an encounter needs and the campaign does not have.
fn lacked(campaign: &Campaign, library: &Library, encounter: &Document) -> Vec<String> {
    let references = campaign.documents.body(encounter).references(campaign.game).into_iter();
    let needed = references.filter(|(target, _)| target.is_needed());
    let lacked =
        needed.filter(|(target, name)| library.get(target.list().unwrap(), name).is_none());
    lacked.map(|(_, name)| name).collect()
}

/// An encounter's file, as the command line would start it.
fn alone(campaign: &Campaign, encounter: DocumentId) -> Value {
    let text = campaign.export_encounter(encounter).unwrap().to_toml();
    let draft = Draft::from_toml("", &text, None).unwrap();
    let alone = draft.encounter(&Library::built_in(campaign.game), &NoFiles);
    let alone = alone.unwrap_or_else(|why| panic!("{why}\n{text}"));
    // A file knows of no party, so there a foe may have the name of one of them.
    let party = campaign.start(encounter).unwrap().seating.documents.into_iter().flatten().count();
    json!(alone.named_apart(&Vec::from_iter((0..party).map(FighterId::at))).unwrap().setup())
}

/// Every document outside the bin, with names for ids: its keys, whom it is bound to, and how it
/// stages the party.
fn contents(campaign: &Campaign) -> BTreeMap<String, Value> {
    let documents = &campaign.documents;
    let label = |it: &Document| format!("{:?} {:?} {}", it.kind(), it.body.list(), it.name());
    let live = documents.all().filter(|it| !it.deleted);
    let contents = live.map(|document| {
        let keys = match document.kind() {
            // A file gives gear by name, which drops a default that a game's types wrote out.
            Kind::Character | Kind::Follower | Kind::Creature => {
                json!(documents.character(campaign.game, document).unwrap())
            }
            Kind::Gear => json!(documents.body(document)),
            Kind::Encounter => json!(documents.encounter(document).unwrap().tidied()),
        };
        let references = document.body.references(campaign.game).into_iter();
        let bound = references.filter_map(|(_, to)| documents.get(to.document()?).ok());
        let bound: Vec<_> = bound.filter(|it| !it.deleted).map(label).collect();
        let staging = document.staging.clone().unwrap_or_default();
        let staged = documents.party().map(|Document { id, body, .. }| {
            let (absent, reserve) = (staging.absent.contains(id), staging.reserves.contains(id));
            json!([body.name(), absent, reserve, staging.places.get(id)])
        });
        (label(document), json!([keys, bound, staged.collect::<Vec<_>>()]))
    });
    contents.collect()
}

/// An encounter that started still starts, unless it was edited, or was said to use what has been
/// deleted, or has lost its heroes. A new name takes no mob from its commander.
pub(super) fn nothing_breaks_unannounced(
    before: &Campaign,
    command: &Command,
    then: &Setups,
    now: &Setups,
) {
    let fighters = |setup: &Value| setup["fighters"].as_array().unwrap().clone();
    let led = |setup| fighters(setup).iter().filter(|it| it["commander"].is_string()).count();
    for (encounter, now) in now {
        let Some(Ok(then)) = then.get(encounter) else { continue };
        if let Command::Delete(id) = command {
            let deleted = before.documents.get(*id).unwrap();
            let is_announced = before.uses(deleted).iter().any(|it| it.id == *encounter);
            let is_as_it_was = now.as_ref() == Ok(then);
            assert!(is_announced || deleted.kind().in_party() || is_as_it_was, "{encounter:?}");
        } else if !matches!(command, Command::Edit(id, _) if id == encounter) {
            let now = now.as_ref().unwrap_or_else(|why| panic!("{encounter:?}: {why}"));
            // An ally who has a member's name is that member, so a new name may add or drop one.
            if is_rename(command) && fighters(now).len() == fighters(then).len() {
                assert!(led(now) >= led(then), "{encounter:?}\n{then}\n{now}");
            }
        }
    }
}

fn is_rename(command: &Command) -> bool {
    let Command::Edit(_, edit) = command else { return false };
    edit.body.as_ref().is_some_and(|body| body.keys().eq(["name"]))
}
