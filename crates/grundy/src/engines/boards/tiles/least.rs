//! Gives a position of a tiling one form, whichever way it is turned.
//!
//! A position is transposed if it has more rows than columns, and would still fit. A square one
//! goes by its neighbours in each direction. If those are as many, it has two forms, which only
//! costs time.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::patches::Patches;
use crate::engines::boards::bits::Bits;
use crate::engines::boards::geometry::Turn;
use crate::engines::boards::lanes::BoardLanes;
use crate::engines::boards::layout::{RECIPROCAL_SHIFT, RowLayout};

/// The symmetries that keys may use.
pub(super) struct Turner<const W: usize> {
    layout: RowLayout<W>,
    /// By [`Turn::image`].
    has_image: [bool; 4],
    /// The side of the largest square that is transposed, which may be 0.
    side: u32,
    /// The cells that are not the last of their row.
    has_right: Bits<W>,
}

pub(super) struct LeastImages<V> {
    pub patches: Patches<V>,
    /// Empty in the lanes that a half turn leaves as they are.
    pub asymmetry: V,
}

pub(super) trait Turning<const W: usize>: BoardLanes<W> {
    /// What it gives for an empty lane means nothing.
    fn least_images(patches: Patches<Self>, turner: &Turner<W>) -> LeastImages<Self>;
}

impl<const W: usize> Turner<W> {
    pub fn new(turns: &[Turn], layout: RowLayout<W>) -> Self {
        let mut has_image = [false; 4];
        for turn in turns.iter().filter(|turn| !turn.transposes) {
            has_image[turn.image()] = true;
        }
        Self {
            has_image,
            side: layout.side() * u32::from(turns.contains(&Turn::TRANSPOSITION)),
            has_right: layout.columns(0..layout.width - 1),
            layout,
        }
    }

    /// How many cells have a neighbour in their row, and how many in their column.
    #[inline(always)]
    fn count_neighbours<V: BoardLanes<W>>(&self, cells: V, has_right: V) -> [V::Numbers; 2] {
        let across = cells & cells >> 1 & has_right;
        let down = cells & cells >> self.layout.width;
        [across.cell_counts(), down.cell_counts()]
    }
}

impl<const W: usize> Turning<W> for Bits<W> {
    #[inline(always)]
    fn least_images(patches: Patches<Self>, turner: &Turner<W>) -> LeastImages<Self> {
        let layout = &turner.layout;
        let mut extents = layout.extents(patches.cells | Self::only(patches.cells.last()));
        let mut cells = patches.cells >> extents.corner;
        let mut singles = patches.singles >> extents.corner;
        if extents.rows <= turner.side {
            let [across, down] = turner.count_neighbours(cells, turner.has_right);
            if (extents.rows, down) > (extents.columns, across) {
                cells = layout.transposed(cells, extents);
                singles = layout.transposed(singles, extents);
                extents = extents.transposed();
            }
        }
        let cells = layout.images(cells, extents);
        let singles = layout.images(singles, extents);
        let mut least = 0;
        for image in (1..4).filter(|&image| turner.has_image[image]) {
            if (&cells[image], &singles[image]) < (&cells[least], &singles[least]) {
                least = image;
            }
        }
        let half = Turn::HALF.image();
        LeastImages {
            patches: Patches {
                cells: cells[least],
                singles: singles[least],
            },
            asymmetry: cells[half] ^ cells[0] | singles[half] ^ singles[0],
        }
    }
}

/// The same steps, without a branch for any lane.
impl<S: Simd> Turning<1> for u64x8<S> {
    #[inline(always)]
    fn least_images(patches: Patches<Self>, turner: &Turner<1>) -> LeastImages<Self> {
        let simd = patches.cells.simd;
        let layout = &turner.layout;
        let width = u64::from(layout.width);
        let Rectangles {
            corners,
            mut rows,
            mut columns,
        } = Rectangles::round(patches.cells, layout);
        let mut cells = patches.cells >> corners;
        let mut singles = patches.singles >> corners;

        let may_be_tall = rows.simd_le(u64::from(turner.side)) & rows.simd_ge(columns);
        if may_be_tall.any_true() {
            let [across, down] = turner.count_neighbours(cells, Self::all(simd, turner.has_right));
            let is_tall = may_be_tall & (rows.simd_gt(columns) | down.simd_gt(across));
            cells = is_tall.select(layout.transposed_in_lanes(cells, simd), cells);
            singles = is_tall.select(layout.transposed_in_lanes(singles, simd), singles);
            (rows, columns) = (is_tall.select(columns, rows), is_tall.select(rows, columns));
        }

        let columns_after = Self::splat(simd, width) - columns;
        let cells_after = columns_after + u64::from(u64::BITS) - Self::times(rows, layout.width);
        let cells = images(cells, layout, columns_after, cells_after);
        let singles = images(singles, layout, columns_after, cells_after);
        let mut least = Patches {
            cells: cells[0],
            singles: singles[0],
        };
        for image in 1..4 {
            if turner.has_image[image] {
                let is_lesser = cells[image].simd_lt(least.cells)
                    | cells[image].simd_eq(least.cells) & singles[image].simd_lt(least.singles);
                least.cells = is_lesser.select(cells[image], least.cells);
                least.singles = is_lesser.select(singles[image], least.singles);
            }
        }
        let half = Turn::HALF.image();
        LeastImages {
            patches: least,
            asymmetry: cells[half] ^ cells[0] | singles[half] ^ singles[0],
        }
    }
}

/// The least rectangle round the cells of each lane.
struct Rectangles<S: Simd> {
    corners: u64x8<S>,
    rows: u64x8<S>,
    columns: u64x8<S>,
}

impl<S: Simd> Rectangles<S> {
    /// AVX2 cannot count the zeros at the end of a word, so ones are made of them and counted.
    #[inline(always)]
    fn round(cells: u64x8<S>, layout: &RowLayout<1>) -> Self {
        let width = u64::from(layout.width);
        // Each row takes in all later rows. So the first has every column that is used, and the
        // rows that are not empty run up to the last that is used.
        let mut folded = cells;
        let mut len = layout.width;
        while len < u64::BITS {
            folded |= folded >> len;
            len *= 2;
        }
        let used_columns = folded & ((1 << width) - 1);
        let (mut up_to_last_cell, mut up_to_last_column) = (folded, used_columns);
        let mut len = 1;
        while len < layout.width {
            up_to_last_cell |= up_to_last_cell >> len;
            up_to_last_column |= up_to_last_column >> len;
            len *= 2;
        }
        let reciprocal = layout.reciprocal;
        let top = u64x8::times(zeros_below(cells), reciprocal) >> RECIPROCAL_SHIFT;
        let end = up_to_last_cell.count_ones() + (width - 1);
        let left = zeros_below(used_columns);
        Self {
            corners: u64x8::times(top, layout.width) + left,
            rows: (u64x8::times(end, reciprocal) >> RECIPROCAL_SHIFT) - top,
            columns: up_to_last_column.count_ones() - left,
        }
    }
}

#[inline(always)]
fn zeros_below<S: Simd>(words: u64x8<S>) -> u64x8<S> {
    (!words & (words - 1)).count_ones()
}

/// As [`RowLayout::images`]. The counts say what a row and a word have after each rectangle.
#[inline(always)]
fn images<S: Simd>(
    cornered: u64x8<S>,
    layout: &RowLayout<1>,
    columns_after: u64x8<S>,
    cells_after: u64x8<S>,
) -> [u64x8<S>; 4] {
    let mirrored = layout.mirrored_in_lanes(cornered, cornered.simd) >> columns_after;
    let flipped = mirrored.reverse_bits() >> cells_after;
    let half_turned = cornered.reverse_bits() >> cells_after;
    [cornered, mirrored, flipped, half_turned]
}
