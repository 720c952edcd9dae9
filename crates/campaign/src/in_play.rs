//! The party in a fight that is under way: changes to their sheets, and those who come late.

use fracas_engine::fight::Audience;
use fracas_engine::{FighterId, Side};
use fracas_games::{AnyFight, Character};

use crate::documents::{Document, Documents};
use crate::error::{Error, Result};
use crate::ids::DocumentId;
use crate::names::same_name;
use crate::seating::Seating;

impl Seating {
    /// Takes into the fight whatever has changed on the party's sheets, if it is between actions.
    pub fn catch_up(&mut self, fight: &mut AnyFight, party: &Documents) -> Result<()> {
        self.note_leaders(party);
        let game = fight.encounter().game();
        let members =
            self.members().filter_map(|(fighter, id)| Some((fighter, party.get(id).ok()?)));
        let sheets = members.map(|(fighter, member)| Ok((fighter, party.character(game, member)?)));
        let sheets = sheets.collect::<Result<Vec<_>>>()?;
        fight.take_sheets(&sheets).map_err(|why| Error::invalid([why]))
    }

    /// Those of the party who are not in the fight.
    pub fn absentees<'a>(&self, fight: &AnyFight, party: &'a Documents) -> Vec<&'a Document> {
        let fighters = fight.view(Audience::Gm).fighters;
        let is_in = |member: &Document| {
            fighters.iter().any(|fighter| match self.document(fighter.id) {
                Some(id) => id == member.id,
                // An ally who has stayed on after another fight.
                None => {
                    let is_ally = fighter.side == Side::Heroes && member.commander().is_some();
                    is_ally && same_name(&fighter.name, member.name())
                }
            })
        };
        party.party().filter(|member| !is_in(member)).collect()
    }

    /// Brings one of the absentees into the fight, with their followers.
    pub fn bring_in(
        &mut self,
        fight: &mut AnyFight,
        party: &Documents,
        id: DocumentId,
    ) -> Result<()> {
        let member = party.party().find(|it| it.id == id).ok_or(Error::NO_DOCUMENT)?;
        let mut coming = self.absentees(fight, party);
        if coming.iter().all(|it| it.id != id) {
            return Err(Error::Conflict(format!("{} is in the fight already.", member.name())));
        }
        coming.retain(|it| {
            it.id == id || (it.commander() == Some(id) && self.fighter(fight, it.id).is_none())
        });
        let sheets = coming.iter().map(|it| {
            Ok((self.fighter(fight, it.id), self.sheet_to_join(fight, party, it, member)?))
        });
        let sheets = sheets.collect::<Result<Vec<_>>>()?;
        let fighters = fight.bring_in(&sheets).map_err(|why| Error::invalid([why]))?;
        for (fighter, member) in fighters.into_iter().zip(coming) {
            self.seat(fighter, member.id);
        }
        self.forget_undone(fight);
        self.note_leaders(party);
        Ok(())
    }

    /// To be called after each command. Once a late arrival cannot be redone, its id may be another's.
    pub fn forget_undone(&mut self, fight: &AnyFight) {
        if fight.head() == fight.records() {
            for (at, document) in self.documents.iter_mut().enumerate() {
                document.take_if(|_| !fight.has_sheet(FighterId::at(at)));
            }
        }
    }

    /// The fighter that a member is, or was until it was removed.
    fn fighter(&self, fight: &AnyFight, member: DocumentId) -> Option<FighterId> {
        let mut members = self.members();
        members.find(|&(fighter, id)| id == member && fight.has_sheet(fighter)).map(|it| it.0)
    }

    /// In a fight only a mob takes a commander, who must be there or be `arriving`.
    fn sheet_to_join(
        &self,
        fight: &AnyFight,
        party: &Documents,
        member: &Document,
        arriving: &Document,
    ) -> Result<Character> {
        let (mut sheet, encounter) = (party.fighter(member)?, fight.encounter());
        let leader = member.commander().filter(|_| sheet.is_mob());
        sheet.commander = leader.and_then(|leader| match self.fighter(fight, leader) {
            Some(fighter) => Some(encounter.roster().member(fighter).name.clone()),
            None => (leader == arriving.id).then(|| arriving.name().to_owned()),
        });
        Ok(sheet.character(encounter.game())?)
    }
}
