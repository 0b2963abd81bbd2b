//! Puts the same positions to the library and to the oracle.

use std::fmt::Debug;
use std::ops::Range;

use grundy::{Move, Outcome, Result, Solver};

use super::oracle::Oracle;

/// How many positions the two have agreed on.
#[derive(Debug, Default)]
pub struct Agreed {
    pub answers: u64,
    /// Those from which both find that play can go on for ever.
    pub loops: u64,
}

impl Agreed {
    /// Asserts that both say the same of `parts`, and counts that. `rules` are for the message.
    pub fn check(
        &mut self,
        solver: &mut Solver,
        oracle: &mut Oracle,
        parts: &[String],
        rules: &impl Debug,
    ) {
        match (solve(solver, parts), oracle.solve(parts)) {
            (Ok(got), Ok(want)) => {
                assert_eq!(got, want, "{rules:?} {parts:?}");
                self.answers += 1;
            }
            (Err(error), Err(_)) if error.to_string().contains("loop") => self.loops += 1,
            (got, want) => panic!("{rules:?} {parts:?}: {got:?}, but the oracle has {want:?}"),
        }
    }
}

/// The library's value and winning moves, in the form that the oracle gives them.
pub fn solve(solver: &mut Solver, parts: &[String]) -> Result<(Option<u64>, Vec<Move>)> {
    let answer = solver.solve(&solver.game().position(parts)?, usize::MAX)?;
    assert_eq!(
        answer.outcome == Outcome::Win,
        !answer.winning_moves.is_empty()
    );
    Ok((answer.value.map(|value| value.0), answer.winning_moves))
}

/// The seeds of a random test: `usual` many, unless `GRUNDY_ROUNDS` asks for more.
pub fn seeds(usual: u64) -> Range<u64> {
    0..std::env::var("GRUNDY_ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())
}
