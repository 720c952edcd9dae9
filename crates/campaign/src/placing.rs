//! Squares for those whom the map no longer has room for, and for heroes who have none.

use std::collections::HashSet;

use fracas_engine::Side;
use fracas_engine::scenario::MAX_LENGTH;
use fracas_files::Library;
use fracas_files::spec::{EncounterSpec, FighterSpec, Listing, Squares};
use fracas_grid::{Barrier, Footprint, Point, Segment, Terrain};

/// Moves whoever was put where they cannot stand to the nearest square where they can, so that a
/// new wall or a smaller map leaves the rest of their group where it is. Indoors, heroes who were
/// put nowhere start beside one who was, and not in whatever room is at the edge of the map.
pub(crate) fn place<'a>(
    terms: &EncounterSpec,
    listings: impl Iterator<Item = (Side, &'a mut Listing)>,
    library: &Library,
) {
    let (Some(terrain), Ok(library)) = (terrain_of(terms), terms.library(library)) else { return };
    let is_minded = |side, listing: &Listing| {
        listing.at.is_some() || (side == Side::Heroes && terms.is_indoors())
    };
    let groups =
        listings.filter(|(side, it)| is_minded(*side, it)).filter_map(|(side, listing)| {
            let size = FighterSpec::resolve(&library, listing.keys()).ok()?.size();
            Some(Group { side, listing, size })
        });
    let mut groups: Vec<_> = groups.collect();
    let mut taken: Vec<_> =
        groups.iter().flat_map(Group::figures).filter(|&it| terrain.fits(it)).collect();
    groups.iter_mut().for_each(|group| group.step_aside(&terrain, &mut taken));

    groups.retain(|group| group.side == Side::Heroes && terms.is_indoors());
    if let Some(first) = groups.iter().find_map(|group| group.figures().first().copied()) {
        groups.iter_mut().for_each(|group| group.gather(&terrain, first, &mut taken));
    }
}

/// With every door shut. Validation says what is wrong if there is none.
fn terrain_of(terms: &EncounterSpec) -> Option<Terrain> {
    let lines = terms.lines();
    let ends = lines.iter().flat_map(|line| line.windows(2));
    let segments =
        ends.map(|ends| (Segment(Point::from(ends[0]), Point::from(ends[1])), Barrier::Wall));
    let segments: Vec<_> = segments.collect();
    let length: f64 = segments.iter().map(|it| it.0.length()).sum();
    let terrain = Terrain::parse(terms.map()?).ok()?;
    (length <= MAX_LENGTH).then(|| terrain.with_lines(segments))
}

struct Group<'a> {
    side: Side,
    listing: &'a mut Listing,
    size: u8,
}

impl Group<'_> {
    /// Those of it who have a square.
    fn figures(&self) -> Vec<Footprint> {
        let squares = (0..self.listing.count()).map_while(|nth| self.listing.square(nth));
        squares.map(|at| Footprint { at, size: self.size }).collect()
    }

    fn step_aside(&mut self, terrain: &Terrain, taken: &mut Vec<Footprint>) {
        let figures = self.figures().into_iter().map_while(|figure| {
            if terrain.fits(figure) {
                return Some(figure);
            }
            nearest_room(terrain, figure, taken).inspect(|&room| taken.push(room))
        });
        self.put(&figures.collect::<Vec<_>>());
    }

    fn gather(&mut self, terrain: &Terrain, near: Footprint, taken: &mut Vec<Footprint>) {
        let mut figures = self.figures();
        let rest = (figures.len()..self.listing.count()).map_while(|_| {
            room_on_foot(terrain, near, self.size, taken).inspect(|&room| taken.push(room))
        });
        figures.extend(rest);
        self.put(&figures);
    }

    fn put(&mut self, figures: &[Footprint]) {
        self.listing.at = match (&self.listing.at, figures) {
            (_, []) => None,
            (Some(Squares::First(_)) | None, [only]) => Some(Squares::First(only.at)),
            _ => Some(Squares::Each(figures.iter().map(|it| it.at).collect())),
        };
    }
}

fn is_clear(room: Footprint, taken: &[Footprint]) -> bool {
    taken.iter().all(|other| other.distance(room) > 0)
}

fn nearest_room(terrain: &Terrain, figure: Footprint, taken: &[Footprint]) -> Option<Footprint> {
    let rooms = terrain.squares().map(|at| figure.moved_to(at)).filter(|&it| terrain.fits(it));
    let mut rooms: Vec<_> = rooms.collect();
    rooms.sort_by_key(|room| figure.at.spread(room.at));
    rooms.into_iter().find(|&room| is_clear(room, taken))
}

/// The first that someone walking from a figure's square comes to.
fn room_on_foot(
    terrain: &Terrain,
    from: Footprint,
    size: u8,
    taken: &[Footprint],
) -> Option<Footprint> {
    let (mut reached, mut seen) = (vec![from.at], HashSet::from([from.at]));
    let mut next = 0;
    while let Some(&at) = reached.get(next) {
        let room = Footprint { at, size };
        if terrain.fits(room) && is_clear(room, taken) {
            return Some(room);
        }
        reached.extend(terrain.steps(Footprint { at, size: 1 }).filter(|&step| seen.insert(step)));
        next += 1;
    }
    None
}
