//! One of a simulation's fights, played again.

use fracas_campaign::{Campaign, DocumentId, Placement};
use fracas_files::{Draft, FileKind, Library, NoFiles};
use fracas_games::{AnyEncounter, AnyFight};
use fracas_playtest::Budget;

use crate::app::App;
use crate::campaigns;
use crate::error::{Error, Result};
use crate::store::campaigns::CampaignRow;
use crate::worker::Job;

pub(crate) struct Replay {
    pub(crate) encounter: DocumentId,
    /// The encounter as a report found it.
    pub(crate) source: Option<String>,
    pub(crate) seed: u64,
    pub(crate) number: u64,
}

impl Replay {
    /// The fight at its end, and the picture that goes under it.
    pub(crate) async fn play(
        self,
        app: &App,
        campaign: CampaignRow,
    ) -> Result<(AnyFight, Option<Placement>)> {
        let (id, seed, number) = (campaign.id, self.seed, self.number);
        let (encounter, picture) = campaigns::look(app, campaign, move |it| self.find(&it)).await?;
        let fight = app.worker.run(Job::Replay, id, move |wanted| {
            fracas_playtest::replay(encounter, seed, number, Budget::default(), wanted)
        });
        Ok((fight.await?.map_err(Error::bad)?, picture))
    }

    fn find(&self, campaign: &Campaign) -> Result<(AnyEncounter, Option<Placement>)> {
        let start = campaign.start(self.encounter);
        let Some(source) = &self.source else {
            return Ok(start.map(|start| (start.encounter, start.picture))?);
        };
        let then = Draft::from_toml("source", source, Some(FileKind::Encounter))?;
        let now = campaign.export_encounter(self.encounter);
        let has_same_map = now.is_ok_and(|now| now.setting("map") == then.setting("map"));
        let picture = start.ok().filter(|_| has_same_map).and_then(|start| start.picture);
        Ok((then.encounter(&Library::built_in(campaign.game), &NoFiles)?, picture))
    }
}
