//! Who plays whom in a fight.

use fracas_engine::FighterId;
use fracas_engine::fight::Dice;
use fracas_engine::view::FighterView;
use serde::{Deserialize, Serialize};

use crate::ids::DocumentId;
use crate::orders::StandingOrders;
use crate::staging::Picture;

/// What ties a fight to its campaign. It is all that a fight's commands need of the campaign.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Seating {
    /// By fighter, the character or follower that it is.
    pub documents: Vec<Option<DocumentId>>,
    pub picture: Option<Picture>,
    pub orders: StandingOrders,
    /// It was simulated, and is there to be stepped through.
    pub replay: bool,
    /// Its results are on the sheets, so it can change no more.
    pub finished: bool,
}

impl Seating {
    /// Whether any of the party is in the fight.
    pub fn has_party(&self) -> bool {
        self.documents.iter().any(Option::is_some)
    }

    /// The character or follower that a fighter is.
    pub fn document(&self, fighter: FighterId) -> Option<DocumentId> {
        *self.documents.get(fighter.index())?
    }

    /// The character whose player gives this fighter its orders, if it has one.
    pub fn character_behind(&self, fighter: &FighterView) -> Option<DocumentId> {
        self.document(fighter.card.commander.unwrap_or(fighter.id))
    }

    /// The dice that a fight starts with. If any are rolled by hand it waits at its first roll, and
    /// [`Self::dice`] then says whose those are.
    pub fn opening_dice(&self) -> Dice {
        let by_hand = self.orders.heroes.by_hand || self.orders.foes.by_hand;
        if by_hand { Dice::ByHand } else { Dice::Rolled }
    }

    /// Whether the fight waits at each roll. Fighters appear and change sides in the middle of a
    /// command, so whose dice are typed in is left to their orders as they come to roll.
    pub fn dice(&self, fighters: &[FighterView]) -> Dice {
        let mut seen =
            fighters.iter().filter(|fighter| fighter.status != fracas_engine::Status::Hidden);
        let sides = self.orders.heroes.by_hand || self.orders.foes.by_hand;
        let by_hand = sides || seen.any(|fighter| self.orders.of(fighter).by_hand);
        if by_hand { Dice::ByHand } else { Dice::Rolled }
    }
}
