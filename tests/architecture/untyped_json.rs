//! `serde_json::Value` stays in the file reader, and where the released library exposes it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::assert_none;
use crate::paths::paths;
use crate::source::shipped_modules;

const UNTYPED: [&str; 8] = ["Value", "Map", "json", "value", "map", "to_value", "from_value", "*"];

/// Besides `crates/files`, each with its reason.
const ALLOWED: &[(&str, &str)] = &[
    ("crates/engine/src/fight/command.rs", "the released `Change` holds keys and values"),
    ("crates/engine/src/fight/edit.rs", "it applies those keys and values"),
    ("crates/engine/src/fight/naming.rs", "it renames the entries of a `Change` and a setup"),
    ("crates/engine/src/encounter.rs", "it hands an edited setup to the file reader's check"),
    ("crates/table/src/fights/act.rs", "a command holds a `Change`, or an entry of a file"),
    ("crates/testing/src/advantage.rs", "it writes encounter files for the tests"),
    ("crates/testing/src/mirror.rs", "it writes encounter files for the tests"),
    ("crates/testing/src/random.rs", "it writes encounter files for the tests"),
    ("src/commands/play/gm.rs", "it makes a `Change` of what the GM types"),
];

#[test]
fn untyped_json_stays_in_the_file_reader() {
    let mut users = BTreeMap::<PathBuf, Vec<String>>::new();
    for module in shipped_modules().filter(|module| module.package != "files") {
        for path in paths(module.tokens()) {
            if let [library, name, ..] = &path.segments[..]
                && library == "serde_json"
                && UNTYPED.contains(&name.as_str())
            {
                users.entry(module.file.clone()).or_default().push(path.segments[1..].join("::"));
            }
        }
    }
    let needless = ALLOWED.iter().filter(|(file, _)| users.remove(Path::new(file)).is_none());
    let needless: Vec<_> = needless.map(|(file, _)| (*file).to_owned()).collect();
    let users = users.iter().map(|(file, names)| format!("{}: {names:?}", file.display()));
    assert_none("these use untyped JSON", users);
    assert_none("these no longer need to be allowed it", needless);
}
