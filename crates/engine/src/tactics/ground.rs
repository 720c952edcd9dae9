//! What each square is worth to a fighter who may end its turn there, beside the one that it is on.

use arrayvec::ArrayVec;
use fracas_grid::{Board, FighterId, Footprint, Square, SquareSet, Terrain, bits};

use super::cache::Cache;
use super::map_cache::Zone;
use super::measures::{Attack, MAX_ATTACKS};
use super::posture::Posture;
use super::stand_in::Sandboxed;
use super::surroundings::Surroundings;
use super::threats::{MAX_THREATS, Threat, Threats};
use super::valuation::{BestChoice, Valuation};
use super::weights::SquareWeights;
use crate::state::State;

/// A move must gain this share of a turn, so that nobody fidgets.
const INERTIA: f32 = 0.02;
/// Of squares that are otherwise equal, this makes the one straight ahead the best.
const EFFORT: f32 = 5e-4;

pub struct Ground<'a, G: Sandboxed> {
    pub(super) around: Surroundings<'a, G>,
    pub(super) posture: Posture,
    pub(super) weights: SquareWeights,
    /// Each threat's damage has been turned into its cost.
    pub(super) threats: Threats<'a>,
    /// What they count for where it makes an attack.
    entering: f32,
    /// What any attack costs that takes it from its square: a choke point, or the first to go in.
    sally: f32,
    /// Where it could attack from on its next turn, and what that is worth: the best first.
    promises: ArrayVec<(SquareSet<'a>, f32), MAX_ATTACKS>,
    /// What it is worth to keep off a point of damage in every round.
    pub(super) per_blow: f32,
    /// What its own turn is worth, and that for each square that it could move in one.
    turn: f32,
    pub(super) per_square: f32,
}

/// What the threats to a square come to.
#[derive(Clone, Copy, Default)]
pub(super) struct Danger {
    shots: f32,
    pub(super) blows: f32,
    /// Those who would have to find room beside it.
    pub(super) figures: f32,
}

impl Danger {
    #[inline]
    fn with(mut self, threat: &Threat) -> Self {
        *if threat.figures > 0.0 { &mut self.blows } else { &mut self.shots } += threat.damage;
        self.figures += threat.figures;
        self
    }

    #[inline]
    pub(super) fn cost(self) -> f32 {
        self.shots + self.blows
    }
}

impl<'a, G: Sandboxed> Ground<'a, G> {
    /// For a fighter who may make so many `moves`.
    #[inline]
    pub fn new(
        cache: &mut Cache<G>,
        (game, state, board): (&'a G, &'a State<G>, &'a Board),
        valuation: &Valuation,
        who: FighterId,
        moves: u8,
    ) -> Self {
        let around = Surroundings::new(cache, game, state, board, who);
        let ((posture, lagging), all) = (around.posture(cache, valuation), valuation.weights);
        let (side, own) = (state[who].side as usize, cache.strength(who));
        let (weights, per_fire) = (all.of(posture), valuation.per_fire[side]);
        let [usual, appeal] =
            [valuation.sides[side], own].map(|it| it.might / it.life * valuation.per_might[side]);
        // What it has yet to spend falls with it.
        let best_attack = around.own.attacks.first().map_or(0.0, |it| it.damage);
        let appeal = appeal + all.tempo * (best_attack - own.fire).max(0.0) * per_fire / own.life;
        let (threats, promises, turn) = (Threats::new(), ArrayVec::new(), own.fire * per_fire);
        let is_free = lagging < 0.5 && around.has_a_free_round();
        let entering = if is_free { 0.0 } else { weights.entering + all.lagging * lagging };
        let per_square = turn / f32::from(moves.max(1));
        let mut ground = Self {
            around,
            posture,
            weights,
            threats,
            entering,
            sally: 0.0,
            promises,
            per_blow: all.cover * appeal,
            turn,
            per_square,
        };

        ground.around.find_threats(cache, all, moves, &mut ground.threats);
        let shared = weights.sharing * appeal + all.fragility * (appeal - usual).max(0.0);
        for threat in &mut ground.threats {
            // A mob can waste no more than there is to kill.
            let damage = threat.damage.min(own.life.max(threat.damage / 2.0));
            let provoking = weights.provoking * if threat.is_rash { all.rashness } else { 1.0 };
            threat.damage = damage * if threat.is_shared { shared } else { provoking * appeal };
        }
        ground.find_promises(cache, per_fire, moves);
        ground.sally = ground.cover_here(cache);
        if posture != Posture::Melee && !is_free {
            ground.sally += all.rushing * appeal * ground.around.crowd();
        }
        ground
    }

    #[inline]
    fn find_promises(&mut self, cache: &mut Cache<G>, per_fire: f32, moves: u8) {
        let Surroundings { own, enemies, .. } = &self.around;
        let (terrain, here) = (self.terrain(), own.figure);
        for &Attack { reach, damage, .. } in &own.attacks {
            let ([stride, range], mut squares) =
                (own.move_and_range(reach), SquareSet::empty(terrain));
            let furthest = moves.saturating_add(stride).saturating_add(range);
            let zone = Zone::Posts { size: here.size, stride, range };
            for enemy in enemies.iter().filter(|it| here.distance(it.figure) <= furthest) {
                let Footprint { at, size } = enemy.figure;
                cache.map.add_zone(&mut squares, terrain, (&[at], size), zone);
            }
            self.promises.push((squares, damage * per_fire));
        }
    }

    #[inline]
    fn terrain(&self) -> &'a Terrain {
        self.around.terrain_for(&self.around.own)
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
        let (board, zone) =
            (self.around.board, Zone::Posts { size: self.here().size, stride: 0, range });
        cache.map.zone(self.terrain(), (board.squares(target), board.piece(target).size), zone)
    }

    /// The squares that are beside an enemy, or under one.
    #[inline]
    pub fn beside_enemies(&self) -> SquareSet<'a> {
        let mut squares = self.around.theirs.clone();
        squares.stretch(self.here().size, 1);
        squares
    }

    /// The squares that its move could end on, or that of its foremost figure.
    #[inline]
    pub fn destinations(&self, cache: &mut Cache<G>, stride: u8) -> SquareSet<'a> {
        let (here, terrain) = (self.here(), self.terrain());
        let open = cache.map.zone(terrain, (&[here.at], here.size), Zone::Moves { stride });
        match here.size == 1 && !self.around.theirs.meets(&open) {
            true => self.free(open),
            false => self.destinations_from([here.at], stride),
        }
    }

    /// The same, from any of some squares.
    #[inline]
    pub fn destinations_from(
        &self,
        starts: impl IntoIterator<Item = Square>,
        stride: u8,
    ) -> SquareSet<'a> {
        let starts = SquareSet::of(self.terrain(), starts);
        self.free(starts.flooded(self.here().size, &self.barred(), stride))
    }

    /// The squares that it can get to without coming beside an enemy before its last step.
    #[inline]
    pub fn approaches(&self, stride: u8) -> SquareSet<'a> {
        let Footprint { at, size } = self.here();
        let start = SquareSet::of(self.terrain(), [at]);
        let short = start.flooded(size, &self.beside_enemies(), stride.saturating_sub(1));
        self.free(short.flooded(size, &self.barred(), 1))
    }

    #[inline]
    fn barred(&self) -> SquareSet<'a> {
        if self.around.own.gait.flies() {
            return SquareSet::empty(self.terrain());
        }
        let mut barred = self.around.theirs.clone();
        barred.fit(self.here().size);
        barred
    }

    /// Without the squares that it or an ally has, or that it can only fly over.
    #[inline]
    fn free(&self, mut squares: SquareSet<'a>) -> SquareSet<'a> {
        let (Surroundings { board, ours, own_squares, .. }, here) = (&self.around, self.here());
        if self.around.own.gait.flies() {
            squares.keep(self.around.landings());
        }
        if here.size == 1 {
            [ours, own_squares].into_iter().for_each(|it| squares.remove(it));
        } else {
            let mut taken = ours.clone();
            taken.fit(here.size);
            taken.insert(board.footprint(self.around.own.id).at);
            squares.remove(taken);
        }
        squares
    }

    /// The best of some squares to attack from. Of equals, the nearest is.
    #[inline]
    pub fn best_of(&self, squares: &SquareSet) -> Option<(Square, f32)> {
        let mut best = BestChoice { worth: f32::MIN, choice: None };
        self.search(squares, (0.0, self.entering), &mut best, |_, _| Some(0.0));
        Some((best.choice?, best.worth - self.worth_here(self.entering) - self.sally))
    }

    /// Offers each square at what it promises, less its danger times `fear`, and with an `extra`
    /// that is `most` at most. Squares that face the same threats are ruled out together.
    #[inline]
    pub(super) fn search(
        &self,
        squares: &SquareSet,
        (most, fear): (f32, f32),
        best: &mut BestChoice<Option<Square>>,
        extra: impl Fn(Square, Danger) -> Option<f32>,
    ) {
        let (terrain, here) = (self.around.board.terrain(), self.here().at);
        let weight = self.weights.promise.max(self.weights.exposed_promise);
        let mut open = ArrayVec::<_, { MAX_THREATS + MAX_ATTACKS + 1 }>::new();
        for (nth, &word) in squares.as_ref().iter().enumerate().filter(|it| *it.1 != 0) {
            // The most promising go on top.
            open.push((word, 0, Danger::default(), 0.0));
            for (squares, promise) in self.promises.iter().rev() {
                let promising = word & squares.as_ref()[nth];
                if promising != 0 {
                    open.iter_mut().for_each(|it| it.0 &= !promising);
                    open.push((promising, 0, Danger::default(), *promise));
                }
            }
            'open: while let Some((mut word, first, mut danger, promise)) = open.pop() {
                for (next, threat) in (first + 1..).zip(&self.threats[first..]) {
                    if word == 0 || most + weight * promise - fear * danger.cost() <= best.worth {
                        continue 'open;
                    }
                    let threatened = word & threat.squares.as_ref()[nth];
                    if threatened == word {
                        danger = danger.with(threat);
                    } else if threatened != 0 {
                        open.push((threatened, next, danger.with(threat), promise));
                        word ^= threatened;
                    }
                }
                let prospect = self.prospect(promise, danger) - fear * danger.cost();
                for at in bits(nth, word).map(|index| terrain.square(index)) {
                    let worth = prospect - self.per_square * EFFORT * at.spread(here) as f32;
                    if worth + most > best.worth
                        && let Some(extra) = extra(at, danger)
                    {
                        best.offer(worth + extra, || Some(Some(at)));
                    }
                }
            }
        }
    }

    /// The same for its own square, with no extra.
    #[inline]
    pub(super) fn worth_here(&self, fear: f32) -> f32 {
        let promise = self.promises.iter().find(|it| it.0.contains(self.here().at));
        let danger = self.danger_here();
        self.prospect(promise.map_or(0.0, |it| it.1), danger) - fear * danger.cost()
            + self.inertia()
    }

    #[inline]
    pub(super) fn danger_here(&self) -> Danger {
        self.threats.iter().filter(|it| it.is_here).fold(Danger::default(), Danger::with)
    }

    /// What it is worth to have no reason to move.
    #[inline]
    pub(super) fn inertia(&self) -> f32 {
        (INERTIA + self.weights.inertia) * self.turn
    }

    /// How much of the worth of its next attack counts.
    #[inline]
    fn prospect(&self, promise: f32, danger: Danger) -> f32 {
        let SquareWeights { promise: safe, exposed_promise: exposed, .. } = self.weights;
        promise * if danger.cost() > 0.0 { exposed } else { safe }
    }
}
