//! A map's segments while they are being mended, found by where they are.

use std::collections::{BTreeSet, HashMap};

use super::geometry::{Segment, Spot, UNIT};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Wall,
    Window,
    Door { open: bool },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub(super) kind: Kind,
    pub(super) segment: Segment,
}

impl Piece {
    pub(super) fn wall(segment: Segment) -> Self {
        Self { kind: Kind::Wall, segment }
    }

    pub(super) fn is_door(self) -> bool {
        matches!(self.kind, Kind::Door { .. })
    }
}

pub(super) struct Plan {
    pub(super) size: [u8; 2],
    /// The centres of the squares that objects fill.
    pub(super) filled: BTreeSet<Spot>,
    /// A piece keeps its id, so one that is removed leaves a hole.
    pieces: Vec<Option<Piece>>,
    by_square: HashMap<Spot, Vec<usize>>,
}

impl Plan {
    pub(super) fn new(size: [u8; 2], filled: BTreeSet<Spot>) -> Self {
        Self { size, filled, pieces: Vec::new(), by_square: HashMap::new() }
    }

    /// Gives its id. One of no length is not kept.
    pub(super) fn add(&mut self, piece: Piece) -> usize {
        let (id, [from, to]) = (self.pieces.len(), piece.segment.ends().map(|it| self.clamped(it)));
        let segment = Segment(from, to);
        for square in segment.squares() {
            self.by_square.entry(square).or_default().push(id);
        }
        self.pieces.push((from != to).then_some(Piece { segment, ..piece }));
        id
    }

    pub(super) fn remove(&mut self, id: usize) {
        self.pieces[id] = None;
    }

    pub(super) fn get(&self, id: usize) -> Option<Piece> {
        self.pieces[id]
    }

    pub(super) fn pieces(&self) -> impl Iterator<Item = (usize, Piece)> {
        self.pieces.iter().enumerate().filter_map(|(id, piece)| Some((id, (*piece)?)))
    }

    /// All that are within three quarters of a square of a segment, and some others.
    pub(super) fn near(&self, segment: Segment) -> Vec<(usize, Piece)> {
        let squares: BTreeSet<_> =
            segment.squares().into_iter().flat_map(Spot::centres_around).collect();
        let ids = squares.iter().filter_map(|square| self.by_square.get(square)).flatten();
        let mut ids: Vec<usize> = ids.copied().collect();
        ids.sort_unstable();
        ids.dedup();
        ids.into_iter().filter_map(|id| Some((id, self.pieces[id]?))).collect()
    }

    /// The most pieces in any one square, and its centre.
    pub(super) fn most_crowded(&self) -> Option<(usize, Spot)> {
        self.by_square.iter().map(|(&square, ids)| (ids.len(), square)).max()
    }

    /// The nearest point of the map.
    pub(super) fn clamped(&self, spot: Spot) -> Spot {
        let [width, height] = self.size.map(|side| i32::from(side) * UNIT);
        Spot(spot.0.clamp(0, width), spot.1.clamp(0, height))
    }

    /// Whether a centre is that of a square of the map which no object fills.
    pub(super) fn is_floor(&self, centre: Spot) -> bool {
        self.clamped(centre) == centre && !self.filled.contains(&centre)
    }
}
