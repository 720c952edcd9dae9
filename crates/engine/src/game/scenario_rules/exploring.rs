//! `exploring`: what takes the place of turns while no enemy is awake.

use arrayvec::ArrayVec;
use fracas_grid::{FighterId, Formation, Order, Square};

use super::situation::MAX_GO;
use super::{ScenarioRules, ScenarioStep, Situation};
use crate::effects::Moment;
use crate::game::{Ask, Driver, Game, Scene, StepResult, Triggers};
use crate::scenario::{Happening, Interaction};
use crate::setup::{MAX_ON_A_MAP, Side};
use crate::state::{Stage, Status};

impl<G: Game> Situation<'_, G> {
    /// Between one wave and the next, turns go on, unless there is a place to explore.
    pub(super) fn should_explore(self) -> bool {
        let Self { state, progress, rules, .. } = self;
        let Some((hero, _)) = state.standing().find(|it| it.1.side == Side::Heroes) else {
            return progress.is_exploring;
        };
        rules.explores
            && self.enemies(hero).next().is_none()
            && (progress.is_exploring
                || ((rules.is_delve || !state.expects_a_wave(Side::Foes))
                    && (progress.goes_on || state.ending().is_none())))
    }

    /// The squares of travel that a round is worth. It passes even for one who cannot move.
    fn round_of(self, who: FighterId) -> i8 {
        self.game.pace(self.state, who).max(1) as i8
    }

    fn is_a_round_due(self) -> bool {
        self.state.standing().any(|(id, _)| self.progress.travel[id.index()] >= self.round_of(id))
    }

    /// The first hero who stands, from so many places after the actor and round again.
    fn explorer(self, after: usize) -> Option<FighterId> {
        let (order, actor) = (&self.state.order, self.state.actor());
        let next =
            order.iter().cycle().skip_while(|&&id| id != actor).skip(after).take(order.len());
        next.copied().find(|&id| self.state[id].stands() && self.state[id].side == Side::Heroes)
    }

    /// Whether a move would have to stop with a figure there.
    fn sets_off(self, who: FighterId, at: Square) -> bool {
        let Some(board) = self.board() else { return false };
        let figure = board.placed(who, at);
        let is_in = |zone: u8| self.rules.zones[usize::from(zone)].holds(board.terrain(), figure);
        self.trap_under(who, figure).is_some()
            || self
                .sleepers()
                .any(|id| self.state[id].side == Side::Foes && self.is_seen_by(id, figure))
            || self.state.awaited_zones().any(is_in)
    }
}

impl<G: Game, D: Driver<G>> ScenarioStep<'_, G, D> {
    /// Goes from exploring to a fight or back if it is time to, and says whether it was.
    pub(crate) fn change_mode(&mut self) -> bool {
        let (explores, actor) = (self.situation().should_explore(), self.state.actor());
        if explores == std::mem::replace(&mut self.progress().is_exploring, explores) {
            return false;
        }
        self.progress().travel.fill(0);
        self.state.stage = match self.state.stage {
            _ if !explores => {
                self.note(actor, Happening::FightBegins);
                Stage::Opening
            }
            Stage::Opening | Stage::RoundStart => Stage::RoundStart,
            Stage::TurnStart
            | Stage::TurnStarted
            | Stage::Turn
            | Stage::TurnEnd
            | Stage::RoundEnd
            | Stage::Exploring => {
                self.note(actor, Happening::ExploringResumes);
                self.end_fight();
                Stage::RoundEnd
            }
        };
        true
    }

    fn end_fight(&mut self) {
        for id in self.state.ids() {
            if self.state[id].stands() || self.state[id].status == Status::Down {
                self.game.calm(self.state, id);
                self.game.effects().end_fight(&mut self.state.counters, id);
            }
        }
    }

    /// A round passes for everyone at once. `fallen`: the downed get up as it does, and those who fled come back.
    pub(crate) fn pass_round(&mut self) -> StepResult<G, D> {
        let was_due = self.situation().is_a_round_due();
        for id in self.state.ids() {
            if self.state[id].side != Side::Heroes {
                continue;
            }
            if was_due && self.state[id].stands() {
                let round = self.situation().round_of(id);
                let travel = &mut self.progress().travel[id.index()];
                *travel = (*travel - round).max(-(MAX_GO as i8));
            }
            if self.state[id].status == Status::Down
                && self.game.may_rise(self.state, id)
                && self.state.stand_up(id)
            {
                self.game.rise(self.state, id);
                self.note(id, Happening::Rises);
            } else if self.state[id].status == Status::Fled {
                self.rejoin(id);
            } else if self.state[id].stands() {
                self.game.refresh(self.state, id);
                let mut triggers =
                    Triggers { game: self.game, state: self.state, driver: self.driver };
                triggers.set_off(id, Moment::TurnStart, Scene::default())?;
                triggers.set_off(id, Moment::TurnEnd, Scene::default())?;
                triggers.fade(id);
                self.game.end_turn(self.state, id);
            }
        }
        self.go_on(0);
        Ok(())
    }

    /// A mob that has fled has scattered, and whoever only served the heroes is gone too.
    fn rejoin(&mut self, who: FighterId) {
        let (role, ally) =
            (self.situation().rules.roles[who.index()], self.situation().explorer(0));
        let ally = ally
            .filter(|_| role.side == Side::Heroes && role.is_counted_on && !self.game.is_mob(who));
        let (Some(ally), Some(board)) = (ally, &mut self.state.board) else { return };
        if board.arrive(who, board.footprint(ally).at) {
            self.state.set_status(who, Status::Standing);
            self.game.rejoin(self.state, who);
            self.game.calm(self.state, who);
            self.game.effects().end_fight(&mut self.state.counters, who);
            self.note(who, Happening::Rejoins);
        }
    }

    /// Tactics take the heroes in rotation. People name whoever is to act, before the step.
    fn go_on(&mut self, after: usize) {
        let (next, is_due) = (self.situation().explorer(after), self.situation().is_a_round_due());
        next.into_iter().for_each(|id| self.state.give_turn(id));
        self.state.stage =
            if is_due || next.is_none() { Stage::RoundEnd } else { Stage::Exploring };
    }

    /// One hero's action.
    pub(crate) fn explore(&mut self) -> StepResult<G, D> {
        let Some(who) = self.situation().explorer(0) else {
            self.go_on(0);
            return Ok(());
        };
        self.state.give_turn(who);
        self.game.refresh(self.state, who);
        let choice = self.driver.choose(self.game, self.state, Ask::turn(who))?;
        let round = self.situation().round_of(who);
        self.game.act(self.state, self.driver, who, choice)?;
        let travel = &mut self.progress().travel[who.index()];
        match G::interaction(choice.action) {
            None | Some(Interaction::Attempt(_) | Interaction::Search | Interaction::Linger) => {
                *travel = (*travel).max(0) + round;
            }
            Some(Interaction::Stay | Interaction::GiveUp) => *travel += round,
            // A move counts its own squares, and the rest take no time.
            Some(_) => {}
        }
        self.go_on(1);
        Ok(())
    }

    pub(super) fn go(&mut self, who: FighterId, to: Square) {
        let steps = if self.game.is_mob(who) { self.march(who, to) } else { self.walk(who, to) };
        // Even a move that gets nowhere takes time, so that tactics cannot go on for ever.
        self.progress().travel[who.index()] += steps.max(1) as i8;
        let at = self.state.board.as_ref().map_or(to, |board| board.centre(who).at);
        self.note(who, Happening::Goes(at));
    }

    /// It gives the steps taken.
    fn walk(&mut self, who: FighterId, to: Square) -> u8 {
        let situation = self.situation();
        let (Some(path), Some(mover)) = (situation.way(who, to), situation.mover(who)) else {
            return 0;
        };
        let first = (1..path.len()).find(|&nth| situation.sets_off(who, path[nth]));
        let end = (first.unwrap_or(path.len())..path.len()).find(|&nth| mover.may_end(path[nth]));
        let end = end.unwrap_or(path.len() - 1);
        drop(mover);
        self.state.board.iter_mut().for_each(|board| board.shift(who, 0, path[end]));
        end as u8
    }

    /// A mob goes a move at a time, until it has the square or has set something off.
    fn march(&mut self, who: FighterId, to: Square) -> u8 {
        let (pace, mut steps) = (self.game.pace(self.state, who), 0);
        while steps + pace <= MAX_GO {
            let Some(mover) = self.situation().mover(who) else { break };
            let mut squares = ArrayVec::<_, MAX_ON_A_MAP>::new();
            Formation::with(|it| {
                squares.extend(it.plan(&mover, Order::To(to), pace, [].into_iter()).iter().copied())
            });
            drop(mover);
            self.game.halt(self.state, who, &mut squares, pace);
            let stops = squares.iter().any(|&at| at == to || self.situation().sets_off(who, at));
            let Some(board) = self.state.board.as_mut().filter(|it| *it.squares(who) != *squares)
            else {
                break;
            };
            board.shift_all(who, &squares);
            steps += pace;
            if stops {
                break;
            }
        }
        steps
    }
}
