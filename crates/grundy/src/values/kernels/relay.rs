//! How threads share the work on one sequence, in which every value depends on those before it.
//!
//! A worker claims a batch of heaps and does all that it can with the values published so far,
//! which is nearly everything. Then it waits for its turn, finishes the batch, publishes it and
//! passes the turn on. The relay may stop at any time, and what is published then is its result.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_utils::CachePadded;

use super::crew::{Crew, Timesheet};
use super::kernel::Stint;

/// A microsecond or two of spinning, after which a wait is worth timing.
const SPINS_PER_CLOCK_READING: u32 = 64;

/// After waiting this long, a worker offers its core to others. The one whose turn it is may be
/// among them.
const SPINNING_TIME: Duration = Duration::from_micros(100);

/// Hands out consecutive batches of heaps, and lets their owners finish them in order.
pub(super) struct Relay {
    /// The heaps in a batch.
    batch: usize,
    end: usize,
    /// The first heap that nobody has claimed.
    claimed: CachePadded<AtomicUsize>,
    /// The first heap that is not published. It is the turn of the batch that starts there.
    published: CachePadded<AtomicUsize>,
    is_stopped: CachePadded<AtomicBool>,
    /// `None` if waiting is not timed.
    timer: Option<Timer>,
}

/// Adds up how long the workers wait.
struct Timer {
    /// As it was at the start.
    crew: Crew,
    workers: usize,
    started: Instant,
    waited_nanos: CachePadded<AtomicU64>,
}

impl Relay {
    pub fn new(heaps: Range<usize>, batch: usize, stint: &Stint, crew: &Crew) -> Self {
        let at = |heap: usize| CachePadded::new(AtomicUsize::new(heap));
        let timer = || Timer {
            crew: crew.clone(),
            workers: stint.workers,
            started: Instant::now(),
            waited_nanos: CachePadded::default(),
        };
        Self {
            batch,
            end: heaps.end,
            claimed: at(heaps.start),
            published: at(heaps.start),
            is_stopped: CachePadded::default(),
            timer: (stint.workers > 1 && stint.rests_workers).then(timer),
        }
    }

    /// Runs `work` for each of `workers`, the first on this thread and the others on their own.
    pub fn run<W: Send>(
        &self,
        workers: &mut [CachePadded<W>],
        crew: &mut Crew,
        work: impl Fn(&mut W) + Sync,
    ) {
        let guarded = |worker: &mut CachePadded<W>| {
            let _guard = StopOnPanic(self);
            work(worker);
        };
        let [first, others @ ..] = workers else {
            return;
        };
        let first_done = thread::scope(|scope| {
            for worker in others {
                // If the system has no thread to spare, the others do this one's share.
                let _ = thread::Builder::new().spawn_scoped(scope, || guarded(worker));
            }
            guarded(first);
            self.timer.as_ref().map(|_| Instant::now())
        });
        if let (Some(timer), Some(first_done)) = (&self.timer, first_done) {
            let now = Instant::now();
            crew.record(timer.add_wait(now - first_done, now), now);
        }
    }

    /// The next batch, or `None` at the end.
    #[inline]
    pub fn claim(&self) -> Option<Range<usize>> {
        let start = self.claimed.fetch_add(self.batch, Ordering::Relaxed);
        let end = self.end.min(start + self.batch);
        (start < end && !self.is_stopped()).then_some(start..end)
    }

    /// Waits until every heap before `start` is published. False if the relay has stopped instead.
    #[inline]
    pub fn wait_for(&self, start: usize) -> bool {
        if !self.spin_for(start) {
            self.wait_long_for(start);
        }
        !self.is_stopped()
    }

    /// Spins briefly, and says whether the wait is over.
    #[inline]
    fn spin_for(&self, start: usize) -> bool {
        for _ in 0..SPINS_PER_CLOCK_READING {
            if self.published.load(Ordering::Acquire) == start || self.is_stopped() {
                return true;
            }
            std::hint::spin_loop();
        }
        false
    }

    /// Stops the relay if the workers have waited for longer than the crew allows.
    #[cold]
    fn wait_long_for(&self, start: usize) {
        let began = Instant::now();
        let mut counted_to = began;
        loop {
            let is_over = self.spin_for(start);
            let now = Instant::now();
            if let Some(timer) = &self.timer {
                let sheet = timer.add_wait(now - counted_to, now);
                counted_to = now;
                if timer.crew.allowance_after(sheet).is_none() {
                    self.stop();
                }
            }
            if is_over {
                return;
            }
            if now - began > SPINNING_TIME {
                thread::yield_now();
            }
        }
    }

    /// Gives the turn to the batch that starts at `next`.
    #[inline]
    pub fn pass(&self, next: usize) {
        self.published.store(next, Ordering::Release);
    }

    /// Lets no further turn begin.
    #[inline]
    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Release);
    }

    #[inline]
    fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Acquire)
    }
}

impl Timer {
    /// Counts one more `wait`, and returns the sums up to `now`.
    fn add_wait(&self, wait: Duration, now: Instant) -> Timesheet {
        let nanos = wait.as_nanos() as u64;
        let before = self.waited_nanos.fetch_add(nanos, Ordering::Relaxed);
        Timesheet {
            workers: self.workers,
            elapsed: now - self.started,
            waited: Duration::from_nanos(before + nanos),
        }
    }
}

/// Releases the other workers if this one panics, so that they do not wait for ever.
struct StopOnPanic<'a>(&'a Relay);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        let Self(relay) = self;
        if thread::panicking() {
            relay.stop();
        }
    }
}
