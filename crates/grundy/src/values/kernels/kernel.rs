//! The trait behind which every kernel stands.

use fearless_simd::Level;

use super::crew::Crew;
use super::tuning::Tuning;
use crate::base::ToUsize;

/// The fewest heaps that a stint is planned for, however slow they are, so that setting it up stays
/// a small share of its work.
const SHORTEST_STINT: usize = 256;

/// The values of a heap system so far, in the form that some kernels work on.
pub(crate) trait Storage: Clone + Send + Sync + 'static {
    /// How many heaps have values.
    fn len(&self) -> u64;
}

/// One method of computing values into storage of type `S`.
///
/// Every value that a kernel leaves is established: all smaller values are options of the heap, and
/// this one is not. So which kernel runs, and for how long, changes nothing but the time taken.
pub(crate) trait Kernel<S: Storage>: Send + Sync {
    /// About how many cycles each of the next heaps would take. `None` if this method cannot work
    /// on them.
    fn bid(&self, storage: &S, terms: &Terms) -> Option<f64>;

    /// Appends values for one stint, which lasts about [`Tuning::stint_cycles`]. It may add none if
    /// its threads keep each other waiting, and then `crew` allows fewer for the next.
    fn run(&mut self, storage: &mut S, terms: &Terms, crew: &mut Crew) -> Ending;

    /// Frees whatever copy of the values it has made, since another kernel is running or the
    /// storage has dropped some of them.
    fn release(&mut self);

    /// The memory that it holds beyond what the storage accounts for.
    fn bytes(&self) -> u64;

    fn boxed_clone(&self) -> Box<dyn Kernel<S>>;
}

/// How a stint ended.
pub(crate) enum Ending {
    /// The kernel could go on from here.
    Done,
    /// It stopped at a heap that another kernel must compute.
    Declined,
    /// It stopped at a heap that needs values which the storage has dropped.
    NeedsHistory,
}

/// The next value cannot be established from the part of the table that is held.
pub(crate) struct NeedsHistory;

/// What the scheduler asks of the next stint.
pub(crate) struct Terms {
    /// It may add this many heaps at most.
    pub wanted: usize,
    /// If a kernel is sitting out, the number of heaps until it may bid again.
    pub rival_returns_in: Option<usize>,
    /// The threads that may be used, at least 1.
    pub workers: usize,
    pub tuning: Tuning,
}

/// The length of a stint, and what it runs on.
pub(crate) struct Stint {
    pub heaps: usize,
    pub workers: usize,
    /// See [`Tuning::rests_workers`].
    pub rests_workers: bool,
    pub level: Level,
}

impl Terms {
    /// A stint for heaps that cost `cycles_per_heap`, of which the kernel can take `most_heaps`.
    pub fn stint(&self, cycles_per_heap: f64, most_heaps: usize) -> Stint {
        let affordable = ((self.tuning.stint_cycles / cycles_per_heap) as u64).to_usize();
        let heaps = affordable.max(SHORTEST_STINT);
        let heaps = heaps.min(most_heaps).min(self.wanted);
        let repays_threads = cycles_per_heap * heaps as f64 > self.tuning.thread_cycles;
        Stint {
            heaps,
            workers: if repays_threads { self.workers } else { 1 },
            rests_workers: self.tuning.rests_workers,
            level: self.tuning.level,
        }
    }
}
