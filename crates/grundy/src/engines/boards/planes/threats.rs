//! Turns winning patterns into forbidden ones.
//!
//! A move that lets the opponent win at once is as bad as none. So in a game with nothing else to
//! stop a move, each arrangement in which a move would win may as well be forbidden. That shows
//! which cells are out of play for good, and so lets a board fall apart.

use indexmap::IndexSet;

use crate::engines::boards::geometry::standard;
use crate::rules::shapes::{Shape, ShapeCell, ShapeRules};
use crate::rules::strips::SymbolSet;

/// With more arrangements than this, it is quicker to try the opponent's moves.
const MOST_THREATS: usize = 256;

/// The most ways to lay a move over a winning pattern that are tried.
const MOST_OVERLAPS: usize = 1 << 14;

/// Patterns that a board holds exactly if it is won or can be won at once. `None` if the rules have
/// other patterns too, or there would be too many.
pub(super) fn threats(rules: &ShapeRules) -> Option<Vec<Shape>> {
    let cells_of = |shapes: &[Shape]| shapes.iter().map(Vec::len).sum::<usize>();
    let overlaps = cells_of(&rules.moves).saturating_mul(cells_of(&rules.win));
    if !rules.forbid.is_empty() || !rules.dead.is_empty() || overlaps > MOST_OVERLAPS {
        return None;
    }
    let mut found: IndexSet<Shape> = rules.win.iter().cloned().map(standard).collect();
    for pattern in &rules.win {
        for rewrite in &rules.moves {
            for changed in rewrite.iter().filter(|cell| cell.writes.is_some()) {
                let over = |cell| before_making(pattern, rewrite, cell, changed);
                found.extend(pattern.iter().filter_map(over));
            }
        }
    }
    (found.len() <= MOST_THREATS).then(|| widened(found.into_iter().collect()))
}

/// What stands on the board if `rewrite` makes `pattern`, with its cell `changed` on `under`.
fn before_making(
    pattern: &Shape,
    rewrite: &Shape,
    under: &ShapeCell,
    changed: &ShapeCell,
) -> Option<Shape> {
    let mut threat = pattern.clone();
    for cell in rewrite {
        let moved = ShapeCell {
            row: cell.row + under.row - changed.row,
            column: cell.column + under.column - changed.column,
            matches: cell.matches,
            writes: None,
        };
        let Some(shared) = threat.iter_mut().find(|other| is_same_place(other, &moved)) else {
            threat.push(moved);
            continue;
        };
        match cell.writes {
            Some(symbol) if shared.matches.contains(symbol) => shared.matches = cell.matches,
            None if shared.matches.meets(cell.matches) => shared.matches &= cell.matches,
            Some(_) | None => return None,
        }
    }
    Some(standard(threat))
}

fn is_same_place(one: &ShapeCell, another: &ShapeCell) -> bool {
    one.row == another.row && one.column == another.column
}

/// Joins patterns that differ in one cell: `XX.` and `XXX` make `XX` and then either symbol. Only
/// in that form is it plain that the third cell cannot save the first two.
fn widened(patterns: Vec<Shape>) -> Vec<Shape> {
    let mut all = IndexSet::new();
    for pattern in &patterns {
        for (index, cell) in pattern.iter().enumerate() {
            let alike = patterns
                .iter()
                .filter(|other| is_within(pattern, other, Some(index)));
            let sets = alike.map(|other| other[index].matches);
            let mut wider = pattern.clone();
            wider[index].matches = sets.fold(cell.matches, |all: SymbolSet, set| all | set);
            all.insert(wider);
        }
    }
    let is_needed = |pattern: &&Shape| {
        let covers = |other: &Shape| other != *pattern && is_within(pattern, other, None);
        !all.iter().any(covers)
    };
    all.iter().filter(is_needed).cloned().collect()
}

/// Whether `wider` has the same places as `pattern`, and matches all that it does in every cell but
/// number `except`.
fn is_within(pattern: &Shape, wider: &Shape, except: Option<usize>) -> bool {
    let mut pairs = pattern.iter().zip(wider).enumerate();
    pattern.len() == wider.len()
        && pairs.all(|(index, (cell, other))| {
            let is_covered = except == Some(index) || cell.matches.is_within(other.matches);
            is_same_place(cell, other) && is_covered
        })
}
