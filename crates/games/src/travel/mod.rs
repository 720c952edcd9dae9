//! Travel, and the work that is done between fights: the data that a game's rules say it in.
//!
//! A game that has such rules implements [`TravelRules`]. Whatever refers to a member of the party or
//! to an encounter does so by an [`Id`], except in a file, where it is by name.

mod action;
mod hex;
mod journal;
mod land;
mod trek;
mod view;

use fracas_dice::Roller;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::action::Action;
pub use self::hex::Hex;
pub use self::journal::{JournalLine, MAX_JOURNAL_LINES};
pub use self::land::{Key, Land, Legend, MAX_HEXES_A_SIDE, MAX_KEYS, MAX_NOTE};
pub use self::trek::{Carcass, LAST_DAY, Meeting, PendingCheck, Purpose, Traveller, Trek};
pub use self::view::*;
use crate::character_rules::{Refusal, Thrown};

/// A character, a follower or an encounter, as its campaign knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub struct Id(pub i64);

/// All that the rules read and change. `Sheet` is a character of one game, or of any.
#[derive(Clone, Debug)]
pub struct Journey<'a, Sheet> {
    /// With none, things can still be made, and no time passes.
    pub land: Option<&'a Land>,
    pub trek: Trek,
    /// Those who travel, the characters first.
    pub party: Vec<Member<Sheet>>,
    /// The camp's store, as a sheet that only carries things.
    pub store: Sheet,
    /// What has happened, for the journal.
    pub lines: Vec<JournalLine>,
}

#[derive(Clone, Debug)]
pub struct Member<Sheet> {
    pub id: Id,
    pub is_follower: bool,
    pub sheet: Sheet,
    /// A follower who has left the party for good.
    pub has_left: bool,
}

impl<'a, Sheet> Journey<'a, Sheet> {
    /// Where the party is.
    pub fn here(&self) -> Option<Hex> {
        self.land.map(|land| self.trek.here(land))
    }

    /// With no land, the party never leaves it.
    pub fn is_at_camp(&self) -> bool {
        self.land.is_none_or(|land| self.here() == Some(land.camp))
    }

    /// Adds a line that everyone may read.
    pub fn tell(&mut self, rule: &str, text: String) -> &mut JournalLine {
        self.lines.push_mut(JournalLine::new(self.trek.day, rule, text))
    }

    pub(crate) fn convert<T>(&self, convert: impl Fn(&Sheet) -> T) -> Journey<'a, T> {
        let party = self.party.iter().map(|&Member { id, is_follower, ref sheet, has_left }| {
            Member { id, is_follower, sheet: convert(sheet), has_left }
        });
        let (trek, store) = (self.trek.clone(), convert(&self.store));
        Journey { land: self.land, trek, party: party.collect(), store, lines: Vec::new() }
    }
}

/// A game's rules for travel, with the terrains and recipes of one library.
pub trait TravelRules<Sheet>: Send + Sync {
    fn terrains(&self) -> Vec<TerrainView>;

    /// A land of its terrains, which is the same for the same seed.
    fn generate(&self, seed: u64, size: [u8; 2]) -> Result<Land, Refusal>;

    /// Does all of it or nothing, and gives the dice of any checks that were rolled.
    fn act(
        &self,
        journey: &mut Journey<Sheet>,
        action: &Action,
        roller: &mut Roller,
    ) -> Result<Vec<Thrown>, Refusal>;

    /// As the GM sees it.
    fn view(&self, journey: &Journey<Sheet>) -> TrekView;

    fn workshop(&self, journey: &Journey<Sheet>, who: Id) -> Result<Workshop, Refusal>;

    /// The keys of the encounter that the party has wandered into, without the party.
    fn wandering_encounter(
        &self,
        journey: &Journey<Sheet>,
        seed: u64,
    ) -> Result<Box<dyn erased_serde::Serialize>, Refusal>;

    /// Leaves the slain where the party is, each with how many of its figures fell.
    fn leave_slain(&self, journey: &mut Journey<Sheet>, slain: &[(Sheet, u32)]);

    /// What a sensible party does next on its way to a neighbouring hex, once no meeting holds it.
    fn plan(&self, journey: &Journey<Sheet>, next: Hex, forages: bool) -> Action;

    /// Gives the party so much more food.
    fn provision(&self, journey: &mut Journey<Sheet>, food: u16);

    fn fare(&self, journey: &Journey<Sheet>) -> Fare;
}

/// How a party is faring.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Fare {
    /// The food that it has at hand.
    pub food: u32,
    /// The food that it eats in a day.
    pub eats: u32,
    /// How many characters there are, how many of them are down, and how many are starving.
    pub characters: u32,
    pub down: u32,
    pub starving: u32,
    /// The figures of all its followers.
    pub followers: u32,
}
