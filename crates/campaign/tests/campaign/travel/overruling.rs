//! What the GM can change and take back, and what a player cannot.

use fracas_campaign::{Actor, Command, DocumentId, Error, Handover, Kind, TravelCommand};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

use super::{Trek, UNDO, action, land_edit};
use crate::support::{ANN, Checked};

/// All that a trek can change, but for the numbers that only ever rise.
fn all_of(trek: &Trek) -> Value {
    let mut view = trek.view();
    (view["version"], view["undo"]) = Default::default();
    let sheets = trek.documents.party().map(|it| trek.sheet(it.name()));
    json!([view, Vec::from_iter(sheets), Vec::from_iter(trek.journal(Actor::Gm))])
}

#[test]
fn whatever_is_offered_can_be_done_exported_and_undone_step_by_step() {
    for seed in 0..3 {
        let (mut trek, mut random) = (Trek(Checked::sample()), SplitMix64::seed_from_u64(seed));
        let kin = json!({ "use": "tribal-warrior", "name": "Kin", "mob": 7, "commander": "Oba" });
        trek.add(Kind::Follower, kin);
        trek.gm(Command::Configure {
            name: None,
            rules: crate::support::keys(json!({ "wear": true })),
        });
        let mut before = Vec::new();
        for _ in 0..40 {
            let view = trek.travel_view(Actor::Gm).unwrap().trek;
            let workshop = trek.workshop(Actor::Gm, DocumentId(3)).unwrap();
            let crafts = workshop.recipes.into_iter().flat_map(|it| [Some(it.make), it.fine]);
            let work = view.party.into_iter().flat_map(|it| it.work).chain(crafts.flatten());
            let offers = view.offers.into_iter().chain(view.spreading).chain(work);
            let (open, refused): (Vec<_>, Vec<_>) = offers.partition(|it| it.refusal.is_none());
            let offer = &refused[random.next_u32() as usize % refused.len()];
            assert_eq!(Some(trek.refusal(json!(offer.action))), offer.refusal);
            let next = match open.len() {
                _ if !view.checks.is_empty() => json!({ "do": "roll-all" }),
                0 => json!({ "do": "avoid" }),
                count => json!(open[random.next_u32() as usize % count].action),
            };
            before.push(all_of(&trek));
            let (action, seed) = (serde_json::from_value(next).unwrap(), random.next_u64());
            trek.gm(Command::Travel(TravelCommand::Act { action, seed, version: None }));
        }
        assert_eq!(trek.reimported().export().unwrap().to_toml(), trek.export().unwrap().to_toml());
        while let Some(before) = before.pop() {
            trek.gm(UNDO);
            assert_eq!(all_of(&trek), before);
        }
    }
}

#[test]
fn undoing_keeps_what_else_has_changed_on_a_sheet() {
    let mut trek = Trek::new("");
    trek.act(json!({ "do": "forage", "who": 1 }));
    trek.roll(&[7, 7]);
    trek.edit(
        DocumentId(1),
        json!({ "name": "Elm", "items": [{ "use": "food", "quantity": 9 }, "bone"] }),
    );
    assert_eq!(trek.gm(UNDO).messages, ["Undone: Ash finds 8 Food."]);
    assert_eq!(trek.things("Elm"), "1 Food, 1 Bone");
    let check = trek.view()["trek"]["checks"][0]["id"].take();
    let told = trek.act(json!({ "do": "overrule", "check": check, "successes": 3 }));
    assert_eq!(told, "Elm finds 12 Food.");
}

#[test]
fn what_has_been_given_on_must_come_back_before_its_making_is_undone() {
    let mut trek = Trek::new("items = [\"wood\"]\n[[party]]\nname = \"Birch\"");
    let gift = |from, to| {
        let thing = serde_json::from_value(json!({ "list": "weapons", "name": "Club" })).unwrap();
        let (from, to) = (DocumentId(from), Some(DocumentId(to)));
        Command::HandOver(Handover { from, to, thing, unfinished: Vec::new() })
    };
    trek.act(json!({ "do": "craft", "who": 1, "recipe": "club" }));
    trek.gm(gift(1, 2));
    let refusal = trek.apply(Actor::Gm, UNDO).unwrap_err().to_string();
    assert!(refusal.starts_with("Ash no longer has 1 × Club"), "{refusal}");
    trek.gm(gift(2, 1));
    trek.gm(UNDO);
    assert_eq!([trek.things("Ash"), trek.things("Birch")], ["1 Wood", ""]);

    trek.act(json!({ "do": "craft", "who": 1, "recipe": "club" }));
    trek.apply(Actor::Player(ANN), Command::Claim(DocumentId(1))).unwrap();
    trek.gm(land_edit(json!({ "do": "leave", "who": 2, "stays": true })));
    trek.walk("B1");
    let refusal = trek.apply(Actor::Player(ANN), gift(1, 2)).unwrap_err().to_string();
    assert_eq!(refusal, "Birch is at the camp, and the party is not.");
}

#[test]
fn what_is_sent_twice_or_from_a_stale_page_is_done_once() {
    let mut trek = Trek::new(r#"items = [{ use = "food", quantity = 9 }]"#);
    let version = Some(trek.travel_view(Actor::Gm).unwrap().version);
    let camp = || {
        let action = serde_json::from_value(json!({ "do": "camp" })).unwrap();
        Command::Travel(TravelCommand::Act { action, seed: 1, version })
    };
    trek.gm(camp());
    assert!(matches!(trek.apply(Actor::Gm, camp()), Err(Error::Conflict(_))));
    trek.act(json!({ "do": "forage", "who": 1 }));
    let roll = json!({ "do": "roll", "check": trek.view()["trek"]["checks"][0]["id"] });
    let step = trek.travel_view(Actor::Gm).unwrap().undo.map(|it| it.step);
    trek.gm(Command::Travel(TravelCommand::Undo { step }));
    assert!(trek.apply(Actor::Gm, Command::Travel(TravelCommand::Undo { step })).is_err());
    trek.act(json!({ "do": "forage", "who": 1, "material": "wood" }));
    assert_eq!(trek.refusal(roll), "That check is settled already.");
    assert_eq!(trek.time(), "day 2, first watch");
}

#[test]
fn a_player_works_and_rolls_only_for_their_own_and_sees_no_secret() {
    let (mut trek, ann) = (Trek::new("[[party]]\nname = \"Birch\""), Actor::Player(ANN));
    trek.apply(ann, Command::Claim(DocumentId(1))).unwrap();
    let seen =
        |trek: &Trek| json!([trek.travel_view(ann).unwrap(), Vec::from_iter(trek.journal(ann))]);
    let before = seen(&trek);
    for secret in [
        json!({ "do": "paint", "terrain": "jungle", "hexes": ["B1", "C1"] }),
        json!({ "do": "key", "key": { "at": "B1", "name": "Pit" } }),
        json!({ "do": "key", "key": { "at": "A1", "note": "A traitor" } }),
        json!({ "do": "resize", "terrain": "hills", "columns": 20, "rows": 9 }),
        json!({ "do": "note", "text": "A storm is coming", "secret": true }),
    ] {
        assert_eq!(trek.apply(ann, land_edit(secret.clone())), Err(Error::GM_ONLY));
        trek.gm(land_edit(secret));
        assert_eq!(seen(&trek), before);
    }
    trek.act(json!({ "do": "forage", "who": 2 }));
    let check = trek.view()["trek"]["checks"][0]["id"].take();
    for forbidden in [
        action(json!({ "do": "roll", "check": check })),
        action(json!({ "do": "mend", "who": 2 })),
        action(json!({ "do": "overrule", "check": check, "successes": 1 })),
        action(json!({ "do": "camp" })),
        UNDO,
    ] {
        assert!(matches!(trek.apply(ann, forbidden), Err(Error::Forbidden(_))));
    }
    trek.apply(ann, action(json!({ "do": "forage", "who": 1 }))).unwrap();
}

#[test]
fn a_deleted_member_holds_nobody_up_and_a_renamed_terrain_stays_painted() {
    let mut trek = Trek::new("[[party]]\nname = \"Birch\"");
    trek.act(json!({ "do": "forage", "who": 2 }));
    trek.gm(Command::Delete(DocumentId(2)));
    let moor =
        trek.add(Kind::Gear, json!({ "list": "terrains", "name": "Moor", "materials": ["bone"] }));
    trek.gm(land_edit(json!({ "do": "paint", "terrain": "moor", "hexes": ["B1"] })));
    trek.walk("B1");
    trek.edit(moor, json!({ "name": "Heath" }));
    let work = |trek: &Trek| trek.travel_view(Actor::Gm).unwrap().trek.party[0].work.len();
    assert_eq!((&trek.view()["land"]["hexes"][1]["terrain"], work(&trek)), (&json!("Heath"), 2));
    assert!(trek.use_on_land(trek.get(moor)).is_some());
    trek.gm(Command::Delete(moor));
    assert_eq!(work(&trek), 1);
    assert_eq!(Trek(trek.reimported()).view()["land"], trek.view()["land"]);
}

#[test]
fn a_seed_gives_one_land_whose_camp_is_never_walled_in() {
    let mut trek = Trek::new("");
    let mut generate = |seed: u64| {
        trek.gm(land_edit(json!({ "do": "generate", "seed": seed, "columns": 12, "rows": 9 })));
        let view = trek.travel_view(Actor::Gm).unwrap();
        assert!(view.trek.offers[..6].iter().all(|step| step.refusal.is_none()));
        Vec::from_iter(view.land.unwrap().hexes.into_iter().map(|hex| hex.terrain))
    };
    let lands = [1, 2, 3, 4, 1].map(&mut generate);
    assert!(lands[0] == lands[4] && lands[0] != lands[1] && lands[0].len() == 12 * 9);
    for (edit, why) in [
        (json!({ "do": "generate", "seed": 1, "columns": 41, "rows": 0 }), "1 to 40 hexes"),
        (json!({ "do": "paint", "terrain": "lava", "hexes": ["A1"] }), "no terrain called lava"),
        (json!({ "do": "place", "at": "Z9" }), "Z9 is off the map"),
        (json!({ "do": "resize", "terrain": "hills", "columns": 2, "rows": 2 }), "has the camp"),
        (json!({ "do": "set-time", "day": 1, "watches": 5 }), "have 4 watches"),
        (json!({ "do": "key", "key": { "at": "A1", "encounter": 1 } }), "no such encounter"),
    ] {
        let refusal = trek.apply(Actor::Gm, land_edit(edit)).unwrap_err().to_string();
        assert!(refusal.contains(why), "{refusal}");
    }
}
