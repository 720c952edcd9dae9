//! Each limit on files, under a cap on memory and on processor time.

use std::path::Path;
use std::process::Command;

use super::folder;

const MEGABYTE: usize = 1 << 20;

/// The exit status and standard error. The time is a guard against hangs in an unoptimised build.
fn capped(folder: &Path, args: &[&str]) -> (Option<i32>, String) {
    let script = "ulimit -v 524288 && ulimit -t 30 && exec \"$0\" \"$@\"";
    let mut command = Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_fracas")]).args(args).current_dir(folder);
    let output = command.output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[track_caller]
fn assert_refused(command: &str, files: &[(&str, &str)], limit: &str) {
    let (status, err) = capped(folder(files).path(), &[command, files[0].0]);
    assert!(
        status == Some(2) && err.contains(limit) && err.len() < 100_000,
        "{status:?}: {err:.2000}"
    );
}

#[track_caller]
fn assert_invalid(keys: &str, limit: &str) {
    assert_refused("validate", &[("a.toml", &encounter(keys))], limit);
}

fn encounter(keys: &str) -> String {
    format!("game = 'acid-age'\nheroes = [{{ name = 'Hero' }}]\n{keys}\n")
}

#[track_caller]
fn assert_valid(text: &str) {
    let (status, err) = capped(folder(&[("a.toml", text)]).path(), &["validate", "a.toml"]);
    assert_eq!(status, Some(0), "{err:.2000}");
}

#[test]
fn the_size_of_a_file() {
    let mut text = encounter("[[foes]]\n#");
    text += &" ".repeat(5 * MEGABYTE - text.len());
    assert_valid(&text);
    assert_refused("validate", &[("a.toml", &(text + " "))], "limit of 5 MB");
    assert_refused("import", &[("a.csv", &"a".repeat(20 * MEGABYTE + 1))], "limit of 20 MB");

    // A sparse file, far larger than the cap, read directly and by `use`.
    let folder = folder(&[("a.toml", &encounter("[[foes]]\nuse = 'vast.toml'"))]);
    std::fs::File::create(folder.path().join("vast.toml")).unwrap().set_len(1 << 32).unwrap();
    for file in ["vast.toml", "a.toml"] {
        assert!(capped(folder.path(), &["validate", file]).1.contains("limit of 5 MB"));
    }
}

#[test]
fn fighters() {
    assert_valid(&encounter("[[foes]]\ncount = 499"));
    assert_invalid("[[foes]]\ncount = 500", "limit of 500 fighters");
    assert_invalid("[[foes]]\ncount = 1e9", "limit of 500");
    assert_invalid(&"[[foes]]\ncount = 499\n".repeat(500), "limit of 500 fighters");
    assert_invalid(&"[[foes]]\n".repeat(5_000), "the limit is 500");
}

#[test]
fn what_a_small_text_unfolds_to() {
    assert_invalid(&format!("a = {}", "[".repeat(MEGABYTE)), "limit of 16 deep");
    assert_invalid(&format!("a = [{}]", "0,".repeat(2 * MEGABYTE)), "limit of 600000");
    assert_invalid(&format!("{} = 1", ["a"; 100_000].join(".")), "recursion limit");
    let dotted = format!("{} = {{", ["a"; 79].join("."));
    assert_invalid(&format!("{}{}", dotted.repeat(16), "}".repeat(16)), "unknown key `a`");
    assert_invalid(&format!("name = \"{}\"", "\\q".repeat(MEGABYTE / 2)), "escape");
    assert_invalid(&format!("name = '{}'", "a".repeat(MEGABYTE)), "limit of 100 characters");
}

#[test]
fn what_use_unfolds_to() {
    let weapon = format!("[[weapons]]\nname = 'w'\ndescription = '{}'\n", "a".repeat(10_000));
    let kind = format!("[[creatures]]\nname = 'k'\nweapons = {:?}\n", ["w"; 16]);
    let mob = format!("[[foes]]\ncount = 499\nmob = {:?}\n", ["k"; 16]);
    assert_invalid(&[weapon, kind, mob].concat(), "limit of 64 MB");

    let link = |n: usize| format!("[[creatures]]\nname = 'c{n}'\nuse = 'c{}'\n", n + 1);
    assert_invalid(&(0..1_000).map(link).collect::<String>(), "limit of 16 deep");
    assert_invalid(&"[[creatures]]\nname = 'c'\n".repeat(5_001), "the limit is 5000");
}

#[test]
fn files_that_name_files() {
    // Each names the next many times, which is 20 to the 14th readings if none is remembered.
    let pack = |n: usize| {
        (
            format!("{n}.toml"),
            format!("game = 'pwc'\npacks = {:?}", vec![format!("{}.toml", n + 1); 20]),
        )
    };
    let packs: Vec<_> = (0..14).map(pack).collect();
    let packs: Vec<_> = packs.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    assert_refused("validate", &packs, "cannot read `14.toml`");

    let large = format!("game = 'pwc'\n#{}", " ".repeat(4 * MEGABYTE));
    let top = "game = 'pwc'\npacks = ['1.toml', '2.toml', '3.toml']";
    let files = [("a.toml", top), ("1.toml", &large), ("2.toml", &large), ("3.toml", &large)];
    assert_refused("validate", &files, "or 10 MB");
}

#[test]
fn spreadsheets() {
    let rows: String = (0..5_001).map(|n| format!("c{n},1\n")).collect();
    assert_refused(
        "import",
        &[("a.csv", &format!("name,fierce\n{rows}"))],
        "limit of 5000 creatures",
    );
    assert_refused(
        "import",
        &[("a.csv", &format!("name,fierce\n{}", "1,".repeat(MEGABYTE)))],
        "limit of 500000",
    );
    let rows = format!("c,{}\n", "a;".repeat(60)).repeat(4_000);
    assert_refused(
        "import",
        &[("a.csv", &format!("name,weapons,fierce\n{rows}"))],
        "150000 values",
    );
    assert_refused("import", &[("a.txt", &"Fierce 2\n".repeat(MEGABYTE / 8))], "limit of 1 MB");
}

#[test]
fn workbooks_that_swell() {
    let swollen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/files/swollen");
    let cases = [
        ("unpacks-to-41-mb.xlsx", 2, "limit of 40 MB"),
        ("a-million-styles.xlsx", 2, "for its styles"),
        ("one-string-many-times.xlsx", 2, "20 MB of text"),
        ("a-billion-cells.ods", 2, "500000 filled cells"),
        ("a-far-corner.xlsx", 0, "row 1048576, column XFD"),
    ];
    for (file, wanted, words) in cases {
        let (status, err) = capped(&swollen, &["import", file]);
        assert!(status == Some(wanted) && err.contains(words), "{file}: {status:?}: {err}");
    }
}

#[test]
fn figures_and_maps() {
    let map = |width: usize, height: usize| {
        format!("map = '''\n{}'''\n", (".".repeat(width) + "\n").repeat(height))
    };
    assert_valid(&encounter("[[foes]]\nmob = 999_999"));
    assert_invalid("[[foes]]\nmob = 1_000_001", "limit of 1000000");
    assert_invalid("[[foes]]\nmob = 1_000_000\ncount = 499", "1,000,000");
    assert_valid(&encounter(&(map(200, 200) + "[[foes]]\nmob = 1_999")));
    assert_invalid(&(map(200, 200) + "[[foes]]\nmob = 2_000"), "2,000");
    for (width, height) in [(201, 1), (1, 201), (2_000, 2_000), (1, 2_000_000)] {
        assert_invalid(&(map(width, height) + "[[foes]]"), "200 by 200");
    }
}
