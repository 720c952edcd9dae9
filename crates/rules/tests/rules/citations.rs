//! The rulebook, the code and the tests all speak of the same rules.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use fracas_rules::rulebook::{rule, rules};

/// The text of every Rust file under a folder of the workspace.
fn sources(folder: &str) -> Vec<String> {
    let mut open = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder)];
    let mut files: Vec<PathBuf> = Vec::new();
    while let Some(path) = open.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => open.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => files.push(path),
        }
    }
    files.retain(|path| path.extension().is_some_and(|it| it == "rs"));
    files.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

fn is_of_a_game(word: &str) -> bool {
    let rest = word.strip_prefix("pwc.").or(word.strip_prefix("acid."));
    let is_name = |rest: &str| rest.chars().all(|it| it.is_ascii_lowercase() || it == '-');
    rest.is_some_and(|rest| !["", "toml"].contains(&rest) && is_name(rest))
}

/// What is in backticks in the comments straight above tests.
fn named_by_tests(source: &str) -> impl Iterator<Item = &str> {
    let before_tests = source.rsplit("#[test]\n").skip(1);
    let comments = before_tests.flat_map(|before| {
        before.trim_end().lines().rev().take_while(|line| line.trim_start().starts_with("//"))
    });
    comments.flat_map(|line| line.split('`').skip(1).step_by(2))
}

#[test]
fn every_rule_is_named_by_a_test() {
    let sources = ["crates", "src", "tests"].map(sources).concat();
    let named: BTreeSet<_> = sources.iter().flat_map(|source| named_by_tests(source)).collect();
    let untested: Vec<_> =
        rules().iter().map(|it| &*it.id).filter(|id| !named.contains(id)).collect();
    assert!(untested.is_empty(), "no test names {untested:?}");
    let unknown: Vec<_> =
        named.iter().filter(|id| is_of_a_game(id) && rule(id).is_none()).collect();
    assert!(unknown.is_empty(), "tests name {unknown:?}, which the rulebook lacks");
}

#[test]
fn every_rule_that_the_engine_cites_is_in_the_rulebook() {
    // The ids of both games' rules have no prefix, so they are known by where they stand.
    const TAKE_AN_ID: [&str; 6] =
        ["step(", "harm(", "fall(", "rule:", "LineKind::Gm,", "LineKind::Ending,"];
    let source = sources("crates/rules/src").concat().replace(char::is_whitespace, "");
    let prefixed = source.split(['"', '`']).filter(|word| is_of_a_game(word));
    let placed = TAKE_AN_ID.iter().flat_map(|opening| source.split(opening).skip(1));
    let placed = placed.filter_map(|after| after.strip_prefix('"')?.split('"').next());
    let cited: BTreeSet<_> = prefixed.chain(placed).collect();
    assert!(["gm", "fallen", "pwc.momentum", "acid.morale"].iter().all(|id| cited.contains(id)));
    let unknown: Vec<_> = cited.iter().filter(|id| rule(id).is_none()).collect();
    assert!(unknown.is_empty(), "the engine cites {unknown:?}, which the rulebook lacks");
}
