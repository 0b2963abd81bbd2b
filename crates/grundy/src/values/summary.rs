//! Figures about a table that take one pass and no room.

use serde::Serialize;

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

/// Builds a [`Summary`] from consecutive stretches of values.
#[derive(Default)]
pub(crate) struct Tally {
    summary: Summary,
    len: u64,
    crc: crc32fast::Hasher,
    /// The first few heaps with value 0.
    pub first_zeros: Vec<u64>,
}

impl Tally {
    /// How many losing heaps are listed.
    pub const LISTED: usize = 100;

    pub fn add(&mut self, values: &[u32]) {
        values
            .chunks(2048)
            .for_each(|values| self.add_block(values));
    }

    fn add_block(&mut self, values: &[u32]) {
        let (summary, heaps) = (&mut self.summary, self.len..self.len + values.len() as u64);
        if values.iter().fold(false, |any, &value| {
            any | (value >= summary.histogram.len() as u32)
        }) {
            for (heap, &value) in heaps.clone().zip(values) {
                if value > summary.max {
                    (summary.max, summary.max_at) = (value, heap);
                }
            }
            summary.histogram.resize(summary.max as usize + 1, 0);
        }
        let (runs, rest) = values.as_chunks::<8>();
        for &run in runs {
            // Copied first, so that no load of a value waits for a count's store.
            run.into_iter()
                .for_each(|value| summary.histogram[value as usize] += 1);
        }
        rest.iter()
            .for_each(|&value| summary.histogram[value as usize] += 1);
        if summary.histogram[0] > summary.zero_count {
            summary.zero_count = summary.histogram[0];
            summary.last_zero =
                heaps.start + values.iter().rposition(|&value| value == 0).unwrap_or(0) as u64;
            let zeros = heaps
                .clone()
                .zip(values)
                .filter(|(_, value)| **value == 0)
                .map(|(heap, _)| heap);
            self.first_zeros
                .extend(zeros.take(Self::LISTED - self.first_zeros.len()));
        }
        let mut bytes = [[0; 4]; 2048];
        bytes
            .iter_mut()
            .zip(values)
            .for_each(|(bytes, value)| *bytes = value.to_le_bytes());
        self.crc.update(bytes[..values.len()].as_flattened());
        (summary.n, summary.last, self.len) = (heaps.end - 1, values[values.len() - 1], heaps.end);
    }

    pub fn finish(self) -> Summary {
        Summary {
            crc32: self.crc.finalize(),
            ..self.summary
        }
    }
}
