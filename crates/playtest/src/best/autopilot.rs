//! `best` in a fight that people play or watch.

use std::any::Any;

use fracas_dice::Budget;
use fracas_engine::fight::{Audience, Command};
use fracas_engine::{Choice, Game, Position, Tactics};
use fracas_games::{AnyEncounter, AnyFight, with_position};

use super::Strategy;
use super::question::asked;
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
        // This is asked at every step, so the usual answer must not cost a copy of the state.
        let tactics = fight.prompt().fighter().map(|id| fight.encounter().roster().tactics(id));
        if tactics != Some(Tactics::Best) {
            return Ok(Command::Auto);
        }
        with_position!(&fight.position_for(Audience::Players), position => {
            let asking = asked(position, position.answers.len()).filter(|(_, ask)| Some(ask.who) == fight.prompt().fighter());
            let Some((state, ask)) = asking.filter(|_| !position.is_deadlocked()) else { return Ok(Command::Auto) };
            let Choice { action, square } = match self.recall(position) {
                Some(choice) => choice,
                None => {
                    self.solved = None;
                    let strategy = Strategy::solve(position, self.budget, go_on)?;
                    let choice = strategy.choose(&position.game, &state, ask, &mut Memory::default());
                    self.solved = Some(Box::new(strategy));
                    choice
                }
            };
            Ok(Command::Choose { offer: position.game.offer(&state, ask.who, action), square })
        })
    }

    fn recall<G: Game>(&self, position: &Position<G>) -> Option<Choice<G>> {
        self.solved.as_ref()?.downcast_ref::<Strategy<G>>()?.recall(position)
    }
}

/// Fight `number` of a simulation, played to its end. It fails if `go_on` returns false, or
/// where a fighter plays `best`, which has to be solved first.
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
    with_position!(&encounter.start(), position => {
        if let Some(strategy) = Strategy::if_needed(position, budget, go_on)? {
            autopilot.solved = Some(Box::new(strategy));
        }
    });
    AnyFight::replay_with(encounter, seed, number, |fight| match go_on() {
        true => autopilot.any_game(fight, go_on),
        false => Err(SolveError::Cancelled),
    })
}
