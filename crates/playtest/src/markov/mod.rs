//! What it takes to treat a fight as a graph of states, in the solver, `best` and the simulator's
//! cache.

mod components;
mod states;

pub(crate) use components::Components;
pub(crate) use states::States;
