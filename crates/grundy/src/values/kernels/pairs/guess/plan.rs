//! How a stint of guesses is laid out, and what it will cost.
//!
//! A heap's *guess* is the least common value that no pair with a rare heap gives. Each rare heap
//! is a *source* of one such option for every later heap. Common values are numbered by their
//! *index*, and a heap's options are bits in a few *words*, one bit for each index.

use std::cmp::Reverse;

use super::bitsets::UNIT;
use super::lanes::{LANES, Source, WORD_BITS};
use crate::base::ToUsize;
use crate::values::kernels::pairs::columns::NarrowColumns;
use crate::values::kernels::pairs::mask::Mask;

/// The numbers of words for a heap's options for which the kernel is compiled. Each adds to the
/// time of a build, so the larger and less usual ones are further apart.
const WORD_COUNTS: [usize; 8] = [1, 2, 3, 4, 5, 6, 8, 12];

/// The most recent values that show which indices are frequent. That is some tens for each index,
/// and takes a few microseconds to count.
const FREQUENCY_SAMPLE: usize = 1 << 14;

// The cost model, in cycles. It decides only which kernel runs and with how many words.

/// Gathering one source into one word of one heap, measured with AVX-512.
const GATHER_CYCLES: f64 = 0.05;

/// Settling and proving one word of one heap.
const WORD_CYCLES: f64 = 20.0;

/// A heap whose guess is past the last word is guessed again, one source at a time. This is for
/// each source and split.
const SLOW_SOURCE_CYCLES: f64 = 2.0;

/// The same heap's way into the slow path and out of it.
const SLOW_HEAP_CYCLES: f64 = 100.0;

/// The work in a short batch: enough to outlast handing the turn from one core to another.
const SHORT_BATCH_CYCLES: f64 = 20_000.0;

/// The fewest heaps in a batch, which has to gather one extra step of lanes.
const SHORTEST_BATCH: usize = 4 * LANES;

/// A rare heap gives one [`Source`] for each split. Splits that take similar numbers of tokens give
/// the same options a few heaps apart, so those are gathered once and shared.
pub(super) struct GuessPlan {
    pub mask: Mask,
    /// Sources of the split that takes the fewest tokens, farthest first. None is within [`LANES`]
    /// heaps.
    pub shared: Vec<Source>,
    /// Each split that shares them sees those options this many heaps late.
    pub lags: Vec<usize>,
    /// The other sources, farthest first.
    pub own: Vec<Source>,
    /// The words that hold a heap's options. One of [`WORD_COUNTS`].
    pub words: usize,
    /// How often each index occurred lately. Its length, a power of two, bounds the indices.
    pub frequency: Vec<u32>,
    pub cycles_per_heap: f64,
}

impl GuessPlan {
    /// `None` for a system with several kinds of heap, which has no census.
    pub fn new(storage: &NarrowColumns) -> Option<Self> {
        let census = storage.census.as_ref()?;
        let values = &storage.values[0];
        let mut plan = Self {
            mask: census.mask,
            shared: Vec::new(),
            lags: Vec::new(),
            own: Vec::new(),
            words: WORD_COUNTS[0],
            frequency: vec![0; storage.range() / 2],
            cycles_per_heap: f64::INFINITY,
        };
        plan.list_sources(storage, &census.rare);
        let sample_len = (values.len() / 2).min(FREQUENCY_SAMPLE);
        for &value in &values[values.len() - sample_len..] {
            plan.frequency[usize::from(plan.mask.index(value))] += 1;
        }
        plan.choose_words(sample_len);
        Some(plan)
    }

    fn list_sources(&mut self, storage: &NarrowColumns, rare_heaps: &[usize]) {
        let moves = &storage.moves[0];
        let mask = self.mask;
        let source = |back: usize, xor: u16| Source {
            back: back as u32,
            xor: mask.index(xor).into(),
        };
        let takes = || moves.splits.iter().map(|split| split.take);
        let least_take = takes().min().unwrap_or(0);
        let shares = |take: usize| take - least_take <= LANES;
        let sharing_takes = takes().filter(|&take| shares(take));
        self.lags = sharing_takes.map(|take| take - least_take).collect();

        for single in &moves.singles {
            if mask.keeps_common(single.xor, single.take) {
                self.own.push(source(single.take, single.xor));
            }
        }
        for &heap in rare_heaps.iter().rev() {
            let value = storage.values[0][heap];
            let is_shared = least_take + heap >= LANES;
            if is_shared {
                self.shared.push(source(least_take + heap, value));
            }
            for take in takes().filter(|&take| !is_shared || !shares(take)) {
                self.own.push(source(take + heap, value));
            }
        }
        self.own.sort_unstable_by_key(|&source| Reverse(source));
        self.own.dedup();
    }

    /// More words slow every heap down, and fewer send more heaps down the slow path.
    fn choose_words(&mut self, sample_len: usize) {
        let sources = (self.shared.len() + self.own.len() + LANES) as f64;
        let slow_cycles = sources * SLOW_SOURCE_CYCLES * self.lags.len() as f64 + SLOW_HEAP_CYCLES;
        let mut least_cycles = f64::INFINITY;
        for words in WORD_COUNTS {
            let past_last_word: u32 = self.frequency.iter().skip(WORD_BITS * words).sum();
            let slow_share = f64::from(past_last_word) / sample_len as f64;
            let cycles = sources * words as f64 * GATHER_CYCLES + slow_share * slow_cycles;
            if cycles < least_cycles {
                least_cycles = cycles;
                self.words = words;
            }
        }
        self.cycles_per_heap = least_cycles + WORD_CYCLES * self.words as f64;
    }

    /// How many indices there are.
    pub fn index_count(&self) -> usize {
        self.frequency.len()
    }

    /// The most heaps that any source looks back.
    pub fn farthest_source(&self) -> usize {
        let sources = self.shared.iter().chain(&self.own);
        sources.map(|source| source.back()).max().unwrap_or(0)
    }

    /// The heaps that a worker guesses in one turn. It divides [`UNIT`].
    ///
    /// Sources within a few batches can only be gathered in the turn, while the other threads wait,
    /// so a batch should be short. But if hardly any work lies further back, nothing is gained by
    /// that, and the threads do best to guess and prove whole units by turns.
    pub fn batch_len(&self) -> usize {
        let short = ((SHORT_BATCH_CYCLES / self.cycles_per_heap) as u64).to_usize();
        let short = short.next_power_of_two().clamp(SHORTEST_BATCH, UNIT);
        let is_far = |source: &Source| source.back() > 2 * short;
        let far_sources = self.shared.partition_point(is_far);
        let far_cycles = (far_sources * self.words) as f64 * GATHER_CYCLES;
        if far_cycles < self.cycles_per_heap / 4.0 {
            UNIT
        } else {
            short
        }
    }

    /// The guess at `slot`, however large, where `index_at` gives the indices before it.
    #[cold]
    pub fn guess_slowly(&self, slot: usize, index_at: impl Fn(usize) -> u16) -> u16 {
        let count = self.index_count();
        // The last flag takes every option that is out of range.
        let mut seen = vec![false; count + 1];
        let mut mark = |source: &Source, lag: usize| {
            let index = u32::from(index_at(slot - source.back() - lag));
            seen[(index ^ source.xor).to_usize().min(count)] = true;
        };
        for &lag in &self.lags {
            for source in &self.shared {
                mark(source, lag);
            }
        }
        for source in &self.own {
            mark(source, 0);
        }
        seen[..count].iter().take_while(|&&flag| flag).count() as u16
    }
}
