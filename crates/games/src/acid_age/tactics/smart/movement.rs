//! Where to stand: whether to close in, to slip away, to come on or to wait.

use fracas_engine::FighterId;
use fracas_engine::tactics::{Cache, Ground, Liberty};
use fracas_grid::{Footprint, Square, SquareSet};

use super::{Choice, Planner};
use crate::acid_age::{AcidAge, Action};

/// A move that brings a target into range.
pub(super) struct Closing {
    /// For a single creature. A mob is given an order instead.
    pub(super) step: Choice,
    /// What the square is worth.
    pub(super) place: f32,
    pub(super) figures: u32,
}

const fn go(action: Action, to: Square) -> Choice {
    Choice { action, square: Some(to) }
}

impl<'a> Planner<'a> {
    fn moving(&self) -> Action {
        if self.may_move() { Action::Move } else { Action::Run }
    }

    #[inline]
    pub(super) fn may_move(&self) -> bool {
        self.state.board.is_some()
            && !self.state.shared.spent.moved
            && self.may(Action::Move)
            && !self.keeps_hold()
    }

    /// The ground, and the cache that it works with.
    #[inline(never)]
    fn survey(&mut self) -> Option<(&Ground<'a, AcidAge>, &mut Cache<AcidAge>)> {
        let Self { game, state, who, .. } = *self;
        let place = (game, state, state.board.as_ref()?);
        let survey = || Ground::new(self.cache, place, &self.valuation, who, self.speed);
        Some((self.ground.get_or_insert_with(survey), self.cache))
    }

    #[inline]
    fn destinations(&mut self) -> Option<&SquareSet<'a>> {
        let (mover, speed) = (self.game.mover(self.state, self.who)?, self.speed);
        Some(self.destinations.get_or_insert_with(|| mover.reachable(speed)))
    }

    /// How many more of its figures could find room beside a fighter, after a move.
    #[inline]
    pub(super) fn room_beside(&mut self, target: FighterId) -> Option<u32> {
        let mut beside = self.state.board.as_ref()?.beside(target);
        beside.keep(self.destinations()?);
        Some(beside.len() as u32)
    }

    /// The squares in range of a fighter that any of its figures can move to.
    fn posts(&mut self, target: FighterId, range: u8) -> Option<SquareSet<'a>> {
        let (is_alone, speed) = (self.state[self.who].figures == 1, self.speed);
        let (ground, cache) = self.survey()?;
        let mut posts = ground.in_range(cache, target, range);
        match is_alone {
            true => posts.keep(ground.destinations(cache, speed)),
            false => posts.keep(self.destinations()?),
        }
        Some(posts)
    }

    /// Whether a fighter might be in range, as far as distance tells.
    #[inline]
    pub(super) fn is_within(&self, target: FighterId, range: u8) -> bool {
        self.state.board.as_ref().is_none_or(|it| it.gap(self.who, target) <= range)
    }

    /// Whether a fighter has any enemy within range and sight.
    #[inline]
    pub(super) fn has_enemy_within(&self, id: FighterId, range: u8) -> bool {
        let Self { game, state, .. } = *self;
        let board = state.board.as_ref();
        board.is_some_and(|board| game.enemies(state, id).any(|it| board.in_range(id, it, range)))
    }

    /// The most of its figures that could have a fighter in range after a move.
    #[inline]
    pub(super) fn within_a_move(&self, target: FighterId, range: u8) -> u32 {
        let Self { state, who, .. } = *self;
        let Some(board) = &state.board else { return 0 };
        let (bounds, reach) = (board.bounds(target), range.saturating_add(self.speed));
        let near = board.figures(who).filter(|&it| bounds.distance(it) <= reach).count() as u32;
        near.min(state[who].figures - u32::from(state[who].fresh))
    }

    /// The best move that would bring more figures into range than the `now` that are.
    #[inline]
    pub(super) fn closing(&mut self, target: FighterId, range: u8, now: u32) -> Option<Closing> {
        let posts = self.posts(target, range)?;
        let figures = self.within_a_move(target, range).min(now + posts.len() as u32);
        let (to, place) = (figures > now).then(|| self.ground.as_ref()?.best_of(&posts))??;
        Some(Closing { step: go(Action::Move, to), place, figures })
    }

    /// The move after which a single creature has most of a fighter's figures in range, and how
    /// many, if that is more than `now`.
    pub(super) fn vantage(
        &mut self,
        target: FighterId,
        range: u8,
        now: u32,
    ) -> Option<(Closing, u32)> {
        let posts = self.posts(target, range)?;
        let (ground, board) = (self.ground.as_ref()?, self.state.board.as_ref()?);
        let count = |at| {
            let caught = |figure: &Footprint| {
                board.terrain().reaches(ground.here().moved_to(at), *figure, range)
            };
            board.figures(target).filter(caught).count() as u32
        };
        let most = posts.iter().map(count).max().filter(|&most| most > now)?;
        let (to, place) = ground.best_of(&SquareSet::of(
            board.terrain(),
            posts.iter().filter(|&at| count(at) == most),
        ))?;
        Some((Closing { step: go(Action::Move, to), place, figures: 1 }, most))
    }

    /// The best square to end on with no attack in view, or none if that is its own.
    #[inline]
    pub(super) fn best_move(&mut self, liberty: Liberty) -> Option<(Option<Square>, f32)> {
        let Self { game, state, who, .. } = *self;
        let starts = state.board.as_ref()?.squares(who);
        let stride = game.stride(state, who, self.moving());
        let (ground, cache) = self.survey()?;
        // A mob is out of reach only when its foremost figure is.
        let squares = match starts.len() > 1 && ground.is_advancing() && liberty != Liberty::Any {
            true => ground.destinations_from(starts.iter().copied(), stride),
            false => ground.destinations(cache, stride),
        };
        ground.best_move(cache, (&squares, stride), liberty)
    }

    /// With no attack to make from here, it moves or runs, or else waits.
    pub(super) fn weigh_approach(&mut self) {
        let (action, chosen) = (self.moving(), self.best.choice.map(|it| it.action));
        // A power that needs no move leaves the move for afterwards.
        let keeps_move = chosen
            .is_some_and(|it| !it.spends_move() && !matches!(it, Action::Draw(_) | Action::Drop));
        let is_joined = self.ground.as_ref().is_some_and(Ground::is_joined);
        let is_needless = match action == Action::Move {
            true => keeps_move || (is_joined && chosen.is_some()),
            // It has chosen its square already, and can attack from there on its next turn.
            false => {
                self.has_enemy_within(self.who, self.range(self.who).saturating_add(self.speed))
            }
        };
        if self.state.board.is_some() && !is_needless && !self.keeps_hold() {
            let (to, place) = self
                .best_move(if action == Action::Move { Liberty::None } else { Liberty::ToStay })
                .unwrap_or_else(|| (self.find_a_shot(action), 0.0));
            self.best.offer(place, || Some(to.map(|to| go(action, to))));
        }
    }

    /// With its action spent, it takes the best square that it can get to.
    pub(super) fn after_acting(&mut self) -> Option<Choice> {
        let Self { game, state, who, .. } = *self;
        // A ward is defended only while its defender stays beside it, and a mob holds to its melee.
        let is_locked = || {
            let mut enemies = game.enemies(state, who);
            state[who].figures > 1
                && self.range(who) == 1
                && enemies.any(|it| self.is_within(it, 1))
        };
        if !self.may_move() || state[who].guarding.is_some_and(|it| it != who) || is_locked() {
            return None;
        }
        let has_attacked =
            state[who].guarding.is_none() && self.has_enemy_within(who, self.range(who));
        // One who is safe where it shoots from stays there.
        if has_attacked && self.incoming(who).blows == 0.0 {
            return None;
        }
        let to = self
            .best_move(if has_attacked { Liberty::Any } else { Liberty::None })
            .map_or_else(|| self.find_a_shot(Action::Move), |it| it.0);
        to.map(|to| go(Action::Move, to))
    }

    /// Where no way leads to the enemy, it heads for a shot with its longest attack.
    fn find_a_shot(&self, action: Action) -> Option<Square> {
        let Self { game, state, who, .. } = *self;
        let (mover, stride) = (game.mover(state, who)?, game.stride(state, who, action));
        let way = mover.way_to(game.enemies(state, who), self.range(who), self.speed)?;
        let mut stops = way
            .back()
            .filter(|&(at, cost)| (1..=stride.into()).contains(&cost) && mover.may_end(at));
        stops.next().map(|(at, _)| at)
    }
}
