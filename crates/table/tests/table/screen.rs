//! The shared screen: it reads what every player may, and changes nothing.

use serde_json::{Value, json};

use crate::harness::{ACID, Client, PWC, Table};

fn screen(table: &Table) -> Client {
    table
        .client(table.gm.post(&format!("{PWC}/screen"), json!({})).ok()["secret"].as_str().unwrap())
}

#[test]
fn a_screen_is_sent_what_a_player_with_nothing_of_their_own_is_even_in_the_gms_browser() {
    let table = Table::start();
    let (screen, ann, bo) = (screen(&table), table.join(PWC, "Ann"), table.join(PWC, "Bo"));
    let crypt = table.document(PWC, "The witch's crypt").rsplit('/').next().unwrap().parse::<u64>();
    table.gm.post(&format!("{PWC}/fights"), json!({ "encounter": crypt.unwrap() })).ok();
    table.gm.patch(PWC, json!({ "hides_numbers": true })).ok();
    table.gm.post(&format!("{PWC}/handouts"), json!({ "title": "Secret" })).ok();
    table.gm.post(&format!("{PWC}/handouts/1/show"), json!({ "players": [1] })).ok();
    for who in [&ann, &table.gm] {
        who.post(&format!("{PWC}/messages"), json!({ "text": "/w GM Secret" })).ok();
        who.post(&format!("{PWC}/rolls"), json!({ "dice": "d6 # Secret", "secret": true })).ok();
    }
    ann.post(&format!("{PWC}/messages"), json!({ "text": "Hello" })).ok();

    for (route, key) in [
        ("fights/1", None),
        ("fights/1/cast", None),
        ("handouts", None),
        ("portraits", None),
        ("rolls", None),
        ("messages", Some("messages")),
    ] {
        let path = format!("{PWC}/{route}");
        let part = |reply: Value| key.map_or(reply.clone(), |key| reply[key].clone());
        let usual = part(bo.get(&path).ok());
        assert!(!usual.to_string().contains("Secret") && !usual.to_string().contains("Wisp"));
        assert_eq!(part(screen.get(&path).ok()), usual, "{route}");
        for who in [&ann, &table.gm] {
            assert_eq!(part(who.send("GET", &path, &[("fracas-screen", "true")], b"").ok()), usual);
        }
    }
}

#[test]
fn no_route_that_changes_anything_takes_a_screens_link() {
    let table = Table::start();
    let screen = screen(&table);
    let openapi: Value =
        serde_json::from_str(include_str!("../../../../docs/openapi.json")).unwrap();
    let mut refused = 0;
    for (route, methods) in openapi["paths"].as_object().unwrap() {
        let filled = route.split('/').map(|part| if part.starts_with('{') { "1" } else { part });
        let path = filled.collect::<Vec<_>>().join("/");
        for (method, operation) in methods.as_object().unwrap() {
            let role = &operation["security"][0]["link"][0];
            if role == "gm" || (role == "seat" && method != "get") {
                screen.json(&method.to_uppercase(), &path, json!({})).refused(403);
                refused += 1;
            }
        }
    }
    assert!(refused > 70, "{refused}");
    screen.get(ACID).refused(401);
}

#[test]
fn a_new_link_shuts_the_old_screen_out_and_ends_its_stream() {
    let table = Table::start();
    let old = screen(&table);
    let stream = old.events(&format!("{PWC}/notices"));
    let new = screen(&table);
    assert!(stream.count() <= 2);
    assert_eq!([old.get(PWC).status, new.get(PWC).status], [401, 200]);
}

#[test]
fn a_browser_that_was_a_screen_can_still_join() {
    let table = Table::start();
    let joining = json!({ "invitation": table.invitation(PWC), "name": "Ann" });
    assert_eq!(screen(&table).post("/api/join", joining).ok()["name"], "Ann");
}
