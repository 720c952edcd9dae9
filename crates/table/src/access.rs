//! Who is asking, found from the secret in their link.

use axum::extract::FromRequestParts;
use axum::http::header;
use axum::http::request::Parts;
use fracas_campaign::{Actor, DocumentId, PlayerId};
use fracas_engine::fight::Audience;
use rusqlite::Connection;
use serde::Deserialize;

use crate::app::App;
use crate::error::{Error, Result};
use crate::extract::Path;
use crate::notices::Notice;
use crate::store::Id;
use crate::store::campaigns::{self, CampaignRow};
use crate::store::players::{self, Player};

/// The secrets that came with a request. A browser may hold one for each campaign.
#[derive(Clone, Debug)]
pub(crate) struct Caller(Vec<String>);

#[derive(Clone, Debug)]
pub(crate) enum Role {
    Gm,
    Player(Player),
    /// The shared screen of a campaign.
    Screen(Id),
}

/// Has any link's request answered as the shared screen's would be. The GM's own browser may be
/// what is on the TV.
const SCREEN_HEADER: &str = "Fracas-Screen";

/// Someone's place in the campaign that the path's `{campaign}` names.
#[derive(Clone, Debug)]
pub(crate) struct Seat {
    pub(crate) campaign: CampaignRow,
    /// None for the GM.
    player: Option<Player>,
    caller: Caller,
}

/// A seat that is the GM's.
pub(crate) struct GmSeat(pub(crate) Seat);

/// Proof that the GM is asking, for routes outside any campaign.
pub(crate) struct Gm;

impl Caller {
    pub(crate) fn holding(secret: String) -> Self {
        Self(vec![secret])
    }

    /// Every role that the secrets give, with screens last.
    pub(crate) fn roles(&self, db: &Connection) -> Result<Vec<Role>> {
        let gm = players::gm_secret(db)?;
        if gm.is_some_and(|gm| self.0.iter().any(|secret| same(secret, &gm))) {
            return Ok(vec![Role::Gm]);
        }
        let players = self.0.iter().filter_map(|secret| players::holding(db, secret).transpose());
        let screens =
            self.0.iter().filter_map(|secret| campaigns::screening(db, secret).transpose());
        let players = players.map(|player| player.map(Role::Player));
        players.chain(screens.map(|campaign| campaign.map(Role::Screen))).collect()
    }

    pub(crate) fn secrets(&self) -> &[String] {
        &self.0
    }

    /// The secret that gives the first of their roles.
    pub(crate) fn working_secret(&self, db: &Connection) -> Result<Option<String>> {
        Ok(match self.roles(db)?.into_iter().next() {
            Some(Role::Gm) => players::gm_secret(db)?,
            Some(Role::Player(player)) => Some(player.secret),
            Some(Role::Screen(campaign)) => campaigns::get(db, campaign)?.screen,
            None => None,
        })
    }

    /// That of the GM or a player.
    pub(crate) fn seat(self, db: &Connection, campaign: Id) -> Result<Seat> {
        let seat = self.seat_or_screen(db, campaign)?;
        match seat.player().is_some_and(Player::is_nobody) {
            true => Err(Error::forbidden("The shared screen only shows the table.")),
            false => Ok(seat),
        }
    }

    /// The screen is a player who plays nobody and is told nothing in private, so that no route has
    /// to know of it.
    fn seat_or_screen(self, db: &Connection, campaign: Id) -> Result<Seat> {
        let seated = self.roles(db)?.into_iter().find_map(|role| match role {
            Role::Gm => Some(None),
            Role::Player(player) => (player.campaign == campaign).then_some(Some(player)),
            Role::Screen(of) => (of == campaign).then(|| Some(Player::nobody(campaign))),
        });
        let player = seated.ok_or_else(Error::no_link)?;
        let campaign = campaigns::get(db, campaign)?;
        if campaign.deleted {
            return Err(Error::missing("This campaign is deleted. The GM can restore it."));
        }
        Ok(Seat { campaign, player, caller: self })
    }
}

/// Takes as long for a near miss as for a wild one.
fn same(one: &str, other: &str) -> bool {
    let differences = one.bytes().zip(other.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
    one.len() == other.len() && differences == 0
}

impl Seat {
    pub(crate) fn player(&self) -> Option<&Player> {
        self.player.as_ref()
    }

    pub(crate) fn actor(&self) -> Actor {
        self.player().map_or(Actor::Gm, |player| Actor::Player(PlayerId(player.id)))
    }

    pub(crate) fn is_gm(&self) -> bool {
        self.player().is_none()
    }

    pub(crate) fn audience(&self) -> Audience {
        if self.is_gm() { Audience::Gm } else { Audience::Players }
    }

    /// Whether foes' numbers are kept from them.
    pub(crate) fn is_denied_numbers(&self) -> bool {
        self.campaign.hides_numbers && !self.is_gm()
    }

    /// Whether they may act for this character. The GM may act for anyone.
    pub(crate) fn plays(&self, character: DocumentId) -> bool {
        self.player().is_none_or(|player| player.characters.contains(&character))
    }

    pub(crate) fn name(&self) -> &str {
        self.player().map_or("GM", |player| &player.name)
    }

    pub(crate) fn require_gm(&self) -> Result<()> {
        Ok(self.actor().require_gm()?)
    }

    pub(crate) fn require_travel(&self) -> Result<()> {
        let has_travel = self.campaign.game.has_travel();
        has_travel.then_some(()).ok_or_else(|| Error::missing("This game has no land."))
    }

    /// Resolves when the link is revoked, the campaign deleted or the server stopped. A stream
    /// must end then.
    pub(crate) fn ended(&self, app: App) -> impl Future<Output = ()> + Send + use<> {
        let (campaign, caller) = (self.campaign.id, self.caller.clone());
        let mut notices = app.notices.subscribe(campaign);
        async move {
            let revoked = async {
                loop {
                    let caller = caller.clone();
                    if app.store.read(move |db| caller.seat_or_screen(db, campaign)).await.is_err()
                    {
                        break;
                    }
                    while notices.recv().await.is_ok_and(|(notice, _)| notice != Notice::Players) {}
                }
            };
            tokio::select! {
                () = revoked => {}
                () = app.closed() => {}
            }
        }
    }
}

impl FromRequestParts<App> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let bearers = parts.headers.get_all(header::AUTHORIZATION).iter();
        let bearers = bearers.filter_map(|it| it.to_str().ok()?.strip_prefix("Bearer "));
        let secrets = bearers.map(str::to_owned).chain(app.cookies.secrets(&parts.headers));
        Ok(Self(secrets.take(64).collect()))
    }
}

impl FromRequestParts<App> for Seat {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        #[derive(Deserialize)]
        struct Within {
            campaign: Id,
        }
        let Path(Within { campaign }) = Path::from_request_parts(parts, app).await?;
        let caller = Caller::from_request_parts(parts, app).await?;
        if !parts.method.is_safe() {
            return app.store.read(move |db| caller.seat(db, campaign)).await;
        }
        let seat = app.store.read(move |db| caller.seat_or_screen(db, campaign)).await?;
        Ok(match parts.headers.contains_key(SCREEN_HEADER) {
            true => Seat { player: Some(Player::nobody(campaign)), ..seat },
            false => seat,
        })
    }
}

impl FromRequestParts<App> for GmSeat {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let seat = Seat::from_request_parts(parts, app).await?;
        seat.require_gm().map(|()| Self(seat))
    }
}

impl FromRequestParts<App> for Gm {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let caller = Caller::from_request_parts(parts, app).await?;
        match app.store.read(move |db| caller.roles(db)).await?.first() {
            Some(Role::Gm) => Ok(Self),
            Some(Role::Player(_) | Role::Screen(_)) => Err(fracas_campaign::Error::GM_ONLY.into()),
            None => Err(Error::no_link()),
        }
    }
}
