//! What tests and benchmarks share: random fights, and how a test declares the rules that it holds.
//! Nothing else depends on this crate.
//!
//! `tests/architecture` fails unless every rule of the rulebook is declared by a test that runs.

mod advantage;
mod mirror;
mod random;
mod score;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::thread;

use fracas_games::acid_age::AcidAge;
use fracas_games::pwc::Pwc;
use fracas_games::{GameId, rulebook};

pub use advantage::Advantage;
pub use mirror::Mirror;
pub use random::{Random, encounter, random_fights, start};
pub use score::{mean, score};

// Statics, so that the games are not compiled again in each test that names one.
pub static PWC: GameId = GameId::of::<Pwc>();
pub static ACID_AGE: GameId = GameId::of::<AcidAge>();

/// Declares rules that the test holds, and that no line of a fight's log has to cite.
#[macro_export]
macro_rules! covers {
    ($($rule:literal),+ $(,)?) => {
        $crate::assert_known(&[$($rule),+])
    };
}

/// Declares rules that the test holds, and fails it unless its fights go on to cite each of them.
/// Whatever plays those fights reports their lines with [`record_citation`].
#[macro_export]
macro_rules! cites {
    ($($rule:literal),+ $(,)?) => {
        let _checked_as_the_test_ends = $crate::ExpectedCitations::new(&[$($rule),+]);
    };
}

thread_local! {
    static CITED: RefCell<BTreeSet<String>> = const { RefCell::new(BTreeSet::new()) };
}

pub fn record_citation(rule: &str) {
    CITED.with_borrow_mut(|cited| cited.insert(rule.to_owned()));
}

#[doc(hidden)]
#[track_caller]
pub fn assert_known(rules: &[&str]) {
    for id in rules {
        assert!(rulebook::rule(id).is_some(), "the rulebook has no `{id}`");
    }
}

#[doc(hidden)]
pub struct ExpectedCitations(&'static [&'static str]);

impl ExpectedCitations {
    #[track_caller]
    pub fn new(rules: &'static [&'static str]) -> Self {
        assert_known(rules);
        // Tests may share a thread.
        CITED.take();
        Self(rules)
    }
}

impl Drop for ExpectedCitations {
    fn drop(&mut self) {
        let cited = CITED.take();
        let missing: Vec<_> = self.0.iter().filter(|id| !cited.contains(**id)).collect();
        assert!(missing.is_empty() || thread::panicking(), "no line of the log cites {missing:?}");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic = "the rulebook has no `gravity`"]
    fn an_unknown_rule_cannot_be_declared() {
        covers!("gravity");
    }

    #[test]
    #[should_panic = "no line of the log cites [\"ending\"]"]
    fn a_rule_must_be_cited_after_it_is_declared() {
        record_citation("ending");
        cites!("gm", "ending");
        record_citation("gm");
    }
}
