//! Keeping whatever an encounter names of its fighters whole, after any command.

use crate::campaign::Campaign;
use crate::documents::Body;
use crate::error::Result;

impl Campaign {
    /// Keeps mobs with their commanders, and objectives and waves with those whom they name, in
    /// every encounter that reads differently than it did.
    pub(super) fn follow_listed_fighters(&mut self, earlier: &Self) -> Result<()> {
        let changed = self.documents.all().filter_map(|now| {
            let then =
                earlier.documents.get(now.id).ok().filter(|it| it.revision != now.revision)?;
            let (was, is) =
                (earlier.documents.encounter(then).ok()?, self.documents.encounter(now).ok()?);
            ((is.has_commanders() || is.names_fighters()) && is != was).then_some((now.id, was, is))
        });
        let changed: Vec<_> = changed.collect();
        if changed.is_empty() {
            return Ok(());
        }
        let (library, old_library) = (self.library()?, earlier.library()?);
        for (id, was, mut encounter) in changed {
            let unmended = encounter.clone();
            encounter.keep_commanders(&library, (&was, &old_library));
            encounter.keep_named_fighters(&library, (&was, &old_library));
            if encounter != unmended {
                self.documents.amend(id, &Body::Encounter(encounter));
            }
        }
        self.documents.link();
        Ok(())
    }

    /// Gives the party's new names to the objectives and waves that have their old ones.
    pub(super) fn follow_party(&mut self, earlier: &Self) -> Result<()> {
        let renamed = earlier.documents.party().filter_map(|then| {
            let name = self.documents.get(then.id).ok()?.name();
            (name != then.name()).then(|| (then.name(), name.to_owned()))
        });
        for (was, name) in renamed.collect::<Vec<_>>() {
            let naming = self.documents.all().filter_map(|document| {
                let mut encounter = self.documents.encounter(document).ok()?;
                encounter.rename_hero(was, &name).then_some((document.id, encounter))
            });
            for (id, encounter) in naming.collect::<Vec<_>>() {
                self.documents.replace(id, &Body::Encounter(encounter))?;
            }
            self.documents.link();
        }
        Ok(())
    }
}
