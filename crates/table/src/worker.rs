//! Long sums, which nobody else should have to wait behind.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use thread_priority::{ThreadPriority, ThreadPriorityValue, set_current_thread_priority};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use crate::error::{Error, Result};
use crate::store::Id;

/// Of 100, where 50 is normal: it gives way to requests, but a busy machine does not starve it.
const PRIORITY: u8 = 25;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Job {
    Chance,
    DiceOdds,
    Forecast,
    Hints,
    Replay,
    Route,
    Study,
}

/// Whether a job's caller is still waiting for it.
pub(crate) type Wanted<'a> = &'a (dyn Fn() -> bool + Sync);

/// A sort of job, and the campaign that has it to itself, if one does.
type Queue = (Job, Option<Id>);

/// Gives each job a thread of low priority. The jobs in a queue share half of the cores, and wait for
/// nothing but each other.
#[derive(Default)]
pub(crate) struct Worker(Mutex<HashMap<Queue, Arc<Semaphore>>>);

impl Worker {
    /// Waits for a [`Turn`], and runs the job in it.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        job: Job,
        campaign: Id,
        work: impl FnOnce(Wanted) -> T + Send + 'static,
    ) -> Result<T> {
        self.turn(job, campaign).await?.run(work).await
    }

    pub(crate) async fn turn(&self, job: Job, campaign: Id) -> Result<Turn> {
        self.queue(job, campaign).acquire_owned().await.map(Turn).map_err(Error::internal)
    }

    fn queue(&self, job: Job, campaign: Id) -> Arc<Semaphore> {
        let threads = || thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2));
        let mut queues = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // Forecasts are short, but follow every move: a thread for each table would crowd moves out.
        let queue = (job, (job != Job::Forecast).then_some(campaign));
        Arc::clone(queues.entry(queue).or_insert_with(|| Semaphore::new(threads()).into()))
    }
}

/// A place at the head of a queue.
pub(crate) struct Turn(OwnedSemaphorePermit);

impl Turn {
    /// Dropping the future cancels the job, which should ask often whether it is [`Wanted`].
    pub(crate) async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(Wanted) -> T + Send + 'static,
    ) -> Result<T> {
        let (Self(permit), (answer, answered)) = (self, oneshot::channel());
        spawn(Box::new(move || {
            let result = work(&|| !answer.is_closed());
            drop(permit);
            let _ = answer.send(result);
        }))?;
        // A job that panics fails its own request, and no other.
        answered.await.map_err(|_| Error::internal("a calculation stopped short"))
    }
}

fn spawn(work: Box<dyn FnOnce() + Send>) -> Result<()> {
    let thread = thread::Builder::new().spawn(move || {
        if let Ok(priority) = ThreadPriorityValue::try_from(PRIORITY) {
            // A system that refuses only makes the table a little less brisk.
            let _ = set_current_thread_priority(ThreadPriority::Crossplatform(priority));
        }
        work();
    });
    thread.map(drop).map_err(Error::internal)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::thread;

    use tokio::sync::oneshot;

    use super::{Job, Worker};

    #[test]
    fn every_tables_forecasts_share_one_queue() {
        let worker = Worker::default();
        assert!(Arc::ptr_eq(&worker.queue(Job::Forecast, 1), &worker.queue(Job::Forecast, 2)));
    }

    /// Each wait here would last for ever if it were behind the hints.
    #[tokio::test]
    async fn a_job_holds_up_only_its_own_sort_and_campaign_and_ends_with_its_caller() {
        let (worker, mut callers) = (Arc::new(Worker::default()), Vec::new());
        while worker.queue(Job::Hints, 1).available_permits() > 0 {
            let (worker, (begin, begun)) = (Arc::clone(&worker), oneshot::channel());
            callers.push(tokio::spawn(async move {
                let endless = worker.run(Job::Hints, 1, |wanted| {
                    begin.send(()).unwrap();
                    while wanted() {
                        thread::yield_now();
                    }
                });
                endless.await.is_ok()
            }));
            begun.await.unwrap();
        }
        assert_eq!(worker.run(Job::Forecast, 1, |wanted| wanted()).await.ok(), Some(true));
        assert_eq!(worker.run(Job::Hints, 2, |wanted| wanted()).await.ok(), Some(true));
        callers.iter().for_each(|caller| caller.abort());
        assert_eq!(worker.run(Job::Hints, 1, |wanted| wanted()).await.ok(), Some(true));
    }
}
