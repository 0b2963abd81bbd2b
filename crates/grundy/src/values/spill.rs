//! The heaps that a bounded table has dropped, in a temporary file, in case they are needed again.
//!
//! A late rare value cannot be established without them. The file has no name, so it goes with the
//! process however that ends. Nothing depends on it: if it fails or is full, a table that needs the
//! heaps computes them again.

use std::fs::File;
use std::io::{self, Read, Seek, Write};

/// The most that the file takes. It may lie in memory, as some systems' temporary files do.
const MOST_BYTES: usize = 1 << 30;

#[derive(Default)]
pub(super) enum Spill {
    /// No heap has been dropped.
    #[default]
    Empty,
    /// Every dropped heap is in the file, in order.
    Kept {
        file: File,
        heaps: usize,
        checksum: crc32fast::Hasher,
    },
    /// Some dropped heap is nowhere.
    Lost,
}

impl Spill {
    /// Keeps the `values` of the heaps that are dropped next, if it has all before them.
    pub fn keep(&mut self, values: &[u16]) {
        *self = std::mem::take(self).with(values).unwrap_or(Self::Lost);
    }

    fn with(self, values: &[u16]) -> io::Result<Self> {
        let (mut file, heaps, mut checksum) = match self {
            // Asking for the temporary directory panics where there is no file system.
            Self::Empty if cfg!(target_family = "wasm") => return Ok(Self::Lost),
            Self::Empty => (tempfile::tempfile()?, 0, crc32fast::Hasher::new()),
            Self::Kept {
                file,
                heaps,
                checksum,
            } => (file, heaps, checksum),
            Self::Lost => return Ok(Self::Lost),
        };
        let heaps = heaps + values.len();
        if heaps > MOST_BYTES / size_of::<u16>() {
            return Ok(Self::Lost);
        }
        let bytes = bytemuck::cast_slice(values);
        checksum.update(bytes);
        file.write_all(bytes)?;
        Ok(Self::Kept {
            file,
            heaps,
            checksum,
        })
    }

    /// Fills `values` with every dropped heap, and says whether that has worked.
    pub fn read_back(self, values: &mut [u16]) -> bool {
        let Self::Kept {
            mut file,
            heaps,
            checksum,
        } = self
        else {
            return false;
        };
        let is_all = heaps == values.len();
        let bytes = bytemuck::cast_slice_mut(values);
        is_all
            && file.rewind().and_then(|()| file.read_exact(bytes)).is_ok()
            && crc32fast::hash(bytes) == checksum.finalize()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spill_of(parts: &[&[u16]]) -> Spill {
        let mut spill = Spill::Empty;
        for part in parts {
            spill.keep(part);
        }
        spill
    }

    #[test]
    fn heaps_come_back_in_order_and_only_all_together() {
        let parts: [&[u16]; 2] = [&[3, 700], &[0, 9, 32_767]];
        let mut values = [0; 5];
        assert!(spill_of(&parts).read_back(&mut values));
        assert_eq!(values, [3, 700, 0, 9, 32_767]);
        assert!(!spill_of(&parts).read_back(&mut [0; 4]));

        let mut after_a_loss = Spill::Lost;
        after_a_loss.keep(parts[0]);
        assert!(!after_a_loss.read_back(&mut [0; 2]));
    }

    #[test]
    fn a_damaged_file_is_not_believed() {
        let mut spill = spill_of(&[&[1, 2, 3]]);
        let Spill::Kept { file, .. } = &mut spill else {
            panic!("nothing was kept");
        };
        file.rewind().unwrap();
        file.write_all(&[9]).unwrap();
        assert!(!spill.read_back(&mut [0; 3]));
    }
}
