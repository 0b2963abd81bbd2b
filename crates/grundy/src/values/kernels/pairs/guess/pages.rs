//! The indices of a table's last values, a byte each. A position in this list is called a *slot*.
//!
//! A common value's *index* is its rank among the common values. Guessing works on indices, since
//! they have no gaps and xor as the values do. A *page* is a list for 128 of them: it has the low
//! seven bits of an index that is on this page, and [`NO_INDEX`] in every other slot.

use fearless_simd::{Level, dispatch};

use crate::values::kernels::pairs::mask::Mask;

pub(super) const PAGE_INDICES: usize = 128;

/// Stands for a value that is rare, not yet known, or on another page. Only its top bit matters.
pub(super) const NO_INDEX: u8 = 0xFF;

/// Slots that are no longer read are dropped once there are this many, and as many as are kept.
const FEWEST_DROPPED: usize = 1 << 18;

/// After a late rare heap, the slots that a stint reads are most of the table. So they are kept
/// from one stint to the next.
#[derive(Clone, Default)]
pub(super) struct IndexPages {
    pub pages: Vec<Vec<u8>>,
    made_with: Option<Mask>,
    /// The length of the table whose last values they are.
    table_len: usize,
}

impl IndexPages {
    /// Makes `count` pages of the last `history` of `values`, or of more.
    pub fn update(
        &mut self,
        values: &[u16],
        mask: Mask,
        count: usize,
        history: usize,
        level: Level,
    ) {
        let new_heaps = values.len() - self.table_len;
        let serve = self.made_with == Some(mask)
            && self.pages.len() == count
            && (new_heaps..=self.slots() + new_heaps).contains(&history);
        if !serve {
            // Heap 0 is in no pair, so its slot is empty, like those before it.
            let indexed = history.min(values.len() - 1);
            self.pages = vec![vec![NO_INDEX; history - indexed]; count];
            self.made_with = Some(mask);
            self.table_len = values.len() - indexed;
        }
        let unread = self.slots().saturating_sub(history);
        let heaps = self.table_len..values.len();
        for (number, page) in (0..).zip(&mut self.pages) {
            if unread > history.max(FEWEST_DROPPED) {
                page.drain(..unread);
            }
            let byte = |(&value, heap)| {
                let on_page = mask.index(value) ^ (number * PAGE_INDICES as u16);
                let is_here = mask.is_common(value, heap) & (usize::from(on_page) < PAGE_INDICES);
                if is_here { on_page as u8 } else { NO_INDEX }
            };
            let with_heaps = values[heaps.clone()].iter().zip(heaps.clone());
            dispatch!(level, _ => page.extend(with_heaps.map(byte)));
        }
        self.table_len = values.len();
    }

    pub fn slots(&self) -> usize {
        self.pages.first().map_or(0, Vec::len)
    }

    /// Of the slots that a stint has appended after `first_slot`, keeps the first `proved`.
    pub fn keep(&mut self, first_slot: usize, proved: usize) {
        for page in &mut self.pages {
            page.truncate(first_slot + proved);
        }
        self.table_len += proved;
    }
}
