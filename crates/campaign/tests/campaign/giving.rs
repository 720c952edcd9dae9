//! Things change hands between sheets, and none is made or lost on the way.

use fracas_campaign::{Actor, Aftermath, Command, DocumentId, Error, Handover, Kind, Thing};
use fracas_engine::fight::Dice;
use fracas_games::AnyFight;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

use crate::support::{ANN, Checked};

fn handover(from: DocumentId, to: Option<DocumentId>, thing: Value) -> Handover {
    let thing: Thing = serde_json::from_value(thing).unwrap();
    Handover { from, to, thing, unfinished: Vec::new() }
}

fn gift(from: DocumentId, to: DocumentId, thing: Value) -> Command {
    Command::HandOver(handover(from, Some(to), thing))
}

fn coins(quantity: u32) -> Value {
    json!({ "list": "items", "name": "coins", "quantity": quantity })
}

/// A campaign whose first two characters have these items.
fn pair(game: &str, items: [Value; 2]) -> (Checked, [DocumentId; 2]) {
    let mut campaign = Checked::sample_of(game);
    let ids = [DocumentId(1), DocumentId(2)];
    ids.into_iter().zip(items).for_each(|(id, items)| campaign.edit(id, json!({ "items": items })));
    (campaign, ids)
}

fn carried(campaign: &Checked, id: DocumentId, list: &str) -> Vec<String> {
    let sheet = campaign.documents.character(campaign.game, campaign.get(id)).unwrap().sheet();
    let pieces = sheet.gear.into_iter().filter(|it| it.0 == list).flat_map(|it| it.1);
    pieces.map(|it| format!("{} {}", it.quantity.unwrap_or(1), it.name)).collect()
}

#[test]
fn some_or_all_of_a_thing_is_given_or_dropped_in_either_game() {
    for game in ["pwc", "acid-age"] {
        let purse = json!([{ "use": "coins", "quantity": 300 }, { "name": "Rusty key" }]);
        let (mut campaign, [one, other]) = pair(game, [purse, json!(["coins"])]);
        campaign.edit(other, json!({ "items": [{ "use": "coins", "quantity": 5 }] }));
        campaign.gm(gift(one, other, coins(120)));
        campaign.gm(gift(one, other, json!({ "list": "items", "name": "Rusty key" })));
        let told = campaign.gm(Command::HandOver(handover(other, None, coins(25)))).messages;
        assert_eq!(told, [format!("{} drops 25 × Coins.", campaign.get(other).name())]);
        assert_eq!(carried(&campaign, one, "items"), ["180 Coins"]);
        assert_eq!(carried(&campaign, other, "items"), ["100 Coins", "1 Rusty key"]);
    }
}

#[test]
fn a_piece_keeps_what_sets_it_apart_from_a_namesake() {
    let draughts = json!(["healing-draught", { "use": "healing-draught", "hearts": 9 }]);
    let (mut campaign, [one, other]) = pair("pwc", [draughts, json!(["healing-draught"])]);
    let strong = json!({ "list": "items", "name": "Healing Draught", "index": 1 });
    let plain = campaign.body(other)["items"][0].take();
    campaign.gm(gift(one, other, strong));
    assert_eq!(campaign.body(one)["items"], json!([plain]));
    let items = campaign.body(other)["items"].take();
    assert_eq!((&items[0], &items[1]["hearts"]), (&plain, &json!(9)));
}

#[test]
fn a_weapon_changes_hands_but_not_with_a_mob() {
    let (mut campaign, [one, other]) = pair("acid-age", [json!([]), json!([])]);
    campaign.edit(one, json!({ "weapons": ["spear"] }));
    campaign.edit(other, json!({ "weapons": [] }));
    let mob = campaign.add(Kind::Follower, json!({ "name": "Kin", "mob": 6 }));
    let spear = || json!({ "list": "weapons", "name": "Spear" });
    assert!(matches!(campaign.apply(Actor::Gm, gift(one, mob, spear())), Err(Error::Bad(_))));
    campaign.gm(gift(one, other, spear()));
    assert_eq!([one, other].map(|id| carried(&campaign, id, "weapons").concat()), ["", "1 Spear"]);
}

#[test]
fn a_gift_that_cannot_be_made_changes_nothing() {
    let full: Vec<_> = (0..16).map(|nth| json!({ "name": format!("Pebble {nth}") })).collect();
    let purse = json!([{ "use": "coins", "quantity": 3 }]);
    let (mut campaign, [one, other]) = pair("pwc", [purse, full.into()]);
    let (third, encounter) = (DocumentId(3), DocumentId(5));
    let ann = Actor::Player(ANN);
    campaign.apply(ann, Command::Claim(third)).unwrap();
    for (actor, command, why) in [
        (Actor::Gm, gift(one, other, coins(1)), "has no room for Coins"),
        (Actor::Gm, gift(one, third, coins(4)), "has only 3"),
        (Actor::Gm, gift(third, one, coins(1)), "has no coins"),
        (Actor::Gm, gift(one, third, coins(0)), "would change nothing"),
        (Actor::Gm, gift(one, one, coins(1)), "would change nothing"),
        (Actor::Gm, gift(one, encounter, coins(1)), "no such thing"),
        (Actor::Gm, gift(one, third, json!({ "list": "spells", "name": "Mend" })), "Only items"),
        (ann, gift(one, third, coins(1)), "not yours to play"),
    ] {
        let refusal = campaign.apply(actor, command).unwrap_err().to_string();
        assert!(refusal.contains(why), "{refusal}");
    }
    campaign.gm(gift(one, third, coins(2)));
    campaign.apply(ann, gift(third, one, coins(1))).unwrap();
    assert_eq!(carried(&campaign, one, "items"), ["2 Coins"]);
}

#[test]
fn what_an_unfinished_fight_has_used_cannot_be_given() {
    let bombs = json!([{ "use": "bomb", "quantity": 3 }]);
    let (mut campaign, [one, other]) = pair("pwc", [bombs, json!([])]);
    let pit = campaign.add(Kind::Encounter, json!({ "name": "Pit", "foes": ["raider"] }));
    let start = campaign.start(pit).unwrap();
    let mut fight = AnyFight::start(start.encounter, 1, Dice::Rolled);
    let sheet = json!({ "items": [{ "name": "Bomb", "effect": "attack", "quantity": 1 }] });
    let edit = json!({ "do": "gm", "change": "edit", "fighter": 0, "sheet": sheet });
    fight.apply(serde_json::from_value(edit).unwrap()).unwrap();
    let give = |quantity: u32| {
        let thing = json!({ "list": "items", "name": "Bomb", "quantity": quantity });
        let unfinished = vec![Aftermath::of(&fight, &start.seating)];
        Command::HandOver(Handover { unfinished, ..handover(one, Some(other), thing) })
    };
    let refusal = campaign.apply(Actor::Gm, give(2)).unwrap_err().to_string();
    assert!(refusal.contains("with 1 × Bomb"), "{refusal}");
    campaign.gm(give(1));
}

#[test]
fn random_gifts_leave_the_party_with_just_what_it_had() {
    let purse = json!([{ "use": "coins", "quantity": 9000 }]);
    let (mut campaign, _) = pair("acid-age", [purse.clone(), purse]);
    let (mut chance, mut made) = (SplitMix64::seed_from_u64(1), 0);
    for _ in 0..120 {
        let [from, to] = [(); 2].map(|()| DocumentId(i64::from(chance.next_u32() % 4) + 1));
        made += u32::from(
            campaign.apply(Actor::Gm, gift(from, to, coins(chance.next_u32() % 6000))).is_ok(),
        );
        let sheets = campaign.documents.party().map(|it| campaign.documents.fighter(it).unwrap());
        assert_eq!(sheets.map(|it| it.holds("items", "Coins")).sum::<u64>(), 18_000);
    }
    assert!(made > 20, "only {made} gifts were made");
}
