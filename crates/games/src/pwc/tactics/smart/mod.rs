//! `smart`: every deed is given a worth, less that of the virtue that it would exhaust, and the
//! best legal one is done. [`fracas_engine::evaluation`] explains the currency.

mod answer;
mod evaluation;
mod movement;
mod turn;

use evaluation::Evaluator;
use fracas_engine::evaluation::BestChoice;
use fracas_engine::{Ask, Choice};
use fracas_grid::Square;

use crate::pwc::{Action, Deed, Pwc, Question, State, Virtue};

#[inline(never)]
pub(in crate::pwc) fn decide(game: &Pwc, state: &State, ask: Ask<Pwc>) -> Choice<Pwc> {
    let evaluator = Evaluator::new(game, state);
    // Each of these is legal whenever nothing else is.
    let last_resort = match ask.question {
        Question::Turn => game.last_resort(state, ask.who),
        Question::Attacked(_) | Question::Charged { .. } => Deed::Defend,
        Question::Left { .. } => Deed::Pass,
    };
    let choice = Choice { action: game.at_best(state, ask.who, last_resort), square: None };
    let mut planner = Planner {
        game,
        state,
        ask,
        prices: evaluator.virtue_prices(ask.who),
        evaluator,
        best: BestChoice { worth: f64::MIN, choice },
    };
    match ask.question {
        Question::Turn => planner.take_turn(),
        Question::Attacked(blow) => planner.meet_attack(blow),
        Question::Charged { blow, aim } => planner.meet_charge(blow, aim),
        Question::Left { by, fleeing } => planner.see_off(by, fleeing),
    }
    planner.best.choice
}

/// One fighter, thinking over one question.
struct Planner<'a> {
    game: &'a Pwc,
    state: &'a State,
    ask: Ask<Pwc>,
    evaluator: Evaluator<'a>,
    /// What it would lose by exhausting each virtue now.
    prices: [f64; 3],
    best: BestChoice<Choice<Pwc>>,
}

impl Planner<'_> {
    /// Weighs a deed that goes nowhere, or else to its cheapest square.
    #[inline]
    fn weigh(&mut self, deed: Deed, worth: impl Fn(&Evaluator, Action) -> f64) {
        let Self { game, state, ask, .. } = *self;
        let square = || deed.moves().then(|| game.first_destination(state, ask, deed)).flatten();
        self.weigh_at(deed, square, worth);
    }

    /// Weighs a deed with each virtue that it could use.
    #[inline]
    fn weigh_at(
        &mut self,
        deed: Deed,
        square: impl FnOnce() -> Option<Square>,
        worth: impl Fn(&Evaluator, Action) -> f64,
    ) {
        let Self { game, state, ask, .. } = *self;
        if game.check_standing(state, ask, deed).is_err() {
            return;
        }
        let net = |action: Action| {
            worth(&self.evaluator, action)
                - action.virtue.map_or(0.0, |it| self.prices[it as usize])
        };
        let largest = game.at_best(state, ask.who, deed);
        let mut best = BestChoice { worth: net(largest), choice: largest };
        if game.may_vary(state, ask.who, largest) {
            let profile = game.profile(ask.who);
            let mut tried = profile.die(largest.virtue);
            for virtue in Virtue::ALL.into_iter().filter(|&it| state[ask.who].is_ready(it)) {
                let (action, die) =
                    (Action { deed, virtue: Some(virtue) }, profile.die(Some(virtue)));
                if die != profile.die(largest.virtue) && die != tried {
                    tried = die;
                    best.offer(net(action), || Some(action));
                }
            }
        }
        self.best.offer(best.worth, || {
            let square = square();
            (square.is_some() == deed.moves()).then_some(Choice { action: best.choice, square })
        });
    }
}
