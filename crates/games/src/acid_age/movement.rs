//! Moving one creature, or a whole mob.

use arrayvec::ArrayVec;
use fracas_engine::{Aim, Driver, EffectRules, FighterId, MAX_ON_A_MAP, ScenarioRules};
use fracas_grid::{Formation, Mover, Order, Square};

use super::action::Action;
use super::event::Event;
use super::mob::hostile;
use super::turn::Step;
use super::{AcidAge, State};

impl AcidAge {
    pub(super) fn mover<'a>(
        &self,
        state: &'a State,
        id: FighterId,
    ) -> Option<Mover<'a, impl Fn(FighterId) -> bool + use<'a>>> {
        let mover = Mover::new(state.board.as_ref()?, id, move |other| hostile(state, id, other));
        Some(mover.with_gait(self.gait(state, id)))
    }

    /// `acid.actions`: running is a further half Speed. `acid.prone`: standing up leaves half of the move.
    pub(super) fn stride(&self, state: &State, id: FighterId, action: Action) -> u8 {
        let is_half = matches!(action, Action::Run | Action::RunAt(_))
            || (state.shared.spent.rose && id == state.actor());
        self.speed(state, id) / if is_half { 2 } else { 1 }
    }

    /// Where each of a fighter's figures would stand after an order.
    pub(super) fn plan<'a>(
        &self,
        state: &State,
        id: FighterId,
        order: Order,
        speed: u8,
        formation: &'a mut Formation,
    ) -> &'a [Square] {
        let (Some(board), Some(mover)) = (&state.board, self.mover(state, id)) else { return &[] };
        if self.profile(id).is_mob {
            return formation.plan(&mover, order, speed, self.ranges(state, id));
        }
        let (here, range) = (mover.here(), self.ranges(state, id).next().unwrap_or(1));
        formation.alone(match order {
            Order::To(square) => square,
            Order::Against(target) => mover.approach(target, range, speed, |there| {
                self.enemies(state, id).any(|enemy| board.reaches(there, enemy, range))
            }),
            Order::AwayFrom(source) => {
                let search = mover.flood(here.at, speed);
                let free = search.reached().iter().copied().filter(|&at| mover.may_end(at));
                free.max_by_key(|&at| here.moved_to(at).nearness(source)).unwrap_or(here.at)
            }
        })
    }

    /// A mob may be sent to any free square that one of its figures can get to.
    pub(super) fn destinations(&self, state: &State, id: FighterId, action: Action) -> Vec<Square> {
        if let Action::Interact(interaction) = action {
            return self.interaction_squares(state, id, interaction);
        }
        if let Some((usage, means)) = self.usage(id, action)
            && let Some(area) = usage.area
        {
            let target = if let Action::Use(nth, ..) = action {
                self.power(id, nth).target()
            } else {
                usage.target()
            };
            return Aim::best_squares(
                (self, state),
                (id, self.changed_range(state, id, means), area),
                target,
            );
        }
        let mover = self.mover(state, id).filter(|_| matches!(action, Action::Move | Action::Run));
        mover.map_or_else(Vec::new, |mover| mover.destinations(self.stride(state, id, action)))
    }
}

impl<D: Driver<AcidAge>> Step<'_, D> {
    pub(super) fn march(&mut self, who: FighterId, action: Action, order: Order) {
        let speed = self.game.stride(self.state, who, action);
        Formation::with(|formation| {
            let mut squares = self.game.plan(self.state, who, order, speed, formation);
            let mut halted = ArrayVec::<_, MAX_ON_A_MAP>::new();
            if self.state.has_tripwires() {
                halted.extend(squares.iter().copied());
                self.game.halt(self.state, who, &mut halted, speed);
                squares = &halted;
            }
            if let Some(board) = self.state.board.as_mut().filter(|it| it.squares(who) != squares) {
                board.shift_all(who, squares);
                let running = matches!(action, Action::Run | Action::RunAt(_));
                self.driver.note(Event::Moves { who, to: board.centre(who).at, running });
            }
        });
    }
}

impl AcidAge {
    /// On a map, the enemy with a figure nearest to this fighter's middle.
    pub(super) fn nearest_enemy(&self, state: &State, id: FighterId) -> Option<FighterId> {
        let board = state.board.as_ref()?;
        let here = board.centre(id);
        self.enemies(state, id).min_by_key(|&enemy| here.distance(board.nearest(here, enemy)))
    }
}
