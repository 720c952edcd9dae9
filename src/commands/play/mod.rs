//! `fracas play`

mod edges;
mod explore;
mod gm;
mod hint;
mod input;
mod map;
mod menu;
mod save;
mod scene;
mod screen;
mod seat;
mod session;

use fracas_dice::fresh_seed;
use fracas_engine::Ending;
use fracas_engine::fight::Audience;
use fracas_engine::view::{Card, FighterView, Line, ObjectiveView, Prompt};
use fracas_games::AnyFight;
use fracas_playtest::{Budget, SolveError, replay};
use serde::Serialize;

use super::source;
use super::source::Source;
use crate::terminal;
use crate::terminal::Failure;
use seat::Seat;
use session::Session;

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

#[derive(Serialize)]
struct Report<'a> {
    seed: u64,
    ending: Option<Ending>,
    #[serde(skip_serializing_if = "Option::is_none")]
    decided_by: Option<String>,
    rounds: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    objectives: Vec<ObjectiveView>,
    fighters: Vec<FighterView>,
    log: Vec<&'a Line>,
}

impl<'a> Report<'a> {
    fn of(fight: &'a AnyFight) -> Self {
        let mut view = fight.view(Audience::Gm);
        view.fighters.iter_mut().for_each(|fighter| drop_drawing_hints(&mut fighter.card));
        let scene = view.scene.unwrap_or_default();
        Self {
            seed: fight.seed(),
            ending: if let Prompt::Over { ending } = view.prompt { Some(ending) } else { None },
            decided_by: scene.decided_by,
            rounds: view.round,
            objectives: scene.objectives,
            fighters: view.fighters,
            log: fight.log(Audience::Gm).map(|(_, line)| line).collect(),
        }
    }
}

/// They are for a page that draws the card, and are no part of a fight's result.
fn drop_drawing_hints(card: &mut Card) {
    card.life_key = "";
    card.stats.iter_mut().for_each(|stat| (stat.sides, stat.dots) = (None, None));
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
            AnyFight::start(encounter, seed, seat::dice(args.by_hand))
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
    terminal::print_json(&Report::of(session.fight()))
}

fn too_large_for_best(_: SolveError) -> Failure {
    Failure::input("this fight is too large to solve, so nobody can play `best`: use `smart`")
}

fn resume(args: &Args) -> Result<AnyFight, Failure> {
    if args.seed.is_some() || !args.source.rules.is_empty() {
        return Err(Failure::input("a saved fight keeps its own seed and rules"));
    }
    save::load(&args.source.file)
}
