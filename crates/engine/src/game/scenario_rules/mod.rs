//! Playing a scenario. The engine does all of it, and a game calls in to list, check and play
//! interactions, and wherever a move or an area may set something off.

mod delve;
mod exploring;
mod hooks;
mod interact;
mod legality;
mod settle;
mod situation;
mod tactics;
mod warnings;

use fracas_grid::{Board, FighterId, Path, Square};

pub use self::hooks::{Outlook, PlaysScenarios};
pub(crate) use self::situation::{Situation, set_quantity};
use super::{ActionLabel, Aim, Driver, Game, StepResult};
use crate::scenario::{Event, Happening, Hindrance, Interaction, Progress};
use crate::state::{State, Status};

/// One step of a scenario being played.
pub(crate) struct ScenarioStep<'a, G: Game, D> {
    pub(crate) game: &'a G,
    pub(crate) state: &'a mut State<G>,
    pub(crate) driver: &'a mut D,
}

impl<G: Game, D: Driver<G>> ScenarioStep<'_, G, D> {
    fn situation(&self) -> Situation<'_, G> {
        Situation::of(self.game, self.state).expect("only a scenario has such a step")
    }

    fn progress(&mut self) -> &mut Progress {
        self.state.scenario.as_deref_mut().expect("only a scenario has such a step")
    }

    fn note(&mut self, who: FighterId, what: Happening) {
        self.driver.note(Event { who, what }.into());
    }
}

/// Every game has these.
pub trait ScenarioRules: Game {
    /// Those worth listing on a fighter's turn, legal or not.
    fn each_interaction(
        &self,
        state: &State<Self>,
        who: FighterId,
        mut each: impl FnMut(Interaction),
    ) {
        if let Some(situation) = Situation::of(self, state) {
            situation.each_interaction(who, &mut each);
        }
    }

    fn check_interaction(
        &self,
        state: &State<Self>,
        who: FighterId,
        interaction: Interaction,
    ) -> Result<(), Hindrance> {
        Situation::of(self, state).ok_or(Hindrance::OutOfReach)?.check(who, interaction)
    }

    fn interaction_squares(
        &self,
        state: &State<Self>,
        who: FighterId,
        interaction: Interaction,
    ) -> Vec<Square> {
        let situation = Situation::of(self, state).filter(|_| interaction == Interaction::Go);
        situation.map_or_else(Vec::new, |it| it.destinations(who))
    }

    fn label_interaction(
        &self,
        state: &State<Self>,
        who: FighterId,
        interaction: Interaction,
    ) -> ActionLabel {
        let label =
            |it: Situation<Self>| it.rules.label(interaction, |thing| it.quantity(who, thing));
        let (key, action, object) = Situation::of(self, state).map(label).unwrap_or_default();
        let target = if let Interaction::Give(.., to) = interaction {
            Some(FighterId(to.into()))
        } else {
            None
        };
        ActionLabel { key, action, object, target, ..ActionLabel::default() }
    }

    /// Plays a legal one, whose cost in a turn's means has been paid.
    #[inline(never)]
    fn interact<D: Driver<Self>>(
        &self,
        (state, driver): (&mut State<Self>, &mut D),
        who: FighterId,
        interaction: Interaction,
        square: Option<Square>,
    ) -> StepResult<Self, D> {
        ScenarioStep { game: self, state, driver }.interact(who, interaction, square)
    }

    /// Counts an attempt at a challenge that the game has rolled in its own way.
    fn attempted<D: Driver<Self>>(
        &self,
        (state, driver): (&mut State<Self>, &mut D),
        who: FighterId,
        challenge: u8,
        successes: u32,
    ) -> StepResult<Self, D> {
        ScenarioStep { game: self, state, driver }.attempted(who, challenge, successes)
    }

    /// `unaware`: wakes those whom an area is about to catch.
    #[inline]
    fn rouse<D: Driver<Self>>(&self, (state, driver): (&mut State<Self>, &mut D), aim: Aim) {
        for id in state.ids() {
            let is_caught = |board: &Board| board.figures(id).any(|it| aim.catches(board, it));
            if state[id].status == Status::Unaware && state.board.as_ref().is_some_and(is_caught) {
                ScenarioStep { game: self, state, driver }.wake(id);
            }
        }
    }

    /// `object`: ends a path at the first trap on it, and says whether that made it shorter.
    fn cut_short(&self, state: &mut State<Self>, who: FighterId, path: &mut Path) -> bool {
        state.has_tripwires() && settle::cut_short(self, state, who, path)
    }

    /// The same, for figures that are about to move straight to some squares, one each.
    fn halt(&self, state: &mut State<Self>, who: FighterId, squares: &mut [Square], stride: u8) {
        if state.has_tripwires() {
            settle::halt(self, state, who, squares, stride);
        }
    }
}

impl<G: Game> ScenarioRules for G {}
