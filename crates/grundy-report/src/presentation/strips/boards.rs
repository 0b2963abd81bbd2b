//! Draws boards, with cell numbers above and marks below.
//!
//! Each cell shows the last digit of its number, and each tenth cell's whole number runs down its
//! column:
//!
//! ```text
//!            1
//!   123456789012
//!   X.....X.....
//!      ^
//! ```

use std::ops::RangeInclusive;

use grundy::Position;

use super::abbreviation::abbreviated_boards;
use crate::number::to_usize;
use crate::screen::{Screen, Style};
use crate::text::counted;

/// A board that needs more rows than this is abbreviated.
const MOST_ROWS: u64 = 4;

/// More boards than this would push an answer's moves off the screen.
const MOST_BOARDS: usize = 8;

/// The columns that a row of cells leaves free: its indent, and as many on the right.
const MARGINS: usize = 4;

/// A cell of one of a position's boards. Both numbers count from 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub part: usize,
    pub cell: u64,
}

/// Every board of `position`. `mark` gives the character, perhaps painted, that goes under a cell.
pub(super) fn draw(
    position: &Position,
    screen: Screen,
    mut mark: impl FnMut(Place) -> Option<String>,
) -> String {
    let sizes = position.sizes();
    let row_len = row_len(screen);
    let abbreviations = abbreviated_boards(position, to_usize(row_len / 2));
    let mut text = String::new();
    for ((part, &len), shown) in (1..).zip(&sizes).zip(abbreviations) {
        if sizes.len() > 1 {
            text += &format!("strip {part}\n");
        }
        if len == 0 || len > MOST_ROWS * row_len {
            text += &format!("  {shown}  ({})\n", counted(len, "cell"));
            continue;
        }
        for first in (1..=len).step_by(to_usize(row_len)) {
            let cells = first..=len.min(first + row_len - 1);
            text += &ruler(cells.clone(), screen);
            text += &symbols_and_marks(position, part, cells, &mut mark);
        }
    }
    text
}

/// Whether the boards are few, and each fits on one row.
pub(super) fn is_small(position: &Position, screen: Screen) -> bool {
    let sizes = position.sizes();
    sizes.len() <= MOST_BOARDS && sizes.iter().all(|&len| len <= row_len(screen))
}

/// The cells in a row. It is a multiple of ten, so that the rows' numbers line up.
fn row_len(screen: Screen) -> u64 {
    (screen.width() - MARGINS) as u64 / 10 * 10
}

/// The lines that number `cells`, one for each decimal place.
fn ruler(cells: RangeInclusive<u64>, screen: Screen) -> String {
    let mut text = String::new();
    for power in (0..=cells.end().ilog10()).rev() {
        let digits: String = cells.clone().map(|cell| ruler_digit(cell, power)).collect();
        text += &format!("  {}\n", screen.paint(Style::Faint, digits.trim_end()));
    }
    text
}

/// What the ruler's line for a `power` of ten shows above `cell`.
fn ruler_digit(cell: u64, power: u32) -> char {
    let is_shown = power == 0 || (cell.is_multiple_of(10) && cell.ilog10() >= power);
    if !is_shown {
        return ' ';
    }
    let digit = cell / 10u64.pow(power) % 10;
    char::from(b'0' + digit as u8)
}

/// The line of the symbols in `cells`, and the line of their marks if there are any.
fn symbols_and_marks(
    position: &Position,
    part: usize,
    cells: RangeInclusive<u64>,
    mark: &mut impl FnMut(Place) -> Option<String>,
) -> String {
    let mut symbols = String::new();
    let mut marks = String::new();
    for cell in cells {
        symbols.extend(position.symbol(part, cell));
        marks += mark(Place { part, cell }).as_deref().unwrap_or(" ");
    }
    let marks = marks.trim_end();
    if marks.is_empty() {
        format!("  {symbols}\n")
    } else {
        format!("  {symbols}\n  {marks}\n")
    }
}
