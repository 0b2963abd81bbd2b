//! The packing for Chomp: a bar is the path round its bitten edge.
//!
//! The path runs from the bottom left to the top right, with a bit for each step: 0 to the right
//! and 1 upwards. A cell is a step to the right, in its column, and a later step upwards, in its
//! row. Eating it brings all the upward steps between those two to the front.

use std::sync::Arc;

use fearless_simd::Level;

use super::bits::{Bits, bit_len};
use super::lanes::vectorised;
use super::packing::{Packing, Placed, Player, Sink, with_words};
use crate::base::{Reductions, Result};
use crate::rules::strips::EMPTY;

#[derive(Clone, Copy)]
pub(super) struct ChompPacking {
    pub reductions: Reductions,
    pub level: Level,
}

impl Packing for ChompPacking {
    fn bits_of_key(&self, key: &[u64]) -> u32 {
        bit_len(key)
    }

    /// The path of a single row is one step longer than the row.
    fn bits_of_board(&self, board: &Placed) -> u32 {
        board.grid.cells.len() as u32 + 1
    }

    fn player(self: Arc<Self>, bits: u32) -> Box<dyn Player> {
        with_words!(bits, W in [1, 2, 16] => Box::new(Eater::<W>(*self)))
    }
}

struct Eater<const W: usize>(ChompPacking);

impl<const W: usize> Eater<W> {
    /// The lesser of `path` and that of its transposition.
    #[inline(always)]
    fn canonical(&self, path: Bits<W>) -> Bits<W> {
        if !self.0.reductions.symmetries {
            return path;
        }
        path.min(!path.reversed() >> (Bits::<W>::LEN - 1 - path.last()))
    }

    #[inline(always)]
    fn list_options(&self, path: Bits<W>, sink: &mut Sink) {
        let last = path.last();
        let cells: u32 = path.cells().zip(0..).map(|(step, row)| step - row).sum();
        for start in (!path & Bits::below(last)).cells() {
            let mut after = path;
            let mut eaten = 0;
            for (end, rows) in (path >> start << start).cells().zip(0..) {
                let is_poisoned = start == 0 && end == last;
                if is_poisoned {
                    break;
                }
                after.flip(end);
                after.flip(start + rows);
                eaten += end - start - rows;
                let without_empty_rows = after >> (!after).first();
                sink.part(
                    after,
                    &self.canonical(without_empty_rows).0,
                    cells - eaten - 1,
                );
                sink.end_option();
            }
        }
    }
}

impl<const W: usize> Player for Eater<W> {
    fn split(&mut self, board: &Placed, sink: &mut Sink) -> Result<()> {
        let rows = board.grid.cells.chunks(board.grid.columns).rev();
        let lengths = rows.map(|row| row.iter().filter(|&&cell| cell == EMPTY).count() as u32);
        let mut path = Bits::<W>::NONE;
        for (length, below) in lengths.filter(|&length| length > 0).zip(0..) {
            path.flip(length + below);
        }
        let cells = board.holding::<W>(EMPTY);
        if cells.count() > 1 {
            sink.part(cells, &self.canonical(path).0, cells.count() - 1);
        }
        Ok(())
    }

    fn options(&mut self, key: &[u64], sink: &mut Sink) -> Result<()> {
        vectorised::<W, _>(
            self.0.level,
            #[inline(always)]
            || self.list_options(Bits::from_words(key), sink),
        );
        Ok(())
    }
}
