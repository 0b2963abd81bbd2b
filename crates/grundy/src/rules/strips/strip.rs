//! What the rules say of one whole board: its state, and its moves.
//!
//! A board may have 10^18 cells, so nothing here writes one out. A question about one move looks at
//! the cells near it, and a question about the whole board looks at its [`Outline`].

use std::ops::ControlFlow;

use super::board::Board;
use super::outline::Outline;
use super::rewrite::Rewrite;
use super::row::{Row, Topology, wrap};
use super::rules::{Effect, StripRules};
use super::symbols::Symbol;
use crate::base::Move;
use crate::rules::State;

/// A board, with the rules that it is played under.
#[derive(Clone, Copy)]
pub(crate) struct Strip<'a> {
    pub(super) rules: &'a StripRules,
    pub(super) board: &'a Board,
    pub(super) topology: Topology,
}

/// A forbidden pattern on a board, as a message shows it.
pub(crate) struct Breach {
    pub pattern: String,
    /// Its first cell, from 1.
    pub cell: u64,
}

/// A move's window, once the move is made.
struct RewrittenWindow {
    /// The cells before it.
    start: u64,
    cells: Vec<Symbol>,
}

impl<'a> Strip<'a> {
    pub fn outline(self) -> Outline {
        Outline::new(self.rules, self.board, self.topology)
    }

    pub fn state(self) -> State {
        if self.rules.win.is_empty() {
            return State::Quiet;
        }
        let outline = self.outline();
        if outline.row().find(&self.rules.win).is_some() {
            State::Over
        } else if self.rules.can_win_at_once(outline.row()) {
            State::Hot
        } else {
            State::Quiet
        }
    }

    /// The leftmost forbidden pattern on the board.
    pub fn first_breach(self) -> Option<Breach> {
        if self.rules.forbid.is_empty() {
            return None;
        }
        let outline = self.outline();
        let found = outline.row().find(&self.rules.forbid)?;
        // A pattern that begins with the strip's left end is shown at the first cell.
        let index = usize::try_from(found.place).unwrap_or(0);
        Some(Breach {
            pattern: self.rules.spell_pattern(found.pattern),
            cell: outline.offset(index) + 1,
        })
    }

    /// Whether the board has a Grundy value: it is not forbidden, not over, and holds no threat.
    pub fn has_value(self) -> bool {
        self.first_breach().is_none() && self.state() == State::Quiet
    }

    /// What `rewrite` does at `place`.
    pub fn effect(self, rewrite: &Rewrite, place: i64) -> Effect<'a> {
        let len = self.board.len() as i64;
        let span = self.rules.span() as i64;
        // Only the cells within a span matter, so those are copied out as a short strip.
        let mut near = place - span..place + span + 1;
        let mut topology = Topology::Line;
        if !self.topology.is_ring() {
            near = near.start.max(0)..near.end.min(len);
        } else if len <= near.end - near.start {
            // On so short a ring they would meet, so it is copied whole.
            near = 0..len;
            topology = Topology::Ring;
        }
        let place_in_copy = place - near.start;
        let cells: &Vec<Symbol> = &near.map(|cell| self.symbol_at(cell)).collect();
        let copy = Row { cells, topology };
        self.rules.effect(rewrite, copy, place_in_copy)
    }

    /// The board once `rewrite` is played at `place`.
    pub fn after(self, rewrite: &Rewrite, place: i64) -> Board {
        let window = self.rewritten(rewrite, place);
        self.board.overwritten(window.start, &window.cells)
    }

    /// `rewrite` at `place`, as users see it. `part` is this board's number in its sum, from 1.
    pub fn to_move(self, part: usize, rewrite: &Rewrite, place: i64) -> Move {
        let window = self.rewritten(rewrite, place);
        Move::strip(part, window.start + 1, self.rules.spell(&window.cells))
    }

    fn rewritten(self, rewrite: &Rewrite, place: i64) -> RewrittenWindow {
        let window = rewrite.window();
        let symbol_after = |index: usize| {
            rewrite.writes[index].unwrap_or_else(|| self.symbol_at(place + index as i64))
        };
        RewrittenWindow {
            start: wrap(place + window.start as i64, self.board.len()),
            cells: window.map(symbol_after).collect(),
        }
    }

    /// The symbol at `place`, which on a ring may be past either end.
    fn symbol_at(self, place: i64) -> Symbol {
        self.board.at(wrap(place, self.board.len()))
    }

    /// Gives `visit` the rewrite and the place of each move whose effect `is_wanted`, by ascending
    /// place, until it breaks off.
    pub fn each_move(
        self,
        is_wanted: impl Fn(Effect) -> bool,
        mut visit: impl FnMut(&Rewrite, i64) -> ControlFlow<()>,
    ) {
        let span = self.rules.span() as i64;
        let entries = Row {
            cells: self.board.cells(),
            topology: self.topology,
        };
        let effect = |rewrite: &Rewrite, place: i64| {
            if self.board.is_written_out() {
                self.rules.effect(rewrite, entries, place)
            } else {
                self.effect(rewrite, place)
            }
        };
        let mut place = entries.places().start;
        let mut run_start = 0;
        for run in self.board.runs() {
            let run_end = run_start + run.len as i64;
            while place < run_end {
                let mut has_move = false;
                for rewrite in &self.rules.rewrites {
                    if is_wanted(effect(rewrite, place)) {
                        has_move = true;
                        if visit(rewrite, place).is_break() {
                            return;
                        }
                    }
                }
                // Deep in a run, one place is like the next. If one has no move, none has.
                let skips_middle = !has_move && place >= run_start + span;
                place += 1;
                if skips_middle {
                    place = place.max(run_end - span);
                }
            }
            run_start = run_end;
        }
    }
}
