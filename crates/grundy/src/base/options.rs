//! The user's settings: limits, threads, the store, progress and cancellation.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::budget::{Budget, Event};
use super::common::Common;
use super::error::{Error, Limit, Result};
use super::quote::printable_message;
use super::search_settings::SearchSettings;
use super::size::MAX_SIZE;

/// Without a limit, a table may reach this heap. The fastest games take hours to get there.
const DEFAULT_TABLE_LIMIT: u64 = 1 << 40;

/// How a [`Solver`](crate::Solver) works. Only the limits and [`Self::conjecture`] can change
/// what it answers.
///
/// ```
/// let options = grundy::Options::new().threads(1).limit(1_000_000);
/// ```
#[derive(Clone)]
pub struct Options {
    /// 0 for all cores.
    threads: usize,
    pub(crate) vector_bits: u32,
    pub(crate) limit: Option<u64>,
    pub(crate) conjecture: bool,
    pub(crate) store: Option<PathBuf>,
    /// The list of the store's files that solvers with these options have open.
    pub(crate) open_files: Common,
    pub(crate) budget: Budget,
    pub(crate) search: SearchSettings,
}

impl Options {
    /// All cores, no store and the default limits.
    pub fn new() -> Self {
        Self {
            threads: 0,
            vector_bits: u32::MAX,
            limit: None,
            conjecture: false,
            store: None,
            open_files: Common::default(),
            budget: Budget::default(),
            search: SearchSettings::default(),
        }
    }

    /// Uses at most this many threads, and never more than there are cores. 0 means all cores.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Uses vector instructions of at most this many bits. By default the processor's widest are
    /// used.
    pub fn vector_bits(mut self, vector_bits: u32) -> Self {
        self.vector_bits = vector_bits;
        self
    }

    /// Computes values up to this heap at most.
    ///
    /// By default a table may have 2^40 heaps. Positions and patterns get the largest power of two,
    /// at most 2^25, that costs about ten seconds for the game at hand, as estimated from its
    /// values alone.
    pub fn limit(mut self, heap: u64) -> Self {
        // No size is larger, and sums of a few such sizes still fit 64 bits.
        self.limit = Some(heap.min(MAX_SIZE));
        self
    }

    /// Whether a position that is past the limit on sizes or positions may be answered from a
    /// conjectured period or a [`Law`](crate::Law). Its parts must be heaps, empty strips or
    /// positions of numbers, in normal play. Such an answer is marked as
    /// [`conjectured`](crate::Answer::conjectured).
    ///
    /// ```
    /// use grundy::{Game, Options, Outcome, Solver};
    ///
    /// let game = Game::new("sub:1,primes")?;
    /// let options = Options::new().limit(100).conjecture(true);
    /// let answer = Solver::with_options(&game, &options).solve(&game.position(["1e18"])?, 0)?;
    /// assert!(answer.conjectured && answer.outcome == Outcome::Loss);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn conjecture(mut self, conjecture: bool) -> Self {
        self.conjecture = conjecture;
        self
    }

    /// Lets each solver hold about this many bytes in all: its values, searched positions, proofs,
    /// boards and listed moves. The default is 4 GiB.
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.budget.max_memory = bytes;
        self
    }

    /// The same settings for a solver beside which the program holds `bytes` more of its own. They
    /// count against the memory limit, and it fails if they are more than [`Self::memory_left`].
    /// `what` names their use, for the message.
    ///
    /// ```
    /// let options = grundy::Options::new().max_memory(1 << 30);
    /// let reduced = options.beside(1 << 29, "the input")?;
    /// assert_eq!(reduced.memory_left(), options.memory_left() - (1 << 29));
    /// assert!(reduced.beside(1 << 30, "the output").is_err());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(hidden)]
    pub fn beside(&self, bytes: u64, what: &str) -> Result<Self> {
        Ok(Self {
            budget: self.budget.beside(bytes, what)?,
            ..self.clone()
        })
    }

    /// The bytes that a solver, and whatever else is held [beside](Self::beside) it, may take. At
    /// first that is a little more than the memory limit.
    #[doc(hidden)]
    pub fn memory_left(&self) -> u64 {
        self.budget.memory_left()
    }

    /// Lets a search look at this many positions for one answer: a [`Search`](crate::Search), a
    /// [`PackedSearch`](crate::PackedSearch), any in misère play, or that of a grid, a graph,
    /// numbers or a strip that does not split into segments. A large position counts as several.
    /// The default is 20 million.
    pub fn max_positions(mut self, max_positions: u64) -> Self {
        self.budget.max_positions = max_positions;
        self
    }

    /// Saves values in this directory as they are computed, and reuses those that are there.
    ///
    /// Solvers that are made from these options, or from clones of them, share a game's file. While
    /// one has it open, a solver with any other options is refused, as another process would be.
    pub fn store(mut self, directory: impl Into<PathBuf>) -> Self {
        self.store = Some(directory.into());
        self
    }

    /// Stops with [`ErrorKind::Interrupted`](crate::ErrorKind::Interrupted) soon after `flag` is
    /// set.
    pub fn cancel_on(mut self, flag: Arc<AtomicBool>) -> Self {
        self.budget.cancel = Some(flag);
        self
    }

    /// Calls `observer` several times a second during long work, on the thread that called the
    /// solver.
    pub fn observe(mut self, observer: impl Fn(&Event<'_>) + Send + Sync + 'static) -> Self {
        self.budget.observer = Some(Arc::new(move |event| {
            // A warning may quote a user's text, such as a file's name.
            if let Event::Warning(warning) = event {
                observer(&Event::Warning(&printable_message(warning)));
            } else {
                observer(event);
            }
        }));
        self
    }

    /// The default options, but for how the search runs.
    #[cfg(test)]
    pub(crate) fn searching(search: SearchSettings) -> Self {
        Self {
            search,
            ..Self::new()
        }
    }

    /// The same settings for one solver, whose memory is counted apart from any other's.
    pub(crate) fn for_one_solver(&self) -> Self {
        Self {
            budget: self.budget.separate(),
            ..self.clone()
        }
    }

    /// The last size of a table that was asked for outright, as by `table` or a certificate.
    pub(crate) fn table_limit(&self) -> u64 {
        self.limit.unwrap_or(DEFAULT_TABLE_LIMIT)
    }

    /// Fails if a table up to size `last` is past [`Self::table_limit`].
    pub(crate) fn allow_table(&self, last: u64) -> Result<()> {
        let limit = self.table_limit();
        if last > limit {
            let message = format!("a table to {last} is past the limit of {limit}");
            return Err(Error::past(Limit::Size, message));
        }
        Ok(())
    }

    /// The number of threads to start. Workers wait for each other, so one without a core would
    /// hold up the rest.
    pub(crate) fn workers(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        match self.threads {
            0 => cores(),
            1 => 1,
            threads => threads.min(cores()),
        }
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
            .field("max_memory", &self.budget.max_memory)
            .field("max_positions", &self.budget.max_positions)
            .field("conjecture", &self.conjecture)
            .field("store", &self.store)
            .finish_non_exhaustive()
    }
}
