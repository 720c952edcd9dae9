//! Who is let in, and what they can reach.

use std::collections::HashSet;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{ACID, Client, PWC, Table};

/// Every route of preparation that is the GM's alone. Document 1 is Tarn, and 5 an encounter.
const GM_ONLY: &[&str] = &[
    "GET /api/campaigns",
    "POST /api/campaigns",
    "POST /api/campaigns/import",
    "POST /api/gm/link",
    "DELETE /api/bin",
    "DELETE ~/bin",
    "PATCH ~",
    "DELETE ~",
    "POST ~/copy",
    "POST ~/restore",
    "GET ~/export",
    "POST ~/import",
    "GET ~/links",
    "GET ~/links/qr",
    "POST ~/invitation",
    "GET ~/seat-requests",
    "POST ~/seat-requests/any",
    "POST ~/players/1/link",
    "DELETE ~/players/1",
    "GET ~/documents",
    "POST ~/documents",
    "DELETE ~/documents/1",
    "POST ~/documents/1/copy",
    "POST ~/documents/1/restore",
    "GET ~/bestiary",
    "GET ~/bestiary/export?format=csv",
    "POST ~/bestiary/import",
    "GET ~/encounters",
    "POST ~/encounters",
    "GET ~/encounters/5/layout",
    "GET ~/encounters/5/chance",
    "GET ~/examples",
    "POST ~/land/edits",
    "POST ~/land/undo",
    "POST ~/land/fight",
    "POST ~/land/forecast",
    "POST ~/maps",
    "POST ~/pictures",
    "GET ~/notes",
    "POST ~/notes",
    "POST ~/handouts",
    "PATCH ~/handouts/1",
    "DELETE ~/handouts/1",
    "POST ~/handouts/1/show",
    "POST ~/handouts/1/restore",
    "POST ~/screen",
    "GET /campaigns/1/bestiary",
    "GET /campaigns/1/settings",
    "GET /campaigns/1/encounters/5",
];

const SEATED_ONLY: &[&str] = &[
    "GET ~",
    "GET ~/notices",
    "GET ~/messages",
    "POST ~/messages",
    "GET ~/handouts",
    "GET ~/portraits",
    "GET ~/vocabulary",
    "GET ~/documents/1",
    "PATCH ~/documents/1",
    "GET ~/documents/1/export",
    "POST ~/documents/1/claim",
    "POST ~/documents/1/give",
    "POST ~/documents/1/drop",
    "POST ~/characters",
    "POST ~/characters/preview",
    "POST ~/characters/random",
    "POST ~/party/growth",
    "GET ~/land",
    "GET ~/land/journal",
    "POST ~/land/actions",
    "POST ~/land/store",
    "GET ~/documents/1/workshop",
    "GET /campaigns/1/land",
    "GET ~/pictures/any",
    "GET /campaigns/1",
    "GET /campaigns/1/party",
];

fn status(client: &Client, route: &str) -> u16 {
    let (method, path) = route.split_once(' ').unwrap();
    client.json(method, &path.replace('~', PWC), json!({})).status
}

#[test]
fn it_listens_on_loopback_unless_told_otherwise() {
    let table = Table::start();
    assert!(table.server.address().ip().is_loopback());
    assert_eq!(table.gm.get(&format!("{PWC}/links")).ok()["lan"], false);
    let table = Table::open(table.stop(), |config| config.lan = true);
    assert!(table.server.address().ip().is_unspecified());
}

#[test]
fn secrets_are_long_and_all_different() {
    let mut secrets = HashSet::new();
    for table in [Table::start(), Table::start()] {
        let invitation = &table.gm.get(&format!("{PWC}/links")).ok()["invitation"]["secret"];
        secrets.insert(invitation.as_str().unwrap().to_owned());
        secrets.extend([table.join(PWC, "Ann").secret, table.gm.secret.clone()]);
    }
    assert_eq!(secrets.len(), 6);
    assert!(secrets.iter().all(|it| it.len() == 32 && u128::from_str_radix(it, 16).is_ok()));
}

#[test]
fn each_route_refuses_those_without_the_right_link() {
    let table = Table::start();
    let (player, outsider) = (table.join(PWC, "Ann"), table.join(ACID, "Bo"));
    let links = table.gm.get(&format!("{PWC}/links")).ok();
    let invited = links["invitation"]["secret"].as_str().unwrap();
    for route in GM_ONLY {
        assert_eq!(status(&player, route), 403, "{route}");
    }
    for route in GM_ONLY.iter().chain(SEATED_ONLY) {
        for secret in ["", "guess", &table.gm.secret[..31], invited] {
            assert_eq!(status(&table.client(secret), route), 401, "{route}");
        }
        assert!([401, 403].contains(&status(&outsider, route)), "{route}");
    }
}

#[test]
fn a_link_becomes_a_cookie_that_scripts_cannot_read() {
    let table = Table::start();
    let browser = table.client("");
    let entered = browser.get(&format!("/enter/{}", table.gm.secret));
    assert_eq!((entered.status, entered.headers["location"].to_str().unwrap()), (303, "/"));
    let cookie = entered.headers["set-cookie"].to_str().unwrap();
    assert!(cookie.contains("HttpOnly") && cookie.contains("SameSite=Lax"));
    let cookie = [("cookie", cookie.split(';').next().unwrap())];
    browser.send("GET", "/api/campaigns", &cookie, b"").ok();
    assert_eq!(browser.get("/enter/guess").status, 401);
}

/// The name and the value that entering with the GM's link sets.
fn gm_cookie(table: &Table) -> String {
    let entered = table.client("").get(&format!("/enter/{}", table.gm.secret));
    entered.headers["set-cookie"].to_str().unwrap().split(';').next().unwrap().to_owned()
}

#[test]
fn the_cookies_of_other_programs_and_tables_lock_nobody_out() {
    let table = Table::start();
    let tables: String = (0..100).map(|other| format!("fracas-{other}-gm=stale; ")).collect();
    let cookies = format!("name=Zoë; {tables}{}; город=Тверь", gm_cookie(&table));
    // The usual client will not send such a header.
    let address = table.server.address();
    let mut socket = std::net::TcpStream::connect(address).unwrap();
    let request =
        format!("GET /api/campaigns HTTP/1.0\r\nHost: {address}\r\nCookie: {cookies}\r\n\r\n");
    std::io::Write::write_all(&mut socket, request.as_bytes()).unwrap();
    let mut status = [0; 12];
    std::io::Read::read_exact(&mut socket, &mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.0 200");
}

#[test]
fn two_folders_that_take_turns_on_a_port_keep_a_cookie_each() {
    let first = Table::start();
    let (port, cookie) = (first.server.address().port(), gm_cookie(&first));
    let folder = first.stop();
    let second = Table::open(tempfile::tempdir().unwrap(), |config| config.port = Some(port));
    let name = |cookie: &str| cookie.split_once('=').unwrap().0.to_owned();
    assert_ne!(name(&gm_cookie(&second)), name(&cookie));
    assert_eq!(gm_cookie(&Table::open(folder, |_| {})), cookie);
}

#[test]
fn joining_twice_gives_one_seat_and_a_name_cannot_be_borrowed() {
    let table = Table::start();
    let ann = table.join(PWC, "Ann");
    let links = || table.gm.get(&format!("{PWC}/links")).ok();
    let joining = json!({ "invitation": links()["invitation"]["secret"], "name": "ann" });
    assert_eq!(ann.post("/api/join", joining.clone()).ok()["secret"], ann.secret);
    table.client("").post("/api/join", joining).refused(409);
    assert_eq!(links()["players"].as_array().unwrap().len(), 1);
}

#[test]
fn revoking_a_link_shuts_it_out_and_ends_its_streams() {
    let table = Table::start();
    let (ann, bo, cy) = (table.join(PWC, "Ann"), table.join(PWC, "Bo"), table.join(PWC, "Cy"));
    let streams = [&ann, &bo, &table.gm].map(|it| it.events(&format!("{PWC}/notices")));
    let old = table.gm.get(&format!("{PWC}/links")).ok()["invitation"]["secret"].clone();

    let secret = |reply: Value| table.client(reply["secret"].as_str().unwrap());
    let new_ann = secret(table.gm.post(&format!("{PWC}/players/1/link"), json!({})).ok());
    table.gm.delete(&format!("{PWC}/players/2")).ok();
    table.gm.post(&format!("{PWC}/invitation"), json!({})).ok();
    let new_gm = secret(table.gm.post("/api/gm/link", json!({})).ok());

    for stream in streams {
        assert!(stream.count() <= 5);
    }
    for revoked in [&ann, &bo, &table.gm] {
        revoked.get(PWC).refused(401);
    }
    table.client("").post("/api/join", json!({ "invitation": old, "name": "Di" })).refused(401);
    for (client, name) in [(new_ann, "Ann"), (cy, "Cy"), (new_gm, "GM")] {
        assert_eq!(client.get(PWC).ok()["you"]["name"], name);
    }
}

#[test]
fn the_gm_can_revoke_their_link_when_starting() {
    let table = Table::start();
    let old = table.gm.secret.clone();
    let table = Table::open(table.stop(), |config| config.new_gm_link = true);
    table.client(&old).get(PWC).refused(401);
    table.gm.get(PWC).ok();
}

#[test]
fn a_player_acts_only_for_their_own_characters() {
    let table = Table::start();
    let (ann, bo) = (table.join(ACID, "Ann"), table.join(ACID, "Bo"));
    let oba = table.document(ACID, "Oba");
    let id = ann.post(&format!("{oba}/claim"), json!({})).ok()["id"].clone();
    let (wound, growth) = (json!({ "body": { "wounds": 1 } }), format!("{ACID}/party/growth"));
    table.gm.post(&growth, json!({ "growth": { "award": 50 } })).ok();
    let raise = json!({ "growth": { "raise": "dark" }, "characters": [id] });

    bo.post(&format!("{oba}/claim"), json!({})).refused(409);
    bo.patch(&oba, wound.clone()).refused(403);
    bo.patch(&oba, json!({ "player": null })).refused(403);
    bo.post(&growth, raise.clone()).refused(403);
    ann.patch(&oba, wound).ok();
    ann.post(&growth, raise).ok();

    ann.patch(&oba, json!({ "body": { "fierce": 5 } })).refused(403);
    ann.patch(&oba, json!({ "player": 2 })).refused(403);
    ann.post(&growth, json!({ "growth": { "award": 9 }, "characters": [id] })).refused(403);
    ann.post(&growth, json!({ "growth": { "raise": "dark" } })).refused(403);
    assert_eq!(table.gm.get(&table.document(ACID, "Krag")).ok()["revision"], 2);
}

#[test]
fn a_player_is_sent_nothing_of_what_the_gm_prepares() {
    let table = Table::start();
    let ann = table.join(PWC, "Ann");
    let mut notices = ann.events(&format!("{PWC}/notices"));
    let lurker = json!({ "kind": "creature", "body": { "name": "Lurker" } });
    table.gm.post(&format!("{PWC}/documents"), lurker).ok();
    table.gm.patch(PWC, json!({ "name": "Renamed" })).ok();
    let kinds: Vec<_> = notices.by_ref().take(2).map(|notice| notice["kind"].clone()).collect();
    assert_eq!(kinds, ["everything", "party"]);

    let nothing = ann.get(&format!("{PWC}/documents/9999")).refused(404);
    for hidden in ["Lurker", "Bridge ambush"].map(|name| table.document(PWC, name)) {
        assert_eq!(ann.get(&hidden).refused(404), nothing);
        assert_eq!(ann.get(&format!("{hidden}/export")).refused(404), nothing);
        assert_eq!(ann.patch(&hidden, json!({})).refused(404), nothing);
    }
    let other = table.document(ACID, "Oba").replace(ACID, PWC);
    assert_eq!(ann.get(&other).refused(404), nothing);

    // Nor can a name be made to bring a creature's numbers onto a sheet.
    let tarn = table.document(PWC, "Tarn");
    ann.post(&format!("{tarn}/claim"), json!({})).ok();
    ann.patch(&tarn, json!({ "body": { "use": "lurker" } })).refused(403);

    let links = table.gm.get(&format!("{PWC}/links")).ok();
    let invitation = links["invitation"]["secret"].as_str().unwrap();
    for path in [PWC, &format!("{PWC}/vocabulary"), "/campaigns/1"] {
        let text = ann.get(path).text;
        for secret in ["Lurker", "Bridge ambush", invitation, &table.gm.secret, &ann.secret] {
            assert!(!text.contains(secret), "{path} holds {secret}");
        }
    }
}

#[test]
fn other_origins_and_unknown_hosts_are_refused() {
    let table = Table::start();
    let (own, port) = (table.server.origin(), table.server.address().port());
    let status = |headers: &[(&str, &str)]| table.gm.send("GET", PWC, headers, b"").status;
    for origin in ["http://elsewhere.test", "http://127.0.0.1:1", "null", &format!("{own}.test")] {
        assert_eq!(status(&[("origin", origin)]), 403, "{origin}");
    }
    for host in ["elsewhere.test", "127.0.0.1.elsewhere.test", "localhost.elsewhere.test"] {
        assert_eq!(status(&[("host", host), ("origin", &format!("http://{host}"))]), 403);
    }
    for site in ["cross-site", "same-site"] {
        assert_eq!(status(&[("sec-fetch-site", site), ("sec-fetch-mode", "no-cors")]), 403);
        let followed = [("sec-fetch-site", site), ("sec-fetch-mode", "navigate")];
        assert_eq!(status(&followed), 200);
        table.gm.send("POST", &format!("{PWC}/copy"), &followed, b"").refused(403);
    }
    assert_eq!(status(&[("origin", &own)]), 200);
    assert_eq!(status(&[("host", &format!("localhost:{port}"))]), 200);
}

#[test]
fn pages_run_only_our_own_scripts() {
    let table = Table::start();
    for path in ["/", "/campaigns/1", "/rules", "/nowhere"] {
        let page = table.gm.get(path);
        let policy = page.headers["content-security-policy"].to_str().unwrap();
        assert!(policy.starts_with("default-src 'self';") && !policy.contains("unsafe"));
        assert_eq!(page.headers["x-content-type-options"], "nosniff");
        assert!(page.text.starts_with("<!DOCTYPE html>"), "{path}");
    }
}

#[test]
fn too_many_requests_are_refused() {
    let table = Table::open(TempDir::new().unwrap(), |config| config.requests_per_second = 1);
    let statuses: Vec<_> = (0..60).map(|_| table.client("guess").get(PWC).status).collect();
    assert_eq!(statuses[..5], [401; 5]);
    assert!(statuses.contains(&429));
}

#[test]
fn uploads_have_limits_that_are_named() {
    let table = Table::start();
    let limits = [("import", 5), ("documents", 5), ("pictures", 20), ("bestiary/import", 20)];
    for (route, megabytes) in limits {
        let (json, file) =
            ([("content-type", "application/json")], vec![b' '; (megabytes << 20) + 1]);
        let message = table.gm.send("POST", &format!("{PWC}/{route}"), &json, &file).refused(413);
        assert!(message.contains(&format!(" {megabytes} MB")), "{message}");
    }
}

#[test]
fn a_picture_is_only_ever_served_as_a_picture() {
    let table = Table::start();
    let pictures = format!("{PWC}/pictures");
    table.gm.upload(&pictures, "<svg xmlns='http://www.w3.org/2000/svg'/>").refused(400);
    let mut gif = b"GIF89a\x01\0\x01\0<html>;".to_vec();
    gif.resize(6 << 20, b' ');
    let key = table.gm.upload(&pictures, &gif).ok()["key"].as_str().unwrap().to_owned();
    let served = table.join(PWC, "Ann").get(&format!("{pictures}/{key}"));
    assert_eq!(served.headers["content-type"], "image/gif");
    assert!(served.text.as_bytes() == gif);
    table.gm.get(&format!("{ACID}/pictures/{key}")).refused(404);
}

#[test]
fn an_upload_never_makes_the_server_read_a_path() {
    let table = Table::start();
    let file = table.folder.path().join("private.toml");
    std::fs::write(&file, "game = 'pwc'\nname = 'Unshared'\n").unwrap();
    let path = file.to_str().unwrap();
    let before = table.gm.get(&format!("{PWC}/documents")).ok();
    let (import, whole) = (format!("{PWC}/import"), "/api/campaigns/import".to_owned());
    for (route, text) in [
        (&import, format!("[[foes]]\nuse = '{path}'")),
        (&import, format!("packs = ['{path}']\n[[foes]]\nuse = 'raider'")),
        (&import, format!("[[creatures]]\nname = 'A'\nuse = '{path}'")),
        (&import, format!("use = '{path}'\nhearts = 2")),
        (&whole, format!("[[party]]\nuse = '{path}'")),
    ] {
        let message = table.gm.upload(route, format!("game = 'pwc'\n{text}")).refused(400);
        assert!(!message.contains("Unshared"), "{message}");
    }
    let named = json!({ "kind": "character", "body": { "use": path } });
    table.gm.post(&format!("{PWC}/documents"), named).refused(400);
    assert_eq!(table.gm.get(&format!("{PWC}/documents")).ok(), before);
}
