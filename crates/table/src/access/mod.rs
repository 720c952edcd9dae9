//! Who may ask for what.

mod guard;
pub(crate) mod links;
mod rate;
mod seat;

pub(crate) use guard::{Guard, guard};
pub(crate) use links::routes;
pub(crate) use seat::{Caller, Gm, GmSeat, Role, Seat};
