//! `fracas validate` and `fracas schema`, and files on disk.

#[cfg(target_os = "linux")]
mod limits;

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::{fracas, fracas_in};

pub(crate) fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

const BAD: &str = "game = \"pwc\"\n[[heroes]]\nhaerts = 3\n[[foes]]\nuse = \"raidr\"\n";

#[test]
fn validate_draws_every_error_under_its_line() {
    let folder = folder(&[("bad.toml", BAD)]);
    let err = fracas_in(folder.path(), &["validate", "bad.toml", "mammoth-hunt"], "").refused();
    for wanted in
        ["bad.toml:3:1", "3 │ haerts = 3", "`hearts`?", "bad.toml:5:7", "`raider`?", "2 errors"]
    {
        assert!(err.contains(wanted), "{wanted}: {err}");
    }
    assert!(!err.contains('\u{1b}'));
}

#[test]
fn validate_reports_each_file_as_json() {
    let folder = folder(&[("bad.toml", BAD), ("hero.toml", "game = 'acid-age'\nfierce = 2")]);
    let run =
        fracas_in(folder.path(), &["validate", "--json", "hero.toml", "bad.toml", "gone.toml"], "");
    let report: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!((run.status, &report["valid"]), (2, &false.into()));
    let [hero, bad, gone] = [0, 1, 2].map(|index| &report["files"][index]);
    assert_eq!([&hero["game"], &hero["kind"]], ["acid-age", "character"]);
    assert_eq!([&bad["problems"][0]["line"], &bad["problems"][1]["line"]], [3, 5]);
    assert!(gone["problems"][0]["message"].as_str().unwrap().contains("no such file"));
}

#[test]
fn a_path_starts_from_the_file_that_names_it() {
    let folder = folder(&[
        (
            "fights/a.toml",
            "game = 'pwc'\n[[heroes]]\nuse = '..\\party\\wren.toml'\n[[foes]]\nuse = 'raider'",
        ),
        ("party/wren.toml", "game = 'pwc'\npacks = ['gear.toml']\nweapons = ['whip']"),
        ("party/gear.toml", "game = 'pwc'\n[[weapons]]\nname = 'Whip'"),
    ]);
    let out = fracas_in(folder.path(), &["validate", "fights/a.toml"], "").ok();
    assert!(out.contains("a valid Power Wisdom Courage encounter"), "{out}");
}

#[test]
fn a_loop_is_seen_however_its_paths_are_spelled() {
    let folder = folder(&[
        ("a.toml", "game = 'pwc'\nuse = 'sub/b.toml'"),
        ("sub/b.toml", "game = 'pwc'\nuse = '../sub/../a.toml'"),
    ]);
    let err = fracas_in(folder.path(), &["validate", "./a.toml"], "").refused();
    assert!(err.contains("this makes a loop"), "{err}");
}

#[test]
fn unknown_examples_and_switches_suggest_the_nearest() {
    assert!(fracas(&["validate", "mamoth-hunt"]).refused().contains("`mammoth-hunt`?"));
    let with_rule = |rule| fracas(&["validate", "mammoth-hunt", "--rule", rule]);
    with_rule("Mob_Wounds=Dropped").ok();
    assert!(with_rule("moral=false").refused().contains("`morale`?"));
    assert!(with_rule("morale=maybe").refused().contains("true or false"));
    assert!(with_rule("morale").refused().contains("KEY=VALUE"));
}

#[test]
fn the_published_schemas_are_current() {
    let fresh = folder(&[]);
    fracas_in(fresh.path(), &["schema", "--out", "."], "").ok();
    let published = Path::new(env!("CARGO_MANIFEST_DIR")).join("schemas");
    let read = |path: &Path| {
        serde_json::from_slice::<serde_json::Value>(&fs::read(path).unwrap()).unwrap()
    };
    for file in fs::read_dir(fresh.path()).unwrap().map(Result::unwrap) {
        let is_current = read(&file.path()) == read(&published.join(file.file_name()));
        assert!(is_current, "run `cargo run -- schema --out schemas --force`");
    }
    assert_eq!(fracas(&["schema", "pwc", "pack"]).json(), read(&published.join("pwc.pack.json")));
}

#[test]
fn the_manuals_files_are_valid() {
    let manual = include_str!("../../docs/files.md").replace('\r', "");
    let blocks: Vec<_> = manual.split("```").filter_map(|b| b.strip_prefix("toml\n")).collect();
    assert_eq!(blocks.len(), 4);
    for text in blocks {
        let run = fracas_in(folder(&[]).path(), &["validate", "-"], text);
        assert_eq!((run.status, run.err.as_str()), (0, ""));
    }
}
