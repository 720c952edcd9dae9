//! Doors that a step can go through, and portals with no wall left under them.

use super::geometry::{Segment, Spot, clip};
use super::plan::{Kind, Piece, Plan};

/// How far to each side of a portal a wall counts as under it, in thousandths of a square.
const DEPTH: f64 = 100.0;
/// How much a door may gain at either end.
const GAINS: [f64; 5] = [0.0, 50.0, 150.0, 300.0, 550.0];
/// A square whose centre is on a door would be solid, so the door may stand a little aside.
const SHIFTS: [f64; 3] = [0.0, 20.0, -20.0];

/// A portal with what was under it cleared away, and the walls about it joined to its ends.
struct Refit {
    portal: Piece,
    removed: Vec<usize>,
    added: Vec<Piece>,
}

/// Some tools, and any portal that stands free, leave the wall whole.
pub(super) fn cut_openings(plan: &mut Plan) {
    let portals: Vec<_> =
        plan.pieces().filter(|it| it.1.kind != Kind::Wall).map(|it| it.0).collect();
    for id in portals {
        let Some(portal) = plan.get(id) else { continue };
        let near = plan.near(portal.segment);
        let is_walled = |share| {
            let spot = portal.segment.at(share);
            near.iter().any(|(_, it)| it.kind == Kind::Wall && it.segment.distance(spot) < DEPTH)
        };
        if [0.25, 0.5, 0.75].into_iter().all(is_walled)
            && portal.segment.length() > 4.0 * DEPTH
            && let Some(refit) = Refit::new((id, portal), &near, [0.0; 2], 0.0)
        {
            refit.apply(plan);
        }
    }
}

/// Changes each door as little as lets a step through it. One that leads nowhere becomes a wall,
/// and this gives the middle of each of those.
pub(super) fn fit(plan: &mut Plan) -> Vec<Spot> {
    let mut changes = Vec::new();
    for start in GAINS {
        changes.extend(GAINS.iter().flat_map(|&end| SHIFTS.map(|shift| ([start, end], shift))));
    }
    let cost = |([start, end], shift): ([f64; 2], f64)| start + end + shift.abs();
    changes.sort_by(|&one, &other| cost(one).total_cmp(&cost(other)));

    for (id, door) in shut_for_good(plan) {
        let widest = widened(door.segment, [GAINS[GAINS.len() - 1]; 2], 0.0);
        let near = plan.near(widest);
        let refits = changes.iter();
        let mut refits = refits.filter_map(|&(by, aside)| Refit::new((id, door), &near, by, aside));
        if let Some(refit) = refits.find(|refit| refit.is_passable(plan, &near)) {
            refit.apply(plan);
        }
    }
    let mut walled = Vec::new();
    for (id, door) in shut_for_good(plan) {
        plan.remove(id);
        plan.add(Piece::wall(door.segment));
        walled.push(door.segment.at(0.5));
    }
    walled
}

fn shut_for_good(plan: &Plan) -> Vec<(usize, Piece)> {
    let is_stuck = |&(id, portal): &(usize, Piece)| {
        let as_it_is = Refit { portal, removed: vec![id], added: Vec::new() };
        !as_it_is.is_passable(plan, &plan.near(portal.segment))
    };
    plan.pieces().filter(|(_, piece)| piece.is_door()).filter(is_stuck).collect()
}

fn widened(segment: Segment, [start, end]: [f64; 2], shift: f64) -> Segment {
    Segment(segment.locate(-start, shift), segment.locate(segment.length() + end, shift))
}

impl Refit {
    /// All that entered the cleared box is joined to the portal, so no gap can open. There is none
    /// if that would take a part of a door.
    fn new(
        (id, old): (usize, Piece),
        near: &[(usize, Piece)],
        gain: [f64; 2],
        shift: f64,
    ) -> Option<Self> {
        let (line, length) = (old.segment, old.segment.length());
        let portal = Piece { segment: widened(line, gain, shift), ..old };
        let jamb = |from: Spot| {
            let end = portal.segment.ends()[usize::from(line.measure(from)[0] > length / 2.0)];
            Piece::wall(Segment(from, end))
        };
        // The margin takes in what rounding has left just outside.
        let (least, most) = ([-gain[0] - 0.4, -DEPTH], [length + gain[1] + 0.4, DEPTH]);
        let mut refit = Self { portal, removed: vec![id], added: Vec::new() };
        for &(other, piece) in near.iter().filter(|(other, _)| *other != id) {
            let Segment(from, to) = piece.segment;
            let Some(span) = clip(line.measure(from), line.measure(to), least, most) else {
                continue;
            };
            let [enters, leaves] = span.map(|share| piece.segment.at(share));
            if enters.distance(leaves) < 3.0 {
                let end = piece.segment.ends().into_iter().find(|it| it.distance(enters) < 3.0);
                refit.added.extend(end.map(jamb));
                if end.is_some() || piece.is_door() {
                    continue;
                }
            } else if piece.is_door() {
                return None;
            }
            refit.removed.push(other);
            for (end, cut) in [(from, enters), (to, leaves)] {
                let is_on_the_edge = || {
                    let [along, aside] = line.measure(cut);
                    along < least[0] + 2.0 || along > most[0] - 2.0 || aside.abs() > DEPTH - 2.0
                };
                if end != cut || is_on_the_edge() {
                    refit.added.extend([Piece { segment: Segment(end, cut), ..piece }, jamb(cut)]);
                }
            }
        }
        Some(refit)
    }

    /// Whether the door alone blocks some step, with every other door shut.
    fn is_passable(&self, plan: &Plan, near: &[(usize, Piece)]) -> bool {
        let door = self.portal.segment;
        let kept = near.iter().filter(|(id, _)| !self.removed.contains(id)).map(|it| &it.1);
        let others: Vec<_> = kept.chain(&self.added).map(|piece| piece.segment).collect();
        let is_free = |centre| plan.is_floor(centre) && !others.iter().any(|it| it.holds(centre));
        let is_open = |step: Segment| {
            // A path may not cut the corner of a solid square.
            let corners = [Spot(step.0.0, step.1.1), Spot(step.1.0, step.0.1)];
            step.ends().into_iter().chain(corners).all(is_free)
                && !others.iter().any(|it| it.touches(step))
        };
        door.centres().next().is_none() && door.steps().into_iter().any(is_open)
    }

    fn apply(self, plan: &mut Plan) {
        self.removed.into_iter().for_each(|id| plan.remove(id));
        for piece in self.added.into_iter().chain([self.portal]) {
            plan.add(piece);
        }
    }
}
