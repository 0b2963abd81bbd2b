//! Finds the winning moves of a quiet position.
//!
//! The position is the sum of the stretches of all its boards. A move wins if it gives its own
//! stretch the value of all the others together.

use rustc_hash::FxHashMap;

use super::engine::StripEngine;
use super::pieces::{Piece, Play};
use super::segment_moves::SegmentOptions;
use super::segments::RegularKind;
use super::stretches::{Stretch, Valuation};
use crate::base::{Budget, Move, Pace, Result, Shortlist};
use crate::rules::strips::{Board, Rewrite, Strip, StripRuleset, Symbol};

/// The stretches of a position are kept between valuing it and finding its moves if they take no
/// more bytes than this. Otherwise the boards are cut a second time.
const MOST_BYTES_KEPT: u64 = 1 << 21;

/// The winning moves of this many distinct pieces are remembered. Short pieces recur, and a board
/// has few kinds of those.
const MOST_PIECES_REMEMBERED: usize = 1 << 12;

/// The winning moves in each piece that has been met. Equal pieces have equal values, and so the
/// same winning moves.
type WinningPlays = FxHashMap<Piece, Vec<Play>>;

/// A position, and the first of the winning moves that have been found in it. A board is known by
/// its index in `boards`.
pub(super) struct WinningMoves<'a> {
    pub ruleset: &'a StripRuleset,
    pub boards: &'a [Board],
    moves: Shortlist,
}

impl<'a> WinningMoves<'a> {
    pub fn new(
        ruleset: &'a StripRuleset,
        boards: &'a [Board],
        wanted: usize,
        budget: &Budget,
    ) -> Self {
        Self {
            ruleset,
            boards,
            moves: Shortlist::new(wanted, budget),
        }
    }

    /// How many moves are kept.
    pub fn wanted(&self) -> usize {
        self.moves.wanted()
    }

    /// Whether moves are sought at all. A solver wants one more than it lists, to learn whether
    /// there are more. If it lists none, the outcome tells that.
    pub fn is_seeking(&self) -> bool {
        self.wanted() > 1
    }

    pub fn strip(&self, board: usize) -> Strip<'a> {
        self.ruleset.strip(&self.boards[board])
    }

    fn rewrite(&self, index: usize) -> &'a Rewrite {
        &self.ruleset.rules.rewrites[index]
    }

    pub fn add(&mut self, board: usize, rewrite: &Rewrite, place: i64) -> Result<()> {
        let winning = self.strip(board).to_move(board + 1, rewrite, place);
        self.moves.push(winning)
    }

    pub fn into_sorted(self) -> Vec<Move> {
        self.moves.into_sorted()
    }
}

/// A stretch of one of a position's boards, with its value.
struct ValuedStretch {
    board: usize,
    stretch: Stretch,
    value: u64,
}

/// A stretch of one of a position's boards, and the value to which a move must take it to win.
#[derive(Clone, Copy)]
struct Aim {
    board: usize,
    start: u64,
    len: u64,
    target: u64,
}

impl StripEngine {
    /// Adds the winning moves of a quiet position to `found`, and returns its value.
    pub(super) fn answer_quiet(&mut self, found: &mut WinningMoves) -> Result<u64> {
        let mut total = 0;
        let mut kept = Vec::new();
        let mut bytes = 0;
        self.each_valued_stretch(found.boards, |_, valued| {
            total ^= valued.value;
            bytes += valued.stretch.bytes();
            if bytes <= MOST_BYTES_KEPT {
                kept.push(valued);
            }
            Ok(())
        })?;
        if total == 0 || !found.is_seeking() {
            return Ok(total);
        }
        let mut known = WinningPlays::default();
        if bytes <= MOST_BYTES_KEPT {
            for valued in kept {
                self.win_in_stretch(valued, total, &mut known, found)?;
            }
        } else {
            self.each_valued_stretch(found.boards, |engine, valued| {
                engine.win_in_stretch(valued, total, &mut known, found)
            })?;
        }
        Ok(total)
    }

    fn each_valued_stretch(
        &mut self,
        boards: &[Board],
        mut visit: impl FnMut(&mut Self, ValuedStretch) -> Result<()>,
    ) -> Result<()> {
        for (index, board) in boards.iter().enumerate() {
            self.each_stretch(board, |engine, stretch| {
                let valued = ValuedStretch {
                    board: index,
                    value: engine.stretch_value(&stretch)?,
                    stretch,
                };
                visit(engine, valued)
            })?;
        }
        Ok(())
    }

    /// Adds the winning moves in one stretch of a position whose value is `total`.
    fn win_in_stretch(
        &mut self,
        valued: ValuedStretch,
        total: u64,
        known: &mut WinningPlays,
        found: &mut WinningMoves,
    ) -> Result<()> {
        let aim = Aim {
            board: valued.board,
            start: valued.stretch.start,
            len: valued.stretch.len,
            target: total ^ valued.value,
        };
        match valued.stretch.valuation {
            Valuation::Segment(kind) => self.win_in_segment(&kind, aim, found),
            Valuation::PlainRing(symbol) => self.win_in_plain_ring(symbol, aim, found),
            Valuation::Searched(piece) => {
                if let Some(plays) = known.get(&piece) {
                    return add_plays(plays, aim, found);
                }
                let plays = self.first_plays_to(&piece, aim, found)?;
                add_plays(&plays, aim, found)?;
                if known.len() < MOST_PIECES_REMEMBERED {
                    known.insert(piece, plays);
                }
                Ok(())
            }
        }
    }

    /// The moves that take `piece` to the target. Each may cost a search, so on a line they are
    /// tried in the order in which moves are listed, until as many as are wanted have been found.
    fn first_plays_to(
        &mut self,
        piece: &Piece,
        aim: Aim,
        found: &WinningMoves,
    ) -> Result<Vec<Play>> {
        let first_cell = |play: &Play| {
            let rewrite = found.rewrite(play.rewrite);
            rewrite.place_changing(play.cell as u64) + rewrite.window().start as i64
        };
        let mut plays = self.valuer.cutter.plays(piece)?;
        plays.sort_by_key(first_cell);
        let is_line = !self.ruleset.topology.is_ring();
        let mut winning = Vec::new();
        let mut cells_with_wins = 0;
        for at_one_cell in plays.chunk_by(|a, b| first_cell(a) == first_cell(b)) {
            if is_line && cells_with_wins == found.wanted() {
                break;
            }
            let count_before = winning.len();
            for &play in at_one_cell {
                if self.valuer.leads_to(piece, play, aim.target)? {
                    winning.push(play);
                }
            }
            cells_with_wins += usize::from(winning.len() > count_before);
        }
        Ok(winning)
    }

    fn win_in_segment(
        &mut self,
        kind: &RegularKind,
        aim: Aim,
        found: &mut WinningMoves,
    ) -> Result<()> {
        let options = SegmentOptions {
            rules: &found.ruleset.rules,
            system: &kind.system,
            heap_values: self.valuer.segments.heap_values(&kind.system, aim.len)?,
            len: aim.len,
            cells_to_board_end: found.boards[aim.board].len() - aim.start,
            wanted: found.wanted(),
        };
        for segment_move in &kind.system.kinds[kind.index].moves {
            self.budget.work(1)?;
            let rewrite = found.rewrite(segment_move.rewrite);
            options.each_with_value(segment_move, aim.target, |cell| {
                let place = rewrite.place_changing(aim.start + cell);
                found.add(aim.board, rewrite, place)
            })?;
        }
        Ok(())
    }

    /// A move that wins at one place of a plain ring wins at every place.
    fn win_in_plain_ring(
        &mut self,
        symbol: Symbol,
        aim: Aim,
        found: &mut WinningMoves,
    ) -> Result<()> {
        let places_listed = aim.len.min(found.wanted() as u64);
        for option in self.plain_ring_options(symbol, aim.len) {
            if self.value(&option.after)? != aim.target {
                continue;
            }
            for place in 0..places_listed as i64 {
                found.add(aim.board, found.rewrite(option.rewrite), place)?;
                self.budget.work(1)?;
            }
        }
        Ok(())
    }
}

/// Adds moves in the piece that `aim` is at.
fn add_plays(plays: &[Play], aim: Aim, found: &mut WinningMoves) -> Result<()> {
    for play in plays {
        let rewrite = found.rewrite(play.rewrite);
        let place = rewrite.place_changing(aim.start + play.cell as u64);
        found.add(aim.board, rewrite, place)?;
    }
    Ok(())
}
