//! `fracas play`

mod gm;
mod hint;
mod input;
mod menu;
mod screen;
mod session;

use fracas_dice::fresh_seed;
use fracas_playtest::{Budget, Halt, replay};
use fracas_rules::fight::{Audience, Dice, Fight, Prompt};
use fracas_rules::{Encounter, FighterId, Side};
use serde_json::json;

use super::source::{self, Source};
use crate::terminal::{self, Failure};
use session::Session;

/// A long fight of 500 fighters is still well within this.
const MOST_SAVED_BYTES: usize = 200 << 20;

#[derive(clap::Args)]
#[command(after_help = "FILE may also be a fight that `save` wrote, whose name ends in .json.")]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,
    /// Leave everyone to their tactics
    #[arg(long)]
    auto: bool,
    /// Makes the dice repeatable
    #[arg(long)]
    seed: Option<u64>,
    /// Show this fight of the simulation that had the same seed
    #[arg(long, value_name = "NUMBER", requires = "seed")]
    replay: Option<u64>,
    /// Whom you play. The rest follow their tactics
    #[arg(long = "as", value_enum, default_value_t = Seat::Heroes, conflicts_with_all = ["auto", "replay"])]
    seat: Seat,
    /// Roll real dice for those you play, and type them in
    #[arg(long, conflicts_with_all = ["auto", "replay"])]
    by_hand: bool,
    /// With --auto or --replay, print the ending and the log as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Seat {
    Heroes,
    Foes,
    All,
    #[value(skip)]
    Nobody,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let unattended = args.auto || args.replay.is_some();
    if args.json && !unattended {
        return Err(Failure::input("--json goes with --auto or --replay"));
    }
    let fight = if source::is_saved_fight(&args.source.file) {
        resume(&args)?
    } else {
        let encounter = args.source.load()?.encounter;
        let seed = args.seed.unwrap_or_else(fresh_seed);
        if unattended {
            let number = args.replay.unwrap_or(0);
            replay(encounter, seed, number, Budget::default(), || true)
                .map_err(too_large_for_best)?
        } else {
            let dice = args.seat.dice(&encounter, args.by_hand);
            Fight::start(encounter, seed, dice)
        }
    };
    let mut session = Session::new(fight, if unattended { Seat::Nobody } else { args.seat });
    if args.by_hand {
        session.roll_by_hand(true);
    }
    if !args.json {
        return session.play();
    }
    session.play_the_rest()?;
    let fight = session.fight();
    let ending = if let Prompt::Over { ending } = fight.prompt() { Some(ending) } else { None };
    let log: Vec<_> = fight.log(Audience::Gm).map(|(_, line)| line).collect();
    let view = fight.view(Audience::Gm);
    terminal::print_json(&json!({
        "seed": fight.seed(),
        "ending": ending,
        "rounds": view.round,
        "fighters": view.fighters,
        "log": log,
    }))
}

fn too_large_for_best(_: Halt) -> Failure {
    Failure::input("this fight is too large to solve, so nobody can play `best`: use `smart`")
}

fn resume(args: &Args) -> Result<Fight, Failure> {
    let file = &args.source.file;
    if args.seed.is_some() || !args.source.rules.is_empty() {
        return Err(Failure::input("a saved fight keeps its own seed and rules"));
    }
    let bytes = source::read(file, MOST_SAVED_BYTES)?;
    let refuse = |why: &dyn std::fmt::Display| Failure::input(format!("cannot open {file}: {why}"));
    if bytes.len() > MOST_SAVED_BYTES {
        return Err(refuse(&"the limit for a saved fight is 200 MB"));
    }
    let text = fracas_rules::files::decode(file, &bytes).map_err(source::explain)?;
    fracas_rules::files::load_fight(&text).map_err(|why| refuse(&why))
}

impl Seat {
    fn plays(self, side: Side) -> bool {
        matches!(
            (self, side),
            (Self::All, _) | (Self::Heroes, Side::Heroes) | (Self::Foes, Side::Foes)
        )
    }

    fn dice(self, encounter: &Encounter, by_hand: bool) -> Dice {
        let members = (0..).map(FighterId).zip(encounter.roster().members());
        let played = members.filter(|(_, member)| self.plays(member.side)).map(|(id, _)| id);
        match self {
            _ if !by_hand => Dice::Rolled,
            Self::All => Dice::ByHand,
            _ => Dice::ByHandFor(played.collect()),
        }
    }
}
