//! Sends a table to the page: as numbers for the plot, or as the bytes of a file.

use grundy::{Error, Solver};
use grundy_report::table::{Encoder, SquareEncoder, TableFormat};
use serde::Deserialize;

use super::scope::Scope;
use crate::failure::Result;
use crate::host::Host;

/// A step of the plot is doubled while it takes less than this many milliseconds, so that a slow
/// table is seen to grow some ten times a second.
const QUICK_STEP_MS: f64 = 50.0;

/// A step is also at least one of this many parts of what is done, since a table may have work to
/// redo each time that it grows.
const MOST_STEPS_PER_TABLE: u64 = 64;

/// Sends the values of `scope` to the plot, a few at first and then more at a time.
pub(crate) fn send_values(solver: &mut Solver, scope: &Scope, host: &impl Host) -> Result<()> {
    let (first, last) = scope.sizes.clone().into_inner();
    // A scope has few enough values.
    let offset = |index: u64| u32::try_from(index).unwrap_or(u32::MAX);
    if scope.game.has_square() {
        let square = solver.square(last)?;
        for a in 0..=last {
            let row: Vec<Option<u32>> = square.row(a).collect();
            let mut start = a * (last + 1);
            for run in row.split(Option::is_none) {
                host.values(
                    offset(start),
                    &Vec::from_iter(run.iter().flatten().copied()),
                );
                start += run.len() as u64 + 1;
            }
        }
        return Ok(());
    }

    let mut next = first;
    let mut step = 1;
    while next <= last {
        let end = last.min(next + step - 1);
        let began = host.now();
        solver.stream_valued(next..=end, false, |start, columns| {
            host.values(offset(start - first), &columns[0]);
            Ok::<(), Error>(())
        })?;
        next = end + 1;
        if host.now() - began < QUICK_STEP_MS {
            step *= 2;
        } else {
            step = (step / 2).max((next - first) / MOST_STEPS_PER_TABLE).max(1);
        }
    }
    Ok(())
}

/// The formats in which the page offers a table.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FileFormat {
    Csv,
    Json,
    Bfile,
}

/// Sends the table of `scope`, as `grundy table` writes it.
pub(crate) fn send_file(
    solver: &mut Solver,
    scope: &Scope,
    format: FileFormat,
    host: &impl Host,
) -> Result<()> {
    let format = match format {
        FileFormat::Csv => TableFormat::Csv,
        FileFormat::Json => TableFormat::Json,
        FileFormat::Bfile => TableFormat::Bfile,
    };
    let (first, last) = scope.sizes.clone().into_inner();
    if scope.game.has_square() {
        let square = solver.square(last)?;
        let encoder = SquareEncoder::new(format, &scope.game, &square, first)?;
        encoder.rows().for_each(|row| host.bytes(&row));
        return Ok(());
    }
    let mut encoder = Encoder::new(format, last, Vec::new()).starting_at(first);
    let send = |start: u64, columns: &[Vec<u32>]| {
        host.bytes(encoder.encode(start, columns));
        Ok(())
    };
    if format.shows_gaps() {
        solver.stream_valued(first..=last, false, send)
    } else {
        solver.stream_range(first..=last, false, send)
    }
}
