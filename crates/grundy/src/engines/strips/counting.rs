//! Counts the winning moves of a position, without listing those in long runs.
//!
//! Two rewrites may be one move, as `. -> X` and `|. -> |X` are at a strip's first cell. So at each
//! place that is tried, it is the distinct [`Move`]s that are counted.

use std::collections::BTreeSet;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::engine::StripEngine;
use super::pieces::{Piece, SegmentFrame};
use super::segment_moves::SegmentOptions;
use super::segments::RegularKind;
use super::stretches::{Stretch, Valuation};
use super::winning::WinningMoves;
use crate::base::{Budget, Move, Pace, Result};
use crate::rules::State;
use crate::rules::strips::{Board, Effect, Strip, StripRuleset, Symbol};

/// The counts of this many distinct stretches are remembered. Short ones recur, and a board has few
/// kinds of those.
const MOST_REMEMBERED: usize = 1 << 12;

/// What equal stretches share. They have equal values, and so as many winning moves.
#[derive(PartialEq, Eq, Hash)]
enum StretchKey {
    Segment(SegmentFrame, u64),
    PlainRing(Symbol, u64),
    Searched(Piece),
}

/// A stretch of a board, and the value to which a move must take it to win.
#[derive(Clone, Copy)]
struct CountedTarget<'a> {
    ruleset: &'a StripRuleset,
    board: &'a Board,
    start: u64,
    len: u64,
    target: u64,
}

impl CountedTarget<'_> {
    /// The move of the rewrite with this index whose first change is at `cell` of the stretch.
    fn to_move(self, rewrite: usize, cell: u64) -> Move {
        let rewrite = &self.ruleset.rules.rewrites[rewrite];
        let place = rewrite.place_changing(self.start + cell);
        self.ruleset.strip(self.board).to_move(1, rewrite, place)
    }
}

impl StripEngine {
    pub(super) fn count_moves(&mut self, boards: &[Board]) -> Result<BigUint> {
        let states = self.states(boards)?;
        let count = match states.iter().copied().max().unwrap_or(State::Quiet) {
            State::Over => 0,
            State::Hot => self.count_with_threats(boards, &states)?,
            State::Quiet => self.count_quiet(boards)?,
        };
        Ok(count.into())
    }

    fn count_with_threats(&mut self, boards: &[Board], states: &[State]) -> Result<u128> {
        let ruleset = self.ruleset.clone();
        let is_hot = |&board: &usize| states[board] == State::Hot;
        let hot_boards: Vec<usize> = (0..boards.len()).filter(is_hot).collect();
        let mut blocks = WinningMoves::new(&ruleset, boards, usize::MAX, &self.budget);
        let mut count = 0;
        for &board in &hot_boards {
            let wins = ImmediateWins::on(&ruleset, &boards[board], &self.budget)?;
            count += wins.count;
            // One move cannot remove threats from two boards.
            if let (Some(place), 1) = (wins.first_place, hot_boards.len()) {
                self.add_blocks(board, place, &mut blocks)?;
            }
        }
        Ok(count + blocks.into_sorted().len() as u128)
    }

    fn count_quiet(&mut self, boards: &[Board]) -> Result<u128> {
        let mut total = 0;
        for board in boards {
            total ^= self.value(board)?;
        }
        if total == 0 {
            return Ok(0);
        }
        let ruleset = self.ruleset.clone();
        let mut known = FxHashMap::default();
        let mut count = 0;
        for board in boards {
            self.each_stretch(board, |engine, stretch| {
                let key = key_of(&stretch);
                if let Some(in_stretch) = known.get(&key) {
                    count += in_stretch;
                    return Ok(());
                }
                let aim = CountedTarget {
                    ruleset: &ruleset,
                    board,
                    start: stretch.start,
                    len: stretch.len,
                    target: total ^ engine.stretch_value(&stretch)?,
                };
                let in_stretch = match &stretch.valuation {
                    Valuation::Segment(kind) => engine.count_in_segment(kind, aim)?,
                    Valuation::PlainRing(symbol) => engine.count_in_plain_ring(*symbol, aim)?,
                    Valuation::Searched(piece) => engine.count_in_piece(piece, aim)?,
                };
                count += in_stretch;
                if known.len() < MOST_REMEMBERED {
                    known.insert(key, in_stretch);
                }
                Ok(())
            })?;
        }
        Ok(count)
    }

    fn count_in_segment(&mut self, kind: &RegularKind, aim: CountedTarget) -> Result<u128> {
        let options = SegmentOptions {
            rules: &aim.ruleset.rules,
            system: &kind.system,
            heap_values: self.valuer.segments.heap_values(&kind.system, aim.len)?,
            len: aim.len,
            cells_to_board_end: aim.board.len() - aim.start,
            wanted: usize::MAX,
        };
        let mut first_moves = BTreeSet::new();
        let mut count = 0;
        for segment_move in &kind.system.kinds[kind.index].moves {
            self.budget.work(1)?;
            // Rewrites that are one move at their first place are so at every other.
            let first = aim.to_move(segment_move.rewrite, options.first_place(segment_move));
            if first_moves.insert(first) {
                count += u128::from(options.count_with_value(segment_move, aim.target)?);
            }
        }
        Ok(count)
    }

    /// A move that wins at one place of a plain ring wins at every place.
    fn count_in_plain_ring(&mut self, symbol: Symbol, aim: CountedTarget) -> Result<u128> {
        let ring = aim.ruleset.strip(aim.board);
        let mut moves = BTreeSet::new();
        for option in self.plain_ring_options(symbol, aim.len) {
            if self.value(&option.after)? == aim.target {
                moves.insert(ring.to_move(1, &aim.ruleset.rules.rewrites[option.rewrite], 0));
            }
        }
        Ok(moves.len() as u128 * u128::from(aim.len))
    }

    fn count_in_piece(&mut self, piece: &Piece, aim: CountedTarget) -> Result<u128> {
        let mut moves = BTreeSet::new();
        for play in self.valuer.cutter.plays(piece)? {
            if self.valuer.leads_to(piece, play, aim.target)? {
                moves.insert(aim.to_move(play.rewrite, play.cell as u64));
            }
        }
        Ok(moves.len() as u128)
    }
}

fn key_of(stretch: &Stretch) -> StretchKey {
    match &stretch.valuation {
        Valuation::Segment(kind) => StretchKey::Segment(kind.frame, stretch.len),
        Valuation::PlainRing(symbol) => StretchKey::PlainRing(*symbol, stretch.len),
        Valuation::Searched(piece) => StretchKey::Searched(piece.clone()),
    }
}

/// The moves on one board that win at once.
#[derive(Default)]
struct ImmediateWins {
    count: u128,
    first_place: Option<i64>,
}

impl ImmediateWins {
    fn on(ruleset: &StripRuleset, board: &Board, budget: &Budget) -> Result<Self> {
        let span = ruleset.rules.span() as u64;
        let mut wins = Self::default();
        let mut cell = 0;
        for run in board.runs() {
            // Deep in a run, one cell is like the next.
            let run_end = cell + run.len;
            let middle = cell + span + 1..run_end.saturating_sub(span + 1);
            while cell < run_end {
                budget.work(ruleset.rules.steps_per_place)?;
                let is_deep = middle.contains(&cell);
                let alike = if is_deep { middle.end - cell } else { 1 };
                let at_cell = wins.try_cell(ruleset, ruleset.strip(board), cell);
                wins.count += at_cell as u128 * u128::from(alike);
                cell += alike;
            }
        }
        Ok(wins)
    }

    /// How many of them have a window that starts after so many cells.
    fn try_cell(&mut self, ruleset: &StripRuleset, strip: Strip, cells_before: u64) -> usize {
        let mut moves = BTreeSet::new();
        for rewrite in &ruleset.rules.rewrites {
            let place = cells_before.cast_signed() - rewrite.window().start as i64;
            if strip.effect(rewrite, place) == Effect::Wins {
                self.first_place.get_or_insert(place);
                moves.insert(strip.to_move(1, rewrite, place));
            }
        }
        moves.len()
    }
}
