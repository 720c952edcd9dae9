//! Where to stand.

use arrayvec::ArrayVec;
use fracas_engine::FighterId;
use fracas_engine::evaluation::BestChoice;
use fracas_grid::{Footprint, Square, Way};

use super::{Choice, Planner};
use crate::acid_age::mob::{AttackWith, Volley};
use crate::acid_age::{Action, PowerEffect};

/// The most enemies that a retreat takes into account.
const MAX_DODGED: usize = 8;

const fn go(action: Action, to: Square) -> Choice {
    Choice { action, square: Some(to) }
}

impl Planner<'_> {
    /// The dice that it could hope for after a move, if they are more than it has `here`.
    #[inline]
    pub(super) fn after_closing(
        &self,
        target: FighterId,
        means: AttackWith,
        range: u8,
        here: Volley,
    ) -> Option<Volley> {
        let Self { game, state, who, .. } = *self;
        let board = state
            .board
            .as_ref()
            .filter(|_| self.may_move() && here.figures < state[who].figures)?;
        let (aim, reach) = (
            board.nearest(board.centre(who), target),
            range.saturating_add(game.speed(state, who)),
        );
        let near = board.figures(who).filter(|figure| figure.distance(aim) <= reach).count() as u32;
        // About as many as fit round the target.
        let room =
            if range == 1 { 4 * u32::from(aim.size) + 3 + state[target].figures } else { near };
        let figures = near.min(room);
        let full = (figures > here.figures).then(|| game.full_volley(state, who, means))?;
        let dice = (full.pool.dice * figures).div_ceil(full.figures.max(1));
        Some(Volley { pool: fracas_dice::Pool { dice, ..full.pool }, figures, ..full })
    }

    /// A single creature's cheapest move to within range of a fighter, standing or down.
    pub(super) fn step_within(&self, target: FighterId, range: u8) -> Option<Choice> {
        let Self { game, state, who, .. } = *self;
        let (board, mover) = (state.board.as_ref()?, game.mover(state, who)?);
        // The downed have no figures, and their footprint is where they lie.
        let aims = board.figures(target).chain([board.footprint(target)]);
        let in_range = |there| board.reaches_or_lying(there, target, range);
        let to = mover.step_to(game.speed(state, who), aims, range, in_range)?;
        (to != mover.here().at).then_some(go(Action::Move, to))
    }

    /// The square from which a single creature has most of a fighter's figures in range, and how
    /// many, if that is more than now.
    pub(super) fn best_vantage(&self, target: FighterId, range: u8) -> Option<(Square, u32)> {
        let Self { game, state, who, .. } = *self;
        let (board, mover) = (state.board.as_ref()?, game.mover(state, who)?);
        let (here, speed) = (mover.here(), game.speed(state, who));
        let count = |at| {
            let caught =
                |figure: &Footprint| board.terrain().reaches(here.moved_to(at), *figure, range);
            board.figures(target).filter(caught).count() as u32
        };
        let (now, near) =
            (count(here.at), self.evaluator.gap(who, target)? <= speed.saturating_add(range));
        if !self.may_move() || game.profile(who).is_mob || !near || now == state[target].figures {
            return None;
        }
        let search = mover.flood(here.at, speed);
        let free = search.reached().iter().rev().filter(|&&at| mover.may_end(at));
        free.map(|&at| (at, count(at))).max_by_key(|it| it.1).filter(|it| it.1 > now)
    }

    /// The range of the attack that it would rather make, and can make every turn.
    fn favourite_range(&self) -> u8 {
        let Self { game, state, who, .. } = *self;
        let mut best = BestChoice { worth: 0.0, choice: 1 };
        let mut offer = |means, range| {
            // Of equals, the longer.
            let worth = game.full_volley(state, who, means).pool.mean() + f64::from(range) / 1000.0;
            best.offer(worth, || Some(range));
        };
        for (nth, weapon) in (0..).zip(&game.first(state, who).weapons) {
            offer(AttackWith { power: None, moving: false, drawn: Some(nth) }, weapon.range);
        }
        let powers = game.profile(who).powers.iter().filter(|it| it.range > 0 && it.willpower == 0);
        for power in powers.filter(|it| it.effect == PowerEffect::Attack) {
            offer(power.into(), power.range);
        }
        best.choice
    }

    /// The way to an enemy that it can hurt, if need be with a longer weapon than it would like.
    fn way_in(&self, stride: u8) -> Option<Way<'_>> {
        let Self { game, state, who, .. } = *self;
        let mover = game.mover(state, who).filter(|_| stride > 0)?;
        let has_powers = !game.profile(who).powers.is_empty();
        let hurtable = move |&it: &FighterId| game.defense_if(state, it, false, false) > 0;
        let any = game.enemies(state, who).any(|it| hurtable(&it));
        let targets =
            game.enemies(state, who).filter(move |it| hurtable(it) || (has_powers && !any));
        targets.clone().next()?;
        let (range, speed) = (self.favourite_range(), game.speed(state, who));
        let way = mover.way_to(targets.clone(), range, speed)?;
        let longest = game.first(state, who).weapons.iter().map(|it| it.range).max()?;
        if way.arrives || longest <= range {
            Some(way)
        } else {
            mover.way_to(targets, longest, speed)
        }
    }

    /// Whether an enemy could strike there on its next turn, as far as distance tells.
    fn exposed(&self, there: Footprint, margin: u8) -> bool {
        let Self { game, state, who, .. } = *self;
        state.board.as_ref().is_some_and(|board| {
            game.enemies(state, who).any(|enemy| {
                there.distance(board.nearest(there, enemy))
                    <= self.evaluator.reach(enemy).saturating_add(margin)
            })
        })
    }

    /// Moves or runs toward the enemy. It stops short of the enemy's reach if that is still a step
    /// forward, so that the first blow is its own, and yet two who both do so must meet.
    pub(super) fn close_in(&self) -> Option<Choice> {
        let Self { game, state, who, .. } = *self;
        let (mover, is_mob) = (game.mover(state, who)?, game.profile(who).is_mob);
        let action = if self.may_move() { Action::Move } else { Action::Run };
        let (stride, speed) = (game.stride(state, who, action), game.speed(state, who));
        let way = self.way_in(stride)?;
        let length = way.back().next()?.1;
        let mut stops = way
            .back()
            .filter(|&(at, cost)| (1..=stride.into()).contains(&cost) && mover.may_end(at));
        // A mob spills over the square that it is sent to.
        let safe =
            |&(at, _): &(Square, u16)| !self.exposed(mover.here().moved_to(at), is_mob.into());
        let furthest = stops.next();
        if way.arrives && furthest.is_some_and(|it| !safe(&it)) {
            if let Some((to, _)) = stops.find(safe) {
                return Some(go(action, to));
            }
            let start = way.back().last()?;
            if action == Action::Run && (length <= speed.into() || safe(&start)) {
                return None;
            }
        }
        match (is_mob, action == Action::Run) {
            (false, _) => furthest.map(|(to, _)| go(action, to)),
            (true, true) => self.legal(Action::RunAt(way.target)),
            (true, false) => {
                self.legal(Action::Advance(way.target)).or(furthest.map(|it| go(action, it.0)))
            }
        }
    }

    /// With its action spent, it gets out of reach, or else makes sure of its next blow.
    pub(super) fn after_acting(&self) -> Option<Choice> {
        let Self { game, state, who, .. } = *self;
        if !self.may_move() {
            return None;
        }
        let reach = self.favourite_range().saturating_add(game.speed(state, who));
        if game.enemies(state, who).any(|enemy| self.evaluator.gap(who, enemy) <= Some(reach)) {
            // A ward is defended only while its defender stays beside it.
            let retreat = state[who].guarding.is_none().then(|| self.retreat()).flatten();
            return retreat.map(|(to, _)| go(Action::Move, to));
        }
        self.close_in()
    }

    /// An archer gives up its aim, if being out of reach afterwards is worth more.
    pub(super) fn shoot_and_slip_away(&self, target: FighterId) -> Option<Choice> {
        let Self { game, state, who, .. } = *self;
        let shot = |means| game.volley(state, who, target, means);
        let shoots =
            self.may_move() && !game.first(state, who).weapon(state[who].in_hand).is_melee();
        let aimed = shoots.then(|| shot(AttackWith::weapon(state))).filter(|it| it.aimed)?;
        let worth = |volley: Volley| self.evaluator.attack(who, volley.pool, target, None);
        let dodged = self.retreat()?.1;
        (worth(shot(AttackWith::ON_THE_MOVE)) + dodged > worth(aimed))
            .then(|| self.legal(Action::ShootOnTheMove(target)))?
    }

    /// The square that most enemies cannot strike, from which it could still strike next turn, and
    /// the worth of the turns that they would lose.
    fn retreat(&self) -> Option<(Square, f64)> {
        let Self { game, state, who, .. } = *self;
        let (board, mover) = (state.board.as_ref()?, game.mover(state, who)?);
        let speed = game.speed(state, who);
        let dodgeable = game.enemies(state, who).filter_map(|enemy| {
            let (gap, reach) = (self.evaluator.gap(who, enemy)?, self.evaluator.reach(enemy));
            let escapable = gap <= reach && gap.saturating_add(speed) > reach;
            escapable.then(|| {
                (board.nearest(board.centre(who), enemy), reach, self.evaluator.turn(enemy))
            })
        });
        let threats: ArrayVec<_, MAX_DODGED> = dodgeable.take(MAX_DODGED).collect();
        let chief = threats.first()?.0;
        // A mob gathers round a square that its hindmost figure can get to.
        let from = board.figures(who).max_by_key(|figure| figure.distance(chief))?;
        let (own_reach, is_mob) =
            (self.favourite_range().saturating_add(speed), game.profile(who).is_mob);
        let mut best = BestChoice { worth: 0.0, choice: None };
        for &at in mover.flood(from.at, speed).reached().iter().filter(|&&at| mover.may_end(at)) {
            let there = from.moved_to(at);
            let dodged = threats.iter().filter(|&&(enemy, reach, _)| {
                there.distance(enemy) > reach.saturating_add(2 * u8::from(is_mob))
            });
            best.offer(dodged.map(|it| it.2).sum(), || {
                let in_touch =
                    threats.iter().any(|it| board.terrain().reaches(there, it.0, own_reach));
                (in_touch && board.holder(at).is_none_or(|_| at != from.at && !is_mob))
                    .then_some(Some(at))
            });
        }
        // Those who are dodged may turn on an ally instead.
        Some((best.choice?, best.worth / self.evaluator.strengths().fighters(state[who].side)))
    }
}
