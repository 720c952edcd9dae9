//! Shoving, netting and lying prone. Their worth lies in the map, which the sandbox lacks, so it is reckoned here.

use fracas_dice::Pool;
use fracas_engine::effects::Number;
use fracas_engine::{BRINK_DAMAGE, EffectRules, FighterId};
use fracas_grid::Gait;

use super::sandbox::{Act, Means};
use super::{Choice, Planner};
use crate::acid_age::Action;
use crate::acid_age::mob::{AttackWith, hostile};
use crate::acid_age::things::Task;

/// The dice of a check that are reckoned with.
const MAX_DICE: usize = 16;
/// A net is not counted on to hold for more turns than this.
const LONGEST_HOLD: f32 = 3.0;

/// The chance of each count of successes.
fn chances(pool: Pool) -> [f32; MAX_DICE + 2] {
    let (pool, mut weights) =
        (Pool { dice: pool.dice.min(MAX_DICE as u32), ..pool }, [0.0; MAX_DICE + 2]);
    pool.write_weights(&mut weights[..=pool.most() as usize]);
    weights.map(|it| it as f32)
}

impl Planner<'_> {
    fn fierce(&self, ids: [FighterId; 2]) -> [f32; MAX_DICE + 2] {
        chances(self.game.fierce_dice(self.state, ids, &[Task::Fierce]).together())
    }

    /// A shove is worth the fall that it may end in.
    #[inline(never)]
    pub(super) fn weigh_shoves(&mut self) {
        let Self { game, state, who, .. } = *self;
        let Some(board) =
            state.board.as_ref().filter(|_| game.terms.rules.scuffles && !game.profile(who).is_mob)
        else {
            return;
        };
        for target in game.enemies(state, who) {
            if !self.is_within(target, 1) || game.gait(state, target) != Gait::Walking {
                continue;
            }
            let Some(shove) = self.legal(Action::Shove(target)) else { continue };
            let falls =
                |&lead: &usize| board.shove(target, board.footprint(who), lead as i16).at_brink;
            let Some(lead) = (1..MAX_DICE).find(falls) else { continue };
            let (ours, theirs) = (self.fierce([who, target]), self.fierce([target, who]));
            let leads = |braced: usize| theirs[braced] * ours[braced + lead..].iter().sum::<f32>();
            let chance = (0..theirs.len() - lead).map(leads).sum::<f32>() * theirs[0];
            let worth = self.worth_of_damage(target, chance * BRINK_DAMAGE as f32);
            if worth > 0.0 && worth > self.best.worth {
                self.has_attack = true;
                self.best.offer(worth, || Some(Some(shove)));
            }
        }
    }

    /// At the rate of its own attack on that target, if it has one.
    fn worth_of_damage(&mut self, target: FighterId, damage: f32) -> f32 {
        let Self { game, state, who, .. } = *self;
        let pool = game.volley(state, who, target, AttackWith::ON_THE_MOVE).pool;
        let usual =
            pool.surviving(self.defense(target, game.wielded(state, who).means())).mean() as f32;
        let act =
            Act::new(Means::Weapon { moving: true }, state[who].in_hand).made_by(game, state, who);
        match self.weigh(self.prices_against(target), act, 1, target, u32::MAX) {
            (worth, true) if usual > 0.0 => worth * damage / usual,
            _ => self.valuation.turn(state[who].side, damage),
        }
    }

    fn defense(&self, id: FighterId, means: fracas_engine::Means) -> u8 {
        let more = self.game.modifier(self.state, id, Number::Defense, means.against(self.who));
        self.game.defense(self.state, id, more)
    }

    /// Whether a fighter would have nobody to attack if it could not move, while one of the actor's allies has.
    fn is_worth_holding(&self, target: FighterId) -> bool {
        let Self { state, who, .. } = *self;
        let mut allies =
            state.standing().map(|it| it.0).filter(|&id| id != who && !hostile(state, who, id));
        hostile(state, who, target)
            && !self.has_enemy_within(target, self.range(target))
            && allies.any(|id| self.has_enemy_within(id, self.range(id)))
    }

    /// A net is worth the turns that it takes from an enemy.
    #[inline(never)]
    pub(super) fn weigh_nets(&mut self) {
        let Self { game, state, who, .. } = *self;
        let may_net = !game.profile(who).is_mob && game.held_by(state, who).is_none();
        for (nth, net) in game.carried(state, who).filter(|it| may_net && it.1.grapples()) {
            for target in game.enemies(state, who) {
                let cast = self.legal(Action::Net(nth, target));
                if cast.is_none()
                    || !self.is_worth_holding(target)
                    || game.immunity(state, target, game.grappled()).is_some()
                {
                    continue;
                }
                let dice = game.fierce_dice(state, [who, target], &[Task::Grappling, Task::Fierce]);
                let catches =
                    1.0 - chances(dice.together().surviving(self.defense(target, net.means())))[0];
                let turns = (1.0 / (1.0 - self.fierce([target, who])[0])).min(LONGEST_HOLD);
                let worth = catches
                    * turns
                    * self.valuation.turn(state[target].side, self.cache.fire(target));
                if worth > 0.0 && worth > self.best.worth {
                    self.has_attack = true;
                    self.best.offer(worth, || cast.map(Some));
                }
            }
        }
    }

    /// Whether it stays where it is, since to move would be to let go.
    #[inline]
    pub(super) fn keeps_hold(&self) -> bool {
        self.game.held_by(self.state, self.who).is_some_and(|it| self.is_worth_holding(it))
    }

    /// The fire that it can expect from afar, and from those who could come up within two moves.
    fn threats(&self) -> [f32; 2] {
        let Self { game, state, who, .. } = *self;
        let mut threats = [0.0; 2];
        for enemy in game.enemies(state, who) {
            let (range, speed) = (self.range(enemy), game.first(state, enemy).speed);
            let is_beside = state.board.is_some() && self.is_within(enemy, 1);
            let is_melee = range == 1 || is_beside;
            let is_near = match is_melee {
                true => self.is_within(enemy, speed.saturating_mul(2).max(1)),
                false => state.board.as_ref().is_none_or(|it| it.in_range(who, enemy, range)),
            };
            threats[usize::from(is_melee)] += f32::from(is_near) * self.cache.fire(enemy);
        }
        threats
    }

    /// Whatever has to come before a `step`: getting free, getting up, or getting down.
    #[inline(never)]
    pub(super) fn in_a_scuffle(&self, step: Option<Choice>) -> Option<Choice> {
        let Self { game, state, who, .. } = *self;
        let (spent, action) = (state.shared.spent, step.map(|it| it.action));
        let is_idle = !self.has_attack
            && action.is_none_or(|it| !matches!(it, Action::Use(..) | Action::Consume(..)));
        let first = if game.is_prone(state, who) {
            let [shots, blows] = self.threats();
            let is_stuck = is_idle && !spent.acted && state.board.is_some();
            let gets_up = (is_stuck && !self.keeps_hold()) || blows > shots || shots == 0.0;
            gets_up.then(|| self.legal(Action::StandUp)).flatten()
        } else {
            self.takes_cover(action).then(|| self.legal(Action::DropProne)).flatten()
        };
        let struggle =
            || (is_idle && game.is_grappled(state, who)).then(|| self.legal(Action::BreakFree))?;
        struggle().or(first).or(step)
    }

    /// Whether it is under fire, and will have made no use of its move when this action has ended its turn.
    fn takes_cover(&self, action: Option<Action>) -> bool {
        let Self { game, state, who, .. } = *self;
        if !game.terms.rules.scuffles || state.shared.spent.moved {
            return false;
        }
        let is_last = |action: Action| match state.board {
            Some(_) => {
                matches!(action, Action::Attack(id) if game.volley(state, who, id, AttackWith::weapon(state)).aimed)
            }
            None => action.spends_action() && action != Action::Leave,
        };
        // At Defense 0 nothing could end the fight.
        action.is_none_or(is_last)
            && matches!(self.threats(), [shots, 0.0] if shots > 0.0)
            && self.defense(who, fracas_engine::Means { tags: &[], range: 2 }) > 1
    }
}
