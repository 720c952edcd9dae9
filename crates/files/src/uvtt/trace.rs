//! From a file's lines to a plan that is within an encounter's limits.

use std::collections::HashSet;

use fracas_engine::scenario::{MAX_DOORS, MAX_LENGTH, MAX_SEGMENTS};
use fracas_engine::words::{counted, listed};

use super::curves::AtForks;
use super::file::{MapFile, Position};
use super::geometry::{Segment, Spot, UNIT};
use super::plan::{Kind, Piece, Plan};
use super::{IN_PARTS, Remark, curves, doors, gaps, objects, remark};

/// Mending compares each segment with all that are near it.
const MAX_IN_A_SQUARE: usize = 200;
/// How far a curve may move, in thousandths of a square. The later are for maps of many curves.
const TOLERANCES: [f64; 3] = [30.0, 80.0, 200.0];
/// Dungeondraft's windows are narrower than this, and its doorways are not.
const DOORWAY: f64 = 900.0;
/// How far walls are moved off the centres of squares, where they must be.
const NUDGE: i32 = 10;

pub(super) fn plan(file: &MapFile<'_>, warnings: &mut Vec<Remark>) -> Result<Plan, Remark> {
    let objects = objects::sort(file);
    let mut walls = on_map(file.walls.iter().chain(&objects.outlines), file.squares());
    let mut portals = portals(file, warnings);
    if file.walls.iter().flatten().any(Option::is_none) {
        let message = "some points of its walls have no numbers, and are left out";
        warnings.push(remark(message, "look for gaps"));
    }
    check_length(walls.iter().chain(portals.iter().map(|it| &it.segment)))?;
    let doors = portals.iter().filter(|it| it.is_door()).count();
    if doors > MAX_DOORS {
        let message = format!("the map has {doors} doors, and the limit is {MAX_DOORS}");
        return Err(remark(message, IN_PARTS));
    }
    open_corridors(&mut walls, &mut portals);

    let walls = simplified(&walls, portals.len());
    check_count(walls.len() + portals.len())?;
    let mut plan = Plan::new(file.squares(), objects.filled);
    for piece in walls.into_iter().map(Piece::wall).chain(portals) {
        plan.add(piece);
    }
    if let Some((count, at)) = plan.most_crowded().filter(|it| it.0 > MAX_IN_A_SQUARE) {
        let at = squares(&[at]);
        let message = format!("{count} segments cross {at}, and the limit is {MAX_IN_A_SQUARE}");
        return Err(remark(message, "simplify the walls there"));
    }
    doors::cut_openings(&mut plan);
    gaps::close(&mut plan);
    let walled = doors::fit(&mut plan);
    if !walled.is_empty() {
        let (count, at) = (counted(walled.len() as u64, "door"), squares(&walled));
        let message = format!("a wall stands in for {count} with no square to step to, at {at}");
        warnings.push(remark(message, ""));
    }
    let pieces: Vec<_> = plan.pieces().map(|(_, piece)| piece.segment).collect();
    check_count(pieces.len())?;
    check_length(pieces.iter())?;
    Ok(plan)
}

/// A cropped export keeps the lines of the whole canvas.
fn on_map<'a>(
    lines: impl Iterator<Item = &'a Vec<Option<Position>>>,
    size: [u8; 2],
) -> Vec<Segment> {
    let ends = lines.flat_map(|line| line.windows(2));
    ends.filter_map(|ends| Segment::on_map(ends[0]?, ends[1]?, size)).collect()
}

fn portals(file: &MapFile<'_>, warnings: &mut Vec<Remark>) -> Vec<Piece> {
    let (mut pieces, mut seen) = (Vec::new(), HashSet::new());
    for portal in &file.portals {
        let segment = portal.ends.and_then(|[from, to]| Segment::on_map(from, to, file.squares()));
        let kind = match portal.closed || file.has_open_doors {
            true => Kind::Door { open: !portal.closed },
            false => Kind::Window,
        };
        let segment = segment.filter(|segment| seen.insert(segment.sorted()));
        pieces.extend(segment.map(|segment| Piece { kind, segment }));
    }
    let lost = file.portals.iter().filter(|portal| portal.ends.is_none()).count();
    if lost > 0 {
        let message = format!("it gives no place for {}", counted(lost as u64, "door"));
        warnings.push(remark(message, "look for gaps in the walls"));
    }
    let wide = pieces.iter().filter(|it| it.kind == Kind::Window && it.segment.length() > DOORWAY);
    let wide: Vec<_> = wide.map(|window| window.segment.at(0.5)).collect();
    if !wide.is_empty() {
        let message = format!("what lets light through at {} is read as a window", squares(&wide));
        warnings.push(remark(message, "if it is a doorway, erase it or make it a door"));
    }
    pieces
}

/// A square is solid if a wall crosses its centre, so a passage between two such walls would have no
/// square at all. Where there is one, walls are moved just off the centres.
fn open_corridors(walls: &mut [Segment], portals: &mut [Piece]) {
    let across: [fn(&mut Spot) -> &mut i32; 2] = [|spot| &mut spot.0, |spot| &mut spot.1];
    for axis in across {
        let runs_along = |wall: &&Segment| {
            let [mut from, mut to] = wall.ends();
            axis(&mut from) == axis(&mut to)
        };
        let solid: HashSet<_> =
            walls.iter().filter(runs_along).flat_map(|it| it.centres()).collect();
        let is_doubled = |&centre: &Spot| {
            let mut next = centre;
            *axis(&mut next) += UNIT;
            solid.contains(&next)
        };
        if solid.iter().any(is_doubled) {
            let all = walls.iter_mut().chain(portals.iter_mut().map(|it| &mut it.segment));
            let places = all.flat_map(|Segment(from, to)| [from, to]).map(axis);
            places.filter(|it| **it % UNIT == UNIT / 2).for_each(|it| *it += NUDGE);
        }
    }
}

fn simplified(walls: &[Segment], others: usize) -> Vec<Segment> {
    let (lines, mut fewer) = (curves::joined(walls, AtForks::Stop), Vec::new());
    for tolerance in TOLERANCES {
        fewer = lines.iter().flat_map(|line| curves::simplified(line, tolerance)).collect();
        // Mending adds a few.
        if fewer.len() + others <= MAX_SEGMENTS * 9 / 10 {
            break;
        }
    }
    fewer
}

fn check_count(count: usize) -> Result<(), Remark> {
    let message = format!("its walls need {count} segments, and the limit is 20,000");
    if count > MAX_SEGMENTS { Err(remark(message, IN_PARTS)) } else { Ok(()) }
}

fn check_length<'a>(segments: impl Iterator<Item = &'a Segment>) -> Result<(), Remark> {
    let length = segments.map(|it| it.length()).sum::<f64>() / f64::from(UNIT);
    let message = format!("its walls are {length:.0} squares long, and the limit is 200,000");
    if length > MAX_LENGTH { Err(remark(message, IN_PARTS)) } else { Ok(()) }
}

/// "[3, 5] and [7, 2]", for the first few.
fn squares(spots: &[Spot]) -> String {
    const NAMED: usize = 5;
    let named = spots.iter().take(NAMED).map(|it| format!("[{}, {}]", it.0 / UNIT, it.1 / UNIT));
    let more = (spots.len() > NAMED).then(|| format!("{} more", spots.len() - NAMED));
    listed(&named.chain(more).collect::<Vec<_>>())
}
