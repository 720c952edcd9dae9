//! A limit on trying secrets that do not work.
//!
//! A secret that works is never held up by it, or one guesser behind a proxy could shut everyone
//! out. So it turns guessers away, but what keeps a link from being guessed is its 128 bits.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::askers::Asker;
use super::rate::Rate;
use crate::error::{Error, Result};

const AT_ONCE: u32 = 20;
const THEN_EVERY: Duration = Duration::from_secs(3);
const MAX_REMEMBERED: usize = 4096;

pub(super) struct Guesses {
    rate: Rate<Asker>,
    hasher: RandomState,
    /// A browser sends a revoked cookie with every request, and that is one guess in all.
    counted: Mutex<HashSet<u64>>,
}

impl Guesses {
    pub(super) fn new() -> Self {
        let (hasher, counted) = Default::default();
        Self { rate: Rate::new(THEN_EVERY, THEN_EVERY * AT_ONCE), hasher, counted }
    }

    /// Counts secrets that were refused. It is an error if there have been too many.
    pub(super) fn count(&self, asker: &Asker, secrets: impl Hash, now: Instant) -> Result<()> {
        let guess = self.hasher.hash_one(secrets);
        let mut counted = self.counted.lock().unwrap_or_else(PoisonError::into_inner);
        if counted.contains(&guess) {
            return Ok(());
        }
        if !self.rate.admits(asker, now) {
            return Err(Error::too_many_guesses());
        }
        if counted.len() >= MAX_REMEMBERED {
            counted.clear();
        }
        counted.insert(guess);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn twenty_are_allowed_at_once_and_then_twenty_a_minute_and_a_repeat_is_free() {
        let (guesses, start) = (Guesses::new(), Instant::now());
        let asker = Asker::Stranger([127, 0, 0, 1].into());
        let allowed = |secrets: std::ops::Range<u32>, seconds| {
            let now = start + Duration::from_secs(seconds);
            secrets.filter(|secret| guesses.count(&asker, secret, now).is_ok()).count()
        };
        assert_eq!([allowed(0..100, 0), allowed(0..20, 0), allowed(100..200, 30)], [20, 20, 10]);
    }
}
