//! The fights that are open in memory.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::OwnedMutexGuard;

use super::open_fight::OpenFight;
use super::{sheets, storage};
use crate::access::Seat;
use crate::app::App;
use crate::blocking::blocking;
use crate::error::Result;
use crate::store::Id;

/// A fight that nobody has asked about for this long is left to the disk.
const IDLE: Duration = Duration::from_secs(30 * 60);

/// Empty until the fight is read. Whoever uses a fight takes it out, and puts it back only when it
/// is known to match the disk: so after any failure, the next request reads it afresh.
type Slot = Arc<tokio::sync::Mutex<Option<OpenFight>>>;

type Slots = HashMap<(Id, Id), (Slot, Instant)>;

/// By campaign and fight.
#[derive(Clone, Default)]
pub(super) struct OpenFights(Arc<Mutex<Slots>>);

impl OpenFights {
    /// Looks at a fight, on a thread that may be kept busy.
    pub(super) async fn look<T: Send + 'static>(
        &self,
        app: &App,
        seat: Seat,
        fight: Id,
        look: impl FnOnce(&OpenFight, &Seat) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let at = (seat.campaign.id, fight);
        let mut slot = self.lock(at).await;
        let open = take(app, &mut slot, at).await?;
        let open = sheets::catch_up(app, at, open).await?;
        let seen = blocking(move || {
            let open = slot.insert(open);
            open.admit(&seat)?;
            look(open, &seat)
        });
        seen.await?
    }

    pub(super) async fn lock(&self, at: (Id, Id)) -> OwnedMutexGuard<Option<OpenFight>> {
        self.slot(at).lock_owned().await
    }

    fn slot(&self, at: (Id, Id)) -> Slot {
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !slots.contains_key(&at) {
            slots.retain(|_, (slot, used)| {
                let filled = || slot.try_lock().is_ok_and(|open| open.is_some());
                Arc::strong_count(slot) > 1 || (used.elapsed() < IDLE && filled())
            });
        }
        let (slot, used) = slots.entry(at).or_insert_with(|| (Slot::default(), Instant::now()));
        *used = Instant::now();
        Arc::clone(slot)
    }
}

/// Takes a fight out of its slot, or else from the disk.
pub(super) async fn take(
    app: &App,
    slot: &mut Option<OpenFight>,
    at: (Id, Id),
) -> Result<OpenFight> {
    if let Some(open) = slot.take() {
        return Ok(open);
    }
    let stored = app.store.read(move |db| storage::get(db, at)).await?;
    blocking(|| stored.open()).await?
}
