//! One kind's values as two planes of bytes, which is how the sieve reads them.
//!
//! As the small heap of a pair goes up, the large one goes down. With a reversed copy of the first
//! heaps, both sides of consecutive pairs are plain loads.

use std::ops::Range;

use super::encoding::{Encoding, Planes};
use crate::values::kernels::log::Log;

/// The bytes in a cache line, and in the widest vector.
pub(super) const LINE: usize = 64;

impl Planes<&[u8]> {
    #[inline(always)]
    pub fn slice(self, range: Range<usize>) -> Self {
        Self {
            class: &self.class[range.clone()],
            rank: &self.rank[range],
        }
    }
}

impl Planes<Vec<u8>> {
    pub fn extend(&mut self, values: impl Iterator<Item = u16> + Clone, encoding: Encoding) {
        let bytes = values.map(|value| encoding.bytes(value));
        self.class.extend(bytes.clone().map(|bytes| bytes.class));
        self.rank.extend(bytes.map(|bytes| bytes.rank));
    }

    #[inline(always)]
    pub fn as_slices(&self) -> Planes<&[u8]> {
        Planes {
            class: &self.class,
            rank: &self.rank,
        }
    }

    /// Shares the planes among threads, with room for `more` values.
    pub fn share(&mut self, more: usize) -> Planes<Log<'_, u8>> {
        Planes {
            class: Log::new(&mut self.class, more),
            rank: Log::new(&mut self.rank, more),
        }
    }
}

impl Planes<Log<'_, u8>> {
    #[inline(always)]
    pub fn read(&self) -> Planes<&[u8]> {
        Planes {
            class: self.class.read(),
            rank: self.rank.read(),
        }
    }

    /// Appends the first `count` of `values`.
    pub fn append<const N: usize>(&self, values: &[u16; N], count: usize, encoding: Encoding) {
        let bytes = values.map(|value| encoding.bytes(value));
        self.class.append(&bytes.map(|bytes| bytes.class)[..count]);
        self.rank.append(&bytes.map(|bytes| bytes.rank)[..count]);
    }
}

/// What the sweep keeps of one kind from stint to stint.
#[derive(Clone, Default)]
pub(super) struct KindPlanes {
    encoding: Encoding,
    forward: Planes<Vec<u8>>,
    /// The first heaps, backwards: the last byte is heap 0.
    reversed: Planes<Vec<u8>>,
}

impl KindPlanes {
    /// Catches up with `values`, and reverses at least the first `smalls` of them.
    pub fn update(&mut self, values: &[u16], smalls: usize, encoding: Encoding) {
        if self.encoding != encoding {
            *self = Self {
                encoding,
                ..Self::default()
            };
        }
        let new_values = &values[self.forward.class.len()..];
        self.forward.extend(new_values.iter().copied(), encoding);
        reverse_first(&self.forward.class, smalls, &mut self.reversed.class);
        reverse_first(&self.forward.rank, smalls, &mut self.reversed.rank);
    }

    /// Shares `values` and their planes among threads, with room for `more` heaps.
    pub fn share<'a>(&'a mut self, values: &'a mut Vec<u16>, more: usize) -> KindLogs<'a> {
        KindLogs {
            values: Log::new(values, more),
            forward: self.forward.share(more),
            reversed: self.reversed.as_slices(),
        }
    }
}

/// Makes `reversed` end with the first `smalls` of `forward` or more, backwards.
fn reverse_first(forward: &[u8], smalls: usize, reversed: &mut Vec<u8>) {
    // Up to a line of its length is padding.
    if reversed.len() >= smalls.min(forward.len()) + LINE {
        return;
    }
    // An eighth more than is needed, so that it lasts for several stints.
    let count = (smalls + smalls / 8 + LINE).min(forward.len());
    *reversed = Vec::with_capacity(count + LINE);
    // The padding makes each plane end on a cache line, so that the two lie alike.
    let padding = (reversed.as_ptr().addr() + count).wrapping_neg() % LINE;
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
    reversed: Planes<&'a [u8]>,
}

impl<'a> Published<'a> {
    /// The bytes of `heaps`, from the last to the first.
    #[inline(always)]
    pub fn backwards(&self, heaps: Range<usize>) -> Planes<&'a [u8]> {
        let of = |plane: &'a [u8]| &plane[plane.len() - heaps.end..plane.len() - heaps.start];
        Planes {
            class: of(self.reversed.class),
            rank: of(self.reversed.rank),
        }
    }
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
            forward: self.forward.read().slice(0..len),
            reversed: self.reversed,
        }
    }

    /// Appends the first `count` of `values`. The planes go first, so that whoever sees a value
    /// sees its bytes too.
    pub fn publish<const N: usize>(&self, values: &[u16; N], count: usize, encoding: Encoding) {
        self.forward.append(values, count, encoding);
        self.values.append(&values[..count]);
    }
}
