//! `fracas bestiary`

use std::io::Write;
use std::path::PathBuf;

use fracas_files::BestiaryEntry;
use fracas_games::GameId;
use serde::Serialize;

use super::{sheet, source};
use crate::terminal::{ACCENT, BOLD, DIM, Failure, out, padded, print_json, widest, wrapped};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Words to search for, such as "spells", "examples" or "beast" [default: list everything]
    words: Vec<String>,
    /// List one game only: pwc or acid-age
    #[arg(long, value_parser = source::game)]
    game: Option<GameId>,
    /// Add the contents of a pack of your own
    #[arg(long = "pack", value_name = "FILE")]
    packs: Vec<PathBuf>,
    /// Print the entries as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Found {
    entries: Vec<BestiaryEntry>,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let (mut found, only) =
        (Vec::new(), args.game.or_else(|| source::game_of(args.packs.first()?)));
    for &game in GameId::ALL.iter().filter(|&&game| only.is_none_or(|only| only == game)) {
        let library = source::library(game, &args.packs)?;
        let lists = library.lists().into_iter();
        found.extend(lists.flat_map(|list| BestiaryEntry::all_in(&library, list)));
        for hero in game.heroes() {
            found.push(BestiaryEntry::hero(hero.name, &sheet::load(hero.name)?));
        }
        found.extend(game.examples().filter_map(BestiaryEntry::example));
    }
    let words = args.words.join(" ").to_lowercase();
    found.retain(|entry| entry.has_all(&words));
    if found.is_empty() {
        let message = format!("nothing matches `{words}`: `fracas bestiary` lists everything");
        return Err(Failure::input(message));
    }
    if args.json { print_json(&Found { entries: found }) } else { show(&found) }
}

fn show(found: &[BestiaryEntry]) -> Result<(), Failure> {
    let out = &mut out();
    for list in found.chunk_by(|a, b| (a.game, &a.list) == (b.game, &b.list)) {
        writeln!(out, "{BOLD}{}: {}{BOLD:#}", list[0].game.title(), list[0].list)?;
        let width = widest(list.iter().map(|entry| entry.id.as_str())).min(24);
        for entry in list {
            let id = padded(&entry.id, width);
            writeln!(out, "  {ACCENT}{id}{ACCENT:#}  {}", wrapped(&entry.summary, width + 4))?;
            let about = match entry.origin() {
                "" => entry.description().to_owned(),
                origin => format!("({origin}) {}", entry.description()),
            };
            if !about.is_empty() {
                writeln!(out, "  {:width$}  {DIM}{}{DIM:#}", "", wrapped(&about, width + 4))?;
            }
        }
        writeln!(out)?;
    }
    let hint =
        "`fracas sheet NAME` shows a creature or a hero; `fracas play NAME` plays an example.";
    Ok(writeln!(out, "{DIM}{hint}{DIM:#}")?)
}
