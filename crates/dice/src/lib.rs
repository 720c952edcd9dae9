//! Dice for Fracas. This crate is internal: use the `fracas` library, whose API is kept.
//!
//! The games roll a [`Pool`], and see only its count of successes. The table rolls it with a
//! [`Roller`], the simulator draws it with a [`Sampler`], and the solver takes its weights.
//!
//! ```
//! use fracas_dice::{Faces, Pass, Pool};
//!
//! let courage = Pool::new(2, 8, Pass::AtLeast(4));
//! assert_eq!(Faces::by_hand(courage, &[2, 7])?.to_string(), "d8 d8 → 2 7, one success");
//! assert!((courage.weights()[0] - 9.0 / 64.0).abs() < 1e-15);
//! # Ok::<(), fracas_dice::FacesError>(())
//! ```
//!
//! People type an [`Expression`], to roll it or to learn its odds.
//!
//! ```
//! use fracas_dice::{Budget, Expression, Roller};
//!
//! let stat = Expression::parse("4d6kh3")?;
//! assert!((3..=18).contains(&stat.roll(&mut Roller::new(7, 0))?.total));
//! assert_eq!(stat.by_hand(&[3, 5, 1, 6])?.total, 14);
//! assert_eq!(stat.odds(Budget::default())?.outcomes[0].fraction.to_string(), "1/1296");
//! # Ok::<(), fracas_dice::DiceError>(())
//! ```

mod binomial;
mod budget;
mod faces;
mod notation;
mod pool;
mod roller;
mod sampler;
#[cfg(test)]
mod testing;

pub use budget::Budget;
pub use faces::{DiceMarks, Faces, FacesError};
pub use notation::error::{DiceError, DiceErrorKind, Mend};
pub use notation::odds::{Fraction, Odds, Outcome, Unexplored};
pub use notation::roll::{Die, Roll, Term};
pub use notation::{Expression, roll_in_chat};
pub use pool::{Pass, Pool};
pub use roller::{Roller, fresh_seed};
pub use sampler::{Primed, Sampler};
