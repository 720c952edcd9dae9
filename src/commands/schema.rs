//! `fracas schema`

use std::path::PathBuf;

use fracas_files::{FileKind, json_schema};
use fracas_games::GameId;

use super::source;
use crate::terminal;
use crate::terminal::Failure;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// pwc or acid-age
    #[arg(value_parser = source::game, required_unless_present = "out")]
    game: Option<GameId>,
    /// encounter, character, pack or campaign
    #[arg(value_parser = kind, default_value = "encounter")]
    kind: FileKind,
    /// Write every schema into this folder, as GAME.KIND.json
    #[arg(short, long, value_name = "FOLDER", conflicts_with = "game")]
    out: Option<PathBuf>,
    /// Replace schemas that are there already
    #[arg(long, requires = "out")]
    force: bool,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let Some(folder) = args.out else {
        return args
            .game
            .map_or(Ok(()), |game| terminal::print_json(&json_schema(game, args.kind)));
    };
    std::fs::create_dir_all(&folder)
        .map_err(|error| Failure::other(format!("cannot make {}: {error}", folder.display())))?;
    for &game in GameId::ALL {
        for &kind in FileKind::ALL {
            let text = format!("{:#}\n", json_schema(game, kind));
            source::write(folder.join(format!("{game}.{kind}.json")), text, args.force)?;
        }
    }
    Ok(())
}

fn kind(word: &str) -> Result<FileKind, String> {
    let found = FileKind::ALL.iter().find(|kind| kind.key().eq_ignore_ascii_case(word));
    found.copied().ok_or_else(|| "choose encounter, character, pack or campaign".to_owned())
}
