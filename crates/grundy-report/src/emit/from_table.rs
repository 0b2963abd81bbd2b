//! The functions for sequences that have no formula: tables of their first values.
//!
//! A kind of segment often has the values of the empty strip, a few sizes later. Its function then
//! holds only the first few values, and calls `grundy` for the rest.

use grundy::{Result, Solver};

use super::syntax::{Function, Rest};

/// Shifts below this are tried. A shift comes from the few cells that a segment's ends spoil.
const SHIFTS: usize = 32;

/// From size `start` on, one sequence repeats another `shift` sizes late.
///
/// The least echo is the one that starts first, and then has the least shift.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Echo {
    start: usize,
    shift: usize,
}

/// A function for sizes up to `last`: one for each kind of segment, or else just one.
pub(super) fn functions(solver: &mut Solver, last: u64) -> Result<Vec<Function>> {
    let kind_tables = solver.kind_tables(last)?;
    let Some(((_, empty_strip), other_kinds)) = kind_tables.split_first() else {
        return Ok(vec![Function::new(&solver.table(last)?, Rest::Fails)]);
    };
    let mut functions = vec![Function::new(empty_strip, Rest::Fails)];
    for (_, values) in other_kinds {
        functions.push(other_kind(values, empty_strip));
    }
    Ok(functions)
}

/// The function for the `values` of a kind of segment that is not the empty strip.
fn other_kind(values: &[u32], empty_strip: &[u32]) -> Function {
    let shifts = 0..values.len().min(SHIFTS);
    let earliest = shifts.map(|shift| echo(values, empty_strip, shift)).min();
    // An echo that covers less than half of the table may be chance, and saves little.
    if let Some(Echo { start, shift }) = earliest
        && start < values.len() / 2
    {
        return Function::new(
            &values[..start],
            Rest::Returns(format!("grundy(n - {shift})")),
        );
    }
    Function::new(values, Rest::Fails)
}

/// Finds from where `values` are those of `original`, `shift` sizes late.
fn echo(values: &[u32], original: &[u32], shift: usize) -> Echo {
    let last_difference = (shift..values.len()).rfind(|&n| values[n] != original[n - shift]);
    Echo {
        start: last_difference.map_or(shift, |n| n + 1),
        shift,
    }
}
