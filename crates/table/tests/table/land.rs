//! The land over HTTP: who may see and do what, who is told, and what is kept.

use serde_json::{Value, json};

use crate::harness::{ACID, Client, PWC, Reply, Table};

/// The sample valley, with Ann playing Oba. Its camp is in D5, and G4 has a keyed encounter.
pub(crate) struct Trek {
    pub(crate) table: Table,
    pub(crate) ann: Client,
    pub(crate) oba: Value,
    pub(crate) krag: Value,
}

impl Trek {
    pub(crate) fn new() -> Self {
        let table = Table::start();
        let (ann, party) = (table.join(ACID, "Ann"), table.gm.get(ACID).ok()["party"].take());
        let [oba, krag] = [0, 1].map(|place| party[place]["id"].clone());
        ann.post(&format!("{ACID}/documents/{oba}/claim"), json!({})).ok();
        Self { table, ann, oba, krag }
    }

    fn meet_the_mammoth(&self) -> Value {
        edit(&self.table.gm, json!({ "do": "place", "at": "G5" }));
        act(&self.table.gm, json!({ "do": "travel", "to": "G4" })).ok();
        land(&self.table.gm)["version"].take()
    }
}

pub(crate) fn land(who: &Client) -> Value {
    who.get(&format!("{ACID}/land")).ok()
}

pub(crate) fn post(who: &Client, route: &str, body: Value) -> Reply {
    who.post(&format!("{ACID}/land/{route}"), body)
}

pub(crate) fn act(who: &Client, action: Value) -> Reply {
    post(who, "actions", json!({ "action": action }))
}

#[track_caller]
pub(crate) fn edit(gm: &Client, edit: Value) {
    post(gm, "edits", edit).ok();
}

fn journal(who: &Client, query: &str) -> Value {
    who.get(&format!("{ACID}/land/journal{query}")).ok()
}

/// The kinds of the notices that each stream hears while `work` is done.
pub(crate) fn heard<const N: usize>(
    gm: &Client,
    streams: [(&Client, &str); N],
    work: impl FnOnce(),
) -> [Vec<String>; N] {
    let streams = streams.map(|(who, query)| who.events(&format!("{ACID}/notices{query}")));
    work();
    // Everyone hears that someone has joined, which marks the end.
    let invitation = gm.get(&format!("{ACID}/links")).ok()["invitation"]["secret"].take();
    let name = format!("Guest {}", gm.get(ACID).ok()["players"].as_array().unwrap().len());
    gm.stranger().post("/api/join", json!({ "invitation": invitation, "name": name })).ok();
    streams.map(|stream| {
        let kinds = stream.skip(1).map(|it| it["kind"].as_str().unwrap().to_owned());
        kinds.take_while(|kind| kind != "players").collect()
    })
}

#[test]
fn only_a_game_with_travel_has_a_land() {
    let table = Table::start();
    let gm = &table.gm;
    gm.get(&format!("{PWC}/land")).refused(400);
    gm.get(&format!("{PWC}/land/journal")).refused(404);
    assert_eq!(gm.get("/campaigns/1/land").status, 404);
    let pages = ["/campaigns/1/party", "/campaigns/2/party", "/campaigns/2/land"];
    let pages = pages.map(|page| gm.get(page).text);
    let has = |text| pages.each_ref().map(|page| page.contains(text));
    assert_eq!(has("/land\""), [false, true, true]);
    assert_eq!(has("land/summons.js"), [false, true, false]);
}

#[test]
fn a_player_works_and_rolls_for_their_own_and_does_nothing_of_the_gms() {
    let Trek { table, ann, oba, krag } = Trek::new();
    act(&table.gm, json!({ "do": "forage", "who": krag })).ok();
    let (before, wood) = (land(&table.gm), json!({ "list": "items", "name": "Wood" }));
    let check = &before["trek"]["checks"][0]["id"];
    for action in [
        json!({ "do": "travel", "to": "E5" }),
        json!({ "do": "camp" }),
        json!({ "do": "roll-all" }),
        json!({ "do": "meet", "wandering": "Raptor" }),
        json!({ "do": "forage", "who": krag }),
        json!({ "do": "roll", "check": check }),
        json!({ "do": "overrule", "check": check, "successes": 1 }),
    ] {
        act(&ann, action).refused(403);
    }
    post(&ann, "store", json!({ "do": "stock", "thing": wood })).refused(403);
    post(&ann, "store", json!({ "do": "fetch", "who": krag, "thing": wood })).refused(403);
    assert_eq!(land(&table.gm), before);

    act(&ann, json!({ "do": "forage", "who": oba })).ok();
    let check = &land(&ann)["trek"]["checks"][1]["id"];
    let rolled = act(&ann, json!({ "do": "roll", "check": check, "faces": [9] })).ok();
    assert_eq!(rolled["thrown"][0]["dice"]["successes"], 1);
    assert_eq!(land(&ann)["trek"]["party"][0]["food"], 4, "a success is four food");
}

#[test]
fn a_player_learns_nothing_of_what_the_gm_prepares() {
    let Trek { table, ann, oba, .. } = Trek::new();
    let gm = &table.gm;
    let workshop = format!("documents/{oba}/workshop");
    let seen = || {
        let routes = ["land", "land/journal", "vocabulary", &workshop];
        routes.map(|route| ann.get(&format!("{ACID}/{route}")).ok()).map(|it| it.to_string())
    };
    let before = seen();
    let notices = heard(gm, [(gm, "?land=true"), (&ann, "?land=true")], || {
        edit(gm, json!({ "do": "paint", "terrain": "Lake", "hexes": ["A1"] }));
        edit(gm, json!({ "do": "key", "key": { "at": "E5", "name": "Pit", "note": "Vipers" } }));
        edit(gm, json!({ "do": "note", "text": "Oba is followed", "secret": true }));
        edit(gm, json!({ "do": "rename", "name": "The Smoking Valley" }));
        post(gm, "undo", json!({})).ok();
    });
    assert_eq!(notices, [vec!["land"; 5], vec![]]);
    assert_eq!(seen(), before);
    assert_eq!(land(&ann)["land"]["hexes"].as_array().unwrap().len(), 1);

    act(gm, json!({ "do": "travel", "to": "E5" })).ok();
    act(gm, json!({ "do": "travel", "to": "F5", "die": 10 })).ok();
    let (all, gms) = (seen().concat(), format!("{}{}", land(gm), journal(gm, "")));
    assert!(all.contains("Pit"));
    for secret in ["Vipers", "is followed", "Nothing wanders", "Bone Cave", "Club-tail", "Peaks"] {
        assert!(gms.contains(secret) && !all.contains(secret), "{secret}");
    }
    let lines = journal(&ann, "")["lines"].take();
    let indices = lines.as_array().unwrap().iter().map(|line| line["index"].as_u64().unwrap());
    assert!(indices.eq(0..2), "no gap shows where a secret is: {lines}");
}

#[test]
fn everyone_hears_of_what_they_can_see_but_an_older_program_hears_no_new_kind() {
    let Trek { table, ann, oba, .. } = Trek::new();
    let spear = json!({ "list": "weapons", "name": "Spear" });
    let notices = heard(&table.gm, [(&ann, "?land=true"), (&ann, "")], || {
        edit(&table.gm, json!({ "do": "reveal", "hexes": ["A1"], "known": true }));
        post(&ann, "store", json!({ "do": "stow", "who": oba, "thing": spear })).ok();
    });
    assert_eq!(notices, [vec!["land", "land", "party"], vec!["party"]]);
}

#[test]
fn a_meeting_becomes_one_fight_whose_finish_and_its_undoing_reach_the_land() {
    let trek = Trek::new();
    let (gm, ann, version) = (&trek.table.gm, &trek.ann, trek.meet_the_mammoth());
    assert!(!land(ann).to_string().contains("Mammoth"));
    let fights = || gm.get(&format!("{ACID}/fights")).ok()["fights"].as_array().unwrap().len();
    let start = |version: &Value| post(gm, "fight", json!({ "version": version }));
    let [notices] = heard(gm, [(ann, "?land=true")], || drop(start(&version).ok()));
    assert_eq!(notices, ["fights", "fight-started", "land"]);
    start(&version).refused(409);
    assert_eq!(fights(), 1, "the second was not left behind");
    post(gm, "undo", json!({})).refused(409);
    post(gm, "actions", json!({ "action": { "do": "avoid" } })).refused(409);

    gm.delete(&format!("{ACID}/fights/{}", land(ann)["fight"])).ok();
    assert_eq!(land(gm)["fight"], Value::Null);
    let id = start(&land(gm)["version"]).ok()["id"].take();
    let fight = format!("{ACID}/fights/{id}");
    let send = |command: Value| {
        let version = gm.get(&fight).ok()["version"].take();
        let request = json!({ "id": command["do"], "version": version, "command": command });
        let work = || drop(gm.post(&format!("{fight}/commands"), request).ok());
        heard(gm, [(ann, "?land=true")], work)[0].contains(&"land".to_owned())
    };
    assert!(!send(json!({ "do": "gm", "change": "end", "ending": "heroes" })));
    assert!(send(json!({ "do": "finish" })));
    assert_eq!(land(gm)["meeting"], Value::Null);
    assert!(send(json!({ "do": "undo-finish" })));
    assert_eq!((&land(gm)["meeting"]["name"], &land(gm)["fight"]), (&json!("Mammoth hunt"), &id));
}

#[test]
fn a_trek_outlasts_a_restart_and_goes_with_a_copy_a_file_and_the_bin() {
    let trek = Trek::new();
    let stale = json!({ "action": { "do": "avoid" }, "version": land(&trek.ann)["version"] });
    trek.meet_the_mammoth();
    let before = (land(&trek.table.gm), journal(&trek.table.gm, ""));
    let table = trek.table.restart();
    let gm = &table.gm;
    post(gm, "actions", stale).refused(409);
    assert_eq!((land(gm), journal(gm, "")), before);

    let file = gm.get(&format!("{ACID}/export")).text;
    for copy in
        [gm.post(&format!("{ACID}/copy"), json!({})), gm.upload("/api/campaigns/import", file)]
    {
        let copy = format!("/api/campaigns/{}", copy.ok()["id"]);
        let land = gm.get(&format!("{copy}/land")).ok();
        assert_eq!([&land["land"]["party"], &land["meeting"]["name"]], ["G4", "Mammoth hunt"]);
        assert_eq!(gm.get(&format!("{copy}/land/journal")).ok(), before.1);
        gm.delete(&copy).ok();
    }
    gm.delete("/api/bin").ok();
    post(gm, "undo", json!({ "step": before.0["undo"]["step"] })).ok();
    assert_eq!(land(gm)["land"]["party"], "G5");
    let folder = table.stop();
    let db = rusqlite::Connection::open(folder.path().join("fracas.sqlite")).unwrap();
    let kept = db.query_row("SELECT count(*) FROM travels", [], |row| row.get::<_, u32>(0));
    assert_eq!(kept.unwrap(), 1);
}

#[test]
fn a_long_journal_is_read_300_lines_at_a_time() {
    let table = Table::start();
    let lines = (0..350).map(|number| format!("[[journal]]\nday = 1\ntext = 'Line {number}'\n"));
    let file = format!("game = 'acid-age'\nname = 'Long'\n{}", String::from_iter(lines));
    let id = table.gm.upload("/api/campaigns/import", file).ok()["id"].take();
    for (query, first, count, earlier) in
        [("", 50, 300, true), ("?before=50", 0, 50, false), ("?before=9999", 50, 300, true)]
    {
        let page = table.gm.get(&format!("/api/campaigns/{id}/land/journal{query}")).ok();
        let expected = json!({ "index": first, "day": 1, "text": format!("Line {first}") });
        assert_eq!(page["lines"][0], expected);
        assert_eq!(page["lines"].as_array().unwrap().len(), count);
        assert_eq!(page["earlier"], earlier);
    }
}

#[test]
fn a_route_is_forecast_and_changes_nothing() {
    let table = Table::start();
    let gm = &table.gm;
    // Nothing wanders into a hex that has a key.
    edit(gm, json!({ "do": "key", "key": { "at": "E5", "name": "Spring" } }));
    let before = land(gm);
    let forecast = post(gm, "forecast", json!({ "stops": ["E5"] })).ok();
    assert_eq!(forecast["hexes"], json!(["E5"]));
    assert_eq!([&forecast["all_standing"]["chance"], &forecast["days"]["mean"]], [1.0, 1.0]);
    assert!(post(gm, "forecast", json!({ "stops": ["A1"] })).refused(400).contains("impassable"));
    assert_eq!(land(gm), before);
}

#[test]
fn the_gm_is_warned_of_what_the_land_would_lose() {
    let table = Table::start();
    let uses = table.gm.get(&format!("{}/uses", table.document(ACID, "Mammoth hunt"))).ok();
    assert!(uses["land"].as_str().unwrap().contains("The Wallow"), "{uses}");
}
