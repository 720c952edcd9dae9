//! `deployment`: putting figures on the board, where they were told or where there is room.

use crate::board::Board;
use crate::fighter::FighterId;
use crate::search::Mover;
use crate::square::Square;
use crate::terrain::Gait;

/// The left or the right of a map, or the top or the bottom of a tall one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Near,
    Far,
}

/// One fighter's wishes.
#[derive(Clone, Debug)]
pub struct Placing {
    pub edge: Edge,
    /// How many figures it has, which may be none.
    pub figures: usize,
    /// Where its first figures go, as far as they can. The others gather round.
    pub squares: Vec<Square>,
    /// Where it gathers if it has no square, in place of its edge.
    pub near: Option<Square>,
    pub hidden: bool,
    /// It is placed before those who are not.
    pub early: bool,
    /// A swimmer may ask for water, though nobody is put there unasked.
    pub gait: Gait,
}

impl Board {
    /// Places everyone on an empty board, or names the first for whom there is no room.
    pub fn deploy(&mut self, placings: &[Placing]) -> Result<(), FighterId> {
        let listed = || placings.iter().enumerate().map(|(index, it)| (FighterId::at(index), it));
        let all = || listed().filter(|it| it.1.early).chain(listed().filter(|it| !it.1.early));
        // Squares that were asked for are taken first, so that nobody is crowded out of their own.
        let mut crowded_out = Vec::new();
        for (id, placing) in all() {
            for (nth, &at) in placing.squares.iter().take(placing.figures).enumerate() {
                let (figure, listed) = (self.placed(id, at), self.squares(id).len());
                if placing.hidden && self.fits(placing.gait, figure) {
                    self.list(id, listed, at);
                } else if self.is_free_for(placing.gait, figure, &[]) {
                    self.insert(id, listed, at);
                } else {
                    crowded_out.push((id, nth, at));
                }
            }
        }
        for (id, nth, near) in crowded_out {
            let at = self.nearest_free(id, near).ok_or(id)?;
            self.add(id, nth, at, placings[id.index()].hidden);
        }
        // The hidden go last, or the gaps left for them would give them away.
        for hidden in [false, true] {
            for (id, placing) in all().filter(|(_, it)| it.hidden == hidden) {
                let near = self.squares(id).first().copied().or(placing.near);
                self.gather(id, placing, near.unwrap_or_else(|| self.camp(id, placings)))?;
            }
        }
        Ok(())
    }

    /// Puts a hidden fighter's figures on their own or the nearest free squares, or none of them.
    pub fn emerge(&mut self, id: FighterId, gait: Gait) -> bool {
        for nth in 0..self.squares(id).len() {
            let own = self.squares(id)[nth];
            let kept = self.is_free_for(gait, self.placed(id, own), &[]).then_some(own);
            let Some(at) = kept.or_else(|| self.nearest_free(id, own)) else {
                self.withdraw(id);
                return false;
            };
            self.occupy(id, nth, at);
        }
        true
    }

    /// Puts all of a newcomer's figures on the free squares nearest to one, or none of them.
    pub fn arrive(&mut self, id: FighterId, near: Square) -> bool {
        for nth in 0..self.piece(id).most {
            let Some(at) = self.nearest_free(id, near) else {
                self.take_off(id, false);
                return false;
            };
            self.insert(id, nth, at);
        }
        true
    }

    /// Stands a fallen fighter up where it lies, or as near as there is room.
    pub fn rise(&mut self, id: FighterId) -> bool {
        let Some(at) = self.nearest_free(id, self.footprint(id).at) else { return false };
        self.keep_lying(|who| who != id);
        self.insert(id, 0, at);
        true
    }

    /// Nearest on foot where it can be, so that nobody is put through a wall.
    pub fn nearest_free(&self, id: FighterId, near: Square) -> Option<Square> {
        let near = self.placed(id, near);
        let free = |at| self.is_free(near.moved_to(at), &[]);
        if free(near.at) {
            return Some(near.at);
        }
        let on_foot = self.terrain().fits(near).then(|| {
            let search = Mover::new(self, id, |_| false).seek([near.at], u16::MAX, |_| 0, free);
            search.found()
        });
        on_foot.flatten().or_else(|| {
            let anywhere = self.terrain().squares().filter(|&at| free(at));
            anywhere.min_by_key(|&at| at.spread(near.at))
        })
    }

    fn add(&mut self, id: FighterId, nth: usize, at: Square, hidden: bool) {
        if hidden { self.list(id, nth, at) } else { self.insert(id, nth, at) }
    }

    /// Where a fighter that asks for no square starts. The seen do not make way for the hidden.
    fn camp(&self, id: FighterId, placings: &[Placing]) -> Square {
        let Placing { edge, hidden, .. } = placings[id.index()];
        let unplaced = |it: &&Placing| {
            it.edge == edge && it.squares.is_empty() && it.figures > 0 && (hidden || !it.hidden)
        };
        let nth = placings[..id.index()].iter().filter(unplaced).count();
        let all = placings.iter().filter(unplaced).count();
        let (width, height) = (self.terrain().width, self.terrain().height);
        let (length, breadth) = (width.max(height), usize::from(width.min(height)));
        let size = self.piece(id).size;
        let along = match edge {
            Edge::Near => length / 8,
            Edge::Far => (length - length / 8).saturating_sub(size),
        };
        let front = (2 * all).min(breadth);
        let across = ((breadth - front) / 2 + (2 * nth + 1) * front / (2 * all.max(1))) as u8;
        if height > width { Square::new(across, along) } else { Square::new(along, across) }
    }

    fn gather(&mut self, id: FighterId, placing: &Placing, near: Square) -> Result<(), FighterId> {
        let mut anchor = self.squares(id).first().copied();
        while self.squares(id).len() < placing.figures {
            let wanted = placing.figures - self.squares(id).len();
            let first = anchor.take().or_else(|| self.nearest_free(id, near)).ok_or(id)?;
            let mut squares = Vec::new();
            Mover::new(self, id, |_| false).seek(
                [first],
                u16::MAX,
                |_| 0,
                |at| {
                    squares.extend(self.is_free(self.placed(id, at), &[]).then_some(at));
                    squares.len() == 2 * wanted
                },
            );
            // Of the squares that are soonest walked to, the nearer half makes the rounder huddle.
            squares.sort_by_key(|at| at.spread(first));
            for at in squares.into_iter().take(wanted) {
                self.add(id, self.squares(id).len(), at, placing.hidden);
            }
        }
        Ok(())
    }
}
