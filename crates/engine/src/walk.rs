//! Runs one step once for each way that its dice can fall.

use std::convert::Infallible;
use std::ops::{ControlFlow, RangeInclusive};

use fracas_dice::Pool;
use fracas_grid::FighterId;

use crate::game::{Answer, Ask, Choice, Driver, Effect, Game, Pick, Roll};
use crate::position::Resumed;
use crate::state::Fray;

/// An option's odds pass over outcomes less likely than this, so that a vast mob has few.
const NEGLIGIBLE: f64 = 1e-15;

/// A call on chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Draw {
    Pool(Pool),
    /// An even pick among so many.
    Pick(u32),
}

impl Draw {
    /// The counts that can come up.
    pub fn outcomes(self) -> RangeInclusive<u32> {
        match self {
            Self::Pool(pool) => match pool.die_chance() {
                (0, _) => 0..=0,
                (passing, all) if passing == all => pool.most()..=pool.most(),
                _ => 0..=pool.most(),
            },
            Self::Pick(among) => 0..=among - 1,
        }
    }

    /// The chance of each count, from none upwards.
    pub fn weights(self) -> Vec<f64> {
        match self {
            Self::Pool(pool) => pool.weights(),
            Self::Pick(among) => vec![1.0 / f64::from(among); among as usize],
        }
    }
}

/// Makes a walk's choices, and keeps its chances. The walk knows a chance only by the number that
/// its guide gave it, so it does no arithmetic. Number 0 is certainty.
pub trait Guide<G: Game> {
    /// What one choice leaves for the next in the same step.
    type Memory: Copy + Default;

    fn choose(&self, game: &G, fray: &Fray<G>, ask: Ask<G>, memory: &mut Self::Memory)
    -> Choice<G>;

    /// The outcomes to try of a draw that is reached with chance `before`, and the number of the
    /// chance of the lowest. The others' follow on from it.
    fn fork(&mut self, before: u32, draw: Draw) -> (RangeInclusive<u32>, u32);

    fn note(&mut self, _event: G::Event) {}
}

/// A driver that counts down through a step's outcomes like an odometer.
pub struct Walk<G: Game, U: Guide<G>> {
    pub guide: U,
    choices: Vec<(Choice<G>, U::Memory)>,
    forks: Vec<Fork>,
    /// How many of each the run in hand has used.
    chosen: usize,
    drawn: usize,
}

#[derive(Clone, Copy)]
struct Fork {
    outcome: u32,
    lowest: u32,
    /// That of this outcome and all those before it.
    chance: u32,
    choices_before: usize,
}

impl<G: Game, U: Guide<G>> Walk<G, U> {
    pub fn new(guide: U) -> Self {
        Self { guide, choices: Vec::new(), forks: Vec::new(), chosen: 0, drawn: 0 }
    }

    /// Plays the step that `answers` began to its next end, and gives the number of its chance.
    #[inline]
    pub fn run(&mut self, game: &G, fray: &mut Fray<G>, answers: &[Answer<G>]) -> u32 {
        (self.chosen, self.drawn) = (0, 0);
        let Ok(()) = match answers {
            [] => game.step(fray, self),
            _ => game.step(fray, &mut Resumed::new(answers, self)),
        };
        self.chance()
    }

    /// Whether the step has another end. If it has none, the walk is ready for another step.
    #[inline]
    pub fn advance(&mut self) -> bool {
        while let Some(fork) = self.forks.last_mut() {
            if fork.outcome > fork.lowest {
                (fork.outcome, fork.chance) = (fork.outcome - 1, fork.chance - 1);
                self.choices.truncate(fork.choices_before);
                return true;
            }
            self.forks.pop();
        }
        self.choices.clear();
        false
    }

    #[inline]
    fn chance(&self) -> u32 {
        self.forks.last().map_or(0, |fork| fork.chance)
    }

    #[inline(always)]
    fn draw(&mut self, draw: Draw) -> u32 {
        if self.drawn == self.forks.len() {
            self.fork(draw);
        }
        self.drawn += 1;
        self.forks[self.drawn - 1].outcome
    }

    fn fork(&mut self, draw: Draw) {
        let (outcomes, first) = self.guide.fork(self.chance(), draw);
        let (lowest, outcome) = outcomes.into_inner();
        let chance = first + (outcome - lowest);
        self.forks.push(Fork { outcome, lowest, chance, choices_before: self.chosen });
    }
}

impl<G: Game, U: Guide<G>> Driver<G> for Walk<G, U> {
    type Pause = Infallible;

    #[inline(always)]
    fn choose(&mut self, game: &G, fray: &Fray<G>, ask: Ask<G>) -> Result<Choice<G>, Infallible> {
        if self.chosen == self.choices.len() {
            let mut memory = self.choices.last().map(|earlier| earlier.1).unwrap_or_default();
            let choice = self.guide.choose(game, fray, ask, &mut memory);
            self.choices.push((choice, memory));
        }
        self.chosen += 1;
        Ok(self.choices[self.chosen - 1].0)
    }

    #[inline(always)]
    fn roll(&mut self, roll: Roll<G>) -> Result<u32, Infallible> {
        Ok(self.draw(Draw::Pool(roll.pool)))
    }

    fn pick(&mut self, among: &[FighterId], _: Pick) -> Result<usize, Infallible> {
        Ok(self.draw(Draw::Pick(among.len() as u32)) as usize)
    }

    #[inline(always)]
    fn note(&mut self, event: G::Event) {
        self.guide.note(event);
    }
}

/// The guide for an option's odds: choices are left to tactics, and chances are floats.
pub struct Likely {
    chances: Vec<f64>,
    effects: Vec<Effect>,
}

impl<G: Game> Guide<G> for Likely {
    type Memory = ();

    fn choose(&self, game: &G, fray: &Fray<G>, ask: Ask<G>, (): &mut ()) -> Choice<G> {
        game.by_tactics(fray, ask)
    }

    fn fork(&mut self, before: u32, draw: Draw) -> (RangeInclusive<u32>, u32) {
        let (before, first) = (self.chances[before as usize], self.chances.len() as u32);
        let (weights, likely) = (draw.weights(), |&weight: &f64| weight > NEGLIGIBLE);
        let lowest = weights.iter().position(likely).unwrap_or(0);
        let highest = weights.iter().rposition(likely).unwrap_or(0);
        self.chances.extend(weights[lowest..=highest].iter().map(|weight| before * weight));
        (lowest as u32..=highest as u32, first)
    }

    fn note(&mut self, event: G::Event) {
        self.effects.extend(G::effect(event));
    }
}

impl<G: Game> Walk<G, Likely> {
    /// Visits each end of the step that `answers` began, with its chance and its effects.
    pub fn each<B>(
        game: &G,
        start: &Fray<G>,
        answers: &[Answer<G>],
        mut visit: impl FnMut(&Fray<G>, f64, &[Effect]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut walk = Self::new(Likely { chances: vec![1.0], effects: Vec::new() });
        let mut fray = start.clone();
        loop {
            let chance = walk.run(game, &mut fray, answers) as usize;
            visit(&fray, walk.guide.chances[chance], &walk.guide.effects)?;
            if !walk.advance() {
                return ControlFlow::Continue(());
            }
            walk.guide.effects.clear();
            fray.clone_from(start);
        }
    }
}
