//! How an Acid Age fighter plays when no person plays it.

pub(super) mod basic;
pub(super) mod smart;
