//! A limit on how often each asker may do something.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

pub(super) struct Rate<Who> {
    cost: Duration,
    /// How far ahead of the steady rate anyone may get.
    burst: Duration,
    /// When each will have paid for what it has asked so far.
    paid_up: Mutex<HashMap<Who, Instant>>,
}

impl<Who: Clone + Eq + Hash> Rate<Who> {
    pub(super) fn new(cost: Duration, burst: Duration) -> Self {
        Self { cost, burst, paid_up: Mutex::default() }
    }

    /// With five seconds' worth at once.
    pub(super) fn per_second(requests: u32) -> Self {
        Self::new(Duration::from_secs(1) / requests.max(1), Duration::from_secs(5))
    }

    pub(super) fn admits(&self, who: &Who, now: Instant) -> bool {
        let mut paid_up = self.paid_up.lock().unwrap_or_else(PoisonError::into_inner);
        if paid_up.len() > 1024 {
            paid_up.retain(|_, at| *at > now);
        }
        let at = paid_up.entry(who.clone()).or_insert(now);
        let next = now.max(*at) + self.cost;
        let admitted = next <= now + self.burst;
        if admitted {
            *at = next;
        }
        admitted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_gets_a_burst_and_then_the_steady_rate() {
        let (rate, start) = (Rate::per_second(10), Instant::now());
        let admitted = |who: u8, seconds| {
            let now = start + Duration::from_secs(seconds);
            (0..1000).filter(|_| rate.admits(&who, now)).count()
        };
        assert_eq!([admitted(1, 0), admitted(2, 0), admitted(1, 1)], [50, 50, 10]);
        assert_eq!(admitted(1, 3600), 50);
    }
}
