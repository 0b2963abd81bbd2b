//! Finds the best law in a table: one of values if there is any, and then the shortest.

use super::fit::{self, FittedValues};
use super::statement::{Law, LawOf, LawStatement};
use super::trial::{LawEntries, Passed, Trial};
use super::wording::text_of;
use crate::base::{Budget, Limit, NO_VALUE, Result, ToUsize};
use crate::values::Column;

/// No law is sought in a shorter table. Too many games start as if they had one.
const SHORTEST_TABLE: u64 = 200;

/// A table is at least this many times as long as the sample that a law is fitted to.
const TABLE_PER_SAMPLE: u64 = 4;

/// The longest samples of each round. Most laws show in the first, and the last is short enough to
/// cost nothing beside its table.
const SAMPLE_LENS: [u64; 3] = [1 << 10, 1 << 14, 1 << 18];

/// The law that `values` seem to follow.
pub(crate) fn find_law(values: Column, budget: &Budget) -> Result<Option<Law>> {
    if (values.len() as u64) < SHORTEST_TABLE {
        return Ok(None);
    }
    // A recurrence could lead to a size that has no value. Its outcome is still a win.
    let has_gaps = matches!(values, Column::Wide(values) if values.contains(&NO_VALUE));
    for of in [LawOf::Values, LawOf::Outcomes] {
        if has_gaps && of == LawOf::Values {
            continue;
        }
        match law_of(LawEntries { values, of }, budget) {
            Ok(None) => {}
            // The table is still worth reporting on, if there is no room to test a law.
            Err(error) if error.limit() == Some(Limit::Memory) => return Ok(None),
            found => return found,
        }
    }
    Ok(None)
}

fn law_of(entries: LawEntries, budget: &Budget) -> Result<Option<Law>> {
    let longest = entries.len() / TABLE_PER_SAMPLE;
    let mut trial = Trial::new(entries, budget);
    for (round, most) in SAMPLE_LENS.into_iter().enumerate() {
        let sample_len = most.min(longest);
        if !trial.has_changes_past(sample_len)? {
            break;
        }
        let sample = FittedValues::of(entries, sample_len);
        if sample.is_worth_fitting() {
            if round == 0 {
                fit::choices(&sample, &mut trial)?;
            }
            if entries.of == LawOf::Outcomes {
                fit::losing_sizes(&sample, &mut trial)?;
            }
            fit::recurrences(&sample, &mut trial)?;
        }
        if let Some(passed) = trial.take_shortest() {
            return Ok(Some(stated(passed, &sample, entries)));
        }
        if most >= longest {
            break;
        }
    }
    Ok(None)
}

fn stated(passed: Passed, sample: &FittedValues, entries: LawEntries) -> Law {
    let first = sample.entries[..passed.start.to_usize()].to_vec();
    Law(Box::new(LawStatement {
        of: entries.of,
        text: text_of(&passed.form, entries.of, &first),
        fitted_to: sample.len() - 1,
        tested_to: entries.len() - 1,
        first,
        form: passed.form,
    }))
}
