//! `best` in a fight that people play or watch.

use std::any::Any;

use fracas_dice::Budget;
use fracas_engine::fight::{Audience, Command};
use fracas_engine::{Choice, Game, Moment};
use fracas_games::{AnyEncounter, AnyFight, with_moment};

use super::Strategy;
use super::question::{FreeChoosers, asked};
use crate::budget::SolveError;
use crate::policy::{Memory, Policy};

/// Answers a fight's prompts by the fighters' tactics, `best` included.
///
/// It keeps its solution, and solves again only when the fight leaves what that foresaw: after a
/// GM's change, or when a person plays a fighter otherwise than its tactics would.
pub struct Autopilot {
    budget: Budget,
    /// The [`Strategy`] of whichever game is being played.
    solved: Option<Box<dyn Any + Send + Sync>>,
}

impl Autopilot {
    pub fn new(budget: Budget) -> Self {
        Self { budget, solved: None }
    }

    /// What to send in place of [`Command::Auto`], which is the answer at once unless a fighter who
    /// plays `best` has a choice to make. It plans as if the hidden were not there.
    pub fn command(
        &mut self,
        fight: &AnyFight,
        go_on: impl Fn() -> bool,
    ) -> Result<Command, SolveError> {
        self.any_game(fight, &go_on)
    }

    fn any_game(
        &mut self,
        fight: &AnyFight,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Command, SolveError> {
        with_moment!(&fight.position_for(Audience::Players), moment => {
            let asking = asked(moment, moment.answers.len()).filter(|(fray, ask)| {
                Some(ask.who) == fight.prompt().fighter()
                    && FreeChoosers(None).include(&*moment.game, fray, ask.who)
            });
            let Some((fray, ask)) = asking else { return Ok(Command::Auto) };
            let Choice { action, square } = match self.recall(moment) {
                Some(choice) => choice,
                None => {
                    self.solved = None;
                    let strategy = Strategy::solve(moment, self.budget, go_on)?;
                    let choice = strategy.choose(&moment.game, &fray, ask, &mut Memory::default());
                    self.solved = Some(Box::new(strategy));
                    choice
                }
            };
            Ok(Command::Choose { offer: moment.game.offer(&fray, ask.who, action), square })
        })
    }

    fn recall<G: Game>(&self, moment: &Moment<G>) -> Option<Choice<G>> {
        self.solved.as_ref()?.downcast_ref::<Strategy<G>>()?.recall(moment)
    }
}

/// Fight `number` of a simulation, played to its end. It fails only where a fighter plays `best`,
/// which has to be solved first.
pub fn replay(
    encounter: AnyEncounter,
    seed: u64,
    number: u64,
    budget: Budget,
    go_on: impl Fn() -> bool,
) -> Result<AnyFight, SolveError> {
    replay_any_game(encounter, seed, number, budget, &go_on)
}

fn replay_any_game(
    encounter: AnyEncounter,
    seed: u64,
    number: u64,
    budget: Budget,
    go_on: &dyn Fn() -> bool,
) -> Result<AnyFight, SolveError> {
    let mut autopilot = Autopilot::new(budget);
    // Solved from where the simulation solved it, so that it chooses alike among equals.
    with_moment!(&encounter.start(), moment => match Strategy::if_needed(moment, budget, go_on)? {
        Some(strategy) => autopilot.solved = Some(Box::new(strategy)),
        None => return Ok(AnyFight::replay(encounter, seed, number)),
    });
    let mut failure = Ok(());
    let fight = AnyFight::replay_with(encounter, seed, number, |fight| {
        let command = failure.and_then(|()| autopilot.any_game(fight, go_on));
        command.inspect_err(|&error| failure = Err(error)).unwrap_or(Command::Auto)
    });
    failure.map(|()| fight)
}
