//! Where everyone starts in an encounter that is still being built.

use fracas_rules::fight::{Audience, Dice, Fight};
use fracas_rules::files::Library;
use fracas_rules::map::Square;
use fracas_rules::{Side, Status};
use serde::Serialize;

use super::muster::{Listed, Roll, Source, square_of};
use crate::store::Keys;

#[derive(Default, Serialize)]
pub(super) struct Layout {
    fighters: Vec<Placed>,
    problems: Vec<String>,
    warnings: Vec<String>,
    lack: Option<&'static str>,
}

#[derive(Serialize)]
struct Placed {
    #[serde(flatten)]
    source: Source,
    /// Which of its entry's `count` it is.
    nth: usize,
    name: String,
    side: Side,
    size: u8,
    hidden: bool,
    at: Option<Square>,
    squares: Vec<Square>,
    /// Whether it stands where it was put.
    placed: bool,
}

impl Layout {
    pub(super) fn of(roll: &Roll, library: &Library) -> Self {
        // An empty side gets a stand-in, so that the other can be drawn.
        let (mut whole, lack) = (roll.clone(), roll.lack());
        for side in Side::BOTH.into_iter().filter(|&side| !roll.has(side)) {
            let at = if side == Side::Heroes { 0 } else { whole.listed.len() };
            whole.listed.insert(at, Listed { side, source: Source::Entry(0), keys: Keys::new() });
        }
        let (encounter, mut warnings) = match whole.settle(library) {
            Ok(settled) => settled,
            Err(error) => {
                return Self { problems: error.problems().into(), lack, ..Self::default() };
            }
        };
        warnings.retain(|_| lack.is_none());

        let view = Fight::start(encounter, 0, Dice::ByHand).view(Audience::Gm);
        let fighters = whole.fighters().zip(view.fighters);
        let fighters = fighters.filter(|((listed, _), _)| roll.has(listed.side));
        let fighters = fighters.map(|((&Listed { side, source, ref keys }, nth), fighter)| {
            let (name, size, hidden) =
                (fighter.name, fighter.size, fighter.status == Status::Hidden);
            let squares = [fighter.squares, fighter.lying].concat();
            let at = squares.first().copied();
            let placed = at.is_some() && at == square_of(keys, nth);
            Placed { source, nth, name, side, size, hidden, at, squares, placed }
        });
        Self { fighters: fighters.collect(), problems: Vec::new(), warnings, lack }
    }
}
