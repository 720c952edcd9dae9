//! Listing, making, renaming, copying, deleting and restoring campaigns.

use axum::extract::State;
use fracas_campaign::{Actor, Campaign, Command, DocumentId, Kind, PlayerId};
use fracas_files::spec::Fragment;
use fracas_games::GameId;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::views::{CampaignView, PartyMember};
use crate::access::{Gm, Seat};
use crate::app::App;
use crate::error::Result;
use crate::extract::{Json, Path, Query};
use crate::notices::Notice;
use crate::reply::Done;
use crate::routes::Routes;
use crate::store::backups::Backups;
use crate::store::bin::{BinRevision, SeenBin};
use crate::store::campaigns::{self, CampaignRow};
use crate::store::players::{self, Player};
use crate::store::{Id, copy_subjects, documents, handouts, pictures};

pub(super) fn routes() -> Routes {
    Routes::new()
        .get("/api/campaigns", "List the campaigns and the games", list)
        .post("/api/campaigns", "Make a campaign", add)
        .get("/api/campaigns/{campaign}", "Read a campaign, its players and its party", overview)
        .patch("/api/campaigns/{campaign}", "Rename a campaign, or move its switches", edit)
        .delete("/api/campaigns/{campaign}", "Put a campaign in the bin", delete)
        .post("/api/campaigns/{campaign}/copy", "Copy all that has been prepared", copy)
        .post("/api/campaigns/{campaign}/restore", "Take a campaign out of the bin", restore)
        .delete("/api/bin", "Erase the campaigns in the bin, and their backups", empty_bin)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct CampaignList {
    /// Those in the bin too.
    campaigns: Vec<CampaignSummary>,
    games: Vec<GameTitle>,
    bin_revision: BinRevision,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct CampaignSummary {
    #[serde(flatten)]
    campaign: CampaignView,
    characters: usize,
    encounters: usize,
    /// The first encounter that has foes.
    opening: Option<EncounterName>,
    /// The newest fight that is not over.
    #[serde(skip_serializing_if = "Option::is_none")]
    in_play: Option<FightName>,
    /// Why the last backup that was due could not be made.
    #[serde(skip_serializing_if = "Option::is_none")]
    backup_failure: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct EncounterName {
    id: DocumentId,
    name: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct FightName {
    id: Id,
    name: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct GameTitle {
    game: GameId,
    title: &'static str,
}

impl CampaignSummary {
    fn read(db: &Connection, backups: &Backups, row: CampaignRow) -> Result<Self> {
        let documents = documents::of_kinds(db, row.id, &[Kind::Character, Kind::Encounter])?;
        let mut encounters = documents.of_kind(Kind::Encounter);
        let opening =
            encounters.find(|it| it.body.encounter().is_some_and(|it| !it.foes.is_empty()));
        Ok(Self {
            backup_failure: backups.failure(row.id),
            in_play: campaigns::fight_in_play(db, row.id)?.map(|(id, name)| FightName { id, name }),
            campaign: row.into(),
            characters: documents.of_kind(Kind::Character).count(),
            encounters: documents.of_kind(Kind::Encounter).count(),
            opening: opening.map(|it| EncounterName { id: it.id, name: it.name().to_owned() }),
        })
    }
}

async fn list(State(app): State<App>, _: Gm) -> Result<Json<CampaignList>> {
    let keeper = app.clone();
    let list = app.store.read(move |db| {
        let summary = |row| CampaignSummary::read(db, &keeper.store.backups, row);
        let campaigns = campaigns::list(db)?.into_iter().map(summary);
        let games = GameId::ALL.iter().map(|&game| GameTitle { game, title: game.title() });
        Ok(CampaignList {
            campaigns: campaigns.collect::<Result<_>>()?,
            games: games.collect(),
            bin_revision: BinRevision::of_deleted_campaigns(db)?,
        })
    });
    Ok(Json(list.await?))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct NewCampaign {
    game: GameId,
    name: String,
    /// Whether it starts with the game's ready-made heroes and examples.
    #[serde(default)]
    sample: bool,
}

impl NewCampaign {
    fn add(self, db: &Connection) -> Result<CampaignRow> {
        let mut campaign = Campaign::for_a_table(self.game, &self.name, documents::next_id(db)?)?;
        if self.sample {
            campaign.apply(Actor::Gm, Command::AddSamples)?;
        }
        campaigns::add(db, &campaign)
    }
}

async fn add(
    State(app): State<App>,
    _: Gm,
    Json(new): Json<NewCampaign>,
) -> Result<Json<CampaignView>> {
    Ok(Json(app.store.write(|db| new.add(db)).await?.into()))
}

/// A campaign for each game, for a first start.
pub(crate) fn add_samples(db: &Connection) -> Result<()> {
    GameId::ALL.iter().try_for_each(|&game| {
        let name = game.content().sample_campaign.to_owned();
        NewCampaign { game, name, sample: true }.add(db).map(drop)
    })
}

/// Adds a campaign, numbered if its name is taken.
pub(super) fn add_numbered(db: &Connection, mut campaign: Campaign) -> Result<CampaignRow> {
    campaign.name = campaigns::free_name(db, &campaign.name)?;
    campaigns::add(db, &campaign)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct CampaignOverview {
    campaign: CampaignView,
    you: Asker,
    players: Vec<Player>,
    /// The characters, and then the followers.
    party: Vec<PartyMember>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Asker {
    name: String,
    /// Null for the GM.
    player: Option<PlayerId>,
}

async fn overview(State(app): State<App>, seat: Seat) -> Result<Json<CampaignOverview>> {
    let (id, game, actor) = (seat.campaign.id, seat.campaign.game, seat.actor());
    let read =
        move |db: &_| Ok((documents::of_kinds(db, id, &Kind::PARTY)?, players::list(db, id)?));
    let (documents, players) = app.store.read(read).await?;
    let rules = seat.campaign.rules.clone();
    let party =
        documents.party().map(|member| PartyMember::new((game, &rules), actor, &documents, member));
    Ok(Json(CampaignOverview {
        you: Asker { name: seat.name().to_owned(), player: actor.player() },
        campaign: seat.campaign.into(),
        players,
        party: party.collect::<Result<_>>()?,
    }))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct CampaignEdit {
    name: Option<String>,
    /// Switches to set. A null puts its switch back as the game has it.
    #[serde(default)]
    rules: Fragment,
    hides_numbers: Option<bool>,
}

async fn edit(
    State(app): State<App>,
    _: Gm,
    Path(id): Path<Id>,
    Json(CampaignEdit { name, rules, hides_numbers }): Json<CampaignEdit>,
) -> Result<Json<CampaignView>> {
    let row = app.store.write(move |db| {
        let command = Command::Configure { name, rules };
        campaigns::apply(db, &campaigns::get(db, id)?, Actor::Gm, command)?;
        let mut row = campaigns::get(db, id)?;
        row.hides_numbers = hides_numbers.unwrap_or(row.hides_numbers);
        campaigns::save(db, &row).map(|()| row)
    });
    let row = row.await?;
    app.notices.send(id, Notice::Party);
    Ok(Json(row.into()))
}

async fn delete(State(app): State<App>, _: Gm, Path(id): Path<Id>) -> Result<Json<CampaignView>> {
    set_deleted(&app, id, true).await
}

async fn restore(State(app): State<App>, _: Gm, Path(id): Path<Id>) -> Result<Json<CampaignView>> {
    set_deleted(&app, id, false).await
}

async fn set_deleted(app: &App, id: Id, deleted: bool) -> Result<Json<CampaignView>> {
    let row = app.store.write(move |db| {
        let row = CampaignRow { deleted, ..campaigns::get(db, id)? };
        campaigns::save(db, &row).map(|()| row)
    });
    let row = row.await?;
    // This is the notice on which streams look again at who may have them.
    app.notices.send(id, Notice::Players);
    Ok(Json(row.into()))
}

async fn empty_bin(State(app): State<App>, _: Gm, Query(seen): Query<SeenBin>) -> Result<Done> {
    // So that no backup of one is being written.
    let (keeper, turn) = (app.clone(), app.store.long_task().await);
    let erase = app.store.write(move |db| {
        let _turn = turn;
        seen.require(BinRevision::of_deleted_campaigns(db)?)?;
        let binned = campaigns::list(db)?.into_iter().filter(|it| it.deleted);
        campaigns::empty_bin(db)?;
        // Before the commit, so that no backup is left behind with no campaign to show it.
        binned.map(|it| it.id).try_for_each(|id| keeper.store.backups.erase(id))
    });
    erase.await?;
    app.store.shrink().await;
    Ok(Done {})
}

async fn copy(State(app): State<App>, _: Gm, Path(id): Path<Id>) -> Result<Json<CampaignView>> {
    let copy = app.store.write(move |db| {
        let row = campaigns::get(db, id)?;
        let original = campaigns::load(db, &row)?;
        let duplicate = original.duplicate(documents::next_id(db)?);
        let documents = duplicate.documents.clone();
        let copy = CampaignRow { hides_numbers: row.hides_numbers, ..add_numbered(db, duplicate)? };
        campaigns::save(db, &copy)?;
        pictures::copy_all(db, id, copy.id)?;
        copy_subjects(db, (id, &original.documents), (copy.id, &documents))?;
        handouts::copy_all(db, id, copy.id).map(|()| copy)
    });
    Ok(Json(copy.await?.into()))
}
