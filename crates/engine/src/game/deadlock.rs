//! `ending`: telling, without playing it out, that two sides can never get at each other.
//!
//! Every doubt counts as a way through. So figures block nobody, rough ground stops nobody, and a
//! fighter has the best of all its weapons in hand. Any effect that a user writes is a doubt, and so is a door,
//! a wave or an objective.

use std::cmp::Reverse;

use fracas_grid::{Board, FighterId, Footprint, Mover, Terrain};

use super::Game;
use crate::setup::Side;
use crate::state::{State, Status};

/// A fight that is left to tactics is looked at as it starts, and again after every so many rounds.
pub const DEADLOCK_ROUNDS: u32 = 20;
/// Squares to look at before giving up, since long ranges on a vast map could take minutes.
const MAX_WORK: usize = 30_000_000;

/// The most that a fighter could do toward getting at an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach {
    /// The longest of anything hostile that it has left.
    pub range: u8,
    pub moves: bool,
}

pub(super) fn is_deadlocked<G: Game>(game: &G, state: &State<G>) -> bool {
    let is_plain = game.effects().is_plain && state.scenario().is_none_or(|it| !it.guides_tactics);
    is_plain && are_apart(game, state)
}

/// By the map as it is and their weapons alone, whether nobody could ever hurt an enemy.
pub(super) fn are_apart<G: Game>(game: &G, state: &State<G>) -> bool {
    let Some(board) = &state.board else { return false };
    let side = |side| state.standing().filter(move |(_, it)| it.side == side).map(|(id, _)| id);
    let [Some(hero), Some(foe)] = Side::BOTH.map(|it| side(it).next()) else { return false };
    // This settles nearly every map, and allocates nothing.
    let walks_up = game.furthest_reach(state, hero).is_none_or(|it| it.moves);
    if (walks_up && leads_to(board, hero, foe))
        || state.fighters().iter().any(|it| it.status == Status::Hidden)
    {
        return false;
    }
    let grounds = |of| {
        let reaches = side(of).map(|id| Some((id, game.furthest_reach(state, id)?)));
        Some(Ground::of(board, reaches.collect::<Option<_>>()?))
    };
    let [Some(heroes), Some(foes)] = Side::BOTH.map(grounds) else { return false };
    let mut pairs = heroes.iter().flat_map(|a| foes.iter().flat_map(move |b| [(a, b), (b, a)]));
    let mut work = 0;
    !pairs.any(|(ours, theirs)| ours.may_threaten(theirs, board.terrain(), &mut work))
}

/// Whether the terrain lets one fighter walk up to another.
fn leads_to(board: &Board, id: FighterId, other: FighterId) -> bool {
    let (here, aim) = (board.footprint(id), board.footprint(other));
    let to_go = |at| here.moved_to(at).distance(aim).saturating_sub(1);
    let arrived = |at| board.terrain().reaches(here.moved_to(at), aim, 1);
    Mover::new(board, id, |_| false).seek([here.at], u16::MAX, to_go, arrived).found().is_some()
}

/// Everywhere that one side's figures of one size could come to stand.
struct Ground {
    size: u8,
    /// For each square, the longest range of any who could be there, or else 0.
    ranges: Vec<u8>,
}

impl Ground {
    fn of(board: &Board, mut fighters: Vec<(FighterId, Reach)>) -> Vec<Self> {
        // In this order, a square that is marked already has nothing more to lead to.
        fighters.sort_by_key(|&(id, it)| (board.piece(id).size, Reverse((it.moves, it.range))));
        let of_one_size = |fighters: &[(FighterId, Reach)]| {
            let size = board.piece(fighters[0].0).size;
            let mut ground = Self { size, ranges: vec![0; board.terrain().area()] };
            fighters.iter().for_each(|&(id, reach)| ground.add(board, id, reach));
            ground
        };
        let alike = fighters.chunk_by(|a, b| board.piece(a.0).size == board.piece(b.0).size);
        alike.map(of_one_size).collect()
    }

    fn add(&mut self, board: &Board, id: FighterId, Reach { range, moves }: Reach) {
        let (terrain, mover) = (board.terrain(), Mover::new(board, id, |_| false));
        let (range, distance) = (range.max(1), if moves { u16::MAX } else { 0 });
        for &start in board.squares(id) {
            if self.ranges[terrain.index(start)] < range {
                let search = mover.seek([start], distance, |_| 0, |_| false);
                search.reached().iter().for_each(|&at| self.ranges[terrain.index(at)] = range);
            }
        }
    }

    fn may_threaten(&self, other: &Self, terrain: &Terrain, work: &mut usize) -> bool {
        let mut posts = terrain.squares().zip(&self.ranges).filter(|(_, range)| **range > 0);
        posts.any(|(at, &range)| {
            let from = Footprint { at, size: self.size };
            terrain.around(from, range.saturating_add(other.size - 1)).any(|at| {
                let (to, is_theirs) =
                    (Footprint { at, size: other.size }, other.ranges[terrain.index(at)] > 0);
                *work += if is_theirs { 1 + usize::from(from.distance(to)) } else { 1 };
                *work > MAX_WORK || (is_theirs && terrain.reaches(from, to, range))
            })
        })
    }
}
