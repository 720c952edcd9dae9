//! Lines that nearly meet. The picture's walls are thick, and hide gaps that a step would go through.

use std::collections::BTreeSet;

use super::geometry::{Segment, Spot};
use super::plan::{Kind, Piece, Plan};

/// About the thickness of a wall in a picture, in thousandths of a square.
const HIDDEN_GAP: f64 = 250.0;
/// A door that stands free is seldom as wide as the passage that it shuts.
const GAP_BESIDE_A_PORTAL: f64 = 500.0;
/// A bridge goes to a corner that is so little further than the nearest point.
const DETOUR: f64 = 20.0;
/// So many segments at one point are a scribble, with no gap to find.
const SCRIBBLE: usize = 40;

/// Bridges each with a short wall.
pub(super) fn close(plan: &mut Plan) {
    // Portals come first, since they look further for what they belong to.
    let mut pieces: Vec<_> = plan.pieces().map(|(_, piece)| piece).collect();
    pieces.sort_by_key(|piece| piece.kind == Kind::Wall);
    let mut seen = BTreeSet::new();
    for piece in pieces {
        for end in piece.segment.ends().into_iter().filter(|&end| seen.insert(end)) {
            if let Some(bridge) = bridge(plan, end, piece.kind) {
                plan.add(Piece::wall(bridge));
            }
        }
    }
}

fn bridge(plan: &Plan, end: Spot, kind: Kind) -> Option<Segment> {
    let around: Vec<_> = plan.near(Segment(end, end)).iter().map(|it| it.1.segment).collect();
    let is_loose = around.iter().filter(|it| it.holds(end)).count() == 1;
    let reach = if is_loose && kind != Kind::Wall { GAP_BESIDE_A_PORTAL } else { HIDDEN_GAP };
    let near: Vec<_> = around.into_iter().filter(|it| it.distance(end) <= reach).collect();
    if near.len() > SCRIBBLE {
        return None;
    }
    let apart = apart_from(end, near).into_iter();
    let nearest = apart.min_by(|one, other| one.distance(end).total_cmp(&other.distance(end)))?;
    let bridge = Segment(end, landing(end, nearest));
    // Walls that only run close to each other need no rungs between them.
    (is_loose || stops_a_step(plan, bridge)).then_some(bridge)
}

/// Those that are not joined to a point, whether directly or through the rest.
fn apart_from(spot: Spot, mut segments: Vec<Segment>) -> Vec<Segment> {
    let mut joined = vec![Segment(spot, spot)];
    while let Some(last) = joined.pop() {
        joined.extend(segments.extract_if(.., |it| it.touches(last)));
    }
    segments
}

/// Where a bridge from a point must end to touch a segment.
fn landing(from: Spot, on: Segment) -> Spot {
    let nearest = on.nearest(from);
    let corner = on.ends().into_iter().find(|end| end.distance(nearest) <= DETOUR);
    corner.or(on.holds(nearest).then_some(nearest)).unwrap_or_else(|| {
        // Rounding could leave it short, so it goes a little past.
        let [along, aside] = on.measure(from);
        on.locate(along, -2.0 * aside.signum())
    })
}

fn stops_a_step(plan: &Plan, bridge: Segment) -> bool {
    bridge.steps().into_iter().any(|step| {
        step.ends().into_iter().all(|centre| plan.is_floor(centre))
            && !plan.near(step).iter().any(|(_, piece)| piece.segment.touches(step))
    })
}
