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
/// They are in one word, as the heap's work is all in comparing.
type Priority = Reverse<u64>;

fn priority(risk: u16, estimate: u8, spread: u32, index: usize) -> Priority {
    let rank = (u64::from(risk) << 8 | u64::from(estimate)) << 14 | u64::from(spread);
    Reverse(rank << INDEX_BITS | index as u64)
}

const INDEX_BITS: u32 = 26;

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
        self.path_from(self.here().at, to, speed)
    }

    /// The same, for the figure on a square.
    #[inline]
    pub fn path_from(&self, from: Square, to: Square, speed: u8) -> Option<Path> {
        let mut straight = Path::new();
        let steps = Some(from.distance(to)).filter(|&steps| steps <= speed)?;
        straight.push(from);
        if self.beeline(from, to, |at| straight.push(at)) == Some(steps.into()) {
            return Some(straight);
        }
        let search = self.seek([from], speed.into(), |at| at.distance(to), |at| at == to);
        let mut path: Path = search.back_from(search.found()?).collect();
        path.reverse();
        Some(path)
    }

    /// Of the paths within `speed`, the one whose steps run the least risk, and then the cheapest.
    /// `risks` gives, for a square, the risk of a step from it to each other.
    pub fn safest_path<Risk: Fn(Square) -> u16>(
        &self,
        to: Square,
        speed: u8,
        risks: impl Fn(Square) -> Risk,
    ) -> Option<Path> {
        let direct = self.path(to, speed)?;
        if direct.windows(2).all(|step| risks(step[0])(step[1]) == 0) {
            return Some(direct);
        }
        SPARE.with_borrow_mut(|scratch| self.weigh_risks(scratch, to, speed, risks))
    }

    /// Labels settle from the safest, so a later one is of use only if it leaves more of the move.
    fn weigh_risks<Risk: Fn(Square) -> u16>(
        &self,
        Scratch { labels, open, cheapest }: &mut Scratch,
        to: Square,
        speed: u8,
        risks: impl Fn(Square) -> Risk,
    ) -> Option<Path> {
        let (terrain, here) = (self.terrain, self.here());
        let footings = terrain.footings(here.size);
        cheapest.clear();
        cheapest.resize(terrain.area(), u8::MAX);
        labels.clear();
        labels.push(Label { at: here.at, cost: 0, before: None });
        open.clear();
        open.push(priority(0, 0, 0, 0));
        while let Some(Reverse(word)) = open.pop() {
            let (so_far, index) = ((word >> 48) as u16, word as u32 % (1 << INDEX_BITS));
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
            let (exits, risk) = (footings[terrain.index(at)].exits, risks(at));
            for (_, &step) in STEPS.iter().enumerate().filter(|(bit, _)| exits >> bit & 1 == 1) {
                let next = at.offset(step);
                let cost = cost + footings[terrain.index(next)].cost;
                let estimate = cost.saturating_add(next.distance(to));
                if estimate <= speed
                    && cost < cheapest[terrain.index(next)]
                    && !self.is_barred(next)
                {
                    open.push(priority(
                        so_far + risk(next),
                        estimate,
                        next.spread(to),
                        labels.len(),
                    ));
                    labels.push(Label { at: next, cost, before: Some(index) });
                }
            }
        }
        None
    }
}
