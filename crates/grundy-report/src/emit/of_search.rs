//! The file for a game whose sizes are valued one by one.

use grundy::blueprint::NumberMoves;
use grundy::{Error, Formula, Pattern, Result, Solver};

use super::draft::{Computing, MOST_LISTED, Source, choose};
use super::frame::{Body, FileFrame, NO_VALUE, bounded_claim, last_gap, periodic_claim};
use super::syntax::{Case, Function, Rest};
use super::{filler, from_formula};
use crate::number::to_usize;

/// The last size in the table beside a law, where the one that was asked for would be too large.
const TABLE_BESIDE_LAW: u64 = 10_000;

/// Moves whose loops may take more steps than this are not written. A table then serves better.
const MOST_STEPS: f64 = 1e11;

const WHY_LISTED: &str = "no recurrence is written for a game that has to be searched";

const WHY_NUMBERS_LISTED: &str = "a recurrence is written only for a game of one number that every \
                                  move makes smaller, with no WIN, and with short loops on 64 bits";

/// The file for sizes up to `last`, or for all if `pattern` has a period or a law of values.
pub(super) fn source(
    frame: &FileFrame,
    solver: &mut Solver,
    pattern: &Pattern,
    last: u64,
) -> Result<Source> {
    if let Some(source) = conjectured(frame, pattern) {
        return Ok(source);
    }
    let moves = NumberMoves::of(solver, last)?.filter(|moves| moves.steps <= MOST_STEPS);
    let is_only_beside_law = frame.law.is_some() && moves.is_none() && last > MOST_LISTED;
    let last = if is_only_beside_law {
        TABLE_BESIDE_LAW
    } else {
        last
    };
    let mut computing = None;
    if let Some(moves) = &moves {
        let filler = filler::of_numbers(frame.syntax, moves, &solver.table(last)?);
        let source = file(
            frame,
            pattern,
            filler.text.clone(),
            bounded_claim(last),
            &[],
        );
        computing = Some(Computing::new(source, &filler, last, false));
    }
    let why_listed = match solver.game().numbers() {
        [] => WHY_LISTED,
        _ => WHY_NUMBERS_LISTED,
    };
    choose(computing, last, why_listed, || {
        Ok(by_table(frame, pattern, &values_with_gaps(solver, last)?))
    })
}

/// The file for a game that is known only by its first `values`, and their `pattern`.
pub(super) fn of_values(frame: &FileFrame, pattern: &Pattern, values: &[u32]) -> Result<Source> {
    if let Some(source) = conjectured(frame, pattern) {
        return Ok(source);
    }
    let last = values.len().saturating_sub(1) as u64;
    choose(None, last, WHY_LISTED, || {
        Ok(by_table(frame, pattern, values))
    })
}

/// The file that needs no table, if there is a law of values or a period.
fn conjectured(frame: &FileFrame, pattern: &Pattern) -> Option<Source> {
    if frame.has_law_of_values() {
        return Some(file(frame, pattern, String::new(), String::new(), &[]));
    }
    let is_listable = |formula: &&Formula| from_formula::listed(formula) <= MOST_LISTED;
    let formula = pattern.status.formula().filter(is_listable)?;
    let function = from_formula::function(frame.syntax, formula);
    let text = frame.syntax.function("grundy", &function);
    let source = file(
        frame,
        pattern,
        text,
        periodic_claim(pattern),
        formula.values()?,
    );
    Some(source.excused("it lists a long period"))
}

fn by_table(frame: &FileFrame, pattern: &Pattern, values: &[u32]) -> Source {
    let text = frame
        .syntax
        .function("grundy", &Function::new(values, Rest::Fails));
    let claim = bounded_claim(values.len().saturating_sub(1) as u64);
    file(frame, pattern, text, claim, values)
}

/// The file in which `text` defines `grundy`, which lists these `values`.
fn file(
    frame: &FileFrame,
    pattern: &Pattern,
    mut text: String,
    claim: String,
    values: &[u32],
) -> Source {
    // A strip game that is searched has one kind of segment, the empty strip.
    if let Some((kind, _)) = pattern.kinds.first() {
        text += &frame.syntax.dispatch(&[Case {
            kind: frame.syntax.literal(kind),
            function: "grundy".to_owned(),
        }]);
    }
    frame.source(&Body {
        text,
        claim,
        last_gap: last_gap(values),
        takes_boards: false,
    })
}

/// The values up to size `last`, with [`NO_VALUE`] for a size that can be won at once.
fn values_with_gaps(solver: &mut Solver, last: u64) -> Result<Vec<u32>> {
    let mut values = Vec::new();
    solver.stream_valued(0..=last, false, |first, columns| {
        values.resize(to_usize(first), NO_VALUE);
        values.extend(&columns[0]);
        Ok::<_, Error>(())
    })?;
    values.resize(to_usize(last + 1), NO_VALUE);
    Ok(values)
}
