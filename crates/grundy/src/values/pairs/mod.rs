//! The tuned kernels, for systems whose moves take a bounded number of tokens and leave at most two heaps.
//!
//! This module picks between [`guess`] and [`dense`] from the values so far, a short run of heaps at a time, and can
//! drop the middle of the table once rare values have died out. `docs/algorithms.md` says why all of it is exact.

mod census;
mod dense;
mod guess;
mod lanes;
mod probes;
mod relay;
mod sieve;
mod sweep;
mod witness;

use fearless_simd::{Level, dispatch};

use self::census::{Census, Mask};
use super::Tuning;
use crate::rules::heaps::{HeapSystem, Leaves};

/// The most tokens that a move may take here. Distances must fit 16 bits beside the reach of the witnesses.
const MAX_TAKE: u64 = 1 << 14;

/// One kind's moves, for heaps above the most that a move takes.
#[derive(Clone, Default)]
struct Moves {
    singles: Vec<Single>,
    splits: Vec<Split>,
    max_take: usize,
}

/// A move that leaves one heap.
#[derive(Clone, Copy)]
struct Single {
    take: usize,
    kind: usize,
    xor: u16,
}

/// A move that leaves a small heap and a large one, of these kinds in that order.
#[derive(Clone, Copy)]
struct Split {
    take: usize,
    kinds: [usize; 2],
    unequal: bool,
}

impl Split {
    /// The largest that the small part of `heap` can be.
    #[inline(always)]
    fn last_small(&self, heap: usize) -> usize {
        (heap - self.take - usize::from(self.unequal)) / 2
    }
}

/// The terms of one run of a kernel.
struct Run {
    end: usize,
    /// The largest small part whose partner is held, or `usize::MAX` for a whole table.
    depth: usize,
    workers: usize,
    level: Level,
}

/// A value could not be established from the part of the table that is held.
pub(super) struct NeedsHistory;

/// A table that the tuned kernels extend.
#[derive(Clone)]
pub(super) struct PairTable {
    moves: Vec<Moves>,
    columns: Vec<Vec<u16>>,
    /// The or of every value, and of every constant in a move.
    bits: u16,
    /// The or of the values that have been dropped.
    dropped_bits: u16,
    /// Only for one kind of heap.
    census: Option<Census>,
    planes: Vec<dense::Planes>,
    scratch: guess::Scratch,
    /// Guessing resumes at this length, after it has failed.
    guess_from: usize,
    /// How many heaps are kept at the start, and how many after them have been dropped (an even number).
    window: usize,
    dropped: u64,
}

impl PairTable {
    /// The first heap that these kernels can compute, if they serve `system` at all.
    pub fn start(system: &HeapSystem) -> Option<usize> {
        let serves = |m: &crate::rules::heaps::HeapMove| match m.leaves {
            Leaves::Nothing | Leaves::One(_) => m.xor < 1 << 14,
            Leaves::Two { .. } => m.xor == 0,
            Leaves::Many(_) => false,
        };
        let splits = system
            .moves()
            .any(|m| matches!(m.leaves, Leaves::Two { .. }));
        let max_take = system
            .max_take()
            .filter(|&take| take <= MAX_TAKE && splits && system.moves().all(serves))?;
        Some(system.opening().max(max_take + 64) as usize)
    }

    /// Continues `columns`, which reach [`Self::start`] and whose values are below 2^15.
    pub fn new(system: &HeapSystem, columns: &[Vec<u32>]) -> Self {
        let max_take = system.max_take().unwrap_or(0) as usize;
        let mut moves = vec![
            Moves {
                max_take,
                ..Moves::default()
            };
            columns.len()
        ];
        for (moves, kind) in moves.iter_mut().zip(&system.kinds) {
            for (m, take) in kind
                .moves
                .iter()
                .flat_map(|m| m.takes.up_to(MAX_TAKE).map(move |take| (m, take as usize)))
            {
                match m.leaves {
                    Leaves::One(kind) => moves.singles.push(Single {
                        take,
                        kind,
                        xor: m.xor as u16,
                    }),
                    Leaves::Two {
                        kinds: [a, b],
                        unequal,
                    } => {
                        moves.splits.push(Split {
                            take,
                            kinds: [a, b],
                            unequal,
                        });
                        moves.splits.extend((a != b).then_some(Split {
                            take,
                            kinds: [b, a],
                            unequal,
                        }));
                    }
                    Leaves::Nothing | Leaves::Many(_) => {}
                }
            }
        }
        let constants = moves
            .iter()
            .flat_map(|moves| &moves.singles)
            .fold(0, |all, single| all | single.xor);
        let mut table = Self {
            moves,
            columns: vec![Vec::new(); columns.len()],
            bits: constants,
            dropped_bits: 0,
            census: (columns.len() == 1).then(Census::new),
            planes: vec![dense::Planes::default(); columns.len()],
            scratch: guess::Scratch::default(),
            guess_from: 0,
            window: 0,
            dropped: 0,
        };
        columns
            .iter()
            .enumerate()
            .for_each(|(kind, values)| table.push(kind, values));
        table
    }

    /// Appends values that are known from elsewhere, all below 2^15.
    pub fn push(&mut self, kind: usize, values: &[u32]) {
        self.columns[kind].extend(values.iter().map(|&value| value as u16));
        self.bits |= values.iter().fold(0, |all, value| all | value) as u16;
    }

    pub fn len(&self) -> u64 {
        self.held() as u64 + self.dropped
    }

    /// How many heaps are in memory.
    pub fn held(&self) -> usize {
        self.columns[0].len()
    }

    /// The least power of two that no option can reach.
    fn top(&self) -> usize {
        (usize::from(self.bits) + 1).next_power_of_two()
    }

    /// A power of two, at least 128, above every option.
    pub fn range(&self) -> usize {
        self.top().max(128)
    }

    /// The first heap of the unbroken stretch at the table's end, and that stretch.
    pub fn tail(&self, kind: usize) -> (u64, &[u16]) {
        (
            self.dropped + self.window as u64,
            &self.columns[kind][self.window..],
        )
    }

    pub fn last_rare(&self) -> Option<u64> {
        self.census.as_ref().map(|census| census.last_rare() as u64)
    }

    /// Brings the census up to date. The mask is chosen afresh as the table grows, while rare values keep coming.
    fn count(&mut self, level: Level) -> Result<(), NeedsHistory> {
        let range = self.range();
        let Some(census) = &mut self.census else {
            return Ok(());
        };
        let (values, before) = (&self.columns[0], census.rare.len());
        let grown = self.dropped == 0 && values.len() > census.chosen_at + census.chosen_at / 4;
        dispatch!(level, _ => census.mask.find_rare(values, census.counted, &mut census.rare));
        // The first value with a new top bit can be made common, by a bit of the mask that no earlier value has.
        while let Some(&heap) = census
            .rare
            .get(before)
            .filter(|&&heap| values[heap].is_power_of_two())
            && values[heap]
                > (self.dropped_bits | or(&values[..heap])).max(census.mask.lowest_bit())
        {
            census.mask.bits ^= values[heap];
            census.rare.truncate(before);
            dispatch!(level, _ => census.mask.find_rare(values, heap, &mut census.rare));
        }
        if grown && census.last_rare() >= census.chosen_at {
            let mask = Mask::best(values, range, take_parity(&self.moves[0]));
            if mask != census.mask {
                census.mask = mask;
                census.rare.clear();
                dispatch!(level, _ => mask.find_rare(values, 0, &mut census.rare));
            }
            census.chosen_at = values.len();
        }
        census.counted = values.len();
        if self.dropped > 0 && census.rare.len() > before {
            Err(NeedsHistory)
        } else {
            Ok(())
        }
    }

    /// The best mask for the first `len` heaps. Rare heaps crowd the start of a table, so a million of them decide.
    pub fn mask_within(&self, len: usize) -> Option<Mask> {
        self.census.as_ref()?;
        let sample = &self.columns[0][..len.min(1 << 20)];
        let range = (usize::from(or(sample) | 127) + 1).next_power_of_two();
        Some(Mask::best(sample, range, take_parity(&self.moves[0])))
    }

    /// The number of rare heaps among the first `len`, under the best mask for those, and the last of them.
    pub fn rare_within(&self, len: usize, level: Level) -> Option<(usize, usize)> {
        let (mask, mut rare) = (self.mask_within(len)?, Vec::new());
        dispatch!(level, _ => mask.find_rare(&self.columns[0][..len], 0, &mut rare));
        Some((rare.len(), rare.last().copied().unwrap_or(0)))
    }

    /// A plan for guessing, if that is likely to beat a sweep that costs `sweep` cycles a heap.
    fn guess_plan(&self, sweep: f64) -> Option<guess::Plan> {
        let (census, start) = (self.census.as_ref()?, self.held());
        let recent = census.rare_from(start - start / 4);
        if recent >= 8
            || start
                < self
                    .guess_from
                    .max(census.last_rare() + self.moves[0].max_take + 32)
        {
            return None;
        }
        let plan = guess::Plan::new(&self.moves[0], census, &self.columns[0], self.range());
        // Each new rare value wastes about a unit of guesses, which the heaps before it have to repay.
        let gap = start / 4 / (recent + 1);
        (plan.cost * (probes::UNIT as f64 / gap as f64).max(1.0) < sweep).then_some(plan)
    }

    /// Computes a run of heaps, up to length `end` at most.
    pub fn extend(&mut self, end: u64, tuning: &Tuning) -> Result<(), NeedsHistory> {
        self.count(tuning.level)?;
        let start = self.held();
        let depth = if self.dropped > 0 {
            self.window - 1
        } else {
            usize::MAX
        };
        let mut run = Run {
            end: (end - self.dropped) as usize,
            depth,
            workers: tuning.workers,
            level: tuning.level,
        };
        let dense = dense::Plan::new(&self.moves, self.census.as_ref(), start, self.top(), &run);
        let mut limit = |cost: f64, most: usize| {
            run.end = run
                .end
                .min(start + ((tuning.run_cycles / cost) as usize).max(256).min(most));
            run.workers = if cost * (run.end - start) as f64 > tuning.thread_cycles {
                run.workers
            } else {
                1
            };
        };
        match (self.guess_plan(dense.cost), &mut self.census) {
            (Some(plan), Some(census)) => {
                limit(plan.cost, start.min(1 << 20));
                // Only one kernel's copy of the table is kept. They change places a few times for each doubling.
                self.planes[0] = dense::Planes::default();
                guess::extend(
                    &plan,
                    &self.moves[0],
                    &mut self.columns[0],
                    &mut self.scratch,
                    &run,
                );
                census.counted = self.columns[0].len();
                if census.counted < run.end {
                    self.guess_from = census.counted + 256;
                }
            }
            (_, census) => {
                let most = if start < self.guess_from {
                    self.guess_from - start
                } else {
                    start / 8
                };
                limit(dense.cost, most.max(32).min(start - 2));
                self.scratch.drop_indices();
                dense::extend(
                    &dense,
                    &self.moves,
                    &mut self.columns,
                    &mut self.planes,
                    census.as_ref(),
                    &run,
                );
                let widened = self
                    .columns
                    .iter()
                    .any(|values| values[values.len() - 1] > self.bits);
                if !widened && self.held() < run.end {
                    return Err(NeedsHistory);
                }
            }
        }
        self.bits = self
            .columns
            .iter()
            .fold(self.bits, |bits, values| bits | or(&values[start..]));
        Ok(())
    }

    /// How many heaps at the table's end each new value depends on, once the middle has been dropped.
    pub fn span(&self) -> Option<usize> {
        (self.dropped > 0).then(|| self.window + self.moves[0].max_take + 128)
    }

    /// Drops heaps from the middle, keeping those from `keep` on, if that is worth it and rare values have died out.
    /// `window` is the least number of heaps to keep at each end.
    pub fn slide(&mut self, keep: u64, window: usize, level: Level) -> Result<(), NeedsHistory> {
        let held = self.held();
        if held < 4 * window.max(self.window) {
            return Ok(());
        }
        self.count(level)?;
        let Some(census) = &mut self.census else {
            return Ok(());
        };
        let window = if self.dropped > 0 {
            self.window
        } else {
            window.max(2 * census.last_rare()).max(1 << 14)
        };
        let span = window + self.moves[0].max_take + 128;
        let end = held
            .saturating_sub(span)
            .min((keep - self.dropped) as usize);
        if end >= 2 * window {
            let count = (end - window) & !1;
            self.dropped_bits |= or(&self.columns[0][window..window + count]);
            self.columns[0].drain(window..window + count);
            self.columns[0].shrink_to(4 * window + (2 << 20));
            self.planes[0] = dense::Planes::default();
            self.scratch.drop_indices();
            self.guess_from = self.guess_from.saturating_sub(count);
            (self.window, self.dropped, census.counted) =
                (window, self.dropped + count as u64, held - count);
        }
        Ok(())
    }
}

fn or(values: &[u16]) -> u16 {
    values.iter().fold(0, |all, value| all | value)
}

/// The parity of the tokens that the splits take, if they all agree. Only then may a mask fold in the heap's parity.
fn take_parity(moves: &Moves) -> Option<u16> {
    let parity = moves.splits.first()?.take % 2;
    moves
        .splits
        .iter()
        .all(|split| split.take % 2 == parity)
        .then_some(parity as u16)
}
