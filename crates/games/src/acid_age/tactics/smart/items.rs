//! Using up an item, in place of the move.

use fracas_engine::tactics::{BestChoice, best_aim};
use fracas_engine::{Caught, EffectRules, FighterId};

use super::sandbox::{Act, Means};
use super::{Choice, Planner, choice};
use crate::acid_age::Action;
use crate::acid_age::mob::{AttackWith, hostile};

/// An item would keep for another fight, so it has to be worth this much of an ordinary turn.
const THRIFT: f32 = 0.4;
/// The share of a shot's worth that goes with its aim.
const AIM: f32 = 0.4;

impl Planner<'_> {
    /// The best use of one, if that is worth more than the best plan so far has to gain by the move.
    #[inline(never)]
    pub(super) fn best_item(&mut self) -> Option<Choice> {
        let Self { game, state, who, .. } = *self;
        let side = state[who].side;
        let turn =
            self.valuation.turn(side, self.valuation.fire(side) / self.valuation.fighters(side));
        let is_joined = self.has_attack || self.incoming(who).blows > 0.0;
        let mut best = BestChoice { worth: THRIFT * turn + self.worth_of_the_move(), choice: None };
        for (nth, item) in game.carried(state, who).filter(|it| it.1.is_consumable()) {
            let may_use =
                |&id: &FighterId| game.legality(state, who, Action::Consume(nth, id)).is_ok();
            if !state.ids().any(|id| may_use(&id)) {
                continue;
            }
            let Some(area) = item.usage.area else {
                let targets =
                    state.ids().filter(may_use).filter(|&id| is_joined || hostile(state, who, id));
                for id in self.cache.shortlist(targets) {
                    let worth = self.weigh_item(nth, id);
                    best.offer(worth, || Some(Some(choice(Action::Consume(nth, id)))));
                }
                continue;
            };
            let range = game.changed_range(state, who, item.means());
            let worth = |Caught { id, .. }| Some([self.weigh_item(nth, id); 2]);
            if let Some((aim, worth)) =
                best_aim((game, state), (who, range, area), state.ids().filter(may_use), worth)
            {
                let action = Action::Consume(nth, aim.target);
                best.offer(worth, || Some(Some(Choice { action, square: aim.square })));
            }
        }
        best.choice
    }

    fn weigh_item(&mut self, nth: u8, target: FighterId) -> f32 {
        let Self { game, state, who, .. } = *self;
        let act = Act::new(Means::Item(nth), state[who].in_hand);
        let (act, prices) = match hostile(state, who, target) {
            true => (act.against(game, state, target), self.prices_against(target)),
            false => (act, self.prices_for(target)),
        };
        self.weigh(prices, act, state[who].figures, target, 1).0
    }

    fn worth_of_the_move(&self) -> f32 {
        let Self { game, state, who, .. } = *self;
        let is_aimed = |it| matches!(it, Action::Attack(id) if game.volley(state, who, id, AttackWith::weapon(state)).aimed);
        let share = match self.best.choice.map(|it| it.action) {
            Some(action) if action.spends_move() => 1.0,
            Some(action) if is_aimed(action) => AIM,
            Some(_) | None => 0.0,
        };
        share * self.best.worth.max(0.0)
    }
}
