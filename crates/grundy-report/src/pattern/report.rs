//! The whole report on a pattern: the claim, the formulas and the losing sizes.

use grundy::{Game, Pattern, Status};

use super::claim::claim;
use super::equation::right_side;
use super::losing::losing_sizes;
use super::quotient;
use crate::presentation::presentation_of;
use crate::subject::{NAME_CHARS, subject};
use crate::text::shortened;

/// The report on the pattern of `game`.
pub fn of_game(game: &Game, pattern: &Pattern) -> String {
    let tabled = match game.family() {
        Some(_) => "size",
        None => presentation_of(game).words().tabled,
    };
    report(&subject(game), pattern, tabled)
}

/// The report on the pattern of the move function called `name`. Its positions 0, 1, 2 ... are
/// spoken of as heaps.
pub fn of_move_function(name: &str, pattern: &Pattern) -> String {
    report(&shortened(name, NAME_CHARS), pattern, "heap")
}

/// The report on the game that is shown as `name`. `tabled` is what has a size, such as `heap`.
fn report(name: &str, pattern: &Pattern, tabled: &str) -> String {
    let start = match &pattern.quotient {
        Some(quotient) => quotient::report(name, pattern, quotient, tabled),
        None => claim(name, pattern) + &equations(pattern),
    };
    start + &losing_sizes(pattern, tabled)
}

/// An equation for each kind of segment, with their `=` signs in line, or else one for `G(n)`.
fn equations(pattern: &Pattern) -> String {
    if pattern.kinds.is_empty() {
        return equation_line("G(n)", &pattern.status, pattern);
    }
    let left_side = |kind: &str| format!("G({kind})");
    let widths = pattern
        .kinds
        .iter()
        .map(|(kind, _)| left_side(kind).chars().count());
    let width = widths.max().unwrap_or(0);
    let mut text = String::new();
    for (kind, status) in &pattern.kinds {
        text += &equation_line(&format!("{:width$}", left_side(kind)), status, pattern);
    }
    text
}

/// The equation of one of the sequences in `pattern`. Empty if it has no formula with values.
fn equation_line(left_side: &str, status: &Status, pattern: &Pattern) -> String {
    let Some(formula) = status.formula() else {
        return String::new();
    };
    let Some(values) = formula.values() else {
        return String::new();
    };
    let is_as_sure_as_the_claim = status.name() == pattern.status.name();
    let doubt = if is_as_sure_as_the_claim {
        ""
    } else {
        " (conjectured)"
    };
    format!("  {left_side} = {}{doubt}\n", right_side(formula, values))
}
