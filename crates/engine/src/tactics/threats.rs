//! Where each enemy could strike on its next turn.

use arrayvec::ArrayVec;
use fracas_grid::SquareSet;

use super::cache::Cache;
use super::map_cache::Zone;
use super::measures::Attack;
use super::stand_in::Sandboxed;
use super::surroundings::{Neighbour, Surroundings, spill};
use super::weights::Weights;
use crate::setup::Tactics;

pub(super) const MAX_THREATS: usize = 20;
pub(super) type Threats<'a> = ArrayVec<Threat<'a>, MAX_THREATS>;

/// One attack that an enemy could make.
pub(super) struct Threat<'a> {
    /// Where the chooser would be open to it, and to no better attack of that enemy's.
    pub(super) squares: SquareSet<'a>,
    /// Whether it is open to it where it stands.
    pub(super) is_here: bool,
    /// Whether the attack would be made anyway: at an ally, or with a shot that is only being saved.
    pub(super) is_shared: bool,
    /// Whether that enemy plays `basic`.
    pub(super) is_rash: bool,
    pub(super) damage: f32,
    /// The figures that must find room beside their target, or none for a shot.
    pub(super) figures: f32,
}

impl<'a, G: Sandboxed> Surroundings<'a, G> {
    /// Lists the threats to any square within `moves` of it.
    #[inline]
    pub(super) fn find_threats(
        &self,
        cache: &mut Cache<G>,
        weights: &Weights,
        moves: u8,
        threats: &mut Threats<'a>,
    ) {
        let here = self.own.figure;
        let spill = spill(self.own.figures as usize);
        let is_near = |it: &&Neighbour| {
            here.distance(it.figure) <= it.reach().saturating_add(moves).saturating_add(2 * spill)
        };
        for enemy in self.enemies.iter().filter(is_near) {
            let (terrain, first, mut has_others) = (self.terrain_for(enemy), threats.len(), false);
            let is_rash = self.game.roster().tactics(enemy.id) == Tactics::Basic;
            let mut add = |mut squares: SquareSet<'a>, damage, figures, runs_out: bool| {
                let earlier = &threats[first..];
                let is_here =
                    squares.meets(&self.own_squares) && !earlier.iter().any(|it| it.is_here);
                has_others |= !runs_out && squares.meets(&self.ours);
                squares.stretch(here.size - 1 + spill, spill);
                earlier.iter().for_each(|it| squares.remove(&it.squares));
                _ = threats.try_push(Threat {
                    squares,
                    is_here,
                    is_shared: runs_out,
                    is_rash,
                    damage,
                    figures,
                });
            };
            let [lasting, few] = [false, true]
                .map(|runs_out| enemy.attacks.iter().filter(move |it| it.runs_out == runs_out));
            for &Attack { reach, damage, runs_out } in lasting.chain(few) {
                let ([stride, range], figures) =
                    (enemy.move_and_range(reach), enemy.figures as f32);
                let mut from = |at, size| {
                    cache.map.zone(terrain, (&[at], size), Zone::Strikes { stride, range })
                };
                if range > 1 {
                    add(from(enemy.figure.at, enemy.figure.size), damage, 0.0, runs_out);
                    continue;
                }
                let mut share = 1.0;
                let body =
                    (enemy.figures > 2).then(|| from(self.board.bounds(enemy.id).middle(), 1));
                let squares = self.charge(cache, enemy, stride);
                // All of a mob can get to what its middle can, and only a part of it further.
                if let Some(mut body) = body {
                    body.keep(&squares);
                    add(body, damage, figures, false);
                    share = weights.vanguard.min(1.0);
                }
                add(squares, share * damage, share * figures, false);
            }
            threats[first..].iter_mut().for_each(|it| it.is_shared |= has_others);
        }
    }

    /// The squares beside those that an enemy can get to.
    #[inline]
    fn charge(&self, cache: &mut Cache<G>, enemy: &Neighbour, stride: u8) -> SquareSet<'a> {
        let (board, terrain, size) = (self.board, self.terrain_for(enemy), enemy.figure.size);
        // In the open it can go round an ally, which matters only to one who is hiding behind.
        let is_archer = cache.range(self.own.id) > 1;
        let screens = |&id| {
            let at = board.footprint(id).at;
            board.gap(id, enemy.id) <= stride && (is_archer || terrain.choke(at).is_some())
        };
        if stride == 0 || enemy.gait.flies() || !self.allies.iter().any(screens) {
            let zone = Zone::Strikes { stride, range: 1 };
            return cache.map.zone(terrain, (board.squares(enemy.id), size), zone);
        }
        let (starts, mut barred) =
            (SquareSet::of(terrain, board.squares(enemy.id).iter().copied()), self.ours.clone());
        barred.fit(size);
        let mut squares = starts.clone().flooded(size, &barred, stride);
        squares.remove(&self.theirs);
        squares.add(&starts);
        squares.stretch(1, size);
        squares
    }
}
