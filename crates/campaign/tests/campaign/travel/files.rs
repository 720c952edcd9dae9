//! A land in a campaign's file.

use fracas_campaign::{Actor, Campaign, Command, DocumentId};
use fracas_files::{Draft, Library, NoFiles};
use serde_json::json;

use super::{STRIP, Trek, land_edit, store_change};
use crate::support::Checked;

#[test]
fn the_sample_valley_has_its_encounters_and_a_way_to_each() {
    let trek = Trek(Checked::sample());
    let hexes = trek.travel_view(Actor::Gm).unwrap().land.unwrap().hexes;
    let keys = Vec::from_iter(hexes.iter().filter_map(|hex| Some((hex.at, hex.key.as_ref()?))));
    assert_eq!((keys.len(), keys.iter().filter(|it| it.1.encounter.is_some()).count()), (10, 6));
    for (hex, _) in keys {
        let route = serde_json::from_value(json!({ "stops": [hex] })).unwrap();
        assert_eq!(trek.forecast(&route, (0, 0, 1), &|| true).unwrap().hexes.last(), Some(&hex));
    }
}

#[test]
fn an_export_and_a_copy_carry_a_trek_in_the_middle_of_a_watch() {
    let mut trek = Trek(Checked::sample());
    let thing = json!({ "list": "items", "name": "food", "quantity": 3 });
    trek.gm(store_change(json!({ "do": "stock", "thing": thing })));
    trek.gm(land_edit(json!({ "do": "key", "key": { "at": "A5", "note": "One\ntwo\u{7}" } })));
    trek.gm(land_edit(json!({ "do": "note", "text": "=1+1\n<b>", "secret": true })));
    trek.gm(land_edit(json!({ "do": "leave", "who": 4, "stays": true })));
    trek.walk("D4");
    trek.act(json!({ "do": "forage", "who": 3, "material": "wood" }));
    trek.act(json!({ "do": "meet", "wandering": "Cave Bear" }));
    let shown = |campaign: &Campaign| {
        let mut view = json!(campaign.travel_view(Actor::Gm).unwrap());
        (view["version"], view["undo"]) = Default::default();
        json!([view, Vec::from_iter(campaign.journal(Actor::Gm))])
    };
    assert_eq!(shown(&trek.reimported()), shown(&trek));
    let copy = trek.duplicate(DocumentId(100));
    assert_eq!(copy.export().unwrap().to_toml(), trek.export().unwrap().to_toml());
    assert_eq!(copy.travel_view(Actor::Gm).unwrap().trek.checks[0].who.0, 102);
}

#[test]
fn a_fault_in_a_land_is_named_with_its_place() {
    for (right, wrong, path, message) in [
        (r#"camp = "A1""#, r#"camp = "K1""#, "land.camp", "K1 is off the map"),
        (r#"camp = "A1""#, r#"camp = "here""#, "land.camp", "`here` is not a hex, such as C4"),
        ("m l l l l l l l l l", "m l l", "land.rows.1", "row 2 has 3 hexes"),
        ("m l l l l l l l l l", "m l l l l l l l l é", "land.rows.1", "`é` is not in the legend"),
        (r#"letter = "p""#, r#"letter = "pl""#, "land.legend.1.letter", "`pl` is not one letter"),
        (r#""plains""#, r#""planes""#, "land.legend.1.terrain", "not among the known terrains"),
        ("[[party]]", "[trek]\nknown = [\"A3\"]\n[[party]]", "trek.known.0", "A3 is off the map"),
        ("[[party]]", "[store]\nitems = [\"fod\"]\n[[party]]", "store.items.0", "known items"),
        (
            "[[party]]",
            "[[land.keys]]\nat = \"B1\"\nencounter = \"Den\"\n[[party]]",
            "land.keys.0.encounter",
            "`Den` is not among the encounters",
        ),
    ] {
        let draft = Draft::from_toml("", &STRIP.replace(right, wrong), None).unwrap();
        let problems = draft.check(&Library::built_in(draft.game()), &NoFiles);
        let found = problems.iter().any(|it| it.path == path && it.message.contains(message));
        assert!(found, "{wrong}: {problems:?}");
    }
}

#[test]
fn a_game_without_travel_says_so_and_a_campaign_without_a_land_writes_none() {
    let mut campaign = Checked::sample_of("pwc");
    let refusal = campaign.apply(Actor::Gm, land_edit(json!({ "do": "sample" }))).unwrap_err();
    assert!(refusal.to_string().contains("no rules for travel"));
    let mut trek = Trek::new("");
    trek.gm(land_edit(json!({ "do": "remove" })));
    trek.gm(Command::Configure { name: None, rules: Default::default() });
    assert!(!trek.export().unwrap().to_toml().contains("land"));
}
