//! One block of a store's file: the values of some consecutive heaps, one kind after another.

use std::io::{self, Read};

use super::header::read_u32;
use crate::base::ToUsize;
use crate::values::column::{Column, with_column};

// Where the fields of a block's head start. Its first heap comes before them, in 8 bytes.
const HEAP_COUNT_AT: usize = 8;
const WIDTH_AT: usize = 12;
const CHECKSUM_AT: usize = 16;
const HEAD_BYTES: usize = 20;

/// The most values in a block. It bounds what a kill loses, and what a damaged head can make a
/// reader allocate.
const MOST_VALUES: usize = 1 << 18;

/// Reads and writes the blocks of one file.
#[derive(Clone, Copy)]
pub(super) struct BlockFormat {
    pub kinds: usize,
    /// The checksum of the file's header. Those of the blocks continue it, so a block is valid in
    /// its own file only.
    pub seed: u32,
}

pub(super) struct Block {
    /// For each kind of heap.
    pub columns: Vec<Vec<u32>>,
    /// What it takes in the file.
    pub bytes: usize,
}

impl BlockFormat {
    /// The most heaps in a block.
    pub fn most_heaps(self) -> usize {
        MOST_VALUES / self.kinds
    }

    /// The block for `columns`, whose values are those of the heaps from `first_heap` on.
    pub fn encode(self, first_heap: u64, columns: &[Column]) -> Vec<u8> {
        let largest = columns.iter().map(|column| column.max()).max();
        let width: u32 = match largest.unwrap_or(0) {
            0..=0xFF => 1,
            0x100..=0xFFFF => 2,
            _ => 4,
        };
        let mut block = first_heap.to_le_bytes().to_vec();
        block.extend((columns[0].len() as u32).to_le_bytes());
        block.extend(width.to_le_bytes());
        block.resize(HEAD_BYTES, 0);
        for &column in columns {
            with_column!(column, values => {
                let values = values.iter().map(|&value| u32::from(value));
                match width {
                    1 => block.extend(values.map(|value| value as u8)),
                    2 => block.extend(values.flat_map(|value| (value as u16).to_le_bytes())),
                    _ => block.extend(values.flat_map(u32::to_le_bytes)),
                }
            });
        }
        let checksum = self.checksum(&block[..CHECKSUM_AT], &block[HEAD_BYTES..]);
        block[CHECKSUM_AT..HEAD_BYTES].copy_from_slice(&checksum.to_le_bytes());
        block
    }

    /// Reads the block that should start at `first_heap`. The error is `UnexpectedEof` if it is cut
    /// short, and `InvalidData` if it is damaged.
    pub fn read(self, mut file: impl Read, first_heap: u64) -> io::Result<Block> {
        let mut head = [0; HEAD_BYTES];
        file.read_exact(&mut head)?;
        let heaps = read_u32(&head[HEAP_COUNT_AT..]).to_usize();
        let width = read_u32(&head[WIDTH_AT..]).to_usize();
        let is_plausible = head[..HEAP_COUNT_AT] == first_heap.to_le_bytes()
            && (1..=self.most_heaps()).contains(&heaps)
            && [1, 2, 4].contains(&width);
        if !is_plausible {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut values = vec![0; heaps * width * self.kinds];
        file.read_exact(&mut values)?;
        if self.checksum(&head[..CHECKSUM_AT], &values) != read_u32(&head[CHECKSUM_AT..]) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let columns = values.chunks(heaps * width);
        Ok(Block {
            columns: columns.map(|bytes| decode(bytes, width)).collect(),
            bytes: HEAD_BYTES + values.len(),
        })
    }

    fn checksum(self, head: &[u8], values: &[u8]) -> u32 {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.seed);
        hasher.update(head);
        hasher.update(values);
        hasher.finalize()
    }
}

/// Little-endian values of `width` bytes each.
fn decode(bytes: &[u8], width: usize) -> Vec<u32> {
    let of_two = |&bytes: &[u8; 2]| u32::from(u16::from_le_bytes(bytes));
    let of_four = |&bytes: &[u8; 4]| u32::from_le_bytes(bytes);
    match width {
        1 => bytes.iter().copied().map(u32::from).collect(),
        2 => bytes.as_chunks().0.iter().map(of_two).collect(),
        _ => bytes.as_chunks().0.iter().map(of_four).collect(),
    }
}
