//! Shapes in the plane: the eight ways to turn them, and their places in a bitboard.

use std::ops::RangeInclusive;

use crate::rules::shapes::{Hull, Shape, ShapeCell};

/// A symmetry of the square. The transposition, if any, comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Turn {
    pub transposes: bool,
    /// Left and right change places.
    pub mirrors: bool,
    /// Top and bottom change places.
    pub flips: bool,
}

impl Turn {
    pub const NONE: Self = Self::numbered(0);
    pub const HALF: Self = Self::numbered(3);
    pub const TRANSPOSITION: Self = Self::numbered(4);

    /// Those that do not transpose come first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..8).map(Self::numbered)
    }

    const fn numbered(number: u8) -> Self {
        Self {
            mirrors: number & 1 != 0,
            flips: number & 2 != 0,
            transposes: number & 4 != 0,
        }
    }

    /// Which of the four images of `RowLayout::images` it is, after any transposition.
    #[inline(always)]
    pub fn image(self) -> usize {
        usize::from(self.mirrors) + 2 * usize::from(self.flips)
    }

    /// `shape` after this turn, in its [`standard`] form.
    pub fn of(self, shape: &[ShapeCell]) -> Shape {
        let turned = |&cell: &ShapeCell| {
            let (row, column) = match self.transposes {
                true => (cell.column, cell.row),
                false => (cell.row, cell.column),
            };
            ShapeCell {
                row: if self.flips { -row } else { row },
                column: if self.mirrors { -column } else { column },
                ..cell
            }
        };
        standard(shape.iter().map(turned).collect())
    }
}

/// `shape` with its cells in reading order, the first at row 0 and column 0. Shapes that differ
/// only by their place are then equal.
pub(super) fn standard(mut shape: Shape) -> Shape {
    shape.sort_unstable_by_key(|cell| (cell.row, cell.column));
    if let Some(&first) = shape.first() {
        for cell in &mut shape {
            cell.row -= first.row;
            cell.column -= first.column;
        }
    }
    shape
}

/// Whether `hull` fits a board of this `width` in both directions that `turn` brings across it.
fn suits(hull: &Hull, turn: Turn, width: u32) -> bool {
    let fits = |span: &RangeInclusive<i32>| span.end().abs_diff(*span.start()) < width;
    fits(&hull.columns) && (!turn.transposes || fits(&hull.rows))
}

/// Whether `turn`, and then `rename`, maps `shapes` onto themselves, as far as a board of this
/// `width` can tell. They must be in their [`standard`] forms.
pub(super) fn is_invariant(
    shapes: &indexmap::IndexSet<Shape>,
    turn: Turn,
    width: u32,
    rename: impl Fn(ShapeCell) -> ShapeCell,
) -> bool {
    let matters =
        |shape: &&Shape| Hull::of(shape.iter()).is_some_and(|hull| suits(&hull, turn, width));
    shapes.iter().filter(matters).all(|shape| {
        let renamed: Shape = shape.iter().copied().map(&rename).collect();
        shapes.contains(&turn.of(&renamed))
    })
}

/// How far a cell of a [`standard`] shape is from its first cell, in bits. The shape must be no
/// wider than `width`.
pub(super) fn offset_of(cell: &ShapeCell, width: u32) -> u32 {
    (cell.row.unsigned_abs() * width).wrapping_add_signed(cell.column)
}
