//! How threads share one sequence: an append-only log, and turns to append to it.
//!
//! This is the only module of the library with `unsafe` code.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

/// Keeps a value that threads write on cache lines of its own.
#[repr(align(128))]
struct Apart<T>(T);

/// A vector that one thread at a time appends to while others read what is already there.
pub(super) struct Log<'a, T: Copy> {
    vector: &'a mut Vec<T>,
    start: *mut T,
    capacity: usize,
    len: Apart<AtomicUsize>,
    writing: Apart<AtomicBool>,
}

// SAFETY: through `&Log`, elements below `len` are only read, and those above it are written by the one thread that
// holds `writing`. `vector` is not touched until the log is dropped.
unsafe impl<T: Copy + Send + Sync> Sync for Log<'_, T> {}

impl<'a, T: Copy> Log<'a, T> {
    /// Shares `vector`, with room for `more` elements.
    pub fn new(vector: &'a mut Vec<T>, more: usize) -> Self {
        vector.reserve(more);
        let (start, capacity, len) = (vector.as_mut_ptr(), vector.capacity(), vector.len());
        Self {
            vector,
            start,
            capacity,
            len: Apart(len.into()),
            writing: Apart(false.into()),
        }
    }

    /// Everything appended so far.
    #[inline]
    pub fn read(&self) -> &[T] {
        // SAFETY: the first `len` elements were written before `len` was released, and are never written again.
        unsafe { std::slice::from_raw_parts(self.start, self.len.0.load(Ordering::Acquire)) }
    }

    #[inline]
    pub fn append(&self, items: &[T]) {
        assert!(
            !self.writing.0.swap(true, Ordering::Acquire),
            "two threads append at once"
        );
        let len = self.len.0.load(Ordering::Relaxed);
        assert!(items.len() <= self.capacity - len, "the log is full");
        // SAFETY: the target lies within the allocation and past `len`, where no slice from `read` reaches, so it
        // cannot overlap `items`. Holding `writing` keeps other writers out.
        unsafe { std::ptr::copy_nonoverlapping(items.as_ptr(), self.start.add(len), items.len()) };
        self.len.0.store(len + items.len(), Ordering::Release);
        self.writing.0.store(false, Ordering::Release);
    }
}

impl<T: Copy> Drop for Log<'_, T> {
    fn drop(&mut self) {
        // SAFETY: `append` initialised every element below `len` and kept `len` within the capacity.
        unsafe { self.vector.set_len(*self.len.0.get_mut()) };
    }
}

/// Hands out consecutive batches of heaps, and lets their owners finish them in order.
///
/// A worker claims a batch, does all that it can with the values published so far, waits for its turn, finishes the
/// batch and publishes it.
pub(super) struct Relay {
    batch: usize,
    claimed: Apart<AtomicUsize>,
    finished: Apart<AtomicUsize>,
    end: Apart<AtomicUsize>,
}

impl Relay {
    pub fn new(heaps: std::ops::Range<usize>, batch: usize) -> Self {
        let at = |heap: usize| Apart(heap.into());
        Self {
            batch,
            claimed: at(heaps.start),
            finished: at(heaps.start),
            end: at(heaps.end),
        }
    }

    /// Runs `work` on `workers` threads, this one among them.
    pub fn run(&self, workers: usize, work: impl Fn() + Sync) {
        /// Releases the other workers if this one panics.
        struct Guard<'a>(&'a Relay);
        impl Drop for Guard<'_> {
            fn drop(&mut self) {
                if std::thread::panicking() {
                    self.0.stop_at(0);
                }
            }
        }
        let guarded = || {
            let _guard = Guard(self);
            work();
        };
        std::thread::scope(|scope| {
            for _ in 1..workers {
                // If the system has no thread to spare, the others do this one's share.
                let _ = std::thread::Builder::new().spawn_scoped(scope, guarded);
            }
            guarded();
        });
    }

    pub fn claim(&self) -> Option<std::ops::Range<usize>> {
        let start = self.claimed.0.fetch_add(self.batch, Ordering::Relaxed);
        Some(start..self.end().min(start + self.batch)).filter(|batch| !batch.is_empty())
    }

    /// Waits until every heap before `start` is published. False if the run has stopped short of `start`.
    pub fn wait_for(&self, start: usize) -> bool {
        /// About 20 microseconds of spinning. Past that the other worker has probably lost its core.
        const SPINS: u32 = 1000;
        let mut spins = 0;
        while self.finished.0.load(Ordering::Acquire) != start && start < self.end() {
            if spins < SPINS {
                spins += 1;
                std::hint::spin_loop();
            } else {
                std::thread::yield_now();
            }
        }
        start < self.end()
    }

    /// Gives the turn to the batch that starts at `next`.
    pub fn pass(&self, next: usize) {
        self.finished.0.store(next, Ordering::Release);
    }

    /// Ends the run before heap `end`, unless it already ends sooner.
    pub fn stop_at(&self, end: usize) {
        self.end.0.fetch_min(end, Ordering::AcqRel);
    }

    pub fn end(&self) -> usize {
        self.end.0.load(Ordering::Acquire)
    }
}
