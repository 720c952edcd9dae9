//! What depends on a document, so that the GM hears of it before changing that document.

use fracas_files::Library;
use fracas_files::spec::{EntryEdit, Target};
use schemars::JsonSchema;
use serde::Serialize;

use crate::campaign::Campaign;
use crate::documents::{Document, Kind};
use crate::error::{Error, Result};
use crate::ids::DocumentId;
use crate::lineup::stands_for;
use crate::names::{in_words, same_name};

/// A document that would be the worse for another's deletion.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "DocumentUse")]
pub struct Use {
    pub id: DocumentId,
    pub kind: Kind,
    pub name: String,
    /// What the deletion would mean for it, in a sentence.
    pub effect: String,
}

impl Campaign {
    /// What uses a document, leaving out the bin.
    pub fn uses(&self, document: &Document) -> Vec<Use> {
        let users = self.documents.referring_to(document.id);
        let uses =
            users.filter(|user| !user.deleted && user.id != document.id).filter_map(|user| {
                let effect = self.effect_of_losing(document, user)?;
                Some(Use { id: user.id, kind: user.kind(), name: user.name().to_owned(), effect })
            });
        let mut uses: Vec<_> = uses.collect();
        uses.extend(self.plots_naming(document));
        uses
    }

    /// The encounters with an objective or a wave that names one of the party.
    fn plots_naming(&self, member: &Document) -> impl Iterator<Item = Use> {
        let encounters =
            self.documents.of_kind(Kind::Encounter).filter(|_| member.kind().in_party());
        encounters.filter_map(|user| {
            let (mut encounter, name) = (self.documents.encounter(user).ok()?, member.name());
            let has_double = encounter.heroes.iter().any(|ally| stands_for(ally, member));
            (!has_double && encounter.rename_hero(name, name)).then(|| Use {
                id: user.id,
                kind: Kind::Encounter,
                name: user.name().to_owned(),
                effect: format!("{} cannot start while its scenario names {name}.", user.name()),
            })
        })
    }

    fn effect_of_losing(&self, lost: &Document, user: &Document) -> Option<String> {
        let references = user.body.references(self.game).into_iter();
        let targets = references.filter(|(_, to)| to.document() == Some(lost.id));
        let target = targets.map(|(target, _)| target).max_by_key(|target| target.is_needed())?;
        let (name, holder) = (lost.name(), user.name());
        Some(match target {
            // It is only the name of a foe, which owes nothing to the creature.
            Target::FOES_COMMANDER => return None,
            _ if self.documents.shadows_built_in(lost) => {
                format!("{holder} goes back to the game's own {name}.")
            }
            Target::Creature | Target::Gear(_) => format!("{holder} cannot start without {name}."),
            Target::Mention(_) => format!("{holder} requires {name}."),
            Target::Commander if user.kind() == Kind::Encounter => {
                format!("{holder} has allies whom {name} commands.")
            }
            Target::Commander => format!("{holder} cannot join a fight without {name}."),
        })
    }

    /// Those who hold a copy of a creature or a piece of gear, leaving out the bin.
    pub fn holders(&self, original: &Document) -> Vec<&Document> {
        let Some(entry) = self.documents.body(original).into_entry() else { return Vec::new() };
        let no_edit = EntryEdit::new(self.game, &entry, &entry);
        let others = self.documents.all().filter(|it| !it.deleted && it.id != original.id);
        others.filter(|it| self.documents.body(it).edit_copies(&no_edit)).collect()
    }

    /// What it would mean to add something of this name to a list, if the game has one already.
    pub fn shadow_warning(&self, list: &str, name: &str) -> Option<String> {
        Library::built_in(self.game).get(list, name)?;
        if self.documents.entry_named(list, name).is_some() {
            return None;
        }
        let reach = match &self.naming(list, name, |it| !it.deleted)[..] {
            [] => String::new(),
            users => format!(", and so in {}", in_words(users)),
        };
        Some(format!("{name} takes the place of the game's own in this campaign{reach}."))
    }

    /// Refuses a new name by which a document would take over a built-in entry's uses, since
    /// renaming it again would not give them back.
    pub(crate) fn require_no_capture(&self, list: &str, name: &str) -> Result<()> {
        if Library::built_in(self.game).get(list, name).is_none() {
            return Ok(());
        }
        match &self.naming(list, name, |_| true)[..] {
            [] => Ok(()),
            users => Err(Error::Conflict(format!(
                "The game's own {name} is used in {}: choose another name.",
                in_words(users)
            ))),
        }
    }

    /// The names of those documents that name an entry of a list.
    fn naming(&self, list: &str, name: &str, among: impl Fn(&Document) -> bool) -> Vec<&str> {
        let is_it = |(target, to): &(Target, String)| {
            *target != Target::FOES_COMMANDER && target.list() == Some(list) && same_name(to, name)
        };
        let names_it =
            |it: &Document| self.documents.body(it).references(self.game).iter().any(is_it);
        self.documents.all().filter(|it| among(it) && names_it(it)).map(Document::name).collect()
    }

    /// Refuses an encounter that is in the bin, or that needs something which is.
    pub(crate) fn require_nothing_binned(&self, encounter: &Document) -> Result<()> {
        encounter.require_live()?;
        let references = encounter.body.references(self.game).into_iter();
        let needed = references.filter(|(target, _)| target.is_needed());
        let mut needed: Vec<_> = needed.filter_map(|(_, to)| to.document()).collect();
        needed.sort_unstable();
        needed.dedup();
        let needed = needed.into_iter().filter_map(|id| self.documents.get(id).ok());
        let lacked = needed.filter(|it| it.deleted && !self.documents.shadows_built_in(it));
        let mend = "restore it under Settings, or take it out of this encounter";
        let reasons: Vec<_> =
            lacked.map(|it| format!("{} is in the bin: {mend}.", it.name())).collect();
        if reasons.is_empty() { Ok(()) } else { Err(Error::Invalid(reasons)) }
    }
}
