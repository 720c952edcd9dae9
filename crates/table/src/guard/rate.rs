//! A limit on how fast each address may ask.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// How far ahead of its steady rate an address may get.
const BURST: Duration = Duration::from_secs(5);

pub(super) struct Rate {
    cost: Duration,
    /// When each address will have paid for what it has asked so far.
    paid_up: Mutex<HashMap<IpAddr, Instant>>,
}

impl Rate {
    pub(super) fn per_second(requests: u32) -> Self {
        Self { cost: Duration::from_secs(1) / requests.max(1), paid_up: Mutex::default() }
    }

    pub(super) fn admits(&self, address: IpAddr, now: Instant) -> bool {
        let mut paid_up = self.paid_up.lock().unwrap_or_else(PoisonError::into_inner);
        if paid_up.len() > 1024 {
            paid_up.retain(|_, at| *at > now);
        }
        let at = paid_up.entry(address).or_insert(now);
        let next = now.max(*at) + self.cost;
        let admitted = next <= now + BURST;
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
    fn each_address_gets_a_burst_and_then_the_steady_rate() {
        let (rate, start) = (Rate::per_second(10), Instant::now());
        let admitted = |last: u8, seconds| {
            let now = start + Duration::from_secs(seconds);
            (0..1000).filter(|_| rate.admits([127, 0, 0, last].into(), now)).count()
        };
        assert_eq!([admitted(1, 0), admitted(2, 0), admitted(1, 1)], [50, 50, 10]);
        assert_eq!(admitted(1, 3600), 50);
    }
}
