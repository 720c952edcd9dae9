//! Every way in which a campaign changes.

mod characters;
mod documents;
mod finish;
mod follow_up;
mod give;
mod import;
mod import_entries;
mod samples;
mod split;
mod travel;

use std::sync::Arc;

use fracas_files::Draft;
use fracas_files::spec::Fragment;
use fracas_games::characters::{Growth, Recipe, Thrown};

use crate::actor::Actor;
use crate::aftermath::Aftermath;
use crate::campaign::Campaign;
use crate::documents::{Change, Kind};
use crate::error::Result;
use crate::ids::DocumentId;
use crate::names::checked_name;
use crate::write_back::WriteBack;

pub use self::documents::DocumentEdit;
pub use self::give::{Handover, Thing};
pub use self::samples::examples;
pub use self::travel::{LandEdit, StoreChange, TravelCommand};

#[derive(Clone, Debug)]
pub enum Command {
    /// Renames the campaign, and moves its switches. A null puts a switch back.
    Configure {
        name: Option<String>,
        rules: Fragment,
    },
    /// Adds a document, unless its name is taken.
    Add {
        kind: Kind,
        body: Fragment,
    },
    /// Adds an encounter, which is named or numbered if need be.
    AddEncounter(Fragment),
    /// Adds the built-in encounter of this name, with the party in it.
    AddExample(String),
    /// Adds the game's ready-made heroes and example encounters.
    AddSamples,
    Edit(DocumentId, DocumentEdit),
    /// Makes one of the splits that an encounter's layout offers.
    Split {
        encounter: DocumentId,
        mob: String,
    },
    Copy(DocumentId),
    /// Puts a document in the bin.
    Delete(DocumentId),
    Restore(DocumentId),
    EmptyBin,
    /// Makes a new hero, who is the asker's to play.
    CreateCharacter(Recipe),
    /// Takes up a character that nobody plays.
    Claim(DocumentId),
    /// All of them grow, or none does. With no list it is every character, and for a rest their
    /// followers too.
    Grow {
        growth: Growth,
        members: Option<Vec<DocumentId>>,
    },
    /// Gives an item or a weapon to another of the party, or drops it.
    HandOver(Handover),
    /// Does to a member's things what a roll of a stat has done.
    Wear {
        member: DocumentId,
        stat: String,
        thrown: Thrown,
    },
    Travel(TravelCommand),
    /// Takes in an encounter's, a character's or a pack's file.
    Import(Draft),
    /// Writes a fight back to the party's sheets.
    Finish(Aftermath),
    /// Takes back what that wrote, and keeps whatever else has changed since.
    UndoFinish(WriteBack),
}

/// What came of a command.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// The document that it made or acted on, if there was just one.
    pub document: Option<DocumentId>,
    /// What to tell the asker, in sentences.
    pub messages: Vec<String>,
    pub changes: Vec<Change>,
    /// The dice of any checks that were rolled on a trek.
    pub thrown: Vec<Thrown>,
    /// For the fight to keep, if the command finished one or undid that.
    pub write_back: Option<WriteBack>,
}

impl Campaign {
    /// Does all that the command asks, or nothing.
    pub fn apply(&mut self, actor: Actor, command: Command) -> Result<Outcome> {
        if !command.is_open_to_players() {
            actor.require_gm()?;
        }
        let mut next = self.clone();
        let mut outcome = next.perform(actor, command)?;
        next.documents.link();
        let document = outcome.document.map(|id| next.documents.get(id)).transpose()?;
        if document.is_some_and(|it| matches!(it.kind(), Kind::Creature | Kind::Gear)) {
            next.require_readable()?;
        }
        next.follow_party(self)?;
        next.follow_listed_fighters(self)?;
        next.follow_travel_gear(self);
        outcome.changes = next.documents.changes_since(&self.documents);
        outcome
            .changes
            .extend((!Arc::ptr_eq(&next.travel, &self.travel)).then_some(Change::Travelled));
        if (&next.name, &next.rules) != (&self.name, &self.rules) {
            let (name, rules) = (next.name.clone(), next.rules.clone());
            outcome.changes.push(Change::Configured { name, rules });
        }
        *self = next;
        Ok(outcome)
    }

    fn perform(&mut self, actor: Actor, command: Command) -> Result<Outcome> {
        let about = |id| Outcome { document: Some(id), ..Outcome::default() };
        let saying = |messages| Outcome { messages, ..Outcome::default() };
        let noting = |it| Outcome { write_back: Some(it), ..Outcome::default() };
        let done = |()| Outcome::default();
        match command {
            Command::Configure { name, rules } => self.configure(name, rules).map(done),
            Command::Add { kind, body } => self.add(kind, body).map(about),
            Command::AddEncounter(body) => self.add_encounter(body).map(about),
            Command::AddExample(name) => self.add_example(&name).map(about),
            Command::AddSamples => self.add_samples().map(done),
            Command::Edit(id, edit) => self.edit(actor, id, edit).map(|()| about(id)),
            Command::Split { encounter, mob } => {
                self.split(encounter, &mob).map(|()| about(encounter))
            }
            Command::Copy(id) => self.copy(id).map(about),
            Command::Delete(id) => self.delete(id).map(|()| about(id)),
            Command::Restore(id) => self.restore(id).map(|()| about(id)),
            Command::EmptyBin => {
                self.documents.empty_bin();
                Ok(Outcome::default())
            }
            Command::CreateCharacter(recipe) => self.create_character(actor, &recipe).map(about),
            Command::Claim(id) => self.claim(actor, id).map(|()| about(id)),
            Command::Grow { growth, members } => {
                self.grow(actor, &growth, members.as_deref()).map(saying)
            }
            Command::HandOver(it) => {
                self.hand_over(actor, &it).map(|message| saying(vec![message]))
            }
            Command::Wear { member, stat, thrown } => {
                self.wear(actor, member, (&stat, &thrown)).map(saying)
            }
            Command::Travel(command) => self.travel(actor, command),
            Command::Import(draft) => self.import(&draft).map(|message| saying(vec![message])),
            Command::Finish(aftermath) => self.finish(&aftermath).map(noting),
            Command::UndoFinish(write_back) => self.undo_finish(write_back).map(noting),
        }
    }

    fn configure(&mut self, name: Option<String>, rules: Fragment) -> Result<()> {
        self.name = checked_name(name.as_ref().unwrap_or(&self.name))?.to_owned();
        self.rules = self.rules.patched(self.game, rules)?;
        Ok(())
    }
}

impl Command {
    /// Each of these decides for itself how much a player may do.
    fn is_open_to_players(&self) -> bool {
        matches!(
            self,
            Self::Edit(..)
                | Self::CreateCharacter(_)
                | Self::Claim(_)
                | Self::Grow { .. }
                | Self::HandOver(_)
                | Self::Wear { .. }
                | Self::Travel(_)
        )
    }
}
