//! Renaming, copying, deleting and restoring campaigns and what is in them.

use serde_json::json;

use crate::harness::{ACID, PWC, Table, names};

#[test]
fn a_first_start_has_a_sample_of_each_game_whose_encounters_are_all_ready() {
    let table = Table::start();
    let campaigns = table.gm.get("/api/campaigns").ok();
    for (at, (campaign, game)) in [(PWC, "pwc"), (ACID, "acid-age")].into_iter().enumerate() {
        let listed = &campaigns["campaigns"][at];
        assert_eq!((&listed["game"], &listed["characters"]), (&json!(game), &json!(4)));
        let encounters = table.gm.get(&format!("{campaign}/encounters")).ok();
        assert_eq!(listed["opening"]["id"], encounters["encounters"][0]["id"]);
        for encounter in encounters["encounters"].as_array().unwrap() {
            let layout = table.gm.get(&format!("{campaign}/encounters/{}/layout", encounter["id"]));
            let layout = layout.ok();
            assert_eq!((&layout["problems"], &layout["lack"]), (&json!([]), &json!(null)));
        }
    }
}

#[test]
fn a_copy_of_a_campaign_is_the_same_and_apart() {
    let table = Table::start();
    let ann = table.join(ACID, "Ann");
    table.gm.patch(ACID, json!({ "rules": { "morale": false } })).ok();
    let copy = table.gm.post(&format!("{ACID}/copy"), json!({})).ok();
    assert_eq!(copy["name"], "People of the Tar 2");
    let copy = format!("/api/campaigns/{}", copy["id"]);
    table.gm.patch(&copy, json!({ "name": "People of the Tar" })).ok();
    let file = |campaign: &str| table.gm.get(&format!("{campaign}/export")).text;
    let original = file(ACID);
    assert_eq!(file(&copy), original);
    table.gm.delete(&table.document(&copy, "Oba")).ok();
    assert_eq!(file(ACID), original);
    ann.get(&copy).refused(401);
}

#[test]
fn a_deleted_campaign_is_closed_until_it_is_restored() {
    let table = Table::start();
    let ann = table.join(PWC, "Ann");
    let before = ann.get(PWC).ok();
    table.gm.delete(PWC).ok();
    ann.get(PWC).refused(404);
    table.gm.post(&format!("{PWC}/restore"), json!({})).ok();
    assert_eq!(ann.get(PWC).ok(), before);
}

#[test]
fn emptying_a_bin_takes_only_what_is_in_it() {
    let table = Table::start();
    let (tarn, oba) = (table.document(PWC, "Tarn"), table.document(ACID, "Oba"));
    table.gm.delete(&tarn).ok();
    table.gm.delete(&oba).ok();
    table.gm.delete(&format!("{PWC}/bin")).ok();
    table.gm.get(&tarn).refused(404);
    table.gm.get(&oba).ok();
    assert_eq!(names(&table.gm.get(PWC).ok()["party"]), ["Mira", "Dorg", "Ilse"]);

    table.join(ACID, "Ann");
    table.gm.delete(ACID).ok();
    table.gm.delete("/api/bin").ok();
    assert_eq!(names(&table.gm.get("/api/campaigns").ok()["campaigns"]), ["The Old Bridge Road"]);
}

#[test]
fn switches_are_checked_and_can_be_put_back() {
    let table = Table::start();
    let set = |rules| table.gm.patch(PWC, json!({ "rules": rules }));
    assert!(set(json!({ "momentum-cap": 7 })).refused(400).contains('6'));
    assert!(set(json!({ "momentum-kap": 2 })).refused(400).contains("momentum-cap"));
    set(json!({ "momentum-cap": 2, "damage": "once" })).ok();
    assert_eq!(set(json!({ "damage": null })).ok()["rules"], json!({ "momentum-cap": 2 }));
}

#[test]
fn each_kind_of_document_is_renamed_copied_deleted_and_restored() {
    let table = Table::start();
    for (kind, mut body) in [
        ("character", json!({ "fierce": 2 })),
        ("follower", json!({ "use": "tribal-warrior", "mob": 3 })),
        ("creature", json!({ "weapons": ["spear"] })),
        ("gear", json!({ "list": "weapons", "dice": 3 })),
        ("encounter", json!({ "foes": [{ "use": "gnoll" }] })),
    ] {
        let add = |body| {
            table.gm.post(&format!("{ACID}/documents"), json!({ "kind": kind, "body": body }))
        };
        add(json!({ "list": body["list"] })).refused(400);
        body["name"] = "Unnamed".into();
        add(body.clone()).ok();
        add(body).refused(409);
        let path = table.document(ACID, "Unnamed");
        let act = |action| table.gm.post(&format!("{path}/{action}"), json!({})).ok();
        table.gm.patch(&path, json!({ "body": { "name": " " } })).refused(400);
        let renamed = table.gm.patch(&path, json!({ "body": { "name": kind } })).ok();
        assert_eq!(act("copy")["name"], format!("{kind} 2"));
        assert_eq!(table.gm.delete(&path).ok()["deleted"], true);
        assert_eq!(act("restore")["body"], renamed["body"]);

        table.gm.delete(&path).ok();
        act("copy");
        assert_eq!(act("restore")["name"], format!("{kind} 3"));
    }
}

#[test]
fn names_in_any_script_are_told_apart() {
    let table = Table::start();
    let wanted = ["Волк", "Медведь", "狼", "🐺", "🐻", "<b>", "a/b", "x.toml"];
    for name in wanted {
        let creature = json!({ "kind": "creature", "body": { "name": name } });
        table.gm.post(&format!("{PWC}/documents"), creature).ok();
    }
    let bestiary = table.gm.get(&format!("{PWC}/bestiary")).ok();
    let own =
        bestiary["creatures"].as_array().unwrap().iter().filter(|it| !it["document"].is_null());
    let foes: Vec<_> = own.map(|creature| json!({ "use": creature["use"] })).collect();
    let id = &table.gm.post(&format!("{PWC}/encounters"), json!({ "body": { "foes": foes } })).ok()
        ["id"];
    assert_eq!(names(&table.gm.get(&format!("{PWC}/encounters/{id}/layout")).ok()["foes"]), wanted);
}

#[test]
fn a_change_to_an_old_revision_is_refused() {
    let table = Table::start();
    let tarn = table.document(PWC, "Tarn");
    let revision = &table.gm.get(&tarn).ok()["revision"];
    let wound = |wounds| {
        table.gm.patch(&tarn, json!({ "revision": revision, "body": { "wounds": wounds } }))
    };
    wound(1).ok();
    assert!(wound(2).refused(409).contains("Tarn"));
    assert_eq!(table.gm.get(&tarn).ok()["body"]["wounds"], 1);
}

#[test]
fn the_rulebook_is_searched_and_has_an_anchor_for_every_rule() {
    let table = Table::start();
    let anyone = table.client("");
    assert_eq!(anyone.get("/api/rules?q=momentum").ok()["rules"][0]["id"], "pwc.momentum");
    let page = anyone.get("/rules").text;
    for rule in fracas_games::rulebook::rules() {
        assert!(page.contains(&format!("id=\"{}\"", rule.id)), "{}", rule.id);
    }
}
