//! Where to end a turn that has no attack in view: nearer, with its allies, and where few can get at it.

use fracas_grid::{Square, SquareSet};

use super::cache::Cache;
use super::ground::{Danger, Ground};
use super::map_cache::{NO_WAY, Ways};
use super::posture::Posture;
use super::stand_in::Sandboxed;
use super::surroundings::Surroundings;
use super::valuation::BestChoice;

/// In the open, this many squares beside a fighter are no further from the enemy than it is.
const OPEN_FRONT: f32 = 5.0;
/// The least that progress counts for to a side that must advance. Creeping up a square at a time
/// can draw an enemy into a mistake, but nobody at a table would sit through it.
const HASTE: f32 = 0.5;
/// The worth of staying, to one who must advance and cannot. Any attack is better.
const STUCK: f32 = -100.0;
/// So near to the middle of its allies, it is with them.
const CLOSE_ORDER: f32 = 1.5;

/// How free a move is of its side's posture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Liberty {
    /// It is the turn's move, and the turn has no attack.
    None,
    /// It is a further move, which need not be made.
    ToStay,
    /// The turn has an attack.
    Any,
}

struct Approach<'a, G: Sandboxed> {
    ground: &'a Ground<'a, G>,
    ways: Ways<'a>,
    /// The middle of its allies.
    middle: Option<Square>,
    /// What the enemy's blows would cost it together, and the figures that would deal them, if it
    /// could keep them off at a choke point.
    onslaught: Option<(f32, f32)>,
}

impl<G: Sandboxed> Ground<'_, G> {
    /// What it would give up by leaving its square.
    #[inline]
    pub(super) fn cover_here(&self, cache: &mut Cache<G>) -> f32 {
        let (here, terrain) = (self.here().at, self.around.board.terrain());
        terrain
            .choke(here)
            .map_or(0.0, |_| Approach::new(self, cache).cover(here, self.danger_here()))
    }

    /// The best of some squares, and what it gains by going there. With no square, it is best to
    /// stay. It gives nothing if no way leads to the enemy on foot.
    #[inline]
    pub fn best_move(
        &self,
        cache: &mut Cache<G>,
        (squares, stride): (&SquareSet, u8),
        liberty: Liberty,
    ) -> Option<(Option<Square>, f32)> {
        let (Surroundings { board, own, .. }, approach) =
            (&self.around, Approach::new(self, cache));
        let (here, ways) = (own.figure.at, &approach.ways);
        let cost = board
            .squares(own.id)
            .iter()
            .map(|&at| ways.cost(at))
            .min()
            .filter(|&it| it != NO_WAY)?;
        let range = own.attacks.iter().map(|it| u16::from(it.reach.range)).max().unwrap_or(1);
        // Far from the enemy nothing is gained by creeping.
        let far =
            if self.is_advancing() { self.around.edge(own.id).max(range) + 2 } else { NO_WAY };
        let progress = self.weights.progress + if self.is_advancing() { HASTE } else { 0.0 };
        // Nor by a further move, once the next will bring it into range.
        let goal = if liberty == Liberty::ToStay { own.reach().into() } else { range };
        let to_go = |cost: u16| {
            let near = progress * f32::from(cost.max(goal));
            self.per_square * (near + f32::from(cost.saturating_sub(far)))
        };
        let (danger, start) = (self.danger_here(), to_go(cost));
        let stay = self.worth_here(1.0) + approach.worth(here, danger);
        let must_move =
            liberty == Liberty::None && self.is_advancing() && !self.around.may_wait(ways);
        // Without an attack it may at most close ranks or take cover, or it could be chased for ever.
        let may_fall_back = |at: Square| match self.posture {
            _ if liberty == Liberty::Any => true,
            Posture::Holding | Posture::Outshooting => {
                approach.middle.is_some_and(|it| at.spread(it) < here.spread(it))
                    || (danger.cost() == 0.0 && approach.front(at) < approach.front(here))
            }
            Posture::Advancing | Posture::Outshot => false,
            Posture::Melee => true,
        };
        let mut best = BestChoice { worth: if must_move { STUCK } else { stay }, choice: None };
        let most = start - to_go(cost.saturating_sub(stride.into()))
            + approach.onslaught.map_or(0.0, |it| it.0 + self.inertia());
        self.search(squares, (most, 1.0), &mut best, |at, danger| {
            let there = ways.cost(at);
            (there < cost || may_fall_back(at))
                .then(|| approach.worth(at, danger) + start - to_go(there))
        });
        Some((best.choice, best.worth - stay))
    }
}

impl<'a, G: Sandboxed> Approach<'a, G> {
    #[inline]
    fn new(ground: &'a Ground<G>, cache: &'a mut Cache<G>) -> Self {
        let Surroundings { game, state, board, own, allies, enemies, .. } = &ground.around;
        let middles =
            allies.iter().map(|&id| <[u8; 2]>::from(board.bounds(id).middle()).map(usize::from));
        let middle = middles.reduce(|a, b| [a[0] + b[0], a[1] + b[1]]);
        let middle = middle.map(|sum| sum.map(|it| (it / allies.len()) as u8).into());

        let blows = enemies.iter().filter_map(|enemy| {
            let damage = enemy.attacks.iter().find(|it| !it.is_shot())?.damage;
            Some((ground.per_blow * damage, enemy.figures as f32))
        });
        let onslaught = blows.fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        // A choke point is no help to a mob, a large creature or an archer.
        let is_small = own.figures == 1 && own.figure.size == 1 && cache.range(own.id) == 1;
        let may_hold = is_small && onslaught.1 > 1.0 && !ground.is_advancing();
        let onslaught = may_hold.then_some(onslaught);

        let Cache { map, ratings, .. } = cache;
        let can_be_hurt = |id: fracas_grid::FighterId| ratings[id.index()].can_be_hurt;
        let hostile =
            state.standing().map(|it| it.0).filter(|&id| game.is_hostile(state, own.id, id));
        let is_choosy = hostile.clone().any(can_be_hurt);
        let goals = hostile.filter(|&id| !is_choosy || can_be_hurt(id)).map(|id| {
            enemies.iter().find(|it| it.id == id).map_or(board.footprint(id), |it| it.figure)
        });
        Self {
            ground,
            ways: map.ways(ground.around.terrain_for(own), own.figure.size, goals),
            middle,
            onslaught,
        }
    }

    /// What its cover and its allies add to a square.
    #[inline(always)]
    fn worth(&self, at: Square, danger: Danger) -> f32 {
        let ground = self.ground;
        let apart = self.middle.map_or(0.0, |middle| (middle.spread(at) as f32).sqrt());
        self.cover(at, danger)
            - ground.per_square * ground.weights.together * (apart - CLOSE_ORDER).max(0.0)
    }

    /// The blows that a choke point keeps off, now and later.
    #[inline(always)]
    fn cover(&self, at: Square, danger: Danger) -> f32 {
        let (front, Some((blows, figures))) = (self.front(at), self.onslaught) else { return 0.0 };
        let kept_off = |figures: f32| (1.0 - front / figures.min(OPEN_FRONT)).max(0.0);
        if front >= figures.min(OPEN_FRONT) {
            return 0.0;
        }
        // It is as good a place to settle as its own.
        let settling = if at == self.ground.here().at { 0.0 } else { self.ground.inertia() };
        settling + danger.blows * kept_off(danger.figures) + blows * kept_off(figures)
    }

    /// How many squares beside one are open to the enemy.
    #[inline(always)]
    fn front(&self, at: Square) -> f32 {
        let Surroundings { board, allies, .. } = &self.ground.around;
        let can_fill = |width| usize::from(width) <= allies.len() + 1;
        let is_held = self.onslaught.is_some() && board.terrain().choke(at).is_some_and(can_fill);
        if is_held { self.narrow_front(at) } else { OPEN_FRONT }
    }

    fn narrow_front(&self, at: Square) -> f32 {
        let (terrain, cost) = (self.ground.around.board.terrain(), self.ways.cost(at));
        let faces = |&it: &Square| it != at && self.ways.cost(it) < cost;
        let beside = terrain.around(self.ground.here().moved_to(at), 1);
        (beside.filter(faces).count() as f32).clamp(1.0, OPEN_FRONT)
    }
}
