//! What a deletion or a new name would reach is known beforehand.

use fracas_campaign::{Actor, Command, DocumentId, Error, Kind};
use serde_json::json;

use crate::support::{Checked, patch};

fn effects(campaign: &Checked, id: DocumentId) -> Vec<String> {
    campaign.uses(campaign.get(id)).into_iter().map(|it| it.effect).collect()
}

#[test]
fn a_creature_knows_its_encounters_and_they_say_where_it_went() {
    let mut campaign = Checked::sample();
    let thing = campaign.add(Kind::Creature, json!({ "name": "Tar Thing" }));
    let [pit, binned] = ["Pit", "Den"].map(|name| {
        campaign.add(Kind::Encounter, json!({ "name": name, "foes": [{ "mob": ["tar-thing"] }] }))
    });
    campaign.gm(Command::Delete(binned));
    assert_eq!(effects(&campaign, thing), ["Pit cannot start without Tar Thing."]);

    campaign.gm(Command::Delete(thing));
    let lack =
        "Tar Thing is in the bin: restore it under Settings, or take it out of this encounter.";
    assert_eq!(campaign.start(pit).unwrap_err().to_string(), lack);
    assert_eq!(campaign.layout(pit, &campaign.library().unwrap()).unwrap().problems, [lack]);
}

#[test]
fn a_character_knows_whom_they_command_and_a_power_what_requires_it() {
    let mut campaign = Checked::sample();
    campaign.add(Kind::Follower, json!({ "name": "Hound", "commander": "Vesh" }));
    let expected = [
        "The barrow of shadows has allies whom Vesh commands.",
        "Hound cannot join a fight without Vesh.",
    ];
    assert_eq!(effects(&campaign, campaign.id("Vesh")), expected);

    let roar = json!({ "list": "powers", "name": "Roar", "effect": "rout" });
    let howl = json!({ "list": "powers", "name": "Howl", "effect": "rout", "requires": "Roar" });
    let [roar, _] = [roar, howl].map(|power| campaign.add(Kind::Gear, power));
    assert_eq!(effects(&campaign, roar), ["Howl requires Roar."]);
}

#[test]
fn taking_the_place_of_a_built_in_creature_is_said_beforehand() {
    let mut campaign = Checked::sample();
    let warning = "Raptor takes the place of the game's own in this campaign, and so in \
        Raptors in the long grass.";
    assert_eq!(campaign.shadow_warning("creatures", "Raptor").unwrap(), warning);
    assert_eq!(campaign.shadow_warning("weapons", "Raptor"), None);

    let raptor = campaign.add(Kind::Creature, json!({ "name": "Raptor" }));
    let effect = "Raptors in the long grass goes back to the game's own Raptor.";
    assert_eq!(effects(&campaign, raptor), [effect]);
    campaign.gm(Command::Delete(raptor));
    assert!(campaign.start(campaign.id("Raptors in the long grass")).is_ok());
}

#[test]
fn a_rename_cannot_take_over_the_uses_of_a_built_in_creature() {
    let mut campaign = Checked::sample();
    let thing = campaign.add(Kind::Creature, json!({ "name": "Tar Thing" }));
    let refusal =
        "The game's own Raptor is used in Raptors in the long grass: choose another name.";
    let renamed = campaign.apply(Actor::Gm, patch(thing, json!({ "name": "Raptor" })));
    assert_eq!(renamed, Err(Error::Conflict(refusal.to_owned())));
    campaign.edit(thing, json!({ "name": "Cave Bear" }));
}

#[test]
fn what_is_in_the_bin_cannot_be_edited_or_fought() {
    let mut campaign = Checked::sample();
    let hunt = campaign.id("Mammoth hunt");
    campaign.gm(Command::Delete(hunt));
    let refusal = Error::Conflict("Mammoth hunt is in the bin: restore it first.".to_owned());
    assert_eq!(campaign.start(hunt).unwrap_err(), refusal);
    assert_eq!(campaign.apply(Actor::Gm, patch(hunt, json!({ "first": "foes" }))), Err(refusal));
}
