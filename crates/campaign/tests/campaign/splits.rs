//! A mob that is too large for its commander.

use fracas_campaign::{Actor, Command, DocumentId, Kind};
use serde_json::{Value, json};

use crate::support::Checked;

fn against(campaign: &mut Checked, mob: Value) -> DocumentId {
    let foes = json!([{ "name": "Chief", "presence": 2 }, mob]);
    campaign.add(Kind::Encounter, json!({ "name": "Raid", "foes": foes }))
}

/// Makes the one split that is offered, after which there is nothing to warn of.
#[track_caller]
fn split(campaign: &mut Checked, encounter: DocumentId, mob: &str, keeps: u32) {
    let layout = |it: &Checked| it.layout(encounter, &it.library().unwrap()).unwrap();
    assert_eq!(json!(layout(campaign).splits), json!([{ "mob": mob, "keeps": keeps }]));
    let command = Command::Split { encounter, mob: mob.to_owned() };
    campaign.gm(command.clone());
    let after = layout(campaign);
    assert_eq!((after.problems, after.warnings, after.splits), (vec![], vec![], vec![]));
    assert!(campaign.apply(Actor::Gm, command).is_err(), "it is done once");
}

#[test]
fn a_foe_splits_into_what_its_commander_can_lead_and_the_rest() {
    let mut campaign = Checked::sample();
    let pack = json!({ "use": "gnoll", "mob": 11, "wounds": 1, "commander": "Chief" });
    let raid = against(&mut campaign, pack);
    split(&mut campaign, raid, "Gnoll", 10);
    let foes = &campaign.body(raid)["foes"];
    assert_eq!(foes[1], json!({ "use": "gnoll", "mob": 10, "wounds": 1, "commander": "Chief" }));
    assert_eq!(foes[2], json!({ "use": "gnoll", "mob": 1, "name": "Gnoll (the rest)" }));
}

#[test]
fn a_mixed_mob_is_cut_in_listed_order() {
    let mut campaign = Checked::sample();
    let kinds = |kinds: &[(&str, u32)]| -> Value {
        kinds.iter().map(|(name, figures)| json!({ "name": name, "figures": figures })).collect()
    };
    let mob = kinds(&[("Spear", 6), ("Sling", 5), ("Drum", 2)]);
    let raid = against(&mut campaign, json!({ "name": "Host", "mob": mob, "commander": "Chief" }));
    split(&mut campaign, raid, "Host", 10);
    let foes = &campaign.body(raid)["foes"];
    assert_eq!(foes[1]["mob"], kinds(&[("Spear", 6), ("Sling", 4)]));
    assert_eq!(foes[2]["mob"], kinds(&[("Sling", 1), ("Drum", 2)]));
}

#[test]
fn of_several_mobs_alike_only_the_one_that_passes_the_limit_is_split() {
    let mut campaign = Checked::sample();
    let bands = json!({ "name": "Band", "count": 3, "mob": 4, "commander": "Chief" });
    let raid = against(&mut campaign, bands);
    split(&mut campaign, raid, "Band 3", 2);
    let fighters = campaign.fighters(raid);
    assert!(
        fighters.ends_with(
            &["Band 3 (part)", "Band 3 (the rest)", "Band 1", "Band 2"].map(String::from)
        )
    );
}

#[test]
fn a_follower_splits_into_two_followers() {
    let mut campaign = Checked::sample();
    campaign.add(Kind::Character, json!({ "name": "Ugo", "presence": 1 }));
    let kin = campaign.add(Kind::Follower, json!({ "name": "Kin", "mob": 7, "commander": "Ugo" }));
    let raid = against(&mut campaign, json!("gnoll"));
    split(&mut campaign, raid, "Kin", 5);
    let [kept, rest] = [kin, campaign.id("Kin (the rest)")].map(|id| campaign.body(id));
    assert_eq!((&kept["mob"], &kept["commander"]), (&json!(5), &json!("Ugo")));
    assert_eq!((&rest["mob"], &rest["commander"]), (&json!(2), &Value::Null));
}
