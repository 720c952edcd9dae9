//! The squares that a move crosses, where some steps are riskier than others.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use arrayvec::ArrayVec;

use crate::fighter::FighterId;
use crate::search::Mover;
use crate::square::Square;
use crate::terrain::STEPS;

/// No move is longer than twice Speed 30.
pub const MAX_PATH: usize = 64;

/// The squares of one move, from its start to its end.
pub type Path = ArrayVec<Square, MAX_PATH>;

/// One way of getting to a square. A square may have several, each riskier but cheaper.
#[derive(Clone, Copy)]
struct Label {
    at: Square,
    cost: u8,
    /// The index of the label one step back.
    before: Option<u32>,
}

/// Risk, then the least that the whole path can cost, then straightness, and last a label's index.
type Priority = Reverse<(u16, u8, u32, u32)>;

struct Scratch {
    labels: Vec<Label>,
    open: BinaryHeap<Priority>,
    /// For each square, the lowest cost among its settled labels.
    cheapest: Vec<u8>,
}

/// Room for the labels of any ordinary move, so that simulating does not allocate.
const USUAL_LABELS: usize = 1 << 14;

thread_local! {
    static SPARE: RefCell<Scratch> = RefCell::new(Scratch {
        labels: Vec::with_capacity(USUAL_LABELS),
        open: BinaryHeap::with_capacity(USUAL_LABELS),
        cheapest: Vec::with_capacity(USUAL_LABELS),
    });
}

impl<Bars: Fn(FighterId) -> bool> Mover<'_, Bars> {
    /// The cheapest path to a square, if there is one within `speed`.
    pub fn path(&self, to: Square, speed: u8) -> Option<Path> {
        let search = self.seek([self.here().at], speed.into(), |at| at.distance(to), |at| at == to);
        let mut path: Path = search.back_from(search.found()?).collect();
        path.reverse();
        Some(path)
    }

    /// Of the paths within `speed`, the one whose steps run the least `risk`, and then the cheapest.
    pub fn safest_path(
        &self,
        to: Square,
        speed: u8,
        risk: impl Fn(Square, Square) -> u16,
    ) -> Option<Path> {
        let direct = self.path(to, speed)?;
        if direct.windows(2).all(|step| risk(step[0], step[1]) == 0) {
            return Some(direct);
        }
        SPARE.with_borrow_mut(|scratch| self.weigh_risks(scratch, to, speed, risk))
    }

    /// Labels settle from the safest, so a later one is of use only if it leaves more of the move.
    fn weigh_risks(
        &self,
        Scratch { labels, open, cheapest }: &mut Scratch,
        to: Square,
        speed: u8,
        risk: impl Fn(Square, Square) -> u16,
    ) -> Option<Path> {
        let (terrain, here) = (self.board.terrain(), self.here());
        let footings = terrain.footings(here.size);
        cheapest.clear();
        cheapest.resize(terrain.area(), u8::MAX);
        labels.clear();
        labels.push(Label { at: here.at, cost: 0, before: None });
        open.clear();
        open.push(Reverse((0, 0, 0, 0)));
        while let Some(Reverse((so_far, _, _, index))) = open.pop() {
            let label @ Label { at, cost, .. } = labels[index as usize];
            if at == to {
                let back = |label: &Label| label.before.map(|before| labels[before as usize]);
                let mut path: Path =
                    std::iter::successors(Some(label), back).map(|label| label.at).collect();
                path.reverse();
                return Some(path);
            }
            if cost >= cheapest[terrain.index(at)] {
                continue;
            }
            cheapest[terrain.index(at)] = cost;
            let exits = footings[terrain.index(at)].exits;
            for (_, &step) in STEPS.iter().enumerate().filter(|(bit, _)| exits >> bit & 1 == 1) {
                let next = at.offset(step);
                let cost = cost + footings[terrain.index(next)].cost;
                let estimate = cost.saturating_add(next.distance(to));
                if estimate <= speed
                    && cost < cheapest[terrain.index(next)]
                    && !self.is_barred(next)
                {
                    let risk = so_far + risk(at, next);
                    open.push(Reverse((risk, estimate, next.spread(to), labels.len() as u32)));
                    labels.push(Label { at: next, cost, before: Some(index) });
                }
            }
        }
        None
    }
}
