//! The legal moves of one grid, in the order in which they are listed, and how near it is to a win.

use std::ops::ControlFlow;

use super::attempt::{Attempt, CellWrite, Ruling};
use super::matching::first_sighting;
use super::ruleset::{GridRules, GridRuleset};
use super::{chomp, nogo};
use crate::base::{CellChange, Move, Pace};
use crate::rules::State;
use crate::rules::shapes::{Grid, Shape, ShapeRules};

impl GridRuleset {
    /// Why `grid` is no position of the game, if it is none.
    pub fn flaw<P: Pace>(&self, grid: &Grid, pace: &P) -> Result<Option<String>, P::Stop> {
        match &self.rules {
            GridRules::Written(written) => written.spelt().flaw(grid, pace),
            GridRules::NoGo => Ok(nogo::flaw(grid)),
            GridRules::Chomp => Ok(chomp::flaw(grid)),
        }
    }

    pub fn grid_state<P: Pace>(&self, grid: &Grid, pace: &P) -> Result<State, P::Stop> {
        if !self.has_winning_patterns() {
            return Ok(State::Quiet);
        }
        if self.is_won(grid, pace)? {
            return Ok(State::Over);
        }
        let stop_at_win = |attempt: Attempt| {
            if attempt.ruling == Ruling::Wins {
                return Ok(ControlFlow::Break(()));
            }
            Ok(ControlFlow::Continue(()))
        };
        Ok(match self.each_move(grid, pace, stop_at_win)? {
            ControlFlow::Break(()) => State::Hot,
            ControlFlow::Continue(()) => State::Quiet,
        })
    }

    /// Hands `visit` each legal move of a grid that has not been won, in order, until it breaks.
    pub fn each_move<P: Pace>(
        &self,
        grid: &Grid,
        pace: &P,
        mut visit: impl FnMut(Attempt) -> Result<ControlFlow<()>, P::Stop>,
    ) -> Result<ControlFlow<()>, P::Stop> {
        if self.is_dead(grid, pace)? {
            return Ok(ControlFlow::Continue(()));
        }
        for index in 0..grid.cells.len() {
            for attempt in self.attempts(grid, index, pace)? {
                if attempt.is_allowed() && visit(attempt)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// `attempt` as users see it, on a `grid` that is part number `part`.
    pub fn to_move(&self, part: usize, grid: &Grid, attempt: &Attempt) -> Move {
        let change = |write: &CellWrite| CellChange {
            row: write.index / grid.columns + 1,
            column: write.index % grid.columns + 1,
            symbol: self.letter(write.symbol),
        };
        let changes = attempt.writes.iter().map(change).collect();
        Move::Grid { part, changes }
    }

    /// The moves whose first changed cell is at `index`, legal or not, each once and in order.
    pub(super) fn attempts<P: Pace>(
        &self,
        grid: &Grid,
        index: usize,
        pace: &P,
    ) -> Result<Vec<Attempt>, P::Stop> {
        pace.work(1)?;
        let mut attempts = match &self.rules {
            GridRules::Written(written) => written.spelt().attempts(grid, index, pace)?,
            GridRules::NoGo => nogo::attempts(grid, index),
            GridRules::Chomp => chomp::attempts(grid, index),
        };
        let as_listed = |write: &CellWrite| (write.index, self.letter(write.symbol));
        attempts.sort_by(|first, second| {
            let second = second.writes.iter().map(as_listed);
            first.writes.iter().map(as_listed).cmp(second)
        });
        attempts.dedup_by(|later, earlier| later.writes == earlier.writes);
        Ok(attempts)
    }

    /// Whether `grid` holds a winning pattern.
    pub(super) fn is_won<P: Pace>(&self, grid: &Grid, pace: &P) -> Result<bool, P::Stop> {
        self.holds(grid, |shapes| &shapes.win, pace)
    }

    /// Whether `grid` holds a pattern that leaves it no moves.
    pub(super) fn is_dead<P: Pace>(&self, grid: &Grid, pace: &P) -> Result<bool, P::Stop> {
        self.holds(grid, |shapes| &shapes.dead, pace)
    }

    fn holds<P: Pace>(
        &self,
        grid: &Grid,
        patterns: fn(&ShapeRules) -> &[Shape],
        pace: &P,
    ) -> Result<bool, P::Stop> {
        match &self.rules {
            GridRules::Written(written) => {
                let spelt = written.spelt();
                Ok(first_sighting(grid, patterns(&spelt.shapes), pace)?.is_some())
            }
            GridRules::NoGo | GridRules::Chomp => Ok(false),
        }
    }

    pub(super) fn has_winning_patterns(&self) -> bool {
        match &self.rules {
            GridRules::Written(written) => !written.win.is_empty(),
            GridRules::NoGo | GridRules::Chomp => false,
        }
    }
}
