//! Fracas knows the rules of two tabletop role-playing games, *Power Wisdom Courage* and
//! *Acid Age*. This library loads an encounter, plays it, simulates it, solves it and rolls dice.
//! What it exports is kept from one release to the next. To use it without the program and its
//! server, turn off the default features.
//!
//! # How will it go?
//!
//! ```
//! use fracas::{Encounter, Ending};
//!
//! let duel = Encounter::from_toml(
//!     r#"
//!     game = "pwc"
//!     tactics = "basic"
//!     surprised = "nobody"
//!     heroes = [{ name = "Tarn", courage = "d8" }]
//!     foes = [{ name = "Brute", power = "d8" }]
//!     "#,
//! )?;
//! let exact = duel.solve()?.chance(Ending::Heroes);
//! assert!((exact - 0.5908).abs() < 0.0001);
//!
//! let estimate = duel.simulate(20_000, 7)?.chance(Ending::Heroes);
//! assert!((estimate - exact).abs() < 0.02);
//! # Ok::<(), fracas::Error>(())
//! ```
//!
//! # Playing
//!
//! ```
//! use fracas::{Command, Encounter, Prompt};
//!
//! let mut fight = Encounter::example("bridge-ambush")?.play(7);
//!
//! // Take the first legal option, and then think better of it.
//! let offer = fight.offers().into_iter().find(|offer| offer.refused.is_none()).unwrap();
//! fight.apply(Command::Choose { offer: offer.id, square: None })?;
//! assert!(fight.undo());
//!
//! while !matches!(fight.prompt(), Prompt::Over { .. }) {
//!     for line in fight.apply(Command::Auto)? {
//!         println!("{line}");
//!     }
//! }
//! # Ok::<(), fracas::Error>(())
//! ```
//!
//! # Dice
//!
//! ```
//! assert!((3..=18).contains(&fracas::roll("4d6kh3", 7)?));
//!
//! let odds = fracas::odds("2d6")?;
//! assert_eq!(odds[5].0, 7);
//! assert!((odds[5].1 - 1.0 / 6.0).abs() < 1e-12);
//! # Ok::<(), fracas::Error>(())
//! ```

#![warn(missing_docs)]

mod api;
mod disk;

pub use api::{Encounter, Error, Estimate, Fight, Solution, odds, roll};
pub use fracas_dice::fresh_seed;
pub use fracas_engine::DoorState;
pub use fracas_engine::fight::{Audience, Change, Command, Dice};
pub use fracas_engine::scenario::TrapState;
pub use fracas_engine::view::{
    Area, Card, Clause, Condition, DoorView, FighterView, Gauge, Line, LineKind, ObjectKind,
    ObjectView, ObjectiveView, Odds, Offer, Outcome, Prompt, Scene, StatView, TraitView, View,
    ZoneView,
};
pub use fracas_engine::{Ending, FighterId, Ground, Point, Side, Square, Status, Tactics};
