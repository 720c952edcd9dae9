//! How a campaign, a document and a member of the party appear in replies.

use fracas_campaign::{Actor, Body, Document, DocumentId, Documents, Kind, PlayerId, Staging};
use fracas_files::spec::HouseRules;
use fracas_games::GameId;
use fracas_games::characters::SheetView;
use serde::Serialize;

use crate::error::Result;
use crate::store::Id;
use crate::store::campaigns::CampaignRow;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Campaign"))]
pub(super) struct CampaignView {
    id: Id,
    game: GameId,
    name: String,
    /// The switches that differ from the game's own.
    rules: HouseRules,
    deleted: bool,
    /// The game's.
    title: &'static str,
    /// Foes' numbers, and the odds that would give them away, are kept from players.
    hides_numbers: bool,
}

impl From<CampaignRow> for CampaignView {
    fn from(
        CampaignRow { id, game, name, rules, deleted, hides_numbers, .. }: CampaignRow,
    ) -> Self {
        Self { id, game, name, rules, deleted, title: game.title(), hides_numbers }
    }
}

/// A character, a follower, a creature, a piece of gear or an encounter.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "CampaignDocument"))]
pub(super) struct DocumentView {
    id: DocumentId,
    kind: Kind,
    /// The body's `name`.
    name: String,
    /// Its keys, as in a file.
    #[cfg_attr(test, schemars(with = "fracas_files::spec::Fragment"))]
    body: Body,
    /// Goes up with each change.
    revision: i64,
    /// Who plays a character.
    player: Option<PlayerId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    staging: Option<Staging>,
    /// It is in the bin.
    deleted: bool,
    /// It takes the place of the game's own creature or gear of that name.
    shadows: bool,
}

impl DocumentView {
    pub(super) fn new(documents: &Documents, document: &Document) -> Self {
        Self {
            id: document.id,
            kind: document.kind(),
            name: document.name().to_owned(),
            body: documents.body(document),
            revision: document.revision,
            player: document.player,
            staging: document.staging.clone(),
            deleted: document.deleted,
            shadows: documents.shadows_built_in(document),
        }
    }
}

/// A character or a follower, with its sheet.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct PartyMember {
    #[serde(flatten)]
    document: DocumentView,
    sheet: SheetView,
    /// Whether you may act for it.
    yours: bool,
}

impl PartyMember {
    pub(super) fn new(
        (game, rules): (GameId, &HouseRules),
        actor: Actor,
        documents: &Documents,
        member: &Document,
    ) -> Result<Self> {
        Ok(Self {
            document: DocumentView::new(documents, member),
            sheet: rules.over(documents.character(game, member)?).sheet(),
            yours: actor.plays(member),
        })
    }
}
