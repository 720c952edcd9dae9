//! One fighter on a map, and the nearest of its allies and enemies.

use arrayvec::ArrayVec;
use fracas_grid::{Board, FighterId, Footprint, Gait, SquareSet, Terrain};

use super::cache::Cache;
use super::measures::{Attacks, TURNS};
use super::stand_in::{Sandboxed, StandIn};
use crate::game::{EffectRules, Reach};
use crate::state::State;

/// The nearest of each side that a fighter takes into account.
const MAX_NEIGHBOURS: usize = 10;

pub(super) struct Surroundings<'a, G: Sandboxed> {
    pub(super) game: &'a G,
    pub(super) state: &'a State<G>,
    pub(super) board: &'a Board,
    pub(super) own: Neighbour,
    pub(super) allies: ArrayVec<FighterId, MAX_NEIGHBOURS>,
    pub(super) enemies: ArrayVec<Neighbour, MAX_NEIGHBOURS>,
    /// The squares held by itself, by its allies and by its enemies.
    pub(super) own_squares: SquareSet<'a>,
    pub(super) ours: SquareSet<'a>,
    pub(super) theirs: SquareSet<'a>,
}

/// A fighter, and what it could do on its next turn.
pub(super) struct Neighbour {
    pub(super) id: FighterId,
    /// For a mob, the figure that is nearest to the other side.
    pub(super) figure: Footprint,
    pub(super) figures: u32,
    pub(super) stride: u8,
    pub(super) gait: Gait,
    /// With the damage of all its figures.
    pub(super) attacks: Attacks,
    /// It has to lose this round's turn first.
    pub(super) is_late: bool,
}

impl Neighbour {
    /// How far it could move before an attack, and the range of that.
    #[inline]
    pub(super) fn move_and_range(&self, Reach { range, moves }: Reach) -> [u8; 2] {
        [self.stride * u8::from(moves), range]
    }

    /// How far away it could strike.
    #[inline]
    pub(super) fn reach(&self) -> u8 {
        let reaches = self.attacks.iter().map(|it| self.move_and_range(it.reach));
        reaches.map(|[stride, range]| range.saturating_add(stride)).max().unwrap_or(0)
    }
}

/// How far a mob spills past the square that it is sent to.
#[inline]
pub(super) fn spill(figures: usize) -> u8 {
    (figures.isqrt() / 2).min(4) as u8
}

impl<G: Sandboxed> Cache<G> {
    /// A fighter as it is `seen_by` another, who is taken to have gone from where it stands.
    #[inline(never)]
    pub(super) fn neighbour(
        &mut self,
        (game, state): (&G, &State<G>),
        (id, figure): (FighterId, Footprint),
        seen_by: FighterId,
    ) -> Neighbour {
        let stand_in = self.stand_in(game, state, id, None);
        let (measured, figures) = (self.measured(&stand_in), stand_in.body.figures);
        let mut attacks = self.offence(game, &measured, TURNS).attacks;
        // A lost turn only puts them off. To sprint in on the strength of it is to be surrounded.
        let is_late = attacks.is_empty() && measured.is_yet_to_act;
        if is_late {
            attacks =
                self.offence(game, &StandIn { is_yet_to_act: false, ..measured }, TURNS).attacks;
        }
        attacks
            .iter_mut()
            .for_each(|it| it.damage *= figures as f32 / measured.body.figures as f32);
        let (stride, gait) = (game.stride(state, id, seen_by), game.gait(state, id));
        Neighbour { id, figure, figures, stride, gait, attacks, is_late }
    }
}

impl<'a, G: Sandboxed> Surroundings<'a, G> {
    /// Where it could come down, if it flies and its own side were out of the way.
    #[inline(never)]
    pub(super) fn landings(&self) -> SquareSet<'a> {
        let Neighbour { figure: Footprint { size, .. }, gait, .. } = self.own;
        let mut taken = self.theirs.clone();
        taken.fit(size);
        let mut squares = SquareSet::footing(
            self.board.terrain().crossed_by(if gait.swims() { gait } else { Gait::Walking }),
            size,
        );
        squares.remove(taken);
        squares
    }

    /// The map as a fighter's gait finds it.
    #[inline]
    pub(super) fn terrain_for(&self, fighter: &Neighbour) -> &'a Terrain {
        self.board.terrain().crossed_by(fighter.gait)
    }

    #[inline]
    pub(super) fn new(
        cache: &mut Cache<G>,
        game: &'a G,
        state: &'a State<G>,
        board: &'a Board,
        who: FighterId,
    ) -> Self {
        let [mut own_squares, mut ours, mut theirs] =
            [(); 3].map(|()| SquareSet::empty(board.terrain()));
        let [mut allies, mut enemies] = [(); 2].map(|()| ArrayVec::<_, MAX_NEIGHBOURS>::new());
        for (id, _) in state.standing() {
            let (list, squares) = match game.is_hostile(state, who, id) {
                _ if id == who => (None, &mut own_squares),
                true => (Some(&mut enemies), &mut theirs),
                false => (Some(&mut allies), &mut ours),
            };
            squares.cover(board.squares(id), board.piece(id).size);
            if let Some(list) = list
                && list.try_push(id).is_err()
                && let Some(furthest) = list.iter_mut().max_by_key(|it| board.gap(who, **it))
                && board.gap(who, id) < board.gap(who, *furthest)
            {
                *furthest = id;
            }
        }
        let middle = Footprint { at: board.bounds(who).middle(), size: 1 };
        let enemies = enemies.iter().map(|&id| (id, board.nearest(middle, id)));
        let enemies: ArrayVec<_, MAX_NEIGHBOURS> =
            enemies.map(|it| cache.neighbour((game, state), it, who)).collect();
        let nearest = enemies.iter().map(|it| it.figure).min_by_key(|&it| middle.distance(it));
        let foremost = board.nearest(nearest.unwrap_or(middle), who);
        let own = cache.neighbour((game, state), (who, foremost), who);
        Self { game, state, board, own, allies, enemies, own_squares, ours, theirs }
    }
}
