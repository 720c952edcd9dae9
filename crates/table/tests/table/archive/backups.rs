//! The backups that the table keeps.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::lived_in::{fights, lived_in};
use super::{database, import};
use crate::harness::{ACID, PWC, Table, names};

fn list(table: &Table, campaign: &str) -> Value {
    table.gm.get(&format!("{campaign}/backups")).ok()
}

fn ids(table: &Table, campaign: &str) -> Vec<u64> {
    let list = list(table, campaign);
    list["backups"].as_array().unwrap().iter().map(|it| it["id"].as_u64().unwrap()).collect()
}

fn back_up(table: &Table, campaign: &str) -> bool {
    table.gm.post(&format!("{campaign}/backups"), json!({})).ok()["made"] == true
}

fn files(table: &Table, campaign: u32) -> Vec<PathBuf> {
    let files = fs::read_dir(table.folder.path().join(format!("backups/{campaign}")));
    files.into_iter().flatten().map(|file| file.unwrap().path()).collect()
}

fn wait_until(is_so: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never came to be");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_start_backs_up_what_has_changed_and_a_backup_restores_beside_its_campaign() {
    let table = Table::start().restart();
    wait_until(|| ids(&table, ACID) == [1]);
    let before = table.gm.get(PWC).ok();
    table.gm.delete(&table.document(PWC, "Tarn")).ok();
    table.gm.delete(&format!("{PWC}/bin")).ok();
    table.gm.patch(ACID, json!({ "name": "../Later" })).ok();
    let table = table.restart();
    wait_until(|| ids(&table, ACID) == [2, 1]);
    assert_eq!(ids(&table, PWC), [2, 1]);
    let table = table.restart();
    assert!(!back_up(&table, PWC) && !back_up(&table, ACID));

    let restore =
        |which: &str, body| table.gm.post(&format!("{PWC}/backups/{which}/restore"), body);
    let restored = restore("1", json!({ "name": "As it was" })).ok();
    let then = table.gm.get(&format!("/api/campaigns/{}", restored["id"])).ok();
    assert_eq!(then["campaign"]["name"], "As it was");
    assert_eq!(names(&then["party"]), names(&before["party"]));
    assert!(!names(&table.gm.get(PWC).ok()["party"]).contains(&"Tarn"));
    assert!(restore("2", json!({})).ok()["name"].as_str().unwrap().ends_with(" 2"));
    restore("2", json!({ "name": "" })).refused(400);
    for which in ["3", "..%2F2%2F1", "..%2F..%2Ffracas.sqlite", "-1"] {
        restore(which, json!({})).refused(404);
        table.gm.get(&format!("{PWC}/backups/{which}")).refused(404);
    }
}

#[test]
fn a_backup_that_has_been_damaged_is_refused_and_made_again() {
    let table = Table::start();
    back_up(&table, PWC);
    fs::write(&files(&table, 1)[0], "PK and no more").unwrap();
    let why = table.gm.post(&format!("{PWC}/backups/1/restore"), json!({})).refused(400);
    assert!(why.contains("cut short"), "{why}");
    assert!(back_up(&table, PWC));
}

#[cfg(target_os = "linux")]
#[test]
fn with_the_disk_full_the_gm_is_told_and_the_earlier_backups_stay() {
    let table = Table::start();
    back_up(&table, PWC);
    let kept = files(&table, 1);
    table.gm.patch(PWC, json!({ "name": "Changed" })).ok();
    std::os::unix::fs::symlink("/dev/full", kept[0].with_file_name("unfinished")).unwrap();
    table.gm.post(&format!("{PWC}/backups"), json!({})).refused(507);
    assert_eq!(files(&table, 1), kept);
    let told = || {
        let all = table.gm.get("/api/campaigns").ok();
        [list(&table, PWC)["failure"].clone(), all["campaigns"][0]["backup_failure"].clone()]
    };
    assert!(told().iter().all(|why| why.as_str().unwrap().contains("disk is full")));
    assert!(back_up(&table, PWC));
    assert_eq!(told(), [Value::Null, Value::Null]);
}

#[test]
fn a_campaigns_backups_wait_in_the_bin_with_it_and_are_erased_with_it() {
    let table = Table::start();
    assert!(back_up(&table, PWC) && back_up(&table, ACID));
    table.gm.delete(PWC).ok();
    assert_eq!(files(&table, 1).len(), 1);
    table.gm.delete("/api/bin").ok();
    assert_eq!([1, 2].map(|campaign| files(&table, campaign).len()), [0, 1]);
}

#[test]
fn when_the_database_is_lost_its_backups_are_left_alone_and_can_be_imported() {
    let table = Table::start();
    table.gm.patch(PWC, json!({ "name": "Years of play" })).ok();
    back_up(&table, PWC);
    let folder = table.stop();
    fs::remove_file(folder.path().join("fracas.sqlite")).unwrap();

    let table = Table::open(folder, |_| {});
    for sample in table.gm.get("/api/campaigns").ok()["campaigns"].as_array().unwrap() {
        let sample = format!("/api/campaigns/{}", sample["id"]);
        assert!(ids(&table, &sample).is_empty());
        table.gm.delete(&sample).ok();
    }
    table.gm.delete("/api/bin").ok();
    let restored = import(&table, &fs::read(&files(&table, 1)[0]).unwrap());
    assert_eq!(table.gm.get(&restored).ok()["campaign"]["name"], "Years of play");
}

#[test]
fn a_fight_that_will_not_open_stops_a_download_but_not_a_backup() {
    let table = Table::start();
    let campaign = lived_in(&table);
    database(&table).execute("UPDATE records SET record = '{}' WHERE fight = 1", []).unwrap();
    let refusal = table.gm.get(&format!("{campaign}/archive"));
    assert!(refusal.text.contains("the fight Pit"), "{}", refusal.text);
    assert!(refusal.refused(400).contains("could not be imported again"));
    back_up(&table, &campaign);
    let restored = table.gm.post(&format!("{campaign}/backups/1/restore"), json!({})).ok();
    assert_eq!(fights(&table.gm, &format!("/api/campaigns/{}", restored["id"])).len(), 4);
}
