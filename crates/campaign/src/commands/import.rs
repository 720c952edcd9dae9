//! Taking files into a campaign. Nothing here reads a path: every name goes through `NoFiles`.

use std::collections::HashMap;

use fracas_engine::Side;
use fracas_engine::spelling::slug;
use fracas_engine::words::counted;
use fracas_files::spec::{
    CampaignSpec, EncounterSpec, FighterSpec, Fragment, PackEntry, PackUpdate,
};
use fracas_files::{Draft, FileKind, Library, NoFiles};

use crate::campaign::Campaign;
use crate::documents::{Body, Documents, Kind};
use crate::error::{Error, Result};
use crate::ids::DocumentId;
use crate::lineup::stands_for;
use crate::staging::Staging;

impl Campaign {
    /// The campaign in a campaign's file. Its documents are numbered from `first_id`.
    pub fn from_file(draft: &Draft, first_id: DocumentId) -> Result<Self> {
        require_sound(draft, &Library::built_in(draft.game()))?;
        let file = CampaignSpec::from_draft(draft);
        let name = if file.name.is_empty() { "Imported campaign" } else { &file.name };
        let documents = Documents::new(draft.game(), [], first_id);
        let mut campaign = Self { rules: file.rules, documents, ..Self::new(draft.game(), name)? };
        campaign.import_pack(draft)?;
        let library = campaign.library()?;
        for (members, kind) in [(file.party, Kind::Character), (file.followers, Kind::Follower)] {
            for member in members {
                campaign.import_body(&library, kind, member.keys())?;
            }
        }
        for encounter in file.encounters {
            campaign.import_encounter(&library, encounter)?;
        }
        campaign.documents.link();
        Ok(campaign)
    }

    /// Says what came of it.
    pub(super) fn import(&mut self, draft: &Draft) -> Result<String> {
        let library = self.library()?;
        require_sound(draft, &library)?;
        match draft.kind() {
            FileKind::Encounter => {
                let id = self.import_encounter(&library, EncounterSpec::from_draft(draft))?;
                Ok(format!("Added the encounter {}.", self.documents.get(id)?.name()))
            }
            FileKind::Character => {
                let fighter = FighterSpec::from_draft(draft, &library)?;
                let kind = if fighter.is_mob() { Kind::Follower } else { Kind::Character };
                let id = self.import_body(&library, kind, Fragment::of(&fighter))?;
                Ok(format!("{} joins the party.", self.documents.get(id)?.name()))
            }
            FileKind::Pack => self.import_pack(draft),
            FileKind::Campaign => {
                Err(Error::bad("That is a whole campaign: import it from the list of campaigns."))
            }
        }
    }

    /// Adds a document, numbered if its name is taken.
    pub(super) fn import_body(
        &mut self,
        library: &Library,
        kind: Kind,
        keys: Fragment,
    ) -> Result<DocumentId> {
        Ok(self.documents.add_numbered(Body::check(library, kind, keys)?))
    }

    /// Adds a file's creatures and gear. One that is here already is left alone, and one that
    /// differs takes the place of its namesake, which goes in the bin.
    fn import_pack(&mut self, draft: &Draft) -> Result<String> {
        let update = PackUpdate::of(&self.library()?, draft)?;
        let before = self.documents.clone();
        let own = before.all().filter(|it| !it.deleted);
        let own: HashMap<_, _> =
            own.map(|it| ((it.body.namespace(), slug(it.name())), it.id)).collect();
        for entry in &update.changed {
            let (kind, keys) = match entry {
                PackEntry::Creature(creature) => (Kind::Creature, Fragment::of(creature)),
                PackEntry::Gear(gear) => (Kind::Gear, Fragment::of(gear)),
            };
            let body = Body::check(&update.library, kind, keys)?;
            if let Some(&namesake) = own.get(&(body.namespace(), slug(body.name()))) {
                self.documents.revise(namesake).deleted = true;
            }
            self.documents.add(&body);
        }
        self.require_readable()?;
        Ok(summary(&update))
    }

    /// A hero who has the name of one of the party is that member, and those whom the encounter
    /// does not name sit it out, so that it is the fight that the file describes.
    pub(super) fn import_encounter(
        &mut self,
        library: &Library,
        mut encounter: EncounterSpec,
    ) -> Result<DocumentId> {
        let (mut staging, has_heroes) = (Staging::default(), !encounter.heroes.is_empty());
        for member in self.documents.party() {
            match encounter.heroes.iter().position(|hero| stands_for(hero, member)) {
                Some(hero) => {
                    let square = encounter.heroes.remove(hero).square(0);
                    staging.places.extend(square.map(|square| (member.id, square)));
                }
                None if !has_heroes => {}
                None if member.player.is_none() => staging.reserves.push(member.id),
                None => staging.absent.push(member.id),
            }
        }
        if encounter.name.is_empty() {
            encounter.name = "Imported encounter".to_owned();
        }
        let id = self.import_body(library, Kind::Encounter, Fragment::of(&encounter.tidied()))?;
        self.documents.revise(id).staging = Some(staging);
        Ok(id)
    }
}

/// An encounter may have an empty side, which the party or the builder will fill.
fn require_sound(draft: &Draft, library: &Library) -> Result<()> {
    let problems = draft.check(library, &NoFiles);
    let is_empty_side = |path: &str| Side::BOTH.iter().any(|side| side.to_string() == path);
    let errors: Vec<_> =
        problems.iter().filter(|it| !it.warning && !is_empty_side(&it.path)).collect();
    if errors.is_empty() { Ok(()) } else { Err(Error::invalid(errors)) }
}

fn summary(update: &PackUpdate) -> String {
    let rest = match update.unchanged {
        0 => String::new(),
        unchanged => format!(" {unchanged} had not changed."),
    };
    match update.changed.len() as u32 {
        0 => format!("Nothing was new.{rest}"),
        added if update.has_gear => {
            format!("Added {added} to the campaign's creatures and gear.{rest}")
        }
        added => format!("Added {} to the bestiary.{rest}", counted(added, "creature")),
    }
}
