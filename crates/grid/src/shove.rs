//! A figure that is moved against its will, in a straight line.

use crate::board::Board;
use crate::fighter::FighterId;
use crate::square::{Footprint, Square};
use crate::terrain::Gait;

/// Where it comes to rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shove {
    pub to: Square,
    /// Water or a pit is what stopped it.
    pub at_brink: bool,
}

impl Board {
    /// Up to so many squares straight away from `source`, or toward it if they are negative.
    pub fn shove(&self, id: FighterId, source: Footprint, squares: i16) -> Shove {
        let (mut here, over_water) =
            (self.footprint(id), self.terrain().crossed_by(Gait::Swimming));
        let away = heading(source, here);
        for _ in 0..squares.unsigned_abs() {
            let next = here.moved_to(here.at.offset(if squares > 0 {
                away
            } else {
                heading(here, source)
            }));
            let is_open = over_water.steps(here).any(|at| at == next.at)
                && !self.any_holder(next, |other| other != id);
            if !is_open || !self.terrain().fits(next) {
                return Shove { to: here.at, at_brink: is_open };
            }
            here = next;
        }
        Shove { to: here.at, at_brink: false }
    }
}

/// The nearest of the eight directions, from one middle to the other.
fn heading(from: Footprint, to: Footprint) -> (i8, i8) {
    let twice_middle = |at: u8, size: u8| 2 * i16::from(at) + i16::from(size);
    let dx = twice_middle(to.at.x, to.size) - twice_middle(from.at.x, from.size);
    let dy = twice_middle(to.at.y, to.size) - twice_middle(from.at.y, from.size);
    // 5/12 is near the tangent of the angle that halves an eighth of a turn.
    let step = |own: i16, other: i16| {
        if 12 * own.abs() > 5 * other.abs() { own.signum() as i8 } else { 0 }
    };
    (step(dx, dy), step(dy, dx))
}
