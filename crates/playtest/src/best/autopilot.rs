//! `best` in a fight that people play or watch.

use std::any::Any;

use fracas_rules::engine::{Choice, Game, Moment};
use fracas_rules::fight::{Audience, Command, Fight};
use fracas_rules::{Encounter, with_moment};

use super::Strategy;
use super::probe::{Open, asked};
use crate::{Budget, Halt, Memory, Policy};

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
    pub fn command(&mut self, fight: &Fight, go_on: impl Fn() -> bool) -> Result<Command, Halt> {
        with_moment!(&fight.position_for(Audience::Players), moment => {
            let asking = asked(moment, moment.answers.len()).filter(|(fray, ask)| {
                Some(ask.who) == fight.prompt().fighter()
                    && Open(None).to(&*moment.game, fray, ask.who)
            });
            let Some((fray, ask)) = asking else { return Ok(Command::Auto) };
            let Choice { action, square } = match self.recall(moment) {
                Some(choice) => choice,
                None => {
                    self.solved = None;
                    let strategy = Strategy::solve(moment, self.budget, &go_on)?;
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
    encounter: Encounter,
    seed: u64,
    number: u64,
    budget: Budget,
    go_on: impl Fn() -> bool,
) -> Result<Fight, Halt> {
    let mut autopilot = Autopilot::new(budget);
    // Solved from where the simulation solved it, so that it chooses alike among equals.
    with_moment!(&encounter.start(), moment => match Strategy::if_needed(moment, budget, &go_on)? {
        Some(strategy) => autopilot.solved = Some(Box::new(strategy)),
        None => return Ok(Fight::replay(encounter, seed, number)),
    });
    let mut halted = Ok(());
    let fight = Fight::replay_with(encounter, seed, number, |fight| {
        let command = halted.and_then(|()| autopilot.command(fight, &go_on));
        command.inspect_err(|&halt| halted = Err(halt)).unwrap_or(Command::Auto)
    });
    halted.map(|()| fight)
}
