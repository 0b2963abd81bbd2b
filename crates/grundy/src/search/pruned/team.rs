//! What the threads of one search share beside the tables.
//!
//! Every thread walks the whole tree from its root. It marks the positions on its line of play as
//! taken, and puts off an option that another has taken until it has tried the rest. So threads
//! spread out, and meet again where work is left (Weill's ABDADA).

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crossbeam_utils::CachePadded;

use super::tables::Tables;
use crate::base::{Budget, Method, ToUsize};

/// Many times the marks that are set at once. Two that collide only cost some work done twice.
const MARKS: u64 = 1 << 12;

/// The hashes of positions that threads are working on. They decide the order of work, no more.
pub(super) struct TakenMarks {
    hashes: Box<[AtomicU64]>,
}

impl TakenMarks {
    pub fn new() -> Self {
        let hashes = (0..MARKS).map(|_| AtomicU64::new(0)).collect();
        Self { hashes }
    }

    #[inline]
    fn place(&self, hash: u64) -> &AtomicU64 {
        &self.hashes[(hash / (u64::MAX / MARKS + 1)).to_usize()]
    }

    #[inline]
    pub fn is_taken(&self, hash: u64) -> bool {
        self.place(hash).load(Ordering::Relaxed) == hash
    }

    pub fn take(&self, hash: u64) {
        self.place(hash).store(hash, Ordering::Relaxed);
    }

    pub fn release(&self, hash: u64) {
        self.place(hash).store(0, Ordering::Relaxed);
    }
}

/// One stint of the threads, during which the tables keep their size.
pub(super) struct Team<'a> {
    pub tables: &'a Tables,
    pub budget: &'a Budget,
    /// `None` while one thread works alone.
    pub marks: Option<&'a TakenMarks>,
    pub workers: u64,
    pub method: Method,
    /// The memory that one thread's line of play may take.
    pub most_path_bytes: u64,
    /// The stint ends once more positions than this have been looked at.
    pub last_position: u64,
    /// The positions looked at for the question at hand.
    pub spent: CachePadded<AtomicU64>,
    pub is_over: CachePadded<AtomicBool>,
}

impl Team<'_> {
    /// Has every thread stop after its position at hand.
    pub fn end_stint(&self) {
        self.is_over.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub fn has_ended(&self) -> bool {
        self.is_over.load(Ordering::Relaxed) || self.budget.is_cancelled()
    }
}
