//! An item or a spell with an area, which is worth the sum of what it does to each whom it catches.

use fracas_engine::tactics::best_aim;
use fracas_engine::{Ask, Caught};

use super::Planner;
use super::turn::{Plan, Weighed};
use crate::pwc::{Action, Deed};

impl Planner<'_> {
    #[inline(never)]
    pub(super) fn weigh_area(&mut self, plan: &mut Plan, deed: Deed, area: u8) -> Option<()> {
        let Self { game, state, ask: ask @ Ask { who, .. }, .. } = *self;
        game.check_allowed(state, ask, deed).ok()?;
        let (mut action, mut harms) = (game.at_best(state, who, deed), false);
        let targets =
            state.ids().filter(|&id| game.check_standing(state, ask, deed.aimed_at(id)).is_ok());
        let worth = |Caught { id, .. }| {
            let [first, further] =
                [false, true].map(|it| self.weigh_at(plan, deed.aimed_at(id), id, it));
            (action, harms) = (first?.action, harms || first?.harms);
            Some([first?.worth, further?.worth])
        };
        let (aim, worth) =
            best_aim((game, state), (who, game.range(state, who, deed), area), targets, worth)?;
        let harms = harms && aim.caught(game, state).any(|it| state[it.id].side != state[who].side);
        // It is never worse than doing nothing, as it may be with allies in the way.
        let action = Action { deed: deed.aimed_at(aim.target), ..action };
        (worth > self.idle(plan).worth)
            .then(|| self.offer_standing(plan, Weighed { action, worth, harms }, aim.square))
    }
}
