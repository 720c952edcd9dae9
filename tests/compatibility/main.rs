//! Whatever a release stored opens whole. Each numbered folder was written by the program when that
//! format was current, and is never edited.
#![cfg(feature = "cli")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use fracas::{Audience, Encounter, Fight, Prompt};
use fracas_table::{Config, Server};
use serde_json::{Value, json};

/// A later folder holds only what changed its format: 2 has the database with references by id.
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
    for name in ["pwc.fight.json", "acid-age.fight.json"] {
        let saved = read_json(stored(name));
        let mut fight = Fight::load(&saved.to_string()).unwrap();
        let records =
            &saved["journal"].as_array().unwrap()[..saved["head"].as_u64().unwrap() as usize];
        let lines: Vec<_> = records.iter().flat_map(|it| it["lines"].as_array().unwrap()).collect();
        assert_holds(&json!(fight.log(Audience::Gm).collect::<Vec<_>>()), &json!(lines), name);

        let mut earlier = fight.clone();
        while earlier.undo() {}
        assert_eq!(earlier.view(Audience::Gm).round, 1);
        let snapshot = &records[0]["snapshot"]["fighters"];
        for fighter in earlier.view(Audience::Gm).fighters {
            let saved = &snapshot[fighter.id.index()];
            assert_eq!(json!(fighter.status), saved["status"]);
            assert!(
                json!(fighter.card.life.now) == saved["hearts"]
                    || json!(fighter.card.life.now) == saved["health"]
            );
        }

        assert!(!matches!(fight.prompt(), Prompt::Idle | Prompt::Over { .. }));
        (0..10).for_each(|_| _ = fight.apply(fracas::Command::Auto).unwrap());
    }
}

#[test]
fn each_database_opens_whole() {
    (1..=2).for_each(|version| assert_opens_whole(&written_by(version)));
}

fn assert_opens_whole(written: &Path) {
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(written.join("data")).unwrap().map(Result::unwrap) {
        fs::write(folder.path().join(file.file_name()), fs::read(file.path()).unwrap()).unwrap();
    }
    let mut config = Config::new(folder.path());
    config.port = Some(0);
    let server = Server::start(&config).unwrap();
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    for (route, expected) in read_json(written.join("data.expected.json")).as_object().unwrap() {
        let request = agent.get(format!("{}{route}", server.origin()));
        let reply =
            request.header("Authorization", format!("Bearer {}", server.gm_secret())).call();
        assert_holds(&reply.unwrap().body_mut().read_json().unwrap(), expected, route);
    }
}
