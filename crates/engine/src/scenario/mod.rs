//! Objectives, waves, doors and the rest, compiled for one encounter, and the part of a state that
//! goes with them.
//!
//! They are written as a [`ScenarioSetup`](crate::ScenarioSetup), and played by
//! [`ScenarioRules`](crate::ScenarioRules).

mod compile;
mod event;
mod interaction;
mod objectives;
mod progress;
mod rooms;
mod things;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use fracas_grid::{FighterId, Footprint, OpenDoors, Segment, Square, Terrain};

pub use self::compile::{MAX_DOORS, MAX_LENGTH, MAX_SEGMENTS};
pub use self::event::Event;
pub(crate) use self::event::Happening;
pub use self::interaction::{Hindrance, Interaction, Lot};
pub use self::objectives::Decider;
pub(crate) use self::objectives::{Aim, Objective, Reason};
pub use self::progress::{Attempts, Goal, TrapState};
pub(crate) use self::progress::{DoorNow, Holder, Progress};
pub use self::things::ThingId;
pub(crate) use self::things::Things;
use crate::setup::Side;

/// The squares of all the maps that are kept for different doors being open.
const MAX_KEPT_SQUARES: usize = 400_000;

#[derive(Debug, Default)]
pub struct Scenario {
    pub(crate) fog: bool,
    /// Tactics have more to mind than their enemies.
    pub(crate) guides_tactics: bool,
    /// `exploring`: there are no turns while no enemy is awake,
    pub(crate) explores: bool,
    /// even if a wave is on its way.
    pub(crate) is_delve: bool,
    pub(crate) doors: Vec<Door>,
    pub(crate) zones: Vec<Zone>,
    pub(crate) chests: Vec<Chest>,
    /// What lies on the ground at the start.
    pub(crate) piles: Vec<(Square, ThingId, u16)>,
    pub(crate) levers: Vec<Lever>,
    pub(crate) signs: Vec<Sign>,
    pub(crate) traps: Vec<Trap>,
    pub(crate) challenges: Vec<Challenge>,
    pub(crate) objectives: Vec<Objective>,
    /// By id.
    pub(crate) roles: Vec<Role>,
    pub(crate) things: Things,
    /// Which of the game's stats finds what is hidden.
    pub(crate) search_stat: usize,
    /// The last round that anything goes by. A state counts no further, so that there are few of them.
    pub(crate) last_round: u16,
    /// With every door shut.
    terrain: Option<Arc<Terrain>>,
    terrains: Mutex<HashMap<OpenDoors, Arc<Terrain>>>,
}

/// Something that is used from the squares beside it.
#[derive(Debug)]
pub(crate) struct Fixture {
    /// As written, or else what it is.
    pub(crate) name: String,
    pub(crate) at: Square,
    pub(crate) used_from: Vec<Square>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lock {
    pub(crate) key: Option<ThingId>,
    pub(crate) challenge: Option<u8>,
}

#[derive(Debug)]
pub(crate) struct Door {
    pub(crate) name: String,
    pub(crate) segment: Segment,
    pub(crate) used_from: Vec<Square>,
    pub(crate) lock: Lock,
    pub(crate) start: DoorNow,
}

#[derive(Debug)]
pub(crate) struct Zone {
    pub(crate) name: String,
    pub(crate) squares: Vec<Square>,
    /// The same, as the words of a set.
    words: Vec<u64>,
}

#[derive(Debug)]
pub(crate) struct Chest {
    pub(crate) fixture: Fixture,
    pub(crate) lock: Lock,
    pub(crate) holds: Vec<(ThingId, u16)>,
}

#[derive(Debug)]
pub(crate) struct Lever {
    pub(crate) fixture: Fixture,
    pub(crate) doors: Vec<u8>,
}

#[derive(Debug)]
pub(crate) struct Sign {
    pub(crate) fixture: Fixture,
    pub(crate) text: String,
}

#[derive(Debug)]
pub(crate) struct Trap {
    pub(crate) name: String,
    pub(crate) covers: Footprint,
}

#[derive(Debug)]
pub(crate) struct Challenge {
    pub(crate) name: String,
    pub(crate) stat: usize,
    pub(crate) goal: Goal,
    /// In the GM's words.
    pub(crate) cost: String,
    pub(crate) takes: Vec<Cost>,
    pub(crate) at: Option<Square>,
    /// The squares beside `at`, if it has one.
    pub(crate) used_from: Option<Vec<Square>>,
}

/// Its condition is compiled with the effects.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    pub(crate) life: u8,
    pub(crate) item: Option<ThingId>,
    pub(crate) on_failure: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Role {
    /// The side that it starts on.
    pub(crate) side: Side,
    pub(crate) arrival: Option<Arrival>,
    pub(crate) guards: Option<u8>,
    pub(crate) unaware: bool,
    /// Its side has it to lose from the start.
    pub(crate) is_counted_on: bool,
    /// As it starts. With less, it has been hurt.
    pub(crate) life: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrival {
    Round(u16),
    Door(u8),
    Zone(u8),
    Fall(FighterId),
}

impl Zone {
    #[inline]
    pub(crate) fn holds(&self, terrain: &Terrain, figure: Footprint) -> bool {
        let has = |index: usize| self.words[index / 64] >> (index % 64) & 1 == 1;
        figure.squares().any(|at| has(terrain.index(at)))
    }
}

impl Scenario {
    /// The map with some doors open. Each is kept, as it carries all that has been worked out about it.
    pub(crate) fn terrain(&self, open: OpenDoors) -> Option<Arc<Terrain>> {
        let shut = self.terrain.as_ref()?;
        if open == OpenDoors::default() {
            return Some(Arc::clone(shut));
        }
        let mut kept = self.terrains.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.len() * shut.area() > MAX_KEPT_SQUARES && !kept.contains_key(&open) {
            kept.clear();
        }
        Some(Arc::clone(kept.entry(open).or_insert_with(|| Arc::new(shut.with_doors(open)))))
    }

    pub fn challenge_name(&self, nth: u8) -> &str {
        &self.challenges[usize::from(nth)].name
    }
}
