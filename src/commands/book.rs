//! `fracas book`

use std::io::Write;
use std::path::{Path, PathBuf};

use fracas_files::Draft;
use fracas_files::spec::HouseRules;
use fracas_games::GameId;
use fracas_table::Book;

use super::source::{self, explain};
use crate::terminal::{Failure, out, plain};

const EXAMPLES: &str = "\
Examples:
  fracas book pwc
  fracas book acid-age --pack mine.toml --rule success=8 -o ours.html
  fracas book our-campaign.toml";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A game, or a pack, an encounter or a campaign whose lists and switches to write in
    #[arg(value_name = "GAME | FILE")]
    source: String,
    /// A pack of your own to write in
    #[arg(long = "pack", value_name = "FILE")]
    packs: Vec<PathBuf>,
    /// Move a switch, as in --rule morale=false
    #[arg(long = "rule", value_name = "KEY=VALUE")]
    rules: Vec<String>,
    /// What the book is called [default: the file's name for itself, or the game's]
    #[arg(long)]
    title: Option<String>,
    /// The page of HTML to write, which a browser prints or saves as a PDF
    #[arg(short, long, value_name = "FILE", default_value = "book.html")]
    output: PathBuf,
    /// Replace a file that exists already
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let file = match GameId::named(&args.source).filter(|_| !Path::new(&args.source).is_file()) {
        Some(game) => Draft::of_party(game, &[]),
        None => source::open(&args.source, None)?,
    };
    let file = file.map_err(explain)?;
    let library = source::library(file.game(), &args.packs)?.with(&file).map_err(explain)?;
    let rules = source::house_rules(file.game(), &HouseRules::of(&file), &args.rules)?;
    let title = args.title.as_deref().unwrap_or(file.name());
    source::write(&args.output, Book::new(title, library, rules).page(), args.force)?;
    let path = plain(&args.output.display().to_string());
    Ok(writeln!(out(), "Wrote {path}. Open it in a browser to print it.")?)
}
