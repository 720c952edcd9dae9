//! What follows of itself from a step: things fall, traps spring, waves arrive and sleepers wake.

use fracas_grid::{FighterId, Path, Square};

use super::{ScenarioStep, Situation};
use crate::game::{Driver, EffectRules, Game, Scene, StepResult, Triggers};
use crate::scenario::{Happening, ThingId, TrapState};
use crate::setup::Side;
use crate::state::{State, Status};

/// `unaware`: how far an alarm carries.
const ALARM: u8 = 5;

enum Due {
    Drops(FighterId, ThingId, u16),
    Enters(u8),
    Springs(FighterId, u8),
    Arrives(FighterId),
    Wakes(FighterId),
}

impl<G: Game> Situation<'_, G> {
    fn next_due(self) -> Option<Due> {
        let Self { game, state, rules, .. } = self;
        let drops = || {
            let is_gone = |&id: &FighterId| {
                state[id].status == Status::Dead
                    || (state[id].status == Status::Fled && state[id].side == Side::Foes)
            };
            let first = |id| {
                self.carried(id).next().map(|(thing, quantity)| Due::Drops(id, thing, quantity))
            };
            state.ids().filter(is_gone).find_map(first)
        };
        let enters = || {
            state.awaited_zones().find(|&it| state.has_anyone_in(it, Side::Heroes)).map(Due::Enters)
        };
        let springs = || {
            let board = self.board().filter(|_| !rules.traps.is_empty())?;
            let under = |id| board.figures(id).find_map(|it| self.trap_under(id, it));
            state.standing().find_map(|(id, _)| Some(Due::Springs(id, under(id)?)))
        };
        let wakes = |&id: &FighterId| {
            let mut enemies = state.standing().map(|it| it.0).chain(self.sleepers());
            let is_seen = |other| {
                self.board()
                    .is_none_or(|board| board.figures(other).any(|it| self.is_seen_by(id, it)))
            };
            game.life(state, id) < rules.roles[id.index()].life
                || enemies.any(|other| state[other].side != state[id].side && is_seen(other))
        };
        drops()
            .or_else(enters)
            .or_else(springs)
            .or_else(|| state.next_to_arrive().map(Due::Arrives))
            .or_else(|| self.sleepers().find(wakes).map(Due::Wakes))
    }

    /// Whether a step from here would start with whoever is to act.
    pub(crate) fn is_settled(self) -> bool {
        self.next_due().is_none() && self.should_explore() == self.progress.is_exploring
    }
}

impl<G: Game, D: Driver<G>> ScenarioStep<'_, G, D> {
    /// Keeps what the step about to be played may wipe out.
    pub(crate) fn look_back(&mut self) {
        for id in self.state.ids() {
            if self.state[id].status.is_present() {
                let at =
                    self.state.board.as_ref().map(|it| it.footprint(id).at).unwrap_or_default();
                let life = self.state.post(id).map_or(0, |_| self.game.life(self.state, id));
                let progress = self.progress();
                (progress.last_squares[id.index()], progress.last_lives[id.index()]) = (at, life);
            }
        }
    }

    /// `posture`: after a step of `actor`'s, draws out the guards whom it has hurt from beyond their reach.
    pub(crate) fn provoke(&mut self, actor: FighterId) {
        for id in self.state.ids() {
            let Situation { game, state, progress, .. } = self.situation();
            if state.post(id).is_some()
                && state[id].stands()
                && game.life(state, id) < progress.last_lives[id.index()]
                && state[actor].stands()
                && game.is_hostile(state, id, actor)
                && state
                    .board
                    .as_ref()
                    .is_some_and(|it| !it.in_range(id, actor, game.weapon_range(state, id)))
            {
                self.progress().provoked[id.index()] = true;
                self.note(id, Happening::LeavesPost);
            }
        }
    }

    /// Plays all that is due, and says whether anything was.
    pub(crate) fn settle(&mut self) -> StepResult<G, D, bool> {
        let mut was_due = false;
        while let Some(due) = self.situation().next_due() {
            was_due = true;
            match due {
                Due::Drops(who, thing, quantity) => self.drop(who, thing, quantity),
                Due::Enters(zone) => self.progress().entered[usize::from(zone)] = true,
                Due::Springs(who, trap) => self.spring(who, trap)?,
                Due::Arrives(who) => self.arrive(who),
                Due::Wakes(who) => self.wake(who),
            }
        }
        Ok(was_due)
    }

    /// `things`: one who is taken off the board leaves what it carried.
    pub(crate) fn drop_all(&mut self, who: FighterId) {
        for (thing, quantity) in Vec::from_iter(self.situation().carried(who)) {
            self.drop(who, thing, quantity);
        }
    }

    fn spring(&mut self, who: FighterId, trap: u8) -> StepResult<G, D> {
        self.look_back();
        self.progress().traps[usize::from(trap)] = TrapState::Sprung;
        self.note(who, Happening::Springs(trap));
        let place = self.state.board.as_ref().map(|board| board.footprint(who));
        self.game.spring(self.state, self.driver, who, trap)?;
        let mut triggers = Triggers { game: self.game, state: self.state, driver: self.driver };
        match triggers.state[who].stands() {
            true => triggers.spring(self.game.effects().traps[usize::from(trap)], who),
            false => triggers.fall(who, Scene::default(), place),
        }
    }

    /// `wave`: whoever the map has no room for is left out.
    fn arrive(&mut self, who: FighterId) {
        let gait = self.game.gait(self.state, who);
        if self.state.board.as_mut().is_none_or(|board| board.emerge(who, gait)) {
            self.state.set_status(who, self.state.status_on_arrival(who));
            self.note(who, Happening::Arrives);
        } else {
            self.state.set_status(who, Status::Absent);
        }
    }

    pub(super) fn wake(&mut self, who: FighterId) {
        self.state.set_status(who, Status::Standing);
        self.note(who, Happening::Wakes);
        for id in self.state.ids() {
            if self.state[id].status == Status::Unaware
                && self.state[id].side == self.state[who].side
                && self.state.board.as_ref().is_none_or(|board| board.in_range(who, id, ALARM))
            {
                self.wake(id);
            }
        }
    }
}

/// See [`ScenarioRules::cut_short`](super::ScenarioRules::cut_short). It also marks the zones that a hero crosses.
pub(super) fn cut_short<G: Game>(
    game: &G,
    state: &mut State<G>,
    who: FighterId,
    path: &mut Path,
) -> bool {
    let (Some(situation), Some(board)) = (Situation::of(game, state), &state.board) else {
        return false;
    };
    let (length, figure) = (path.len(), |&at: &Square| board.placed(who, at));
    let stops = |it| situation.trap_under(who, it).is_some() && board.is_free(it, &[who]);
    path.truncate(
        path.iter().skip(1).map(figure).position(stops).map_or(length, |steps| steps + 2),
    );
    let crosses = |&zone: &u8| {
        let zone = &situation.rules.zones[usize::from(zone)];
        state[who].side == Side::Heroes
            && path.iter().any(|at| zone.holds(board.terrain(), figure(at)))
    };
    let crossed = state.awaited_zones().filter(crosses).fold(0_u64, |all, zone| all | 1 << zone);
    let entered = state.scenario.iter_mut().flat_map(|it| it.entered.iter_mut().enumerate());
    entered.for_each(|(zone, entered)| *entered |= crossed >> zone & 1 == 1);
    path.len() < length
}

pub(super) fn halt<G: Game>(
    game: &G,
    state: &mut State<G>,
    who: FighterId,
    squares: &mut [Square],
    stride: u8,
) {
    for nth in 0..squares.len() {
        let path = Situation::of(game, state).and_then(|it| {
            it.mover(who)?.path_from(it.board()?.squares(who)[nth], squares[nth], stride)
        });
        if let Some(mut path) = path
            && cut_short(game, state, who, &mut path)
            && let Some(end) = path.last().filter(|end| !squares.contains(end))
        {
            squares[nth] = *end;
        }
    }
}
