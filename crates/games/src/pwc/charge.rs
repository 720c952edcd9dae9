//! `pwc.charge`, and the four ways to meet one.

use std::cmp::Ordering;

use arrayvec::ArrayVec;
use fracas_engine::{Choice, Driver, EffectRules, FighterId, ScenarioRules, StepResult};
use fracas_grid::{MAX_PATH, Mover, Square};

use super::action::{Action, Blow, Deed, Question, unaimed_action};
use super::event::Event;
use super::movement::Replies;
use super::turn::Step;
use super::{Pwc, State};

impl<D: Driver<Pwc>> Step<'_, D> {
    /// Whether it dealt damage.
    pub(super) fn charge(
        &mut self,
        who: FighterId,
        action: Action,
        target: FighterId,
        aim: Square,
    ) -> StepResult<Pwc, D, bool> {
        let blow = self.game.blow(self.state, who, action, target);
        let mut path = self.game.route(self.state, who, action.deed, aim);
        if self.game.cut_short(self.state, who, &mut path) {
            return self.follow(who, action, &path).map(|()| false);
        }
        self.driver.note(Event::Moves { who, action, to: aim });
        self.game.swoop(self.state, who);
        let mut replies = Replies::new();
        self.provoke(who, &path, &mut replies)?;
        let Some(mut answer) = self.meet(blow, Question::Charged { blow, aim })? else {
            return Ok(false);
        };
        let counter = self.game.blow(self.state, target, answer.action, who);

        let stopped =
            matches!(answer.action.deed, Deed::StandAndShoot) && self.unopposed(counter)?;
        if stopped && self.state[who].stands() {
            let short = path[..path.len() - 1].iter().rposition(|&at| self.is_free(who, at));
            path.truncate(short.unwrap_or(0) + 1);
            self.driver.note(Event::StopsShort { who, at: path[path.len() - 1] });
        }
        if matches!(answer.action.deed, Deed::CounterCharge)
            && let Some((steps, square)) = self.game.meeting(self.state, who, target, &path)
        {
            path.truncate(steps);
            answer.square = Some(square);
        }
        let arrives =
            self.travel(who, &path, &mut replies)? && !stopped && self.both_stand(who, target);
        let dealt_damage = arrives && self.arrive(blow, answer, counter)?;
        self.chase(who, &replies)?;
        Ok(dealt_damage)
    }

    fn arrive(
        &mut self,
        blow: Blow,
        answer: Choice<Pwc>,
        counter: Blow,
    ) -> StepResult<Pwc, D, bool> {
        let (who, Choice { action, square }) = (blow.on, answer);
        let is_adjacent = self.state.board.as_ref().is_none_or(|it| it.in_range(blow.by, who, 1));
        let left = match (action.deed, square) {
            // An effect has moved the one who was charged.
            (deed, _) if !matches!(deed, Deed::CounterCharge) && !is_adjacent => return Ok(false),
            (Deed::StandAndShoot | Deed::UseItem(..) | Deed::CastMagic(..) | Deed::Pass, _) => {
                return self.unopposed(blow);
            }
            (Deed::StandAndReceive, _) => self.contest(blow.without_charge_die(), action)?,
            (Deed::FallBack, Some(to)) => {
                if self.roll(who, action)? == 0 {
                    return self.unopposed(blow.without_charge_die());
                }
                let to = self.slip_to(who, to);
                self.driver.note(Event::GetsClear { who, to });
                0
            }
            (Deed::CounterCharge, _) => {
                if let Some(to) = square {
                    let to = self.slip_to(who, to);
                    self.driver.note(Event::Moves { who, action, to });
                }
                let (charging, countering) = (self.strike(blow)?, self.strike(counter)?);
                let (charging, countering) = clash((charging, blow), (countering, counter));
                if charging + countering == 0 {
                    self.driver.note(Event::Misses { blow, spent: None });
                    self.driver.note(Event::Misses { blow: counter, spent: None });
                }
                self.land(counter, countering)?;
                charging
            }
            (Deed::Defend, _) | (Deed::FallBack, None) => self.contest(blow, action)?,
            (Deed::FlurryRush | Deed::OpportunityAttack | Deed::Pursue, _)
            | (Deed::Attack(_) | Deed::Charge(_), _)
            | (unaimed_action!(), _) => unreachable!("{action:?} does not answer a charge"),
        };
        self.land(blow, left)
    }
}

/// `pwc.counter-charge`: the successes left to the charger, and to the other.
pub(super) fn clash(charger: (u32, Blow), other: (u32, Blow)) -> (u32, u32) {
    match charger.0.cmp(&other.0) {
        Ordering::Greater => (charger.0 - other.0, 0),
        Ordering::Less => (0, other.0 - charger.0),
        Ordering::Equal if charger.0 == 0 => (0, 0),
        Ordering::Equal if other.1.die > charger.1.die => (0, 1),
        Ordering::Equal => (1, 0),
    }
}

impl Pwc {
    /// `pwc.counter-charge`: how many squares of its path the charger covers, and where the other
    /// comes to meet it. With none, the other stays where it is.
    fn meeting(
        &self,
        state: &State,
        charger: FighterId,
        other: FighterId,
        path: &[Square],
    ) -> Option<(usize, Square)> {
        let board = state.board.as_ref()?;
        let gaits = [charger, other].map(|id| self.gait(state, id));
        let bars = |id| id != charger && state[id].side != state[other].side;
        let (mover, speed) =
            (Mover::new(board, other, bars).with_gait(gaits[1]), self.speed(state, other));
        let pair = |step: usize| {
            let one = board.placed(charger, path[step]);
            let mut ahead = path[step + 1..].iter().map(|&at| board.placed(other, at));
            let two = ahead.find(|&two| one.distance(two) > 0)?;
            let meet = board.is_free_for(gaits[0], one, &[charger])
                && board.is_free_for(gaits[1], two, &[charger, other])
                && board.terrain().reaches(one, two, 1)
                && mover.path(two.at, speed).is_some();
            meet.then_some((step + 1, two.at))
        };
        let mut steps: ArrayVec<_, MAX_PATH> = (0..path.len()).collect();
        steps.sort_unstable_by_key(|&step| ((2 * step + 1).abs_diff(path.len()), step));
        steps.into_iter().find_map(pair)
    }
}
