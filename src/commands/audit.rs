//! `fracas audit`

use std::path::PathBuf;

use fracas_files::Draft;
use fracas_games::GameId;
use fracas_playtest::studies::AuditScope;

use super::source;
use super::study::Options;
use crate::terminal::Failure;

const EXAMPLES: &str = "\
Examples:
  fracas audit acid-age
  fracas audit pwc --pack mine.toml --only frost-wand,charge
  fracas audit bridge-ambush witchs-crypt --gear traits";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Encounters, or a game for its examples without objectives
    #[arg(value_name = "GAME | FILE", required_unless_present = "game")]
    against: Vec<String>,
    /// The game, as other commands take it
    #[arg(long, value_parser = source::game)]
    game: Option<GameId>,
    /// Weigh one list alone, such as weapons or traits [default: powers, or items and spells]
    #[arg(long, value_name = "KIND")]
    gear: Option<String>,
    /// Weigh only these pieces of gear and actions
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<String>,
    /// The hero who holds each piece [default: whoever is best at it]
    #[arg(long, value_name = "NAME")]
    hero: Option<String>,
    /// A pack with more gear
    #[arg(long = "pack", value_name = "FILE")]
    packs: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let options = &args.options;
    let (game, mut subjects) = options.subjects(&args.against, args.game)?;
    if subjects.is_empty() {
        // An adventure takes many times as long, and turns on more than who fights best.
        let is_a_fight =
            |name: &&str| Draft::example(name).is_some_and(|it| it.get("objectives").is_none());
        let fights = game.examples().map(|it| it.name).filter(is_a_fight);
        subjects = fights.map(|name| options.subject(name)).collect::<Result<_, _>>()?;
    }
    let library = source::library(game, &args.packs)?;
    let scope =
        AuditScope { gear: args.gear.as_deref(), only: &args.only, hero: args.hero.as_deref() };
    options.show(&options.study(&subjects, |runner| runner.audit(&library, &subjects, scope))?)
}
