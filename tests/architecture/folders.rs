//! Each folder of Rust says what belongs in it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::assert_none;
use crate::source::{exists, files_under, has_extension, read};

#[test]
fn every_folder_of_rust_starts_by_saying_what_belongs_there() {
    let files = ["benches", "crates", "src", "tests"].map(|it| files_under(Path::new(it))).concat();
    let mut folders = BTreeMap::<PathBuf, Vec<PathBuf>>::new();
    for file in files.into_iter().filter(|file| has_extension(file, "rs")) {
        folders.entry(file.parent().unwrap().to_owned()).or_default().push(file);
    }
    let first_files = folders.into_iter().flat_map(|(folder, files)| {
        let inside = ["lib.rs", "main.rs", "mod.rs"].map(|name| folder.join(name));
        let head = inside.into_iter().chain([folder.with_extension("rs")]).find(|it| exists(it));
        // In a folder that is no module, such as `benches`, each file stands alone.
        head.map_or(files, |head| vec![head])
    });
    let silent = first_files.filter(|file| !read(file).starts_with("//! "));
    assert_none("these do not start with `//!`", silent.map(|file| file.display().to_string()));
}
