//! Where to stand: whether to close in, to slip away, to come on or to wait.

use fracas_engine::FighterId;
use fracas_engine::tactics::{Ground, Liberty};
use fracas_grid::{Footprint, Square, SquareSet};

use super::{Choice, Planner};
use crate::acid_age::Action;

/// A move that brings a target into range.
pub(super) struct Closing {
    /// For a single creature. A mob is given an order instead.
    pub(super) step: Choice,
    /// What the square is worth.
    pub(super) place: f32,
    pub(super) figures: u32,
}

/// The squares, for a fighter that may move.
pub(super) struct Survey<'a> {
    ground: Ground<'a, crate::acid_age::AcidAge>,
    /// Those that any of its figures can get to.
    squares: SquareSet<'a>,
}

const fn go(action: Action, to: Square) -> Choice {
    Choice { action, square: Some(to) }
}

impl<'a> Planner<'a> {
    fn moving(&self) -> Action {
        if self.state.shared.spent.moved { Action::Run } else { Action::Move }
    }

    #[inline]
    pub(super) fn may_move(&self) -> bool {
        self.state.board.is_some() && !self.state.shared.spent.moved
    }

    #[inline(never)]
    fn survey(&mut self) -> Option<()> {
        let Self { game, state, who, .. } = *self;
        if self.survey.is_none() {
            let (board, stride) = (state.board.as_ref()?, game.stride(state, who, self.moving()));
            let ground = Ground::new(
                self.cache,
                (game, state, board),
                &self.valuation,
                who,
                game.speed(state, who),
            );
            let squares = ground.destinations(board.squares(who).iter().copied(), stride);
            self.survey = Some(Survey { ground, squares });
        }
        Some(())
    }

    /// Whether a fighter might be in range, now or `after_moving`, as far as distance tells.
    #[inline]
    pub(super) fn may_reach(&self, target: FighterId, range: u8, after_moving: bool) -> bool {
        let Self { game, state, who, .. } = *self;
        let Some(board) = &state.board else { return true };
        let stride = if after_moving { game.speed(state, who) } else { 0 };
        board.bounds(who).gap_to(&board.bounds(target)) <= range.saturating_add(stride)
    }

    /// The most of its figures that could have a fighter in range after a move.
    #[inline]
    pub(super) fn within_a_move(&self, target: FighterId, range: u8) -> u32 {
        let Self { game, state, who, .. } = *self;
        let Some(board) = &state.board else { return 0 };
        let (bounds, reach) = (board.bounds(target), range.saturating_add(game.speed(state, who)));
        let near = board.figures(who).filter(|&it| bounds.distance(it) <= reach).count() as u32;
        near.min(state[who].figures - u32::from(state[who].fresh))
    }

    /// The best move that would bring more figures into range than the `now` that are.
    #[inline]
    pub(super) fn closing(&mut self, target: FighterId, range: u8, now: u32) -> Option<Closing> {
        self.survey()?;
        let Survey { ground, squares } = self.survey.as_ref()?;
        let mut posts = ground.in_range(self.cache, target, range);
        posts.keep(squares);
        let figures = self.within_a_move(target, range).min(now + posts.len() as u32);
        let (to, place) = (figures > now).then(|| ground.best_of(&posts))??;
        // A mob that has the target in range already is as much in danger now.
        Some(Closing {
            step: go(Action::Move, to),
            place: if now > 0 { 0.0 } else { place },
            figures,
        })
    }

    /// The move after which a single creature has most of a fighter's figures in range, and how
    /// many, if that is more than `now`.
    pub(super) fn vantage(
        &mut self,
        target: FighterId,
        range: u8,
        now: u32,
    ) -> Option<(Closing, u32)> {
        self.survey()?;
        let (Survey { ground, squares }, board) =
            (self.survey.as_ref()?, self.state.board.as_ref()?);
        let count = |at| {
            let caught = |figure: &Footprint| {
                board.terrain().reaches(ground.here().moved_to(at), *figure, range)
            };
            board.figures(target).filter(caught).count() as u32
        };
        let mut posts = ground.in_range(self.cache, target, range);
        posts.keep(squares);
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
        self.survey()?;
        let (Survey { ground, squares }, stride) =
            (self.survey.as_ref()?, game.stride(state, who, self.moving()));
        if state[who].figures == 1 || (ground.is_advancing() && liberty != Liberty::Any) {
            return ground.best_move(self.cache, (squares, stride), liberty);
        }
        // A mob is out of reach only when its foremost figure is.
        ground.best_move(
            self.cache,
            (&ground.destinations([ground.here().at], stride), stride),
            liberty,
        )
    }

    /// With no attack to make from here, it moves or runs, or else waits.
    pub(super) fn weigh_approach(&mut self) {
        let (action, chosen) = (self.moving(), self.best.choice.map(|it| it.action));
        // A power that needs no move leaves the move for afterwards.
        let keeps_move =
            chosen.is_some_and(|it| !it.spends_move() && !matches!(it, Action::Draw(_)));
        let is_joined = self.survey.as_ref().is_some_and(|it| it.ground.is_joined());
        if self.state.board.is_some()
            && !(action == Action::Move && (keeps_move || (is_joined && chosen.is_some())))
        {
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
            state[who].figures > 2
                && self.cache.range(who) == 1
                && enemies.any(|it| self.may_reach(it, 1, false))
        };
        if !self.may_move() || state[who].guarding.is_some_and(|it| it != who) || is_locked() {
            return None;
        }
        let range = self.cache.range(who);
        let in_range = |it| {
            self.may_reach(it, range, false)
                && state.board.as_ref().is_some_and(|board| board.in_range(who, it, range))
        };
        let has_attacked = state[who].guarding.is_none() && game.enemies(state, who).any(in_range);
        let to = self
            .best_move(if has_attacked { Liberty::Any } else { Liberty::None })
            .map_or_else(|| self.find_a_shot(Action::Move), |it| it.0);
        to.map(|to| go(Action::Move, to))
    }

    /// Where no way leads to the enemy, it heads for a shot with its longest attack.
    fn find_a_shot(&self, action: Action) -> Option<Square> {
        let Self { game, state, who, .. } = *self;
        let (mover, stride) = (game.mover(state, who)?, game.stride(state, who, action));
        let way = mover.way_to(
            game.enemies(state, who),
            self.cache.range(who),
            game.speed(state, who),
        )?;
        let mut stops = way
            .back()
            .filter(|&(at, cost)| (1..=stride.into()).contains(&cost) && mover.may_end(at));
        stops.next().map(|(at, _)| at)
    }
}
