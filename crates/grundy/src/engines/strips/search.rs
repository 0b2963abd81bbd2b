//! Values pieces by the memoised search, to which a piece is a position and each move leaves a sum.
//! While it is the fast search's turn, the memo only records the values of the pieces that that
//! takes, and searches the rest.

use super::fast::FastSearch;
use super::pieces::{Around, Cutter, Piece};
use crate::base::{Error, Options, Result, excerpt};
use crate::rules::strips::StripRules;
use crate::search::{Memo, Moves, Rules, allocation_bytes};

/// A long piece takes longer to look at, so it counts as one more position for every so many cells.
const CELLS_PER_POSITION: u64 = 32;

/// Ranges may stand for thousands of moves and patterns. A cell then counts once more for every so
/// many steps that it takes to try them there.
const STEPS_PER_PLAIN_CELL: u64 = 8;

/// Looking at a piece takes about as long as this many of the search's steps, for each position
/// that it counts as.
const STEPS_PER_POSITION: u64 = 16;

/// The fast search looks at about this many positions while the memo searches one piece.
const FAST_POSITIONS_PER_PIECE: u64 = 64;

/// Each piece is freed by itself, so a memo with more of them than this takes a noticeable time.
const MAX_FREED_IN_PLACE: usize = 1 << 20;

/// What one look at a piece of `len` cells counts for in the budget of positions.
pub(super) fn positions_per_look(rules: &StripRules, len: u64) -> u64 {
    let mut weight = 1;
    if rules.has_ranges {
        weight += rules.steps_per_place / STEPS_PER_PLAIN_CELL;
    }
    1 + len.saturating_mul(weight) / CELLS_PER_POSITION
}

/// The pieces that have been searched, and a budget of positions for searching more.
pub(super) struct PieceSearch {
    pub memo: Memo<Piece>,
    pub fast: FastSearch,
}

impl PieceSearch {
    pub fn new(options: &Options) -> Self {
        let memo = Memo::new(&options.budget, |piece: &Piece| {
            allocation_bytes(piece.cells.len())
        });
        let fast = FastSearch::new(options);
        Self { memo, fast }
    }

    /// Another search, which shares the memory limit with this one.
    pub fn companion(&self, options: &Options) -> Self {
        let memo = self.memo.companion();
        let fast = FastSearch::new(options);
        Self { memo, fast }
    }

    /// The pieces in the memo, and as many as it searches in the time that the fast search has had.
    pub fn pieces_searched(&self) -> u64 {
        self.memo.len() as u64 + self.fast.spent_in_all() / FAST_POSITIONS_PER_PIECE
    }

    /// Fails as the search would, if this many positions are more than a whole budget. They are not
    /// counted.
    pub fn afford(&self, positions: u64) -> Result<()> {
        self.memo.allow(positions)
    }

    /// The value of `piece`. Each piece that a move leaves is first offered to `look_up`, and is
    /// searched only if that has no value for it.
    pub fn value(
        &mut self,
        cutter: &mut Cutter,
        piece: Piece,
        look_up: impl FnMut(&mut Cutter, &Piece) -> Result<Option<u64>>,
    ) -> Result<u64> {
        let root = cutter.canonical(piece);
        let mut rules = PieceRules {
            cutter,
            look_up,
            fast: &mut self.fast,
            root: &root,
            root_value: None,
        };
        let mut value = self.memo.value(&mut rules, root.clone());
        if rules.root_value.is_some() {
            // The memo's search was cut short. This time it only records the value.
            value = self.memo.value(&mut rules, root.clone());
        }
        // Only a position that can be won at once has no value, and no piece holds a threat.
        Ok(value?.unwrap_or(0))
    }
}

impl Drop for PieceSearch {
    /// Frees a large memo on another thread, so that a run that is cancelled ends at once.
    fn drop(&mut self) {
        if self.memo.len() > MAX_FREED_IN_PLACE {
            let pieces = self.memo.take_positions();
            // Where no thread can be started, the pieces are dropped here.
            let _ = std::thread::Builder::new().spawn(move || drop(pieces));
        }
    }
}

struct PieceRules<'a, LookUp> {
    cutter: &'a mut Cutter,
    look_up: LookUp,
    fast: &'a mut FastSearch,
    /// The piece whose value is wanted.
    root: &'a Piece,
    /// That value, once the fast search has found it.
    root_value: Option<u64>,
}

impl<LookUp> PieceRules<'_, LookUp> {
    /// The value of `piece`, if the fast search gives it.
    fn fast_value(&mut self, piece: &Piece) -> Result<Option<u64>> {
        if self.root_value.is_some() && piece == self.root {
            return Ok(self.root_value);
        }
        self.fast.value(self.cutter, piece)
    }

    /// Counts positions that the memo is about to look at. If that ends its turn, the fast search
    /// is given the root, since it needs few of the pieces that the memo is in the middle of. If it
    /// finds the value, an error ends the memo's search.
    fn count_or_hand_over(&mut self, positions: u64) -> Result<()> {
        if !self.fast.takes_over_after(&self.cutter.rules, positions) {
            return Ok(());
        }
        self.root_value = self.fast.value(self.cutter, self.root)?;
        match self.root_value {
            Some(_) => Err(Error::too_large("the memo has handed its search over")),
            None => Ok(()),
        }
    }
}

impl<LookUp> Rules<Piece> for PieceRules<'_, LookUp>
where
    LookUp: FnMut(&mut Cutter, &Piece) -> Result<Option<u64>>,
{
    fn moves(&mut self, piece: &Piece, moves: &mut Moves<'_, Piece>) -> Result<()> {
        if let Some(value) = self.fast_value(piece)? {
            // To the memo, the piece is then a heap of Nim.
            (0..value).for_each(|less| moves.sum_with(less, []));
            return Ok(());
        }
        let plays = self.cutter.plays(piece)?;
        let per_play = positions_per_look(&self.cutter.rules, piece.cells.len() as u64);
        let positions = per_play * plays.len() as u64;
        self.count_or_hand_over(positions)?;
        moves.charge(positions)?;
        for play in plays {
            moves.step(per_play * STEPS_PER_POSITION)?;
            let mut known = 0;
            let mut unknown = Vec::new();
            for part in self.cutter.pieces_after(piece, play)? {
                match (self.look_up)(self.cutter, &part)? {
                    Some(value) => known ^= value,
                    None => unknown.push(self.cutter.canonical(part)),
                }
            }
            moves.sum_with(known, unknown);
            if moves.is_stopped() {
                break;
            }
        }
        Ok(())
    }

    fn describe(&self, piece: &Piece) -> String {
        let cells = excerpt(&self.cutter.rules.spell(&piece.cells));
        match piece.around {
            Around::Ring => format!("`{cells}` (a ring)"),
            Around::Ends(_) | Around::Nothing => format!("`{cells}`"),
        }
    }
}
