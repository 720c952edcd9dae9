//! What the next action might do: an offer's odds, and a fighter's reach.
//!
//! Each answer names the version that it is about, so that a page can drop a late one.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use fracas_engine::view::{Area, Odds, Offer, View};
use fracas_engine::{FighterId, Side, Square};
use fracas_games::AnyFight;
use serde::{Deserialize, Serialize};

use super::FightPath;
use super::live::OpenFights;
use crate::access::Seat;
use crate::app::App;
use crate::error::{Error, Result};
use crate::extract::{Json, Path, Query};
use crate::store::Id;

/// How many offers come with their odds. The rest are asked for as they are looked at.
const MAX_WITH_ODDS: usize = 60;
/// With more figures than this, each costs more and so fewer do.
const CROWD: usize = 40;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct OfferWithOdds {
    #[serde(flatten)]
    offer: Offer,
    /// Where they are left out, they can be asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    odds: Option<Odds>,
}

impl From<(Offer, Option<Odds>)> for OfferWithOdds {
    fn from((offer, odds): (Offer, Option<Odds>)) -> Self {
        Self { offer, odds }
    }
}

impl OfferWithOdds {
    /// `view` is the players', so that how many have odds tells nothing of the hidden.
    pub(super) fn all(fight: &AnyFight, view: &View) -> Arc<[Self]> {
        let figures: usize = view.fighters.iter().map(|it| it.squares.len().max(1)).sum();
        let mut places = 0..MAX_WITH_ODDS * CROWD / figures.max(CROWD);
        // The odds of a mere move depend on a square that has not been picked yet.
        let settled = |offer: &Offer| offer.target.is_some() || offer.squares.is_empty();
        let offers = fight.offers_with_odds(&mut |offer| settled(offer) && places.next().is_some());
        offers.into_iter().map(Self::from).collect()
    }

    pub(super) fn without_numbers(&self, view: &View) -> Self {
        let odds = self.odds.clone().filter(|odds| view.odds_tell_no_numbers(&self.offer, odds));
        Self { offer: self.offer.clone(), odds }
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct OddsQuery {
    offer: String,
    /// A column and a row, such as `3,4`.
    square: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct OddsReply {
    version: u32,
    /// Null unless you are asked, and the offer is legal and has few enough ways to end. Also null
    /// if they would give away foes' numbers that are kept from you.
    odds: Option<Odds>,
    /// For an offer that has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    area: Option<Area>,
}

pub(super) fn square(text: &str) -> Result<Square> {
    let square = serde_json::from_str(&format!("[{text}]"));
    square.map_err(|_| Error::bad("A square is a column and a row, such as 3,4."))
}

pub(super) async fn odds(
    State(app): State<App>,
    Extension(fights): Extension<OpenFights>,
    seat: Seat,
    Path((_, fight)): FightPath,
    Query(query): Query<OddsQuery>,
) -> Result<Json<OddsReply>> {
    let square = query.square.as_deref().map(square).transpose()?;
    fights
        .look(&app, seat, fight, move |open, seat| {
            let is_due =
                open.asks(seat) && open.require_offered(seat, &query.offer, square).is_ok();
            let fight = is_due.then_some(&open.fight);
            let mut odds = fight.and_then(|fight| fight.odds(&query.offer, square));
            if seat.is_denied_numbers() {
                let offers = open.offers();
                let offer = offers.iter().map(|it| &it.offer).find(|it| it.id == query.offer);
                let view = open.players_view();
                odds =
                    odds.filter(|odds| offer.is_some_and(|it| view.odds_tell_no_numbers(it, odds)));
            }
            let area = fight.and_then(|fight| fight.area(&query.offer, square));
            Ok(Json(OddsReply { version: open.version_for(seat), odds, area }))
        })
        .await
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Reach {
    version: u32,
    /// Its legal offers, were it its turn. Players are given none of a foe's under fog, or if its
    /// numbers are kept from them.
    offers: Vec<Offer>,
}

pub(super) async fn reach(
    State(app): State<App>,
    Extension(fights): Extension<OpenFights>,
    seat: Seat,
    Path((_, fight, id)): Path<(Id, Id, FighterId)>,
) -> Result<Json<Reach>> {
    fights
        .look(&app, seat, fight, move |open, seat| {
            // Where a foe could go would trace walls and fighters that nobody has seen.
            let is_kept = open.fighter(seat, id)?.side == Side::Foes
                && (open.is_fogged_for(seat) || seat.is_denied_numbers());
            let mut offers = if is_kept { Vec::new() } else { open.fight.preview(id) };
            offers.retain(|offer| offer.refused.is_none());
            Ok(Json(Reach { version: open.version_for(seat), offers }))
        })
        .await
}
