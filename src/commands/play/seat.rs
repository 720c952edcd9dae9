//! Whom the person at the terminal plays.

use fracas_engine::Side;
use fracas_engine::fight::Dice;

/// Fighters appear and change sides, so the fight waits at every roll, and those of whoever the
/// seat does not play by then are rolled for them.
pub(super) const fn dice(by_hand: bool) -> Dice {
    if by_hand { Dice::ByHand } else { Dice::Rolled }
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum Seat {
    Heroes,
    Foes,
    All,
    #[value(skip)]
    Nobody,
}

impl Seat {
    pub(super) fn plays(self, side: Side) -> bool {
        match self {
            Self::Heroes => side == Side::Heroes,
            Self::Foes => side == Side::Foes,
            Self::All => true,
            Self::Nobody => false,
        }
    }

    /// What `fracas play` needs after its file, to take this seat again.
    pub(super) const fn flag(self) -> &'static str {
        match self {
            Self::Foes => " --as foes",
            Self::All => " --as all",
            Self::Heroes | Self::Nobody => "",
        }
    }
}
