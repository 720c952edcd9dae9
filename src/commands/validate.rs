//! `fracas validate`

use std::io::Write;
use std::path::PathBuf;

use fracas_engine::words::counted;
use fracas_files::{Draft, FileKind, Library, NoFiles, Problem, Problems};
use fracas_games::GameId;
use serde::Serialize;

use super::source;
use crate::terminal;
use crate::terminal::{BAD, Failure, GOOD, plain};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Encounter, character, pack or campaign files, or the names of built-in examples
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Override a switch in each encounter, as in --rule morale=false
    #[arg(long = "rule", value_name = "KEY=VALUE")]
    rules: Vec<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    valid: bool,
    files: Vec<FileReport>,
}

#[derive(Serialize)]
struct FileReport {
    file: String,
    valid: bool,
    /// Unknown for a file that is badly formed.
    game: Option<GameId>,
    kind: Option<FileKind>,
    problems: Problems,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let mut files = Vec::new();
    for path in &args.files {
        let file = path.display().to_string();
        let opened = match source::open(path, None) {
            Err(Failure::Input(why)) => Err(Problem::new("", why, "").into()),
            opened => opened?,
        };
        let (game, kind) = opened.as_ref().ok().map(|draft| (draft.game(), draft.kind())).unzip();
        let problems = opened.map_or_else(Ok, |draft| check(draft, &args.rules))?;
        let report = FileReport { file, valid: !problems.has_errors(), game, kind, problems };
        if !args.json {
            report.print()?;
        }
        files.push(report);
    }
    let valid = files.iter().all(|report| report.valid);
    if args.json {
        terminal::print_json(&Report { valid, files })?;
    }
    if valid { Ok(()) } else { Err(Failure::Explained) }
}

fn check(mut draft: Draft, rules: &[String]) -> Result<Problems, Failure> {
    if draft.kind() == FileKind::Encounter {
        source::set_rules(&mut draft, rules)?;
    }
    Ok(draft.check(&Library::built_in(draft.game()), &NoFiles))
}

impl FileReport {
    fn print(&self) -> Result<(), Failure> {
        source::show(&self.problems);
        let file = plain(&self.file);
        let count = |warning| self.problems.iter().filter(|p| p.warning == warning).count() as u64;
        let Some((game, kind)) = self.game.zip(self.kind).filter(|_| self.valid) else {
            let errors = counted(count(false), "error");
            return Ok(writeln!(anstream::stderr(), "{BAD}✗{BAD:#} {file}: {errors}")?);
        };
        let warnings = match count(true) {
            0 => String::new(),
            warnings => format!(", with {}", counted(warnings, "warning")),
        };
        let title = game.title();
        Ok(writeln!(terminal::out(), "{GOOD}✓{GOOD:#} {file}: a valid {title} {kind}{warnings}")?)
    }
}
