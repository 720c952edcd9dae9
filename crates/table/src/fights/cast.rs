//! Who is in a fight, as the campaign knows them: their portraits, and what the GM's notes are on.

use std::collections::BTreeMap;

use axum::Extension;
use axum::extract::State;
use fracas_campaign::{DocumentId, NamedSubject};
use fracas_engine::FighterId;
use fracas_engine::view::View;
use serde::Serialize;

use super::FightPath;
use super::live::OpenFights;
use super::open_fight::OpenFight;
use crate::access::Seat;
use crate::app::App;
use crate::campaigns::{Portrait, Portraits};
use crate::error::Result;
use crate::extract::{Json, Path};

/// It changes far less often than the fight does, so it is fetched apart.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Cast {
    /// Of the fighters that you can see.
    portraits: BTreeMap<FighterId, Portrait>,
    /// For the GM, what each fighter is, the closest first.
    subjects: BTreeMap<FighterId, Vec<NamedSubject>>,
    /// For the GM, the encounter that the fight started from.
    encounter: Option<DocumentId>,
}

impl Cast {
    fn new(open: &OpenFight, view: &View, portraits: &Portraits, is_gm: bool) -> Self {
        let subjects =
            view.fighters.iter().map(|it| (it.id, open.seating.subjects(&portraits.documents, it)));
        let portrait = |(id, all): (_, Vec<NamedSubject>)| {
            Some((id, all.iter().find_map(|it| portraits.of(&it.subject))?))
        };
        Self {
            portraits: subjects.clone().filter_map(portrait).collect(),
            subjects: subjects.filter(|_| is_gm).collect(),
            encounter: open.seating.encounter.filter(|_| is_gm),
        }
    }
}

pub(super) async fn cast(
    State(app): State<App>,
    Extension(fights): Extension<OpenFights>,
    seat: Seat,
    Path((_, fight)): FightPath,
) -> Result<Json<Cast>> {
    let campaign = seat.campaign.clone();
    let portraits = app.store.read(move |db| Portraits::read(db, &campaign)).await?;
    let look = move |open: &OpenFight, seat: &Seat| {
        Ok(Json(Cast::new(open, open.view_for(seat), &portraits, seat.is_gm())))
    };
    fights.look(&app, seat, fight, look).await
}
