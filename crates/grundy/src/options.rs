//! Limits, threads, the store, progress and cancellation.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Error, ErrorKind, Result};

type Observer = Arc<dyn Fn(&Event<'_>) + Send + Sync>;

/// How a [`Solver`](crate::Solver) works. Only the limits can change what it answers.
///
/// ```
/// let options = grundy::Options::new().threads(1).limit(1_000_000);
/// ```
#[derive(Clone)]
pub struct Options {
    pub(crate) threads: usize,
    pub(crate) vector_bits: u32,
    pub(crate) limit: Option<u64>,
    pub(crate) max_memory: u64,
    pub(crate) max_positions: u64,
    pub(crate) store: Option<PathBuf>,
    cancel: Option<Arc<AtomicBool>>,
    observer: Option<Observer>,
}

/// What a long computation reports as it goes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Values are known for the first `done` heaps.
    #[non_exhaustive]
    Heaps {
        /// Heaps computed.
        done: u64,
        /// Heaps wanted. A search for a pattern may stop sooner.
        total: u64,
        /// The last heap with a rare value, if the game has rare values.
        last_rare: Option<u64>,
    },
    /// A search or a proof has looked at `done` positions or states.
    #[non_exhaustive]
    Positions {
        /// Positions looked at.
        done: u64,
    },
    /// Something went wrong and was mended, such as a damaged store.
    Warning(&'a str),
}

impl Options {
    /// All cores, no store and the default limits.
    pub fn new() -> Self {
        Self {
            threads: 0,
            vector_bits: u32::MAX,
            limit: None,
            max_memory: 4 << 30,
            max_positions: 20_000_000,
            store: None,
            cancel: None,
            observer: None,
        }
    }

    /// Uses at most this many threads, and never more than there are cores. 0 means all cores.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Uses vector instructions of at most this many bits. By default the processor's widest are used.
    pub fn vector_bits(self, vector_bits: u32) -> Self {
        Self {
            vector_bits,
            ..self
        }
    }

    /// Computes values up to this heap at most.
    ///
    /// By default a table may have 2^40 heaps. Positions and patterns get the largest power of two, at most 2^25,
    /// that costs a few seconds for the game at hand, as estimated from its values alone.
    pub fn limit(self, heap: u64) -> Self {
        Self {
            limit: Some(heap),
            ..self
        }
    }

    /// Holds about this many bytes of values or searched positions at most. The default is 4 GiB.
    pub fn max_memory(self, bytes: u64) -> Self {
        Self {
            max_memory: bytes,
            ..self
        }
    }

    /// Lets the search of a strip that does not split into segments look at this many positions for one answer.
    /// A long position counts once for every 32 cells. The default is 20 million.
    pub fn max_positions(self, max_positions: u64) -> Self {
        Self {
            max_positions,
            ..self
        }
    }

    /// Saves values in this directory as they are computed, and reuses those that are there.
    pub fn store(self, directory: impl Into<PathBuf>) -> Self {
        Self {
            store: Some(directory.into()),
            ..self
        }
    }

    /// Stops with [`ErrorKind::Interrupted`] soon after `flag` is set.
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self {
            cancel: Some(flag),
            ..self
        }
    }

    /// Calls `observer` several times a second during long work, on the thread that called the solver.
    pub fn observe(self, observer: impl Fn(&Event<'_>) + Send + Sync + 'static) -> Self {
        Self {
            observer: Some(Arc::new(observer)),
            ..self
        }
    }

    /// Reports `event`, and fails if the run was cancelled.
    pub(crate) fn report(&self, event: Event<'_>) -> Result<()> {
        if let Some(observer) = &self.observer {
            observer(&event);
        }
        match &self.cancel {
            Some(flag) if flag.load(Ordering::Relaxed) => {
                Err(Error::new(ErrorKind::Interrupted, "interrupted"))
            }
            _ => Ok(()),
        }
    }

    /// The number of threads to start. Workers wait for each other, so one without a core would hold up the rest.
    pub(crate) fn workers(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        match self.threads {
            0 => cores(),
            1 => 1,
            threads => threads.min(cores()),
        }
    }

    /// Fails if `what` needs more than the memory limit.
    pub(crate) fn afford(&self, bytes: u64, what: impl FnOnce() -> String) -> Result<()> {
        if bytes <= self.max_memory {
            return Ok(());
        }
        let (needed, allowed) = (bytes.div_ceil(1 << 20), self.max_memory >> 20);
        Err(Error::limit(format!(
            "{} would take about {needed} MiB, past the memory limit of {allowed} MiB; raise it with --max-memory",
            what()
        )))
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("threads", &self.threads)
            .field("limit", &self.limit)
            .field("max_memory", &self.max_memory)
            .field("max_positions", &self.max_positions)
            .field("store", &self.store)
            .finish_non_exhaustive()
    }
}
