//! What it takes to list a position's options, and to value them at a small cost.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::api::erased::{AnySum, Sum};
use crate::api::{Position, Solver};
use crate::base::Unpaced;
use crate::rules::arithmetic::{NumberRuleset, break_if};
use crate::rules::graphs::GraphRuleset;
use crate::rules::grids::GridRuleset;
use crate::rules::heaps::HeapRuleset;
use crate::rules::strips::{Effect, StripRuleset};
use crate::rules::{MoveList, PlayedOn, Ruleset};

impl Position {
    /// Part `number`, from 1, as a position of its own. `None` if there is no such part, or if it
    /// takes more than `most_bytes`.
    #[doc(hidden)]
    pub fn part_alone(&self, number: usize, most_bytes: u64) -> Option<Self> {
        let index = number.checked_sub(1)?;
        let mut alone = self.clone();
        alone.sum = match self.game().played_on() {
            PlayedOn::Heaps => self.sum_of::<HeapRuleset>().only(index, most_bytes),
            PlayedOn::Strips => self.sum_of::<StripRuleset>().only(index, most_bytes),
            PlayedOn::Numbers => self.sum_of::<NumberRuleset>().only(index, most_bytes),
            PlayedOn::Grids => self.sum_of::<GridRuleset>().only(index, most_bytes),
            PlayedOn::Graphs => self.sum_of::<GraphRuleset>().only(index, most_bytes),
        }?;
        Some(alone)
    }

    /// Up to `most` legal moves.
    #[doc(hidden)]
    pub fn first_moves(&self, most: usize) -> MoveList {
        match self.game().played_on() {
            _ if self.is_won() => MoveList::cut_to([], most, true),
            PlayedOn::Heaps => {
                let Sum { rules, parts } = self.sum_of::<HeapRuleset>();
                rules.first_moves(parts, most)
            }
            PlayedOn::Numbers => {
                let Sum { rules, parts } = self.sum_of::<NumberRuleset>();
                rules.listed_moves(parts, most)
            }
            PlayedOn::Strips => first_strip_moves(self.sum_of(), most),
            PlayedOn::Grids | PlayedOn::Graphs => {
                MoveList::cut_to(self.some_moves(most.saturating_add(1)), most, true)
            }
        }
    }

    fn sum_of<R: Ruleset>(&self) -> &Sum<R> {
        self.sum
            .of()
            .expect("each kind of game has one type of rules")
    }
}

impl<R: Ruleset> Sum<R> {
    fn only(&self, index: usize, most_bytes: u64) -> Option<Arc<dyn AnySum>> {
        let part = self.parts.get(index)?;
        if self.rules.bytes(part) > most_bytes {
            return None;
        }
        Some(Arc::new(Self {
            rules: self.rules.clone(),
            parts: vec![part.clone()],
        }))
    }
}

/// Two rules may give the same move, so the length of [`Position::some_moves`] does not tell
/// whether it has them all.
fn first_strip_moves(sum: &Sum<StripRuleset>, most: usize) -> MoveList {
    let mut moves = BTreeSet::new();
    for (part, board) in (1..).zip(&sum.parts) {
        let strip = sum.rules.strip(board);
        let is_allowed = |effect: Effect| effect.is_allowed();
        let Ok(()) = strip.each_move(&Unpaced, is_allowed, |rewrite, place| {
            moves.insert(strip.to_move(part, rewrite, place));
            Ok::<ControlFlow<()>, _>(break_if(moves.len() > most))
        });
    }
    MoveList::cut_to(moves, most, true)
}

impl Solver {
    /// A new solver of the same game that gives up early: past this `size`, or this many
    /// `positions` for one question. It shares the memory limit, says nothing and stores nothing.
    /// It has one thread, so that it gives up at the same place in every run.
    #[doc(hidden)]
    pub fn with_low_limits(&self, size: u64, positions: u64) -> Self {
        let size = size.min(self.options.limit.unwrap_or(u64::MAX));
        let positions = positions.min(self.options.budget.max_positions);
        let mut options = self.options.clone().limit(size).max_positions(positions);
        options.store = None;
        Self::within(
            &self.game,
            options.threads(1).conjecture(false).observe(|_| {}),
        )
    }
}
