//! Decides whose turn it is to search: the memo's, or the fast search's.
//!
//! Most games need only a few short pieces, which the memo has valued before the fast search would
//! be set up. So the memo begins, and hands over once a question has cost it some milliseconds.
//!
//! That is usually for good. But where patterns bar moves, the memo's cutter may find cuts that the
//! fast search misses, and then needs far fewer positions. In such a game the two are *rivals*:
//! they take turns, which double in length, and each keeps what it has learnt.

use std::sync::Arc;

use super::searches::Searches;
use crate::base::{Limit, Options, Result};
use crate::engines::strips::pieces::{Around, Cutter, Piece};
use crate::rules::strips::StripRules;

/// The fast search looks at this many positions for each that a rival memo does, since it is
/// more often the first to finish.
const FAST_POSITIONS_PER_MEMO_POSITION: u64 = 4;

/// Its shortest turn, which is worth the start of its threads.
const LEAST_FAST_POSITIONS: u64 = 1 << 14;

/// A rival memo stops at one position for this many bytes of the memory limit. A position takes up
/// to 128, so it stays within what the fast search's tables leave free.
const BYTES_PER_RIVAL_POSITION: u64 = 2048;

/// In a longer piece, the fast search may count more positions for a move than the memo does, since
/// it follows each chain of moves by a pass over all the cells.
const MOST_CELLS_SURELY_CHEAPER: usize = 256;

/// What may search in one try at a question.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::engines::strips) enum Means {
    Both,
    MemoAlone,
}

pub(in crate::engines::strips) struct FastSearch {
    options: Options,
    /// `None` until it first takes over.
    searches: Option<Box<Searches>>,
    /// Whoever has the turn at the end of a question begins the next.
    has_turn: bool,
    has_rival: bool,
    /// The positions that the memo has looked at in its turns, for the question at hand.
    memo_positions: u64,
    /// The count of those at which its turn ends.
    memo_allowance: u64,
    /// The cells of the longest piece that it has been offered for the question at hand.
    longest_piece: usize,
    /// The positions that it has looked at for earlier questions.
    spent_before: u64,
}

impl FastSearch {
    pub fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            searches: None,
            has_turn: false,
            has_rival: false,
            memo_positions: 0,
            memo_allowance: options.search.memo_positions,
            longest_piece: 0,
            spent_before: 0,
        }
    }

    /// Starts a new budget of positions.
    pub fn begin_question(&mut self, means: Means) {
        self.memo_positions = 0;
        self.longest_piece = 0;
        self.memo_allowance = self.options.search.memo_positions;
        if means == Means::MemoAlone {
            self.has_turn = false;
            self.memo_allowance = u64::MAX;
        }
        if let Some(searches) = &mut self.searches {
            self.spent_before += searches.spent();
            searches.begin_question();
        }
    }

    /// Whether it has ever had a turn.
    pub fn has_taken_over(&self) -> bool {
        self.searches.is_some()
    }

    /// The positions that it has looked at, for all questions.
    pub fn spent_in_all(&self) -> u64 {
        self.spent_before + self.searches.as_deref().map_or(0, Searches::spent)
    }

    /// Whether the memo alone might answer the question at hand, which has run into `limit`.
    pub fn may_be_outdone(&self, limit: Option<Limit>) -> bool {
        let is_long = self.longest_piece > MOST_CELLS_SURELY_CHEAPER;
        // Its tables may hold the memory that the memo needed for pieces that they do not take.
        let is_crowded = limit == Some(Limit::Memory);
        let is_spent = limit == Some(Limit::Positions);
        self.has_taken_over() && (is_crowded || is_spent && (self.has_rival || is_long))
    }

    /// Drops all that it has learnt, and lets the memo begin again.
    pub fn forget(&mut self) {
        *self = Self::new(&self.options);
    }

    /// Counts positions that the memo is about to look at, and says whether they end its turn.
    pub fn takes_over_after(&mut self, rules: &Arc<StripRules>, positions: u64) -> bool {
        if self.has_turn {
            return false;
        }
        self.memo_positions = self.memo_positions.saturating_add(positions);
        self.has_turn = self.memo_positions > self.memo_allowance;
        if self.has_turn && self.searches.is_none() {
            let quiet = rules.quiet.as_ref();
            self.has_rival = quiet.is_some_and(|quiet| !quiet.bad.is_empty());
            self.searches = Some(Box::new(Searches::new(rules, &self.options)));
        }
        self.has_turn
    }

    /// The value of `piece`, if it takes that piece and finds the value within its turn.
    pub fn value(&mut self, cutter: &Cutter, piece: &Piece) -> Result<Option<u64>> {
        self.within_turn(piece, |searches| searches.value(cutter, piece))
    }

    /// Whether `piece` has this value, on the same terms.
    pub fn has_value(
        &mut self,
        cutter: &Cutter,
        piece: &Piece,
        value: u64,
    ) -> Result<Option<bool>> {
        self.within_turn(piece, |searches| searches.has_value(cutter, piece, value))
    }

    fn within_turn<T>(
        &mut self,
        piece: &Piece,
        question: impl FnOnce(&mut Searches) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let whole_budget = self.options.budget.max_positions;
        let allowance = self.allowance().min(whole_budget);
        let Some(searches) = self.searches.as_mut().filter(|_| self.has_turn) else {
            return Ok(None);
        };
        self.longest_piece = self.longest_piece.max(piece.cells.len());
        searches.limit_lines(allowance);
        let may_go_on = allowance < whole_budget && piece.around != Around::Ring;
        match question(searches) {
            Err(error) if may_go_on && error.limit() == Some(Limit::Positions) => {
                self.has_turn = false;
                self.memo_allowance = 2 * allowance / FAST_POSITIONS_PER_MEMO_POSITION;
                Ok(None)
            }
            result => result,
        }
    }

    /// The count of its own positions at which its turn ends.
    fn allowance(&self) -> u64 {
        let most_of_rival = self.options.budget.max_memory / BYTES_PER_RIVAL_POSITION;
        if !self.has_rival || self.memo_allowance > most_of_rival / 2 {
            return u64::MAX;
        }
        (self.memo_allowance * FAST_POSITIONS_PER_MEMO_POSITION).max(LEAST_FAST_POSITIONS)
    }
}
