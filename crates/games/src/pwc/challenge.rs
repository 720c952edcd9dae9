//! `pwc.challenge` and `pwc.attempts`: when a challenge is met or failed, in a fight or out of one.

use serde::{Deserialize, Serialize};

use super::sheet::Challenge;

/// What a challenge takes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub(super) successes: u8,
    /// The most allowed, of all who take part together.
    pub(super) attempts: Option<u8>,
}

impl Goal {
    /// Whether it has been met or failed, or `None` while it is still open.
    #[inline]
    pub(super) fn verdict(self, successes: u32, attempts: u32) -> Option<bool> {
        let met = successes >= self.successes.into();
        (met || self.attempts.is_some_and(|most| attempts >= most.into())).then_some(met)
    }
}

/// How a challenge stands in a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Progress {
    pub(super) successes: u8,
    pub(super) attempts: u8,
}

impl Challenge {
    #[inline]
    pub(super) fn verdict(&self, so_far: Progress) -> Option<bool> {
        let goal = Goal { successes: self.successes, attempts: self.attempts };
        goal.verdict(so_far.successes.into(), so_far.attempts.into())
    }

    /// Counts only what can still matter, so that a fight has finitely many states.
    pub(super) fn attempt(&self, so_far: &mut Progress, successes: u8) {
        so_far.successes = (so_far.successes + successes).min(self.successes);
        so_far.attempts += u8::from(self.attempts.is_some());
    }
}
