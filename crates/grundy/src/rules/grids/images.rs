//! The turns, mirror images and diagonals of a shape, each in a form in which equal ones are equal.

use crate::rules::shapes::{Hull, Shape, ShapeCell};
use crate::rules::strips::SymbolSet;

/// The ways in which a rule file's moves and patterns also stand.
#[derive(Clone, Copy, Debug)]
pub(super) struct StatedTurns {
    pub turn: bool,
    pub mirror: bool,
    pub diagonal: bool,
}

/// The quarter turns of a shape, beside itself.
const OTHER_TURNS: usize = 3;

impl StatedTurns {
    /// `shape` and its images, some of which may be equal. In each, the cells come row by row, and
    /// the [`anchor`] is at row 0 and column 0.
    pub fn images(self, shape: &Shape) -> Vec<Shape> {
        let mut images = vec![without_implied_cells(shape)];
        if self.diagonal && shape.iter().all(|cell| cell.row == 0) {
            let down_right = moved(&images[0], |_, column| [column, column]);
            let down_left = moved(&images[0], |_, column| [column, -column]);
            images.extend([down_right, down_left]);
        }
        if self.mirror {
            let mirrored = |image: &Shape| moved(image, |row, column| [row, -column]);
            images.extend(images.iter().map(mirrored).collect::<Vec<_>>());
        }
        if self.turn {
            // Each image that is added is turned in its own time.
            for index in 0..OTHER_TURNS * images.len() {
                images.push(moved(&images[index], |row, column| [column, -row]));
            }
        }
        images.into_iter().map(anchored).collect()
    }
}

/// `shape` without each `?` that lies between named symbols. A grid is a rectangle, so those are on
/// it wherever the named ones are.
fn without_implied_cells(shape: &Shape) -> Shape {
    let is_named = |cell: &&ShapeCell| cell.matches.is_single() && cell.matches != SymbolSet::END;
    let Some(hull) = Hull::of(shape.iter().filter(is_named)) else {
        return shape.clone();
    };
    let is_implied = |cell: &ShapeCell| cell.matches == SymbolSet::ANY_CELL && hull.contains(cell);
    let kept = shape.iter().filter(|cell| !is_implied(cell));
    kept.copied().collect()
}

/// `shape`, with each cell at the row and the column that `place` gives for its own.
fn moved(shape: &Shape, place: impl Fn(i32, i32) -> [i32; 2]) -> Shape {
    let move_cell = |cell: &ShapeCell| {
        let [row, column] = place(cell.row, cell.column);
        ShapeCell {
            row,
            column,
            ..*cell
        }
    };
    shape.iter().map(move_cell).collect()
}

fn anchored(mut shape: Shape) -> Shape {
    shape.sort_by_key(|cell| (cell.row, cell.column));
    match anchor(&shape) {
        Some(origin) => moved(&shape, |row, column| {
            [row - origin.row, column - origin.column]
        }),
        None => shape,
    }
}

/// The first cell that a move changes, or the first cell of a pattern that is on the board.
fn anchor(shape: &Shape) -> Option<&ShapeCell> {
    let changed = shape.iter().find(|cell| cell.writes.is_some());
    changed.or_else(|| shape.iter().find(|cell| cell.matches != SymbolSet::END))
}
