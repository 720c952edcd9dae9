//! A validated encounter of any game.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use crate::flaw::Flaw;
use crate::game::Game;
use crate::games::{GameId, Position};
use crate::host::Build;
use crate::position::Moment;
use crate::roster::Roster;
use crate::setup::{MOST_FIGHTERS, Setup};
use crate::with_moment;

/// It never changes, and is cheap to clone. A GM's edit makes a new one.
#[derive(Clone, Debug)]
pub struct Encounter(Arc<Revision>);

#[derive(Debug)]
struct Revision {
    game: GameId,
    setup: Value,
    warnings: Vec<Flaw>,
    opening: Position,
}

impl Encounter {
    /// Validates a setup whose keys and ranges are known to be right, and gives every flaw if any
    /// is an error.
    pub(crate) fn build(game: GameId, mut setup: Value) -> Result<Self, Vec<Flaw>> {
        let mut flaws = Vec::new();
        match game.open(&mut setup, &mut flaws) {
            Some(opening) if flaws.iter().all(|flaw| flaw.warning) => {
                Ok(Self(Arc::new(Revision { game, setup, warnings: flaws, opening })))
            }
            _ => Err(flaws),
        }
    }

    /// Validates a setup from anywhere.
    pub(crate) fn from_setup(game: GameId, setup: Value) -> Result<Self, String> {
        crate::files::check_setup(game, &setup)?;
        Self::build(game, setup).map_err(|flaws| {
            let errors = flaws.iter().filter(|flaw| !flaw.warning);
            errors.map(Flaw::to_string).collect::<Vec<_>>().join("; ")
        })
    }

    pub fn game(&self) -> GameId {
        self.0.game
    }

    pub fn name(&self) -> &str {
        self.0.setup["name"].as_str().unwrap_or("")
    }

    /// The setup that gives this encounter again.
    pub fn setup(&self) -> Value {
        self.0.setup.clone()
    }

    /// Its legal oddities.
    pub fn warnings(&self) -> &[Flaw] {
        &self.0.warnings
    }

    pub fn roster(&self) -> &Roster {
        with_moment!(self.opening(), moment => moment.game.roster())
    }

    /// Where a simulation starts: `hidden` has everyone revealed.
    pub fn start(&self) -> Position {
        let mut position = self.opening().clone();
        with_moment!(&mut position, moment => moment.fray.reveal_all());
        position
    }

    pub(crate) fn opening(&self) -> &Position {
        &self.0.opening
    }
}

pub(crate) fn open<G: Build>(json: &mut Value, flaws: &mut Vec<Flaw>) -> Option<Moment<G>> {
    let entries = json["fighters"].as_array().map_or(&[][..], Vec::as_slice);
    let listed = entries.iter().filter(|entry| entry.get("room").is_none()).count();
    if !(1..=MOST_FIGHTERS).contains(&listed) || entries.len() > 3 * MOST_FIGHTERS {
        let message = format!("there are {listed} fighters");
        flaws.push(Flaw::error("foes", message, "an encounter takes from 1 to 500"));
        return None;
    }
    let misread = |error: serde_json::Error| Flaw::error("game", error.to_string(), "");
    let mut setup = Setup::deserialize(&*json).map_err(|it| flaws.push(misread(it))).ok()?;
    let (game, fray) = G::build(&mut setup, flaws)?;
    *json = serde_json::to_value(setup).map_err(|it| flaws.push(misread(it))).ok()?;
    Some(Moment { game: Arc::new(game), fray, answers: Vec::new(), round: 0 })
}
