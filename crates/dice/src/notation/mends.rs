//! Every mend that is offered parses, so one that leads to another fault is mended in turn.

use super::error::{DiceError, Mend};
use super::parse;

const MAX_MENDS: usize = 6;
/// Each fault multiplies the readings, so the search for sound ones has to stop somewhere.
const MAX_TRIES: usize = 64;

pub(super) fn completed(mut error: DiceError) -> DiceError {
    let mut untried = std::mem::take(&mut error.mends);
    untried.reverse();
    for _ in 0..MAX_TRIES {
        let Some(mend) = untried.pop().filter(|_| error.mends.len() < MAX_MENDS) else { break };
        match parse::expression(&mend.expression) {
            Ok(_) if error.mends.iter().any(|it| it.expression == mend.expression) => {}
            Ok(_) => error.mends.push(mend),
            Err(next) => untried.extend(next.mends.into_iter().rev().map(|it| mend.then(it))),
        }
    }
    error
}

impl Mend {
    fn then(&self, next: Self) -> Self {
        let meaning = if self.meaning.ends_with(&next.meaning) {
            self.meaning.clone()
        } else {
            format!("{}; {}", self.meaning, next.meaning)
        };
        Self { meaning, ..next }
    }
}
