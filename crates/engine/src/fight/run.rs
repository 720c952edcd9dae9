//! Playing on from one prompt to the next.

use super::command::{Command, Refused};
use super::live::{Live, Luck, Pause};
use super::record::{Course, Verdict};
use super::view::{Line, LineKind, Prompt};
use crate::fray::{Ending, Fray};
use crate::game::Ask;
use crate::host::{Host, Names};
use crate::position::{LAST_ROUND, Moment};

/// A fight as it looks at its prompt, which may be in the middle of an action.
pub(super) struct Paused<G: Host> {
    pub(super) fray: Fray<G>,
    pub(super) round: u32,
    pub(super) ask: Option<Ask<G>>,
    pub(super) prompt: Prompt,
}

/// The prompt of a fight that has no step to play.
fn halted<G: Host>(fray: &Fray<G>, verdict: Verdict) -> Option<Prompt> {
    let ending = match verdict {
        Verdict::ByTheRules => fray.ending(),
        Verdict::GoesOn => None,
        Verdict::Ended(ending) => Some(ending),
    };
    let idle = fray.standing().next().is_none().then_some(Prompt::Idle);
    ending.map(|ending| Prompt::Over { ending }).or(idle)
}

/// Runs the step in progress as far as its prompt, and gives the moment the answers on the way.
pub(super) fn pause<G: Host>(moment: &mut Moment<G>, course: &Course) -> Paused<G> {
    let (game, mut fray) = (&*moment.game, moment.fray.clone());
    if let Some(prompt) = halted(&fray, course.verdict) {
        return Paused { fray, round: moment.round, ask: None, prompt };
    }
    let mut live = Live::new(course.said.clone(), moment.round, None, None);
    let stopped = game.step(&mut fray, &mut live);
    let names = Names::new(game, &fray);
    let (ask, prompt) = match stopped {
        Err(Pause::Asked(ask)) if ask.question == G::TURN => {
            (Some(ask), Prompt::Turn { fighter: ask.who })
        }
        Err(Pause::Asked(ask)) => {
            (Some(ask), Prompt::Answer { fighter: ask.who, text: game.tell_question(ask, &names) })
        }
        Err(Pause::Dice(roll)) => {
            let prompt = Prompt::Roll {
                fighter: roll.who,
                text: game.tell(roll.why, &names).text,
                dice: roll.pool.to_string(),
                faces: roll.pool.dice + 2 * u32::from(roll.pool.pair),
                sides: roll.pool.sides,
                most: *roll.pool.possible().end(),
            };
            (None, prompt)
        }
        _ => (None, Prompt::Idle),
    };
    moment.answers = live.answers;
    Paused { fray, round: live.round, ask, prompt }
}

/// Uses a command, if there is one, and plays on until a person is needed.
pub(super) fn run<G: Host>(
    moment: &mut Moment<G>,
    course: &mut Course,
    command: Option<&Command>,
    luck: &mut Luck,
) -> Result<Vec<Line>, Refused> {
    let Moment { game, fray: settled, round, .. } = moment;
    let last_round = *round + LAST_ROUND;
    let mut live = Live::new(std::mem::take(&mut course.said), *round, command, Some(luck));
    let (mut fray, mut lines) = (settled.clone(), Vec::new());
    while halted(settled, course.verdict).is_none() {
        let stopped = game.step(&mut fray, &mut live);
        lines.extend(live.take_lines(game, &fray));
        let at_turn = matches!(stopped, Err(Pause::Asked(ask)) if ask.question == G::TURN);
        if stopped.is_ok() || at_turn {
            settled.clone_from(&fray);
            *round = live.round;
            live.begin_step();
        }
        match stopped {
            // Nobody has had a choice for so long that nobody ever will.
            Ok(()) if *round > last_round => course.verdict = Verdict::Ended(Ending::Stalemate),
            Ok(()) => {}
            Err(Pause::Asked(_) | Pause::Dice(_)) => break,
            Err(Pause::Refused(why)) => return Err(Refused(why)),
            Err(Pause::Stale) => {
                return Err(Refused("that action no longer fits the rules".into()));
            }
        }
    }
    course.said = live.said;
    Ok(lines)
}

pub(super) fn ending_line(ending: Ending) -> Line {
    let text = match ending {
        Ending::Heroes => "The heroes win",
        Ending::Foes => "The foes win",
        Ending::Stalemate => "It is a stalemate",
    };
    Line::plain(LineKind::Ending, "ending", text.to_owned())
}

impl Line {
    pub(super) fn plain(kind: LineKind, rule: &str, text: String) -> Self {
        Self { kind, text, rule: rule.to_owned(), dice: None, about: Vec::new(), secret: false }
    }
}
