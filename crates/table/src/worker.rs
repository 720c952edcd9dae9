//! Sums that nobody should have to wait behind: forecasts, hints and odds.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;

use thread_priority::{ThreadPriority, ThreadPriorityValue, set_current_thread_priority};
use tokio::sync::oneshot;

use crate::error::{Error, Result};

/// How many jobs may wait.
const QUEUE: usize = 256;
/// Of 100, where 50 is normal: it gives way to requests, but a busy machine does not starve it.
const PRIORITY: u8 = 25;

type Job = Box<dyn FnOnce() + Send>;

/// Half of the cores, at a low priority. Its threads end when it is dropped.
pub(crate) struct Worker(SyncSender<Job>);

impl Default for Worker {
    fn default() -> Self {
        let (sender, jobs) = mpsc::sync_channel::<Job>(QUEUE);
        let jobs = Arc::new(Mutex::new(jobs));
        for _ in 0..thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2)) {
            let jobs = Arc::clone(&jobs);
            let next = move || jobs.lock().ok()?.recv().ok();
            thread::spawn(move || {
                if let Ok(priority) = ThreadPriorityValue::try_from(PRIORITY) {
                    // A system that refuses only makes the table a little less brisk.
                    let _ = set_current_thread_priority(ThreadPriority::Crossplatform(priority));
                }
                while let Some(job) = next() {
                    // A job that panics fails its own request, and no other.
                    let _ = catch_unwind(AssertUnwindSafe(job));
                }
            });
        }
        Self(sender)
    }
}

impl Worker {
    /// A job whose caller has gone by the time that its turn comes is never started.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let (answer, answered) = oneshot::channel();
        let job = move || {
            if !answer.is_closed() {
                let _ = answer.send(work());
            }
        };
        self.0.try_send(Box::new(job)).map_err(|_| Error::too_fast())?;
        answered.await.map_err(|_| Error::internal("a calculation stopped short"))
    }
}
