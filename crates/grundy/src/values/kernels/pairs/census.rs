//! The heaps with rare values, kept up to date as a table grows.

use fearless_simd::{Level, dispatch};

use super::mask::Mask;

/// A mask, and the heaps that are rare under it.
#[derive(Clone, Debug)]
pub(super) struct Census {
    pub mask: Mask,
    /// Ascending.
    pub rare: Vec<usize>,
    /// How many values have been classified.
    pub counted: usize,
    /// How many there were when the mask was chosen.
    chosen_at: usize,
}

impl Census {
    pub fn new(mask: Mask) -> Self {
        Self {
            mask,
            rare: Vec::new(),
            counted: 0,
            chosen_at: 0,
        }
    }

    /// The last rare heap, or 0 if there is none.
    pub fn last_rare(&self) -> usize {
        self.rare.last().copied().unwrap_or(0)
    }

    /// The number of rare heaps from `start` on.
    pub fn rare_from(&self, start: usize) -> usize {
        self.rare.len() - self.rare.partition_point(|&heap| heap < start)
    }

    /// Classifies the values that are new. `dropped_bits` is the or of any earlier values that are
    /// no longer in `values`.
    pub fn catch_up(&mut self, values: &[u16], dropped_bits: u16, level: Level) {
        let known_rare = self.rare.len();
        self.list_rare_from(self.counted, values, level);
        // The first value with a new top bit can be made common, by changing that bit of the mask.
        // No earlier value has the bit, so none of them is affected.
        while let Some(&heap) = self.rare.get(known_rare) {
            let value = values[heap];
            if !value.is_power_of_two() || value <= self.mask.lowest_bit() {
                break;
            }
            if value <= dropped_bits | or_of(&values[..heap]) {
                break;
            }
            self.mask.bits ^= value;
            self.rare.truncate(known_rare);
            self.list_rare_from(heap, values, level);
        }
        self.counted = values.len();
    }

    /// Has the values from `heap` on classified again, since their places have changed.
    pub fn forget_from(&mut self, heap: usize) {
        self.rare.truncate(self.rare.len() - self.rare_from(heap));
        self.counted = self.counted.min(heap);
    }

    /// Whether a better mask is worth looking for: the table has grown by a quarter since this one
    /// was chosen, and rare values have come in that time. A poor mask costs time, never a value.
    pub fn is_stale(&self) -> bool {
        let has_grown = self.counted > self.chosen_at + self.chosen_at / 4;
        has_grown && self.last_rare() >= self.chosen_at
    }

    /// Takes `mask` as the best for `values`, which are the whole table.
    pub fn adopt(&mut self, mask: Mask, values: &[u16], level: Level) {
        self.chosen_at = values.len();
        if mask != self.mask {
            self.mask = mask;
            self.rare.clear();
            self.list_rare_from(0, values, level);
        }
    }

    /// Appends the rare heaps from `start` on.
    pub fn list_rare_from(&mut self, start: usize, values: &[u16], level: Level) {
        dispatch!(level, _ => self.mask.find_rare(values, start, &mut self.rare));
    }
}

/// The bits that any of `values` has.
pub(super) fn or_of(values: &[u16]) -> u16 {
    values.iter().fold(0, |bits, value| bits | value)
}
