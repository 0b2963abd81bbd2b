//! A board with its long runs cut down to a length that behaves like theirs, so that any size costs the same.

use std::ops::Range;

use super::board::Board;
use super::rules::{Effect, Rewrite, Row, StripRules};
use crate::rules::State;

pub(crate) struct Outline {
    /// Each long run has `StripRules::long` cells, and one in its middle stands for the others.
    pub board: Board,
    pub middles: Vec<Range<usize>>,
    pub ring: bool,
}

impl Outline {
    pub fn new(rules: &StripRules, board: &Board, ring: bool) -> Self {
        let (margin, long) = (rules.margin(), rules.long());
        let mut outline = Self {
            board: Board::default(),
            middles: Vec::new(),
            ring,
        };
        for (symbol, count) in board.runs() {
            let start = outline.board.cells.len();
            if count < long as u64 {
                outline.board.cells.resize(start + count as usize, symbol);
            } else {
                let stretched = (long - 1) / 2;
                outline.board.cells.resize(start + stretched, symbol);
                outline.board.push(symbol, 1 + count - long as u64);
                outline.board.cells.resize(start + long, symbol);
                outline.middles.push(start + margin..start + long - margin);
            }
        }
        outline
    }

    pub fn row(&self) -> Row<'_> {
        Row {
            cells: &self.board.cells,
            ring: self.ring,
        }
    }

    pub fn state(&self, rules: &StripRules) -> State {
        if rules.find(&rules.win, self.row()).is_some() {
            State::Over
        } else if rules.wins(self.row()).next().is_some() {
            State::Hot
        } else {
            State::Quiet
        }
    }
}

/// A strip or ring at full size.
#[derive(Clone, Copy)]
pub(crate) struct Strip<'a> {
    pub rules: &'a StripRules,
    pub board: &'a Board,
    pub ring: bool,
}

impl Strip<'_> {
    /// What `rewrite` does at place `at`.
    pub fn effect(&self, rewrite: &Rewrite, at: i64) -> Effect<'_> {
        let (len, span) = (self.board.len() as i64, self.rules.span as i64);
        // Only the cells within a span matter. A ring is laid out whole if it is no longer than those.
        let whole = self.ring && len <= 2 * span + 1;
        let cells = match self.ring {
            true if whole => 0..len,
            true => at - span..at + span + 1,
            false => (at - span).max(0)..(at + span + 1).min(len),
        };
        let local: Vec<_> = cells
            .clone()
            .map(|place| self.board.at(place.rem_euclid(len) as u64))
            .collect();
        self.rules.effect(
            rewrite,
            Row {
                cells: &local,
                ring: whole,
            },
            at - cells.start,
        )
    }

    /// The first cell of the window of `rewrite` at `at`, from 0, and the window afterwards.
    pub fn written(&self, rewrite: &Rewrite, at: i64) -> (u64, Vec<u8>) {
        let cell = |k: usize| (at + k as i64).rem_euclid(self.board.len() as i64) as u64;
        (
            cell(rewrite.window().start),
            rewrite
                .window()
                .map(|k| rewrite.new[k].unwrap_or_else(|| self.board.at(cell(k))))
                .collect(),
        )
    }

    /// `rewrite` at place `at`, as a move in part number `part`, from 0.
    pub fn move_at(&self, part: usize, rewrite: &Rewrite, at: i64) -> crate::base::Move {
        let (cell, window) = self.written(rewrite, at);
        crate::base::Move::strip(part + 1, cell + 1, self.rules.spell(window))
    }

    /// Visits the moves whose effect passes `test`, by ascending place, while `visit` returns true.
    pub fn each_move(
        &self,
        test: impl Fn(Effect) -> bool,
        mut visit: impl FnMut(&Rewrite, i64) -> bool,
    ) {
        let (span, dense) = (self.rules.span as i64, self.board.is_dense());
        let row = Row {
            cells: &self.board.cells,
            ring: self.ring,
        };
        let (mut at, mut start) = (row.places().start, 0);
        for (_, count) in self.board.runs() {
            let end = start + count as i64;
            while at < end {
                let mut found = false;
                for rewrite in &self.rules.rewrites {
                    if test(if dense {
                        self.rules.effect(rewrite, row, at)
                    } else {
                        self.effect(rewrite, at)
                    }) {
                        found = true;
                        if !visit(rewrite, at) {
                            return;
                        }
                    }
                }
                // Deep in a run, one place is like the next.
                at = if !found && at >= start + span {
                    (end - span).max(at + 1)
                } else {
                    at + 1
                };
            }
            start = end;
        }
    }
}
