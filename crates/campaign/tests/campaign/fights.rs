//! Who joins a fight, and what it writes back.

use fracas_campaign::{Actor, Aftermath, Command, DocumentId, Kind, Seating};
use fracas_engine::fight::{Audience, Dice};
use fracas_games::AnyFight;
use serde_json::{Value, json};

use crate::support::{ANN, Checked};

/// Starts a fight, and has the GM make these changes and give it to the heroes.
fn won(campaign: &Checked, encounter: DocumentId, changes: &[Value]) -> (AnyFight, Seating) {
    let start = campaign.start(encounter).unwrap();
    let mut fight = AnyFight::start(start.encounter, 1, Dice::Rolled);
    for change in changes.iter().chain([&json!({ "change": "end", "ending": "heroes" })]) {
        let mut command = change.clone();
        command["do"] = "gm".into();
        fight.apply(serde_json::from_value(command).unwrap()).unwrap();
    }
    (fight, start.seating)
}

#[test]
fn a_reserve_joins_once_someone_plays_them_and_brings_their_followers() {
    let mut campaign = Checked::sample();
    let [hunt, krag] = ["Mammoth hunt", "Krag"].map(|name| campaign.id(name));
    campaign.add(Kind::Follower, json!({ "name": "Hound", "commander": "Krag" }));
    assert_eq!(campaign.fighters(hunt), ["Oba", "Spears", "Slings", "Wooly Walker"]);
    campaign.apply(Actor::Player(ANN), Command::Claim(krag)).unwrap();
    assert_eq!(campaign.fighters(hunt)[..3], ["Oba", "Krag", "Hound"]);
}

#[test]
fn a_fight_changes_only_what_it_changed_on_the_sheet_as_it_now_is() {
    let mut campaign = Checked::sample();
    let oba = campaign.id("Oba");
    let hurt = json!({ "change": "edit", "fighter": 0, "state": { "health": 1 } });
    let (fight, seating) = won(&campaign, campaign.id("Mammoth hunt"), &[hurt]);
    campaign.edit(oba, json!({ "name": "Ula", "dark": 2 }));
    let mut expected = campaign.body(oba);
    campaign.gm(Command::Finish(Aftermath::of(&fight, &seating)));
    let life = &fight.view(Audience::Gm).fighters[0].card.life;
    expected["wounds"] = json!(life.full - 1);
    assert_eq!(campaign.body(oba), expected);
}

#[test]
fn allies_stay_on_with_their_leader_and_are_not_there_twice() {
    let mut campaign = Checked::sample();
    let [hunt, oba] = ["Mammoth hunt", "Oba"].map(|name| campaign.id(name));
    let (fight, seating) = won(&campaign, hunt, &[]);
    campaign.edit(oba, json!({ "name": "Ula" }));
    campaign.gm(Command::Finish(Aftermath::of(&fight, &seating)));
    let followers = campaign.documents.of_kind(Kind::Follower);
    let followers: Vec<_> = followers.map(|it| (it.name(), it.commander())).collect();
    assert_eq!(followers, [("Spears", Some(oba)), ("Slings", Some(oba))]);
    assert_eq!(campaign.fighters(hunt), ["Ula", "Spears", "Slings", "Wooly Walker"]);
    campaign.edit(campaign.id("Spears"), json!({ "name": "Pikes" }));
    assert_eq!(campaign.fighters(hunt), ["Ula", "Pikes", "Slings", "Wooly Walker"]);
}
