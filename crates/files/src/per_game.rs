//! Something that is worked out once for each game, and kept for good.

use std::sync::{Mutex, OnceLock, PoisonError};

use fracas_games::GameId;

pub(crate) struct PerGame<T: 'static>(Mutex<Vec<(GameId, &'static OnceLock<T>)>>);

impl<T> PerGame<T> {
    pub(crate) const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    pub(crate) fn get_or_init(&self, game: GameId, init: impl FnOnce() -> T) -> &'static T {
        // The lock is let go first, since one game's `init` may ask for another's.
        self.cell(game).get_or_init(init)
    }

    fn cell(&self, game: GameId) -> &'static OnceLock<T> {
        let mut cells = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = cells.iter().find(|cell| cell.0 == game).map(|cell| cell.1);
        known.unwrap_or_else(|| cells.push_mut((game, Box::leak(Box::default()))).1)
    }
}
