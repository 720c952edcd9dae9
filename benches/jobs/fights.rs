//! The jobs that simulate or solve a fight. Reading its file is not timed.

use std::fs;
use std::path::Path;

use fracas_engine::{Ask, Choice, Ending, FighterId, Game, State};
use fracas_files::{Draft, Library, NoFiles};
use fracas_games::{AnyPosition, with_position};
use fracas_playtest::sim::{Finish, Observer, observe};
use fracas_playtest::{Budget, ByTactics, Plan, simulate, solve_fractions};
use serde_json::{Value, json};

use crate::{Outcome, timed};

pub(crate) fn solve(fight: &str) -> Outcome<Value> {
    let position = start(&draft(fight)?)?;
    timed(
        || Ok(fracas_playtest::solve(&position, Budget::default(), || true)?),
        |solution| json!({"heroes": solution.heroes}),
    )
}

pub(crate) fn fractions(fight: &str) -> Outcome<Value> {
    let position = start(&draft(fight)?)?;
    timed(
        || Ok(solve_fractions(&position, Budget::default(), || true)?),
        |solution| json!({"heroes": solution.fractions.map(|it| it.heroes)}),
    )
}

/// A setting is `threads=N`, `per=turn`, `per=round`, or `KEY=VALUE` for a key of the encounter.
/// With no value, the key is removed.
pub(crate) fn sim(fight: &str, fights: u64, settings: &[&str]) -> Outcome<Value> {
    let (mut draft, mut plan, mut per) = (draft(fight)?, Plan { fights, seed: 1, threads: 1 }, "");
    for setting in settings {
        match setting.split_once('=').ok_or("a setting is KEY=VALUE")? {
            ("threads", threads) => plan.threads = threads.parse()?,
            ("per", unit @ ("turn" | "round")) => per = unit,
            (key, "") => draft.set_json(key, &Value::Null)?,
            (key, value) => draft.set(key, value)?,
        }
    }
    let position = start(&draft)?;
    let mut report = timed(
        || Ok(simulate(&position, &plan, |_| true)?),
        |tally| json!({"heroes": tally.chance(Ending::Heroes).value}),
    )?;
    if !per.is_empty() {
        // The same fights again, so that counting is not timed.
        let count = with_position!(&position, position => {
            observe(position, &ByTactics, &plan, Count::default, |_| true)
        });
        report["work"] = if per == "turn" { count.turns } else { count.rounds }.into();
    }
    Ok(report)
}

fn draft(fight: &str) -> Outcome<Draft> {
    let (root, file) = (Path::new(env!("CARGO_MANIFEST_DIR")), format!("{fight}.toml"));
    let read = |folder| fs::read_to_string(root.join(folder).join(&file));
    let text = read("tests/reference").or_else(|_| read("benches/fights"))?;
    Ok(Draft::from_toml(&file, &text, None)?)
}

fn start(draft: &Draft) -> Outcome<AnyPosition> {
    Ok(draft.encounter(&Library::built_in(draft.game()), &NoFiles)?.start())
}

#[derive(Default)]
struct Count {
    rounds: u64,
    turns: u64,
    /// A turn may have several choices.
    last_to_act: Option<FighterId>,
}

impl<G: Game> Observer<G> for Count {
    fn chose(&mut self, _: &G, state: &State<G>, _: Ask<G>, _: Choice<G>) {
        self.turns += u64::from(self.last_to_act.replace(state.actor()) != Some(state.actor()));
    }

    fn begin_round(&mut self, _: u32) {
        self.last_to_act = None;
    }

    fn finish(&mut self, _: &G, _: &State<G>, finish: Finish) {
        self.rounds += u64::from(finish.rounds);
    }

    fn merge(&mut self, other: Self) {
        self.rounds += other.rounds;
        self.turns += other.turns;
    }
}
