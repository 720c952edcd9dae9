//! `fracas import`, and how files are written.

use std::fs;

use crate::files::folder;
use crate::fracas_in;

const CSV: &str = "Name;Fierce;Health;Lair\n=Ghoul;OO;3;Crypt\n";
const PACK: &str =
    "game = \"acid-age\"\n\n[[creatures]]\nname = \"=Ghoul\"\nfierce = 2\nhealth = 3\n";

#[test]
fn the_pack_is_the_result_and_what_was_understood_is_shown() {
    let run = fracas_in(folder(&[]).path(), &["import", "-"], CSV);
    for wanted in
        ["Read 1 Acid Age creature from CSV", "=Ghoul  2       3", "Ignored columns: Lair"]
    {
        assert!(run.err.contains(wanted), "{}", run.err);
    }
    assert_eq!(run.ok(), PACK);

    let json = fracas_in(folder(&[]).path(), &["import", "-", "--json"], "Brute\nPower d8").json();
    assert_eq!([&json["format"], &json["pack"]["creatures"][0]["power"]], ["stat blocks", "d8"]);
}

#[test]
fn an_export_imports_again() {
    let folder = folder(&[("pack.toml", PACK)]);
    let csv = fracas_in(folder.path(), &["import", "--export", "pack.toml"], "").ok();
    assert_eq!(csv, "name,fierce,health,game\r\n'=Ghoul,2,3,acid-age\r\n");
    assert_eq!(fracas_in(folder.path(), &["import", "-"], &csv).ok(), PACK);
}

#[test]
fn a_character_with_no_name_is_exported_too() {
    let folder = folder(&[("hero.toml", "game = 'pwc'\npower = 'd10'")]);
    let csv = fracas_in(folder.path(), &["import", "--export", "hero.toml"], "").ok();
    assert!(csv.lines().nth(1).is_some_and(|row| row.contains("d10")), "{csv}");
}

#[test]
fn a_file_is_replaced_only_by_force_and_only_by_a_whole_import() {
    let folder = folder(&[("out.toml", "precious")]);
    let import = |more: &[&str], csv: &str| {
        fracas_in(folder.path(), &[&["import", "-", "-o", "out.toml"], more].concat(), csv)
    };
    let written = || fs::read_to_string(folder.path().join("out.toml")).unwrap();
    assert!(import(&[], CSV).refused().contains("--force"));
    let err = import(&["--force"], &format!("{CSV}Wight;9;3;Barrow\n")).refused();
    assert!(err.contains("row 3, column B"), "{err}");
    assert_eq!(written(), "precious");

    import(&["--force"], CSV).ok();
    assert_eq!(written(), PACK);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_missing_folder_is_named() {
    let err = fracas_in(folder(&[]).path(), &["import", "-", "-o", "gone/a.toml"], CSV).refused();
    assert!(err.contains("cannot write gone/a.toml: there is no such file or folder"), "{err}");
}

#[test]
fn an_imported_pack_is_listed_and_is_never_taken_for_a_character() {
    let folder = tempfile::tempdir().unwrap();
    let run =
        |words: &str, input| fracas_in(folder.path(), &words.split(' ').collect::<Vec<_>>(), input);
    let imported = run("import - -o mine.toml", "Name,Fierce,HP,Health\nGhoul,1,3,4\n");
    assert!(imported.err.contains("another column gives `health`"), "{}", imported.err);
    assert!(run("bestiary --pack mine.toml ghoul", "").ok().contains("Health 4"));
    for words in ["sheet mine.toml", "check mine.toml fierce", "grow mine.toml --award 3"] {
        assert!(run(words, "").refused().contains("this is a pack, not a character"), "{words}");
    }
}

#[test]
fn a_refusal_says_how_to_choose_a_column_and_a_sheet() {
    let folder = folder(&[("fr.csv", "Nom;Force;Taille\nGoule;2;1,80 m\n")]);
    let book = include_bytes!("../../crates/files/tests/files/samples/lookup-sheet.xlsx");
    fs::write(folder.path().join("book.xlsx"), book).unwrap();
    let run = |words: &str| fracas_in(folder.path(), &words.split(' ').collect::<Vec<_>>(), "");

    let err = run("import fr.csv").refused();
    assert!(
        err.contains("--column HEADING=KEY gives a meaning to one of: Nom, Force, Taille"),
        "{err}"
    );
    let pack = run("import fr.csv --column nom=name --column B=fierce").ok();
    assert!(pack.ends_with("name = \"Goule\"\nfierce = 2\n"), "{pack}");

    assert!(
        run("import book.xlsx --sheet 3")
            .refused()
            .contains("--sheet NAME reads one of: Sheet, Search")
    );
    assert!(run("import book.xlsx --sheet search").ok().ends_with("name = \"Hag\"\nhealth = 4\n"));
}
