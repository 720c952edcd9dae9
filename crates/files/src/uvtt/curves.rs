//! Segments joined into lines, and lines drawn with fewer segments.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::geometry::{Segment, Spot};

/// Simplifying takes up to the square of this, and an encounter limits a line's points.
const LONGEST_LINE: usize = 500;

/// What a line does where it meets more than one other.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum AtForks {
    Stop,
    /// By the straightest way, which makes fewer lines.
    GoOn,
}

/// Repeated segments are dropped.
pub(super) fn joined(segments: &[Segment], at_forks: AtForks) -> Vec<Vec<Spot>> {
    let mut unused = HashSet::new();
    let mut neighbours = HashMap::<Spot, Vec<Spot>>::new();
    for segment in segments.iter().filter(|it| unused.insert(it.sorted())) {
        neighbours.entry(segment.0).or_default().push(segment.1);
        neighbours.entry(segment.1).or_default().push(segment.0);
    }
    let mut lines = Vec::new();
    for segment in segments {
        if !unused.remove(&segment.sorted()) {
            continue;
        }
        let mut line = vec![segment.0, segment.1];
        for _ in ["onward", "backward"] {
            while line.len() < LONGEST_LINE
                && let [.., before, last] = line[..]
                && (at_forks == AtForks::GoOn || neighbours[&last].len() == 2)
            {
                let ways = neighbours[&last].iter().map(|&next| Segment(last, next));
                let ahead = |way: &Segment| -way.measure(before)[0];
                let ways = ways.filter(|way| unused.contains(&way.sorted()));
                let Some(way) = ways.max_by(|one, other| ahead(one).total_cmp(&ahead(other)))
                else {
                    break;
                };
                unused.remove(&way.sorted());
                line.push(way.1);
            }
            line.reverse();
        }
        lines.push(line);
    }
    lines
}

pub(super) fn segments(line: &[Spot]) -> impl Iterator<Item = Segment> {
    line.windows(2).map(|ends| Segment(ends[0], ends[1]))
}

/// Douglas and Peucker's way, except that a short cut must block just the steps that it replaces.
pub(super) fn simplified(line: &[Spot], tolerance: f64) -> Vec<Segment> {
    let (mut kept, mut spans) = (Vec::new(), vec![line]);
    while let Some(span) = spans.pop() {
        let (last, cut) = (span.len() - 1, Segment(span[0], span[span.len() - 1]));
        let strays = (1..last).map(|nth| (nth, cut.distance(span[nth])));
        let blocks_alike = || {
            cut.0 != cut.1
                && cut.steps() == segments(span).flat_map(Segment::steps).collect::<BTreeSet<_>>()
        };
        match strays.max_by(|one, other| one.1.total_cmp(&other.1)) {
            Some((nth, by)) if by > tolerance || !blocks_alike() => {
                // Where all stray alike, halving keeps the work down.
                let nth = if by > 1.0 { nth } else { last / 2 };
                spans.extend([&span[nth..], &span[..=nth]]);
            }
            Some(_) | None => kept.push(cut),
        }
    }
    kept
}

/// Without the points that a line runs straight through.
pub(super) fn straightened(line: Vec<Spot>) -> Vec<Spot> {
    let mut corners: Vec<Spot> = Vec::new();
    for spot in line {
        if let [.., before, last] = corners[..]
            && Segment(before, spot).holds(last)
        {
            corners.pop();
        }
        corners.push(spot);
    }
    corners
}
