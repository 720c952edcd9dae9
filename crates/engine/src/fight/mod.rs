//! A fight that people play: commands in, views out, and a journal of all that happened.

mod aftermath;
mod change;
mod command;
mod driver;
mod edit;
mod odds;
mod query;
mod record;
mod run;
mod saved;
mod snapshot;
mod views;

use fracas_dice::{Roller, Sampler};
use fracas_grid::FighterId;
use serde::{Deserialize, Serialize};

pub use self::aftermath::Survivor;
pub use self::command::{Change, Command, Refused};
use self::driver::Chance;
pub use self::edit::StateKeys;
pub use self::query::Audience;
use self::record::{FORMAT, Record};
pub use self::saved::saved_game;
use self::snapshot::{Progress, Snapshot};
use crate::encounter::{Encounter, SetupCheck};
use crate::position::{LAST_ROUND, Position};
use crate::save::Playable;
use crate::state::Ending;
use crate::view::{Line, LineKind, Prompt};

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

#[derive(Debug)]
pub struct Fight<G: Playable> {
    seed: u64,
    dice: Dice,
    journal: Vec<Record<G>>,
    head: usize,
    /// These four are what the record at the head amounts to.
    encounter: Encounter<G>,
    position: Position<G>,
    progress: Progress,
    prompt: Prompt,
}

impl<G: Playable> Fight<G> {
    pub fn start(encounter: Encounter<G>, seed: u64, dice: Dice) -> Self {
        let position = encounter.opening().clone();
        Self::open(encounter, position, seed, dice, None)
    }

    /// Starts to replay the simulated fight that `sampler` draws, with faces to match its counts.
    pub fn start_replay(encounter: Encounter<G>, seed: u64, sampler: &mut Sampler) -> Self {
        let position = encounter.start();
        Self::open(encounter, position, seed, Dice::Rolled, Some(sampler))
    }

    /// Answers a replay's prompt as the simulation did, unless the simulation stopped here.
    pub fn continue_replay(
        &mut self,
        command: Command,
        sampler: &mut Sampler,
    ) -> Result<(), Refused> {
        match self.position.round > LAST_ROUND {
            true => self.call_time(),
            false => self.apply_with(command, Some(sampler)),
        }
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
        encounter: Encounter<G>,
        position: Position<G>,
        seed: u64,
        dice: Dice,
        sampler: Option<&mut Sampler>,
    ) -> Self {
        let (journal, progress, prompt) = (Vec::new(), Progress::default(), Prompt::Idle);
        let mut fight =
            Self { seed, dice, journal, head: 0, encounter, position, progress, prompt };
        let next = Next { revised: Some(fight.encounter.clone()), ..fight.next() };
        let opened = fight.play_on(next, None, false, sampler);
        debug_assert!(opened.is_ok(), "only a command can be refused");
        fight
    }

    fn reopen(
        seed: u64,
        journal: Vec<Record<G>>,
        head: usize,
        check: &'static dyn SetupCheck,
    ) -> Result<Self, Refused> {
        journal.iter().try_for_each(|record| saved::check_format(record.format))?;
        let encounter = revision(&journal, head, check)?;
        let (position, progress) = (encounter.opening().clone(), Progress::default());
        let (dice, prompt) = (Dice::Rolled, Prompt::Idle);
        let mut fight = Self { seed, dice, journal, head, encounter, position, progress, prompt };
        fight.rewind(head)?;
        Ok(fight)
    }

    pub fn set_dice(&mut self, dice: Dice) {
        self.dice = dice;
    }

    /// Applies a command, plays on to the next prompt, and gives the new lines. Whatever had been
    /// undone is dropped.
    pub fn apply(&mut self, command: Command) -> Result<&[Line], Refused> {
        self.apply_with(command, None)?;
        Ok(self.lines(self.head - 1))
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
                next.progress.saved_answers.clear();
                false
            }
            (_, Prompt::Idle) => return Err(Refused("nobody can act".to_owned())),
            (Command::Skip, &Prompt::Turn { fighter }) => {
                let Position { game, state, .. } = &mut next.position;
                game.skip(state);
                let text = format!("The GM skips {}", game.name(state, fighter));
                let line = Line::plain(LineKind::Gm, "gm", text);
                next.lines.push(Line { about: vec![fighter], ..line });
                false
            }
            (_, Prompt::Turn { .. } | Prompt::Answer { .. } | Prompt::Roll { .. }) => true,
        };
        self.play_on(next, Some(command), answers, sampler)
    }

    fn next(&self) -> Next<G> {
        let (position, progress) = (self.position.clone(), self.progress.clone());
        Next { position, progress, revised: None, lines: Vec::new() }
    }

    fn changed(&self, change: &Change) -> Result<Next<G>, String> {
        let revised = change.revise(&self.encounter)?;
        let progress = Progress { saved_answers: Vec::new(), ..self.progress.clone() };
        let mut snapshot = Snapshot::of(&self.position, progress);
        let new = revised.as_ref().unwrap_or(&self.encounter);
        let (position, mut lines) = change.apply(&mut snapshot, &self.encounter, new)?;
        if !self.progress.saved_answers.is_empty() {
            let text = "The GM calls off the action in progress".to_owned();
            lines.insert(0, Line::plain(LineKind::Gm, "gm", text));
        }
        Ok(Next { position, progress: snapshot.progress, revised, lines })
    }

    /// Nothing of the fight changes unless this succeeds.
    fn play_on(
        &mut self,
        Next { mut position, mut progress, revised, mut lines }: Next<G>,
        command: Option<Command>,
        answers: bool,
        sampler: Option<&mut Sampler>,
    ) -> Result<(), Refused> {
        // Each record has its own stream, so that neither undo nor resuming changes the dice.
        let roller = Roller::new(self.seed, self.head as u64);
        let chance = &mut Chance { roller, dice: &self.dice, sampler };
        let answer = command.as_ref().filter(|_| answers);
        lines.extend(run::run(&mut position, &mut progress, answer, chance)?);
        let mut snapshot = Snapshot::of(&position, progress.clone());
        let prompt = run::pause(&mut position, &progress).prompt;
        if let (Prompt::Over { ending }, true) = (&prompt, prompt != self.prompt) {
            lines.push(run::ending_line(*ending));
        }
        let continues =
            answers && matches!(self.prompt, Prompt::Answer { .. } | Prompt::Roll { .. });
        let setup = revised.as_ref().map(|it| Box::new(it.setup().clone()));
        self.journal.truncate(self.head);
        if let Some(last) = self.journal.last() {
            snapshot.share_with(&last.snapshot);
        }
        self.journal.push(Record { format: FORMAT, command, continues, lines, snapshot, setup });
        self.head += 1;
        self.encounter = revised.unwrap_or_else(|| self.encounter.clone());
        (self.position, self.progress, self.prompt) = (position, progress, prompt);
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
        let encounter = match same {
            true => self.encounter.clone(),
            false => revision(&self.journal, head, self.encounter.check())?,
        };
        let snapshot = &self.journal[head - 1].snapshot;
        let mut progress = snapshot.progress.clone();
        let mut position = snapshot.restore(encounter.opening(), None).map_err(Refused)?;
        if run::pause(&mut position, &progress).prompt == Prompt::Idle {
            // An action that a corrected rule no longer allows is begun again.
            progress.saved_answers.clear();
        }
        self.prompt = run::pause(&mut position, &progress).prompt;
        self.position = position;
        (self.head, self.encounter, self.progress) = (head, encounter, progress);
        Ok(())
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many records there are, the undone included.
    pub fn records(&self) -> usize {
        self.journal.len()
    }

    /// The lines of one record.
    pub fn lines(&self, record: usize) -> &[Line] {
        &self.journal[record].lines
    }

    /// How many records are in force.
    pub fn head(&self) -> usize {
        self.head
    }

    /// The encounter with the GM's changes so far.
    pub fn encounter(&self) -> &Encounter<G> {
        &self.encounter
    }

    pub fn prompt(&self) -> &Prompt {
        &self.prompt
    }
}

impl<G: Playable> Clone for Fight<G> {
    fn clone(&self) -> Self {
        Self {
            dice: self.dice.clone(),
            journal: self.journal.clone(),
            encounter: self.encounter.clone(),
            position: self.position.clone(),
            progress: self.progress.clone(),
            prompt: self.prompt.clone(),
            ..*self
        }
    }
}

/// A fight about to play on.
struct Next<G: Playable> {
    position: Position<G>,
    progress: Progress,
    revised: Option<Encounter<G>>,
    lines: Vec<Line>,
}

/// The encounter as the first `head` records leave it.
fn revision<G: Playable>(
    journal: &[Record<G>],
    head: usize,
    check: &'static dyn SetupCheck,
) -> Result<Encounter<G>, Refused> {
    let in_force = journal.get(..head).unwrap_or_default();
    let setup = in_force.iter().rev().find_map(|record| record.setup.as_ref());
    let setup =
        setup.ok_or_else(|| Refused(format!("its journal has no encounter at record {head}")))?;
    Encounter::checked(setup, check).map_err(Refused)
}
