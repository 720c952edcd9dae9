//! `fracas compare`

use fracas_playtest::studies::{Variable, Variant};

use super::study::{Options, blame};
use crate::terminal::Failure;

const EXAMPLES: &str = "\
Examples:
  fracas compare before.toml after.toml
  fracas compare warriors-and-gnolls --with morale=false --with heroes.tactics=basic
  fracas compare crossroads-duel --vary momentum-cap
  fracas compare hold-the-pass --vary Needleteeth.mob=4..24:4 --vary Needleteeth.frontage=1..6";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Encounter files, or names of built-in examples. The rest are set against the first
    #[arg(value_name = "FILE", required = true)]
    files: Vec<String>,
    /// Add a variant with some changes, as in --with morale=false,Gnolls.mob=8
    #[arg(long, value_name = "KEY=VALUE,..")]
    with: Vec<String>,
    /// Sweep a key, as in Gnolls.mob=2..20 or Gnolls.mob=10..100:10. Two make a heat map
    #[arg(long, visible_alias = "sweep", value_name = "KEY[=VALUES]", conflicts_with = "with")]
    vary: Vec<String>,
    #[command(flatten)]
    options: Options,
}

pub(crate) fn run(Args { files, with, vary, options }: Args) -> Result<(), Failure> {
    let subjects = files.iter().map(|file| options.subject(file)).collect::<Result<Vec<_>, _>>()?;
    match (&subjects[..], &vary[..]) {
        ([_], []) if with.is_empty() => Err(Failure::input(
            "there is nothing to compare it with: name another encounter, or add --with or --vary",
        )),
        (_, []) => {
            let variants = Variant::all(&subjects, &with)?;
            options.show(&options.study(&subjects, |runner| runner.compare(&variants))?)
        }
        ([subject], _) => {
            let variable =
                |vary: &String| Variable::parse(vary, subject).map_err(blame("--vary", vary));
            let variables = vary.iter().map(variable).collect::<Result<Vec<_>, _>>()?;
            options.show(&options.study(&subjects, |runner| runner.sweep(subject, &variables))?)
        }
        _ => Err(Failure::input("--vary takes one encounter at a time")),
    }
}
