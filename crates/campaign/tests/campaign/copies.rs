//! An edit of gear reaches those who carry it, if the GM says so.

use fracas_campaign::Kind;
use serde_json::json;

use crate::support::Checked;

#[test]
fn every_copy_of_a_weapon_gets_the_keys_that_were_changed() {
    let mut campaign = Checked::sample();
    let axe = campaign.add(Kind::Gear, json!({ "list": "weapons", "name": "My Axe", "dice": 3 }));
    let oba = campaign.id("Oba");
    campaign.edit(oba, json!({ "weapons": ["spear", { "use": "my-axe", "range": 2 }] }));
    let mob = json!([{ "use": "gnoll", "weapons": ["my-axe"] }]);
    let horde = campaign.add(Kind::Creature, json!({ "name": "Horde", "mob": mob }));
    let foes = json!([{ "weapons": [{ "name": "My Axe", "dice": 3 }] }]);
    let pit = campaign.add(Kind::Encounter, json!({ "name": "Pit", "foes": foes }));
    campaign.add(Kind::Encounter, json!({ "name": "Den", "foes": [{ "weapons": ["my-axe"] }] }));
    let holders: Vec<_> = campaign.holders(campaign.get(axe)).iter().map(|it| it.id).collect();
    assert_eq!(holders, [oba, horde, pit]);

    let sheet = campaign.body(oba);
    campaign.edit(axe, json!({ "dice": 4 }));
    assert_eq!(campaign.body(oba), sheet);

    campaign.edit_with_copies(axe, json!({ "name": "Old Axe", "dice": 5 }));
    let old_axe = json!({ "name": "Old Axe", "dice": 5 });
    let carried = json!([sheet["weapons"][0], { "name": "Old Axe", "dice": 5, "range": 2 }]);
    assert_eq!(campaign.body(oba)["weapons"], carried);
    assert_eq!(campaign.body(horde)["mob"][0]["weapons"][0], old_axe);
    assert_eq!(campaign.body(pit)["foes"][0]["weapons"][0], old_axe);
}

#[test]
fn copies_of_powers_go_on_requiring_each_other() {
    let mut campaign = Checked::sample();
    let roar = json!({ "list": "powers", "name": "Roar", "effect": "rout" });
    let howl = json!({ "list": "powers", "name": "Howl", "effect": "rout", "requires": "Roar" });
    let ([roar, _], oba) =
        ([roar, howl].map(|it| campaign.add(Kind::Gear, it)), campaign.id("Oba"));
    campaign.edit(oba, json!({ "powers": ["roar", "howl"] }));
    campaign.edit_with_copies(roar, json!({ "name": "Bellow" }));
    let powers = &campaign.body(oba)["powers"];
    assert_eq!([&powers[0]["name"], &powers[1]["requires"]], ["Bellow", "Bellow"]);
}

#[test]
fn a_spell_that_is_spent_stays_spent() {
    let mut campaign = Checked::sample_of("pwc");
    let zap = json!({ "list": "spells", "name": "Zap", "effect": "damage", "uses": 2 });
    let (zap, tarn) = (campaign.add(Kind::Gear, zap), campaign.id("Tarn"));
    campaign.edit(tarn, json!({ "spells": [{ "use": "zap", "spent": 1 }] }));
    campaign.edit_with_copies(zap, json!({ "uses": 3 }));
    let spell = json!({ "name": "Zap", "effect": "damage", "uses": 3, "spent": 1 });
    assert_eq!(campaign.body(tarn)["spells"], json!([spell]));
}
