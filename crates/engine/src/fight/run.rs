//! Playing on from one prompt to the next.

use super::command::{Command, Refused};
use super::dice::Chance;
use super::driver::{Pause, PlayDriver};
use super::fog::{self, Known};
use super::snapshot::{EndingRule, Progress};
use crate::game::Ask;
use crate::narrate::Names;
use crate::position::{LAST_ROUND, Position};
use crate::save::Playable;
use crate::setup::Side;
use crate::state::{Ending, State, Status};
use crate::view::{Line, LineKind, Prompt};

/// A fight as it looks at its prompt, which may be in the middle of an action.
#[derive(Debug)]
pub(super) struct Paused<G: Playable> {
    pub(super) state: State<G>,
    pub(super) round: u32,
    pub(super) ask: Option<Ask<G>>,
    pub(super) prompt: Prompt,
    pub(super) known: Known,
}

impl<G: Playable> Paused<G> {
    /// As it looks before the step in progress, where nobody has been asked anything.
    pub(super) fn settled(position: &Position<G>, progress: &Progress) -> Self {
        let prompt = halted(&position.state, progress.ending_rule).unwrap_or(Prompt::Idle);
        let (state, known) = (position.state.clone(), progress.known.clone());
        Self { state, round: position.round, ask: None, prompt, known }
    }
}

impl<G: Playable> Clone for Paused<G> {
    fn clone(&self) -> Self {
        Self {
            state: self.state.clone(),
            prompt: self.prompt.clone(),
            known: self.known.clone(),
            ..*self
        }
    }
}

/// The prompt of a fight that has no step to play.
fn halted<G: Playable>(state: &State<G>, ending_rule: EndingRule) -> Option<Prompt> {
    let ending = match ending_rule {
        EndingRule::ByTheRules => state.ending(),
        EndingRule::GoesOn => None,
        EndingRule::Ended(ending) => Some(ending),
    };
    // Sleepers who see each other are about to wake.
    let may_wake = || {
        state.scenario.as_ref().is_some_and(|it| it.is_unsettled)
            && state.ids().any(|id| state[id].status == Status::Unaware)
    };
    let is_empty = state.standing().next().is_none() && !may_wake();
    let idle = (is_empty && !Side::BOTH.iter().any(|&it| state.expects_a_wave(it)))
        .then_some(Prompt::Idle);
    ending.map(|ending| Prompt::Over { ending }).or(idle)
}

/// Runs the step in progress as far as its prompt, and gives the position the answers on the way.
pub(super) fn pause<G: Playable>(position: &mut Position<G>, progress: &Progress) -> Paused<G> {
    if halted(&position.state, progress.ending_rule).is_some() {
        return Paused::settled(position, progress);
    }
    let (game, mut state) = (&*position.game, position.state.clone());
    let mut driver = PlayDriver::new(progress.saved_answers.clone(), position.round, None, None);
    let stopped = game.step(&mut state, &mut driver);
    let (names, counts_ones) = (Names::new(game, &state), matches!(stopped, Err(Pause::Ones(_))));
    let (ask, prompt) = match stopped {
        Err(Pause::Asked(ask)) if ask.question == G::TURN => (
            Some(ask),
            if state.is_exploring() {
                Prompt::Exploring
            } else {
                Prompt::Turn { fighter: ask.who }
            },
        ),
        Err(Pause::Asked(ask)) => {
            let text = game.narrate_question(ask, &names);
            let without_numbers = names.without_numbers(|it| game.narrate_question(ask, it));
            (Some(ask), Prompt::Answer { fighter: ask.who, text, without_numbers })
        }
        Err(Pause::Dice(roll) | Pause::Ones(roll)) => {
            let prompt = Prompt::Roll {
                fighter: roll.who,
                text: game.narrate(roll.why, &names).text,
                dice: roll.pool.to_string(),
                faces: roll.pool.count(),
                sides: roll.pool.sides,
                succeeds_on: roll.pool.succeeds_on(),
                most: *roll.pool.possible().end(),
                counts_ones,
            };
            (None, prompt)
        }
        Ok(()) | Err(Pause::Refused(_) | Pause::Stale) => (None, Prompt::Idle),
    };
    position.answers = driver.answers;
    Paused { state, round: driver.round, ask, prompt, known: progress.known.clone() }
}

/// Uses a command, if there is one, and plays on until a person is needed.
pub(super) fn run<G: Playable>(
    position: &mut Position<G>,
    progress: &mut Progress,
    command: Option<&Command>,
    chance: &mut Chance,
) -> Result<Vec<Line>, Refused> {
    let Position { game, state: settled, round, .. } = position;
    let last_round = *round + LAST_ROUND;
    let mut driver =
        PlayDriver::new(std::mem::take(&mut progress.saved_answers), *round, command, Some(chance));
    let (mut state, mut lines) = (settled.clone(), Vec::new());
    if command.is_none() {
        progress.known.look(&**game, None, settled);
    }
    while halted(settled, progress.ending_rule).is_none() {
        let (stopped, told) = (game.step(&mut state, &mut driver), lines.len());
        lines.extend(driver.take_lines(game, &state));
        fog::conceal(&mut lines[told..], settled, &state);
        progress.known.look(&**game, Some(settled), &state);
        let at_turn = matches!(stopped, Err(Pause::Asked(ask)) if ask.question == G::TURN);
        if stopped.is_ok() || at_turn {
            settled.clone_from(&state);
            *round = driver.round;
            driver.begin_step();
        }
        match stopped {
            // Nobody has had a choice for so long that nobody ever will.
            Ok(()) if *round > last_round => {
                progress.ending_rule = EndingRule::Ended(Ending::Stalemate)
            }
            Ok(()) => {}
            Err(Pause::Asked(_) | Pause::Dice(_) | Pause::Ones(_)) => break,
            Err(Pause::Refused(why)) => return Err(Refused(why)),
            Err(Pause::Stale) => {
                return Err(Refused("that action no longer fits the rules".into()));
            }
        }
    }
    progress.saved_answers = driver.saved_answers;
    Ok(lines)
}

pub(super) fn ending_line<G: Playable>(game: &G, state: &State<G>, ending: Ending) -> Line {
    let text = match ending {
        Ending::Heroes => "The heroes win",
        Ending::Foes => "The foes win",
        Ending::Stalemate => "It is a stalemate",
    };
    let decider = state.decider().filter(|_| state.ending() == Some(ending));
    match state.scenario().zip(decider) {
        Some((scenario, decider)) => {
            let why = scenario.decided_by(decider, |id| game.name(state, id));
            Line::plain(LineKind::Ending, decider.rule(), format!("{text}. {why}"))
        }
        None => Line::plain(LineKind::Ending, "ending", text.to_owned()),
    }
}
