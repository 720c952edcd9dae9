//! Estimating options by playing the fight out after each.
//!
//! Every option meets the same run of dice, so luck largely cancels between them.

use std::time::{Duration, Instant};

use fracas_engine::{Answer, Ask, Choice, Ending, Game, Position, Side, State, Tactics};

use crate::best::{Prospect, victory};
use crate::budget::SolveError;
use crate::estimate::Estimate;
use crate::policy::{Memory, Policy};
use crate::sim::{Finish, Observer, Plan, observe_here};

/// For each option. The margin is then under one point.
const MAX_PLAYOUTS: u64 = 10_000;
/// With fewer, the margins are so wide that it is worth taking several times as long.
const FEWEST_PLAYOUTS: u64 = 200;
const OVERTIME: u32 = 5;
/// Fewer than this say too little of a square to drop it.
const FEWEST_TO_SIFT: u64 = 8;
const MAX_TO_SIFT: u64 = 1000;
/// The share of the time that goes on finding each offer's best square.
const SIFTING: f64 = 0.4;

pub(super) struct Playouts<'a, G: Game> {
    position: &'a Position<G>,
    side: Side,
    began: Instant,
    time: Duration,
    go_on: &'a dyn Fn() -> bool,
    /// Each pass has its own, so that a square is not judged on the luck that chose it.
    seed: u64,
}

impl<'a, G: Game> Playouts<'a, G> {
    pub(super) fn new(
        position: &'a Position<G>,
        side: Side,
        time: Duration,
        go_on: &'a dyn Fn() -> bool,
    ) -> Self {
        Self { position, side, began: Instant::now(), time, go_on, seed: 0 }
    }

    /// The prospects of the likeliest choices of each offer, and how many playouts each had.
    pub(super) fn compare(
        mut self,
        state: &State<G>,
        ask: Ask<G>,
        offers: &[Vec<Choice<G>>],
    ) -> Result<(Vec<Prospect<G>>, u64), SolveError> {
        let natural = self.position.game.decide(state, ask, Tactics::Smart);
        let with_squares = offers.iter().filter(|choices| choices.len() > 1).count() as u64;
        let allowance = match with_squares {
            0 => 0,
            offers => (self.pace(natural)? * SIFTING) as u64 / offers,
        };
        let mut field = Vec::new();
        for choices in offers {
            let favourite = if choices.contains(&natural) { natural } else { choices[0] };
            field.push(Trial::new(favourite));
            let rival = self.sift(choices, allowance)?.filter(|&rival| rival != favourite);
            field.extend(rival.map(Trial::new));
        }
        let (mut playouts, time) = (0, self.time);
        while playouts < MAX_PLAYOUTS {
            let fights = (playouts / 4).clamp(1, MAX_PLAYOUTS - playouts);
            self.time = if playouts < FEWEST_PLAYOUTS { time * OVERTIME } else { time };
            if !self.pass(&mut field, fights)? {
                break;
            }
            playouts += fights;
        }
        field.retain(|trial| trial.endings.fights() > 0);
        Ok((field.iter().map(|trial| trial.prospect(self.side)).collect(), playouts.max(1)))
    }

    /// About how many playouts there is time for.
    fn pace(&mut self, choice: Choice<G>) -> Result<f64, SolveError> {
        let mut trial = [Trial::new(choice)];
        for _ in 0..MAX_TO_SIFT {
            if !self.pass(&mut trial, 1)? || self.began.elapsed() > self.time / 50 {
                break;
            }
        }
        let share = self.began.elapsed().div_duration_f64(self.time);
        Ok(trial[0].endings.fights() as f64 / share)
    }

    /// The best of an offer's choices, by dropping the worse half again and again. If `allowance`
    /// playouts are too few for all of them, it takes an even spread.
    fn sift(
        &mut self,
        choices: &[Choice<G>],
        allowance: u64,
    ) -> Result<Option<Choice<G>>, SolveError> {
        let passes = |width: usize| u64::from(width.next_power_of_two().ilog2());
        let fits = |&width: &usize| width as u64 * passes(width) * FEWEST_TO_SIFT <= allowance;
        let Some(width) = (2..=choices.len()).rfind(fits) else { return Ok(None) };
        let spread = (0..width).map(|nth| Trial::new(choices[nth * choices.len() / width]));
        let mut field: Vec<_> = spread.collect();
        while field.len() > 1 {
            let fights = allowance / (passes(width) * field.len() as u64);
            let late = self.began.elapsed() > self.time.mul_f64(1.5 * SIFTING);
            if late || !self.pass(&mut field, fights.min(MAX_TO_SIFT))? {
                return Ok(None);
            }
            let score = |trial: &Trial<G>| trial.prospect(self.side).score();
            field.sort_by(|a, b| score(b).total_cmp(&score(a)));
            field.truncate(field.len().div_ceil(2));
        }
        Ok(Some(field[0].choice))
    }

    /// Plays the same fights after each choice, and says whether there was time for all. If not
    /// they count for nothing, except to a choice that has no others.
    fn pass(&mut self, field: &mut [Trial<G>], fights: u64) -> Result<bool, SolveError> {
        self.seed += 1;
        let plan = Plan { fights, seed: self.seed, threads: 1 };
        let (began, time) = (self.began, self.time);
        let in_time = |_| began.elapsed() < time && (self.go_on)();
        let mut results = Vec::new();
        for trial in &*field {
            let mut position = self.position.clone();
            position.answers.push(Answer::Chose(trial.choice));
            let policy = SmartSide(self.side);
            results.push(observe_here(&position, &policy, &plan, Endings::default(), &in_time));
            if !in_time(0) {
                break;
            }
        }
        if !(self.go_on)() {
            return Err(SolveError::Cancelled);
        }
        let whole = results.len() == field.len() && results.iter().all(|it| it.fights() == fights);
        for (trial, endings) in field.iter_mut().zip(results) {
            if whole || trial.endings.fights() == 0 {
                Observer::<G>::merge(&mut trial.endings, endings);
            }
        }
        Ok(whole)
    }
}

struct Trial<G: Game> {
    choice: Choice<G>,
    endings: Endings,
}

impl<G: Game> Trial<G> {
    fn new(choice: Choice<G>) -> Self {
        Self { choice, endings: Endings::default() }
    }

    fn prospect(&self, side: Side) -> Prospect<G> {
        let chance =
            |it: Ending| Estimate::proportion(self.endings.0[it as usize], self.endings.fights());
        let (win, stalemate) = (chance(victory(side)), chance(Ending::Stalemate).value);
        Prospect { choice: self.choice, win: win.value, stalemate, margin: win.margin }
    }
}

/// How many fights had each ending.
#[derive(Default)]
struct Endings([u64; 3]);

impl Endings {
    fn fights(&self) -> u64 {
        self.0.iter().sum()
    }
}

impl<G: Game> Observer<G> for Endings {
    fn finish(&mut self, _: &G, _: &State<G>, finish: Finish) {
        self.0[finish.ending as usize] += 1;
    }

    fn merge(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(count, more)| *count += more);
    }
}

/// One side plays `smart`, and the other by its tactics.
struct SmartSide(Side);

impl<G: Game> Policy<G> for SmartSide {
    fn choose(&self, game: &G, state: &State<G>, ask: Ask<G>, _: &mut Memory) -> Choice<G> {
        let ours = state[ask.who].side == self.0;
        game.decide(state, ask, if ours { Tactics::Smart } else { game.roster().tactics(ask.who) })
    }
}
