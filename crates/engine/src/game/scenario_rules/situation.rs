//! What the rules and the tactics of a scenario ask of a state.

use fracas_grid::{Board, FighterId, Footprint, Mover, Path, Square};

use crate::game::deadlock::are_apart;
use crate::game::{EffectRules, Game};
use crate::scenario::{Holder, Progress, Scenario, ThingId, TrapState};
use crate::setup::{MAX_QUANTITY, Side};
use crate::state::{State, Status};

/// `exploring`: the longest move.
pub(super) const MAX_GO: u8 = 60;

pub(crate) struct Situation<'a, G: Game> {
    pub(crate) game: &'a G,
    pub(crate) state: &'a State<G>,
    pub(crate) progress: &'a Progress,
    pub(crate) rules: &'a Scenario,
}

impl<G: Game> Copy for Situation<'_, G> {}

impl<G: Game> Clone for Situation<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, G: Game> Situation<'a, G> {
    #[inline]
    pub(crate) fn of(game: &'a G, state: &'a State<G>) -> Option<Self> {
        let progress = state.scenario.as_deref()?;
        Some(Self { game, state, progress, rules: &progress.rules })
    }

    pub(super) fn board(self) -> Option<&'a Board> {
        self.state.board.as_ref()
    }

    /// Those who stand with it, itself included.
    pub(super) fn allies(self, who: FighterId) -> impl Iterator<Item = FighterId> + Clone {
        let standing = self.state.standing().map(|it| it.0);
        standing.filter(move |&id| !self.game.is_hostile(self.state, who, id))
    }

    /// Those who are awake.
    pub(super) fn enemies(self, who: FighterId) -> impl Iterator<Item = FighterId> + Clone {
        let standing = self.state.standing().map(|it| it.0);
        standing.filter(move |&id| self.game.is_hostile(self.state, who, id))
    }

    pub(super) fn sleepers(self) -> impl Iterator<Item = FighterId> + Clone {
        self.state.ids().filter(move |&id| self.state[id].status == Status::Unaware)
    }

    pub(super) fn mover(self, who: FighterId) -> Option<Mover<'a, impl Fn(FighterId) -> bool>> {
        let bars = move |other| self.game.is_hostile(self.state, who, other);
        Some(Mover::new(self.board()?, who, bars).with_gait(self.game.gait(self.state, who)))
    }

    /// Whether any of it is on one of some squares.
    pub(crate) fn is_on(self, who: FighterId, squares: &[Square]) -> bool {
        self.board().is_some_and(|board| squares.iter().any(|&at| board.holder(at) == Some(who)))
    }

    /// Without a map, everything is.
    pub(super) fn is_within(self, who: FighterId, range: u8, it: Footprint) -> bool {
        self.board().is_none_or(|board| board.reaches(it, who, range))
    }

    /// Whether a figure is in sight of any of a fighter's.
    pub(super) fn is_seen_by(self, who: FighterId, figure: Footprint) -> bool {
        self.board()
            .is_none_or(|board| board.figures(who).any(|it| board.terrain().in_sight(it, figure)))
    }

    pub(crate) fn quantity(self, who: FighterId, thing: ThingId) -> u16 {
        let items = self.rules.things.listing(who, thing).items();
        let supplies = items.filter_map(|nth| self.game.supply(self.state, who, nth));
        let total = supplies.reduce(u16::saturating_add);
        total.unwrap_or_else(|| self.progress.held(Holder::Fighter(who), thing))
    }

    pub(super) fn room_for(self, who: FighterId, thing: ThingId) -> u16 {
        self.rules.things.room_for(who, thing, |it| self.quantity(who, it))
    }

    /// `things`: what it could part with. Its own gear stays with it until the party has found the
    /// like, so that what it may do says nothing of what there is to find.
    pub(super) fn carried(self, who: FighterId) -> impl Iterator<Item = (ThingId, u16)> {
        let (things, is_hero) =
            (&self.rules.things, self.rules.roles[who.index()].side == Side::Heroes);
        let loose = things.ids().filter(move |&it| {
            let listing = things.listing(who, it);
            listing.is_plain || listing.own.is_none() || (is_hero && self.is_found(it))
        });
        loose.map(move |it| (it, self.quantity(who, it))).filter(|it| it.1 > 0)
    }

    fn is_found(self, thing: ThingId) -> bool {
        let Self { progress, rules, .. } = self;
        let mut opened = rules.chests.iter().zip(&progress.opened).filter(|it| *it.1);
        let is_taken = |&(at, it, quantity): &_| {
            it == thing && progress.held(Holder::Ground(at), it) < quantity
        };
        opened.any(|(chest, _)| chest.holds.iter().any(|it| it.0 == thing))
            || rules.piles.iter().any(is_taken)
    }

    /// `challenge`: each place that it can be attempted from, where `None` is anywhere. A door that
    /// is still secret is no such place.
    pub(crate) fn places_for(self, challenge: u8) -> impl Iterator<Item = Option<&'a [Square]>> {
        let Self { progress, rules, .. } = self;
        let doors = rules
            .doors
            .iter()
            .zip(&progress.doors)
            .map(|(it, now)| (it.lock, &it.used_from[..], now.secret));
        let chests = rules.chests.iter().map(|it| (it.lock, &it.fixture.used_from[..], false));
        let own = rules.challenges[usize::from(challenge)].used_from.as_deref();
        let locks = doors
            .chain(chests)
            .filter(move |it| own.is_none() && it.0.challenge == Some(challenge));
        let is_at_no_lock = locks.clone().next().is_none();
        locks.filter(|it| !it.2).map(|it| Some(it.1)).chain(is_at_no_lock.then_some(own))
    }

    /// Whether it has no enemy in range, and no way to one while the doors are as they are.
    pub(super) fn is_cut_off(self, who: FighterId) -> bool {
        let Some(board) = self.board() else { return false };
        let range = self.game.weapon_range(self.state, who);
        let terrain = board.terrain().crossed_by(self.game.gait(self.state, who));
        !self.enemies(who).any(|id| {
            terrain.leads_to(board.footprint(who), board.footprint(id))
                || board.in_range(who, id, range)
        })
    }

    /// Whether the sides, though both awake, cannot fight while the doors are as they are.
    pub(super) fn is_a_standstill(self) -> bool {
        self.state.standing().all(|(id, _)| self.is_cut_off(id)) && are_apart(self.game, self.state)
    }

    /// `object`: a trap that is set under one of its figures. A flier passes over them.
    pub(super) fn trap_under(self, who: FighterId, figure: Footprint) -> Option<u8> {
        let traps = (0..).zip(&self.rules.traps).zip(&self.progress.traps);
        let mut set = traps.filter(|it| *it.1 != TrapState::Sprung).map(|it| it.0);
        let trap = set.find(|it| it.1.covers.distance(figure) == 0)?;
        (!self.game.gait(self.state, who).flies()).then_some(trap.0)
    }

    /// `exploring`: the way to a square, which goes round the traps that have been found if it can.
    pub(crate) fn way(self, who: FighterId, to: Square) -> Option<Path> {
        let (mover, board) = (self.mover(who)?, self.board()?);
        let is_found = |trap: u8| self.progress.traps[usize::from(trap)] == TrapState::Found;
        let risk =
            move |at| u16::from(self.trap_under(who, board.placed(who, at)).is_some_and(is_found));
        mover.safest_path(to, MAX_GO, |_| risk)
    }

    /// Row by row.
    pub(super) fn destinations(self, who: FighterId) -> Vec<Square> {
        self.mover(who).map_or_else(Vec::new, |it| it.reachable(MAX_GO).iter().collect())
    }
}

pub(crate) fn set_quantity<G: Game>(
    game: &G,
    state: &mut State<G>,
    who: FighterId,
    thing: ThingId,
    quantity: u16,
) {
    let Some(situation) = Situation::of(game, state) else { return };
    let listing = situation.rules.things.listing(who, thing);
    let mut more = i32::from(quantity) - i32::from(situation.quantity(who, thing));
    for nth in listing.items() {
        if let Some(had) = game.supply(state, who, nth).map(i32::from) {
            let has = (had + more).clamp(0, MAX_QUANTITY.into());
            game.set_supply(state, who, nth, has as u16);
            more -= has - had;
        }
    }
    if more != 0 {
        state.scenario.iter_mut().for_each(|it| it.set_held(Holder::Fighter(who), thing, quantity));
    }
}
