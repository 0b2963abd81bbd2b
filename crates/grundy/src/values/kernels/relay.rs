//! How threads share the work on one sequence, in which every value depends on those before it.
//!
//! A worker claims a batch of heaps and does all that it can with the values published so far,
//! which is nearly everything. Then it waits for its turn, finishes the batch, publishes it and
//! passes the turn on.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use crossbeam_utils::CachePadded;

/// About 20 microseconds of spinning. Past that, the worker whose turn it is has probably lost its
/// core, and the waiting one gives up its own.
const SPINS_BEFORE_YIELDING: u32 = 1000;

/// Hands out consecutive batches of heaps, and lets their owners finish them in order.
pub(super) struct Relay {
    /// The heaps in a batch.
    batch: usize,
    /// The first heap that nobody has claimed.
    claimed: CachePadded<AtomicUsize>,
    /// The first heap that is not published. It is the turn of the batch that starts there.
    published: CachePadded<AtomicUsize>,
    end: CachePadded<AtomicUsize>,
}

impl Relay {
    pub fn new(heaps: Range<usize>, batch: usize) -> Self {
        let at = |heap: usize| CachePadded::new(AtomicUsize::new(heap));
        Self {
            batch,
            claimed: at(heaps.start),
            published: at(heaps.start),
            end: at(heaps.end),
        }
    }

    /// Runs `work` on `workers` threads, this one among them.
    pub fn run(&self, workers: usize, work: &(dyn Fn() + Sync)) {
        let guarded = || {
            let _guard = StopOnPanic(self);
            work();
        };
        thread::scope(|scope| {
            for _ in 1..workers {
                // If the system has no thread to spare, the others do this one's share.
                let _ = thread::Builder::new().spawn_scoped(scope, guarded);
            }
            guarded();
        });
    }

    /// The next batch, or `None` at the end.
    #[inline]
    pub fn claim(&self) -> Option<Range<usize>> {
        let start = self.claimed.fetch_add(self.batch, Ordering::Relaxed);
        let end = self.end().min(start + self.batch);
        (start < end).then_some(start..end)
    }

    /// Waits until every heap before `start` is published. False if the relay has stopped short of
    /// `start`.
    #[inline]
    pub fn wait_for(&self, start: usize) -> bool {
        let mut spins = 0;
        while self.published.load(Ordering::Acquire) != start && start < self.end() {
            if spins < SPINS_BEFORE_YIELDING {
                spins += 1;
                std::hint::spin_loop();
            } else {
                thread::yield_now();
            }
        }
        start < self.end()
    }

    /// Gives the turn to the batch that starts at `next`.
    #[inline]
    pub fn pass(&self, next: usize) {
        self.published.store(next, Ordering::Release);
    }

    /// Ends the relay before heap `end`, unless it already ends sooner.
    #[inline]
    pub fn stop_at(&self, end: usize) {
        self.end.fetch_min(end, Ordering::AcqRel);
    }

    /// The first heap that the relay does not cover.
    #[inline]
    pub fn end(&self) -> usize {
        self.end.load(Ordering::Acquire)
    }
}

/// Releases the other workers if this one panics, so that they do not wait for ever.
struct StopOnPanic<'a>(&'a Relay);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        let Self(relay) = self;
        if thread::panicking() {
            relay.stop_at(0);
        }
    }
}
