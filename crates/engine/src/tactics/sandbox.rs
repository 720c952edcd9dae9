//! Two stand-ins, and every way that one's turn against the other can go.

use std::ops::RangeInclusive;

use fracas_grid::FighterId;

use super::stand_in::{Sandboxed, StandIn};
use crate::cursor::{Chances, Cursor, Draw, Guide, Outcomes};
use crate::effects::Moment;
use crate::game::{Ask, Choice, Scene, Silent, Triggers};
use crate::state::{Stage, State};

/// A larger pool is taken to roll its mean.
const MAX_COUNTED: usize = 24;
/// An outcome of one roll that is less likely than this is passed over.
const NEGLIGIBLE: f64 = 2e-3;

pub(super) struct Sandbox<G: Sandboxed> {
    empty: State<G>,
    pub(super) start: State<G>,
    now: State<G>,
    cursor: Cursor<G, Script<G>>,
}

impl<G: Sandboxed> Sandbox<G> {
    pub(super) fn new(game: &G) -> Self {
        let empty = game.empty_state();
        let script = Script {
            ids: Default::default(),
            act: None,
            choice: None,
            answer: None,
            answers: Vec::new(),
            chances: Chances::default(),
        };
        Self { start: empty.clone(), now: empty.clone(), empty, cursor: Cursor::new(script) }
    }

    /// Sets the actor at its choice.
    pub(super) fn set(
        &mut self,
        game: &G,
        ids: [FighterId; 2],
        stand_ins: [&StandIn<G::Condition>; 2],
        act: G::Act,
    ) {
        self.start.clone_from(&self.empty);
        (0..2).for_each(|nth| stand_ins[nth].counters.stage(game, &mut self.start, ids[nth]));
        game.stage(&mut self.start, ids, stand_ins, act);
        self.start.give_turn(ids[0]);
        self.start.stage = Stage::Turn;
        (self.cursor.guide.ids, self.cursor.guide.act) = (ids, Some(act));
    }

    /// Puts it back to the start of its next turn instead.
    pub(super) fn await_turn(&mut self, game: &G, is_this_round: bool) {
        if !is_this_round {
            _ = game.end_round(&mut self.start, &mut Silent);
            _ = game.start_round(&mut self.start, &mut Silent);
        }
        self.start.stage = Stage::TurnStart;
    }

    /// The answers that the target would weigh, if this choice asks it anything.
    pub(super) fn answers(
        &mut self,
        game: &G,
        choice: Choice<G>,
        out: &mut Vec<Option<Choice<G>>>,
    ) {
        let script = &mut self.cursor.guide;
        (script.choice, script.answer) = (Some(choice), Some(Reply::List));
        self.now.clone_from(&self.start);
        _ = self.cursor.advance(game, &mut self.now);
        out.clear();
        out.extend(self.cursor.guide.answers.drain(..).map(Some));
        out.extend(out.is_empty().then_some(None));
        self.rewind();
    }

    /// Visits each end of the turn with its chance, and of the round if it is `settled`. With no
    /// choice it takes the act's first, and visits none if that is not legal.
    pub(super) fn walk(
        &mut self,
        game: &G,
        (choice, answer): (Option<Choice<G>>, Option<Choice<G>>),
        settled: bool,
        mut visit: impl FnMut(&State<G>, f32),
    ) {
        let script = &mut self.cursor.guide;
        (script.choice, script.answer) = (choice, answer.map(Reply::Give));
        while self.play(game, settled).is_ok() {
            visit(&self.now, self.cursor.guide.chances.of(self.cursor.index()) as f32);
            if !self.cursor.back_up() {
                break;
            }
        }
        self.rewind();
    }

    /// Visits each end of a turn in which a stand-in, alone, does nothing.
    pub(super) fn pass_a_turn(
        &mut self,
        game: &G,
        who: &StandIn<G::Condition>,
        mut visit: impl FnMut(&State<G>, f32),
    ) {
        let id = who.body.id;
        self.set(game, [id; 2], [who; 2], G::IDLE);
        self.cursor.guide.answer = None;
        loop {
            self.now.clone_from(&self.start);
            self.cursor.restart();
            let mut triggers = Triggers { game, state: &mut self.now, driver: &mut self.cursor };
            for moment in [Moment::TurnStart, Moment::TurnEnd] {
                _ = triggers.set_off(id, moment, Scene::default());
            }
            triggers.fade(id);
            visit(&self.now, self.cursor.guide.chances.of(self.cursor.index()) as f32);
            if !self.cursor.back_up() {
                return self.rewind();
            }
        }
    }

    fn play(&mut self, game: &G, settled: bool) -> Result<(), ()> {
        self.now.clone_from(&self.start);
        self.cursor.advance(game, &mut self.now)?;
        // The effects of a turn's start and of its end are steps of their own.
        while matches!(self.now.stage, Stage::TurnStarted | Stage::TurnEnd) {
            game.step(&mut self.now, &mut self.cursor)?;
        }
        if settled && game.round_end_is_a_step(&self.now) {
            game.end_round(&mut self.now, &mut self.cursor)?;
        }
        Ok(())
    }

    fn rewind(&mut self) {
        while self.cursor.back_up() {}
        self.cursor.guide.chances.clear();
    }
}

/// What to do with the first question to the target.
enum Reply<G: Sandboxed> {
    /// Stop, with a list of its answers.
    List,
    Give(Choice<G>),
}

/// The guide that plays one choice and one answer, and leaves any others to `basic`.
struct Script<G: Sandboxed> {
    ids: [FighterId; 2],
    act: Option<G::Act>,
    choice: Option<Choice<G>>,
    answer: Option<Reply<G>>,
    answers: Vec<Choice<G>>,
    chances: Chances,
}

impl<G: Sandboxed> Guide<G> for Script<G> {
    type Pause = ();
    /// Whether the target has answered.
    type Memory = bool;

    fn choose(
        &mut self,
        game: &G,
        state: &State<G>,
        ask: Ask<G>,
        has_answered: &mut bool,
    ) -> Result<Choice<G>, ()> {
        let act = self.act.ok_or(())?;
        if ask.question == G::TURN {
            let first = || {
                let mut first = None;
                game.choices(state, self.ids, act, |it| _ = first.get_or_insert(it));
                first.filter(|it| game.allows(state, ask.who, it.action))
            };
            return self.choice.or_else(first).ok_or(());
        }
        let is_first = ask.who == self.ids[1] && !std::mem::replace(has_answered, true);
        match self.answer.as_ref().filter(|_| is_first) {
            Some(Reply::Give(answer)) => Ok(*answer),
            Some(Reply::List) => {
                game.answers(state, ask, act, |it| self.answers.push(it));
                Err(())
            }
            None => Ok(game.basic(state, ask)),
        }
    }

    fn fork(&mut self, before: Option<u32>, draw: Draw) -> Result<Outcomes, ()> {
        if let Some(Reply::List) = self.answer {
            return Err(());
        }
        let mut weights = [0.0; MAX_COUNTED + 1];
        let counts = weigh(draw, &mut weights);
        let weights = &mut weights[..counts.clone().count()];
        // What is passed over must not count as the loss of both fighters.
        let kept: f64 = weights.iter().filter(|&&weight| weight > NEGLIGIBLE).sum();
        weights.iter_mut().for_each(|it| *it = if *it > NEGLIGIBLE { *it / kept } else { 0.0 });
        let (likely, index) = self.chances.extend(before, weights, 0.0);
        Ok(Outcomes::ascending(
            counts.start() + likely.start()..=counts.start() + likely.end(),
            index,
        ))
    }
}

/// Writes the chances of a draw's counts, and gives the counts.
fn weigh(draw: Draw, weights: &mut [f64]) -> RangeInclusive<u32> {
    match draw {
        Draw::Pool(pool) if pool.most() as usize <= MAX_COUNTED => {
            pool.write_weights(&mut weights[..=pool.most() as usize]);
            0..=pool.most()
        }
        Draw::Pool(pool) => {
            let below = pool.mean() as u32;
            let over = pool.mean() - f64::from(below);
            weights[..2].copy_from_slice(&[1.0 - over, over]);
            below..=below + 1
        }
        Draw::Pick(_) => {
            weights[0] = 1.0;
            0..=0
        }
    }
}
