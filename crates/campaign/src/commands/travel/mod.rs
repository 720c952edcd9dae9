//! The commands of travel. The game's rules do the work, and this keeps what comes of it.

mod edits;
mod fights;
mod requests;
mod steps;
mod store;

use fracas_dice::Roller;
use fracas_files::spec::FighterSpec;
use fracas_games::characters::Thrown;
use fracas_games::travel::{Action, Journey, Member};
use fracas_games::{AnyTravel, Character};

pub use self::requests::{LandEdit, StoreChange, TravelCommand};
use super::Outcome;
use crate::actor::Actor;
use crate::campaign::Campaign;
use crate::error::{Error, Result};
use crate::travel::document_id;
use crate::write_back::Written;

impl Campaign {
    pub(super) fn travel(&mut self, actor: Actor, command: TravelCommand) -> Result<Outcome> {
        let rules = self.travel_rules()?;
        if !matches!(command, TravelCommand::Act { .. } | TravelCommand::Store { .. }) {
            actor.require_gm()?;
        }
        let mut thrown = Vec::new();
        let messages = match command {
            TravelCommand::Act { action, seed, version } => {
                self.require_allowed(actor, &action)?;
                self.travel.require_version(version)?;
                self.take_step(actor, |campaign| {
                    let written;
                    (thrown, written) = campaign.act(&rules, &action, seed)?;
                    Ok(written)
                })?
            }
            TravelCommand::Edit(edit) => self.edit_land(&rules, edit)?,
            TravelCommand::Store { change, unfinished } => self
                .take_step(actor, |campaign| campaign.change_store(actor, &change, &unfinished))?,
            TravelCommand::Fight { fight, version } => self.note_fight(fight, version)?,
            TravelCommand::Undo { step } => vec![self.undo_step(step)?],
        };
        Ok(Outcome { messages, thrown, ..Outcome::default() })
    }

    fn require_allowed(&self, actor: Actor, action: &Action) -> Result<()> {
        let mut checks = self.travel.trek.checks.iter();
        let who = if let Action::Roll { check, .. } = *action {
            // The rules say that it is settled.
            let Some(check) = checks.find(|it| it.id == check) else { return Ok(()) };
            Some(check.who)
        } else {
            action.worker()
        };
        let Some(who) = who else { return actor.require_gm() };
        let member = actor.find(&self.documents, document_id(who))?;
        actor.require_rolls_for(&self.documents, member)?;
        self.require_travelling(member)
    }

    fn act(
        &mut self,
        rules: &AnyTravel,
        action: &Action,
        seed: u64,
    ) -> Result<(Vec<Thrown>, Vec<Written>)> {
        let land = self.live_land();
        let mut journey = self.journey(land.as_ref())?;
        let thrown = rules.act(&mut journey, action, &mut Roller::new(seed, 0));
        let thrown = thrown.map_err(|why| Error::Conflict(why.message))?;
        Ok((thrown, self.keep(journey)?))
    }

    /// Takes in what the rules have made of a journey, and gives what that did to the sheets.
    fn keep(&mut self, journey: Journey<Character>) -> Result<Vec<Written>> {
        let Journey { trek, party, store, lines, land: _ } = journey;
        let (library, mut written) = (self.library()?, Vec::new());
        for Member { id, sheet, has_left, .. } in party {
            let id = document_id(id);
            written.extend(self.write_sheet(&library, id, &sheet)?);
            if has_left {
                self.documents.revise(id).deleted = true;
                written.push(Written::Died(id));
            }
        }
        let mut kept = self.store();
        kept.update(&kept.character(self.game)?, &store);
        let travel = self.travel_mut();
        travel.store = Some(kept).filter(|kept| *kept != FighterSpec::empty_store());
        travel.trek = trek;
        travel.journal.extend(lines);
        Ok(written)
    }
}
