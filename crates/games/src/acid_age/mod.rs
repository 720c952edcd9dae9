//! Acid Age.

mod action;
mod attack;
mod carry;
mod casualties;
mod character;
mod content;
mod control;
mod effects;
mod encounter;
mod event;
mod forms;
mod handling;
mod item_dice;
mod kit;
mod legality;
mod load;
mod mob;
mod movement;
mod narrate;
mod power;
mod power_use;
mod reach;
mod round;
mod save;
mod saved_kit;
mod scenario;
mod scuffle;
mod sheet;
mod stat;
mod state;
mod surprise;
mod tactics;
mod terror;
mod things;
mod travel;
mod turn;

pub use action::Action;
pub use encounter::AcidAge;
pub use power::{Power, PowerEffect};
pub use sheet::*;
pub use stat::{Core, Stat, reaction_damage};
pub use travel::{Recipe, Terrain};

use fracas_dice::Pool;
use fracas_engine::effects::{Effects, Place};
use fracas_engine::{
    ActionLabel, Aim, Ask, Choice, Driver, FighterId, Game, Headcount, Impact, Reach, Roll, Roster,
    Side, StateParts, Status, StepResult, Turn,
};
use fracas_grid::Square;

use self::turn::Step;

type State = fracas_engine::State<AcidAge>;

impl StateParts for AcidAge {
    type FighterState = state::FighterState;
    type SharedState = state::SharedState;
}

impl Game for AcidAge {
    /// Nobody is asked anything out of turn.
    type Question = ();
    type Action = Action;
    type Refusal = legality::Refusal;
    type Event = event::Event;

    const TURN: () = ();

    #[inline]
    fn roster(&self) -> &Roster {
        &self.roster
    }

    #[inline(always)]
    fn effects(&self) -> &Effects {
        &self.effects
    }

    fn open<D: Driver<Self>>(&self, state: &mut State, driver: &mut D) -> StepResult<Self, D> {
        Step { game: self, state, driver }.open()
    }

    fn laid_out_first(&self) -> Option<Side> {
        self.terms.surprised.side()
    }

    #[inline(always)]
    fn refresh(&self, state: &mut State, who: FighterId) {
        (state[who].guarding, state.shared.spent) = Default::default();
    }

    #[inline(always)]
    fn start_turn<D: Driver<Self>>(
        &self,
        state: &mut State,
        driver: &mut D,
        who: FighterId,
    ) -> StepResult<Self, D, Turn> {
        Step { game: self, state, driver }.start_turn(who)
    }

    #[inline(always)]
    fn act<D: Driver<Self>>(
        &self,
        state: &mut State,
        driver: &mut D,
        who: FighterId,
        choice: Choice<Self>,
    ) -> StepResult<Self, D, Turn> {
        Step { game: self, state, driver }.act(who, choice)
    }

    #[inline(always)]
    fn end_turn(&self, state: &mut State, who: FighterId) {
        (state[who].fresh, state.shared.spent) = Default::default();
    }

    #[inline(always)]
    fn end_round<D: Driver<Self>>(&self, state: &mut State, driver: &mut D) -> StepResult<Self, D> {
        match round::needs_rolls(state) {
            true => Step { game: self, state, driver }.end_round(),
            false => Ok(()),
        }
    }

    #[inline(always)]
    fn round_end_is_a_step(&self, state: &State) -> bool {
        round::needs_rolls(state)
    }

    fn candidates(&self, state: &State, ask: Ask<Self>, out: &mut Vec<Action>) {
        self.each_action(state, ask.who, |action| out.push(action));
    }

    fn check(&self, state: &State, ask: Ask<Self>, action: Action) -> Result<(), Self::Refusal> {
        self.legality(state, ask.who, action)
    }

    fn label(&self, state: &State, who: FighterId, action: Action) -> ActionLabel {
        self.label_action(state, who, action)
    }

    fn squares(&self, state: &State, ask: Ask<Self>, action: Action) -> Vec<Square> {
        self.destinations(state, ask.who, action)
    }

    #[inline(always)]
    fn basic(&self, state: &State, ask: Ask<Self>) -> Choice<Self> {
        Choice { action: tactics::basic::decide(self, state, ask.who), square: None }
    }

    #[inline(always)]
    fn smart(&self, state: &State, ask: Ask<Self>) -> Choice<Self> {
        tactics::smart::decide(self, state, ask)
    }

    fn rule(action: Action) -> &'static str {
        action.rule()
    }

    fn action_id(action: Action) -> Option<&'static str> {
        action.ids().first().copied()
    }

    #[inline(always)]
    fn impact(event: Self::Event) -> Option<Impact> {
        event.impact()
    }

    #[inline]
    fn headcount(&self, state: &State, id: FighterId) -> Headcount {
        let fled = self.troops(state, id).iter().map(|troop| troop.fled).sum();
        Headcount { standing: state[id].figures, fled }
    }

    fn furthest_reach(&self, state: &State, id: FighterId) -> Option<Reach> {
        reach::furthest(self, state, id)
    }

    #[inline]
    fn forget(&self, state: &mut State) {
        if !self.has(PowerEffect::Rally) {
            state.shared.troops.iter_mut().for_each(|troop| troop.fled = 0);
        }
        if !self.has(PowerEffect::Raise) {
            state.each_mut().for_each(|own| own.corpses = 0);
            let heroes = |id| self.profile(id).fallen == Status::Down;
            state.board.iter_mut().for_each(|board| board.keep_lying(heroes));
        }
        let comes_back = state.has_scenario();
        if !state.shared.stock.is_empty() {
            self.forget_things(state);
        }
        state.forget_counters(|status| {
            status == Status::Dead || (status == Status::Fled && !comes_back)
        });
    }

    #[inline]
    fn life(&self, state: &State, id: FighterId) -> u32 {
        let life = |it: &state::Troop| {
            it.alive.saturating_mul(self.kind(it).health.into()).saturating_sub(it.wounds.into())
        };
        self.troops(state, id).iter().map(life).fold(0, u32::saturating_add)
    }

    fn wound<D: Driver<Self>>(
        &self,
        state: &mut State,
        driver: &mut D,
        [by, on]: [FighterId; 2],
        damage: u32,
    ) {
        Step { game: self, state, driver }.harm(by, on, damage, attack::Spread::OneFigure);
    }

    fn mend(&self, state: &mut State, id: FighterId, life: u32) -> u16 {
        if self.bar_to_healing(state, id).is_some() {
            return 0;
        }
        let mut troops = state.shared.troops[self.profile(id).troops.clone()].iter_mut();
        troops.find(|it| it.alive > 0 && it.wounds > 0).map_or(0, |troop| {
            let health = life.min(troop.wounds.into()) as u16;
            troop.wounds -= health;
            health
        })
    }

    fn muster(&self, state: &mut State, id: FighterId) {
        for troop in &mut state.shared.troops[self.profile(id).troops.clone()] {
            (troop.alive, troop.fled, troop.wounds) = (self.kind(troop).figures, 0, 0);
        }
        let (figures, willpower) = (self.most_figures(id) as u32, self.first(state, id).willpower);
        state[id].own = state::FighterState { figures, willpower, ..Default::default() };
    }

    fn check_pool(&self, state: &State, id: FighterId, stat: usize, dice: i32) -> Pool {
        self.core().check(self.first(state, id).dots[stat].into(), dice)
    }

    fn roll_check<D: Driver<Self>>(
        &self,
        (state, driver): (&mut State, &mut D),
        roll: Roll<Self>,
        stat: usize,
    ) -> StepResult<Self, D, u32> {
        Step { game: self, state, driver }.roll_stat(roll, Stat::ALL[stat])
    }

    fn holds(&self, state: &State, id: FighterId, place: Place) -> bool {
        let first_kind = self.profile(self.model(state, id)).troops.start;
        let is = |troop: &state::Troop, kind: u8| {
            usize::from(troop.kind) == first_kind + usize::from(kind)
        };
        match place {
            Place::Weapon { kind, nth } => {
                let front = &state.shared.troops[self.front(state, id)];
                is(front, kind)
                    && self.is_armed(state, id)
                    && usize::from(state[id].in_hand).min(self.kind(front).weapons.len() - 1)
                        == usize::from(nth)
            }
            Place::Kind(kind) => {
                self.troops(state, id).iter().any(|it| it.alive > 0 && is(it, kind))
            }
            // A stray leaves its mob's powers behind.
            Place::Power(_) => self.model(state, id) == id,
            Place::Item(nth) => self.stock(state, id, kit::Piece::Item(nth)).quantity > 0,
            Place::Own => true,
        }
    }

    #[inline]
    fn model(&self, state: &State, id: FighterId) -> FighterId {
        let is_stray = self.profile(id).room == Some(ReservedFor::Stray);
        if is_stray { self.mob_left_by(state, id) } else { id }
    }

    #[inline]
    fn is_hostile(&self, state: &State, one: FighterId, other: FighterId) -> bool {
        mob::hostile(state, one, other)
    }

    #[inline]
    fn is_mob(&self, id: FighterId) -> bool {
        self.profile(id).is_mob
    }

    #[inline]
    fn aim(&self, who: FighterId, Choice { action, square }: Choice<Self>) -> Option<Aim> {
        Some(Aim { area: self.usage(who, action)?.0.area?, square, target: action.target()? })
    }

    /// Reports count a weapon as one, however worn it is.
    fn action_name(&self, state: &State, who: FighterId, action: Action) -> String {
        let Action::Draw(nth) = action else { return self.label(state, who, action).action };
        format!("Draw {}", self.weapon_name(state, who, nth))
    }
}
