//! Who wins a position, why, and with which moves.

use grundy::{Outcome, Solver};
use grundy_report::explanation::{BreakdownRow, MOST_ROWS, breakdown};
use serde::Serialize;

use super::choices::{Choice, as_choices};
use super::record::Replay;
use super::spots::{Locator, Spot};
use crate::failure::Result;

/// The most winning moves that are marked: several for each cell of the largest drawn board.
const MOST_HINTS: usize = 5000;

#[derive(Serialize)]
pub(crate) struct Analysis {
    outcome: Outcome,
    value: Option<String>,
    /// Empty unless hints were asked for.
    winning_moves: Vec<Choice>,
    /// How many there are in all, if hints were asked for and a limit does not stop the count.
    winning_move_count: Option<String>,
    headings: [&'static str; 3],
    rows: Vec<Row>,
    total: Option<Row>,
    sentences: Vec<String>,
}

/// A component, or the total of several.
#[derive(Serialize)]
struct Row {
    name: String,
    extent: String,
    entry: String,
    /// The entry in binary, if it is a value that xors with the others.
    binary: Option<String>,
    spots: Vec<Spot>,
}

impl Analysis {
    pub fn of(solver: &mut Solver, replay: &Replay, with_hints: bool) -> Result<Self> {
        let position = &replay.current;
        let answer = solver.solve(position, if with_hints { MOST_HINTS } else { 0 })?;
        let winning_move_count = match (with_hints, answer.more_moves) {
            (false, _) => None,
            (true, false) => Some(answer.winning_moves.len().to_string()),
            (true, true) => {
                let counted = solver.solve_and_count(position, 0).ok();
                let count = counted.and_then(|answer| answer.winning_move_count);
                count.map(|count| count.to_string())
            }
        };

        let table = breakdown(solver, position, answer.outcome)?;
        let locator = Locator::new(replay);
        let mut rows: Vec<Row> = table.rows.into_iter().map(Row::from).collect();
        for (row, component) in rows.iter_mut().zip(&table.components).take(MOST_ROWS) {
            row.spots = locator.of_component(component);
        }
        Ok(Self {
            outcome: answer.outcome,
            value: answer.value.map(|value| value.to_string()),
            winning_moves: as_choices(replay, &answer.winning_moves),
            winning_move_count,
            headings: table.headings,
            rows,
            total: table.total.map(Row::from),
            sentences: table.sentences,
        })
    }
}

impl From<BreakdownRow> for Row {
    fn from(row: BreakdownRow) -> Self {
        Self {
            name: row.name,
            extent: row.extent,
            entry: row.entry,
            binary: row.summand.map(|value| format!("{value:b}")),
            spots: Vec::new(),
        }
    }
}

/// The perfect opponent's move. `None` if the game has ended.
pub(crate) fn best_move(solver: &mut Solver, replay: &Replay) -> Result<Option<Choice>> {
    let best = solver.best_move(&replay.current)?;
    Ok(as_choices(replay, best.as_slice()).pop())
}
