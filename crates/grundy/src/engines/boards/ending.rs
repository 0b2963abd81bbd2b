//! Proves from a game's moves that play must end.

use super::geometry::Turn;
use crate::rules::shapes::{Shape, ShapeRules};
use crate::rules::strips::{Symbol, SymbolSet};

/// Whether play ends on every board. If this is false, it may end all the same.
///
/// The moves that no count bounds must each make the board earlier in one order of a dictionary.
pub(crate) fn is_sure_to_end(rules: &ShapeRules) -> bool {
    let moves = unbounded_moves(rules);
    Turn::all().any(|turn| has_order(&moves, turn))
}

/// The same for rings, which have no first cell, and so no such order.
pub(crate) fn is_sure_to_end_on_rings(rules: &ShapeRules) -> bool {
    unbounded_moves(rules).is_empty()
}

/// If no move adds to the count of some symbol, those that take from it can be played only so
/// often, and likewise the other way round. They are set aside, and that is repeated. These are the
/// moves that are left.
fn unbounded_moves(rules: &ShapeRules) -> Vec<&Shape> {
    let mut moves: Vec<&Shape> = rules.moves.iter().collect();
    loop {
        let count_before = moves.len();
        for symbol in (0..).take(rules.symbols.len()) {
            let grows = moves.iter().any(|each| change_in_count(each, symbol) > 0);
            let shrinks = moves.iter().any(|each| change_in_count(each, symbol) < 0);
            if grows != shrinks {
                moves.retain(|each| change_in_count(each, symbol) == 0);
            }
        }
        if moves.len() == count_before {
            return moves;
        }
    }
}

fn change_in_count(shape: &Shape, symbol: Symbol) -> i64 {
    let changed = shape.iter().filter_map(|cell| {
        let is_written = cell.writes? == symbol;
        Some(i64::from(is_written) - i64::from(cell.matches.contains(symbol)))
    });
    changed.sum()
}

/// Whether the symbols can be ranked so that each move lowers the first cell that it changes, when
/// the board is read after `turn`.
fn has_order(moves: &[&Shape], turn: Turn) -> bool {
    let first_change = |shape: &&Shape| {
        let mut cells = turn.of(shape).into_iter();
        cells.find_map(|cell| Some((cell.matches, cell.writes?)))
    };
    let mut changes: Vec<(SymbolSet, Symbol)> = moves.iter().filter_map(first_change).collect();
    // A change to a symbol that none changes any further cannot be part of a cycle.
    while !changes.is_empty() {
        let changed = changes
            .iter()
            .fold(SymbolSet::NONE, |all, &(from, _)| all | from);
        let count_before = changes.len();
        changes.retain(|&(_, to)| changed.contains(to));
        if changes.len() == count_before {
            return false;
        }
    }
    true
}
