//! Taking a file's creatures and gear into a campaign's own.

use std::collections::HashMap;

use fracas_engine::spelling::slug;
use fracas_engine::words::counted;
use fracas_files::spec::{EncounterSpec, PackEntry, PackUpdate};
use fracas_files::{Draft, Library};

use crate::campaign::Campaign;
use crate::documents::Body;
use crate::error::Result;
use crate::names::{in_words, qualified};

impl Campaign {
    /// What importing a pack would take the place of, in sentences.
    pub fn import_warnings(&self, pack: &Draft) -> Result<Vec<String>> {
        let library = self.library()?;
        let update = PackUpdate::of(&library, pack)?;
        let known = update.changed.iter().filter(|it| library.get(it.list(), it.name()).is_some());
        let names: Vec<_> = known.map(PackEntry::name).collect();
        let warning = || format!("This replaces {} in this campaign.", in_words(&names));
        Ok(Vec::from_iter((!names.is_empty()).then(warning)))
    }

    /// Adds a pack's entries, and says what came of it. One that is here already is left alone,
    /// and one that differs takes the place of its namesake, which goes in the bin.
    pub(super) fn import_pack(&mut self, draft: &Draft) -> Result<String> {
        let library = self.library()?;
        let update = PackUpdate::of(&library, draft)?;
        let before = self.documents.clone();
        let own = before.all().filter(|it| !it.deleted);
        let own: HashMap<_, _> = own.map(|it| ((it.body.list(), slug(it.name())), it.id)).collect();
        let (mut added, mut replaced, mut shadowing) = (0, Vec::new(), Vec::new());
        for entry in &update.changed {
            let (list, name) = (entry.list(), entry.name());
            if let Some(&namesake) = own.get(&(Some(list), slug(name))) {
                self.documents.revise(namesake).deleted = true;
                replaced.push(name);
            } else if library.get(list, name).is_some() {
                shadowing.push(name);
            } else {
                added += 1;
            }
            self.documents.add(&Body::of_entry(&update.library, entry)?);
        }
        self.require_readable()?;
        Ok(summary(&update, added, &replaced, &shadowing))
    }

    /// Makes an encounter's own entries the campaign's, so that they can be seen and edited as any
    /// other. One that differs from a namesake here gets another name, and so changes no other
    /// fight. Gives the encounter without them, and sentences on what was added.
    pub(super) fn adopt_entries(
        &mut self,
        draft: &Draft,
        written: EncounterSpec,
    ) -> Result<(EncounterSpec, Vec<String>)> {
        let library = self.library()?;
        let update = PackUpdate::of(&library, draft)?;
        let (mut new_names, mut entries) = (HashMap::new(), Vec::new());
        let (mut added, mut messages) = (Vec::new(), Vec::new());
        for original in &update.changed {
            let (list, name, mut entry) = (original.list(), original.name(), original.clone());
            if library.get(list, name).is_some() {
                set_apart(&mut entry, &written.name, &library, &update.library, &new_names);
                messages.push(format!("Its {name} differs from yours, so it is {}.", entry.name()));
                new_names.insert((list, slug(name)), entry.name().to_owned());
            } else {
                added.push(name);
            }
            entries.extend((!entry.is_in(&library)).then_some(entry));
        }
        let renamed = |list: Option<&str>, name: &String| {
            let found =
                new_names.iter().find(|((it, id), _)| Some(*it) == list && *id == slug(name));
            found.map_or(name, |(_, new)| new).clone()
        };
        for entry in &entries {
            let body = Body::of_entry(&update.library, entry)?;
            self.documents
                .add(&body.map_references(self.game, |to, name| renamed(to.list(), name)));
        }
        self.require_readable()?;
        let encounter = written.clone().without_lists(self.game);
        let mut encounter =
            encounter.map_references(self.game, |to, name| renamed(to.list(), name));
        let with_entries = self.library()?;
        encounter.keep_commanders(&with_entries, (&written, &library));
        encounter.keep_named_fighters(&with_entries, (&written, &library));
        if !added.is_empty() {
            messages.insert(0, format!("It brought {} with it.", in_words(&added)));
        }
        Ok((encounter, messages))
    }
}

/// Names an entry after its encounter. If that encounter was imported before, the name is the one
/// that the entry got then.
fn set_apart(
    entry: &mut PackEntry,
    encounter: &str,
    library: &Library,
    with_file: &Library,
    given: &HashMap<(&str, String), String>,
) {
    let stem = qualified(entry.name(), encounter);
    for number in 1.. {
        let name = if number == 1 { stem.clone() } else { format!("{stem} {number}") };
        let is_given =
            given.iter().any(|((list, _), it)| *list == entry.list() && slug(it) == slug(&name));
        let is_free = with_file.get(entry.list(), &name).is_none();
        entry.set_name(name);
        if !is_given && (is_free || entry.is_in(library)) {
            break;
        }
    }
}

fn summary(update: &PackUpdate, added: u32, replaced: &[&str], shadowing: &[&str]) -> String {
    let sentences = [
        update.changed.is_empty().then(|| "Nothing was new.".to_owned()),
        (added > 0).then(|| match update.has_gear {
            true => format!("Added {added} to the campaign's creatures and gear."),
            false => format!("Added {} to the bestiary.", counted(added, "creature")),
        }),
        (!replaced.is_empty())
            .then(|| format!("Replaced {}: what you had is in the bin.", in_words(replaced))),
        (!shadowing.is_empty())
            .then(|| format!("Replaced the game's own {} in this campaign.", in_words(shadowing))),
        (update.unchanged > 0).then(|| format!("{} had not changed.", update.unchanged)),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
