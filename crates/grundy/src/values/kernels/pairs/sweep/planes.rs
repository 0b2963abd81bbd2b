//! One kind's values as planes of bytes, which is how the sieve reads them.
//!
//! As the small heap of a pair goes up, the large one goes down. With a reversed copy of the first
//! heaps, both sides of 64 consecutive pairs are plain loads.

use super::encoding::{BLOCK, Encoding, Planes};
use crate::values::kernels::log::Log;

/// What the sweep keeps of one kind from stint to stint.
#[derive(Clone, Default)]
pub(super) struct KindPlanes {
    /// The [`Encoding::low_bits`] that the planes were made with.
    low_bits: u32,
    forward: Planes<Vec<u8>>,
    /// The first heaps, backwards: the last byte is heap 0.
    reversed: Planes<Vec<u8>>,
}

impl KindPlanes {
    /// Catches up with `values`, and reverses at least the first `smalls` of them.
    pub fn update(&mut self, values: &[u16], smalls: usize, encoding: Encoding) {
        if self.low_bits != encoding.low_bits() {
            *self = Self {
                low_bits: encoding.low_bits(),
                ..Self::default()
            };
        }
        let new_values = values[self.forward.low.len()..].iter();
        let low_bytes = new_values.clone().map(|&value| encoding.low_byte(value));
        let high_bytes = new_values.map(|&value| encoding.high_byte(value));
        self.forward.low.extend(low_bytes);
        self.forward.high.extend(high_bytes);
        reverse_first(&self.forward.low, smalls, &mut self.reversed.low);
        reverse_first(&self.forward.high, smalls, &mut self.reversed.high);
    }

    /// Shares `values` and their planes among threads, with room for `more` heaps.
    pub fn share<'a>(&'a mut self, values: &'a mut Vec<u16>, more: usize) -> KindLogs<'a> {
        KindLogs {
            values: Log::new(values, more),
            forward: Planes {
                low: Log::new(&mut self.forward.low, more),
                high: Log::new(&mut self.forward.high, more),
            },
            reversed: Planes {
                low: &self.reversed.low,
                high: &self.reversed.high,
            },
        }
    }
}

/// Makes `reversed` end with the first `smalls` of `forward` or more, backwards.
fn reverse_first(forward: &[u8], smalls: usize, reversed: &mut Vec<u8>) {
    // Up to a block of its length is padding.
    if reversed.len() >= smalls.min(forward.len()) + BLOCK {
        return;
    }
    // An eighth more than is needed, so that it lasts for several stints.
    let count = (smalls + smalls / 8).min(forward.len());
    *reversed = Vec::with_capacity(count + 2 * BLOCK);
    // Blocks of small heaps start at heap 1, and the padding puts them on cache lines.
    let padding = (reversed.as_ptr().addr() + count - 1).wrapping_neg() % BLOCK;
    reversed.resize(padding, 0);
    reversed.extend(forward[..count].iter().rev());
}

/// One kind's values and planes during a stint.
pub(super) struct KindLogs<'a> {
    values: Log<'a, u16>,
    forward: Planes<Log<'a, u8>>,
    reversed: Planes<&'a [u8]>,
}

/// What a worker can read of one kind.
#[derive(Clone, Copy)]
pub(super) struct Published<'a> {
    pub values: &'a [u16],
    pub forward: Planes<&'a [u8]>,
    pub reversed: Planes<&'a [u8]>,
}

impl KindLogs<'_> {
    /// How many heaps have been published.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.values.read().len()
    }

    /// The first `len` heaps.
    #[inline(always)]
    pub fn read(&self, len: usize) -> Published<'_> {
        Published {
            values: &self.values.read()[..len],
            forward: Planes {
                low: self.forward.low.read(),
                high: self.forward.high.read(),
            },
            reversed: self.reversed,
        }
    }

    /// Appends the first `count` of `values`. The planes go first, so that whoever sees a value
    /// sees its bytes too.
    pub fn publish<const N: usize>(&self, values: &[u16; N], count: usize, encoding: Encoding) {
        let low_bytes = values.map(|value| encoding.low_byte(value));
        let high_bytes = values.map(|value| encoding.high_byte(value));
        self.forward.low.append(&low_bytes[..count]);
        self.forward.high.append(&high_bytes[..count]);
        self.values.append(&values[..count]);
    }
}
