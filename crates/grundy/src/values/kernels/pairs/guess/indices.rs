//! The indices of a table's last values. A position in this list is called a *slot*.
//!
//! A common value's *index* is its rank among the common values. Guessing works on indices, since
//! they have no gaps and xor as the values do.

use fearless_simd::{Level, dispatch};

use crate::values::kernels::pairs::mask::Mask;

/// Stands for a value that is rare or not yet known. Its xor with any index is past every word of
/// options, so it gives none.
pub(super) const NO_INDEX: u16 = 0x8000;

/// After a late rare heap, the indices that a stint reads are most of the table. So those of the
/// last stint are kept, and used again if they serve.
#[derive(Clone, Default)]
pub(super) struct Indices {
    slots: Vec<u16>,
    /// What `slots` stand for, unless a stint has left them with guesses that failed.
    complete: Option<Indexed>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Indexed {
    mask: Mask,
    /// The length of the table whose last values they are.
    table_len: usize,
}

impl Indices {
    /// The indices of the last `history` of `values` or a few more, for a stint to append to.
    pub fn of(
        &mut self,
        values: &[u16],
        mask: Mask,
        history: usize,
        level: Level,
    ) -> &mut Vec<u16> {
        let table_len = values.len();
        let are_current = self.complete.take() == Some(Indexed { mask, table_len });
        // They grow with every stint, so they are cut back once they are an eighth too long.
        let serve = (history..history + history / 8).contains(&self.slots.len());
        if are_current && serve {
            return &mut self.slots;
        }
        // Heap 0 is in no pair, so its slot is empty, like those before it.
        let indexed = history.min(table_len - 1);
        let heaps = table_len - indexed..table_len;
        let index = |(&value, heap)| {
            if mask.is_common(value, heap) {
                mask.index(value)
            } else {
                NO_INDEX
            }
        };
        self.slots.clear();
        self.slots.resize(history - indexed, NO_INDEX);
        let with_heaps = values[heaps.clone()].iter().zip(heaps);
        dispatch!(level, _ => self.slots.extend(with_heaps.map(index)));
        &mut self.slots
    }

    /// Notes that a stint has appended the index of every value up to `table_len`, and no more.
    pub fn note_complete(&mut self, mask: Mask, table_len: usize) {
        self.complete = Some(Indexed { mask, table_len });
    }
}
