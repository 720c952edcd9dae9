//! Taking files into a campaign. Nothing here reads a path: every name goes through `NoFiles`.

use fracas_engine::Side;
use fracas_files::spec::{
    CampaignEncounter, CampaignSpec, EncounterSpec, FighterSpec, Fragment, PackEntry, TravelSpec,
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
        let built_in = Library::built_in(draft.game());
        require_sound(draft, &built_in)?;
        let file = CampaignSpec::from_draft(draft);
        let name = if file.name.is_empty() { "Imported campaign" } else { &file.name };
        let documents = Documents::new(draft.game(), [], first_id);
        let mut campaign = Self { rules: file.rules, documents, ..Self::new(draft.game(), name)? };
        let library = built_in.with(draft)?;
        for entry in PackEntry::all_in(draft, &library) {
            campaign.documents.add(&Body::of_entry(&library, &entry)?);
        }
        campaign.require_readable()?;
        for (members, kind) in [(file.party, Kind::Character), (file.followers, Kind::Follower)] {
            for member in members {
                campaign.import_body(&library, kind, member.keys())?;
            }
        }
        for CampaignEncounter { encounter, staging } in file.encounters {
            match staging.map(|it| Staging::from_spec(&it, campaign.members())) {
                Some(staging) => campaign.import_staged(&library, encounter, staging)?,
                None => campaign.import_encounter(&library, encounter)?,
            };
        }
        campaign.documents.link();
        campaign.take_travel(&library, TravelSpec::from_draft(draft, &library)?);
        Ok(campaign)
    }

    /// Says what came of it.
    pub(super) fn import(&mut self, draft: &Draft) -> Result<String> {
        let library = self.library()?;
        require_sound(draft, &library)?;
        match draft.kind() {
            FileKind::Encounter => {
                let written = named(EncounterSpec::from_draft(draft));
                let (mut encounter, mut messages) = self.adopt_entries(draft, written)?;
                // An export writes the house rules in, and they should go on being the campaign's.
                encounter.rules = encounter.rules.beyond(&self.rules);
                let id = self.import_encounter(&library, encounter)?;
                let name = self.documents.get(id)?.name();
                messages.insert(0, format!("Added the encounter {name}."));
                Ok(messages.join(" "))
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
        self.import_staged(library, encounter, staging)
    }

    /// Adds an encounter whose heroes are only its allies.
    fn import_staged(
        &mut self,
        library: &Library,
        encounter: EncounterSpec,
        staging: Staging,
    ) -> Result<DocumentId> {
        let keys = Fragment::of(&named(encounter).tidied());
        let id = self.import_body(library, Kind::Encounter, keys)?;
        self.documents.revise(id).staging = Some(staging);
        Ok(id)
    }
}

fn named(mut encounter: EncounterSpec) -> EncounterSpec {
    if encounter.name.is_empty() {
        encounter.name = "Imported encounter".to_owned();
    }
    encounter
}

/// An encounter may have an empty side, which the party or the builder will fill.
fn require_sound(draft: &Draft, library: &Library) -> Result<()> {
    let problems = draft.check(library, &NoFiles);
    let is_empty_side = |path: &str| Side::BOTH.iter().any(|side| side.to_string() == path);
    let errors: Vec<_> =
        problems.iter().filter(|it| !it.warning && !is_empty_side(&it.path)).collect();
    if errors.is_empty() { Ok(()) } else { Err(Error::invalid(errors)) }
}
