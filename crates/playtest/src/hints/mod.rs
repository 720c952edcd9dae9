//! Each option's chance of winning the fight: exact if there is time, and otherwise from playouts.

mod playouts;

use std::time::{Duration, Instant};

use fracas_dice::Budget;
use fracas_engine::fight::Audience;
use fracas_engine::view::Offer;
use fracas_engine::{Choice, FighterId, Game, Position, Square, legal_actions};
use fracas_games::{AnyFight, AnyPosition, with_position};
use schemars::JsonSchema;
use serde::Serialize;

use self::playouts::Playouts;
use crate::best::{Prospect, TIE, asked, solve_options};
use crate::budget::{BudgetMeter, SolveError};
use crate::estimate::Estimate;

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Hints {
    /// If so, the chooser's side plays `best` from then on. If not, it plays `smart`. Either way
    /// the other side follows its tactics.
    pub exact: bool,
    /// How many fights each option's chances rest on, if they are not exact.
    pub playouts: u64,
    /// No option has a wider margin than this, if it had all of those playouts.
    pub margin: f64,
    /// In the order of the offers. In a vast fight there may not be time to try them all, or any.
    pub options: Vec<Hint>,
}

/// How the fight ends, for the chooser's side, if it takes one offer.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Hint {
    pub offer: String,
    /// The best that was found of the offer's squares.
    pub square: Option<Square>,
    pub win: f64,
    pub stalemate: f64,
    /// How far `win` may be out, 19 times in 20.
    pub margin: f64,
    /// No other option scores more, counting a stalemate as half a win.
    pub best: bool,
}

/// What a fight is asking. It holds nothing of the journal, so it is cheap to take elsewhere.
pub struct Decision {
    position: AnyPosition,
    asked: Option<FighterId>,
    offers: Vec<Offer>,
}

impl Decision {
    pub fn of(fight: &AnyFight, audience: Audience) -> Self {
        let (position, asked) = (fight.position_for(audience), fight.prompt().fighter());
        Self { position, asked, offers: fight.offers() }
    }

    /// Hints for whoever is being asked to choose, in one to five seconds. It fails only if `go_on`
    /// returns false.
    pub fn hints(&self, go_on: &dyn Fn() -> bool) -> Result<Hints, SolveError> {
        self.hints_within(Budget::times(0.15), Duration::from_secs(1), go_on)
    }

    /// The same, in about `time` if that is enough. Solving may take `budget` and half the time,
    /// and playouts the rest.
    pub fn hints_within(
        &self,
        budget: Budget,
        time: Duration,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Hints, SolveError> {
        with_position!(&self.position, it => advise(self, it, budget, time, go_on))
    }
}

fn advise<G: Game>(
    decision: &Decision,
    position: &Position<G>,
    budget: Budget,
    time: Duration,
    go_on: &dyn Fn() -> bool,
) -> Result<Hints, SolveError> {
    let asking = asked(position, position.answers.len());
    let asking = asking.filter(|(_, ask)| Some(ask.who) == decision.asked);
    let Some((state, ask)) = asking else { return Ok(Hints::default()) };
    let (game, side, offers) = (&*position.game, state[ask.who].side, &decision.offers);
    let id = |action| game.offer(&state, ask.who, action);
    // With the hidden revealed or gone, the position may allow what the fight does not.
    let choices = |action| {
        let name = id(action);
        let offer = offers.iter().find(|it| it.refused.is_none() && it.id == name)?;
        let squares = game.squares(&state, ask, action).into_iter();
        let mut squares: Vec<_> =
            squares.filter(|it| offer.squares.contains(it)).map(Some).collect();
        squares.extend(offer.squares.is_empty().then_some(None));
        let choices = squares.into_iter().map(|square| Choice { action, square });
        Some(choices.collect::<Vec<_>>())
    };
    let mut choices: Vec<_> =
        legal_actions(game, &state, ask).into_iter().flat_map(choices).collect();
    choices.retain(|squares| !squares.is_empty());
    if choices.is_empty() {
        return Ok(Hints::default());
    }

    let began = Instant::now();
    let in_time = || began.elapsed() < time / 2 && go_on();
    let solved =
        solve_options(position, side, &choices.concat(), &mut BudgetMeter::new(budget, &in_time));
    let exact = solved.is_ok();
    let (prospects, playouts) = match solved {
        Ok(prospects) => (prospects, 0),
        Err(_) => {
            let left = time.saturating_sub(began.elapsed()).max(time / 2);
            Playouts::new(position, side, left, go_on).compare(&state, ask, &choices)?
        }
    };

    let top = |all: &[Prospect<G>]| all.iter().map(Prospect::score).fold(0.0, f64::max) - TIE;
    let best = top(&prospects);
    let hint = |squares: &[Prospect<G>]| {
        let least = top(squares);
        squares.iter().find(|it| it.score() >= least).map(|it| Hint {
            offer: id(it.choice.action),
            square: it.choice.square,
            win: it.win,
            stalemate: it.stalemate,
            margin: it.margin,
            best: it.score() >= best,
        })
    };
    let by_offer = prospects.chunk_by(|a, b| a.choice.action == b.choice.action);
    let margin = if exact { 0.0 } else { Estimate::widest_margin(playouts) };
    Ok(Hints { exact, playouts, margin, options: by_offer.filter_map(hint).collect() })
}
