//! `fracas new`

mod interview;

use std::io::Write;
use std::path::PathBuf;

use fracas_dice::fresh_seed;
use fracas_files::Draft;
use fracas_games::GameId;
use fracas_games::characters::{Choice, Recipe};

use super::sheet::SheetJson;
use super::{sheet, source};
use crate::terminal::{DIM, Failure, out, plain, print_json};

#[derive(clap::Args)]
#[command(
    after_help = "With no --random, it asks for the rest unless the flags give a name and an \
    ancestry or dots."
)]
pub(crate) struct Args {
    /// Which game the hero is for: pwc or acid-age
    #[arg(value_parser = source::game)]
    game: Option<GameId>,
    /// What the hero is called
    #[arg(long)]
    name: Option<String>,
    /// A weapon to carry; the first is in hand
    #[arg(long = "weapon", value_name = "NAME", value_delimiter = ',')]
    weapons: Vec<String>,
    /// Leave to chance whatever no flag gives
    #[arg(long, requires = "game")]
    random: bool,
    /// Make the same random hero again
    #[arg(long, value_name = "N", requires = "random")]
    seed: Option<u64>,
    /// Choose from a pack of your own as well
    #[arg(long = "pack", value_name = "FILE")]
    packs: Vec<PathBuf>,
    /// Save the hero here and show the sheet [default: print the file]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    /// Print the sheet as JSON
    #[arg(long)]
    json: bool,

    /// The hero's people, which raises one virtue to d8
    #[arg(long, value_name = "NAME", help_heading = "Power Wisdom Courage")]
    ancestry: Option<String>,
    /// An item to carry
    #[arg(long = "item", value_name = "NAME", value_delimiter = ',')]
    #[arg(help_heading = "Power Wisdom Courage")]
    items: Vec<String>,
    /// A spell to know
    #[arg(long = "spell", value_name = "NAME", value_delimiter = ',')]
    #[arg(help_heading = "Power Wisdom Courage")]
    spells: Vec<String>,

    /// Fierce, Dark, Primal and Presence, in that order, such as 3,0,2,1
    #[arg(long, value_parser = dots, help_heading = "Acid Age")]
    dots: Option<[u8; 4]>,
    /// A power to buy from the 15 points; give it twice for level 2
    #[arg(long = "power", value_name = "NAME", value_delimiter = ',', help_heading = "Acid Age")]
    powers: Vec<String>,
}

fn dots(text: &str) -> Result<[u8; 4], &'static str> {
    digits(text).and_then(|dots| dots.try_into().ok()).ok_or("give four numbers, such as 3,0,2,1")
}

/// With or without commas and spaces between them.
fn digits(text: &str) -> Option<Vec<u8>> {
    let digits = text.chars().filter(|&c| c != ',' && !c.is_whitespace());
    digits.map(|c| c.to_digit(10).map(|digit| digit as u8)).collect()
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    // Said now, so that nobody answers every question for nothing.
    args.output.iter().try_for_each(|path| source::check_free(path, args.force))?;
    let game = args.game.map_or_else(interview::game, Ok)?;
    let library = source::library(game, &args.packs)?;
    let has_essentials = args.ancestry.is_some() || args.dots.is_some();
    let mut recipe = Recipe { name: args.name.unwrap_or_default(), ..Recipe::default() }
        .with("ancestry", args.ancestry.map(Choice::Name))
        .with("dots", args.dots.map(|dots| Choice::Numbers(dots.into())))
        .with("weapons", Choice::Names(args.weapons))
        .with("items", Choice::Names(args.items))
        .with("spells", Choice::Names(args.spells))
        .with("powers", Choice::Names(args.powers));
    if args.random {
        let seed = args.seed.unwrap_or_else(fresh_seed);
        writeln!(anstream::stderr(), "{DIM}Seed {seed}{DIM:#}")?;
        recipe = recipe.completed(&library, seed);
    } else if recipe.name.is_empty() || !has_essentials {
        interview::complete(&mut recipe, &library)?;
    }
    let hero = recipe.create(&library).map_err(Failure::input)?;
    let file = Draft::of_character(&hero).map_err(source::explain)?.to_toml();
    if let Some(path) = &args.output {
        source::write(path, file.as_bytes(), args.force)?;
        writeln!(anstream::stderr(), "Saved {}", plain(&path.display().to_string()))?;
    }
    match args.output {
        _ if args.json => print_json(&SheetJson::of(&hero)),
        Some(_) => Ok(sheet::show(&hero)?),
        None => Ok(write!(out(), "{file}")?),
    }
}
