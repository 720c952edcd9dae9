//! `fracas import` of a Universal VTT map.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use fracas_files::uvtt::{self, Map};
use fracas_files::{Problem, Problems};
use fracas_games::GameId;
use serde::Serialize;

use super::Args;
use crate::commands::source;
use crate::terminal;
use crate::terminal::{Failure, plain};

#[derive(Serialize)]
struct Report<'a> {
    game: GameId,
    #[serde(flatten)]
    map: &'a Map,
    /// Where it was written.
    picture: Option<String>,
}

#[derive(Serialize)]
struct Refusal<'a> {
    problems: &'a [Problem],
}

pub(super) fn run(args: &Args, bytes: &[u8]) -> Result<(), Failure> {
    if !args.sheets.is_empty() || !args.columns.is_empty() {
        return Err(Failure::input("--sheet and --column are for spreadsheets, and this is a map"));
    }
    let game = args.game.ok_or_else(|| {
        let choices: Vec<_> = GameId::ALL.iter().map(|it| format!("--game {}", it.key())).collect();
        Failure::input(format!(
            "a map does not say which game it is for: add {}",
            choices.join(" or ")
        ))
    })?;
    let refuse = |problems: Problems| {
        let printed = args.json.then(|| terminal::print_json(&Refusal { problems: &problems }));
        printed.and_then(Result::err).unwrap_or_else(|| source::explain(problems))
    };
    let map = uvtt::read(&args.file.display().to_string(), bytes).map_err(refuse)?;
    let picture = args.out.as_deref().map(beside).zip(map.picture.as_ref());
    let name =
        picture.as_ref().and_then(|(path, _)| path.file_name()).map(|it| it.to_string_lossy());
    let text = map.to_toml(game, name.as_deref()).map_err(refuse)?;

    // Neither file is written if the other is in the way.
    if let Some((path, _)) = &picture {
        source::check_free(path, args.force)?;
    }
    if args.out.is_some() || !args.json {
        args.deliver(&text)?;
    }
    if let Some((path, jpeg)) = &picture {
        source::write(path, jpeg, args.force)?;
    }
    let picture = picture.map(|(path, _)| path.display().to_string());
    if args.json {
        return terminal::print_json(&Report { game, map: &map, picture });
    }
    source::show(&map.warnings);
    Ok(tell(&map, args.out.as_deref(), picture)?)
}

/// Where the picture of the encounter in this file goes.
fn beside(encounter: &Path) -> PathBuf {
    let is_taken = encounter.extension().is_some_and(|it| it.eq_ignore_ascii_case("jpg"));
    encounter.with_extension(if is_taken { "jpeg" } else { "jpg" })
}

fn tell(map: &Map, encounter: Option<&Path>, picture: Option<String>) -> io::Result<()> {
    let summary = map.summary();
    let Some(encounter) = encounter.map(|path| plain(&path.display().to_string())) else {
        let unsaved = map.picture.as_ref().map(|_| " With -o FILE, its picture is saved too.");
        return writeln!(anstream::stderr(), "{summary}{}", unsaved.unwrap_or_default());
    };
    let picture = picture.map(|path| format!(", and its picture {}", plain(&path)));
    let picture = picture.unwrap_or_default();
    writeln!(
        terminal::out(),
        "{summary}\nWrote {encounter}{picture}. Add [[heroes]] and [[foes]] at its end."
    )
}
