//! Moving and fleeing, and what enemies may do about it.

use arrayvec::ArrayVec;
use fracas_engine::{
    Driver, EffectRules, FighterId, MAX_FIGHTERS, ScenarioRules, Status, StepResult,
};
use fracas_grid::{Board, Footprint, Mover, Path, Square};

use super::action::{Action, Deed, Question};
use super::event::Event;
use super::turn::Step;
use super::{Pwc, State};

/// The answers of the enemies that a mover leaves behind.
pub(super) type Replies = ArrayVec<Reply, MAX_FIGHTERS>;

#[derive(Clone, Copy)]
pub(super) struct Reply {
    /// The index in the path of the last square within its reach.
    step: usize,
    who: FighterId,
    action: Action,
}

impl Pwc {
    pub(super) fn mover<'a>(
        &self,
        state: &'a State,
        id: FighterId,
    ) -> Option<Mover<'a, impl Fn(FighterId) -> bool + use<'a>>> {
        let side = state[id].side;
        let mover = Mover::new(state.board.as_ref()?, id, move |other| state[other].side != side);
        Some(mover.with_gait(self.gait(state, id)))
    }

    /// Standing enemies, in listed order.
    #[inline]
    pub(super) fn enemies<'a>(
        &self,
        state: &'a State,
        id: FighterId,
    ) -> impl Iterator<Item = FighterId> + Clone + use<'a> {
        let side = state[id].side;
        state.standing().filter(move |(_, other)| other.side != side).map(|(other, _)| other)
    }

    /// Whether an enemy is adjacent. Without a map, none is.
    #[inline]
    pub(super) fn is_engaged(&self, state: &State, id: FighterId) -> bool {
        state
            .board
            .as_ref()
            .is_some_and(|board| engaged_at(state, board, id, board.footprint(id).at))
    }

    #[inline(always)]
    pub(super) fn speed(&self, state: &State, id: FighterId) -> u8 {
        self.changed_speed(state, id, self.profile(id).speed)
    }

    /// How far a deed moves.
    #[inline]
    pub(super) fn stride(&self, state: &State, id: FighterId, deed: Deed) -> u8 {
        self.speed(state, id) * if matches!(deed, Deed::Sprint | Deed::Charge(_)) { 2 } else { 1 }
    }

    /// `pwc.move`: of the paths within a deed's stride, the one that provokes least.
    pub(super) fn route(&self, state: &State, id: FighterId, deed: Deed, to: Square) -> Path {
        let (Some(board), Some(mover)) = (&state.board, self.mover(state, id)) else {
            return Path::new();
        };
        let (start, end, speed) =
            (mover.here(), board.placed(id, to), self.stride(state, id, deed));
        // One who is beside the start and not the end is provoked whatever the path.
        let avoidable = |&enemy: &Footprint| {
            may_pass([start, end], speed, enemy)
                && (!is_beside(board, start, enemy) || is_beside(board, end, enemy))
        };
        let mut enemies = ArrayVec::<_, MAX_FIGHTERS>::new();
        enemies
            .extend(self.enemies(state, id).map(|enemy| board.footprint(enemy)).filter(avoidable));
        let enemies = &enemies[..];
        let risks = |from| {
            let near = move |at, enemy| is_beside(board, start.moved_to(at), enemy);
            let watchers = enemies
                .iter()
                .position(|&it| near(from, it))
                .map_or(&[][..], |first| &enemies[first..]);
            move |next| {
                watchers.iter().filter(|&&it| near(from, it) && !near(next, it)).count() as u16
            }
        };
        mover.safest_path(to, speed, risks).unwrap_or_default()
    }

    /// If not, the path makes no difference.
    fn may_provoke(&self, state: &State, id: FighterId, deed: Deed, to: Square) -> bool {
        state.board.as_ref().is_some_and(|board| {
            let (ends, stride) =
                ([board.footprint(id), board.placed(id, to)], self.stride(state, id, deed));
            self.enemies(state, id).any(|enemy| may_pass(ends, stride, board.footprint(enemy)))
        })
    }

    /// How many enemies may answer a deed's move to a square.
    pub(super) fn provoked(&self, state: &State, id: FighterId, deed: Deed, to: Square) -> usize {
        let (Some(board), path) = (&state.board, self.route(state, id, deed, to)) else { return 0 };
        let enemies = self.enemies(state, id).map(|enemy| board.footprint(enemy));
        enemies.filter_map(|enemy| leaves_reach(board, id, &path, enemy)).count()
    }
}

pub(super) fn engaged_at(state: &State, board: &Board, id: FighterId, at: Square) -> bool {
    board.anyone_within(board.placed(id, at), 1, |other| state[other].side != state[id].side)
}

/// The index of the first square of a path from which the next step leaves an enemy's reach.
#[inline]
fn leaves_reach(board: &Board, id: FighterId, path: &[Square], enemy: Footprint) -> Option<usize> {
    let ends = [path.first()?, path.last()?].map(|&at| board.placed(id, at));
    let near = |&at: &Square| is_beside(board, ends[0].moved_to(at), enemy);
    let enters = may_pass(ends, path.len() as u8, enemy).then(|| path.iter().position(near))??;
    path[enters + 1..].iter().position(|at| !near(at)).map(|steps| enters + steps)
}

/// Whether so many steps between two squares are enough to pass beside an enemy.
#[inline]
fn may_pass([start, end]: [Footprint; 2], steps: u8, enemy: Footprint) -> bool {
    start.distance(enemy).saturating_add(end.distance(enemy)) <= steps + 2
}

#[inline]
fn is_beside(board: &Board, figure: Footprint, enemy: Footprint) -> bool {
    board.terrain().reaches(figure, enemy, 1)
}

impl<D: Driver<Pwc>> Step<'_, D> {
    /// `pwc.move` and `pwc.sprint`
    pub(super) fn walk(
        &mut self,
        who: FighterId,
        action: Action,
        to: Square,
    ) -> StepResult<Pwc, D> {
        if !self.game.may_provoke(self.state, who, action.deed, to) && !self.state.has_tripwires() {
            self.driver.note(Event::Moves { who, action, to });
            self.put(who, Some(to));
            return Ok(());
        }
        let mut path = self.game.route(self.state, who, action.deed, to);
        self.game.cut_short(self.state, who, &mut path);
        self.follow(who, action, &path)
    }

    /// A move that ends in no attack.
    pub(super) fn follow(
        &mut self,
        who: FighterId,
        action: Action,
        path: &[Square],
    ) -> StepResult<Pwc, D> {
        path.last().into_iter().for_each(|&to| self.driver.note(Event::Moves { who, action, to }));
        let mut replies = Replies::new();
        self.provoke(who, path, &mut replies)?;
        self.travel(who, path, &mut replies)?;
        self.chase(who, &replies)
    }

    /// Everyone whose reach the path leaves declares an answer, before any roll.
    pub(super) fn provoke(
        &mut self,
        by: FighterId,
        path: &[Square],
        replies: &mut Replies,
    ) -> StepResult<Pwc, D> {
        for who in self.state.ids() {
            let Some(board) = &self.state.board else { break };
            if self.state[who].stands()
                && self.state[who].side != self.state[by].side
                && let Some(step) = leaves_reach(board, by, path, board.footprint(who))
            {
                let action = self.answer(who, Question::Left { by, fleeing: false })?.action;
                replies.push(Reply { step, who, action });
            }
        }
        Ok(())
    }

    /// Goes along a path, through any opportunity attacks, and says whether it got to the end. Replies
    /// to later steps are dropped.
    pub(super) fn travel(
        &mut self,
        who: FighterId,
        path: &[Square],
        replies: &mut Replies,
    ) -> StepResult<Pwc, D, bool> {
        replies.retain(|reply| reply.step + 1 < path.len());
        replies.sort_unstable_by_key(|reply| (reply.step, reply.who));
        let mut at = path.first().copied();
        for &reply in replies.iter().filter(|it| matches!(it.action.deed, Deed::OpportunityAttack))
        {
            if self.goes_on(who, at) && self.state[reply.who].stands() {
                // It falls where it is hit, or just short if an ally has that square.
                at = path[..=reply.step].iter().rfind(|&&at| self.is_free(who, at)).copied().or(at);
                self.put(who, at);
                self.attack(self.game.blow(self.state, reply.who, reply.action, who))?;
            }
        }
        let end = path.iter().rfind(|&&at| self.is_free(who, at)).filter(|_| self.goes_on(who, at));
        self.put(who, end.copied());
        Ok(end.is_some() && end == path.last())
    }

    /// A move ends with its maker's fall, or with an effect that moves it or holds it.
    fn goes_on(&self, who: FighterId, at: Option<Square>) -> bool {
        self.state[who].stands()
            && self.state.board.as_ref().map(|board| board.footprint(who).at) == at
            && self.game.speed(self.state, who) > 0
    }

    pub(super) fn is_free(&self, who: FighterId, at: Square) -> bool {
        let gait = self.game.gait(self.state, who);
        self.state.board.as_ref().is_some_and(|it| it.is_free_for(gait, it.placed(who, at), &[who]))
    }

    pub(super) fn put(&mut self, who: FighterId, at: Option<Square>) {
        // An effect may have put someone there since the square was chosen.
        let at = at.filter(|&at| self.is_free(who, at));
        if let (Some(board), Some(at)) = (&mut self.state.board, at) {
            board.shift(who, 0, at);
        }
    }

    /// Makes a move that provokes nothing, and gives the square that it got to.
    pub(super) fn slip_to(&mut self, who: FighterId, to: Square) -> Square {
        let mut end = [to];
        self.game.halt(self.state, who, &mut end, self.game.speed(self.state, who));
        self.put(who, Some(end[0]));
        end[0]
    }

    /// `pwc.pursue`, after a move.
    pub(super) fn chase(&mut self, quarry: FighterId, replies: &Replies) -> StepResult<Pwc, D> {
        for &Reply { who, action, .. } in replies {
            if matches!(action.deed, Deed::Pursue)
                && self.both_stand(quarry, who)
                && self.roll(who, action)? > 0
            {
                let speed = self.game.speed(self.state, who);
                let to = self.game.mover(self.state, who);
                let Some(to) = to.map(|it| it.approach(quarry, 1, speed, |_| false)) else { break };
                let to = self.slip_to(who, to);
                self.driver.note(Event::Catches { by: who, on: quarry });
                self.driver.note(Event::Moves { who, action, to });
            }
        }
        Ok(())
    }

    /// `pwc.flee`
    pub(super) fn flee(&mut self, by: FighterId, action: Action) -> StepResult<Pwc, D> {
        let mut replies = Replies::new();
        for who in self.state.ids() {
            let is_enemy = self.state[who].stands() && self.state[who].side != self.state[by].side;
            let may_answer = match &self.state.board {
                Some(board) => is_enemy && board.in_range(who, by, 1),
                None => is_enemy && replies.is_empty(),
            };
            if may_answer {
                let action = self.answer(who, Question::Left { by, fleeing: true })?.action;
                replies.extend((!matches!(action.deed, Deed::Pass)).then_some(Reply {
                    step: 0,
                    who,
                    action,
                }));
            }
        }
        for reply in
            replies.iter().filter(|reply| matches!(reply.action.deed, Deed::OpportunityAttack))
        {
            if self.state[reply.who].stands() {
                self.attack(self.game.blow(self.state, reply.who, reply.action, by))?;
            }
            if !self.state[by].stands() || self.state.ending().is_some() {
                return Ok(());
            }
        }
        let mut successes = self.roll(by, action)?;
        for reply in replies.iter().filter(|reply| matches!(reply.action.deed, Deed::Pursue)) {
            if successes > 0
                && self.state[reply.who].stands()
                && self.roll(reply.who, reply.action)? > 0
            {
                successes -= 1;
                self.driver.note(Event::Catches { by: reply.who, on: by });
            }
        }
        if successes > 0 {
            self.state.set_status(by, Status::Fled);
        }
        self.driver.note(if successes > 0 { Event::Escapes(by) } else { Event::Stays(by) });
        Ok(())
    }
}
