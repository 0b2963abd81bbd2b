//! The serial part of guessing: from the gathered options of one step to its 32 guesses.
//!
//! A *near* source looks back fewer than 32 heaps, so it may read a guess of the same step, which
//! cannot be gathered beforehand. Instead each guess, once made, passes its options on to the heaps
//! after it.
//!
//! A heap is a *lane* of the step, its options are the bits of a few *words*, and its *guess* is
//! the first clear one.

use fearless_simd::{Simd, prelude::*, u8x32, u16x16, u16x32, u32x8, u64x4};

use super::sources::{OptionPlanes, PLANE_INDICES, ROW_INDICES, STEP};
use crate::base::ToUsize;

const WORD_INDICES: usize = 64;

const WORD_PLANES: usize = WORD_INDICES / PLANE_INDICES;

/// The lanes whose words fill a vector.
const VECTOR_LANES: usize = 4;

/// One word of each lane's options.
pub(super) type StepWords = [u64; STEP];

/// One word of the options that a guess gives, by the distance to the later heap. It starts with
/// the empty words of a vector's earlier lanes, at distances up to 0.
type Given = [u64; VECTOR_LANES + STEP];

/// The options that a guess gives to the heaps just after it.
#[derive(Clone, Default)]
pub(super) struct NearOptions {
    /// Each near source's distance back, and the index that it xors with.
    sources: Vec<(usize, u16)>,
    /// Whether any looks back just one heap or two. If not, three guesses can be made at a time.
    gives_to_next_two: bool,
    /// By word, and then by guess.
    given: Vec<Vec<Given>>,
}

impl NearOptions {
    /// Makes these the options of `sources`, for indices below `index_count`.
    pub fn update(&mut self, sources: &[(usize, u16)], index_count: usize) {
        let words = index_count / WORD_INDICES;
        if self.sources == sources && self.given.len() == words {
            return;
        }
        self.sources = sources.to_vec();
        self.gives_to_next_two = sources.iter().any(|&(back, _)| back <= 2);
        self.given = vec![vec![[0; _]; index_count]; words];
        for &(back, xor) in sources {
            for guess in 0..index_count {
                let option = guess ^ usize::from(xor);
                let given = &mut self.given[option / WORD_INDICES][guess];
                given[VECTOR_LANES + back] |= 1 << (option % WORD_INDICES);
            }
        }
    }

    /// Guesses the lanes in order, from the first `rows` of their `options`. Returns how many come
    /// before one whose guess is past those rows. The other `guesses` may be anything. `words` is
    /// room to work in.
    #[inline(always)]
    pub fn settle<S: Simd>(
        &self,
        simd: S,
        options: &OptionPlanes,
        rows: usize,
        words: &mut Vec<StepWords>,
        guesses: &mut [u16; STEP],
    ) -> usize {
        let end = rows * ROW_INDICES;
        if end <= WORD_INDICES {
            return if self.gives_to_next_two {
                self.settle_one_word::<S, true>(simd, options, end, guesses)
            } else {
                self.settle_one_word::<S, false>(simd, options, end, guesses)
            };
        }
        words.clear();
        for word in 0..end.div_ceil(WORD_INDICES) {
            words.push(by_lane(simd, options, word));
        }
        for (lane, guess) in guesses.iter_mut().enumerate() {
            // Going down from the top word needs no branch that could be missed.
            let mut least = 0;
            for word in words.iter().rev() {
                let above = if word[lane] == u64::MAX { least } else { 0 };
                least = word[lane].trailing_ones().to_usize() + above;
            }
            if least >= end {
                return lane;
            }
            *guess = least as u16;
            for (word, given) in words.iter_mut().zip(&self.given) {
                pass_on(simd, &given[least], lane, word);
            }
        }
        STEP
    }

    /// The same where the rows, which stop at index `end`, fit one word. Little is gathered then,
    /// and what counts is how soon one guess leads to the next. So each lane takes what the last
    /// two give straight from them, and does not wait for the vectors.
    #[inline(always)]
    fn settle_one_word<S: Simd, const GIVES_TO_NEXT_TWO: bool>(
        &self,
        simd: S,
        options: &OptionPlanes,
        end: usize,
        guesses: &mut [u16; STEP],
    ) -> usize {
        let by_guess = &self.given[0][..WORD_INDICES];
        let mut word = by_lane(simd, options, 0);
        let (mut this_lane, mut next_lane) = (word[0], word[1]);
        // Written out lane by lane and with no early exit, so that the words stay in registers.
        macro_rules! settle_lanes {
            ($($lane:literal)*) => {$(
                let least = this_lane.trailing_ones().to_usize();
                let given = &by_guess[least % WORD_INDICES];
                guesses[$lane] = least as u16;
                (this_lane, next_lane) = (next_lane, word[($lane + 2) % STEP]);
                if GIVES_TO_NEXT_TWO {
                    this_lane |= given[VECTOR_LANES + 1];
                    next_lane |= given[VECTOR_LANES + 2];
                }
                pass_on(simd, given, $lane, &mut word);
            )*};
        }
        settle_lanes!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
        settle_lanes!(16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
        // The last lanes have passed options on to no heap.
        let _ = (this_lane, next_lane);
        let past_rows = u16x32::load_array_ref(simd, guesses).simd_ge(end as u16);
        STEP.min(past_rows.to_bitmask().trailing_zeros().to_usize())
    }
}

/// Adds to the later lanes of `word` what the guess of `lane` gives them.
#[inline(always)]
fn pass_on<S: Simd>(simd: S, given: &Given, lane: usize, word: &mut StepWords) {
    let vectors = &mut word.as_chunks_mut::<VECTOR_LANES>().0[lane / VECTOR_LANES..];
    let given = given[VECTOR_LANES - lane % VECTOR_LANES..].as_chunks().0;
    for (vector, given) in vectors.iter_mut().zip(given) {
        (u64x4::load_array_ref(simd, vector) | u64x4::load_array_ref(simd, given))
            .store_array(vector);
    }
}

/// Transposes the eight planes of one `word` of a step's options.
#[inline(always)]
fn by_lane<S: Simd>(simd: S, options: &OptionPlanes, word: usize) -> StepWords {
    // The first 16 lanes of each row, and then the rest.
    let mut halves = [[u16x16::splat(simd, 0); WORD_PLANES / 2]; 2];
    for row in 0..WORD_PLANES / 2 {
        let plane = word * WORD_PLANES + 2 * row;
        let low: u8x32<S> = options.load(simd, plane, 0);
        let (first, second) = low.interleave(options.load::<S, u8x32<S>>(simd, plane + 1, 0));
        for (rows, lanes) in halves.iter_mut().zip([first, second]) {
            rows[row] = lanes.bitcast();
        }
    }
    let mut words = [0; STEP];
    let vectors = words.as_chunks_mut::<VECTOR_LANES>().0;
    for (half, rows) in halves.iter().enumerate() {
        let low: [_; 2] = rows[0].interleave(rows[1]).into();
        let high: [_; 2] = rows[2].interleave(rows[3]).into();
        for quarter in 0..2 {
            let low: u32x8<S> = low[quarter].bitcast();
            let (first, second) = low.interleave(high[quarter].bitcast::<u32x8<S>>());
            let place = 4 * half + 2 * quarter;
            first.bitcast::<u64x4<S>>().store_array(&mut vectors[place]);
            second
                .bitcast::<u64x4<S>>()
                .store_array(&mut vectors[place + 1]);
        }
    }
    words
}
