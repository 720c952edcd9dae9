//! A fight that people play: commands in, views out, and a journal of all that happened.

mod aftermath;
mod change;
mod command;
mod delta;
mod dice;
mod driver;
mod edit;
mod edit_words;
mod fog;
mod journal;
mod naming;
mod odds;
mod query;
mod record;
mod run;
mod saved;
mod saved_scenario;
mod scene;
mod secrets;
mod sheets;
mod snapshot;
mod views;

use fracas_dice::Sampler;

pub use self::aftermath::Survivor;
pub use self::command::{Change, Command, Refused};
use self::delta::{Delta, Revision};
use self::dice::Chance;
pub use self::dice::Dice;
pub use self::edit::StateKeys;
use self::journal::Journal;
pub use self::query::Audience;
use self::record::Record;
use self::run::Paused;
pub use self::saved::saved_game;
use self::snapshot::{Progress, Snapshot, SnapshotOf};
use crate::encounter::{Encounter, SetupCheck};
use crate::game::DEADLOCK_ROUNDS;
use crate::position::{LAST_ROUND, Position};
use crate::save::Playable;
use crate::state::Ending;
use crate::view::{Line, LineKind, Prompt};

#[derive(Debug)]
pub struct Fight<G: Playable> {
    seed: u64,
    dice: Dice,
    journal: Journal<G>,
    head: usize,
    /// The rest is what the records in force amount to.
    encounter: Encounter<G>,
    snapshot: SnapshotOf<G>,
    position: Position<G>,
    progress: Progress,
    paused: Paused<G>,
}

impl<G: Playable> Fight<G> {
    pub fn start(encounter: Encounter<G>, seed: u64, dice: Dice) -> Self {
        let mut position = encounter.opening().clone();
        secrets::remove_fallen(&mut position, &encounter, &[]);
        Self::open(encounter, position, seed, dice, None)
    }

    /// Starts to replay the simulated fight that `sampler` draws, with faces to match its counts.
    pub fn start_replay(encounter: Encounter<G>, seed: u64, sampler: &mut Sampler) -> Self {
        let position = encounter.start();
        let mut fight = Self::open(encounter, position, seed, Dice::Rolled, Some(sampler));
        if fight.is_deadlocked() {
            let called = fight.call_time();
            debug_assert!(called.is_ok(), "any fight can be ended");
        }
        fight
    }

    /// Answers a replay's prompt as the simulation did, unless the simulation stopped here.
    pub fn continue_replay(
        &mut self,
        command: Command,
        sampler: &mut Sampler,
    ) -> Result<(), Refused> {
        let round = self.position.round;
        if round > LAST_ROUND {
            return self.call_time();
        }
        self.apply_with(command, Some(sampler))?;
        if self.is_deadlocked_since(round) { self.call_time() } else { Ok(()) }
    }

    /// Whether those on the map can never harm each other, unless the GM steps in.
    pub fn is_deadlocked(&self) -> bool {
        self.prompt().fighter().is_some() && self.position_for(Audience::Players).is_deadlocked()
    }

    /// The same, but only if the time to look for that has come since an earlier round.
    pub fn is_deadlocked_since(&self, round: u32) -> bool {
        let is_due = |ended: u32| ended > 0 && ended.is_multiple_of(DEADLOCK_ROUNDS);
        (round..self.position.round).any(is_due) && self.is_deadlocked()
    }

    /// `ending`: makes a stalemate of a fight that tactics have not settled in time, or never can.
    pub fn call_time(&mut self) -> Result<(), Refused> {
        let change = Change::End { ending: Ending::Stalemate };
        let text = match self.is_deadlocked() {
            true => "The sides cannot reach each other".to_owned(),
            false => format!("Neither side has won in {LAST_ROUND} rounds"),
        };
        let lines = vec![Line::plain(LineKind::Step, "ending", text)];
        let next = Next { lines, ..self.changed(&change).map_err(Refused)? };
        self.play_on(next, Some(Command::Gm(change)), false, None)
    }

    /// With nothing in its journal.
    fn blank(encounter: Encounter<G>, position: Position<G>, seed: u64, dice: Dice) -> Self {
        let (journal, progress) = (Journal::new(), Progress::default());
        let snapshot = Snapshot::of(&position, progress.clone());
        let paused = Paused { prompt: Prompt::Idle, ..Paused::settled(&position, &progress) };
        Self { seed, dice, journal, head: 0, encounter, snapshot, position, progress, paused }
    }

    fn open(
        encounter: Encounter<G>,
        position: Position<G>,
        seed: u64,
        dice: Dice,
        sampler: Option<&mut Sampler>,
    ) -> Self {
        let mut fight = Self::blank(encounter, position, seed, dice);
        let opened = fight.play_on(fight.next(), None, false, sampler);
        debug_assert!(opened.is_ok(), "only a command can be refused");
        fight
    }

    fn reopen(
        seed: u64,
        journal: Journal<G>,
        head: usize,
        check: &'static dyn SetupCheck,
    ) -> Result<Self, Refused> {
        let encounter = encounter_at(&journal, head, check)?;
        let position = encounter.opening().clone();
        let mut fight =
            Self { journal, head, ..Self::blank(encounter, position, seed, Dice::Rolled) };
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
        let answers = match (&command, self.prompt()) {
            (Command::Gm(change), _) => return self.overrule(change.clone()),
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
            (&Command::Explore { fighter, ref offer, square }, Prompt::Exploring) => {
                self.check_explorer(fighter, offer, square).map_err(Refused)?;
                next.position.state.give_turn(fighter);
                true
            }
            (Command::Explore { .. }, Prompt::Turn { .. } | Prompt::Answer { .. }) => {
                return Err(Refused("a fight is on, so everyone takes turns".to_owned()));
            }
            (
                _,
                Prompt::Exploring
                | Prompt::Turn { .. }
                | Prompt::Answer { .. }
                | Prompt::Roll { .. },
            ) => true,
        };
        self.play_on(next, Some(command), answers, sampler)
    }

    fn next(&self) -> Next<G> {
        let (position, progress) = (self.position.clone(), self.progress.clone());
        Next { position, progress, revised: None, lines: Vec::new() }
    }

    /// Nothing of the fight changes unless this succeeds.
    fn play_on(
        &mut self,
        mut next: Next<G>,
        command: Option<Command>,
        answers: bool,
        sampler: Option<&mut Sampler>,
    ) -> Result<(), Refused> {
        let (record, paused) = self.run_on(&mut next, command, answers, sampler)?;
        self.write(record, next, paused);
        Ok(())
    }

    /// Plays `next` on to a prompt, and gives the record of that.
    fn run_on(
        &self,
        next: &mut Next<G>,
        command: Option<Command>,
        answers: bool,
        sampler: Option<&mut Sampler>,
    ) -> Result<(Record<G>, Paused<G>), Refused> {
        let Next { position, progress, lines, .. } = next;
        let (stream, hidden) = (self.head_for(Audience::Players), secrets::hidden(&position.state));
        let chance = &mut Chance::new(self.seed, stream, hidden, &self.dice, sampler);
        lines.extend(run::run(position, progress, command.as_ref().filter(|_| answers), chance)?);
        let paused = run::pause(position, progress);
        if let (Prompt::Over { ending }, true) = (&paused.prompt, paused.prompt != *self.prompt()) {
            lines.push(run::ending_line(&*position.game, &paused.state, *ending));
        }
        let continues =
            answers && matches!(self.prompt(), Prompt::Answer { .. } | Prompt::Roll { .. });
        Ok((Record { continues, ..Record::new(command, std::mem::take(lines)) }, paused))
    }

    /// Moves on to `next`, and drops whatever had been undone.
    fn write(&mut self, mut record: Record<G>, next: Next<G>, paused: Paused<G>) {
        let Next { position, progress, revised, .. } = next;
        if self.head == 0 {
            record.setup = Some(Box::new(self.encounter.setup().clone()));
        }
        let before = revised.is_none().then_some(&self.position.state);
        if let Some(revised) = revised {
            let revision = Revision::between(self.encounter.setup(), revised.setup());
            (record.revision, self.encounter) = (Some(Box::new(revision)), revised);
        }
        let delta = Delta::towards(&self.snapshot, before, &position, progress.clone());
        delta.apply(&mut self.snapshot);
        self.journal.truncate(self.head);
        self.journal.write(record, delta, &self.snapshot);
        self.head += 1;
        (self.position, self.progress, self.paused) = (position, progress, paused);
    }

    /// Takes back the last whole action or GM's change, if there is one.
    pub fn undo(&mut self) -> bool {
        self.journal.undone(self.head).is_some_and(|head| self.rewind(head).is_ok())
    }

    pub fn can_undo(&self) -> bool {
        self.journal.undone(self.head).is_some()
    }

    pub fn redo(&mut self) -> bool {
        self.journal.redone(self.head).is_some_and(|head| self.rewind(head).is_ok())
    }

    /// The fight as the first `head` records leave it.
    fn at(&self, head: usize) -> Result<Restored<G>, Refused> {
        let between = self.journal.records().get(head.min(self.head)..head.max(self.head));
        let encounter = match between.is_some_and(|it| !it.iter().any(|record| record.revises())) {
            true => self.encounter.clone(),
            false => encounter_at(&self.journal, head, self.encounter.check())?,
        };
        let missing = || Refused(format!("its journal has no state at record {head}"));
        let snapshot = self.journal.snapshot_at(head).ok_or_else(missing)?;
        let position = snapshot.restore(encounter.opening(), None).map_err(Refused)?;
        Ok((encounter, snapshot, position))
    }

    /// Puts the first `head` records in force.
    pub fn rewind(&mut self, head: usize) -> Result<(), Refused> {
        let (encounter, snapshot, mut position) = self.at(head)?;
        let mut progress = snapshot.progress.clone();
        if run::pause(&mut position, &progress).prompt == Prompt::Idle {
            // An action that a corrected rule no longer allows is begun again.
            progress.saved_answers.clear();
        }
        self.paused = run::pause(&mut position, &progress);
        (self.head, self.encounter, self.snapshot) = (head, encounter, snapshot);
        (self.position, self.progress) = (position, progress);
        Ok(())
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many records there are, the undone included.
    pub fn records(&self) -> usize {
        self.journal.records().len()
    }

    /// The lines of one record.
    pub fn lines(&self, record: usize) -> &[Line] {
        &self.journal.records()[record].lines
    }

    /// How many records are in force.
    pub fn head(&self) -> usize {
        self.head
    }

    /// The encounter with the GM's changes so far.
    pub fn encounter(&self) -> &Encounter<G> {
        &self.encounter
    }
}

impl<G: Playable> Clone for Fight<G> {
    fn clone(&self) -> Self {
        Self {
            dice: self.dice.clone(),
            journal: self.journal.clone(),
            encounter: self.encounter.clone(),
            position: self.position.clone(),
            snapshot: self.snapshot.clone(),
            progress: self.progress.clone(),
            paused: self.paused.clone(),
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

type Restored<G> = (Encounter<G>, SnapshotOf<G>, Position<G>);

fn encounter_at<G: Playable>(
    journal: &Journal<G>,
    head: usize,
    check: &'static dyn SetupCheck,
) -> Result<Encounter<G>, Refused> {
    let missing = || Refused(format!("its journal has no encounter at record {head}"));
    Encounter::checked(journal.setup_at(head).ok_or_else(missing)?, check).map_err(Refused)
}
