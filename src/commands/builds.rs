//! `fracas builds`

use std::path::PathBuf;

use fracas_games::GameId;
use fracas_playtest::studies::StartingBuilds;

use super::source;
use super::study::Options;
use crate::terminal::Failure;

const EXAMPLES: &str = "\
Examples:
  fracas builds acid-age
  fracas builds pwc --gear spells --carry sword
  fracas builds hold-the-pass raptor-taming";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A game, for its builds to duel each other, or encounters for them to fight in
    #[arg(value_name = "GAME | FILE", required_unless_present = "game")]
    against: Vec<String>,
    /// The game, as other commands take it
    #[arg(long, value_parser = source::game)]
    game: Option<GameId>,
    /// The hero whose place each build takes [default: the first]
    #[arg(long, value_name = "NAME")]
    hero: Option<String>,
    /// In PWC, the gear to try with each ancestry: weapons, items or spells [default: weapons]
    #[arg(long, value_name = "KIND")]
    gear: Option<String>,
    /// Gear or powers for every build [default: in Acid Age, spear and blood-rot]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    carry: Vec<String>,
    /// A pack with more ancestries or gear
    #[arg(long = "pack", value_name = "FILE")]
    packs: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let options = &args.options;
    let (game, subjects) = options.subjects(&args.against, args.game)?;
    let library = source::library(game, &args.packs)?;
    let starting = StartingBuilds::new(&library, args.gear.as_deref(), &args.carry)?;
    let builds = if subjects.is_empty() {
        if args.hero.is_some() {
            return Err(Failure::input("--hero needs an encounter to find that hero in"));
        }
        let arena = options.changed(starting.arena()?)?;
        options.study(&subjects, |runner| runner.duels(&starting, &arena))?
    } else {
        options
            .study(&subjects, |runner| runner.trials(&starting, &subjects, args.hero.as_deref()))?
    };
    options.show(&builds)
}
