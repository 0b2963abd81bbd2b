//! Moves the entries of a table to a larger one. Most of the time goes on the system's first touch
//! of the new pages, so every thread takes a part.

use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use super::table::KeyTable;
use crate::base::{Options, Pace, Result};

/// The buckets that a thread takes at a time: about a millisecond's work.
const BUCKETS_PER_TASK: u64 = 1 << 12;

/// Copies the entries of `old` into `new`, and counts those that it then holds.
pub(super) fn copy_entries(old: &KeyTable, new: &KeyTable, options: &Options) -> Result<u64> {
    let budget = &options.budget;
    let workers = (options.workers() as u64).min(old.buckets().div_ceil(BUCKETS_PER_TASK));
    let filled = AtomicU64::new(0);
    // Each thread has a stretch of its own, so that no two wait for one page.
    let copy_stretch = |worker: u64, after_task: &dyn Fn() -> Result<()>| {
        let mut first = old.buckets() * worker / workers;
        let end = old.buckets() * (worker + 1) / workers;
        while first < end {
            let task = first..end.min(first + BUCKETS_PER_TASK);
            first = task.end;
            filled.fetch_add(new.take_over(old, task), Ordering::Relaxed);
            after_task()?;
        }
        Ok(())
    };
    thread::scope(|scope| {
        let mut own_stretches = vec![0];
        for worker in 1..workers {
            let work = move || copy_stretch(worker, &|| budget.check_cancellation());
            if thread::Builder::new().spawn_scoped(scope, work).is_err() {
                own_stretches.push(worker);
            }
        }
        let mut own_stretches = own_stretches.into_iter();
        own_stretches.try_for_each(|worker| copy_stretch(worker, &|| budget.work(BUCKETS_PER_TASK)))
    })?;
    budget.check_cancellation()?;
    Ok(filled.into_inner())
}
