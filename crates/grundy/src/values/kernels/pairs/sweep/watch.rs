//! The search for one heap's least missing value, along one round of its pairs.
//!
//! The sieve watches the lowest few missing values of each class, and one that is found makes room
//! for the next. A value is *settled* once it has been watched for a whole round without a break,
//! wherever in the round that began: no pair of the round gives it.

use std::ops::Range;

use fearless_simd::Simd;

use super::hits::{Hits, MOST_PIECES};
use super::missing::Missing;
use super::round::{NO_PIECE, Round, RoundCursor};
use super::sieve::sift;
use super::tables::{FEWER_TABLES, Frontier, MOST_TABLES, SieveTables};

/// The pieces in the first step. Hits are many then, and the tables soon go stale. Later, starting
/// a step is the larger cost, so steps double up to [`MOST_PIECES`].
const FIRST_STEP: usize = 1;

/// After this many hits, the tables are worth filling again.
const STALE_HITS: usize = 12;

/// Once the least missing value has been watched for one part in this many of a round, few values
/// below the heap's are left to find. Fewer tables do then.
const LIKELY_AFTER_PART: usize = 4;

#[derive(Clone)]
pub(super) struct Watch {
    pub missing: Missing,
    tables: SieveTables,
    /// Each filling of the tables: the pieces that had been sifted, and what they then held.
    history: Vec<(usize, Frontier)>,
    /// The hits since the last.
    hits: usize,
    /// The least missing value at the last step.
    least: usize,
    /// The count of sifted pieces from which it has been watched without a break.
    watched_since: usize,
    cursor: RoundCursor,
    /// The pieces sifted so far, in all rounds.
    sifted: usize,
    /// The most pieces in the next step.
    step: usize,
}

impl Default for Watch {
    fn default() -> Self {
        Self {
            missing: Missing::default(),
            tables: SieveTables::EMPTY,
            history: Vec::new(),
            hits: 0,
            least: usize::MAX,
            watched_since: 0,
            cursor: RoundCursor::default(),
            sifted: 0,
            step: FIRST_STEP,
        }
    }
}

impl Watch {
    /// Starts afresh, with the values of `wanted` missing.
    #[inline(always)]
    pub fn reset(&mut self, wanted: &Missing) {
        self.missing.copy_from(wanted);
        self.history.clear();
        self.least = usize::MAX;
        self.cursor = RoundCursor::default();
        self.sifted = 0;
        self.step = FIRST_STEP;
    }

    /// Sweeps on a little. False if the least missing value is settled, or not below `ceiling`.
    #[inline(always)]
    pub fn step<S: Simd>(
        &mut self,
        simd: S,
        round: &Round,
        ceiling: usize,
        hits: &mut Hits,
    ) -> bool {
        let least = self.missing.least(simd);
        if least >= ceiling || round.legs.is_empty() {
            return false;
        }
        if least != self.least {
            let history = self.history.iter().rev();
            let watched =
                history.take_while(|(_, frontier)| frontier.covers(least, round.encoding));
            self.watched_since = watched.last().map_or(self.sifted, |&(sifted, _)| sifted);
            self.least = least;
        }
        let pieces_to_go = (self.watched_since + round.len()).saturating_sub(self.sifted);
        if pieces_to_go > 0 {
            self.sift(
                simd,
                round,
                least..ceiling,
                pieces_to_go.min(self.step),
                hits,
            );
        }
        pieces_to_go > 0
    }

    /// Sifts `count` pieces for the lowest missing values among `wanted`.
    ///
    /// This is most of the kernel's time. As a function of its own, it is compiled once for each
    /// vector level, and has all the registers to itself.
    #[inline(never)]
    fn sift<S: Simd>(
        &mut self,
        simd: S,
        round: &Round,
        wanted: Range<usize>,
        count: usize,
        hits: &mut Hits,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let encoding = round.encoding;
                let watched_for = self.sifted - self.watched_since;
                let is_likely = watched_for * LIKELY_AFTER_PART > round.len();
                let table_count = if is_likely { FEWER_TABLES } else { MOST_TABLES };
                let is_stale = self.hits > STALE_HITS || table_count != self.tables.count;
                if watched_for == 0 || is_stale {
                    self.tables.count = table_count;
                    let frontier = self.tables.fill(simd, encoding, &self.missing, wanted);
                    self.history.push((self.sifted, frontier));
                    self.hits = 0;
                }
                let mut pieces = [NO_PIECE; MOST_PIECES];
                sift(
                    simd,
                    encoding,
                    &self.tables,
                    round,
                    &mut self.cursor,
                    &mut pieces[..count],
                    &mut hits.bits,
                );
                let values = hits.values(simd, encoding, &pieces, count);
                self.missing.mark_all(values);
                self.hits += values.len();
                self.sifted += count;
                self.step = MOST_PIECES.min(2 * self.step);
            },
        );
    }
}
