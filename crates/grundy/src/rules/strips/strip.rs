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
use super::symbols::{CellPattern, Symbol};
use crate::base::{ALLOCATION_OVERHEAD, Move, Pace, Unpaced};
use crate::rules::State;

/// A board, with the rules that it is played under.
#[derive(Clone, Copy)]
pub(crate) struct Strip<'a> {
    pub(super) rules: &'a StripRules,
    pub(super) board: &'a Board,
    pub(super) topology: Topology,
}

/// A forbidden or a dead pattern on a board, as a message shows it.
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
    pub fn outline<P: Pace>(self, pace: &P) -> Result<Outline, P::Stop> {
        Outline::new(self.rules, self.board, self.topology, pace)
    }

    /// The most memory that the board and its outline take.
    pub fn bytes(self) -> u64 {
        let own = size_of::<Board>() as u64 + ALLOCATION_OVERHEAD + self.board.bytes();
        own + Outline::most_bytes(self.rules, self.board)
    }

    /// [`Self::paced_state`], for a board that is short or that no solver is at work on.
    pub fn state(self) -> State {
        let Ok(state) = self.paced_state(&Unpaced);
        state
    }

    pub fn paced_state<P: Pace>(self, pace: &P) -> Result<State, P::Stop> {
        if self.rules.win.is_empty() {
            return Ok(State::Quiet);
        }
        let outline = self.outline(pace)?;
        Ok(if outline.row().find(&self.rules.win, pace)?.is_some() {
            State::Over
        } else if self.rules.can_win_at_once(outline.row(), pace)? {
            State::Hot
        } else {
            State::Quiet
        })
    }

    /// The leftmost forbidden pattern on the board.
    pub fn first_breach<P: Pace>(self, pace: &P) -> Result<Option<Breach>, P::Stop> {
        self.first_of(&self.rules.forbid, pace)
    }

    /// The leftmost dead pattern on the board.
    pub fn first_dead<P: Pace>(self, pace: &P) -> Result<Option<Breach>, P::Stop> {
        self.first_of(&self.rules.dead, pace)
    }

    fn first_of<P: Pace>(
        self,
        patterns: &[CellPattern],
        pace: &P,
    ) -> Result<Option<Breach>, P::Stop> {
        if patterns.is_empty() {
            return Ok(None);
        }
        let outline = self.outline(pace)?;
        let Some(found) = outline.row().find(patterns, pace)? else {
            return Ok(None);
        };
        // A pattern that begins with the strip's left end is shown at the first cell.
        let index = usize::try_from(found.place).unwrap_or(0);
        Ok(Some(Breach {
            pattern: self.rules.spell_pattern(found.pattern),
            cell: outline.offset(index) + 1,
        }))
    }

    /// Whether the board has a Grundy value: it is not forbidden, not over, and holds no threat.
    pub fn has_value<P: Pace>(self, pace: &P) -> Result<bool, P::Stop> {
        Ok(self.first_breach(pace)?.is_none() && self.paced_state(pace)? == State::Quiet)
    }

    /// What `rewrite` does at `place`, unless the board is dead.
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
    pub fn each_move<P: Pace>(
        self,
        pace: &P,
        is_wanted: impl Fn(Effect) -> bool,
        mut visit: impl FnMut(&Rewrite, i64) -> Result<ControlFlow<()>, P::Stop>,
    ) -> Result<(), P::Stop> {
        if self.first_dead(pace)?.is_some() {
            return Ok(());
        }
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
                pace.work(self.rules.steps_per_place)?;
                let mut has_move = false;
                for rewrite in &self.rules.rewrites {
                    if is_wanted(effect(rewrite, place)) {
                        has_move = true;
                        if visit(rewrite, place)?.is_break() {
                            return Ok(());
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
        Ok(())
    }
}
