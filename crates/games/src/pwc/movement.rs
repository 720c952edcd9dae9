//! Moving and fleeing, and what enemies may do about it.

use arrayvec::ArrayVec;
use fracas_engine::{Driver, FighterId, MOST_FIGHTERS, Status, Stepped};
use fracas_grid::{Board, Footprint, Mover, Path, Square};

use super::action::{Action, Deed, Question};
use super::event::Event;
use super::turn::Scene;
use super::{Fray, Pwc};

/// The answers of the enemies that a mover leaves behind.
pub(super) type Replies = ArrayVec<Reply, MOST_FIGHTERS>;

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
        fray: &'a Fray,
        id: FighterId,
    ) -> Option<Mover<'a, impl Fn(FighterId) -> bool + use<'a>>> {
        let side = fray[id].side;
        Some(Mover::new(fray.board.as_ref()?, id, move |other| fray[other].side != side))
    }

    /// Standing enemies, in listed order.
    #[inline]
    pub(super) fn enemies<'a>(
        &self,
        fray: &'a Fray,
        id: FighterId,
    ) -> impl Iterator<Item = FighterId> + Clone + use<'a> {
        let side = fray[id].side;
        fray.standing().filter(move |(_, other)| other.side != side).map(|(other, _)| other)
    }

    /// Whether an enemy is adjacent. Without a map, none is.
    #[inline]
    pub(super) fn is_engaged(&self, fray: &Fray, id: FighterId) -> bool {
        fray.board.as_ref().is_some_and(|board| engaged_at(fray, board, id, board.footprint(id).at))
    }

    /// How far a deed moves.
    pub(super) fn stride(&self, id: FighterId, deed: Deed) -> u8 {
        self.profile(id).speed * if matches!(deed, Deed::Sprint | Deed::Charge(_)) { 2 } else { 1 }
    }

    /// The cheapest path, unless another as legal keeps out of the reach of passers-by.
    pub(super) fn route(&self, fray: &Fray, id: FighterId, deed: Deed, to: Square) -> Path {
        let (Some(board), Some(mover)) = (&fray.board, self.mover(fray, id)) else {
            return Path::new();
        };
        let ends = [mover.here(), board.placed(id, to)];
        let passer_by = |other: FighterId| {
            fray[other].side != fray[id].side
                && !ends.iter().any(|&end| board.reaches(end, other, 1))
        };
        let risky = |at| board.anyone_within(board.placed(id, at), 1, passer_by);
        let speed = self.stride(id, deed);
        let direct = mover.path(to, speed, |_| false).unwrap_or_default();
        if direct.iter().any(|&at| risky(at)) {
            return mover.path(to, speed, risky).unwrap_or(direct);
        }
        direct
    }
}

pub(super) fn engaged_at(fray: &Fray, board: &Board, id: FighterId, at: Square) -> bool {
    board.anyone_within(board.placed(id, at), 1, |other| fray[other].side != fray[id].side)
}

/// The index of the first square of a path from which the next step leaves an enemy's reach.
pub(super) fn leaves_reach(
    board: &Board,
    id: FighterId,
    path: &[Square],
    enemy: Footprint,
) -> Option<usize> {
    let adjacent = |at| board.terrain().reaches(board.placed(id, at), enemy, 1);
    path.windows(2).position(|step| adjacent(step[0]) && !adjacent(step[1]))
}

impl<D: Driver<Pwc>> Scene<'_, D> {
    /// `pwc.move` and `pwc.sprint`
    pub(super) fn walk(&mut self, who: FighterId, action: Action, to: Square) -> Stepped<Pwc, D> {
        let path = self.game.route(self.fray, who, action.deed, to);
        self.driver.note(Event::Moves { who, action, to });
        let mut replies = Replies::new();
        self.provoke(who, &path, &mut replies)?;
        self.travel(who, &path, &mut replies)?;
        self.chase(who, &replies)
    }

    /// Everyone whose reach the path leaves declares an answer, before any roll.
    pub(super) fn provoke(
        &mut self,
        by: FighterId,
        path: &[Square],
        replies: &mut Replies,
    ) -> Stepped<Pwc, D> {
        for who in self.fray.ids() {
            let Some(board) = &self.fray.board else { break };
            if self.fray[who].stands()
                && self.fray[who].side != self.fray[by].side
                && let Some(step) = leaves_reach(board, by, path, board.footprint(who))
            {
                let action = self.answer(who, Question::Left { by, fleeing: false })?.action;
                replies.push(Reply { step, who, action });
            }
        }
        Ok(())
    }

    /// Goes along a path, through any opportunity attacks. Replies to later steps are dropped.
    pub(super) fn travel(
        &mut self,
        who: FighterId,
        path: &[Square],
        replies: &mut Replies,
    ) -> Stepped<Pwc, D> {
        replies.retain(|reply| reply.step + 1 < path.len());
        replies.sort_unstable_by_key(|reply| (reply.step, reply.who));
        for &reply in replies.iter() {
            if reply.action.deed == Deed::OpportunityAttack {
                // It falls where it is hit, or just short if an ally has that square.
                let free = path[..=reply.step].iter().rfind(|&&at| self.is_free(who, at));
                self.put(who, free.copied());
                self.attack(self.game.blow(self.fray, reply.who, reply.action, who))?;
            }
            if !self.fray[who].stands() {
                return Ok(());
            }
        }
        self.put(who, path.last().copied());
        Ok(())
    }

    pub(super) fn is_free(&self, who: FighterId, at: Square) -> bool {
        self.fray.board.as_ref().is_some_and(|board| board.is_free(board.placed(who, at), &[who]))
    }

    pub(super) fn put(&mut self, who: FighterId, at: Option<Square>) {
        if let (Some(board), Some(at)) = (&mut self.fray.board, at) {
            board.shift(who, 0, at);
        }
    }

    /// `pwc.pursue`, after a move.
    pub(super) fn chase(&mut self, quarry: FighterId, replies: &Replies) -> Stepped<Pwc, D> {
        for &Reply { who, action, .. } in replies {
            let both_stand = self.fray[quarry].stands() && self.fray[who].stands();
            if action.deed == Deed::Pursue && both_stand && self.roll(who, action)? > 0 {
                let speed = self.game.profile(who).speed;
                let to = self.game.mover(self.fray, who);
                let Some(to) = to.map(|it| it.approach(quarry, 1, speed, |_| false)) else { break };
                self.put(who, Some(to));
                self.driver.note(Event::Catches { by: who, on: quarry });
                self.driver.note(Event::Moves { who, action, to });
            }
        }
        Ok(())
    }

    /// `pwc.flee`
    pub(super) fn flee(&mut self, by: FighterId, action: Action) -> Stepped<Pwc, D> {
        let mut replies = Replies::new();
        for who in self.fray.ids() {
            let is_enemy = self.fray[who].stands() && self.fray[who].side != self.fray[by].side;
            let may_answer = match &self.fray.board {
                Some(board) => is_enemy && board.in_range(who, by, 1),
                None => is_enemy && replies.is_empty(),
            };
            if may_answer {
                let action = self.answer(who, Question::Left { by, fleeing: true })?.action;
                replies.extend((action.deed != Deed::Pass).then_some(Reply {
                    step: 0,
                    who,
                    action,
                }));
            }
        }
        for reply in replies.iter().filter(|reply| reply.action.deed == Deed::OpportunityAttack) {
            self.attack(self.game.blow(self.fray, reply.who, reply.action, by))?;
            if !self.fray[by].stands() {
                return Ok(());
            }
        }
        let mut successes = self.roll(by, action)?;
        for reply in replies.iter().filter(|reply| reply.action.deed == Deed::Pursue) {
            if successes > 0 && self.roll(reply.who, reply.action)? > 0 {
                successes -= 1;
                self.driver.note(Event::Catches { by: reply.who, on: by });
            }
        }
        if successes > 0 {
            self.fray.set_status(by, Status::Fled);
        }
        self.driver.note(if successes > 0 { Event::Escapes(by) } else { Event::Stays(by) });
        Ok(())
    }
}
