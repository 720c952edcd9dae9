//! Where each enemy could strike on its next turn, with everyone else where they are.

use arrayvec::ArrayVec;
use fracas_grid::{Board, FighterId, Flood, Footprint, SquareSet};

use super::cache::Cache;
use super::measures::{Offence, TURNS};
use super::stand_in::Sandboxed;
use super::valuation::Valuation;
use crate::game::Reach;
use crate::setup::Tactics;
use crate::state::State;

/// The nearest of each side that a fighter takes into account.
const MAX_NEIGHBOURS: usize = 10;
pub(super) const MAX_THREATS: usize = 20;
/// How far behind its foremost figures most of a mob is.
const MOB_DEPTH: u8 = 2;

/// A fighter near the one who is choosing.
pub(super) struct Neighbour {
    pub(super) id: FighterId,
    /// Its figure that is nearest.
    pub(super) figure: Footprint,
    pub(super) figures: u32,
    pub(super) stride: u8,
    /// An ally's are left out, and so is its stride.
    pub(super) attacks: ArrayVec<(Reach, f32), 3>,
}

impl Neighbour {
    /// How far away it could strike.
    #[inline]
    pub(super) fn reach(&self) -> u8 {
        let reach =
            |(it, _): &(Reach, f32)| it.range.saturating_add(self.stride * u8::from(it.moves));
        self.attacks.iter().map(reach).max().unwrap_or(0)
    }
}

impl<G: Sandboxed> Cache<G> {
    /// The attacks that a fighter could make on its next turn, with the damage of all its figures.
    #[inline(never)]
    pub(super) fn attacks(
        &mut self,
        game: &G,
        state: &State<G>,
        id: FighterId,
    ) -> ArrayVec<(Reach, f32), 3> {
        let stand_in = self.stand_in(game, state, id, None);
        let measured = self.measured(&stand_in);
        let Offence { mut attacks, .. } = self.offence(game, &measured, TURNS);
        let scale = stand_in.body.figures as f32 / measured.body.figures as f32;
        attacks.iter_mut().for_each(|it| it.1 *= scale);
        attacks
    }
}

/// One fighter on a map, and those around it.
pub(super) struct Surroundings<'a, G: Sandboxed> {
    pub(super) game: &'a G,
    pub(super) state: &'a State<G>,
    pub(super) board: &'a Board,
    pub(super) own: Neighbour,
    pub(super) allies: ArrayVec<Neighbour, MAX_NEIGHBOURS>,
    pub(super) enemies: ArrayVec<Neighbour, MAX_NEIGHBOURS>,
    /// The squares held by itself, by its allies and by its enemies.
    pub(super) own_squares: SquareSet<'a>,
    pub(super) ours: SquareSet<'a>,
    pub(super) theirs: SquareSet<'a>,
}

/// One attack that an enemy could make.
pub(super) struct Threat<'a> {
    /// Where the chooser would be open to it, and to no better attack of that enemy's.
    pub(super) squares: SquareSet<'a>,
    /// Whether it is open to it where it stands.
    pub(super) is_here: bool,
    /// Whether an ally is open to that enemy as well.
    pub(super) is_shared: bool,
    /// Whether that enemy plays `basic`.
    pub(super) is_rash: bool,
    pub(super) damage: f32,
    /// The figures that must find room beside their target, or none for a shot.
    pub(super) figures: f32,
}

impl<'a, G: Sandboxed> Surroundings<'a, G> {
    #[inline]
    pub(super) fn new(
        cache: &mut Cache<G>,
        game: &'a G,
        state: &'a State<G>,
        board: &'a Board,
        who: FighterId,
    ) -> Self {
        let (centre, empty) = (board.centre(who), || SquareSet::empty(board.terrain()));
        let blank = |id, figure| {
            let figures = board.squares(id).len() as u32;
            Neighbour { id, figure, figures, stride: 0, attacks: ArrayVec::new() }
        };
        let (own, allies, enemies) = (blank(who, centre), ArrayVec::new(), ArrayVec::new());
        let mut it = Self {
            game,
            state,
            board,
            own,
            allies,
            enemies,
            own_squares: empty(),
            ours: empty(),
            theirs: empty(),
        };
        for (id, _) in state.standing() {
            let (list, squares) = match game.is_hostile(state, who, id) {
                _ if id == who => (None, &mut it.own_squares),
                true => (Some(&mut it.enemies), &mut it.theirs),
                false => (Some(&mut it.allies), &mut it.ours),
            };
            board.figures(id).for_each(|figure| squares.cover(figure));
            let (Some(list), figure) = (list, board.nearest(centre, id)) else { continue };
            if list.try_push(blank(id, figure)).is_err()
                && let Some(furthest) = list.iter_mut().max_by_key(|it| centre.distance(it.figure))
                && centre.distance(figure) < centre.distance(furthest.figure)
            {
                *furthest = blank(id, figure);
            }
        }
        // A mob's place is that of its foremost figure.
        if it.own.figures > 1 {
            let enemy = it.enemies.iter().min_by_key(|it| centre.distance(it.figure));
            it.own.figure = board.nearest(enemy.map_or(centre, |it| it.figure), who);
        }
        for fighter in it.enemies.iter_mut().chain([&mut it.own]) {
            fighter.stride = game.stride(state, fighter.id, who);
            fighter.attacks = cache.attacks(game, state, fighter.id);
        }
        it
    }

    /// How far a mob spills past the square that it is sent to.
    #[inline]
    pub(super) fn spill(figures: u32) -> u8 {
        (figures.isqrt() / 2).min(4) as u8
    }

    /// The threats to any square within `moves` of it.
    #[inline]
    pub(super) fn threats(
        &self,
        cache: &mut Cache<G>,
        valuation: &Valuation,
        moves: u8,
    ) -> ArrayVec<Threat<'a>, MAX_THREATS> {
        let (terrain, here, spill) =
            (self.board.terrain(), self.own.figure, Self::spill(self.own.figures));
        let mut threats = ArrayVec::<Threat, MAX_THREATS>::new();
        for enemy in &self.enemies {
            if here.distance(enemy.figure)
                > enemy.reach().saturating_add(moves).saturating_add(2 * spill)
            {
                continue;
            }
            let (first, mut is_shared) = (threats.len(), false);
            let is_rash = self.game.roster().tactics(enemy.id) == Tactics::Basic;
            let mut add = |mut squares: SquareSet<'a>, damage, figures| {
                let earlier = &threats[first..];
                let is_here =
                    squares.meets(&self.own_squares) && !earlier.iter().any(|it| it.is_here);
                is_shared |= squares.meets(&self.ours);
                squares.stretch(here.size - 1 + spill, spill);
                earlier.iter().for_each(|it| squares.remove(&it.squares));
                _ = threats.try_push(Threat {
                    squares,
                    is_here,
                    is_shared,
                    is_rash,
                    damage,
                    figures,
                });
            };
            for &(Reach { range, moves }, damage) in &enemy.attacks {
                let stride = enemy.stride * u8::from(moves);
                if range > 1 {
                    let mut squares = cache.map.in_range(terrain, enemy.figure, range);
                    squares.grow(stride);
                    add(squares, damage, 0.0);
                    continue;
                }
                let share = valuation.weights.vanguard.min(1.0);
                let depth = if enemy.figures > 2 { MOB_DEPTH.min(stride) } else { 0 };
                self.charge(enemy, [stride - depth, depth], |squares, is_edge| {
                    let share = if is_edge { share } else { 1.0 };
                    add(squares, share * damage, share * enemy.figures as f32);
                });
            }
            threats[first..].iter_mut().for_each(|it| it.is_shared = is_shared);
        }
        threats
    }

    /// Gives the squares beside those that an enemy can get to: in the first part of its move, and
    /// then in the rest.
    #[inline]
    fn charge(
        &self,
        enemy: &Neighbour,
        [near, rest]: [u8; 2],
        mut each: impl FnMut(SquareSet<'a>, bool),
    ) {
        let (size, starts) = (enemy.figure.size, self.board.squares(enemy.id).iter().copied());
        let starts = SquareSet::of(self.board.terrain(), starts);
        let beside = |mut squares: SquareSet<'a>| {
            squares.stretch(1, size);
            squares
        };
        if near + rest == 0 {
            return each(beside(starts), false);
        }
        let mut barred = self.ours.clone();
        barred.fit(size);
        let (mut flood, mut reached) = (Flood::new(size, &starts, &barred), starts.clone());
        for (stride, is_edge) in [(near, false), (rest, true)] {
            if stride > 0 || !is_edge {
                flood.spread(stride, &mut reached);
                let mut free = reached.clone();
                free.remove(&self.theirs);
                free.add(&starts);
                each(beside(free), is_edge);
            }
        }
    }
}
