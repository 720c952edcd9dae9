//! Good files, damaged at random. A reader may refuse them, but must not panic, and what it takes
//! must be whole. `PROPTEST_CASES` makes a longer run.

use std::io::{Cursor, Read, Write};

use fracas_files::{Draft, Library, NoFiles, Problems, check_setup, import};
use fracas_games::GameId;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::import::{CLEAN, WORKBOOKS};
use crate::stat_blocks::{POST, WRAPPED};
use crate::workbooks::MERGED_HEADINGS;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    }
}

const SCRAPS: &[&str] = &[
    "",
    "\n",
    "\r",
    "\t",
    " ",
    "\"",
    "'",
    "\"\"\"",
    "[",
    "]",
    "[[",
    "{",
    "}",
    "(",
    ")",
    ",",
    ";",
    ":",
    "=",
    ".",
    "#",
    "\\",
    "<",
    ">",
    "/",
    "&",
    "**",
    "“",
    "é",
    "●",
    "\u{a0}",
    "\u{1b}",
    "\u{feff}",
    "0",
    "-1",
    "1e9",
    "4294967296",
    "ZZZZZZZ",
    "d8",
    "OO",
    "Name",
    "Fierce ",
    "Weapons: ",
    "\nuse = 'gnoll'\n",
    "\ncount = 3\n",
    "\nmob = []\n",
    "\nat = [[0, 0]]\n",
    "\n[[foes]]\n",
    "\n[[creatures]]\n",
    "\nweapons = 1\n",
];

type Damage = Vec<(Index, usize, &'static str)>;

fn damage() -> impl Strategy<Value = Damage> {
    prop::collection::vec((any::<Index>(), 0..4usize, select(SCRAPS)), 1..4)
}

fn damaged(bytes: impl AsRef<[u8]>, damage: &Damage) -> Vec<u8> {
    let mut bytes = bytes.as_ref().to_vec();
    for (at, length, scrap) in damage {
        let at = at.index(bytes.len() + 1);
        bytes.splice(at..(at + length * length).min(bytes.len()), scrap.bytes());
    }
    bytes
}

/// Damages one part of a workbook, and packs it again so that its checksums hold.
fn with_damaged_part(workbook: &[u8], part: Index, damage: &Damage) -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut packed = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let part = part.index(archive.len());
    for index in 0..archive.len() {
        let (mut file, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        packed.start_file(String::from_utf8_lossy(file.name_raw()), stored).unwrap();
        packed.write_all(&if index == part { damaged(bytes, damage) } else { bytes }).unwrap();
    }
    packed.finish().unwrap().into_inner()
}

fn assert_explained(problems: &Problems) {
    assert!(problems.has_errors());
    for problem in problems.iter() {
        assert!(problem.excerpt.get(problem.mark.clone()).is_some(), "{problem:?}");
        assert!(!problem.to_string().contains(char::is_control), "{problem:?}");
    }
}

fn assert_whole(draft: &Draft) {
    let again = Draft::from_toml("", &draft.to_toml(), Some(draft.kind())).unwrap();
    assert_eq!(again.to_json(), draft.to_json());
    match draft.encounter(&Library::built_in(draft.game()), &NoFiles) {
        Ok(encounter) => {
            assert_eq!(check_setup(draft.game(), &serde_json::json!(encounter.setup())), Ok(()))
        }
        Err(problems) => assert_explained(&problems),
    }
}

fn try_import(bytes: &[u8]) {
    match import::read("a", bytes, &import::Options::default(), None) {
        Ok(import) => {
            assert_whole(&import.pack);
            Library::built_in(import.pack.game()).with(&import.pack).unwrap();
            assert!(import.table().len() > 1);
        }
        Err(refusal) => assert_explained(&refusal.problems),
    }
}

fn tables() -> Vec<String> {
    let export = |&game| {
        let library = Library::built_in(game);
        import::export(
            &library,
            library.list("creatures").into_iter().rev().take(3).map(|(_, c)| c),
        )
    };
    GameId::ALL.iter().map(export).chain([CLEAN, POST, WRAPPED].map(str::to_owned)).collect()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn toml(file in select(fracas_games::examples().chain(fracas_games::heroes()).collect::<Vec<_>>()), damage in damage()) {
        match Draft::open("a", &damaged(file.text, &damage), None, None, &NoFiles) {
            Ok(draft) => assert_whole(&draft),
            Err(problems) => assert_explained(&problems),
        }
    }

    #[test]
    fn paths(
        path in prop::collection::vec(select(&["foes", "heroes", "rules", "0", "9", "oba", "mob", "weapons", "at", "name", "count", "use", "game", ""][..]), 1..5),
        value in select(&["", "3", "x", "[]", "[[1, 1]]", "{}", "['spear']", "{ use = 'gnoll' }"][..]),
    ) {
        let mut draft = Draft::example("mammoth-hunt").unwrap();
        match draft.set(&path.join("."), value) {
            Ok(()) => assert_whole(&draft),
            Err(problems) => assert_explained(&problems),
        }
    }

    #[test]
    fn tables_and_stat_blocks(text in select(tables()), damage in damage()) {
        try_import(&damaged(text, &damage));
    }

    #[test]
    fn workbooks(workbook in select(vec![WORKBOOKS[0], WORKBOOKS[1], MERGED_HEADINGS]), part: Index, damage in damage()) {
        try_import(&damaged(workbook, &damage));
        try_import(&with_damaged_part(workbook, part, &damage));
    }
}
