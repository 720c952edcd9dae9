//! A table that the internet can reach: its public address, and its bounds.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use qrcode::QrCode;
use qrcode::render::svg;
use serde_json::json;
use tempfile::TempDir;

use crate::harness::{Client, PWC, Reply, Table};

const HOST: (&str, &str) = ("host", "table.test");
const ORIGIN: (&str, &str) = ("origin", "https://table.test");
const JSON: (&str, &str) = ("content-type", "application/json");

fn public_table() -> Table {
    let public = |config: &mut fracas_table::Config| {
        config.set_public_url("https://Table.test:443/").unwrap();
    };
    Table::open(TempDir::new().unwrap(), public)
}

/// A connection that has sent this much.
fn socket(table: &Table, sent: &str) -> TcpStream {
    let mut socket = TcpStream::connect(table.server.address()).unwrap();
    socket.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
    socket.write_all(sent.as_bytes()).unwrap();
    socket
}

/// All that comes before the server hangs up, which it must.
#[track_caller]
fn last_words(mut socket: TcpStream) -> String {
    let mut said = Vec::new();
    if let Err(error) = socket.read_to_end(&mut said) {
        assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
    }
    String::from_utf8(said).unwrap()
}

#[test]
fn the_public_name_is_served_to_its_own_origin_and_no_other_name_is() {
    let table = public_table();
    let get = |headers: &[(&str, &str)]| table.gm.send("GET", PWC, headers, b"");
    for host in ["table.test", "TABLE.test:443"] {
        get(&[("host", host), ORIGIN]).ok();
    }
    get(&[("origin", &table.server.origin())]).ok();
    for host in ["other.test", "a.table.test", "table.test.other.test", "table.test:8443"] {
        get(&[("host", host), ("x-forwarded-host", "table.test")]).refused(403);
    }
    for origin in ["http://table.test", "https://table.test:8443", "https://other.test", "null"] {
        get(&[HOST, ("origin", origin)]).refused(403);
    }
    assert!(get(&[ORIGIN]).refused(403).contains("pass on the `Host` header"));
    assert_eq!(table.gm.send("GET", "/assets/app/api.js", &[ORIGIN], b"").status, 200);
    Table::start().gm.send("GET", PWC, &[HOST], b"").refused(403);
}

#[test]
fn links_have_the_public_address_and_a_code_is_drawn_only_for_one_of_the_tables() {
    let table = public_table();
    let ann = table.join(PWC, "Ann");
    let links = table.gm.get(&format!("{PWC}/links")).ok();
    assert_eq!(links["addresses"], json!([{ "origin": "https://table.test", "interface": null }]));
    assert_eq!(links["players"][0]["link"], format!("https://table.test/enter/{}", ann.secret));
    let invitation = format!("https://table.test/join/{}", table.invitation(PWC));
    assert_eq!((&links["invitation"]["link"], &links["lan"]), (&json!(invitation), &json!(true)));
    let code = |query: &str| table.gm.get(&format!("{PWC}/links/qr{query}"));
    let drawn = QrCode::new(invitation).unwrap().render::<svg::Color<'_>>().build();
    assert!(code("").text == drawn && code("?origin=https://table.test").text == drawn);
    code("?origin=https://other.test").refused(404);
}

#[test]
fn a_cookie_is_secure_at_the_public_address_and_only_there() {
    let table = public_table();
    let is_secure = |reply: Reply| reply.headers["set-cookie"].to_str().unwrap().contains("Secure");
    let (browser, link) = (table.client(""), format!("/enter/{}", table.gm.secret));
    assert!(is_secure(browser.send("GET", &link, &[HOST], b"")));
    assert!(!is_secure(browser.get(&link)));
    let joining = json!({ "invitation": table.invitation(PWC), "name": "Ann" }).to_string();
    for _first_and_repeat in 0..2 {
        let headers = [HOST, ORIGIN, JSON, ("idempotency-key", "once")];
        assert!(is_secure(browser.send("POST", "/api/join", &headers, joining.as_bytes())));
    }
}

#[test]
fn a_flood_from_the_same_address_uses_up_only_the_flooders_rate() {
    let table = Table::start();
    let secrets = ["Ann", "Bo", "Cy"].map(|name| table.join(PWC, name).secret);
    let invitation = table.invitation(PWC);
    let table = Table::open(table.stop(), |config| config.requests_per_second = 1);
    let [ann, bo, cy] = secrets.map(|secret| table.client(&secret));
    let stranger = table.client("");
    for flooder in [&stranger, &ann] {
        assert!((0..200).any(|_| flooder.get(PWC).status == 429));
    }
    bo.get(PWC).ok();
    assert_eq!(stranger.get(&format!("/enter/{}", cy.secret)).status, 303);
    assert_eq!(stranger.get(&format!("/join/{invitation}")).status, 200);
    stranger.post("/api/join", json!({ "invitation": invitation, "name": "Di" })).ok();
}

#[test]
fn every_way_of_guessing_is_cut_short_and_shuts_nobody_else_out() {
    let ways: [fn(&Client, &str) -> Reply; 6] = [
        |it, guess| it.get(&format!("/enter/{guess}")),
        |it, guess| it.get(&format!("/join/{guess}")),
        |it, guess| it.get(&format!("/api/invitations/{guess}/seat-requests/any")),
        |it, guess| it.post("/api/join", json!({ "invitation": guess, "name": "Eve" })),
        |it, guess| it.send("GET", PWC, &[("cookie", &format!("fracas-1={guess}"))], b""),
        |it, guess| it.send("GET", PWC, &[("authorization", &format!("Bearer {guess}"))], b""),
    ];
    let mut table = Table::start();
    for (number, way) in ways.iter().enumerate() {
        table = table.restart();
        let guesser = table.client("");
        let statuses: Vec<_> = (0..60).map(|it| way(&guesser, &it.to_string()).status).collect();
        assert_eq!(statuses[..20], [401; 20], "way {number}");
        assert!(statuses.contains(&429), "way {number}");
        table.join(PWC, &format!("Player {number}")).get(PWC).ok();
    }
}

#[test]
fn a_revoked_cookie_is_one_guess_however_often_it_is_sent() {
    let table = Table::start();
    let cookie = format!("fracas-1={}", table.join(PWC, "Ann").secret);
    table.gm.delete(&format!("{PWC}/players/1")).ok();
    let browser = table.client("");
    for page in 0..60 {
        browser.send("GET", &format!("{PWC}?{page}"), &[("cookie", &cookie)], b"").refused(401);
    }
    assert_eq!(browser.get("/enter/mistyped").status, 401);
}

#[test]
fn a_long_body_is_not_waited_for_without_a_seat() {
    let table = Table::start();
    let post = |path: &str, rest: &str| {
        let start = "Host: localhost\r\nContent-Type: application/json\r\nIdempotency-Key: a";
        last_words(socket(&table, &format!("POST {path} HTTP/1.1\r\n{start}\r\n{rest}")))
    };
    let promised = "Content-Length: 1000000\r\n\r\n";
    assert!(post("/api/join", promised).contains("the limit is 16 KB"));
    for path in ["/api/campaigns", "/assets/logo.svg"] {
        assert!(post(path, promised).starts_with("HTTP/1.1 401"));
    }
    let endless = format!("Transfer-Encoding: chunked\r\n\r\n4001\r\n{}\r\n", " ".repeat(0x4001));
    assert!(post("/api/join", &endless).starts_with("HTTP/1.1 413"));
}

#[test]
fn a_connection_that_dawdles_is_closed_and_a_quiet_stream_is_not() {
    let hasty = |config: &mut fracas_table::Config| config.patience = Duration::from_millis(500);
    let table = Table::open(TempDir::new().unwrap(), hasty);
    let mut notices = table.gm.events(&format!("{PWC}/notices"));
    let unfinished = "POST /api/join HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{";
    let sockets = ["", "GET / HTTP/1.1\r\nHo", unfinished].map(|sent| socket(&table, sent));
    let [silent, _, cut_off] = sockets.map(last_words);
    assert!(silent.is_empty() && cut_off.contains("cut off"));
    table.client(&table.gm.secret).patch(PWC, json!({ "name": "Renamed" })).ok();
    assert_eq!(notices.nth(1).unwrap()["kind"], "party");
}

#[test]
fn with_every_connection_taken_a_strangers_makes_way() {
    let table = Table::open(TempDir::new().unwrap(), |config| config.max_connections = 8);
    let mut notices = table.gm.events(&format!("{PWC}/notices"));
    let mut held: Vec<_> = (0..20).map(|_| socket(&table, "GET / HT")).collect();
    table.client(&table.gm.secret).patch(PWC, json!({ "name": "Renamed" })).ok();
    assert_eq!(notices.nth(1).unwrap()["kind"], "party");
    for oldest in held.drain(..14) {
        assert_eq!(last_words(oldest), "");
    }
}

#[test]
fn a_seats_seventeenth_stream_ends_its_oldest() {
    let table = Table::start();
    let (ann, bo, path) = (table.join(PWC, "Ann"), table.join(PWC, "Bo"), format!("{PWC}/notices"));
    let mut streams: Vec<_> =
        [&bo].into_iter().chain([&ann; 17]).map(|it| it.events(&path)).collect();
    assert!(streams.remove(1).count() <= 1);
    table.gm.patch(PWC, json!({ "name": "Renamed" })).ok();
    for mut stream in streams {
        assert_eq!(stream.nth(1).unwrap()["kind"], "party");
    }
}

#[test]
fn a_proxy_is_told_not_to_buffer_a_stream() {
    let table = Table::start();
    let head = table.gm.send("HEAD", &format!("{PWC}/notices"), &[], b"");
    assert_eq!(head.headers["x-accel-buffering"], "no");
}
