//! The inner loop of sweeping: which pairs xor to a value that is being watched?
//!
//! Byte lookups in the [tables](super::tables) find the *hits* among a vector of pairs. Large
//! values can agree in all that is looked up and still differ, so a hit is only a reason to mark
//! the pair's true value.

use fearless_simd::{Simd, prelude::*, u8x64};

use super::encoding::Encoding;
use super::planes::LINE;
use super::round::{LegPiece, PIECE, Pairs, Round, RoundCursor};
use super::tables::{FEWER_TABLES, SieveTable, SieveTables};

/// The pairs in the narrow sieve's innermost loop. In WebAssembly an address costs an addition
/// unless its offset is a constant, so there the loop is kept short enough to be unrolled whole.
const BLOCK: usize = if cfg!(target_family = "wasm") {
    128
} else {
    PIECE
};

/// A bit for each pair of a piece.
pub(super) type PieceBits = [u8; PIECE / 8];

/// Sets `pieces` to the next ones of `round`, and writes to `bits` which of their pairs hit.
#[inline(always)]
pub(super) fn sift<'a, S: Simd>(
    simd: S,
    encoding: Encoding,
    tables: &SieveTables,
    round: &Round<'a>,
    cursor: &mut RoundCursor,
    pieces: &mut [LegPiece<'a>],
    bits: &mut [PieceBits],
) {
    let [first, second, third] = &tables.tables;
    // Each arm gets a loop of its own, with its tables in registers.
    match (encoding, tables.count) {
        (Encoding::Wide, _) => sift_with(WideSieve::new(simd, tables), round, cursor, pieces, bits),
        (_, FEWER_TABLES) => sift_with(
            NarrowSieve::new(simd, [first, second]),
            round,
            cursor,
            pieces,
            bits,
        ),
        _ => sift_with(
            NarrowSieve::new(simd, [first, second, third]),
            round,
            cursor,
            pieces,
            bits,
        ),
    }
}

trait Sieve {
    /// Writes to `bits` which pairs of `piece` hit.
    fn find_hits(&self, piece: &LegPiece, bits: &mut PieceBits);
}

#[inline(always)]
fn sift_with<'a>(
    sieve: impl Sieve,
    round: &Round<'a>,
    cursor: &mut RoundCursor,
    pieces: &mut [LegPiece<'a>],
    bits: &mut [PieceBits],
) {
    let (round, mut place) = (*round, *cursor);
    for (piece, bits) in pieces.iter_mut().zip(bits) {
        let next = round.next_piece(&mut place);
        sieve.find_hits(&next, bits);
        *piece = next;
    }
    *cursor = place;
}

/// A pair hits if some table has its rank for its class.
struct NarrowSieve<S: Simd, const TABLES: usize> {
    simd: S,
    tables: [S::u8s; TABLES],
}

impl<S: Simd, const TABLES: usize> NarrowSieve<S, TABLES> {
    #[inline(always)]
    fn new(simd: S, tables: [&SieveTable; TABLES]) -> Self {
        let mut vectors = [S::u8s::splat(simd, 0); TABLES];
        for (vector, table) in vectors.iter_mut().zip(tables) {
            *vector = S::u8s::from_slice(simd, &table[..S::u8s::LEN]);
        }
        Self {
            simd,
            tables: vectors,
        }
    }
}

impl<S: Simd, const TABLES: usize> Sieve for NarrowSieve<S, TABLES> {
    #[inline(always)]
    fn find_hits(&self, piece: &LegPiece, bits: &mut PieceBits) {
        let blocks = bits.as_chunks_mut::<{ BLOCK / 8 }>().0;
        for (block, bits) in blocks.iter_mut().enumerate() {
            self.find_block_hits(&piece.at(block * BLOCK), bits);
        }
    }
}

impl<S: Simd, const TABLES: usize> NarrowSieve<S, TABLES> {
    #[inline(always)]
    fn find_block_hits(&self, block: &Pairs<&[u8; BLOCK]>, bits: &mut [u8; BLOCK / 8]) {
        let lanes = S::u8s::LEN;
        for (vector, bits) in bits.chunks_exact_mut(lanes / 8).enumerate() {
            let mut options = block.options::<S, S::u8s>(self.simd, vector * lanes);
            // A lookup on x86 takes no notice of the bits where a large value has more of its rank.
            if cfg!(not(target_arch = "x86_64")) {
                options.class &= Encoding::Narrow.class_mask();
            }
            let mut hits = S::mask8s::splat(self.simd, false);
            for table in self.tables {
                hits |= table
                    .swizzle_dyn_within_blocks(options.class)
                    .simd_eq(options.rank);
            }
            bits.copy_from_slice(&hits.to_bitmask().to_le_bytes()[..lanes / 8]);
        }
    }
}

/// A pair hits if the lookups of its class and its rank have a bit in common.
struct WideSieve<S: Simd> {
    low_classes: u8x64<S>,
    high_classes: u8x64<S>,
    ranks: u8x64<S>,
}

impl<S: Simd> WideSieve<S> {
    #[inline(always)]
    fn new(simd: S, SieveTables { tables, .. }: &SieveTables) -> Self {
        Self {
            low_classes: u8x64::load_array_ref(simd, &tables[0]),
            high_classes: u8x64::load_array_ref(simd, &tables[1]),
            ranks: u8x64::load_array_ref(simd, &tables[2]),
        }
    }
}

impl<S: Simd> Sieve for WideSieve<S> {
    #[inline(always)]
    fn find_hits(&self, piece: &LegPiece, bits: &mut PieceBits) {
        for (vector, bits) in bits.as_chunks_mut().0.iter_mut().enumerate() {
            let options = piece.options::<S, u8x64<S>>(self.ranks.simd, vector * LINE);
            let by_class = self
                .low_classes
                .concat_swizzle_dyn(self.high_classes, options.class);
            let by_rank = self.ranks.swizzle_dyn(options.rank & (LINE as u8 - 1));
            *bits = (by_class & by_rank).simd_ne(0).to_bitmask().to_le_bytes();
        }
    }
}
