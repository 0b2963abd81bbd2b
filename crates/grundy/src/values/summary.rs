//! Figures about a table that take one pass and no room.

use serde::Serialize;

use crate::base::{Budget, NO_VALUE, Result, Share, ToUsize};

/// How many losing heaps a tally lists: about as many as are worth reading.
const LOSING_HEAPS_LISTED: usize = 100;

/// The values that are tallied together. They are read several times, and this many stay in the
/// first-level cache.
const BLOCK: usize = 2048;

/// The values that are loaded before any of them is counted.
const LOADED_TOGETHER: usize = 8;

/// The bytes for each value in a histogram: its count, and that again as text.
const COUNT_BYTES: u64 = 12;

/// What `grundy table --summary` prints, about the values of heaps 0 to `n`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The last heap.
    pub n: u64,
    /// Its value.
    pub last: u32,
    /// The largest value.
    pub max: u32,
    /// The first heap that has it.
    pub max_at: u64,
    /// The number of heaps with value 0, which lose.
    pub zero_count: u64,
    /// The last of them.
    pub last_zero: u64,
    /// How many heaps have each value, from 0 to `max`.
    pub histogram: Vec<u64>,
    /// zlib's CRC-32 of the values as little-endian 32-bit integers.
    #[serde(serialize_with = "as_hex")]
    pub crc32: u32,
}

fn as_hex<S: serde::Serializer>(crc: &u32, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{crc:08x}"))
}

/// Builds a [`Summary`] from consecutive chunks of values, starting at heap 0.
pub(crate) struct Tally {
    summary: Summary,
    /// The memory of the histogram.
    share: Share,
    /// How many values have been added.
    len: u64,
    crc: crc32fast::Hasher,
    first_losing: Vec<u64>,
}

impl Tally {
    pub fn new(budget: &Budget) -> Self {
        Self {
            summary: Summary::default(),
            share: budget.share("the histogram"),
            len: 0,
            crc: crc32fast::Hasher::new(),
            first_losing: Vec::new(),
        }
    }

    pub fn add(&mut self, values: &[u32]) -> Result<()> {
        for block in values.chunks(BLOCK) {
            self.note_largest(block)?;
            self.count(block);
            self.note_losing(block);
            self.add_to_checksum(block);
            self.len += block.len() as u64;
            self.summary.n = self.len - 1;
            self.summary.last = block[block.len() - 1];
        }
        Ok(())
    }

    /// The same for values among which [`NO_VALUE`] may stand. Such a heap is counted nowhere.
    pub fn add_with_gaps(&mut self, values: &[u32]) -> Result<()> {
        for (index, run) in values.split(|&value| value == NO_VALUE).enumerate() {
            self.len += u64::from(index > 0);
            self.add(run)?;
        }
        Ok(())
    }

    /// Adds the values of `cycle` so many more `times`. They must be the last that were added.
    pub fn repeat(&mut self, cycle: &Self, times: u64) {
        let summary = &mut self.summary;
        let added = cycle.len * times;
        for (count, in_cycle) in summary.histogram.iter_mut().zip(&cycle.summary.histogram) {
            *count += in_cycle * times;
        }
        if cycle.summary.zero_count > 0 {
            summary.zero_count = summary.histogram[0];
            summary.last_zero += added;
        }
        summary.n += added;
        self.len += added;
        // The checksum of two texts follows from theirs, so that of the repeats is found by
        // doubling.
        let mut repeats = crc32fast::Hasher::new();
        for bit in (0..u64::BITS - times.leading_zeros()).rev() {
            repeats.combine(&repeats.clone());
            if (times >> bit) & 1 == 1 {
                repeats.combine(&cycle.crc);
            }
        }
        self.crc.combine(&repeats);
    }

    /// The first few heaps with value 0.
    pub fn first_losing(&self) -> &[u64] {
        &self.first_losing
    }

    pub fn finish(self) -> Summary {
        Summary {
            crc32: self.crc.finalize(),
            ..self.summary
        }
    }

    /// Also makes room in the histogram.
    fn note_largest(&mut self, block: &[u32]) -> Result<()> {
        let summary = &mut self.summary;
        let room = summary.histogram.len() as u32;
        // With no early exit, this test is a few vector instructions.
        let any_new = block
            .iter()
            .fold(false, |any, &value| any | (value >= room));
        if !any_new {
            return Ok(());
        }
        for (heap, &value) in (self.len..).zip(block) {
            if value > summary.max {
                summary.max = value;
                summary.max_at = heap;
            }
        }
        let value_count = u64::from(summary.max) + 1;
        self.share.resize(COUNT_BYTES * value_count)?;
        summary.histogram.resize(value_count.to_usize(), 0);
        Ok(())
    }

    fn count(&mut self, block: &[u32]) {
        let histogram = &mut self.summary.histogram[..];
        let (sets, rest) = block.as_chunks::<LOADED_TOGETHER>();
        // Each set is copied first, so that no load of a value waits for the store of a count.
        for &set in sets {
            for value in set {
                histogram[value.to_usize()] += 1;
            }
        }
        for value in rest {
            histogram[value.to_usize()] += 1;
        }
    }

    /// Must follow [`Self::count`], which shows whether the block has any.
    fn note_losing(&mut self, block: &[u32]) {
        let summary = &mut self.summary;
        if summary.histogram[0] == summary.zero_count {
            return;
        }
        summary.zero_count = summary.histogram[0];
        let last = block.iter().rposition(|&value| value == 0).unwrap_or(0);
        summary.last_zero = self.len + last as u64;
        for (heap, &value) in (self.len..).zip(block) {
            if self.first_losing.len() == LOSING_HEAPS_LISTED {
                break;
            }
            if value == 0 {
                self.first_losing.push(heap);
            }
        }
    }

    fn add_to_checksum(&mut self, block: &[u32]) {
        let mut bytes = [[0; 4]; BLOCK];
        for (bytes, value) in bytes.iter_mut().zip(block) {
            *bytes = value.to_le_bytes();
        }
        self.crc.update(bytes[..block.len()].as_flattened());
    }
}
