//! Bitboards whose rows have one width: where a shape may stand, and the images of a set of cells.

use super::bits::Bits;
use super::geometry::{Turn, offset_of};
use super::lanes::BoardLanes;
use crate::rules::shapes::{Hull, ShapeCell};

/// A product with `2^20 / width`, rounded up, gives the row of any cell below 2^14 exactly.
pub(super) const RECIPROCAL_SHIFT: u32 = 20;

#[derive(Clone)]
pub(super) struct RowLayout<const W: usize> {
    pub width: u32,
    pub reciprocal: u32,
    /// These, in turn, reverse each row: halves change places, then quarters, and so on.
    mirror: Vec<Swap<W>>,
    /// Entry i exchanges the cells that are i + 1 above the diagonal with those as far below it.
    transposition: Vec<Swap<W>>,
}

/// Exchanges some cells with those at one distance above them.
#[derive(Clone, Copy)]
struct Swap<const W: usize> {
    lower: Bits<W>,
    distance: u32,
}

impl<const W: usize> Swap<W> {
    #[inline(always)]
    fn of(self, bits: Bits<W>) -> Bits<W> {
        self.in_lanes(bits, self.lower)
    }

    /// `lower` is its own, in every lane.
    #[inline(always)]
    fn in_lanes<V: BoardLanes<W>>(self, bits: V, lower: V) -> V {
        let differing = (bits >> self.distance ^ bits) & lower;
        bits ^ differing ^ differing << self.distance
    }
}

/// The least rectangle round a set of cells.
#[derive(Clone, Copy)]
pub(super) struct Extents {
    /// Its first cell.
    pub corner: u32,
    pub rows: u32,
    pub columns: u32,
}

/// Which images a set of cells has to be compared with. A key is shortest with few rows.
#[derive(Clone, Copy)]
pub(super) struct Orientations {
    pub upright: bool,
    pub transposed: bool,
}

impl<const W: usize> RowLayout<W> {
    pub fn new(width: u32) -> Self {
        let whole_rows = Bits::<W>::LEN / width;
        let in_columns = |columns: u64| {
            Bits::of_cells(|cell| cell / width < whole_rows && columns >> (cell % width) & 1 == 1)
        };
        let mut mirror = Vec::new();
        let mut block = width;
        let mut block_starts = 1u64;
        while block > 1 {
            let half = block / 2;
            let distance = block - half;
            let lower = in_columns(block_starts * ((1 << half) - 1));
            mirror.push(Swap { lower, distance });
            block_starts |= block_starts << distance;
            block = half;
        }
        let side = width.min(whole_rows);
        let off_diagonal = |steps: u32| Swap {
            lower: Bits::of_cells(|cell| {
                cell % width < side && cell % width == cell / width + steps
            }),
            distance: steps * (width - 1),
        };
        Self {
            width,
            reciprocal: (1u32 << RECIPROCAL_SHIFT).div_ceil(width),
            mirror,
            transposition: (1..side).map(off_diagonal).collect(),
        }
    }

    /// Where the first cell of a standard `shape` may be, so that the shape does not run off the
    /// end of a row. `None` if it is too wide, or too long for these bits.
    pub fn places_of(&self, shape: &[ShapeCell]) -> Option<Bits<W>> {
        let columns = Hull::of(shape.iter())?.columns;
        let first = columns.start().unsigned_abs();
        let end = self.width.checked_sub(columns.end().unsigned_abs())?;
        if first >= end || offset_of(shape.last()?, self.width) >= Bits::<W>::LEN {
            return None;
        }
        Some(self.columns(first..end))
    }

    /// Every cell of these columns.
    pub fn columns(&self, columns: std::ops::Range<u32>) -> Bits<W> {
        let mut cells = Bits::NONE;
        columns.for_each(|column| cells.flip(column));
        let mut len = self.width;
        while len < Bits::<W>::LEN {
            cells |= cells << len;
            len *= 2;
        }
        cells
    }

    #[inline(always)]
    fn row_of(&self, cell: u32) -> u32 {
        ((u64::from(cell) * u64::from(self.reciprocal)) >> RECIPROCAL_SHIFT) as u32
    }

    /// The extents of `cells`, of which there must be some.
    #[inline(always)]
    pub fn extents(&self, cells: Bits<W>) -> Extents {
        let top = self.row_of(cells.first());
        let rows = self.row_of(cells.last()) + 1 - top;
        if self.width == 1 {
            return Extents {
                corner: top,
                rows,
                columns: 1,
            };
        }
        let mut folded = cells;
        let mut len = self.width;
        while len < Bits::<W>::LEN {
            folded |= folded >> len;
            len *= 2;
        }
        let used = folded.0[0] & u64::MAX >> (u64::BITS - self.width);
        let left = used.trailing_zeros();
        Extents {
            corner: top * self.width + left,
            rows,
            columns: u64::BITS - used.leading_zeros() - left,
        }
    }

    /// The last cell of the rectangle, once it is in the corner.
    #[inline(always)]
    pub fn last_cell(&self, extents: Extents) -> u32 {
        (extents.rows - 1) * self.width + extents.columns - 1
    }

    /// `cornered` as it is, mirrored, flipped and both, each within its rectangle in the corner.
    /// [`Turn::image`] is the index.
    #[inline(always)]
    pub fn images(&self, cornered: Bits<W>, extents: Extents) -> [Bits<W>; 4] {
        let back = Bits::<W>::LEN - 1 - self.last_cell(extents);
        let half_turned = cornered.reversed() >> back;
        if self.width == 1 {
            return [cornered, cornered, half_turned, half_turned];
        }
        let mut mirrored = cornered;
        let mut flipped = half_turned;
        for swap in &self.mirror {
            mirrored = swap.of(mirrored);
            flipped = swap.of(flipped);
        }
        let spare = self.width - extents.columns;
        [cornered, mirrored >> spare, flipped >> spare, half_turned]
    }

    /// `may_transpose` says whether the rules have a symmetry that does so.
    #[inline(always)]
    pub fn orientations(&self, extents: Extents, may_transpose: bool) -> Orientations {
        let transposed = may_transpose && (extents.columns..=self.width).contains(&extents.rows);
        Orientations {
            upright: !transposed || extents.rows == extents.columns,
            transposed,
        }
    }

    /// The transposition of cells in the corner, for which [`Self::orientations`] asks.
    #[inline(always)]
    pub fn transposed(&self, cornered: Bits<W>, extents: Extents) -> Bits<W> {
        let swaps = (1..extents.rows).zip(&self.transposition);
        swaps.fold(cornered, |bits, (_, swap)| swap.of(bits))
    }

    /// The side of the largest square that can be transposed.
    pub fn side(&self) -> u32 {
        self.transposition.len() as u32 + 1
    }

    /// Transposes that square, in the corner of each lane.
    #[inline(always)]
    pub fn transposed_in_lanes<V: BoardLanes<W>>(&self, mut cells: V, token: V::Token) -> V {
        for swap in &self.transposition {
            cells = swap.in_lanes(cells, V::all(token, swap.lower));
        }
        cells
    }

    /// Reverses every whole row of each lane.
    #[inline(always)]
    pub fn mirrored_in_lanes<V: BoardLanes<W>>(&self, mut cells: V, token: V::Token) -> V {
        for swap in &self.mirror {
            cells = swap.in_lanes(cells, V::all(token, swap.lower));
        }
        cells
    }
}

impl Extents {
    pub const ONE_CELL: Self = Self {
        corner: 0,
        rows: 1,
        columns: 1,
    };

    pub fn transposed(self) -> Self {
        Self {
            rows: self.columns,
            columns: self.rows,
            ..self
        }
    }
}

impl Orientations {
    #[inline(always)]
    pub fn includes(self, turn: Turn) -> bool {
        if turn.transposes {
            self.transposed
        } else {
            self.upright
        }
    }
}

/// Whether some group of cells, at `offsets` from one of `places`, has two cells of `live` that the
/// half turn exchanges, or one that it fixes. Such cells add up to `centre_sum`.
pub(super) fn meets_its_image<const W: usize>(
    places: Bits<W>,
    offsets: &[u32],
    live: Bits<W>,
    centre_sum: u32,
) -> bool {
    let straddles = |one: u32, another: u32| {
        let doubled = centre_sum.checked_sub(one + another);
        let place = doubled
            .filter(|doubled| doubled % 2 == 0)
            .map(|doubled| doubled / 2);
        place.is_some_and(|place| places.has(place) && live.has(place + one))
    };
    let with_any = |&one: &u32| offsets.iter().any(|&another| straddles(one, another));
    offsets.iter().any(with_any)
}
