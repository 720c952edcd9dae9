//! What emptying a campaign's bin erases, and the space that it gives back.

use std::fs;

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::harness::{ACID, PWC, Table, names};

const MEGABYTE: u64 = 1 << 20;

/// Puts a new picture of a megabyte under an encounter, and gives its route.
fn repaint(table: &Table, encounter: &str) -> String {
    let (start, end) = (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01", b"IEND\xaeB`\x82");
    let png = [&start[..], &vec![0; MEGABYTE as usize - start.len() - end.len()], end].concat();
    let key = table.gm.upload(&format!("{PWC}/pictures"), png).ok()["key"].take();
    let picture = json!({ "key": key, "x": 0, "y": 0, "width": 10 });
    table.gm.patch(encounter, json!({ "staging": { "picture": picture } })).ok();
    format!("{PWC}/pictures/{}", key.as_str().unwrap())
}

fn start(table: &Table, encounter: &str) -> String {
    let encounter: Value = encounter.rsplit('/').next().unwrap().parse().unwrap();
    let fight = table.gm.post(&format!("{PWC}/fights"), json!({ "encounter": encounter })).ok();
    format!("{PWC}/fights/{}", fight["id"])
}

fn bytes_on_disk(table: &Table) -> u64 {
    let files = fs::read_dir(table.folder.path()).unwrap();
    files.map(|file| file.unwrap().metadata().unwrap().len()).sum()
}

#[test]
fn deleted_fights_and_replaced_pictures_are_erased_and_the_folder_shrinks() {
    let table = Table::start();
    let (gm, bin) = (&table.gm, format!("{PWC}/bin"));
    let encounter = table.document(PWC, "Bridge ambush");
    let replaced = repaint(&table, &encounter);
    let under_deleted = repaint(&table, &encounter);
    let deleted = start(&table, &encounter);
    let under_kept = repaint(&table, &encounter);
    let kept = start(&table, &encounter);
    let present = repaint(&table, &encounter);
    gm.delete(&deleted).ok();

    let waiting = gm.get(&bin).ok();
    assert_eq!(names(&waiting["fights"]), ["Bridge ambush"]);
    assert_eq!(waiting["pictures"], json!({ "count": 1, "bytes": MEGABYTE }));
    table.join(PWC, "Ann").get(&bin).refused(403);
    assert!(bytes_on_disk(&table) > 4 * MEGABYTE);

    gm.delete(&bin).ok();
    let picture = json!({ "key": replaced.rsplit('/').next(), "x": 0, "y": 0, "width": 10 });
    let undone = gm.patch(&encounter, json!({ "staging": { "picture": picture } }));
    assert!(undone.refused(404).contains("Upload it again"));
    let statuses = [replaced, under_deleted, under_kept, present].map(|it| gm.get(&it).status);
    assert_eq!(statuses, [404, 404, 200, 200]);
    gm.post(&format!("{deleted}/restore"), json!({})).refused(404);
    gm.get(&kept).ok();
    assert!(bytes_on_disk(&table) < 3 * MEGABYTE);
}

#[test]
fn a_database_that_never_shrank_does_so_once_it_is_opened() {
    let folder = Table::start().stop();
    let old = Connection::open(folder.path().join("fracas.sqlite")).unwrap();
    old.execute_batch(
        "PRAGMA auto_vacuum = NONE; VACUUM;
         INSERT INTO pictures VALUES (1, 'old', 'image/png', zeroblob(4000000));",
    )
    .unwrap();
    drop(old);
    let table = Table::open(folder, |_| {});
    assert!(bytes_on_disk(&table) > 4_000_000);
    table.gm.delete(PWC).ok();
    table.gm.delete("/api/bin").ok();
    assert!(bytes_on_disk(&table) < MEGABYTE);
}

#[test]
fn a_bin_is_emptied_only_of_what_was_seen_in_it() {
    let table = Table::start();
    let (gm, bin) = (&table.gm, format!("{PWC}/bin"));
    let emptying = || format!("{bin}?revision={}", gm.get(&bin).ok()["revision"]);
    let encounter = table.document(PWC, "Bridge ambush");
    repaint(&table, &encounter);
    let fight = start(&table, &encounter);
    repaint(&table, &encounter);
    let binnings: [&dyn Fn(); 3] =
        [&|| drop(repaint(&table, &encounter)), &|| drop(gm.delete(&fight).ok()), &|| {
            drop(gm.delete(&encounter).ok())
        }];
    for put_in_the_bin in binnings {
        let stale = emptying();
        put_in_the_bin();
        gm.delete(&stale).refused(409);
    }
    gm.get(&encounter).ok();
    gm.delete(&emptying()).ok();
    gm.get(&encounter).refused(404);

    let campaigns = || gm.get("/api/campaigns").ok();
    let emptying = || format!("/api/bin?revision={}", campaigns()["bin_revision"]);
    gm.delete(PWC).ok();
    let stale = emptying();
    gm.delete(ACID).ok();
    gm.delete(&stale).refused(409);
    assert_eq!(names(&campaigns()["campaigns"]).len(), 2);
    gm.delete(&emptying()).ok();
    assert_eq!(campaigns()["campaigns"], json!([]));
}
