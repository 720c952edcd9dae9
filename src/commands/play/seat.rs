//! Whom the person at the terminal plays.

use fracas_engine::fight::Dice;
use fracas_engine::{FighterId, Side};
use fracas_games::AnyEncounter;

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

    pub(super) fn dice(self, encounter: &AnyEncounter, by_hand: bool) -> Dice {
        if !by_hand {
            return Dice::Rolled;
        }
        if self == Self::All {
            return Dice::ByHand;
        }
        let members = (0..).map(FighterId).zip(encounter.roster().members());
        let played = members.filter(|(_, member)| self.plays(member.side)).map(|(id, _)| id);
        Dice::ByHandFor(played.collect())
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
