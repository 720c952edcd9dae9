//! How a PWC fighter plays when no person plays it.

pub(super) mod basic;
pub(super) mod smart;
