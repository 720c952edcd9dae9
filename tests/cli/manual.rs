//! The commands that the manual shows are run, each page's in order in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};

use crate::fracas_in;

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let listed = [root.to_owned(), root.join("docs")].map(|folder| fs::read_dir(folder).unwrap());
    let paths = listed.into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "md")).collect()
}

/// Each fenced block's language and lines.
fn blocks(page: &str) -> impl Iterator<Item = (&str, Vec<&str>)> {
    page.split("```").skip(1).step_by(2).map(|block| {
        let mut lines = block.lines();
        (lines.next().unwrap_or(""), lines.collect())
    })
}

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected {
        ["...", rest @ ..] => (0..=actual.len()).any(|skip| matches(rest, &actual[skip..])),
        [line, rest @ ..] => {
            actual.first().is_some_and(|it| it.trim_end() == line.trim_end())
                && matches(rest, &actual[1..])
        }
        [] => actual.iter().all(|line| line.is_empty()),
    }
}

/// Runs one line, if it is a `fracas` command, and gives what it printed.
fn run(line: &str, folder: &Path) -> Option<String> {
    let (input, line) = match line.strip_prefix("echo ").and_then(|rest| rest.split_once(" | ")) {
        Some((input, line)) => (shlex::split(input)?.join(" ") + "\n", line),
        None => (String::new(), line),
    };
    let line = line.replace("cargo run --release --", "fracas");
    let words = shlex::split(line.strip_prefix("fracas ")?).unwrap();
    let mut args: Vec<_> =
        words.iter().map(String::as_str).take_while(|word| *word != ">").collect();
    // The server would not stop, and the browser tests run it. Its flags are checked all the same.
    if args[0] == "serve" {
        args.push("--help");
    }
    let run = fracas_in(folder, &args, &input);
    assert_eq!(run.status, 0, "{line}\n{}", run.err);
    if let [.., arrow, file] = &words[..]
        && arrow == ">"
    {
        fs::write(folder.join(Path::new(file).file_name()?), &run.out).unwrap();
    }
    Some(run.out)
}

#[test]
fn the_manuals_commands_work_as_shown() {
    let mut commands = 0;
    for path in pages() {
        let (page, folder) = (fs::read_to_string(&path).unwrap(), tempfile::tempdir().unwrap());
        for (language, lines) in blocks(&page) {
            let file = lines.first().and_then(|line| line.strip_prefix("# "));
            match (language, file.filter(|name| !name.contains(' '))) {
                ("toml" | "csv", Some(name)) => {
                    fs::write(folder.path().join(name), lines[1..].join("\n")).unwrap();
                }
                ("sh", _) => {
                    commands += lines.iter().filter_map(|it| run(it, folder.path())).count()
                }
                ("console", _) => {
                    for shown in lines.chunk_by(|_, next| !next.starts_with("$ ")) {
                        let Some(out) = run(&shown[0][2..], folder.path()) else { continue };
                        let expected = shown[1..].iter().rposition(|line| !line.is_empty());
                        let expected = &shown[1..expected.map_or(1, |last| last + 2)];
                        let actual: Vec<_> = out.lines().collect();
                        assert!(
                            matches(expected, &actual),
                            "{}: {}\n{out}",
                            path.display(),
                            shown[0]
                        );
                        commands += 1;
                    }
                }
                _ => {}
            }
        }
    }
    assert!(commands > 20, "only {commands} commands were found");
}

#[test]
fn the_manuals_links_lead_somewhere() {
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let targets = page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.contains("://")) {
            assert!(path.with_file_name(target).exists(), "{}: {target}", path.display());
        }
    }
}
