//! The choice of a counter-action: the one that leaves the other's action worth least.

use fracas_engine::tactics::BestChoice;
use fracas_engine::{Ask, Choice, FighterId};
use fracas_grid::{Footprint, Square};

use super::Planner;
use super::sandbox::Act;
use crate::pwc::action::Blow;
use crate::pwc::{Action, Deed, Pwc, Question, State, Virtue};

impl Planner<'_> {
    #[inline]
    pub(super) fn meet(&mut self, blow: Blow) -> Option<Choice<Pwc>> {
        // The sandbox has nobody else for one who is caught in its own area to answer.
        if blow.by == blow.on {
            return None;
        }
        if !matches!(blow.action.deed, Deed::OpportunityAttack) {
            return self.answer(blow.by, blow.on, blow.action);
        }
        // It is an attack that has no momentum.
        self.answer(blow.by, blow.by, Action { deed: Deed::Attack(blow.on), ..blow.action })
    }

    /// An enemy is leaving its reach.
    pub(super) fn see_off(&mut self, enemy: FighterId, fleeing: bool) -> Option<Choice<Pwc>> {
        let virtue = Virtue::ALL.into_iter().find(|&it| !self.state[enemy].is_ready(it));
        self.answer(
            enemy,
            enemy,
            Action { deed: if fleeing { Deed::Flee } else { Deed::Move }, virtue },
        )
    }

    #[inline]
    fn answer(&mut self, by: FighterId, facing: FighterId, action: Action) -> Option<Choice<Pwc>> {
        let Self { game, state, ask, .. } = *self;
        let sides = [by, ask.who].map(|id| state[id].side);
        let prices = self.valuation.guarding_target(
            self.valuation.prices(sides[0]),
            sides,
            self.incoming(ask.who),
        );
        let mut actor =
            self.cache.stand_in(game, state, by, Some(facing)).among(game, state, [by, ask.who]);
        actor.condition = actor.condition.before(game, by, action).spending(game, by, action.deed);
        let (own, prices) = self.target([ask.who, by], prices, true);
        // The sandbox's mover takes one step, where this one may go as far as its Speed.
        let keeps_up = !matches!(action.deed, Deed::Move)
            || game.speed(state, ask.who) >= game.speed(state, by);
        // Nor has the sandbox any choke points.
        let holds_a_gap = self.valuation.fighters(sides[0]) > 1.0
            && state
                .board
                .as_ref()
                .is_some_and(|it| it.terrain().choke(it.footprint(ask.who).at).is_some());
        // If `smart` weighed this action, its lines are there already.
        let (ids, mut act) = ([by, ask.who], Act::new(game, &actor, action.deed, true));
        let mut lines = self.cache.lines(game, ids, [&actor, &own], act);
        if lines.iter().all(|it| it.action.virtue != action.virtue) {
            act = act.with(action.virtue);
            lines = self.cache.lines(game, ids, [&actor, &own], act);
        }
        let mut best = BestChoice { worth: f32::MIN, choice: None };
        for line in lines.iter().filter(|it| it.action.virtue == action.virtue) {
            let Some(action) =
                line.answer.map(|it| Action { deed: it.deed.aimed_at(ask.who), ..it })
            else {
                continue;
            };
            let goes_out = matches!(action.deed, Deed::CounterCharge | Deed::Pursue);
            if (matches!(action.deed, Deed::Pursue) && !keeps_up) || (goes_out && holds_a_gap) {
                continue;
            }
            best.offer(-prices.of(line), || {
                game.check_standing(state, ask, action.deed).ok()?;
                let square = match ask.question {
                    Question::Charged { blow, aim } if action.deed.moves() => {
                        Some(refuge(game, state, ask, blow.by, aim)?)
                    }
                    Question::Turn
                    | Question::Attacked(_)
                    | Question::Charged { .. }
                    | Question::Left { .. } => None,
                };
                Some(Some(Choice { action, square }))
            });
        }
        best.choice
    }
}

/// Where to fall back to: as far from the charger as still leaves it in range.
fn refuge(
    game: &Pwc,
    state: &State,
    ask: Ask<Pwc>,
    charger: FighterId,
    aim: Square,
) -> Option<Square> {
    let (board, mover) = (state.board.as_ref()?, game.mover(state, ask.who)?);
    let (here, charger) = (mover.here(), board.placed(charger, aim));
    let range = game.weapon(state, ask.who).range.max(2);
    let search = mover.flood(here.at, game.stride(state, ask.who, Deed::FallBack));
    let rank = |there: Footprint| {
        (board.terrain().reaches(there, charger, range), there.distance(charger))
    };
    let mut best = None;
    for &at in search.reached() {
        let rank = Some(rank(here.moved_to(at)));
        if rank >= best.map(|(rank, _)| rank)
            && mover.may_end(at)
            && game.may_end(state, ask, Deed::FallBack, at)
        {
            best = rank.zip(Some(at));
        }
    }
    best.map(|(_, at)| at)
}
