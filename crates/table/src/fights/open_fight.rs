//! A fight that is open in memory: who may see and answer it, and what plays itself.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use fracas_campaign::Seating;
use fracas_engine::fight::{Audience, Command};
use fracas_engine::view::{FighterView, Prompt, View};
use fracas_engine::{FighterId, Square};
use fracas_games::AnyFight;
use fracas_playtest::{Autopilot, Budget};

use super::explorers::Freshness;
use super::odds::OfferWithOdds;
use super::sheets::Compared;
use super::shown::Shown;
use super::storage;
use crate::access::Seat;
use crate::error::{Error, Result};

/// Tactics stop after this many choices or this long, since two sides may never finish each other.
const MAX_STEPS: usize = 2000;
const MAX_TIME: Duration = Duration::from_secs(5);
/// Of the usual budget, what `best` may spend while the table waits.
const BEST_BUDGET: f64 = 0.2;

pub(super) struct OpenFight {
    pub(super) fight: AnyFight,
    pub(super) seating: Seating,
    /// Goes up whenever the position changes, by an undo too.
    pub(super) version: u32,
    /// The same as players are told it, which a secret does not raise.
    pub(super) players_version: u32,
    /// The version that each acknowledged command led to.
    pub(super) receipts: HashMap<String, u32>,
    /// The first record that the disk does not have.
    pub(super) unsaved: Option<usize>,
    /// Something that the sender of the last command should be told.
    pub(super) note: Option<&'static str>,
    /// When it was last compared with the sheets.
    pub(super) compared: Option<Compared>,
    /// None once the fight has proved too big for `best`.
    autopilot: Option<Autopilot>,
    offers: OnceLock<Arc<[OfferWithOdds]>>,
    pub(super) explorers_offers: Mutex<HashMap<FighterId, Arc<[OfferWithOdds]>>>,
    gm: Cache,
    players: Cache,
    /// How many records players knew of when the position last changed.
    players_head: usize,
}

/// What is worked out once for an audience, however many people look.
#[derive(Default)]
struct Cache {
    view: OnceLock<Arc<View>>,
    /// Dropped when the position changes.
    token: Arc<()>,
    shown: Mutex<Shown>,
    fresh: Freshness,
}

impl Cache {
    /// With a `version`, no explorer's move from before that holds either.
    fn expire(&mut self, version: Option<u32>) {
        (self.view, self.token) = Default::default();
        if let Some(version) = version {
            self.fresh = Freshness::from(version);
        }
    }
}

/// A replay shows hidden foes, so to a player it does not exist.
pub(super) fn widest_audience(seating: &Seating) -> Audience {
    if seating.replay { Audience::Gm } else { Audience::Players }
}

impl OpenFight {
    pub(super) fn new(fight: AnyFight, seating: Seating) -> Self {
        let mut open = Self {
            players_head: fight.head_for(Audience::Players),
            fight,
            seating,
            version: 0,
            players_version: 0,
            receipts: HashMap::new(),
            unsaved: None,
            note: None,
            compared: None,
            autopilot: Some(Autopilot::new(Budget::times(BEST_BUDGET))),
            offers: OnceLock::new(),
            explorers_offers: Mutex::default(),
            gm: Cache::default(),
            players: Cache::default(),
        };
        open.hand_out_dice();
        open.seating.fog = open.fight.has_fog();
        open
    }

    /// For a fight that is read from the disk.
    pub(super) fn resume_at(&mut self, version: u32, players_version: u32) {
        (self.version, self.players_version) = (version, players_version);
        self.gm.expire(Some(version));
        self.players.expire(Some(players_version));
    }

    /// Whether a seat is kept from knowing the whole map, and so from all that is worked out from it.
    pub(super) fn is_fogged_for(&self, seat: &Seat) -> bool {
        !seat.is_gm() && self.fight.has_fog()
    }

    /// The rules allow more than fog lets a player be offered, and their answer would tell of it.
    pub(super) fn require_offered(
        &self,
        seat: &Seat,
        offer: &str,
        square: Option<Square>,
    ) -> Result<()> {
        match self.is_fogged_for(seat) {
            true => self.fight.check_offered(offer, square).map_err(Error::bad),
            false => Ok(()),
        }
    }

    /// Whether an explorer's move that was chosen at this version still means what it did.
    pub(super) fn is_fresh(&self, seat: &Seat, hero: FighterId, version: u32) -> bool {
        version <= self.version_for(seat) && self.cache(seat.audience()).fresh.admits(hero, version)
    }

    pub(super) fn admit(&self, seat: &Seat) -> Result<()> {
        let is_open = widest_audience(&self.seating) == Audience::Players;
        (seat.is_gm() || is_open).then_some(()).ok_or_else(storage::missing)
    }

    fn cache(&self, audience: Audience) -> &Cache {
        if audience == Audience::Gm { &self.gm } else { &self.players }
    }

    pub(super) fn view_of(&self, audience: Audience) -> &Arc<View> {
        self.cache(audience).view.get_or_init(|| Arc::new(self.fight.view(audience)))
    }

    /// As the GM sees it.
    pub(super) fn view(&self) -> &View {
        self.view_of(Audience::Gm)
    }

    pub(super) fn players_view(&self) -> &View {
        self.view_of(Audience::Players)
    }

    pub(super) fn view_for(&self, seat: &Seat) -> &View {
        self.view_of(seat.audience())
    }

    pub(super) fn version_for(&self, seat: &Seat) -> u32 {
        if seat.is_gm() { self.version } else { self.players_version }
    }

    /// Notes that a seat is about to be sent its view.
    pub(super) fn show(&self, seat: &Seat) -> MutexGuard<'_, Shown> {
        let shown = self.cache(seat.audience()).shown.lock();
        let mut shown = shown.unwrap_or_else(PoisonError::into_inner);
        shown.note(self.view_of(seat.audience()), self.version_for(seat));
        shown
    }

    pub(super) fn offers(&self) -> Arc<[OfferWithOdds]> {
        Arc::clone(self.offers.get_or_init(|| OfferWithOdds::all(&self.fight, self.players_view())))
    }

    /// Tells work on another thread whether this is still the position, as far as a seat can know.
    pub(super) fn still_current(&self, seat: &Seat) -> impl Fn() -> bool + Send + use<> {
        let token = Arc::downgrade(&self.cache(seat.audience()).token);
        move || token.strong_count() > 0
    }

    /// To a player, one that is hidden is the same as one that never was.
    pub(super) fn fighter(&self, seat: &Seat, id: FighterId) -> Result<&FighterView> {
        let found = self.view_for(seat).fighters.iter().find(|fighter| fighter.id == id);
        found.ok_or_else(|| Error::missing("There is no such fighter."))
    }

    pub(super) fn obeys(&self, fighter: &FighterView, seat: &Seat) -> bool {
        seat.is_gm() || self.seating.character_behind(fighter).is_some_and(|id| seat.plays(id))
    }

    pub(super) fn asks(&self, seat: &Seat) -> bool {
        self.fight.asked().is_some_and(|fighter| self.obeys(&fighter, seat))
    }

    pub(super) fn require_asked(&self, seat: &Seat) -> Result<()> {
        let asked = self.view_for(seat).prompt.fighter().and_then(|id| self.fighter(seat, id).ok());
        match asked {
            _ if self.asks(seat) => Ok(()),
            Some(fighter) => Err(Error::not_yours(&fighter.name)),
            None => Err(Error::conflict("Nobody is being asked anything.")),
        }
    }

    pub(super) fn apply(&mut self, command: Command) -> Result<()> {
        let from = self.fight.head();
        let explorer =
            if let Command::Explore { fighter, .. } = command { Some(fighter) } else { None };
        self.fight.apply(command).map_err(Error::bad)?;
        self.recorded(from);
        if let Some(hero) = explorer {
            self.gm.fresh.note(hero, self.version);
            self.players.fresh.note(hero, self.players_version);
        }
        Ok(())
    }

    /// Notes that the journal is new from this record on.
    pub(super) fn recorded(&mut self, from: usize) {
        self.unsaved.get_or_insert(from);
        self.moved(!matches!(self.fight.prompt(), Prompt::Exploring | Prompt::Roll { .. }));
    }

    /// Leaves the prompt to tactics.
    pub(super) fn auto(&mut self) -> Result<()> {
        let chosen = self.autopilot.as_mut().map(|pilot| pilot.command(&self.fight, || true));
        if let Some(Err(_)) = chosen {
            self.autopilot = None;
            self.note = Some("This fight is too big for `best` tactics, so `smart` ones play it.");
        }
        self.apply(chosen.and_then(Result::ok).unwrap_or(Command::Auto))
    }

    /// It `interrupts` explorers if what they chose before should no longer be done.
    pub(super) fn moved(&mut self, interrupts: bool) {
        self.version += 1;
        self.offers.take();
        self.explorers_offers = Mutex::default();
        self.seating.fog = self.fight.has_fog();
        self.gm.expire(interrupts.then_some(self.version));
        let head = self.fight.head_for(Audience::Players);
        if std::mem::replace(&mut self.players_head, head) != head {
            self.players_version += 1;
            self.players.expire(interrupts.then_some(self.players_version));
        }
    }

    /// Tells the rules whose dice are typed in.
    pub(super) fn hand_out_dice(&mut self) {
        let dice = self.seating.dice(&self.view().fighters);
        self.fight.set_dice(dice);
    }

    pub(super) fn follow_orders(&mut self) -> Result<()> {
        self.play_while(Self::has_orders)
    }

    fn has_orders(&self) -> bool {
        let covered = |fighter| self.seating.orders.of(&fighter).cover(self.fight.prompt());
        self.fight.asked().is_some_and(covered)
    }

    /// Leaves the whole of this turn to tactics, up to anyone else's answer.
    pub(super) fn play_turn(&mut self) -> Result<()> {
        let (prompt, round) = (self.fight.prompt().clone(), self.fight.round());
        self.auto()?;
        let same_turn = |open: &Self| *open.fight.prompt() == prompt && open.fight.round() == round;
        let is_turn = matches!(prompt, Prompt::Turn { .. });
        self.play_while(|open| (is_turn && same_turn(open)) || open.has_orders())
    }

    /// Whether tactics have anything to do. Against the hidden alone, they would rest for ever.
    fn is_contested(&self) -> bool {
        let prompt = self.fight.prompt();
        if matches!(prompt, Prompt::Turn { .. }) {
            self.fight.is_contested()
        } else {
            prompt.fighter().is_some() || self.is_exploring()
        }
    }

    pub(super) fn play_while(&mut self, go_on: impl Fn(&Self) -> bool) -> Result<()> {
        // After a whole round with no person in it, nobody may be about to break a deadlock.
        let (started, mut looked) = (Instant::now(), self.fight.round() + 1);
        for _ in 0..MAX_STEPS {
            if !self.is_contested() || started.elapsed() > MAX_TIME || !go_on(self) {
                break;
            }
            if self.fight.round() > looked {
                looked = self.fight.round();
                if self.fight.is_deadlocked() {
                    self.note = Some("The sides cannot reach each other, so tactics have stopped.");
                    break;
                }
            }
            self.auto()?;
        }
        Ok(())
    }
}
