//! Runs one step once for each way that its dice can fall.

use std::convert::Infallible;
use std::ops::ControlFlow;

use crate::fray::{FighterId, Fray};
use crate::game::{Answer, Ask, Choice, Driver, Effect, Game, Pick, Roll};
use crate::position::Resumed;

/// Outcomes less likely than this are passed over, so that a vast mob has few.
const NEGLIGIBLE: f64 = 1e-15;

/// A driver that counts through the outcomes like an odometer. Choices are left to tactics.
pub struct Walk<G: Game> {
    trail: Vec<Fork<G>>,
    depth: usize,
    effects: Vec<Effect>,
}

enum Fork<G: Game> {
    Chosen(Choice<G>),
    /// The outcomes still to be tried, with their chances. The last is the one in hand.
    Drawn(Vec<(u32, f64)>),
}

impl<G: Game> Walk<G> {
    /// Visits each end of the step that `answers` began, with its chance and its effects.
    pub fn each<B>(
        game: &G,
        start: &Fray<G>,
        answers: &[Answer<G>],
        mut visit: impl FnMut(&Fray<G>, f64, &[Effect]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut walk = Self { trail: Vec::new(), depth: 0, effects: Vec::new() };
        let mut fray = start.clone();
        loop {
            let Ok(()) = game.step(&mut fray, &mut Resumed::new(answers, &mut walk));
            visit(&fray, walk.chance(), &walk.effects)?;
            if !walk.advance() {
                return ControlFlow::Continue(());
            }
            fray.clone_from(start);
        }
    }

    fn chance(&self) -> f64 {
        let chance = |fork: &Fork<G>| match fork {
            Fork::Drawn(outcomes) => outcomes.last().map_or(0.0, |outcome| outcome.1),
            Fork::Chosen(_) => 1.0,
        };
        self.trail.iter().map(chance).product()
    }

    fn advance(&mut self) -> bool {
        self.depth = 0;
        self.effects.clear();
        while let Some(fork) = self.trail.last_mut() {
            if let Fork::Drawn(outcomes) = fork
                && outcomes.len() > 1
            {
                outcomes.pop();
                return true;
            }
            self.trail.pop();
        }
        false
    }

    fn next(&mut self, new: impl FnOnce() -> Fork<G>) -> &Fork<G> {
        if self.depth == self.trail.len() {
            self.trail.push(new());
        }
        self.depth += 1;
        &self.trail[self.depth - 1]
    }

    fn draw(&mut self, weights: impl FnOnce() -> Vec<f64>) -> u32 {
        let likely = || (0..).zip(weights()).filter(|outcome| outcome.1 > NEGLIGIBLE).collect();
        match self.next(|| Fork::Drawn(likely())) {
            Fork::Drawn(outcomes) => outcomes.last().map_or(0, |outcome| outcome.0),
            Fork::Chosen(_) => unreachable!("a step asks the same things of the same answers"),
        }
    }
}

impl<G: Game> Driver<G> for Walk<G> {
    type Pause = Infallible;

    fn choose(&mut self, game: &G, fray: &Fray<G>, ask: Ask<G>) -> Result<Choice<G>, Infallible> {
        match self.next(|| Fork::Chosen(game.by_tactics(fray, ask))) {
            Fork::Chosen(choice) => Ok(*choice),
            Fork::Drawn(_) => unreachable!("a step asks the same things of the same answers"),
        }
    }

    fn roll(&mut self, roll: Roll<G>) -> Result<u32, Infallible> {
        Ok(self.draw(|| roll.pool.weights()))
    }

    fn pick(&mut self, among: &[FighterId], _: Pick) -> Result<usize, Infallible> {
        Ok(self.draw(|| vec![1.0 / among.len() as f64; among.len()]) as usize)
    }

    fn note(&mut self, event: G::Event) {
        self.effects.extend(G::effect(event));
    }
}
