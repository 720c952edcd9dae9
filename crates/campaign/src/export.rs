//! A campaign, or a part of one, as the files that the command line reads.

use fracas_files::spec::{CampaignEncounter, CampaignSpec, Listing, StagingSpec};
use fracas_files::{CREATURES, Draft, Library, import};

use crate::campaign::Campaign;
use crate::documents::{Document, Kind};
use crate::error::Result;
use crate::ids::DocumentId;
use crate::lineup::Lineup;

impl Campaign {
    /// All but the players, the pictures and the bin.
    pub fn export(&self) -> Result<Draft> {
        let library = self.library()?;
        let members = |kind| {
            let members = self.documents.of_kind(kind);
            members.map(|it| self.listing(it, &library)).collect::<Result<_>>()
        };
        let encounters = self.documents.of_kind(Kind::Encounter).map(|document| {
            let encounter = self.documents.encounter(document)?.tidied();
            let staging = document.staging.clone().unwrap_or_default().to_spec(self.members());
            let is_needed = !encounter.heroes.is_empty() || staging != StagingSpec::default();
            Ok(CampaignEncounter { encounter, staging: is_needed.then_some(staging) })
        });
        let file = CampaignSpec {
            name: self.name.clone(),
            rules: self.rules.clone(),
            party: members(Kind::Character)?,
            followers: members(Kind::Follower)?,
            encounters: encounters.collect::<Result<_>>()?,
        };
        Ok(file.to_draft(&self.pack(), &self.travel_spec(), &library)?)
    }

    /// Its own creatures and gear, as a pack.
    pub fn export_pack(&self) -> Result<Draft> {
        Ok(self.pack().to_draft(&self.library()?)?)
    }

    /// Every creature as CSV, the built-in ones too, which makes it a template.
    pub fn export_spreadsheet(&self) -> Result<String> {
        let library = self.library()?;
        Ok(import::export(&library, library.list(CREATURES).into_iter().map(|(_, it)| it)))
    }

    /// A file that needs nothing else of the campaign's.
    pub fn export_document(&self, document: &Document) -> Result<Draft> {
        let built_in = Library::built_in(self.game);
        Ok(match document.kind() {
            Kind::Character | Kind::Follower => {
                self.listing(document, &built_in)?.to_draft(self.game)?
            }
            Kind::Creature | Kind::Gear => {
                self.pack_of([document].into_iter()).to_draft(&built_in)?
            }
            Kind::Encounter => self.export_encounter(document.id)?,
        })
    }

    /// The very fight that would start: with the party, the house rules and the campaign's own
    /// creatures written in.
    pub fn export_encounter(&self, encounter: DocumentId) -> Result<Draft> {
        let mut lineup = Lineup::of(&self.documents, &self.rules, self.documents.get(encounter)?)?;
        let library = self.library()?;
        // One that is unfinished is exported as it stands.
        let _ = lineup.validate(&library);
        lineup.shorten(lineup.to_spec().library(&library).as_ref().unwrap_or(&library));
        let mut spec = lineup.to_spec();
        spec.include(&self.pack(), &library);
        Ok(spec.to_draft(self.game)?)
    }

    /// A member of the party, with the library's gear given by name.
    fn listing(&self, member: &Document, library: &Library) -> Result<Listing> {
        Ok(Listing::from(&self.documents.fighter(member)?).shortened(library))
    }
}
