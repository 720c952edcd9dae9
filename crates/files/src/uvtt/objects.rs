//! Outlines of what blocks light: pillars and furniture, or in some files every wall.

use std::collections::BTreeSet;

use super::file::{MapFile, Position};
use super::geometry::Spot;

/// An object under so many squares each way is stepped round and seen past.
const CLUTTER: f64 = 0.5;
/// In a file with no other walls, an outline round more squares than this is a room.
const LARGEST_PILLAR: usize = 4;
/// A portal so near an outline is a way into it.
const DOORSTEP: f64 = 0.25;
/// The rows that may be searched, times the points searched for each.
const MAX_WORK: usize = 50_000_000;

#[derive(Default)]
pub(super) struct Objects {
    /// The centres of the squares that they fill.
    pub(super) filled: BTreeSet<Spot>,
    /// Those that the filled squares do not stand for, each ending where it began.
    pub(super) outlines: Vec<Vec<Option<Position>>>,
}

pub(super) fn sort(file: &MapFile<'_>) -> Objects {
    let has_walls = file.walls.iter().any(|line| line.len() > 1);
    let ends = file.portals.iter().filter_map(|portal| portal.ends).flatten();
    let (ends, mut work): (Vec<_>, _) = (ends.collect(), 0);
    let mut objects = Objects::default();
    for outline in &file.objects {
        let mut ring: Vec<Position> = outline.iter().flatten().copied().collect();
        let Some(&first) = ring.first() else { continue };
        ring.push(first);
        let [across, down] = [0, 1].map(|axis| extent(&ring, axis));
        if has_walls && (across[1] - across[0]).max(down[1] - down[0]) < CLUTTER {
            continue;
        }
        let inside = if work < MAX_WORK { squares_in(&ring, down, file.squares()) } else { vec![] };
        work += ring.len() * (ends.len() + inside.len() + (down[1] - down[0]).min(200.0) as usize);
        let is_room = (!has_walls && inside.len() > LARGEST_PILLAR)
            || work >= MAX_WORK
            || ends.iter().any(|&end| is_beside(&ring, end));
        // A solid square can itself be seen, which one inside a ring of walls cannot.
        let is_covered = |point: &Position| {
            inside.iter().any(|centre| (0..2).all(|axis| (centre[axis] - point[axis]).abs() < 0.9))
        };
        if is_room || !has_walls || !ring.iter().all(is_covered) {
            objects.outlines.push(ring.iter().copied().map(Some).collect());
        }
        if !is_room {
            objects.filled.extend(inside.into_iter().map(Spot::of));
        }
    }
    objects
}

fn extent(ring: &[Position], axis: usize) -> [f64; 2] {
    let widen = |[least, most]: [f64; 2], it: &Position| [least.min(it[axis]), most.max(it[axis])];
    ring.iter().fold([f64::INFINITY, f64::NEG_INFINITY], widen)
}

/// The centres of the map's squares that are inside a ring.
fn squares_in(ring: &[Position], down: [f64; 2], [columns, rows]: [u8; 2]) -> Vec<Position> {
    let centres = |count: u8, [least, most]: [f64; 2]| {
        let first = (least - 0.5).ceil() as u8;
        (first..count).map(|nth| f64::from(nth) + 0.5).take_while(move |&it| it < most)
    };
    let mut inside = Vec::new();
    for y in centres(rows, down) {
        let crossing = |edge: &[Position]| {
            let ([x0, y0], [x1, y1]) = (edge[0], edge[1]);
            ((y0 > y) != (y1 > y)).then(|| x0 + (x1 - x0) * (y - y0) / (y1 - y0))
        };
        let mut crossings: Vec<f64> = ring.windows(2).filter_map(crossing).collect();
        crossings.sort_by(f64::total_cmp);
        for &span in crossings.as_chunks::<2>().0 {
            inside.extend(centres(columns, span).map(|x| [x, y]));
        }
    }
    inside
}

fn is_beside(ring: &[Position], [x, y]: Position) -> bool {
    let (least, most) = ([x - DOORSTEP, y - DOORSTEP], [x + DOORSTEP, y + DOORSTEP]);
    ring.windows(2).any(|edge| super::geometry::clip(edge[0], edge[1], least, most).is_some())
}
