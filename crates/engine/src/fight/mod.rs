//! A fight that people play: commands in, views out, and a journal of all that happened.

mod asking;
mod change;
mod command;
mod control;
mod live;
mod odds;
mod record;
mod run;
mod saved;
mod showing;
mod view;

use fracas_dice::{Roller, Sampler};
use serde::{Deserialize, Serialize};

pub use asking::{Audience, Survivor};
pub use command::{Change, Command, Refused};
pub use control::Control;
use live::Luck;
pub use record::Record;
use record::{Course, FORMAT, Snapshot};
pub use view::*;

use crate::encounter::Encounter;
use crate::fray::{Ending, FighterId};
use crate::game::Game;
use crate::games::{GameId, Position};
use crate::host::Tell;
use crate::position::LAST_ROUND;
use crate::with_moment;

/// Whose dice are rolled by hand and typed in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Dice {
    #[default]
    Rolled,
    ByHand,
    ByHandFor(Vec<FighterId>),
}

impl Dice {
    fn by_hand(&self, who: FighterId) -> bool {
        match self {
            Self::Rolled => false,
            Self::ByHand => true,
            Self::ByHandFor(fighters) => fighters.contains(&who),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Fight {
    seed: u64,
    dice: Dice,
    journal: Vec<Record>,
    head: usize,
    /// These four are what the record at the head amounts to.
    encounter: Encounter,
    position: Position,
    course: Course,
    prompt: Prompt,
}

impl Fight {
    pub fn start(encounter: Encounter, seed: u64, dice: Dice) -> Self {
        let position = encounter.opening().clone();
        Self::open(encounter, position, seed, dice, None)
    }

    /// Fight `number` of a simulation, played to its end, with faces drawn to match its counts.
    pub fn replay(encounter: Encounter, seed: u64, number: u64) -> Self {
        Self::replay_with(encounter, seed, number, |_| Command::Auto)
    }

    /// The same, with `choose` answering every prompt as the simulation did.
    pub fn replay_with(
        encounter: Encounter,
        seed: u64,
        number: u64,
        mut choose: impl FnMut(&Self) -> Command,
    ) -> Self {
        let (sampler, position) = (&mut Sampler::new(seed, number), encounter.start());
        let mut fight = Self::open(encounter, position, seed, Dice::Rolled, Some(sampler));
        while fight.prompt.fighter().is_some() {
            let round = with_moment!(&fight.position, moment => moment.round);
            let played = match round > LAST_ROUND {
                true => fight.call_time(),
                false => fight.apply_with(choose(&fight), Some(sampler)),
            };
            if played.is_err() {
                break;
            }
        }
        fight
    }

    /// `ending`: makes a stalemate of a fight that tactics have not settled by the last round.
    pub fn call_time(&mut self) -> Result<(), Refused> {
        let change = Change::End { ending: Ending::Stalemate };
        let text = format!("Neither side has won in {LAST_ROUND} rounds");
        let lines = vec![Line::plain(LineKind::Step, "ending", text)];
        let next = Next { lines, ..self.changed(&change).map_err(Refused)? };
        self.play_on(next, Some(Command::Gm(change)), false, None)
    }

    fn open(
        encounter: Encounter,
        position: Position,
        seed: u64,
        dice: Dice,
        sampler: Option<&mut Sampler>,
    ) -> Self {
        let (journal, course, prompt) = (Vec::new(), Course::default(), Prompt::Idle);
        let mut fight = Self { seed, dice, journal, head: 0, encounter, position, course, prompt };
        let next = Next { revised: Some(fight.encounter.clone()), ..fight.next() };
        let opened = fight.play_on(next, None, false, sampler);
        debug_assert!(opened.is_ok(), "only a command can be refused");
        fight
    }

    /// Opens a stored journal with its first `head` records in force.
    pub fn resume(
        game: GameId,
        seed: u64,
        journal: Vec<Record>,
        head: usize,
    ) -> Result<Self, Refused> {
        journal.iter().try_for_each(|record| saved::check_format(record.format))?;
        let encounter = revision(game, &journal, head)?;
        let (position, course) = (encounter.opening().clone(), Course::default());
        let (dice, prompt) = (Dice::Rolled, Prompt::Idle);
        let mut fight = Self { seed, dice, journal, head, encounter, position, course, prompt };
        fight.rewind(head)?;
        Ok(fight)
    }

    pub fn set_dice(&mut self, dice: Dice) {
        self.dice = dice;
    }

    /// Applies a command and plays on to the next prompt. Whatever had been undone is dropped.
    pub fn apply(&mut self, command: Command) -> Result<&Record, Refused> {
        self.apply_with(command, None)?;
        Ok(&self.journal[self.head - 1])
    }

    fn apply_with(
        &mut self,
        command: Command,
        sampler: Option<&mut Sampler>,
    ) -> Result<(), Refused> {
        let mut next = self.next();
        let answers = match (&command, &self.prompt) {
            (Command::Gm(change), _) => {
                next = self.changed(change).map_err(Refused)?;
                false
            }
            (_, Prompt::Over { .. }) => return Err(Refused("the fight is over".to_owned())),
            (Command::Auto | Command::Skip, Prompt::Idle) => {
                next.course.said.clear();
                false
            }
            (_, Prompt::Idle) => return Err(Refused("nobody can act".to_owned())),
            (Command::Skip, &Prompt::Turn { fighter }) => {
                let name = with_moment!(&mut next.position, moment => {
                    moment.game.skip(&mut moment.fray);
                    moment.game.name(&moment.fray, fighter)
                });
                let line = Line::plain(LineKind::Gm, "gm", format!("The GM skips {name}"));
                next.lines.push(Line { about: vec![fighter], ..line });
                false
            }
            _ => true,
        };
        self.play_on(next, Some(command), answers, sampler)
    }

    fn next(&self) -> Next {
        let (position, course) = (self.position.clone(), self.course.clone());
        Next { position, course, revised: None, lines: Vec::new() }
    }

    fn changed(&self, change: &Change) -> Result<Next, String> {
        let revised = change.revise(&self.encounter)?;
        let course = Course { said: Vec::new(), ..self.course.clone() };
        let mut snapshot = with_moment!(&self.position, moment => Snapshot::of(moment, course));
        let new = revised.as_ref().unwrap_or(&self.encounter);
        let (position, mut lines) = change.apply(&mut snapshot, &self.encounter, new)?;
        if !self.course.said.is_empty() {
            let text = "The GM calls off the action in progress".to_owned();
            lines.insert(0, Line::plain(LineKind::Gm, "gm", text));
        }
        Ok(Next { position, course: snapshot.course, revised, lines })
    }

    /// Nothing of the fight changes unless this succeeds.
    fn play_on(
        &mut self,
        Next { mut position, mut course, revised, mut lines }: Next,
        command: Option<Command>,
        answers: bool,
        sampler: Option<&mut Sampler>,
    ) -> Result<(), Refused> {
        // Each record has its own stream, so that neither undo nor resuming changes the dice.
        let roller = Roller::new(self.seed, self.head as u64);
        let luck = &mut Luck { roller, dice: &self.dice, sampler };
        let (mut snapshot, prompt) = with_moment!(&mut position, moment => {
            lines.extend(run::run(moment, &mut course, command.as_ref().filter(|_| answers), luck)?);
            (Snapshot::of(moment, course.clone()), run::pause(moment, &course).prompt)
        });
        if let (Prompt::Over { ending }, true) = (&prompt, prompt != self.prompt) {
            lines.push(run::ending_line(*ending));
        }
        let continues =
            answers && matches!(self.prompt, Prompt::Answer { .. } | Prompt::Roll { .. });
        let setup = revised.as_ref().map(Encounter::setup);
        self.journal.truncate(self.head);
        if let Some(last) = self.journal.last() {
            snapshot.share_with(&last.snapshot);
        }
        self.journal.push(Record { format: FORMAT, command, continues, lines, snapshot, setup });
        self.head += 1;
        self.encounter = revised.unwrap_or_else(|| self.encounter.clone());
        (self.position, self.course, self.prompt) = (position, course, prompt);
        Ok(())
    }

    /// Takes back the last whole action or GM's change, if there is one.
    pub fn undo(&mut self) -> bool {
        let began = self.journal[1..self.head].iter().rposition(|record| !record.continues);
        self.head > 1 && self.rewind(began.map_or(1, |index| index + 1)).is_ok()
    }

    pub fn redo(&mut self) -> bool {
        let Some([_, later @ ..]) = self.journal.get(self.head..) else { return false };
        let rest = later.iter().take_while(|record| record.continues).count();
        self.rewind(self.head + 1 + rest).is_ok()
    }

    /// Puts the first `head` records in force.
    pub fn rewind(&mut self, head: usize) -> Result<(), Refused> {
        let between = self.journal.get(head.min(self.head)..head.max(self.head));
        let same =
            head > 0 && between.is_some_and(|it| it.iter().all(|record| record.setup.is_none()));
        let game = self.encounter.game();
        let encounter =
            if same { self.encounter.clone() } else { revision(game, &self.journal, head)? };
        let snapshot = &self.journal[head - 1].snapshot;
        let mut course = snapshot.course.clone();
        (self.position, self.prompt) = with_moment!(encounter.opening(), opening => {
            let mut moment = snapshot.restore(opening, None).map_err(Refused)?;
            if run::pause(&mut moment, &course).prompt == Prompt::Idle {
                // An action that a corrected rule no longer allows is begun again.
                course.said.clear();
            }
            let prompt = run::pause(&mut moment, &course).prompt;
            (moment.into(), prompt)
        });
        (self.head, self.encounter, self.course) = (head, encounter, course);
        Ok(())
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Every record, the undone included.
    pub fn journal(&self) -> &[Record] {
        &self.journal
    }

    /// How many records are in force.
    pub fn head(&self) -> usize {
        self.head
    }

    /// The encounter with the GM's changes so far.
    pub fn encounter(&self) -> &Encounter {
        &self.encounter
    }

    pub fn prompt(&self) -> &Prompt {
        &self.prompt
    }
}

/// A fight about to play on.
struct Next {
    position: Position,
    course: Course,
    revised: Option<Encounter>,
    lines: Vec<Line>,
}

/// The encounter as the first `head` records leave it.
fn revision(game: GameId, journal: &[Record], head: usize) -> Result<Encounter, Refused> {
    let in_force = journal.get(..head).unwrap_or_default();
    let setup = in_force.iter().rev().find_map(|record| record.setup.clone());
    let setup =
        setup.ok_or_else(|| Refused(format!("its journal has no encounter at record {head}")))?;
    Encounter::from_setup(game, setup).map_err(Refused)
}
