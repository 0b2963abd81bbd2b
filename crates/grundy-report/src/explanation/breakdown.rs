//! The reason for an outcome as data, for a front end that lays out its own tables.

use grundy::{Component, Grounds, Outcome, Position, Result, Solver};

use super::components::MOST_ROWS;
use super::misere::{Entries, account};
use super::normal::{XOR_IS_NOT_ZERO, one_move_away, why_lost};
use crate::presentation::presentation_of;

/// The independent games in a position, and how they decide it.
#[derive(Default)]
pub struct Breakdown {
    /// What stands over the names, the extents and the entries.
    pub headings: [&'static str; 3],
    /// The games. There are none if the position is over or can be won at once.
    pub components: Vec<Component>,
    /// A row for each of the first [`MOST_ROWS`] of them, and one for all the others.
    pub rows: Vec<BreakdownRow>,
    /// The xor or the product, if the entries have one.
    pub total: Option<BreakdownRow>,
    /// The sentences that lead from there to the outcome. There are none if the game is over.
    pub sentences: Vec<String>,
}

/// A row of a [`Breakdown`].
pub struct BreakdownRow {
    /// A letter or a number.
    pub name: String,
    /// Where the component lies, or how large it is.
    pub extent: String,
    /// Its value or its element.
    pub entry: String,
    /// The value, if it is one that xors with the others.
    pub summand: Option<u64>,
}

/// Why `position` has the `outcome` that the solver gave for it.
pub fn breakdown(solver: &mut Solver, position: &Position, outcome: Outcome) -> Result<Breakdown> {
    let is_lost = outcome == Outcome::Loss;
    if let Some(reason) = solver.reason(position)? {
        if reason.grounds == Grounds::Ended {
            return Ok(Breakdown::default());
        }
        let account = account(position, &reason, is_lost);
        let mut table = tabulate(position, reason.components, account.entries);
        for (row, element) in table.rows.iter_mut().take(MOST_ROWS).zip(reason.elements) {
            row.entry = element;
        }
        if let Some(product) = reason.product {
            table.total = Some(BreakdownRow::of_words("product".to_owned(), product));
        }
        table.sentences = vec![account.premise, account.conclusion];
        return Ok(table);
    }
    let Some(components) = solver.components(position)? else {
        let wins = position.immediate_wins(1);
        return Ok(Breakdown {
            sentences: Vec::from_iter(wins.first().map(|win| one_move_away(position, win))),
            ..Breakdown::default()
        });
    };
    let sentence = if is_lost {
        why_lost(position, &components)
    } else {
        XOR_IS_NOT_ZERO
    };
    Ok(Breakdown {
        sentences: vec![sentence.to_owned()],
        ..tabulate(position, components, Entries::Values)
    })
}

/// The table of the values of `components`, with their xor if they add.
fn tabulate(position: &Position, components: Vec<Component>, entries: Entries) -> Breakdown {
    let presentation = presentation_of(position.game());
    let do_add = matches!(entries, Entries::Values);
    let (shown, others) = components.split_at(components.len().min(MOST_ROWS));
    let mut rows = Vec::new();
    for (index, component) in shown.iter().enumerate() {
        let label = presentation.label_component(position, index, component);
        rows.push(BreakdownRow {
            name: label.name,
            extent: label.extent,
            entry: component.value.to_string(),
            summand: do_add.then_some(component.value.0),
        });
    }
    if !others.is_empty() {
        let name = format!("{} more", others.len());
        rows.push(if do_add {
            BreakdownRow::of_xor(name, others)
        } else {
            BreakdownRow::of_words(name, String::new())
        });
    }
    let words = presentation.words();
    Breakdown {
        headings: [
            words.component_name,
            words.component_extent,
            entries.heading(),
        ],
        total: do_add.then(|| BreakdownRow::of_xor("xor".to_owned(), &components)),
        components,
        rows,
        sentences: Vec::new(),
    }
}

impl BreakdownRow {
    fn of_words(name: String, entry: String) -> Self {
        Self {
            name,
            extent: String::new(),
            entry,
            summand: None,
        }
    }

    fn of_xor(name: String, components: &[Component]) -> Self {
        let xor = components.iter().fold(0, |sum, each| sum ^ each.value.0);
        Self {
            summand: Some(xor),
            ..Self::of_words(name, xor.to_string())
        }
    }
}
