//! Archives that are damaged, or were made to do harm. None leaves anything behind.

use serde_json::json;

use super::lived_in::lived_in;
use super::zips::Files;
use super::{database, download, import};
use crate::harness::{PWC, Table};

/// A table, and the files of a campaign at it.
fn sample() -> (Table, Files) {
    let table = Table::start();
    let files = Files::of(&download(&table, &lived_in(&table)));
    (table, files)
}

#[track_caller]
fn assert_refused(table: &Table, file: &[u8], words: &str) {
    let given = || {
        let all = "SELECT sum(seq) FROM sqlite_sequence";
        database(table).query_row(all, [], |row| row.get::<_, i64>(0))
    };
    let (before, reply) = (given(), table.gm.upload("/api/archives", file));
    assert!([400, 413].contains(&reply.status), "{words}: {}", reply.text);
    assert!(reply.text.contains(words), "{words}: {}", reply.text);
    assert_eq!(given(), before);
}

/// Where the zip's list of files tells of this one.
fn listed_at(zip: &[u8], path: &str) -> usize {
    zip.windows(path.len()).rposition(|it| it == path.as_bytes()).unwrap() - 46
}

#[test]
fn a_file_that_is_no_sound_zip_of_ours_is_refused() {
    let table = Table::start();
    let whole = download(&table, PWC);
    let files = Files::of(&whole);
    let refused = |file: &[u8], words| assert_refused(&table, file, words);
    refused(b"", "not a campaign file");
    refused(b"game = \"pwc\"", "not a campaign file");
    refused(&Files([("road.fracas".to_owned(), whole.clone())].into()).zipped(), "unzip it first");
    for length in [3, whole.len() / 2, whole.len() - 10] {
        refused(&whole[..length], "cut short");
    }
    for path in ["../fracas.sqlite", "/etc/fracas", "pictures\\..\\..\\x"] {
        refused(&files.with(path, "x").zipped(), "points outside");
    }
    refused(&files.with("tables\\rolls.jsonl", "").zipped(), "one name");
    refused(&files.with("other/fracas.json", "{}").zipped(), "several campaigns");

    let (zip, documents) = (files.zipped(), "tables/documents.jsonl");
    let patched = |at: usize, bytes: &[u8]| {
        let mut zip = zip.clone();
        zip[at..at + bytes.len()].copy_from_slice(bytes);
        zip
    };
    let (entry, hero) = (listed_at(&zip, documents), zip.windows(4).position(|it| it == b"Tarn"));
    refused(&patched(hero.unwrap(), b"B"), "damaged, at tables/documents.jsonl");
    refused(&patched(entry + 24, &10_u32.to_le_bytes()), "damaged, at tables/documents.jsonl");
    refused(&patched(entry + 24, &(1_u32 << 30).to_le_bytes()), "so small a file");
    refused(&patched(entry + 42, &[0; 4]), "overlap");

    let manifest =
        |from, to| files.with("fracas.json", files.text("fracas.json").replace(from, to));
    refused(&files.with("fracas.json", r#"{"format":2}"#).zipped(), "newer Fracas (format 2");
    refused(&manifest("\"database\": ", "\"database\": 9").zipped(), "newer Fracas (data version");
    refused(&manifest("\"rolls\": 0", "\"rolls\": 1").zipped(), "should have 1 lines");
    refused(&manifest("\"rolls\": 0", "\"rolls\": 9999999").zipped(), "1000000 rows");
    refused(&manifest("\"rolls\"", "\"gm\"").zipped(), "tables/gm.jsonl: it is missing");
    let odd_table = manifest("\"rolls\"", "\"a;b\"").with("tables/a;b.jsonl", "");
    refused(&odd_table.zipped(), "no table `a;b`");
}

#[test]
fn a_row_that_no_table_could_have_stored_is_refused_by_its_place() {
    let (table, files) = sample();
    let deep = format!("{{\"a\":{}{}}}", "[".repeat(5000), "]".repeat(5000));
    let (pit, guide, fogged) = (("documents", "Pit"), ("documents", "Guide"), ("fights", "Pit"));
    let (picture, not_ours) = (files.text("tables/pictures.jsonl"), "not one of this campaign's");
    let key = picture.split('"').find(|it| it.len() == 32).unwrap();
    for (row, path, value, words) in [
        (("campaigns", ""), "game", json!("chess"), "its game or its rules"),
        (("campaigns", ""), "rules", json!(r#"{"wear":"much"}"#), "the house rules"),
        (("campaigns", ""), "name", json!(" "), "needs a name"),
        (("players", ""), "campaign", json!(1), "not among the campaigns"),
        (("players", ""), "name`) --", json!(1), "there is no column"),
        (("players", ""), "name", json!([]), "line 1 of tables/players.jsonl"),
        (("players", ""), "id", json!("one"), "line 1 of tables/players.jsonl"),
        (guide, "player", json!(99), "not among the players"),
        (guide, "revision", json!(i64::MAX), "`revision` in line"),
        (guide, "kind", json!("spell"), "`body` in line"),
        (guide, "body", json!(deep), "recursion limit"),
        (guide, "body/commander", json!(1), "refers to document 1, which is not there"),
        (guide, "body/health", json!("lots"), "follower"),
        (guide, "body/fierce", json!(200), "fierce"),
        (pit, "body/foes/0/weapons", json!([{ "use": {} }]), "neither name nor id"),
        (pit, "body/mop", json!(7), "encounter"),
        (("documents", "Tusk"), "body/list", json!("game"), "its `list`"),
        (pit, "staging/picture/key", json!("../../1/export"), not_ours),
        (fogged, "seating/picture/url", json!(format!("//elsewhere.invalid/{key}")), not_ours),
        (fogged, "seating/picture/url", json!(format!("{PWC}/pictures/{key}")), not_ours),
        (("handouts", ""), "picture", json!("0".repeat(32)), not_ours),
        (fogged, "head", json!(999), "the fight Pit: it cannot be opened"),
        (("records", ""), "record", json!("{}"), "the fight Pit: it cannot be opened"),
        (("records", ""), "position", json!(77), "record 0 is missing"),
        (("travels", ""), "body/land/rows/0", json!("é"), "its rows are uneven"),
        (("travels", ""), "body/version", json!(u32::MAX), "too many steps"),
        (("messages", ""), "made", json!(9_000_000_000_000_000_i64), "`made` in line 1"),
        (("messages", ""), "body/text", json!("x".repeat(300_000)), "more than 256 KB"),
        (("notes", ""), "text", json!("x".repeat(20_001)), "more than 20000 characters"),
        (("handouts", ""), "title", json!(""), "needs a name"),
        (("calls", ""), "terms/characters", json!("all"), "`terms` in line 1"),
        (("rolls", ""), "body/roll", json!(3), "`body` in line 1 of tables/rolls.jsonl"),
        (("messages", ""), "body", json!("hello"), "`body` in line 1 of tables/messages.jsonl"),
        (("pictures", ""), "media_type", json!("image/svg+xml"), "not a PNG"),
    ] {
        assert_refused(&table, &files.setting(row, path, value).zipped(), words);
    }

    let png = format!("pictures/{key}.png");
    let svg = files.with(&png, "<svg onload='alert(1)'></svg>");
    assert_refused(&table, &svg.zipped(), "A picture is a PNG");
    let as_gif = files.setting(("pictures", ""), "media_type", json!("image/gif"));
    assert_refused(&table, &as_gif.zipped(), ".gif: it is missing");
    let as_gif = as_gif.with(&png.replace(".png", ".gif"), files.0[&png].clone());
    assert_refused(&table, &as_gif.zipped(), "another kind of picture");
}

#[test]
fn a_file_may_hold_the_longest_roll_but_no_more_handouts_than_a_table_allows() {
    let table = Table::start();
    let dice = ["1000d1000"; 20].join("+") + &"+d2".repeat(90);
    table.gm.post(&format!("{PWC}/messages"), json!({ "text": format!("/r {dice}") })).ok();
    table.gm.post(&format!("{PWC}/rolls"), json!({ "dice": dice })).ok();
    let fill = "WITH RECURSIVE n (i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 500)
                INSERT INTO handouts (campaign, title, text) SELECT 1, i, '' FROM n";
    database(&table).execute(fill, []).unwrap();
    table.gm.post(&format!("{PWC}/handouts"), json!({ "title": "One more" })).refused(409);
    let files = Files::of(&download(&table, PWC));
    let (path, manifest) = ("tables/handouts.jsonl", files.text("fracas.json"));
    let another = files.text(path).lines().next().unwrap().replace("\"id\":1,", "\"id\":501,");
    let files = files.with(path, format!("{}{another}\n", files.text(path)));
    let files = files.with("fracas.json", manifest.replace(": 500", ": 501"));
    assert_refused(&table, &files.zipped(), "tables/handouts.jsonl is 500 rows");
}

#[test]
fn nothing_in_a_file_reaches_another_campaign_or_chooses_a_link() {
    let (table, files) = sample();
    let (chosen, ann) = ("a".repeat(32), ("players", "Ann"));
    let files = files
        .setting(("fights", "Pit"), "seating/documents/0", json!(1))
        .setting(("calls", ""), "terms/characters/0", json!(1))
        .setting(("travels", ""), "body/fight", json!(999))
        .setting(ann, "secret", json!(chosen))
        .setting(("campaigns", ""), "invitation", json!(chosen))
        .setting(("campaigns", ""), "screen", json!(chosen));
    let id = import(&table, &files.zipped()).rsplit('/').next().unwrap().to_owned();
    let strays = format!(
        "SELECT (SELECT count(*) FROM fights f, calls c, documents d
                 WHERE f.campaign = {id} AND c.campaign = {id} AND d.campaign <> {id}
                   AND d.id IN (seating ->> '$.documents[0]', terms ->> '$.characters[0]'))
              + (SELECT count(*) FROM players WHERE secret = ?1)
              + (SELECT count(*) FROM campaigns WHERE ?1 IN (invitation, screen))
              + (SELECT body ->> 'fight' > seq FROM travels, sqlite_sequence
                 WHERE campaign = {id} AND name = 'fights')"
    );
    assert_eq!(database(&table).query_row(&strays, [chosen], |row| row.get(0)), Ok(0));
}

#[test]
fn a_restore_that_fails_part_way_leaves_nothing() {
    let (table, files) = sample();
    let fail = "CREATE TRIGGER fail BEFORE INSERT ON messages BEGIN SELECT raise(ABORT, 'no'); END";
    database(&table).execute(fail, []).unwrap();
    let before = table.gm.get("/api/campaigns").ok();
    table.gm.upload("/api/archives", files.zipped()).refused(500);
    assert_eq!(table.gm.get("/api/campaigns").ok(), before);
}

#[test]
fn only_the_gm_has_files_and_backups() {
    let table = Table::start();
    let player = table.join(PWC, "Ann");
    table.gm.post(&format!("{PWC}/backups"), json!({})).ok();
    for (who, status) in [(&player, 403), (&player.stranger(), 401)] {
        who.upload("/api/archives", "PK").refused(status);
        for route in ["archive", "backups", "backups/1"] {
            who.get(&format!("{PWC}/{route}")).refused(status);
        }
        for route in ["backups", "backups/1/restore"] {
            who.post(&format!("{PWC}/{route}"), json!({})).refused(status);
        }
    }
}
