//! Crates depend only downwards, and those that hold the rules do no I/O.

use crate::assert_none;
use crate::paths::paths;
use crate::source::{Package, packages, read, shipped_modules};

/// From the bottom up.
const LAYERS: [&str; 9] =
    ["dice", "grid", "engine", "games", "files", "playtest", "campaign", "table", "fracas"];
/// This is in no layer, so it can only be a dev-dependency.
const FOR_TESTS: &str = "testing";

const WITHOUT_IO: [&str; 5] = ["grid", "engine", "games", "files", "campaign"];
const IO_CRATES: [&str; 6] = ["axum", "dirs", "getrandom", "rusqlite", "tempfile", "tokio"];
/// The clock and the system's randomness are inputs too.
const IO: [&str; 15] = [
    "std::env",
    "std::fs",
    "std::net",
    "std::process",
    "io::stdin",
    "io::stdout",
    "io::stderr",
    "print",
    "println",
    "eprint",
    "eprintln",
    "dbg",
    "Instant",
    "SystemTime",
    "fresh_seed",
];

#[test]
fn crates_depend_only_on_those_below_them() {
    let height = |name: &str| LAYERS.iter().position(|layer| *layer == name);
    let mut offenders = Vec::new();
    for package in packages().iter().filter(|package| package.name != FOR_TESTS) {
        let Some(own) = height(&package.name) else {
            offenders.push(format!("{} is in no layer", package.name));
            continue;
        };
        for dependency in dependencies(package).iter().filter(|it| it.starts_with("fracas")) {
            if height(dependency.trim_start_matches("fracas-")).is_none_or(|other| other >= own) {
                offenders.push(format!("{} depends on {dependency}", package.name));
            }
        }
    }
    assert_none(&format!("the layers are {LAYERS:?}, but"), offenders);
}

#[test]
fn the_rules_and_the_campaign_do_no_io() {
    let mut offenders = Vec::new();
    for package in packages().iter().filter(|package| WITHOUT_IO.contains(&&*package.name)) {
        let crates = dependencies(package).into_iter().filter(|it| IO_CRATES.contains(&&**it));
        offenders.extend(crates.map(|name| format!("{} depends on {name}", package.name)));
    }
    for module in shipped_modules().filter(|module| WITHOUT_IO.contains(&&*module.package)) {
        let io = paths(module.tokens()).into_iter().filter(|path| IO.iter().any(|it| path.has(it)));
        offenders.extend(io.map(|path| format!("{}: {}", module.place(path.line), path.text())));
    }
    assert_none(&format!("{WITHOUT_IO:?} do no I/O, but"), offenders);
}

/// Dev-dependencies aside.
fn dependencies(package: &Package) -> Vec<String> {
    let manifest: toml::Table = read(package.folder.join("Cargo.toml")).parse().unwrap();
    let tables = ["dependencies", "build-dependencies"].map(|key| manifest.get(key)?.as_table());
    tables.into_iter().flatten().flat_map(|table| table.keys().cloned()).collect()
}
