//! Words and lists the moves of games on grids, such as `grid 2: X at (1,3) (2,3)`.

use grundy::{CellChange, Move, Position};
use indexmap::IndexMap;

use crate::presentation::interface::part_prefix;
use crate::screen::Screen;
use crate::text::joined;

/// A rectangle of at most this many cells is worded cell by cell.
const MOST_CELLS_SPELT: usize = 2;

/// A rectangle of cells. All four bounds are inside it.
struct Patch {
    top: usize,
    bottom: usize,
    left: usize,
    right: usize,
}

pub(super) fn changes_of(played: &Move) -> &[CellChange] {
    let Move::Grid { changes, .. } = played else {
        unreachable!("{played:?} is not a move of a game on grids");
    };
    changes
}

pub(super) fn cell_text([row, column]: [usize; 2]) -> String {
    format!("({row},{column})")
}

/// What a move writes where, as in `. at (1,1) and X at (1,2)`. It can be typed as it reads.
pub(super) fn word_changes(played: &Move) -> String {
    let mut by_symbol: IndexMap<char, Vec<&CellChange>> = IndexMap::new();
    for change in changes_of(played) {
        by_symbol.entry(change.symbol).or_default().push(change);
    }
    let phrase = |(symbol, changes): (char, Vec<&CellChange>)| {
        let places = joined(patches(&changes).iter().map(Patch::text), " ");
        format!("{symbol} at {places}")
    };
    joined(by_symbol.into_iter().map(phrase), " and ")
}

/// `moves`, each on a line. Those that write one symbol in a single cell of one grid share a line,
/// as in `X at any of (1,1), (2,2)`.
pub(super) fn list(position: &Position, moves: &[Move], screen: Screen) -> String {
    let part_count = position.sizes().len();
    let mut cells_after: IndexMap<String, Vec<String>> = IndexMap::new();
    for played in moves {
        let start = format!("  {}", part_prefix("grid", played.part(), part_count));
        if let [only] = changes_of(played) {
            let cells = cells_after.entry(format!("{start}{} at", only.symbol));
            cells.or_default().push(cell_text([only.row, only.column]));
        } else {
            cells_after.insert(start + &word_changes(played), Vec::new());
        }
    }
    let mut text = String::new();
    for (mut label, cells) in cells_after {
        if cells.len() > 1 {
            label += " any of";
        }
        text += &screen.list(&label, cells);
    }
    text
}

/// Rectangles that make up the cells of `changes`, which come row by row.
fn patches(changes: &[&CellChange]) -> Vec<Patch> {
    let is_next = |a: &&CellChange, b: &&CellChange| a.row == b.row && a.column + 1 == b.column;
    let mut patches: Vec<Patch> = Vec::new();
    for run in changes.chunk_by(is_next) {
        let row = run[0].row;
        let left = run[0].column;
        let right = left + run.len() - 1;
        let is_above = |patch: &&mut Patch| {
            patch.bottom + 1 == row && patch.left == left && patch.right == right
        };
        match patches.iter_mut().find(is_above) {
            Some(above) => above.bottom = row,
            None => patches.push(Patch {
                top: row,
                bottom: row,
                left,
                right,
            }),
        }
    }
    patches
}

impl Patch {
    fn text(&self) -> String {
        let first = cell_text([self.top, self.left]);
        let last = cell_text([self.bottom, self.right]);
        match (self.bottom - self.top + 1) * (self.right - self.left + 1) {
            1 => first,
            ..=MOST_CELLS_SPELT => format!("{first} {last}"),
            _ => format!("{first} to {last}"),
        }
    }
}
