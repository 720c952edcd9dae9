//! `fracas balance`

use std::path::PathBuf;
use std::slice;

use fracas_engine::Side;
use fracas_files::{Draft, FileKind, Library};
use fracas_playtest::studies::{Error, Subject, Target, Variable};

use super::source;
use super::source::Loaded;
use super::study::{Options, blame};
use crate::terminal::Failure;

const EXAMPLES: &str = "\
Examples:
  fracas balance warriors-and-gnolls --target 70
  fracas balance hold-the-pass --vary Needleteeth.frontage=1..6 --target 50
  fracas balance --party tarn,mira,dorg --difficulty hard --out tonight.toml";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// An encounter file, or the name of a built-in example. If it has no foes, some are suggested
    #[arg(value_name = "FILE", required_unless_present = "party")]
    file: Option<String>,
    /// What to vary, as in Gnolls.mob, Brute.hearts=1..9 or Tarn.power=d6,d8 [default: the number
    /// of the most numerous foe]
    #[arg(long, value_name = "KEY[=VALUES]", conflicts_with_all = ["party", "suggest"])]
    vary: Option<String>,
    /// The heroes' chance of winning, in percent, or easy (97), fair (85), hard (65) or deadly (35)
    #[arg(long, visible_alias = "difficulty", value_name = "CHANCE", default_value = "70")]
    target: Target,
    /// Suggest foes from the bestiary for these characters: files, or built-in heroes
    #[arg(long, value_name = "CHARACTER", num_args = 1.., value_delimiter = ',')]
    #[arg(conflicts_with = "file")]
    party: Vec<PathBuf>,
    /// Suggest other foes in place of the encounter's own
    #[arg(long)]
    suggest: bool,
    /// Write the balanced encounter to a file
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Which suggestion to write
    #[arg(long, value_name = "N", default_value_t = 1, requires = "out", conflicts_with = "vary")]
    pick: usize,
    #[command(flatten)]
    options: Options,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let Args { options, target, out, .. } = &args;
    options.may_write(out.as_ref())?;
    let write = |draft: &Draft| {
        out.iter().try_for_each(|out| source::write(out, draft.to_toml(), options.force))
    };
    let draft = match &args.file {
        Some(file) => source::open(file, Some(FileKind::Encounter))?.map_err(source::explain)?,
        None => gather(&args.party)?,
    };
    let has_foes = !draft.fighters_of(Side::Foes).is_empty();
    if args.vary.is_some() || (has_foes && !args.suggest) {
        let Loaded { draft, library, .. } =
            source::resolve(draft, args.file.as_deref().unwrap_or(""))?;
        let subject = options.changed(Subject { draft, library })?;
        let variable = args
            .vary
            .as_ref()
            .map(|vary| Variable::parse(vary, &subject).map_err(blame("--vary", vary)));
        let variable = variable.transpose()?;
        let balance = options.study(slice::from_ref(&subject), |runner| {
            runner.balance(&subject, variable, *target)
        })?;
        let written = write(&balance.encounter);
        return options.show(&balance).and(written);
    }
    let party = options.changed(Subject { library: Library::built_in(draft.game()), draft })?;
    let suggestions =
        options.study(slice::from_ref(&party), |runner| runner.suggest(&party, *target))?;
    let missing = || Failure::input(format!("there is no suggestion {}", args.pick));
    let written = suggestions.encounter(args.pick).ok_or_else(missing).and_then(write);
    options.show(&suggestions).and(written)
}

/// An encounter that holds some characters, and so needs none of their files.
fn gather(party: &[PathBuf]) -> Result<Draft, Failure> {
    let read = |file| -> Result<_, Failure> {
        let draft = source::open(file, Some(FileKind::Character))?.map_err(source::explain)?;
        let hero = draft.to_fighter(&Library::built_in(draft.game())).map_err(source::explain)?;
        Ok((draft.game(), hero))
    };
    let (games, heroes): (Vec<_>, Vec<_>) = party.iter().map(read).collect::<Result<_, _>>()?;
    if games.iter().any(|&game| game != games[0]) {
        return Err(Failure::input("the party's characters are not all of one game"));
    }
    Ok(Draft::of_party(games[0], &heroes).map_err(Error::from)?)
}
