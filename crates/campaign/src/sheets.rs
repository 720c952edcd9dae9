//! Writing what the rules have made of a character back to its sheet, and taking that back.

use fracas_files::Library;
use fracas_files::spec::{FighterSpec, Fragment};
use fracas_games::Character;

use crate::campaign::Campaign;
use crate::documents::resolve_fighter;
use crate::error::{Error, Result};
use crate::ids::DocumentId;
use crate::names::{checked_name, same_name};
use crate::write_back::{UsedUp, WriteBack, Written};

impl Campaign {
    pub(crate) fn sheet(&self, id: DocumentId) -> Result<FighterSpec> {
        self.documents.fighter(self.documents.get(id)?)
    }

    /// Gives the change, if there is one. A mob of no figures is not written.
    pub(crate) fn write_sheet(
        &mut self,
        library: &Library,
        id: DocumentId,
        character: &Character,
    ) -> Result<Option<Written>> {
        if character.sheet().figures == Some(0) {
            return Ok(None);
        }
        let old = self.sheet(id)?;
        let mut new = old.clone();
        new.update(&old.character(self.game)?, character);
        let party = || self.documents.party();
        let is_free = |name| !party().any(|it| it.id != id && same_name(it.name(), name));
        let name = checked_name(&new.name).ok().filter(|&name| is_free(name));
        new.name = name.unwrap_or(&old.name).to_owned();
        if Fragment::of(&new) == Fragment::of(&old) {
            return Ok(None);
        }
        resolve_fighter(library, Fragment::of(&new)).map_err(|why| {
            Error::Conflict(format!("Make room on the sheet of {} first: {why}", old.name))
        })?;
        self.documents.replace_fighter(id, new)?;
        Ok(Some(Written::Changed { id, before: old, after: self.sheet(id)? }))
    }

    /// Makes a change to a sheet, and gives what came of it.
    pub(crate) fn carry_over(
        &mut self,
        library: &Library,
        id: DocumentId,
        [before, after]: [&Character; 2],
    ) -> Result<Character> {
        let mut merged = self.character(&self.sheet(id)?)?;
        merged.carry_over(before, after);
        self.write_sheet(library, id, &merged).map(|_| merged)
    }

    /// Whoever has been erased since is passed over. What cannot be taken back is noted as used up.
    pub(crate) fn undo_writing(&mut self, write_back: &mut WriteBack) -> Result<()> {
        let (game, library) = (self.game, self.library()?);
        for written in write_back.written.iter().rev() {
            let (&Written::Changed { id, .. } | &Written::Joined { id, .. } | &Written::Died(id)) =
                written;
            let Ok(document) = self.documents.get(id) else { continue };
            match written {
                Written::Changed { before, after, .. } => {
                    let (before, after) = (before.character(game)?, after.character(game)?);
                    let now = FighterSpec::from(&self.sheet(id)?.character(game)?);
                    let mut redone = self.carry_over(&library, id, [&after, &before])?;
                    redone.carry_over(&before, &after);
                    let redone = FighterSpec::from(&redone);
                    if redone != now {
                        write_back.used_up.push(UsedUp { id, before: redone, after: now });
                    }
                }
                Written::Joined { .. } if document.deleted => {}
                Written::Joined { .. } => self.delete(id)?,
                Written::Died(_) => self.restore(id)?,
            }
        }
        Ok(())
    }
}
