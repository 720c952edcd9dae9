//! The data folder: what it keeps, and what it refuses.

use std::fs;
use std::path::{Path, PathBuf};

use fracas_table::{OpenError, Server, StartError};
use rusqlite::Connection;
use serde_json::json;
use tempfile::TempDir;

use crate::harness::{PWC, Table, config, names};

fn database(folder: &Path) -> PathBuf {
    folder.join("fracas.sqlite")
}

fn version(file: &Path) -> u32 {
    Connection::open(file).unwrap().query_row("PRAGMA user_version", [], |row| row.get(0)).unwrap()
}

/// Why the folder is refused, having checked that the refusal left the database as it was.
fn refusal(folder: &Path) -> OpenError {
    let before = fs::read(database(folder)).unwrap();
    let Err(StartError::Open(error)) = Server::start(&config(folder)) else { panic!("it started") };
    assert!(fs::read(database(folder)).unwrap() == before, "the database changed");
    error
}

#[test]
fn a_restart_keeps_the_data_and_the_links_and_adds_no_more_samples() {
    let table = Table::start();
    let (gm, player) = (table.gm.secret.clone(), table.join(PWC, "Ann").secret);
    table.gm.patch(PWC, json!({ "name": "Renamed" })).ok();
    let table = table.restart();
    assert_eq!(table.gm.secret, gm);
    assert_eq!(table.client(&player).get(PWC).ok()["campaign"]["name"], "Renamed");
    assert_eq!(names(&table.gm.get("/api/campaigns").ok()["campaigns"]).len(), 2);
}

#[test]
fn an_upgrade_makes_a_backup_first_and_keeps_earlier_ones() {
    let folder = TempDir::new().unwrap();
    let old = Connection::open(database(folder.path())).unwrap();
    old.execute_batch(include_str!("../../src/store/migrations/01-campaigns.sql")).unwrap();
    old.execute_batch(
        "INSERT INTO gm VALUES ('secret');
         INSERT INTO campaigns (game, name, rules, invitation) VALUES ('pwc', 'Old', '{}', 'i');
         PRAGMA user_version = 1;",
    )
    .unwrap();
    drop(old);
    let [earlier, backup] = [1, 2].map(|n| folder.path().join(format!("backup-v1-{n}.sqlite")));
    fs::write(&earlier, "an earlier backup").unwrap();

    let table = Table::open(folder, |_| {});
    assert_eq!(names(&table.client("secret").get("/api/campaigns").ok()["campaigns"]), ["Old"]);
    let folder = table.restart().stop();
    assert!(version(&database(folder.path())) > 1);
    assert_eq!(version(&backup), 1);
    let saved = Connection::open(&backup).unwrap();
    let name = saved.query_row("SELECT name FROM campaigns", [], |row| row.get::<_, String>(0));
    assert_eq!(name.unwrap(), "Old");
    assert_eq!(fs::read_to_string(earlier).unwrap(), "an earlier backup");
    assert!(!folder.path().join("backup-v1-3.sqlite").exists());
}

#[test]
fn an_upgrade_turns_names_into_ids_and_changes_no_reply() {
    let howl = json!({ "name": "Howl", "effect": "rout", "requires": "Roar", "list": "powers" });
    let den = json!({ "mob": ["tar-thing"], "powers": ["roar"] });
    let bodies = [
        ("character", json!({ "name": "Oba" }), false),
        ("creature", json!({ "name": "Tar Thing" }), true),
        ("creature", json!({ "name": "Tar Thing", "fierce": 2 }), false),
        ("follower", json!({ "name": "Kin", "commander": "Oba", "mob": 2 }), false),
        ("encounter", json!({ "name": "Pit", "foes": [{ "use": "Tar Thing" }, "gnoll"] }), false),
        ("gear", json!({ "name": "Roar", "effect": "rout", "list": "powers" }), false),
        ("gear", howl, false),
        ("encounter", json!({ "name": "Den", "foes": [den] }), false),
    ];
    let folder = TempDir::new().unwrap();
    let old = Connection::open(database(folder.path())).unwrap();
    old.execute_batch(include_str!("../../src/store/migrations/01-campaigns.sql")).unwrap();
    old.execute_batch(include_str!("../../src/store/migrations/02-fights.sql")).unwrap();
    old.execute_batch(
        "INSERT INTO gm VALUES ('secret');
         INSERT INTO campaigns (game, name, rules, invitation) VALUES ('acid-age', 'Old', '{}', 'i');
         PRAGMA user_version = 2;",
    )
    .unwrap();
    for (kind, body, deleted) in &bodies {
        let insert = "INSERT INTO documents (campaign, kind, body, deleted) VALUES (1, ?, ?, ?)";
        old.execute(insert, (kind, body.to_string(), deleted)).unwrap();
    }
    drop(old);

    let table = Table::open(folder, |_| {});
    let documents = table.gm.get("/api/campaigns/1/documents").ok()["documents"].take();
    for (at, (_, body, _)) in bodies.iter().enumerate() {
        assert_eq!((&documents[at]["body"], &documents[at]["revision"]), (body, &json!(1)));
    }
    let folder = table.stop();
    let upgraded = Connection::open(database(folder.path())).unwrap();
    let stored = |id: i64| {
        let select = "SELECT body FROM documents WHERE id = ?";
        upgraded.query_row(select, [id], |row| row.get::<_, String>(0)).unwrap()
    };
    assert_eq!(stored(4), r#"{"name":"Kin","commander":1,"mob":2}"#);
    assert_eq!(stored(5), r#"{"name":"Pit","foes":[{"use":[3,"Tar Thing"]},"gnoll"]}"#);
    assert_eq!(stored(7), r#"{"name":"Howl","effect":"rout","requires":6,"list":"powers"}"#);
    assert_eq!(stored(8), r#"{"name":"Den","foes":[{"mob":[3],"powers":[6]}]}"#);
}

#[test]
fn data_from_a_newer_version_is_refused() {
    let folder = Table::start().stop();
    let db = Connection::open(database(folder.path())).unwrap();
    db.execute_batch("PRAGMA user_version = 999").unwrap();
    drop(db);
    let error = refusal(folder.path());
    assert!(matches!(error, OpenError::Newer { found: 999, .. }), "{error}");
}

#[test]
fn a_damaged_database_is_refused_and_left_alone() {
    let folder = Table::start().stop();
    let file = database(folder.path());
    let sound = fs::read(&file).unwrap();
    let mut scribbled = sound.clone();
    scribbled[4096..].fill(0xa5);
    let cut_short = sound[..sound.len() / 2].to_vec();
    for damaged in [scribbled, cut_short, b"a letter to a friend".repeat(100)] {
        fs::write(&file, damaged).unwrap();
        let error = refusal(folder.path());
        assert!(matches!(error, OpenError::Damaged { .. }), "{error}");
    }
}

#[test]
fn a_second_server_on_one_folder_is_refused() {
    let table = Table::start();
    assert!(matches!(refusal(table.folder.path()), OpenError::InUse(_)));
    table.gm.patch(PWC, json!({ "name": "Still serving" })).ok();
}

#[test]
fn a_port_that_is_taken_is_named() {
    let (table, folder) = (Table::start(), TempDir::new().unwrap());
    let mut config = config(folder.path());
    config.port = Some(table.server.address().port());
    let error = Server::start(&config).err().unwrap();
    assert!(matches!(error, StartError::Listen { port, .. } if Some(port) == config.port));
}

#[cfg(unix)]
#[test]
fn a_new_data_folder_is_private() {
    use std::os::unix::fs::PermissionsExt;
    let parent = TempDir::new().unwrap();
    let folder = parent.path().join("fracas");
    drop(Server::start(&config(&folder)).unwrap());
    assert_eq!(fs::metadata(folder).unwrap().permissions().mode() & 0o077, 0);
}

#[test]
fn a_log_without_its_database_is_refused_and_kept() {
    let (table, folder) = (Table::start(), TempDir::new().unwrap());
    let log = |folder: &Path| folder.join("fracas.sqlite-wal");
    fs::copy(log(table.folder.path()), log(folder.path())).unwrap();
    let before = fs::read(log(folder.path())).unwrap();

    let missing = Server::start(&config(folder.path())).err().unwrap();
    fs::write(database(folder.path()), "").unwrap();
    for error in [missing.to_string(), refusal(folder.path()).to_string()] {
        assert!(error.contains("fracas.sqlite-wal holds changes"), "{error}");
    }
    assert!(!before.is_empty() && fs::read(log(folder.path())).unwrap() == before);
}

/// On Linux, this is how a port can be free on one of our two addresses and not on the other.
#[cfg(target_os = "linux")]
#[test]
fn a_port_that_is_taken_on_another_address_is_taken() {
    let (other, folder) =
        (std::net::TcpListener::bind("127.0.0.2:0").unwrap(), TempDir::new().unwrap());
    let mut config = config(folder.path());
    config.port = Some(other.local_addr().unwrap().port());
    assert!(matches!(Server::start(&config), Err(StartError::Listen { .. })));
}
