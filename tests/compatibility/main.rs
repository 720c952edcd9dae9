//! Whatever a release stored opens whole. Each numbered folder was written by the program when that
//! format was current, and is never edited.
#![cfg(feature = "cli")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use fracas::{Audience, Encounter, Fight, Prompt};
use fracas_table::{Config, Server};
use serde_json::{Value, json};

mod archive;
mod travel;

/// A later folder holds only what changed its format: 2 has the database with references by id,
/// and fights whose records hold what changed; 3 has a database and a campaign in mid-trek;
/// 4 has a whole campaign's file.
fn written_by(version: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/compatibility/{version}"))
}

fn stored(name: &str) -> PathBuf {
    written_by(1).join(name)
}

fn read_json(file: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

fn fracas(command: &str, file: &str, flags: &[&str]) -> String {
    let mut program = Command::new(env!("CARGO_BIN_EXE_fracas"));
    let output = program.arg(command).arg(stored(file)).args(flags).output().unwrap();
    assert!(output.status.success(), "{file}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// A later version may add fields, and nothing else.
fn assert_holds(actual: &Value, expected: &Value, path: &str) {
    match (actual, expected) {
        (_, Value::Object(fields)) => {
            for (key, field) in fields {
                assert_holds(&actual[key], field, &format!("{path}.{key}"));
            }
        }
        (Value::Array(actual), Value::Array(expected)) => {
            assert_eq!(actual.len(), expected.len(), "{path}");
            actual.iter().zip(expected).for_each(|(actual, it)| assert_holds(actual, it, path));
        }
        _ => assert_eq!(actual, expected, "{path}"),
    }
}

#[test]
fn each_kind_of_file_opens() {
    for game in ["pwc", "acid-age"] {
        for kind in ["encounter", "character", "pack", "campaign"] {
            fracas("validate", &format!("{game}.{kind}.toml"), &[]);
        }
        let encounter = Encounter::open(stored(&format!("{game}.encounter.toml"))).unwrap();
        assert!(encounter.play(1).view(Audience::Gm).map.is_some());
    }
    let wren = fracas("sheet", "pwc.character.toml", &[]);
    assert!(["Wren", "Zora", "Bow", "♥"].iter().all(|part| wren.contains(part)), "{wren}");
    let ugo = fracas("sheet", "acid-age.character.toml", &[]);
    assert!(["Ugo", "●●●○○", "Spear", "Cleave"].iter().all(|part| ugo.contains(part)), "{ugo}");
    assert!(fracas("import", "acid-age.pack.csv", &[]).contains("Ghoul"));
}

#[test]
fn a_saved_fight_opens_at_every_record_and_plays_on() {
    let names = ["pwc.fight.json", "acid-age.fight.json"];
    let plain = [1, 2].into_iter().flat_map(|it| names.map(|name| (it, name)));
    for (version, name) in plain.chain([(2, "effects.fight.json"), (2, "dungeon.fight.json")]) {
        let saved = read_json(written_by(version).join(name));
        let mut fight = Fight::load(&saved.to_string()).unwrap();
        let records =
            &saved["journal"].as_array().unwrap()[..saved["head"].as_u64().unwrap() as usize];
        let lines: Vec<_> = records.iter().flat_map(|it| it["lines"].as_array().unwrap()).collect();
        assert_holds(&json!(fight.log(Audience::Gm).collect::<Vec<_>>()), &json!(lines), name);

        let mut earlier = fight.clone();
        while earlier.undo() {
            assert_stands_as_recorded(&earlier, records);
        }
        assert_eq!(earlier.view(Audience::Gm).round, 1);
        while earlier.redo() {}
        assert!(earlier.log(Audience::Gm).count() >= lines.len());

        assert!(!matches!(fight.prompt(), Prompt::Idle | Prompt::Over { .. }));
        (0..10).for_each(|_| _ = fight.apply(fracas::Command::Auto).unwrap());
        let mut again = Fight::load(&fight.save()).unwrap();
        loop {
            assert_eq!(again.view(Audience::Gm), fight.view(Audience::Gm));
            if [again.undo(), fight.undo()] == [false; 2] {
                break;
            }
        }
    }
}

/// Between actions, each fighter is as the last record that tells of it has it.
fn assert_stands_as_recorded(fight: &Fight, records: &[Value]) {
    let (mut saved, view) = (Vec::new(), fight.view(Audience::Gm));
    let head = serde_json::from_str::<Value>(&fight.save()).unwrap()["head"].as_u64().unwrap();
    for record in &records[..head as usize] {
        if let Some(all) = record["snapshot"]["fighters"].as_array() {
            saved.clone_from(all);
        }
        for changed in record["delta"]["fighters"].as_array().into_iter().flatten() {
            let id = changed[0].as_u64().unwrap() as usize;
            saved.resize(saved.len().max(id + 1), Value::Null);
            saved[id] = changed[1].clone();
        }
    }
    for fighter in view.fighters.iter().filter(|_| matches!(view.prompt, Prompt::Turn { .. })) {
        let saved = &saved[fighter.id.index()];
        assert_eq!(json!(fighter.status), saved["status"]);
        assert_eq!(json!(fighter.card.life.now), saved[fighter.card.life_key]);
        assert!(fighter.squares.is_empty() || json!(fighter.squares) == saved["squares"]);
    }
}

#[test]
fn each_database_opens_whole_and_its_fights_play_on() {
    (1..=4).for_each(|version| assert_opens_whole(&written_by(version)));
}

fn copy_of_data(written: &Path) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(written.join("data")).unwrap().map(Result::unwrap) {
        fs::write(folder.path().join(file.file_name()), fs::read(file.path()).unwrap()).unwrap();
    }
    folder
}

fn assert_opens_whole(written: &Path) {
    let folder = copy_of_data(written);
    let mut table = Table::open(folder.path());
    let replies = read_json(written.join("data.expected.json"));
    for (route, expected) in replies.as_object().unwrap() {
        assert_holds(&table.get(route), expected, route);
    }
    let routes = replies.as_object().unwrap().keys();
    for fight in routes.filter_map(|route| route.strip_suffix("?lines=200")) {
        let stored = table.position(fight);
        // Its journal then has records of two formats, if it is of an earlier one.
        let overruled = table.send(fight, json!({ "do": "gm", "change": "go-on" }));
        let played = table.send(fight, json!({ "do": "auto" }));
        drop(table);
        table = Table::open(folder.path());
        assert_eq!(table.position(fight), played);
        assert_eq!(table.send(fight, json!({ "do": "undo" })), overruled);
        assert_eq!(table.send(fight, json!({ "do": "undo" })), stored);
        assert_ne!(table.send(fight, json!({ "do": "undo" })), stored);
    }
}

#[test]
fn the_fights_that_the_first_release_left_open_are_written_back() {
    let folder = copy_of_data(&written_by(1));
    let table = Table::open(folder.path());
    for (id, name, list, left) in
        [(1, "Dorg", "items", json!(null)), (2, "Spears", "mob", json!(7))]
    {
        let fight = format!("/api/campaigns/{id}/fights/{id}");
        table.send(&fight, json!({ "do": "gm", "change": "end", "ending": "heroes" }));
        table.send(&fight, json!({ "do": "finish" }));
        let all = table.get(&format!("/api/campaigns/{id}/documents"));
        let member = all["documents"].as_array().unwrap().iter().find(|it| it["name"] == name);
        assert_eq!(member.unwrap()["body"][list], left);
    }
}

/// A table as its GM reaches it.
struct Table(Server, ureq::Agent);

impl Table {
    fn open(folder: &Path) -> Self {
        let mut config = Config::new(folder);
        config.port = Some(0);
        let agent = ureq::Agent::config_builder().proxy(None).build().into();
        Self(Server::start(&config).unwrap(), agent)
    }

    fn secret(&self) -> String {
        format!("Bearer {}", self.0.gm_secret())
    }

    fn text(&self, route: &str) -> String {
        let request = self.1.get(format!("{}{route}", self.0.origin()));
        let reply = request.header("Authorization", self.secret()).call();
        reply.unwrap().body_mut().read_to_string().unwrap()
    }

    fn get(&self, route: &str) -> Value {
        serde_json::from_str(&self.text(route)).unwrap()
    }

    fn change(&self, method: &str, route: &str, body: impl ToString) -> Value {
        let request = ureq::http::Request::builder()
            .method(method)
            .uri(format!("{}{route}", self.0.origin()))
            .header("Authorization", self.secret())
            .header("Content-Type", "application/json");
        self.1.run(request.body(body.to_string()).unwrap()).unwrap().body_mut().read_json().unwrap()
    }

    fn position(&self, fight: &str) -> Value {
        let state = self.get(fight);
        json!([state["fighters"], state["prompt"], state["log"]])
    }

    /// Gives the position that the command leads to.
    fn send(&self, fight: &str, command: Value) -> Value {
        let version = &self.get(fight)["version"];
        let body =
            json!({ "id": format!("later-{version}"), "version": version, "command": command });
        self.change("POST", &format!("{fight}/commands"), body);
        self.position(fight)
    }
}
