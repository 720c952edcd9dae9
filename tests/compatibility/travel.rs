//! Campaigns from before there was travel, and one that was stored in mid-trek.

use super::*;

const ACID: &str = "/api/campaigns/2";

/// What the last version without travel gave for each earlier database is kept in folder 3.
#[test]
fn an_old_campaign_is_as_it_was_until_its_gm_turns_the_rules_on() {
    let before = read_json(written_by(3).join("before-travel.expected.json"));
    for version in 1..=2 {
        let (folder, before) = (copy_of_data(&written_by(version)), &before[version.to_string()]);
        let table = Table::open(folder.path());
        assert_eq!(table.text(&format!("{ACID}/export")), before["export"]);
        let switches = table.get(&format!("{ACID}/vocabulary"))["table_rules"].take();
        let all =
            json!({ "wear": true, "ammunition": true, "encumbrance": true, "scuffles": true });
        assert_eq!(switches, all);
        let campaign = table.get(ACID);
        let rules = campaign["campaign"]["rules"].as_object().unwrap();
        assert!(rules.keys().all(|key| all.get(key).is_none()), "{rules:?}");
        let oba = &campaign["party"][0]["sheet"];
        assert_eq!(oba["load"]["counts"], false);
        assert_eq!(oba["gear"]["weapons"][0].get("wear"), None);
        assert_eq!(table.get(&format!("{ACID}/land"))["land"], Value::Null);

        let raptors = format!("{ACID}/documents/18");
        table.change("PATCH", &raptors, json!({ "body": { "tactics": "basic" } }));
        let start = json!({ "encounter": 18, "seed": 11 });
        let id = table.change("POST", &format!("{ACID}/fights"), start)["id"].take();
        let fight = format!("{ACID}/fights/{id}");
        table.send(&fight, json!({ "do": "play-out" }));
        let log = table.get(&format!("{fight}?lines=1000"))["log"].take();
        let log = Vec::from_iter(log.as_array().unwrap().iter().map(|line| &line["text"]));
        assert_eq!(json!(log), before["log"]);

        table.change("PATCH", ACID, json!({ "rules": switches }));
        let oba = table.get(ACID)["party"][0]["sheet"].take();
        let spear = json!({ "name": "Spear", "slots": 2.0, "wear": { "now": 2 } });
        assert_holds(&oba["gear"]["weapons"][0], &spear, "Oba's spear");
        assert_holds(&oba["load"], &json!({ "used": 2.0, "counts": true }), "Oba's load");
    }
}

#[test]
fn a_stored_trek_goes_on_and_its_steps_can_be_undone() {
    let folder = copy_of_data(&written_by(3));
    let (table, land) = (Table::open(folder.path()), format!("{ACID}/land"));
    let roll = json!({ "action": { "do": "roll-all" } });
    let rolled = table.change("POST", &format!("{land}/actions"), roll);
    assert_eq!(rolled["thrown"].as_array().unwrap().len(), 1);
    while !table.get(&land)["undo"].is_null() {
        table.change("POST", &format!("{land}/undo"), json!({}));
    }
    let start = json!({ "land": { "party": "D5" }, "trek": { "day": 1, "watches": 0 } });
    assert_holds(&table.get(&land), &start, "the land");
    assert_eq!(table.get(&land)["store"]["gear"], json!({}));
}

#[test]
fn a_campaign_that_was_exported_in_mid_trek_comes_back_there() {
    let folder = tempfile::tempdir().unwrap();
    let table = Table::open(folder.path());
    let file = fs::read_to_string(written_by(3).join("acid-age.campaign.toml")).unwrap();
    let id = table.change("POST", "/api/campaigns/import", file)["id"].take();
    let stored = read_json(written_by(3).join("data.expected.json"));
    let journal = table.get(&format!("/api/campaigns/{id}/land/journal"));
    assert_holds(&journal, &stored[format!("{ACID}/land/journal")], "the journal");
    let (land, then) =
        (table.get(&format!("/api/campaigns/{id}/land")), &stored[format!("{ACID}/land")]);
    for part in ["/land/party", "/land/hexes", "/store", "/trek/day", "/trek/checks/0/purpose"] {
        assert_holds(land.pointer(part).unwrap(), then.pointer(part).unwrap(), part);
    }
}
