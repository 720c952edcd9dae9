//! Who plays whom in a fight.

use std::collections::BTreeMap;

use fracas_engine::fight::Dice;
use fracas_engine::view::FighterView;
use fracas_engine::{FighterId, Side};
use fracas_games::travel::Hex;
use serde::{Deserialize, Serialize};

use crate::documents::{Documents, Kind};
use crate::ids::DocumentId;
use crate::orders::StandingOrders;
use crate::staging::Picture;
use crate::subject::{NamedSubject, Subject};
use crate::write_back::WriteBack;

/// What ties a fight to its campaign. It is all that a fight's commands need of the campaign.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Seating {
    /// By fighter, the character or follower that it is.
    pub documents: Vec<Option<DocumentId>>,
    /// By follower that is no mob, the member whom it follows. The rules say who leads a mob.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub leaders: BTreeMap<DocumentId, DocumentId>,
    /// The encounter that it started from, unless that was never stored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encounter: Option<DocumentId>,
    /// The creature that each of that encounter's own fighters started from.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub creatures: BTreeMap<FighterId, Subject>,
    /// What that encounter calls them, so that a rename in the fight costs nobody a face or a note.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub first_names: BTreeMap<FighterId, String>,
    pub picture: Option<Picture>,
    /// Copied from the fight, so that the picture can be kept from players without opening that.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub fog: bool,
    pub orders: StandingOrders,
    /// It came of what the party met in this hex.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meeting: Option<Hex>,
    /// It was simulated, and is there to be stepped through.
    pub replay: bool,
    /// Its results are on the sheets, so it cannot change unless that is undone.
    pub finished: bool,
    /// What Finish last wrote, even if that was undone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub write_back: Option<WriteBack>,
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

    /// The closest first. Whoever joined after the start is known only by name.
    pub fn subjects(&self, documents: &Documents, fighter: &FighterView) -> Vec<NamedSubject> {
        let name = fighter.name.clone();
        if let Some(member) = self.document(fighter.id).filter(|&id| documents.get(id).is_ok()) {
            return vec![NamedSubject { subject: Subject::Document(member), name }];
        }
        let first_name = self.first_names.get(&fighter.id).unwrap_or(&name);
        let mut subjects = documents.subjects_of(first_name, self.creatures.get(&fighter.id));
        for own in documents.subjects_of(&name, None) {
            if subjects.iter().all(|it| it.subject != own.subject) {
                subjects.insert(0, own);
            }
        }
        subjects
    }

    /// The character whose player gives this fighter its orders, if it has one.
    pub fn character_behind(&self, fighter: &FighterView) -> Option<DocumentId> {
        let member = self.document(fighter.card.commander.unwrap_or(fighter.id))?;
        let leader = self.leaders.get(&member).filter(|_| fighter.side == Side::Heroes);
        Some(leader.copied().unwrap_or(member))
    }

    pub(crate) fn members(&self) -> impl Iterator<Item = (FighterId, DocumentId)> {
        let documents = self.documents.iter().enumerate();
        documents.filter_map(|(at, document)| Some((FighterId::at(at), (*document)?)))
    }

    /// Says whom a fighter is, and gives it the orders that they had in their last fight.
    pub(crate) fn seat(&mut self, fighter: FighterId, member: DocumentId) {
        self.documents.resize(self.documents.len().max(fighter.index() + 1), None);
        self.documents[fighter.index()] = Some(member);
        self.orders.resume(fighter, member);
    }

    pub(crate) fn note_leaders(&mut self, party: &Documents) {
        let leaders = self.members().filter_map(|(_, id)| {
            let member = party.get(id).ok().filter(|it| it.kind() == Kind::Follower)?;
            let is_alone = member.body.fighter().is_some_and(|it| !it.is_mob());
            Some((id, member.commander().filter(|_| is_alone)?))
        });
        self.leaders = leaders.collect();
    }

    /// The orders that the next fight takes up.
    pub fn orders_carried_over(&self) -> StandingOrders {
        self.orders.clone().carried_over(self.members())
    }

    /// Starts from the orders that the last fight carried over.
    pub fn take_up(&mut self, mut orders: StandingOrders) {
        self.members().for_each(|(fighter, member)| orders.resume(fighter, member));
        self.orders = orders;
    }

    /// The dice that a fight starts with. If any are rolled by hand it waits at its first roll, and
    /// [`Self::dice`] then says whose those are.
    pub fn opening_dice(&self) -> Dice {
        if self.orders.any_by_hand() { Dice::ByHand } else { Dice::Rolled }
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
