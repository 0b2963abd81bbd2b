//! The errors that both searches give.

use crate::base::{Budget, Error, Limit};

/// The positions of a loop that its error shows: enough to recognise it, and few enough to read.
const LOOP_POSITIONS_SHOWN: usize = 8;

/// The error for a loop of `len` positions. `describe` shows each by its place in it, from 0.
pub(super) fn endless_play(len: usize, describe: impl Fn(usize) -> String) -> Error {
    let mut steps: Vec<String> = (0..len.min(LOOP_POSITIONS_SHOWN)).map(&describe).collect();
    if len > LOOP_POSITIONS_SHOWN {
        steps.push(format!("({} more)", len - LOOP_POSITIONS_SHOWN));
    }
    steps.push(describe(0));
    let steps = steps.join(" -> ");
    Error::input(format!("play can go on for ever, in the loop {steps}"))
}

#[cold]
pub(super) fn too_many_positions(budget: &Budget) -> Error {
    let most = budget.max_positions;
    let message = format!("the search needs more than {most} positions");
    Error::past(Limit::Positions, message)
}
