//! What each square is worth to a fighter who may end its turn there, beside the one that it is on.

use arrayvec::ArrayVec;
use fracas_grid::{Board, FighterId, Footprint, Square, SquareSet, bits};

use super::cache::Cache;
use super::map_cache::NO_WAY;
use super::posture::Posture;
use super::stand_in::Sandboxed;
use super::threats::{MAX_THREATS, Surroundings, Threat};
use super::valuation::{BestChoice, Valuation};
use super::weights::SquareWeights;
use crate::state::State;

/// A move must gain this share of a turn, so that nobody fidgets.
const INERTIA: f32 = 0.01;
/// Of squares that are otherwise equal, this makes the one straight ahead the best.
const EFFORT: f32 = 5e-4;
/// In the open, this many squares beside a fighter are no further from the enemy than it is.
const OPEN_FRONT: f32 = 5.0;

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

pub struct Ground<'a, G: Sandboxed> {
    around: Surroundings<'a, G>,
    posture: Posture,
    weights: SquareWeights,
    /// Each threat's damage has been turned into its cost.
    threats: ArrayVec<Threat<'a>, MAX_THREATS>,
    /// Where it could attack from on its next turn, and what that is worth: the best first.
    promises: ArrayVec<(SquareSet<'a>, f32), 3>,
    /// The middle of its allies.
    middle: Option<Square>,
    /// What its own turn is worth, and what the enemy's fighters in melee would cost it together.
    turn: f32,
    onslaught: (f32, f32),
    /// A turn's worth, for each square that it could move in one.
    per_square: f32,
}

impl<'a, G: Sandboxed> Ground<'a, G> {
    #[inline]
    pub fn new(
        cache: &mut Cache<G>,
        (game, state, board): (&'a G, &'a State<G>, &'a Board),
        valuation: &Valuation,
        who: FighterId,
        moves: u8,
    ) -> Self {
        let around = Surroundings::new(cache, game, state, board, who);
        let (posture, all) = (around.posture(cache, valuation), valuation.weights);
        let weights = match posture {
            Posture::Holding => all.holding,
            Posture::Advancing => all.advancing,
            Posture::Outshooting => all.outshooting,
            Posture::Outshot => all.outshot,
            Posture::Melee => all.melee,
        };
        let (side, own) = (state[who].side as usize, cache.strength(game, state, who));
        let usual = valuation.sides[side].might / valuation.sides[side].life;
        let [usual, appeal] =
            [usual, own.might / own.life].map(|it| it * valuation.per_might[side]);
        // What it has yet to spend falls with it.
        let best_attack = around.own.attacks.first().map_or(0.0, |it| it.1);
        let appeal = appeal
            + all.tempo * (best_attack - own.fire).max(0.0) * valuation.per_fire[side] / own.life;
        let shared = weights.sharing * appeal + all.fragility * (appeal - usual).max(0.0);
        let mut threats = around.threats(cache, valuation, moves);
        for threat in &mut threats {
            // A mob can waste no more than there is to kill.
            let damage = threat.damage.min(own.life.max(threat.damage / 2.0));
            let provoking = weights.provoking * if threat.is_rash { all.rashness } else { 1.0 };
            threat.damage = damage * if threat.is_shared { shared } else { provoking * appeal };
        }
        let melee = around.enemies.iter().filter_map(|enemy| {
            let (_, damage) = enemy.attacks.iter().find(|it| it.0.range <= 1)?;
            Some((weights.cover * appeal * damage, enemy.figures as f32))
        });
        // Narrow ground is no help to a mob, a large creature or an archer.
        let is_small =
            around.own.figures == 1 && around.own.figure.size == 1 && cache.range(who) == 1;
        let onslaught =
            melee.filter(|_| is_small).fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        let centres =
            around.allies.iter().map(|it| [it.figure.at.x, it.figure.at.y].map(usize::from));
        let middle = centres.reduce(|a, b| [a[0] + b[0], a[1] + b[1]]);
        let middle = middle.map(|sum| sum.map(|it| (it / around.allies.len()) as u8).into());
        let turn = own.fire * valuation.per_fire[side];
        let (promises, per_square) = (ArrayVec::new(), turn / f32::from(moves.max(1)));
        let mut ground = Self {
            around,
            posture,
            weights,
            threats,
            promises,
            middle,
            turn,
            onslaught,
            per_square,
        };
        ground.find_promises(cache, valuation.per_fire[side]);
        ground
    }

    #[inline]
    fn find_promises(&mut self, cache: &mut Cache<G>, per_fire: f32) {
        let Surroundings { board, own, enemies, theirs, .. } = &self.around;
        for &(reach, damage) in &own.attacks {
            let stride = own.stride * u8::from(reach.moves);
            let mut squares =
                if reach.range > 1 { SquareSet::empty(board.terrain()) } else { theirs.clone() };
            for enemy in enemies.iter().filter(|_| reach.range > 1) {
                squares.add(&cache.map.in_range(board.terrain(), enemy.figure, reach.range));
            }
            let beside = u8::from(reach.range <= 1);
            squares.stretch(own.figure.size - 1 + beside, beside);
            squares.keep_footing(own.figure.size);
            let squares =
                squares.flooded(own.figure.size, &SquareSet::empty(board.terrain()), stride);
            self.promises.push((squares, damage * per_fire));
        }
    }

    /// Its own square, or that of its foremost figure.
    #[inline]
    pub fn here(&self) -> Footprint {
        self.around.own.figure
    }

    /// Whether it may only go forward.
    #[inline]
    pub fn is_advancing(&self) -> bool {
        matches!(self.posture, Posture::Advancing | Posture::Outshot)
    }

    /// Whether anyone is in melee.
    #[inline]
    pub fn is_joined(&self) -> bool {
        self.posture == Posture::Melee
    }

    /// The squares from which it would have a fighter in range.
    #[inline]
    pub fn in_range(&self, cache: &mut Cache<G>, target: FighterId, range: u8) -> SquareSet<'a> {
        let board = self.around.board;
        let mut squares = cache.map.in_range(board.terrain(), board.footprint(target), range);
        for figure in board.figures(target).skip(1) {
            squares.add(&cache.map.in_range(board.terrain(), figure, range));
        }
        squares.fit(self.here().size);
        squares
    }

    /// The squares that a move could end on, from one figure or from any.
    #[inline]
    pub fn destinations(
        &self,
        from: impl IntoIterator<Item = Square>,
        stride: u8,
    ) -> SquareSet<'a> {
        let Surroundings { board, ours, theirs, own_squares, own, .. } = &self.around;
        let (size, mut barred) = (own.figure.size, theirs.clone());
        barred.fit(size);
        let mut squares = SquareSet::of(board.terrain(), from).flooded(size, &barred, stride);
        let mut taken = ours.clone();
        taken.fit(size);
        squares.remove(&taken);
        match size {
            1 => squares.remove(own_squares),
            _ => squares.remove(&SquareSet::of(board.terrain(), [own.figure.at])),
        }
        squares
    }

    /// The squares that it can get to without coming beside an enemy before its last step.
    #[inline]
    pub fn approaches(&self, stride: u8) -> SquareSet<'a> {
        let (Footprint { at, size }, mut barred) = (self.here(), self.around.theirs.clone());
        barred.fit(size);
        let mut beside = barred.clone();
        beside.grow(1);
        let start = SquareSet::of(self.around.board.terrain(), [at]);
        start.flooded(size, &beside, stride.saturating_sub(1)).flooded(size, &barred, 1)
    }

    /// The best of some squares to attack from. Of equals, the nearest is.
    #[inline]
    pub fn best_of(&self, squares: &SquareSet) -> Option<(Square, f32)> {
        let mut best = BestChoice { worth: f32::MIN, choice: None };
        self.search(squares, 0.0, &mut best, |at, danger| Some(self.worth(at, danger, None)));
        Some((best.choice?, best.worth - self.staying(None)))
    }

    /// Where it would be best to end a turn that has no attack in it, and what that is worth. With
    /// no square, it is best to stay. It gives nothing if no way leads to the enemy on foot.
    #[inline]
    pub fn best_move(
        &self,
        cache: &mut Cache<G>,
        (squares, stride): (&SquareSet, u8),
        liberty: Liberty,
    ) -> Option<(Option<Square>, f32)> {
        let Surroundings { game, state, board, own, .. } = &self.around;
        let (terrain, here) = (board.terrain(), own.figure);
        let is_target = |id| game.is_hostile(state, own.id, id) && cache.can_be_hurt(id);
        let mut goals = board.held_by(is_target);
        if goals.is_empty() {
            goals = self.around.theirs.clone();
        }
        goals.fit(here.size);
        goals.keep_footing(here.size);
        let costs = cache.map.costs(terrain, here.size, &goals);
        let cost = board.squares(own.id).iter().map(|&at| costs[terrain.index(at)]).min()?;
        if cost == NO_WAY {
            return None;
        }
        let range = own.attacks.iter().map(|it| it.0.range).max().unwrap_or(1);
        // Far from the enemy nothing is gained by creeping.
        let far =
            if self.is_advancing() { self.around.edge(own).max(range.into()) + 2 } else { NO_WAY };
        let to_go = |cost: u16| {
            self.per_square
                * (self.weights.progress * f32::from(cost.max(range.into()))
                    + f32::from(cost.saturating_sub(far)))
        };
        let stay = self.staying(Some(costs));
        let must_move = liberty == Liberty::None
            && self.posture == Posture::Advancing
            && !self.around.may_wait(costs);
        let mut best = BestChoice { worth: if must_move { f32::MIN } else { stay }, choice: None };
        let is_exposed = self.threats.iter().any(|it| it.is_here);
        // Without an attack it may at most close ranks or take cover, or it could be chased for ever.
        let may_fall_back = |at: Square| match self.posture {
            _ if liberty == Liberty::Any => true,
            Posture::Holding | Posture::Outshooting => {
                self.middle.is_some_and(|it| at.spread(it) < here.at.spread(it))
                    || (!is_exposed && self.front(at, costs) < self.front(here.at, costs))
            }
            Posture::Advancing | Posture::Outshot => false,
            Posture::Melee => true,
        };
        let cover = if self.onslaught.1 > 1.0 { self.onslaught.0 } else { 0.0 };
        let most = to_go(cost) - to_go(cost.saturating_sub(stride.into())) + cover;
        self.search(squares, most, &mut best, |at, danger| {
            let there = costs[terrain.index(at)];
            (there < cost || may_fall_back(at))
                .then(|| self.worth(at, danger, Some(costs)) + to_go(cost) - to_go(there))
        });
        Some((best.choice, if best.choice.is_some() { best.worth - stay } else { 0.0 }))
    }

    /// Offers each square at its `worth`, but for those too dangerous to lead even with the `most`
    /// that anything else could add. Squares that face the same threats are ruled out together.
    #[inline]
    fn search(
        &self,
        squares: &SquareSet,
        most: f32,
        best: &mut BestChoice<Option<Square>>,
        worth: impl Fn(Square, Danger) -> Option<f32>,
    ) {
        let (terrain, mut open) =
            (self.around.board.terrain(), ArrayVec::<_, { MAX_THREATS + 1 }>::new());
        for (nth, &word) in squares.words().iter().enumerate().filter(|it| *it.1 != 0) {
            let promise = self
                .promises
                .iter()
                .find(|it| it.0.words()[nth] & word != 0)
                .map_or(0.0, |it| it.1);
            let promise = promise * self.weights.promise.max(self.weights.exposed_promise);
            open.push((word, 0, Danger::default()));
            'open: while let Some((mut word, first, mut danger)) = open.pop() {
                for (next, threat) in (first + 1..).zip(&self.threats[first..]) {
                    if most + promise - danger.shots - danger.blows <= best.worth {
                        continue 'open;
                    }
                    let threatened = word & threat.squares.words()[nth];
                    if threatened == word {
                        danger = danger.with(threat);
                    } else if threatened != 0 {
                        open.push((threatened, next, danger.with(threat)));
                        word ^= threatened;
                    }
                }
                if most + promise - danger.shots - danger.blows > best.worth {
                    for at in bits(nth, word).map(|index| terrain.square(index)) {
                        best.offer(worth(at, danger).unwrap_or(f32::MIN), || Some(Some(at)));
                    }
                }
            }
        }
    }

    #[inline]
    fn staying(&self, costs: Option<&[u16]>) -> f32 {
        let danger =
            self.threats.iter().filter(|it| it.is_here).fold(Danger::default(), Danger::with);
        self.worth(self.here().at, danger, costs) + INERTIA * self.turn
    }

    /// How many squares beside one are open to the enemy.
    #[inline]
    fn front(&self, at: Square, costs: &[u16]) -> f32 {
        let (terrain, there) = (self.around.board.terrain(), self.here().moved_to(at));
        if self.onslaught.1 <= 1.0 || !terrain.is_narrow(at) {
            return OPEN_FRONT;
        }
        let faces = |&it: &Square| {
            it != at
                && costs[terrain.index(it)] <= costs[terrain.index(at)].max(2)
                && terrain.fits(there.moved_to(it))
        };
        (terrain.around(there, 1).filter(faces).count() as f32).clamp(1.0, OPEN_FRONT)
    }

    #[inline(always)]
    fn worth(
        &self,
        at: Square,
        Danger { shots, blows, figures }: Danger,
        costs: Option<&[u16]>,
    ) -> f32 {
        let mut worth = -shots - blows;
        if let Some(costs) =
            costs.filter(|_| self.onslaught.1 > 1.0 && self.around.board.terrain().is_narrow(at))
        {
            let front = self.front(at, costs);
            let kept_off = |figures: f32| (1.0 - front / figures.min(OPEN_FRONT)).max(0.0);
            worth += blows * kept_off(figures) + self.onslaught.0 * kept_off(self.onslaught.1);
        }
        for (squares, promise) in &self.promises {
            if squares.contains(at) {
                worth += promise
                    * if shots + blows > 0.0 {
                        self.weights.exposed_promise
                    } else {
                        self.weights.promise
                    };
                break;
            }
        }
        // Where it attacks from, allies can follow.
        let apart = self
            .middle
            .filter(|_| costs.is_some())
            .map_or(0.0, |middle| (middle.spread(at) as f32).sqrt());
        worth
            - self.per_square
                * (self.weights.together * apart + EFFORT * at.spread(self.here().at) as f32)
    }
}

/// What the threats to a square come to.
#[derive(Clone, Copy, Default)]
struct Danger {
    shots: f32,
    blows: f32,
    /// Those who would have to find room beside it.
    figures: f32,
}

impl Danger {
    #[inline]
    fn with(mut self, threat: &Threat) -> Self {
        *if threat.figures > 0.0 { &mut self.blows } else { &mut self.shots } += threat.damage;
        self.figures += threat.figures;
        self
    }
}
