//! Finds the winning moves of a position that can be won at once.
//!
//! The immediate wins are among them. So is any *block*: a move that removes every threat, and
//! leaves a position of value 0. Any other move lets the opponent win.

use std::ops::{ControlFlow, Range};

use super::engine::StripEngine;
use super::winning::WinningMoves;
use crate::base::{Budget, Pace, Result};
use crate::rules::State;
use crate::rules::strips::{Board, Effect};

/// The places that are looked at beyond the number of moves wanted. Each place gives a move at a
/// new cell, but for the strip's left end, and the last place is left after its first move.
const SPARE_PLACES: usize = 2;

impl StripEngine {
    /// Adds the immediate wins and the winning blocks to `found`. `states` are those of its boards.
    pub(super) fn answer_threats(
        &mut self,
        states: &[State],
        found: &mut WinningMoves,
    ) -> Result<()> {
        let is_hot = |&board: &usize| states[board] == State::Hot;
        let hot_boards: Vec<usize> = (0..states.len()).filter(is_hot).collect();
        // One move cannot remove threats from two boards.
        let can_block = hot_boards.len() == 1;
        for board in hot_boards {
            let first_threat = add_immediate_wins(board, found, &self.budget)?;
            if can_block && let Some(place) = first_threat {
                self.add_blocks(board, place, found)?;
            }
        }
        Ok(())
    }

    /// Adds the winning blocks on the only hot board, which has an immediate win at `threat`.
    pub(super) fn add_blocks(
        &mut self,
        board: usize,
        threat: i64,
        found: &mut WinningMoves,
    ) -> Result<()> {
        let ruleset = found.ruleset;
        let strip = found.strip(board);
        let _copy = self
            .budget
            .share_of(strip.bytes(), "the board after a move")?;
        for place in self.places_to_block(&found.boards[board], threat)? {
            self.budget.work(ruleset.rules.steps_per_place)?;
            for rewrite in &ruleset.rules.rewrites {
                if strip.effect(rewrite, place) != Effect::Legal {
                    continue;
                }
                let after = strip.after(rewrite, place);
                let is_block = ruleset.strip(&after).paced_state(&self.budget)? == State::Quiet;
                if is_block && self.value_replacing(found.boards, board, &after)? == 0 {
                    found.add(board, rewrite, place)?;
                }
            }
        }
        Ok(())
    }

    /// The places at which a move may remove the immediate win at `threat`.
    fn places_to_block(&mut self, board: &Board, threat: i64) -> Result<Range<i64>> {
        let rules = &self.ruleset.rules;
        if rules.dead.is_empty() {
            // A block changes a cell on which that win depends, so it is near.
            let span = rules.span() as i64;
            return Ok(threat - 2 * span..threat + span);
        }
        // A dead pattern blocks from anywhere.
        self.valuer.afford_search(board.len())?;
        Ok(-1..board.len() as i64)
    }

    /// The value of the sum of `boards`, with `after` in place of the one at index `replaced`.
    fn value_replacing(&mut self, boards: &[Board], replaced: usize, after: &Board) -> Result<u64> {
        let mut sum = 0;
        for (index, board) in boards.iter().enumerate() {
            sum ^= self.value(if index == replaced { after } else { board })?;
        }
        Ok(sum)
    }
}

/// Adds the first immediate wins on a board to `found`, and returns the place of the very first.
fn add_immediate_wins(
    board: usize,
    found: &mut WinningMoves,
    budget: &Budget,
) -> Result<Option<i64>> {
    let mut first_place = None;
    let mut last_place = None;
    let mut places_left = found.wanted().saturating_add(SPARE_PLACES);
    let is_win = |effect: Effect| effect == Effect::Wins;
    found
        .strip(board)
        .each_move(budget, is_win, |rewrite, place| {
            found.add(board, rewrite, place)?;
            first_place.get_or_insert(place);
            if last_place != Some(place) {
                last_place = Some(place);
                places_left -= 1;
            }
            if places_left == 0 {
                return Ok(ControlFlow::Break(()));
            }
            Ok(ControlFlow::Continue(()))
        })?;
    Ok(first_place)
}
