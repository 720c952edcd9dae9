//! What goes into an archive comes out of it, at a table with other ids.

use std::path::Path;
use std::{env, fs};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::lived_in::{NUMBERED, SCREEN, command, fights, lived_in, replies, table_with_ids_from};
use super::zips::Files;
use super::{database, download, import};
use crate::harness::{Client, PWC, Table};

/// A campaign, at a table whose ids start with `digit`.
struct Copy {
    table: Table,
    campaign: String,
    digit: char,
}

impl Copy {
    /// With each of the table's own ids as its row's place, which is the same in any copy. An id
    /// that was not renumbered is left, and so shows.
    fn placed(&self, text: &str) -> String {
        let (db, mut text) = (database(&self.table), text.to_owned());
        for (at, name) in NUMBERED.iter().enumerate() {
            let mut ids = db.prepare(&format!("SELECT id FROM {name} WHERE id > 1e8")).unwrap();
            let ids = ids.query_map([], |row| row.get::<_, i64>(0)).unwrap();
            let mut ids: Vec<_> = ids.map(Result::unwrap).collect();
            ids.sort_unstable();
            for (place, id) in ids.iter().enumerate() {
                text = text.replace(&id.to_string(), &format!("<{name} {place}>"));
            }
            for gone in 1..60 {
                let id = format!("{}0000{at}{gone:03}", self.digit);
                text = text.replace(&id, &format!("<one of the {name} that is gone>"));
            }
        }
        text
    }

    fn player(&self, place: usize) -> Client {
        let links = self.table.gm.get(&format!("{}/links", self.campaign)).ok();
        self.table.client(links["players"][place]["secret"].as_str().unwrap())
    }

    fn told(&self) -> String {
        let everyone = [self.table.gm.clone(), self.player(0), self.player(1)];
        self.placed(&format!("{:#}", json!(everyone.map(|who| replies(&who, &self.campaign)))))
    }

    fn stored(&self) -> String {
        let files = Files::of(&download(&self.table, &self.campaign));
        let all: String =
            files.0.keys().map(|path| format!("{path}\n{}", files.text(path))).collect();
        self.placed(&all)
    }
}

fn original_and_restored() -> [Copy; 2] {
    let [first, second] = [3, 8].map(table_with_ids_from);
    let original = lived_in(&first);
    let restored = import(&second, &download(&first, &original));
    [(first, original, '3'), (second, restored, '8')].map(|(table, campaign, digit)| Copy {
        table,
        campaign,
        digit,
    })
}

#[track_caller]
fn assert_same([original, restored]: [String; 2]) {
    let same = original.lines().zip(restored.lines()).take_while(|(then, now)| then == now).count();
    let near =
        |text: &str| Vec::from_iter(text.lines().skip(same.saturating_sub(8)).take(12)).join("\n");
    assert!(original == restored, "{}\n\nbecame\n\n{}", near(&original), near(&restored));
}

#[test]
fn a_restored_campaign_is_the_same_to_everyone_and_plays_on_alike() {
    let both = original_and_restored();
    let files = Files::of(&download(&both[0].table, &both[0].campaign));
    assert!(files.0.values().all(|file| !file.is_empty()), "every table has something in it");
    assert_same(both.each_ref().map(Copy::stored));
    assert_same(both.each_ref().map(Copy::told));

    let pictures = both.each_ref().map(|copy| {
        let (gm, ann) = (&copy.table.gm, copy.player(0));
        let fogged = &fights(gm, &copy.campaign)[0];
        let whole = gm.get(fogged).ok()["picture"]["url"].take();
        ann.get(whole.as_str().unwrap()).refused(404);
        let tile = ann.get(fogged).ok()["tiles"][0]["url"].take();
        (gm.bytes(whole.as_str().unwrap()), ann.bytes(tile.as_str().unwrap()))
    });
    assert!(pictures[0] == pictures[1]);

    for Copy { table: Table { gm, .. }, campaign, .. } in &both {
        let [fogged, replay, finished, meeting] = fights(gm, campaign).try_into().unwrap();
        let (land, oba) = (format!("{campaign}/land"), || gm.get(campaign).ok()["party"][0].take());
        command(gm, &replay, json!({ "do": "redo" }));
        command(gm, &meeting, json!({ "do": "auto" }));
        gm.delete(&meeting).ok();
        while gm.post(&format!("{land}/undo"), json!({})).status == 200 {}
        let wounded = oba();
        command(gm, &finished, json!({ "do": "undo-finish" }));
        assert_ne!(oba()["body"], wounded["body"]);
        assert_eq!(gm.get(&land).ok()["meeting"]["name"], "Mammoth hunt");
        assert!(finished.ends_with(&format!("/{}", gm.get(&land).ok()["fight"])));
        command(gm, &finished, json!({ "do": "finish" }));
        (0..4).for_each(|_| command(gm, &fogged, json!({ "do": "auto" })));
        let binned = gm.get(&format!("{campaign}/bin")).ok()["fights"][1]["id"].take();
        gm.post(&format!("{campaign}/fights/{binned}/restore"), json!({})).ok();
    }
    assert_same(both.each_ref().map(Copy::told));
}

#[test]
fn the_file_has_no_secrets_and_nobody_comes_by_those_of_a_player_who_left() {
    let [original, restored] = original_and_restored();
    let secrets = |copy: &Copy| {
        let links = copy.table.gm.get(&format!("{}/links", copy.campaign)).ok();
        let invitation = links["invitation"]["secret"].as_str().unwrap().to_owned();
        [invitation, copy.player(0).secret, copy.player(1).secret, copy.table.gm.secret.clone()]
    };
    let (file, fresh) = (original.stored(), secrets(&restored));
    for secret in secrets(&original).into_iter().chain([SCREEN.to_owned()]) {
        assert!(!file.contains(&secret) && !fresh.contains(&secret));
        restored.table.client(&secret).get(&restored.campaign).refused(401);
    }

    restored.table.join(&restored.campaign, "Di");
    let whispers = "SELECT group_concat(coalesce(s.name, sender > 0) || '>'
                                        || coalesce(r.name, recipient > 0, 'all'), ' ' ORDER BY m.id)
                    FROM messages m LEFT JOIN players s ON s.id = sender
                                    LEFT JOIN players r ON r.id = recipient";
    let whispers = database(&restored.table).query_row(whispers, [], |row| row.get(0));
    assert_eq!(whispers, Ok("1>0 Bo>1 0>all".to_owned()), "1 is nobody, and 0 the GM");
}

#[test]
fn a_file_that_was_zipped_again_restores_beside_its_original_and_a_repeat_adds_nothing() {
    let table = Table::start();
    let files = Files::of(&download(&table, PWC));
    let name = table.gm.get(PWC).ok()["campaign"]["name"].take();
    let moved = |to: fn(&str) -> String| {
        Files(files.0.iter().map(|(path, bytes)| (to(path), bytes.clone())).collect())
    };
    let by_macos = moved(|path| format!("Ünï road/{path}"))
        .with("Ünï road/", "")
        .with("Ünï road/.DS_Store", "?")
        .with("__MACOSX/Ünï road/._fracas.json", "?");
    let by_windows = moved(|path| format!("road\\{}", path.replace('/', "\\")));
    for (number, files) in [(2, by_macos), (3, by_windows)] {
        let key = number.to_string();
        let send = || {
            let headers = [("idempotency-key", &*key)];
            table.gm.send("POST", "/api/archives", &headers, &files.zipped()).ok()
        };
        let restored = send();
        assert_eq!(restored["name"], format!("{} {number}", name.as_str().unwrap()));
        assert_eq!(send(), restored);
    }
    assert_eq!(table.gm.get("/api/campaigns").ok()["campaigns"].as_array().unwrap().len(), 4);
}

fn compatibility(path: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/compatibility").join(path)
}

fn table_of_release(version: u32) -> Table {
    let (folder, data) = (TempDir::new().unwrap(), format!("{version}/data/fracas.sqlite"));
    fs::write(folder.path().join("fracas.sqlite"), fs::read(compatibility(&data)).unwrap())
        .unwrap();
    Table::open(folder, |_| {})
}

#[test]
fn what_earlier_releases_stored_goes_into_a_file_and_comes_back() {
    for version in 1..=3 {
        let table = table_of_release(version);
        for original in ["/api/campaigns/1", "/api/campaigns/2"] {
            let restored = import(&table, &download(&table, original));
            let logs = [original, &restored].map(|campaign| {
                let log = |fight: &String| table.gm.get(fight).ok()["log"].take();
                fights(&table.gm, campaign).iter().map(log).collect::<Vec<Value>>()
            });
            assert_eq!(logs[0], logs[1]);
        }
    }
}

/// `FRACAS_WRITE_SAMPLE=4 cargo test --workspace --test table write_a_sample -- --ignored`
#[test]
#[ignore = "it writes a folder of tests/compatibility"]
fn write_a_sample() {
    let folder = compatibility(&env::var("FRACAS_WRITE_SAMPLE").unwrap());
    let (from, to) = (Table::start(), table_of_release(3));
    let file = download(&from, &lived_in(&from));
    let expected = json!(replies(&to.gm, &import(&to, &file)));
    let lines = expected.as_object().unwrap().iter().map(|(route, it)| format!("{route:?}: {it}"));
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("acid-age.fracas"), file).unwrap();
    let expected = format!("{{\n{}\n}}\n", Vec::from_iter(lines).join(",\n"));
    fs::write(folder.join("archive.expected.json"), expected).unwrap();
}
