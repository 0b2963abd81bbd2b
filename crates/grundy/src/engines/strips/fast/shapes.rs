//! A strip game's rules as those of a board of one row.

use crate::rules::shapes::{Shape, ShapeCell, ShapeRules};
use crate::rules::strips::{CellPattern, Rewrite, StripRules, Symbol, SymbolSet};

/// The rules as their file states them, with ranges and mirror images spelt out.
pub(super) fn stated_shapes(rules: &StripRules) -> ShapeRules {
    ShapeRules {
        symbols: rules.symbols.clone(),
        moves: rules.rewrites.iter().map(of_move).collect(),
        forbid: of_patterns(&rules.forbid),
        win: of_patterns(&rules.win),
        dead: of_patterns(&rules.dead),
    }
}

/// Rules that give quiet boards the same values, in the form in which those fall apart best.
///
/// The search of boards turns winning patterns into forbidden ones only if nothing else is
/// forbidden. Otherwise it is given the threats that have been found for the strips.
pub(super) fn searched_shapes(rules: &StripRules) -> ShapeRules {
    let mut shapes = stated_shapes(rules);
    let Some(quiet) = &rules.quiet else {
        return shapes;
    };
    if rules.forbid.is_empty() {
        // No move makes a wider pattern, and a piece knows too few cells beside it to match one.
        shapes.win.retain(|shape| shape.len() <= quiet.radius + 1);
    } else {
        shapes.forbid = of_patterns(&quiet.bad);
        shapes.win.clear();
    }
    shapes
}

fn of_move(rewrite: &Rewrite) -> Shape {
    let cells = (0..).zip(&rewrite.pattern).zip(&rewrite.writes);
    cells
        .map(|((column, &matches), &writes)| cell(column, matches, writes))
        .collect()
}

fn of_patterns(patterns: &[CellPattern]) -> Vec<Shape> {
    let of_pattern = |pattern: &CellPattern| {
        let cells = (0..).zip(pattern);
        cells
            .map(|(column, &matches)| cell(column, matches, None))
            .collect()
    };
    patterns.iter().map(of_pattern).collect()
}

fn cell(column: i32, matches: SymbolSet, writes: Option<Symbol>) -> ShapeCell {
    ShapeCell {
        row: 0,
        column,
        matches,
        writes,
    }
}
