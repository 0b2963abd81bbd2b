//! NoGo on a single row that fits a word.
//!
//! Stones of one colour side by side play as one stone, and the row falls apart between stones of
//! different colours. So no two stones of a part are neighbours.

use super::bits::Bits;
use super::keys::plane_len;
use super::packing::Sink;

/// The longest row whose key is one word.
pub(super) const LONGEST_ROW: u32 = (u64::BITS - 1) / 2;

/// A row, as the two planes of its key. An empty cell is in both, and a stone in that of its
/// colour.
#[derive(Clone, Copy)]
struct ShortRow {
    own: u64,
    other: u64,
    len: u32,
}

/// What a new stone has on one side of it.
struct Flank {
    /// The cells that stay in the stone's part.
    joined: u32,
    /// Whether a stone of the other colour ends the part there.
    is_cut: bool,
}

impl Flank {
    /// `cells` are those on that side, and the two flags are those of the nearest. `None` if the
    /// new stone would take that neighbour's last liberty.
    #[inline(always)]
    fn new(cells: u32, in_own: bool, in_other: bool) -> Option<Self> {
        let is_cut = in_other && !in_own;
        let joined = match (in_own, in_other) {
            (true, true) => cells,
            (true, false) => cells - 1,
            (false, _) => 0,
        };
        (!is_cut || cells > 1).then_some(Self { joined, is_cut })
    }
}

/// Gives `sink` the options of the part `key`, in which no two stones are neighbours.
#[inline(always)]
pub(super) fn list_row_options(key: u64, sink: &mut Sink) {
    let len = plane_len(&[key], 2);
    let row = ShortRow::first_cells(key, key >> len, len);
    let swapped = ShortRow::first_cells(key >> len, key, len);
    for cell in Bits([row.own & row.other]).cells() {
        row.place(cell, sink);
        swapped.place(cell, sink);
    }
}

impl ShortRow {
    #[inline(always)]
    fn first_cells(own: u64, other: u64, len: u32) -> Self {
        let cells = (1 << len) - 1;
        Self {
            own: own & cells,
            other: other & cells,
            len,
        }
    }

    #[inline(always)]
    fn head(self, len: u32) -> Self {
        Self::first_cells(self.own, self.other, len)
    }

    #[inline(always)]
    fn tail(self, len: u32) -> Self {
        let start = self.len - len;
        Self::first_cells(self.own >> start, self.other >> start, len)
    }

    /// Gives `sink` the option with a stone of the first colour on `cell`, if that is legal.
    #[inline(always)]
    fn place(self, cell: u32, sink: &mut Sink) {
        let cells_after = self.len - 1 - cell;
        let before = |plane: u64| plane << 1 >> cell & 1 == 1;
        let after = |plane: u64| plane >> 1 >> cell & 1 == 1;
        let left = Flank::new(cell, before(self.own), before(self.other));
        let right = Flank::new(cells_after, after(self.own), after(self.other));
        let (Some(left), Some(right)) = (left, right) else {
            return;
        };
        let has_liberty = left.joined + right.joined > 0;
        if !has_liberty {
            return;
        }
        if left.is_cut {
            self.head(cell).give(sink);
        }
        if right.is_cut {
            self.tail(cells_after).give(sink);
        }
        let (head, tail) = (self.head(left.joined), self.tail(right.joined));
        let middle = Self {
            own: head.own | (1 | tail.own << 1) << head.len,
            other: head.other | tail.other << 1 << head.len,
            len: head.len + 1 + tail.len,
        };
        middle.give(sink);
        sink.end_option();
    }

    /// Gives `sink` the least of its images, from either end and in either colouring.
    #[inline(always)]
    fn give(self, sink: &mut Sink) {
        let empty_cells = (self.own & self.other).count_ones();
        if empty_cells < 2 {
            return;
        }
        let forwards = self.own | self.other << self.len;
        let backwards = forwards.reverse_bits() >> (u64::BITS - 2 * self.len);
        let recoloured = |key: u64| key >> self.len | (key & ((1 << self.len) - 1)) << self.len;
        let least = forwards
            .min(backwards)
            .min(recoloured(forwards).min(recoloured(backwards)));
        sink.part(
            Bits::<1>::NONE,
            &[least | 1 << (2 * self.len)],
            2 * empty_cells,
        );
    }
}
