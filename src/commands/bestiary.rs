//! `fracas bestiary`

use std::io::Write;
use std::path::PathBuf;

use fracas_rules::characters::Character;
use fracas_rules::content::Example;
use fracas_rules::files::{Draft, Library};
use fracas_rules::{GameId, acid_age, pwc};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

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

/// One thing that can be named in a file or on the command line.
#[derive(Serialize)]
pub(super) struct Listing {
    game: GameId,
    list: String,
    pub(super) id: String,
    pub(super) summary: String,
    entry: Value,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let (mut found, only) =
        (Vec::new(), args.game.or_else(|| source::game_of(args.packs.first()?)));
    for &game in GameId::ALL.iter().filter(|&&game| only.is_none_or(|only| only == game)) {
        let library = source::library(game, &args.packs)?;
        found.extend(library.lists().into_iter().flat_map(|list| listings(&library, list)));
        for hero in game.heroes() {
            let entry = sheet::load(hero.name)?.to_value();
            found.push(Listing::new(game, "heroes", hero.name, entry));
        }
        found.extend(game.examples().filter_map(example));
    }
    let words = args.words.join(" ").to_lowercase();
    found.retain(|listing| listing.has_all(&words));
    if found.is_empty() {
        let message = format!("nothing matches `{words}`: `fracas bestiary` lists everything");
        return Err(Failure::input(message));
    }
    if args.json { print_json(&json!({ "entries": found })) } else { show(&found) }
}

pub(super) fn listings(library: &Library, list: &str) -> Vec<Listing> {
    let listing =
        |(id, entry): (&str, &Value)| Listing::new(library.game(), list, id, entry.clone());
    library.list(list).into_iter().map(listing).collect()
}

fn example(example: Example) -> Option<Listing> {
    let entry = Draft::example(example.name)?.to_json();
    Some(Listing::new(example.game, "examples", example.name, entry))
}

impl Listing {
    fn new(game: GameId, list: &str, id: &str, entry: Value) -> Self {
        let summary = summary(game, list, &entry).unwrap_or_default();
        Self { game, list: list.to_owned(), id: id.to_owned(), summary, entry }
    }

    fn text(&self, key: &str) -> &str {
        self.entry[key].as_str().unwrap_or_default()
    }

    fn has_all(&self, words: &str) -> bool {
        let own = [self.game.key(), &self.list, &self.id, &self.summary];
        let written = ["name", "description", "origin", "nature"].map(|key| self.text(key));
        let text = [own, written].concat().join(" ").to_lowercase();
        words.split_whitespace().all(|word| text.contains(word))
    }
}

fn summary(game: GameId, list: &str, entry: &Value) -> Option<String> {
    fn does<'a, Gear: Deserialize<'a> + ToString>(entry: &'a Value) -> Option<String> {
        Gear::deserialize(entry).ok().as_ref().map(Gear::to_string)
    }
    match (game, list) {
        (_, "creatures" | "heroes") => Some(Character::from_value(game, entry).ok()?.summary()),
        (_, "examples") => {
            let ground = if entry["map"].is_null() { "with no map" } else { "on a map" };
            Some(format!("{}, {ground}", entry["name"].as_str()?))
        }
        (_, "ancestries") => Some(format!("{} d8", does::<pwc::Virtue>(&entry["virtue"])?)),
        (_, "items") => does::<pwc::Item>(entry),
        (_, "spells") => {
            let spell = pwc::Spell::deserialize(entry).ok()?;
            Some(format!("{spell}; uses: {}", spell.uses))
        }
        (_, "weapons") if game == GameId::Pwc => does::<pwc::Weapon>(entry),
        (_, "weapons") => does::<acid_age::Weapon>(entry),
        (_, "powers") => {
            let power = acid_age::Power::deserialize(entry).ok()?;
            let price =
                power.cost.map_or("not for sale".to_owned(), |cost| format!("costs {cost}"));
            let each = if power.levels > 1 { " a level" } else { "" };
            let needs = power.requires.as_ref().map(|name| format!(", needs {name}"));
            Some(format!("{power}; {price}{each}{}", needs.unwrap_or_default()))
        }
        _ => None,
    }
}

fn show(found: &[Listing]) -> Result<(), Failure> {
    let out = &mut out();
    for list in found.chunk_by(|a, b| (a.game, &a.list) == (b.game, &b.list)) {
        writeln!(out, "{BOLD}{}: {}{BOLD:#}", list[0].game.title(), list[0].list)?;
        let width = widest(list.iter().map(|listing| listing.id.as_str())).min(24);
        for listing in list {
            let id = padded(&listing.id, width);
            writeln!(out, "  {ACCENT}{id}{ACCENT:#}  {}", wrapped(&listing.summary, width + 4))?;
            let about = match listing.text("origin") {
                "" => listing.text("description").to_owned(),
                origin => format!("({origin}) {}", listing.text("description")),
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
