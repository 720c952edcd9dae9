//! `delve`: what tactics do when there is no enemy to get at.
//!
//! The side has one errand at a time: whichever is the shortest walk for the one who has to do it.
//! That walk only gets shorter, so the side never turns back and forth.

use std::slice;

use fracas_grid::{FighterId, Mover, Search, Square, SquareSet};

use super::situation::{MAX_GO, Situation};
use crate::game::{Ask, Choice, EffectRules, Game};
use crate::scenario::{Aim, Holder, Interaction, Lock};
use crate::setup::{DoorState, Side};
use crate::state::Status;

/// The party is together while nobody is more than so many squares behind.
const SLACK: u16 = 3;
/// How much further than a move one may go, to get past friends in a corridor.
const OVERTAKING: u8 = 8;

/// Errands are looked for in this order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Doors alone, and the nearer to an enemy the better.
    GettingThrough,
    Exploring,
    Objectives,
    SecretDoors,
}

#[derive(Clone, Copy)]
pub(super) struct Errand<'a> {
    pub(super) doer: FighterId,
    /// With none, it can be done from anywhere.
    squares: Option<&'a [Square]>,
    /// With none, getting there is all.
    task: Option<Interaction>,
}

impl<'a, G: Game> Situation<'a, G> {
    pub(super) fn choice(self, who: FighterId, interaction: Interaction) -> Choice<G> {
        Choice { action: self.game.action_for(self.state, who, interaction), square: None }
    }

    pub(super) fn legal(self, who: FighterId, interaction: Interaction) -> Option<Choice<G>> {
        let choice = self.choice(who, interaction);
        self.game.check(self.state, Ask::turn(who), choice.action).is_ok().then_some(choice)
    }

    /// With no enemy awake.
    pub(super) fn delve(self, who: FighterId) -> Choice<G> {
        let (state, stay) = (self.state, self.choice(who, Interaction::Stay));
        let is_down = |id: FighterId| {
            state[id].status == Status::Down
                && state[id].side == Side::Heroes
                && self.game.may_rise(state, id)
        };
        if self.progress.is_exploring && state.ids().any(is_down) {
            return stay;
        }
        let gives_up = || (!self.time_will_tell()).then(|| self.choice(who, Interaction::GiveUp));
        self.press_on(who, &|| stay).or_else(gives_up).unwrap_or(stay)
    }

    /// Its part in what the party has to do next, if there is anything. That may be to `wait`.
    pub(super) fn press_on(
        self,
        who: FighterId,
        wait: &dyn Fn() -> Choice<G>,
    ) -> Option<Choice<G>> {
        if let Some(errand) = self.nearest_errand(who, Purpose::Exploring) {
            return Some(self.run_errand(who, errand).unwrap_or_else(wait));
        }
        for (zone, is_for) in self.zones_to_get_to(who) {
            let zone = &self.rules.zones[usize::from(zone)].squares[..];
            let mut left = self.party(who).filter(|&id| is_for.is_empty() || is_for.contains(&id));
            let may_move =
                |id| !self.is_on(id, zone) && self.toward(id, zone, MAX_GO, false).is_some();
            if left.any(may_move) {
                let own = may_move(who).then(|| self.head_for(who, zone, false)).flatten();
                return Some(own.unwrap_or_else(wait));
            }
        }
        let errand = self.nearest_errand(who, Purpose::Objectives).or_else(|| {
            self.nearest_errand(who, Purpose::SecretDoors).filter(|_| !self.time_will_tell())
        });
        Some(self.run_errand(who, errand?).unwrap_or_else(wait))
    }

    /// Whether waiting will bring a wave or an ending.
    pub(super) fn time_will_tell(self) -> bool {
        let state = self.state;
        Side::BOTH.into_iter().any(|side| {
            let is_running = |(_, aim): (_, &Aim)| match *aim {
                Aim::Survive(_) => state.standing().any(|it| it.1.side == side),
                Aim::Hold { zone, .. } => state.has_anyone_in(zone, side),
                Aim::Defeat(_) | Aim::Reach { .. } | Aim::Complete(_) => false,
            };
            state.expects_a_wave(side) || self.rules.objectives_of(side).any(is_running)
        })
    }

    /// Each with those whom it is for, unless that is everyone.
    fn zones_to_get_to(self, who: FighterId) -> impl Iterator<Item = (u8, &'a [FighterId])> {
        self.rules.objectives_of(self.state[who].side).filter_map(|(_, aim)| match aim {
            Aim::Reach { zone, who } => Some((*zone, &who[..])),
            Aim::Hold { zone, .. } => Some((*zone, &[][..])),
            Aim::Defeat(_) | Aim::Survive(_) | Aim::Complete(_) => None,
        })
    }

    /// Its allies who have no post to keep to.
    pub(super) fn party(self, who: FighterId) -> impl Iterator<Item = FighterId> + Clone {
        self.allies(who).filter(move |&id| self.state.post(id).is_none())
    }

    /// Of those who `can`, the first who gets about most easily.
    fn doer(self, who: FighterId, can: impl Fn(FighterId) -> bool) -> Option<FighterId> {
        let Self { game, state, .. } = self;
        let bulk = |&id: &FighterId| {
            (game.pace(state, id) == 0, game.roster().member(id).size, game.is_mob(id))
        };
        self.party(who).filter(|&id| can(id)).min_by_key(bulk)
    }

    /// It is for whoever is best at it.
    fn challenge_errand(self, who: FighterId, nth: u8) -> Option<Errand<'a>> {
        let challenge = &self.rules.challenges[usize::from(nth)];
        let mean = |id| self.game.check_pool(self.state, id, challenge.stat, 0).mean();
        let able =
            self.party(who).filter(|&id| self.lacks_for(id, nth).is_none() && mean(id) > 0.0);
        let doer = able.min_by(|&a, &b| mean(b).total_cmp(&mean(a)))?;
        let errand = Errand {
            doer,
            squares: self.places_for(nth).next()?,
            task: Some(Interaction::Attempt(nth)),
        };
        self.progress.verdict(nth).is_none().then_some(errand)
    }

    fn each_errand(self, who: FighterId, purpose: Purpose, each: &mut dyn FnMut(Errand<'a>)) {
        let Self { state, progress, rules, .. } = self;
        let Some(leader) = self.doer(who, |_| true) else { return };
        let errand =
            |doer, squares: &'a [Square], task| Errand { doer, squares: Some(squares), task };
        let unlocking = |lock: Lock, squares, task, can: &dyn Fn(FighterId) -> bool| {
            let opener = self.doer(who, can).map(|doer| errand(doer, squares, Some(task)));
            opener.or_else(|| self.challenge_errand(who, lock.challenge?))
        };
        let doors = (0..).zip(&rules.doors).zip(&progress.doors);
        let is_shut = |door: &u8| progress.doors[usize::from(*door)].state != DoorState::Open;
        if matches!(purpose, Purpose::GettingThrough | Purpose::Exploring) {
            for ((nth, door), now) in doors.clone().filter(|it| is_shut(&it.0.0) && !it.1.secret) {
                let can =
                    |id| now.state == DoorState::Closed || self.unlocking(id, door.lock).is_ok();
                unlocking(door.lock, &door.used_from, Interaction::Open(nth), &can)
                    .into_iter()
                    .for_each(&mut *each);
            }
            for ((nth, lever), _) in
                (0..).zip(&rules.levers).zip(&progress.pulled).filter(|it| !it.1)
            {
                if lever.doors.iter().any(is_shut) {
                    each(errand(leader, &lever.fixture.used_from, Some(Interaction::Pull(nth))));
                }
            }
        }
        match purpose {
            Purpose::GettingThrough => {}
            Purpose::Exploring => {
                for ((nth, chest), _) in
                    (0..).zip(&rules.chests).zip(&progress.opened).filter(|it| !it.1)
                {
                    let (task, can) =
                        (Interaction::OpenChest(nth), |id| self.unlocking_chest(id, nth).is_ok());
                    unlocking(chest.lock, &chest.fixture.used_from, task, &can)
                        .into_iter()
                        .for_each(&mut *each);
                }
                for (holder, thing, _) in &progress.holdings {
                    if let Holder::Ground(at) = holder
                        && let Some(doer) = self.doer(who, |id| self.room_for(id, *thing) > 0)
                    {
                        each(errand(doer, slice::from_ref(at), Some(Interaction::PickUp(*thing))));
                    }
                }
                let sleepers = self.sleepers().filter(|&id| state[id].side != state[who].side);
                sleepers
                    .filter_map(|id| Some(self.board()?.squares(id)))
                    .for_each(|it| each(errand(leader, it, None)));
            }
            Purpose::Objectives => {
                for (_, aim) in rules.objectives_of(state[who].side) {
                    if let &Aim::Complete(nth) = aim {
                        self.challenge_errand(who, nth).into_iter().for_each(&mut *each);
                    }
                }
                for zone in state.awaited_zones().filter(|_| state[who].side == Side::Heroes) {
                    each(errand(leader, &rules.zones[usize::from(zone)].squares, None));
                }
            }
            Purpose::SecretDoors => {
                let can = |id| self.game.check_pool(state, id, rules.search_stat, 0).mean() > 0.0;
                let seeker =
                    self.doer(who, |id| can(id) && self.is_at_hand(id, Interaction::Search));
                let Some(seeker) = seeker else { return };
                for ((_, door), _) in doors.filter(|it| it.1.secret) {
                    each(errand(seeker, &door.used_from, Some(Interaction::Search)));
                }
            }
        }
    }

    pub(super) fn nearest_errand(self, who: FighterId, purpose: Purpose) -> Option<Errand<'a>> {
        let mut nearest: Option<(u16, Errand)> = None;
        for doer in self.party(who) {
            let mut costs = None;
            self.each_errand(who, purpose, &mut |errand| {
                let cost = match errand.squares.zip(self.board()) {
                    _ if errand.doer != doer => None,
                    None => Some(0),
                    Some((squares, board)) => {
                        let starts = board.squares(doer).iter().copied();
                        let costs =
                            costs.get_or_insert_with(|| self.search(doer, starts, |_| false));
                        let onward = |at: Square| {
                            let enemies =
                                self.enemies(who).filter(|_| purpose == Purpose::GettingThrough);
                            let enemies = enemies.map(|it| at.distance(board.footprint(it).at));
                            u16::from(enemies.min().unwrap_or(0))
                        };
                        let cost = |at| Some(costs.as_ref()?.cost(at)? + onward(at));
                        self.footings(doer, squares).and_then(|it| it.iter().filter_map(cost).min())
                    }
                };
                if let Some(cost) = cost.filter(|&cost| nearest.is_none_or(|it| cost < it.0)) {
                    nearest = Some((cost, errand));
                }
            });
        }
        nearest.map(|it| it.1)
    }

    /// Its part in an errand, unless that is to wait.
    pub(super) fn run_errand(self, who: FighterId, errand: Errand) -> Option<Choice<G>> {
        let Errand { doer, squares, task } = errand;
        // A search can be made anywhere, but finds only what is near.
        let is_too_far =
            task == Some(Interaction::Search) && squares.is_some_and(|it| !self.is_on(who, it));
        let task = task.filter(|_| who == doer && !is_too_far).and_then(|it| self.legal(who, it));
        let Some(squares) = squares.filter(|_| self.board().is_some()) else { return task };
        if who != doer {
            return self.head_for(who, squares, true);
        }
        // The party waits for whoever lags, and gathers before a way is opened.
        let opens = matches!(
            errand.task,
            Some(Interaction::Open(_) | Interaction::Pull(_) | Interaction::Attempt(_))
        );
        let is_behind = |id| {
            let slack = SLACK + if task.is_some() { 0 } else { self.party_pace(who).into() };
            self.walk_to(id, squares)
                .zip(self.walk_to(who, squares))
                .is_some_and(|(its, own)| its > own + slack)
                && self.toward(id, squares, self.game.pace(self.state, id), true).is_some()
        };
        let mut others = self.party(who).filter(|&id| id != who && !self.game.is_mob(id));
        if self.progress.is_exploring && (opens || task.is_none()) && others.any(is_behind) {
            return None;
        }
        task.or_else(|| self.head_for(who, squares, false))
    }

    fn party_pace(self, who: FighterId) -> u8 {
        let paces = self.party(who).map(|id| self.game.pace(self.state, id));
        paces.filter(|&it| it > 0).min().unwrap_or(1).max(2)
    }

    /// A move toward some squares. One who `keeps_off` leaves them free for another.
    pub(super) fn head_for(
        self,
        who: FighterId,
        squares: &[Square],
        keeps_off: bool,
    ) -> Option<Choice<G>> {
        let pick = |stride| self.toward(who, squares, stride, keeps_off);
        if !self.progress.is_exploring {
            return self.game.move_to(self.state, who, &pick);
        }
        let go = self.legal(who, Interaction::Go)?;
        let pace = self.party_pace(who);
        let square = pick(pace).or_else(|| pick(pace + OVERTAKING))?;
        Some(Choice { square: Some(square), ..go })
    }

    /// Where its top left square can be for it to stand on any of some squares.
    pub(super) fn footings(self, who: FighterId, squares: &[Square]) -> Option<SquareSet<'a>> {
        let (board, size) = (self.board()?, self.game.roster().member(who).size);
        let mut set = SquareSet::of(
            board.terrain().crossed_by(self.game.gait(self.state, who)),
            squares.iter().copied(),
        );
        set.fit(size);
        set.keep_footing(size);
        Some(set)
    }

    /// Over the empty map.
    fn search(
        self,
        who: FighterId,
        from: impl Iterator<Item = Square>,
        arrived: impl FnMut(Square) -> bool,
    ) -> Option<Search<'a>> {
        let mover =
            Mover::new(self.board()?, who, |_| false).with_gait(self.game.gait(self.state, who));
        Some(mover.seek(from, u16::MAX, |_| 0, arrived))
    }

    /// From some squares, as far as its nearest figure.
    fn search_back(self, who: FighterId, squares: &[Square]) -> Option<Search<'a>> {
        let own = self.board()?.squares(who);
        self.search(who, self.footings(who, squares)?.iter(), |at| own.contains(&at))
    }

    /// The cost of its way to some squares.
    pub(super) fn walk_to(self, who: FighterId, squares: &[Square]) -> Option<u16> {
        self.search_back(who, squares).and_then(|it| it.cost(it.found()?))
    }

    /// The free square within a stride that is nearest to some squares, if that gets it anywhere.
    fn toward(
        self,
        who: FighterId,
        squares: &[Square],
        stride: u8,
        keeps_off: bool,
    ) -> Option<Square> {
        let (board, mover, costs) =
            (self.board()?, self.mover(who)?, self.search_back(who, squares)?);
        let (from, own) = costs.found().and_then(|at| Some((at, costs.cost(at)?)))?;
        let reach = mover.flood(from, stride);
        let is_free = |&at: &Square| mover.may_end(at) && !board.squares(who).contains(&at);
        let mut free = reach.reached().iter().copied().filter(is_free);
        if keeps_off && own == 0 {
            return free.find(|&at| costs.cost(at) != Some(0));
        }
        let nearer = free.filter_map(|at| {
            Some((costs.cost(at).filter(|it| (keeps_off.into()..own).contains(it))?, at))
        });
        nearer.min_by_key(|it| it.0).map(|it| it.1)
    }
}
