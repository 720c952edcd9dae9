//! Squares for those whom the map no longer has room for.

use fracas_engine::scenario::MAX_LENGTH;
use fracas_files::Library;
use fracas_files::spec::{EncounterSpec, FighterSpec, Listing, Squares};
use fracas_grid::{Barrier, Footprint, Point, Segment, Terrain};

/// Moves whoever was put where they cannot stand to the nearest square where they can, so that a
/// new wall or a smaller map leaves the rest of their group where it is.
pub(crate) fn place<'a>(
    terms: &EncounterSpec,
    listings: impl Iterator<Item = &'a mut Listing>,
    library: &Library,
) {
    let (Some(terrain), Ok(library)) = (terrain_of(terms), terms.library(library)) else { return };
    let groups = listings.filter(|it| it.at.is_some()).filter_map(|listing| {
        let size = FighterSpec::resolve(&library, listing.keys()).ok()?.size();
        Some(Group { listing, size })
    });
    let mut groups: Vec<_> = groups.collect();
    let mut taken: Vec<_> =
        groups.iter().flat_map(Group::figures).filter(|&it| terrain.fits(it)).collect();
    groups.iter_mut().for_each(|group| group.step_aside(&terrain, &mut taken));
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
