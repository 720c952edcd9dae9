//! From a setup, which is loose, to an encounter, which is known to make sense.

use std::fmt::{self, Debug};
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::diagnostic::Diagnostic;
use crate::effects::reserve_summons;
use crate::game::Game;
use crate::position::Position;
use crate::setup::{
    Condition, HasEffects, HasScenario, MAX_FIGHTERS, MAX_LISTED, Pile, Place, Setup,
};
use crate::spelling::slug;
use crate::state::State;

/// A game's way in from a setup.
pub trait Build: Game {
    /// The game's own keys of an encounter.
    type Terms: Clone + Debug + Serialize + DeserializeOwned + Send + Sync;
    /// The game's own keys of a fighter.
    type Sheet: HasEffects + Debug + Serialize + DeserializeOwned + Send + Sync;

    /// The rules for this setup, and its first state. It may add reserved entries to the setup.
    /// `None` comes with a diagnostic that says why.
    fn build(
        setup: &mut SetupOf<Self>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<(Self, State<Self>)>;

    /// Tells a sheet the core numbers that its rolls and its derived numbers go by.
    fn follow_rules(_sheet: &mut Self::Sheet, _terms: &Self::Terms) {}
}

pub type SetupOf<G> = Setup<<G as Build>::Terms, <G as Build>::Sheet>;

/// Holds a setup to the keys and ranges that a file may have. The file reader knows them, and lends
/// this so that a GM's edit or a saved fight is held to the same.
pub trait SetupCheck: Sync {
    fn check(&self, setup: &Value) -> Result<(), String>;
}

/// It never changes, and is cheap to clone. A GM's edit makes a new one.
pub struct Encounter<G: Build>(Arc<Validated<G>>);

struct Validated<G: Build> {
    setup: SetupOf<G>,
    warnings: Vec<Diagnostic>,
    opening: Position<G>,
    check: &'static dyn SetupCheck,
}

impl<G: Build> Encounter<G> {
    /// Validates a setup whose keys and ranges are known to be right, and gives every diagnostic if
    /// any is an error.
    pub fn new(
        mut setup: SetupOf<G>,
        check: &'static dyn SetupCheck,
    ) -> Result<Self, Vec<Diagnostic>> {
        let listed = setup.fighters.iter().filter(|entry| !entry.is_reserved()).count();
        if !(1..=MAX_FIGHTERS).contains(&listed) || setup.fighters.len() > 3 * MAX_FIGHTERS {
            let message = format!("there are {listed} fighters");
            let help = "an encounter takes from 1 to 500";
            return Err(vec![Diagnostic::error("foes", message, help)]);
        }
        reserve_summons(&mut setup).map_err(|diagnostic| vec![diagnostic])?;
        let mut diagnostics = Vec::new();
        match G::build(&mut setup, &mut diagnostics) {
            Some((game, state)) if diagnostics.iter().all(|it| it.warning) => {
                let opening =
                    Position { game: Arc::new(game), state, answers: Vec::new(), round: 0 };
                diagnostics.extend(deadlock_warning(&opening));
                Ok(Self(Arc::new(Validated { setup, warnings: diagnostics, opening, check })))
            }
            _ => Err(diagnostics),
        }
    }

    /// Validates a setup from anywhere.
    pub(crate) fn checked(
        setup: impl Serialize,
        check: &'static dyn SetupCheck,
    ) -> Result<Self, String> {
        let setup = serde_json::to_value(setup).map_err(|error| error.to_string())?;
        check.check(&setup)?;
        let setup = serde_json::from_value(setup).map_err(|error| error.to_string())?;
        Self::new(setup, check).map_err(|diagnostics| {
            let errors = diagnostics.iter().filter(|it| !it.warning);
            errors.map(Diagnostic::to_string).collect::<Vec<_>>().join("; ")
        })
    }

    /// The condition that a name means in it, unless that is only one of the game's own.
    pub(crate) fn condition(&self, name: &str) -> Option<&Condition<G::Sheet>> {
        self.setup().written_conditions().into_iter().find(|it| slug(&it.label.name) == slug(name))
    }

    /// The same encounter, also knowing those of some conditions that it does not.
    pub(crate) fn knowing<'a>(
        self,
        conditions: impl IntoIterator<Item = &'a Condition<G::Sheet>>,
    ) -> Result<Self, String> {
        let is_new =
            |it: &&Condition<_>| self.game().effects().condition_named(&it.label.name).is_none();
        let new: Vec<_> = conditions.into_iter().filter(is_new).cloned().collect();
        if new.is_empty() {
            return Ok(self);
        }
        let mut setup = self.setup().clone();
        setup.conditions.extend(new);
        Self::checked(setup, self.check())
    }

    /// The same encounter, also knowing those of another's things that it does not.
    pub(crate) fn knowing_things_of(self, other: &Self) -> Result<Self, String> {
        let (known, mut holds) = (self.setup().things(), G::Sheet::default());
        let lost = other.setup().things().into_iter().filter(|it| !known.contains_key(&it.0));
        let items = lost.map(|it| it.1).filter(|it| matches!(it.1.place, Place::Item(_)));
        items.take(MAX_LISTED).for_each(|(source, piece)| holds.make_room(source, &piece));
        if holds == G::Sheet::default() {
            return Ok(self);
        }
        // A pile with none of each is nowhere, and is not seen.
        let mut setup = self.setup().clone();
        setup.scenario.piles.push(Pile { at: None, holds });
        Self::checked(setup, self.check())
    }

    /// The setup that gives this encounter again.
    pub fn setup(&self) -> &SetupOf<G> {
        &self.0.setup
    }

    /// Its legal oddities.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    pub fn game(&self) -> &G {
        &self.0.opening.game
    }

    /// Where a simulation starts: `hidden` has everyone revealed.
    pub fn start(&self) -> Position<G> {
        let mut position = self.opening().clone();
        position.reveal_all();
        position
    }

    /// Where a played fight starts.
    pub(crate) fn opening(&self) -> &Position<G> {
        &self.0.opening
    }

    pub(crate) fn check(&self) -> &'static dyn SetupCheck {
        self.0.check
    }
}

fn deadlock_warning<G: Game>(opening: &Position<G>) -> Option<Diagnostic> {
    let mut start = opening.state.board.is_some().then(|| opening.clone())?;
    start.reveal_all();
    let message = "the heroes and the foes cannot reach each other, so neither side can win";
    let help = "open a way between them, or give someone a longer range";
    start.is_deadlocked().then(|| Diagnostic::warning("map", message, help))
}

impl<G: Build> Clone for Encounter<G> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<G: Build> Debug for Encounter<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Encounter").field(self.setup()).finish()
    }
}
