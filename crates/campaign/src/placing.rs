//! Squares that the map no longer has room on.

use fracas_files::Library;
use fracas_files::spec::{EncounterSpec, FighterSpec, Listing, Squares};
use fracas_grid::{Footprint, Terrain};

/// Moves whoever was put where they cannot stand to the nearest square where they can, so that a
/// new wall or a smaller map leaves the rest of their group where it is.
pub(crate) fn step_aside<'a>(
    terms: &EncounterSpec,
    listings: impl Iterator<Item = &'a mut Listing>,
    library: &Library,
) {
    let (Some(Ok(terrain)), Ok(library)) =
        (terms.map().map(Terrain::parse), terms.library(library))
    else {
        return;
    };
    let placed = listings.filter(|listing| listing.at.is_some()).filter_map(|listing| {
        let size = FighterSpec::resolve(&library, listing.keys()).ok()?.size();
        let squares = (0..listing.count()).map_while(|nth| listing.square(nth));
        let figures: Vec<_> = squares.map(|at| Footprint { at, size }).collect();
        Some((listing, figures))
    });
    let placed: Vec<_> = placed.collect();
    let figures = placed.iter().flat_map(|(_, figures)| figures).copied();
    let mut taken: Vec<_> = figures.filter(|&it| terrain.fits(it)).collect();
    for (listing, figures) in placed {
        let squares = figures.into_iter().map_while(|figure| {
            if terrain.fits(figure) {
                return Some(figure.at);
            }
            let room = nearest_room(&terrain, figure, &taken)?;
            taken.push(room);
            Some(room.at)
        });
        let squares: Vec<_> = squares.collect();
        listing.at = match listing.at {
            _ if squares.is_empty() => None,
            Some(Squares::First(_)) => Some(Squares::First(squares[0])),
            Some(Squares::Each(_)) | None => Some(Squares::Each(squares)),
        };
    }
}

fn nearest_room(terrain: &Terrain, figure: Footprint, taken: &[Footprint]) -> Option<Footprint> {
    let rooms = terrain.squares().map(|at| figure.moved_to(at)).filter(|&it| terrain.fits(it));
    let mut rooms: Vec<_> = rooms.collect();
    rooms.sort_by_key(|room| figure.at.spread(room.at));
    rooms.into_iter().find(|&room| taken.iter().all(|other| other.distance(room) > 0))
}
