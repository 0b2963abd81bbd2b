//! The kernel for games with few rare heaps: guess each value from those alone, then have the guesses proved.
//!
//! A guess is the least common value that no move with a rare part gives. Common values are held as indices (see
//! [`Mask::index`]), so a heap's options fit `W` 32-bit words, and 16 consecutive heaps are worked on at once.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::census::{Census, Mask};
use super::lanes::{self, LANES, Source};
use super::probes::{Bitsets, UNIT};
use super::relay::{Log, Relay};
use super::witness::{self, Prover};
use super::{Moves, Run};

/// Stands for a rare or not yet known value. Its xor with any index is past every word.
pub(super) const NO_INDEX: u16 = 0x8000;

/// The word counts for which the kernel is compiled.
const WORDS: [usize; 8] = [1, 2, 3, 4, 5, 6, 8, 12];

/// Cycles for one source, one word and one heap, measured with AVX-512.
const SOURCE_COST: f64 = 0.05;

/// How a run of guesses is laid out.
pub(super) struct Plan {
    mask: Mask,
    /// Sources of the split that takes the fewest tokens, farthest first. None is within [`LANES`] heaps.
    shared: Vec<Source>,
    /// Each split sees the options from `shared` this many heaps late.
    lags: Vec<usize>,
    /// The other sources, farthest first.
    own: Vec<Source>,
    words: usize,
    /// How often each index occurred lately. Its length bounds the indices.
    frequency: Vec<u32>,
    /// Cycles a heap.
    pub cost: f64,
}

impl Plan {
    /// `range` is a power of two above every value. The last [`LANES`] heaps, and those a move away, must be common.
    pub fn new(moves: &Moves, census: &Census, values: &[u16], range: usize) -> Self {
        let mask = census.mask;
        let least_take = moves
            .splits
            .iter()
            .map(|split| split.take)
            .min()
            .unwrap_or(0);
        let mut lags: Vec<usize> = moves
            .splits
            .iter()
            .map(|split| split.take - least_take)
            .collect();
        lags.retain(|&lag| lag <= LANES);
        let source = |back: usize, xor: u16| Source {
            back: back as u32,
            xor: mask.index(xor).into(),
        };
        let singles = moves
            .singles
            .iter()
            .filter(|single| mask.keeps_common(single.xor, single.take));
        let mut own: Vec<Source> = singles
            .map(|single| source(single.take, single.xor))
            .collect();
        let mut shared = Vec::new();
        for &heap in census.rare.iter().rev() {
            let is_shared = least_take + heap >= LANES;
            shared.extend(is_shared.then(|| source(least_take + heap, values[heap])));
            let apart = moves
                .splits
                .iter()
                .filter(|split| !is_shared || split.take - least_take > LANES);
            own.extend(apart.map(|split| source(split.take + heap, values[heap])));
        }
        own.sort_unstable_by(|a, b| b.cmp(a));
        own.dedup();

        let sample = &values[values.len() - (values.len() / 2).min(1 << 14)..];
        let mut frequency = vec![0; range / 2];
        sample
            .iter()
            .for_each(|&value| frequency[usize::from(mask.index(value))] += 1);
        // A heap whose guess is past the last word walks the sources again, one at a time.
        let sources = (shared.len() + own.len() + LANES) as f64;
        let cost_with = |words: usize| {
            let past = frequency.iter().skip(32 * words).sum::<u32>() as f64 / sample.len() as f64;
            sources * (words as f64 * SOURCE_COST + past * 2.0 * lags.len() as f64) + past * 100.0
        };
        let words = WORDS
            .into_iter()
            .min_by(|&a, &b| cost_with(a).total_cmp(&cost_with(b)))
            .unwrap_or(1);
        let cost = cost_with(words) + 20.0 * words as f64;
        Self {
            mask,
            shared,
            lags,
            own,
            words,
            frequency,
            cost,
        }
    }

    /// The heaps that a worker guesses in one turn.
    ///
    /// Sources within a few batches can only be gathered in the turn, while the other threads wait, so a batch should be
    /// no longer than it takes to outlast the hand-over. But if hardly any work lies further back, nothing is gained by
    /// that, and the threads do best to guess and prove whole units by turns.
    fn batch(&self) -> usize {
        let short = ((20_000.0 / self.cost) as usize)
            .next_power_of_two()
            .clamp(64, UNIT);
        let far = self
            .shared
            .partition_point(|source| source.back as usize > 2 * short);
        if (far * self.words) as f64 * SOURCE_COST < self.cost / 4.0 {
            UNIT
        } else {
            short
        }
    }

    /// Every source, for each split that sees it.
    fn sources(&self) -> impl Iterator<Item = Source> {
        let late = |&lag: &usize| {
            self.shared.iter().map(move |s| Source {
                back: s.back + lag as u32,
                xor: s.xor,
            })
        };
        self.lags
            .iter()
            .flat_map(late)
            .chain(self.own.iter().copied())
    }
}

/// What guessing keeps from run to run.
#[derive(Clone, Default)]
pub(super) struct Scratch {
    indices: Vec<u16>,
    /// The mask of `indices`, and the length of the table that they end with.
    indexed: Option<(Mask, usize)>,
    witnesses: witness::Memory,
}

impl Scratch {
    pub fn drop_indices(&mut self) {
        (self.indices, self.indexed) = (Vec::new(), None);
    }

    /// Makes `indices` end with those of the last `history` values or more. After a late rare heap that is most of the
    /// table, so those of the last run are kept if they serve.
    fn index(&mut self, mask: Mask, values: &[u16], history: usize, level: Level) {
        let end = values.len();
        if self.indexed.take() == Some((mask, end))
            && (history..history + history / 8).contains(&self.indices.len())
        {
            return;
        }
        self.indices.clear();
        self.indices
            .resize(history.saturating_sub(end - 1), NO_INDEX);
        let first = end - history.min(end - 1);
        let index = |(&value, heap)| {
            if mask.is_common(value, heap) {
                mask.index(value)
            } else {
                NO_INDEX
            }
        };
        dispatch!(level, _ => self.indices.extend(values[first..].iter().zip(first..end).map(index)));
    }
}

/// Extends `values` towards `run.end`. It stops short at a heap whose value is not the guess, or could not be shown
/// to be. Every value that it leaves is proved.
pub(super) fn extend(
    plan: &Plan,
    moves: &Moves,
    values: &mut Vec<u16>,
    scratch: &mut Scratch,
    run: &Run,
) {
    let (start, mask) = (values.len(), plan.mask);
    let prover = Prover::new(
        moves,
        mask,
        values,
        &plan.frequency,
        &scratch.witnesses,
        run,
    );
    let farthest = plan
        .shared
        .iter()
        .chain(&plan.own)
        .map(|source| source.back as usize)
        .max()
        .unwrap_or(0);
    scratch.index(
        mask,
        values,
        farthest.max(prover.reach()) + 3 * LANES,
        run.level,
    );
    let history = scratch.indices.len();

    let batch = plan.batch();
    let relay = Relay::new(start..run.end, batch);
    {
        let shared = Shared {
            plan,
            prover: &prover,
            relay: &relay,
            values: Log::new(values, run.end - start),
            indices: Log::new(&mut scratch.indices, run.end - start),
            start,
            history,
            end: run.end,
        };
        match plan.words {
            1 => shared.run::<1>(run),
            2 => shared.run::<2>(run),
            3 => shared.run::<3>(run),
            4 => shared.run::<4>(run),
            5 => shared.run::<5>(run),
            6 => shared.run::<6>(run),
            8 => shared.run::<8>(run),
            _ => shared.run::<12>(run),
        }
    }
    values.truncate(relay.end());
    scratch.indexed = (relay.end() == run.end).then_some((mask, run.end));
    scratch.witnesses = prover.finish(relay.end() - start);
}

struct Shared<'a> {
    plan: &'a Plan,
    prover: &'a Prover<'a>,
    relay: &'a Relay,
    values: Log<'a, u16>,
    /// Starts `history` heaps before `start`.
    indices: Log<'a, u16>,
    start: usize,
    history: usize,
    end: usize,
}

/// The options of 16 consecutive heaps, word by word.
type Step<const W: usize> = [[u32; LANES]; W];

/// For each index, the options that a heap with that index gives to each of the heaps just after it.
type Near<const W: usize> = Vec<[[u32; W]; LANES]>;

impl Shared<'_> {
    fn run<const W: usize>(&self, run: &Run) {
        let mut near: Near<W> = vec![[[0; W]; LANES]; self.plan.frequency.len()];
        for source in self
            .plan
            .own
            .iter()
            .filter(|source| (source.back as usize) < LANES)
        {
            for (index, row) in near.iter_mut().enumerate() {
                let option = index ^ source.xor as usize;
                if let Some(word) = row[source.back as usize].get_mut(option / 32) {
                    *word |= 1 << (option % 32);
                }
            }
        }
        let level: Level = run.level;
        self.relay.run(
            run.workers,
            || dispatch!(level, simd => self.work(simd, &near)),
        );
    }

    #[inline(always)]
    fn work<S: Simd, const W: usize>(&self, simd: S, near: &Near<W>) {
        let mut batch = Batch::<W> {
            steps: Vec::new(),
            recent: Vec::new(),
            seen: 0,
        };
        let mut bitsets = Bitsets::default();
        let mut fresh = Vec::new();
        while let Some(heaps) = self.relay.claim() {
            let places =
                heaps.start - self.start + self.history..heaps.end - self.start + self.history;
            batch.prepare(simd, self.plan, self.indices.read(), places.clone());
            if !self.relay.wait_for(heaps.start) {
                return;
            }
            let guesses = batch.finish(simd, self.plan, near, self.indices.read(), places);
            let (mask, done) = (self.plan.mask, heaps.start + guesses.len());
            fresh.resize(guesses.len(), 0);
            for (k, (value, &index)) in fresh.iter_mut().zip(guesses).enumerate() {
                *value = mask.value(index, heaps.start + k, true);
            }
            self.values.append(&fresh);
            self.indices.append(guesses);
            if done < heaps.end {
                self.relay.stop_at(done);
            }
            self.relay.pass(done);

            // Whoever writes the last guess of a unit proves the unit, while the others guess on. A run is cut only
            // here, or in a unit that is being proved, so no guess before the cut goes without proof.
            let unit = heaps.start - (heaps.start - self.start) % UNIT;
            if done == unit + UNIT || done == self.end || done < heaps.end {
                let indices = &self.indices.read()[..done - self.start + self.history];
                if let Some(failed) =
                    self.prover
                        .prove(simd, &mut bitsets, self.values.read(), indices, unit..done)
                {
                    self.relay.stop_at(failed);
                }
            }
        }
    }
}

/// One worker's batch. Positions are places in the log of indices.
struct Batch<const W: usize> {
    /// Options from the shared sources, starting one step before the batch.
    steps: Vec<Partial<W>>,
    /// The indices from `LANES * 2` before `seen` to the batch's end.
    recent: Vec<u16>,
    /// How long the log was when the batch was prepared.
    seen: usize,
}

struct Partial<const W: usize> {
    options: Step<W>,
    /// How many of the shared sources are in `options`.
    done: usize,
}

impl<const W: usize> Batch<W> {
    /// Gathers the options whose other part is already in `log`.
    #[inline(always)]
    fn prepare<S: Simd>(&mut self, simd: S, plan: &Plan, log: &[u16], places: Range<usize>) {
        self.seen = log.len();
        self.steps.clear();
        let mut done = plan.shared.len();
        for at in (places.start - LANES..places.end).step_by(LANES) {
            while done > 0 && at + LANES > log.len() + plan.shared[done - 1].back as usize {
                done -= 1;
            }
            let mut options = [[0; LANES]; W];
            if at >= places.start || plan.lags.len() > 1 {
                lanes::gather(simd, &plan.shared[..done], log, at, &mut options);
            }
            self.steps.push(Partial { options, done });
        }
    }

    /// Guesses the batch, given a `log` that reaches it. It stops before a guess that needs a wider range.
    #[inline(always)]
    fn finish<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
        near: &Near<W>,
        log: &[u16],
        places: Range<usize>,
    ) -> &[u16] {
        let base = self.seen - 2 * LANES;
        self.recent.clear();
        self.recent.extend_from_slice(&log[base..]);
        self.recent.resize(places.end + LANES - base, NO_INDEX);
        let mut window = [[0; 2 * LANES]; W];
        let mut far = plan.own.len();
        for (at, step) in (places.start - LANES..places.end)
            .step_by(LANES)
            .zip(&mut self.steps)
        {
            lanes::gather(
                simd,
                &plan.shared[step.done..],
                &self.recent,
                at - base,
                &mut step.options,
            );
            for (pair, word) in window.iter_mut().zip(&step.options) {
                pair.copy_within(LANES.., 0);
                pair[LANES..].copy_from_slice(word);
            }
            if at < places.start {
                continue;
            }
            let mut options = step.options;
            for &lag in plan.lags.iter().filter(|&&lag| lag > 0) {
                for (word, pair) in options.iter_mut().zip(&window) {
                    word.iter_mut()
                        .zip(&pair[LANES - lag..][..LANES])
                        .for_each(|(bits, late)| *bits |= late);
                }
            }
            while far > 0 && plan.own[far - 1].back as usize <= at - base {
                far -= 1;
            }
            lanes::gather(simd, &plan.own[..far], log, at, &mut options);
            lanes::gather(
                simd,
                &plan.own[far..],
                &self.recent,
                at - base,
                &mut options,
            );

            let mut guesses = [NO_INDEX; LANES];
            if !settle(&options, near, &mut guesses) {
                for lane in 0..LANES {
                    let guess = guesses[lane];
                    let index_at = |place: usize| {
                        if place < base {
                            log[place]
                        } else {
                            self.recent[place - base]
                        }
                    };
                    let guess = if guess == NO_INDEX {
                        guess_slowly(plan, at + lane, index_at)
                    } else {
                        guess
                    };
                    if usize::from(guess) >= near.len() {
                        return &self.recent[places.start - base..places.end.min(at + lane) - base];
                    }
                    self.recent[at + lane - base] = guess;
                    if guesses[lane] == NO_INDEX {
                        guesses[lane] = guess;
                        settle_from(lane + 1, &options, near, &mut guesses);
                    }
                }
            }
            self.recent[at - base..][..LANES].copy_from_slice(&guesses);
        }
        &self.recent[places.start - base..places.end - base]
    }
}

/// Guesses one lane from the options that it has and the lanes before it. False if the guess is out of range.
#[inline(always)]
fn settle_lane<const W: usize>(
    lane: usize,
    options: &Step<W>,
    near: &Near<W>,
    guesses: &mut [u16; LANES],
) -> bool {
    let mut words: [u32; W] = std::array::from_fn(|word| options[word][lane]);
    for (before, &guess) in guesses[..lane].iter().enumerate() {
        let given = &near[usize::from(guess)][lane - before];
        words
            .iter_mut()
            .zip(given)
            .for_each(|(word, bits)| *word |= bits);
    }
    let guess = words.iter().rev().fold(0, |above, &word| {
        word.trailing_ones() + if word == !0 { above } else { 0 }
    });
    let fits = (guess as usize) < near.len().min(32 * W);
    if fits {
        guesses[lane] = guess as u16;
    }
    fits
}

/// Guesses the lanes in order, up to the first that is out of range. Unrolled, so that guesses stay in registers.
#[inline(always)]
fn settle<const W: usize>(options: &Step<W>, near: &Near<W>, guesses: &mut [u16; LANES]) -> bool {
    macro_rules! all {
        ($($lane:literal)*) => { $(settle_lane($lane, options, near, guesses))&&* };
    }
    all!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
}

fn settle_from<const W: usize>(
    first: usize,
    options: &Step<W>,
    near: &Near<W>,
    guesses: &mut [u16; LANES],
) {
    let _ = (first..LANES).all(|lane| settle_lane(lane, options, near, guesses));
}

/// The guess at `place`, however large.
#[cold]
fn guess_slowly(plan: &Plan, place: usize, index_at: impl Fn(usize) -> u16) -> u16 {
    let count = plan.frequency.len();
    let mut seen = vec![false; count + 1];
    plan.sources().for_each(|source| {
        let option = usize::from(index_at(place - source.back as usize)) ^ source.xor as usize;
        seen[option.min(count)] = true;
    });
    seen[..count].iter().take_while(|&&flag| flag).count() as u16
}
