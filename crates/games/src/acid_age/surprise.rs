//! `acid.stealth` and `acid.surprise`

use std::cmp::Reverse;

use fracas_engine::{Driver, EffectRules, FighterId, Scene, Side, StepResult};

use super::event::Event;
use super::sheet::Surprised;
use super::stat::Stat;
use super::turn::Step;
use super::{AcidAge, State};

impl Surprised {
    /// The side that is surprised without a roll.
    pub(super) const fn side(self) -> Option<Side> {
        match self {
            Self::Heroes => Some(Side::Heroes),
            Self::Foes => Some(Side::Foes),
            Self::Nobody | Self::Roll | Self::FoesRoll => None,
        }
    }
}

impl AcidAge {
    /// The first of a side's with the best Primal, and those dots.
    fn keenest(&self, state: &State, side: Side) -> Option<(FighterId, u8)> {
        let all = state.standing().filter(|it| it.1.side == side).filter_map(|(id, _)| {
            Some((id, self.living(state, id).map(|it| it.dots[Stat::Primal as usize]).max()?))
        });
        all.min_by_key(|it| Reverse(it.1))
    }
}

impl<D: Driver<AcidAge>> Step<'_, D> {
    /// Whether a side is surprised. If so the first round has its order, and initiative waits.
    #[inline(never)]
    pub(super) fn surprise(&mut self) -> StepResult<AcidAge, D, bool> {
        let game = self.game;
        let side = match game.terms.surprised {
            Surprised::Roll => self.sneak_up_on(Side::Foes)?,
            Surprised::FoesRoll => self.sneak_up_on(Side::Heroes)?,
            stated @ (Surprised::Nobody | Surprised::Heroes | Surprised::Foes) => stated.side(),
        };
        let Some(side) = side else { return Ok(false) };
        self.driver.note(Event::Surprises(side));
        for id in self.state.ids() {
            let is_caught = self.state[id].stands() && self.state[id].side == side;
            if is_caught && game.immunity(self.state, id, game.surprised()).is_none() {
                game.set_severity(self.state, id, game.surprised(), 1);
            }
        }
        let mut order = std::mem::take(&mut self.state.order);
        order.sort_unstable_by_key(|&id| (self.state[id].side == side, id));
        (self.state.order, self.state.shared.is_ambush) = (order, true);
        Ok(true)
    }

    /// The side that watches, if it is surprised.
    fn sneak_up_on(&mut self, watchers: Side) -> StepResult<AcidAge, D, Option<Side>> {
        let [Some(sneak), Some(watcher)] =
            [watchers.other(), watchers].map(|it| self.game.keenest(self.state, it))
        else {
            return Ok(None);
        };
        let mut roll = |(who, dots): (FighterId, u8), why| {
            self.check(who, (Stat::Primal, dots.into()), Scene::default(), why)
        };
        let stealth = roll(sneak, Event::Sneaks(sneak.0))?;
        if stealth > 0 && stealth > roll(watcher, Event::Watches(watcher.0))? {
            return Ok(Some(watchers));
        }
        self.driver.note(Event::Notice(watchers));
        Ok(None)
    }
}
