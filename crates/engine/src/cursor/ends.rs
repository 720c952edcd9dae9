//! Every end of one step, for an option's odds.

use std::convert::Infallible;
use std::ops::ControlFlow;

use super::{Chances, Cursor, Draw, Guide, Outcomes};
use crate::game::{Answer, Ask, Choice, Game, Impact};
use crate::state::State;

/// An option's odds pass over outcomes less likely than this, so that a vast mob has few.
const NEGLIGIBLE: f64 = 1e-15;

/// Visits each end of the step that `answers` began, with its chance and its impacts. Choices are
/// left to tactics.
pub fn each_end<G: Game, B>(
    game: &G,
    start: &State<G>,
    answers: &[Answer<G>],
    mut visit: impl FnMut(&State<G>, f64, &[Impact]) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let (mut cursor, mut state) = (Cursor::new(Likely::default()), start.clone());
    loop {
        let Ok(()) = cursor.advance_after(answers, game, &mut state);
        visit(&state, cursor.guide.chances.of(cursor.index()), &cursor.guide.impacts)?;
        if !cursor.back_up() {
            return ControlFlow::Continue(());
        }
        cursor.guide.impacts.clear();
        state.clone_from(start);
    }
}

/// The guide through every outcome that is not negligible.
#[derive(Default)]
struct Likely {
    chances: Chances,
    impacts: Vec<Impact>,
}

impl<G: Game> Guide<G> for Likely {
    type Pause = Infallible;
    type Memory = ();

    fn choose(
        &mut self,
        game: &G,
        state: &State<G>,
        ask: Ask<G>,
        (): &mut (),
    ) -> Result<Choice<G>, Infallible> {
        Ok(game.by_tactics(state, ask))
    }

    fn fork(&mut self, before: Option<u32>, draw: Draw) -> Result<Outcomes, Infallible> {
        let (outcomes, index) = self.chances.extend(before, &draw.weights(), NEGLIGIBLE);
        Ok(Outcomes::descending(outcomes, index))
    }

    fn note(&mut self, event: G::Event) {
        self.impacts.extend(G::impact(event));
    }
}
