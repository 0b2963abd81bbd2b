//! How a stint of guesses is laid out, and what it will cost.
//!
//! A heap's *guess* is the least common value that no pair with a rare heap gives. Each rare heap
//! is a *source* of one such option for every later heap. Common values are numbered by their
//! *index*, and options are gathered in *rows* of 16 indices. Guesses are proved a *unit* at a
//! time.

use super::pages::PAGE_INDICES;
use super::probes::STRIPE;
use super::sources::{BLOCK, ROW_INDICES, STEP, Sources};
use crate::base::ToUsize;
use crate::values::kernels::pairs::census::Census;
use crate::values::kernels::pairs::columns::NarrowColumns;
use crate::values::kernels::pairs::mask::Mask;

/// Splits share their sources if their takes differ by at most this. Each batch gives up as many
/// heaps for it.
const LONGEST_LAG: usize = 16;

/// The options of near sources take room with the square of the indices: 19 MB with this many.
const MOST_INDICES: usize = 16 * PAGE_INDICES;

/// The pages may take this much for each heap of the table, and [`SPARE_PAGE_BYTES`] in all beyond.
const PAGE_BYTES_PER_HEAP: usize = 4;
const SPARE_PAGE_BYTES: usize = 8 << 20;

/// With a rare heap past this, guessing is left to the sweep. Distances and slots then fit 32 bits.
const LAST_RARE_HEAP: usize = 1 << 30;

/// The most heaps in a unit. Their bitsets, and those of the heaps before them, should stay in the
/// second-level cache. Its stripes start on a byte, up to 8 heaps before it.
pub(super) const LONGEST_UNIT: usize = 4 * STRIPE - 8;

/// The last steps that show how many rows a step needs.
const SAMPLED_STEPS: usize = 64;

/// The last rare heaps that show how soon the next will come.
const SAMPLED_RARE_HEAPS: usize = 8;

/// The work in a short batch: enough to outlast handing the turn from one core to another.
const SHORT_BATCH_CYCLES: f64 = 50_000.0;

// The cost model, in cycles with AVX2. It decides only which kernel runs, and how it is laid out.

/// Gathering one source into one row of one heap.
const GATHER_CYCLES: f64 = 0.055;

/// A row that is gathered for one step alone costs this many times as much, for each split.
const EXTRA_ROW_COST: f64 = 1.4;

/// Settling one row of one heap.
const ROW_CYCLES: f64 = 10.0;

/// Proving one heap, for the square of its rows. Each rare value needs probes, and the more values
/// there are, the fewer heaps a probe hits.
const PROOF_CYCLES: f64 = 4.0;

/// Learning those probes, for the cube of the rows, since each also takes longer to find.
const LEARNING_CYCLES: f64 = 50_000.0;

/// Setting up a stint, for each row and for each source.
const ROW_SETUP_CYCLES: f64 = 20_000.0;
const SOURCE_SETUP_CYCLES: f64 = 20.0;

/// Scanning one pair, as is done for all the pairs of a heap with a rare value.
pub(super) const SCAN_CYCLES: f64 = 0.1;

/// What the next heaps should be like, going by the last ones.
pub(super) struct GuessEstimate {
    /// The rows that are gathered for every heap. A step that needs more gathers them by itself.
    rows: usize,
    /// The heaps until the next rare one.
    pub rare_interval: usize,
    /// While no rare heap comes.
    pub cycles_per_heap: f64,
    /// What a rare heap costs, besides the guesses that it spoils.
    restart_cycles: f64,
    /// Each heap's share of what one worker spends on learning, if the table grows as much again.
    learning_cycles: f64,
}

/// A rare heap gives one source for each split. Splits that take similar numbers of tokens give the
/// same options a few heaps apart, so those are gathered once and shared.
pub(super) struct GuessPlan {
    pub mask: Mask,
    /// Sources of the split that takes the fewest tokens. None is within a step.
    pub shared: Sources,
    /// Each split that shares them sees those options this many heaps late. Ascending, from 0.
    pub lags: Vec<usize>,
    /// All other sources.
    pub own: Sources,
    /// Those of them that look back less than a step: how far, and the index that they xor with.
    pub near: Vec<(usize, u16)>,
    /// A move that leaves one heap may turn a rare value into a common one. These are the options
    /// that the last rare heaps give so: how many heaps into the stint, and the index.
    pub from_rare_singles: Vec<(usize, usize)>,
    /// The slot of the stint's first heap.
    pub first_slot: usize,
    /// A power of two that bounds the indices.
    pub index_count: usize,
    /// See [`GuessEstimate::rows`].
    pub rows: usize,
    /// The heaps that a worker guesses in one turn.
    pub batch: usize,
    /// Guesses are proved once there are this many.
    pub unit: usize,
}

impl GuessEstimate {
    /// `None` if guessing cannot serve, as for a system with several kinds of heap.
    pub fn new(storage: &NarrowColumns) -> Option<Self> {
        let census = storage.census.as_ref()?;
        if storage.range() / 2 > MOST_INDICES || census.last_rare() > LAST_RARE_HEAP {
            return None;
        }
        let held = storage.held();
        // A page has a byte for each heap that a source reads, and at times as many again.
        let page_bytes = page_count(storage).saturating_mul(held.min(2 * census.last_rare()));
        if page_bytes.saturating_sub(SPARE_PAGE_BYTES) / PAGE_BYTES_PER_HEAP > held {
            return None;
        }
        let moves = &storage.moves[0];
        let splits = moves.splits.len();
        let sharing = lags(storage).len();
        let near = census.rare.len() - census.rare_from(STEP);
        let sources = census.rare.len() * (1 + splits - sharing) + near * (sharing - 1);
        let row_cycles = (sources + moves.singles.len()) as f64 * GATHER_CYCLES;

        let needed = rows_needed(&storage.values[0], census.mask);
        let extra_cost = EXTRA_ROW_COST * sharing as f64;
        let cost_in_rows = |rows: usize| {
            let extra: usize = needed.iter().map(|step| step.saturating_sub(rows)).sum();
            rows as f64 + extra_cost * extra as f64 / needed.len() as f64
        };
        let choices = 1..=needed.iter().copied().max()?;
        let rows = choices.min_by(|&a, &b| cost_in_rows(a).total_cmp(&cost_in_rows(b)))?;
        let proof_cycles = (rows * rows) as f64 * PROOF_CYCLES;
        Some(Self {
            rows,
            rare_interval: rare_interval(census, held),
            cycles_per_heap: cost_in_rows(rows) * row_cycles
                + rows as f64 * ROW_CYCLES
                + proof_cycles,
            restart_cycles: rows as f64 * ROW_SETUP_CYCLES
                + sources as f64 * SOURCE_SETUP_CYCLES
                + (splits * held / 2) as f64 * SCAN_CYCLES,
            learning_cycles: rows.pow(3) as f64 * LEARNING_CYCLES / held as f64,
        })
    }

    /// The cycles for each heap, with its share of what rare heaps and learning cost.
    pub fn bid(&self, workers: usize) -> f64 {
        let spoilt_cycles = self.unit() as f64 * self.cycles_per_heap;
        let rare_cycles = (spoilt_cycles + self.restart_cycles) / self.rare_interval as f64;
        self.cycles_per_heap + rare_cycles + workers as f64 * self.learning_cycles
    }

    /// A rare heap spoils the rest of its unit, so units are short while those are frequent.
    fn unit(&self) -> usize {
        (self.rare_interval / 2).clamp(BLOCK, LONGEST_UNIT)
    }
}

pub(super) fn page_count(storage: &NarrowColumns) -> usize {
    (storage.range() / 2).div_ceil(PAGE_INDICES)
}

/// For each of the last steps of `values`, the rows up to its largest index.
fn rows_needed(values: &[u16], mask: Mask) -> Vec<usize> {
    let steps = values.as_rchunks::<STEP>().1.iter().rev();
    let largest = |step: &[u16; STEP]| step.iter().fold(0, |most, &value| value.max(most));
    let rows = |step| usize::from(mask.index(largest(step))) / ROW_INDICES + 1;
    steps.take(SAMPLED_STEPS).map(rows).collect()
}

/// The mean distance between the last few rare heaps, or that from the last if it is greater.
fn rare_interval(census: &Census, held: usize) -> usize {
    let earlier = census.rare.iter().nth_back(SAMPLED_RARE_HEAPS - 1);
    let mean = (held - earlier.unwrap_or(&0)) / SAMPLED_RARE_HEAPS;
    mean.max(held - census.last_rare())
}

fn least_take(storage: &NarrowColumns) -> usize {
    let takes = storage.moves[0].splits.iter().map(|split| split.take);
    takes.min().unwrap_or(0)
}

/// See [`GuessPlan::lags`].
fn lags(storage: &NarrowColumns) -> Vec<usize> {
    let least_take = least_take(storage);
    let splits = storage.moves[0].splits.iter();
    let mut lags: Vec<usize> = splits.map(|split| split.take - least_take).collect();
    lags.retain(|&lag| lag <= LONGEST_LAG);
    lags.sort_unstable();
    lags
}

impl GuessPlan {
    /// The plan for the heaps after `storage`, the first of which will have `first_slot`.
    pub fn new(
        storage: &NarrowColumns,
        census: &Census,
        estimate: &GuessEstimate,
        first_slot: usize,
    ) -> Self {
        let (moves, values, mask) = (&storage.moves[0], &storage.values[0], census.mask);
        let least_take = least_take(storage);
        let (mut shared, mut own, mut from_rare_singles) = (Vec::new(), Vec::new(), Vec::new());
        for single in &moves.singles {
            if mask.keeps_common(single.xor, single.take) {
                own.push((single.take, mask.index(single.xor)));
                continue;
            }
            let in_reach = |&&heap: &&usize| heap + single.take >= values.len();
            for &heap in census.rare.iter().rev().take_while(in_reach) {
                let index = usize::from(mask.index(values[heap] ^ single.xor));
                from_rare_singles.push((heap + single.take - values.len(), index));
            }
        }
        for &heap in &census.rare {
            let xor = mask.index(values[heap]);
            let is_shared = least_take + heap >= STEP;
            if is_shared {
                shared.push((least_take + heap, xor));
            }
            for split in &moves.splits {
                if !is_shared || split.take - least_take > LONGEST_LAG {
                    own.push((split.take + heap, xor));
                }
            }
        }
        let mut near = own.clone();
        near.retain(|&(back, _)| back < STEP);

        let lags = lags(storage);
        let batch = batch_len(census, estimate) - lags[lags.len() - 1];
        Self {
            mask,
            shared: Sources::new(shared),
            lags,
            near,
            own: Sources::new(own),
            from_rare_singles,
            first_slot,
            index_count: storage.range() / 2,
            rows: estimate.rows,
            batch,
            unit: (estimate.unit() / batch).max(1) * batch,
        }
    }

    #[inline(always)]
    pub fn last_lag(&self) -> usize {
        self.lags[self.lags.len() - 1]
    }
}

/// The heaps in the blocks of one batch.
///
/// Sources within a few batches can only be gathered in the turn, while the other threads wait, so
/// a batch should be short. But if hardly any work lies further back, nothing is gained by that,
/// and the threads do best to guess and prove whole units by turns.
fn batch_len(census: &Census, estimate: &GuessEstimate) -> usize {
    let short = ((SHORT_BATCH_CYCLES / estimate.cycles_per_heap) as u64).to_usize();
    let short = short.clamp(BLOCK, estimate.unit());
    let far_cycles = (census.rare_from(2 * short) * estimate.rows) as f64 * GATHER_CYCLES;
    let is_serial = far_cycles < estimate.cycles_per_heap / 4.0;
    let heaps = if is_serial { estimate.unit() } else { short };
    heaps / BLOCK * BLOCK
}
