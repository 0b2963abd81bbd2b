//! Estimates how long a position of a tiling takes to search. It decides the order of work, no
//! more.
//!
//! Moves alone are a poor guide. A *block*, two like tiles side by side, can be filled in several
//! ways that all lead to one position, while a thin arm or a junction leads to many shapes. The
//! weights were fitted to Cram on boards of 28 to 45 cells, where they save two positions in three.

use super::patches::{Patches, Tiles};
use crate::engines::boards::lanes::BoardLanes;

const PER_TILE: u32 = 16;
const PER_SINGLE: u32 = 22;

/// What a block takes off. That is less than its first tile adds, so that the difficulty is never
/// below the number of moves.
const PER_BLOCK: u32 = 13;

/// For a cell in no block, and for each tile beyond two that covers a cell.
const PER_AWKWARD_CELL: u32 = 8;

pub(super) struct Measures<N> {
    pub moves: N,
    pub difficulty: N,
}

#[inline(always)]
pub(super) fn measure<const W: usize, V: BoardLanes<W>>(
    tiles: &Tiles<W, V>,
    Patches { cells, singles }: Patches<V>,
) -> Measures<V::Numbers> {
    let single_count = singles.cell_counts();
    let mut tile_count = tiles.none.cell_counts();
    // Entry i has the cells that more than i tiles cover.
    let mut covered = [tiles.none; 4];
    for tile in &tiles.all {
        let fits = tile.places_in_lanes(cells);
        tile_count = tile_count + fits.cell_counts();
        for &offset in &tile.offsets {
            let more = fits << offset;
            for times in (1..covered.len()).rev() {
                covered[times] = covered[times] | covered[times - 1] & more;
            }
            covered[0] = covered[0] | more;
        }
    }
    let mut blocks = tiles.none;
    let mut thin = cells;
    if let Some(tile) = tiles.flat_tile() {
        let fits = tile.places_in_lanes(cells);
        blocks = fits & fits >> tiles.width;
        let firsts = blocks | blocks << tiles.width;
        for &offset in &tile.offsets {
            thin = thin & !(firsts << offset);
        }
    }
    // Two counts do for three, but for the rare thin cell that four tiles cover.
    let [_, _, thrice, more_often] = covered;
    let awkward = (thrice | thin).cell_counts() + (more_often | thrice & thin).cell_counts();
    let added = V::times(tile_count, PER_TILE)
        + V::times(single_count, PER_SINGLE)
        + V::times(awkward, PER_AWKWARD_CELL);
    Measures {
        moves: tile_count + single_count,
        difficulty: added - V::times(blocks.cell_counts(), PER_BLOCK),
    }
}
