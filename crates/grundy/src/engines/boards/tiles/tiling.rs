//! Recognises the rules of a tiling, and finds their symmetries.

use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch, u64x8};
use indexmap::IndexSet;

use super::tiler::Tiler;
use crate::base::Reductions;
use crate::engines::boards::bits::Bits;
use crate::engines::boards::geometry::{Turn, is_invariant};
use crate::engines::boards::packing::{Packing, Player, with_words};
use crate::rules::shapes::{Shape, ShapeCell, ShapeRules};
use crate::rules::strips::{EMPTY, Symbol, SymbolSet};

pub(crate) struct Tiling {
    /// The symbol that moves fill.
    pub(super) free: Symbol,
    pub(super) shapes: IndexSet<Shape>,
    pub(super) width: u32,
    /// The turns that leave the shapes as they are.
    pub(super) turns: Vec<Turn>,
    pub(super) reductions: Reductions,
    pub(super) level: Level,
}

impl Tiling {
    /// `None` unless every move only changes cells of one symbol, and nothing else matters.
    pub fn new(
        rules: &ShapeRules,
        width: u32,
        reductions: Reductions,
        level: Level,
    ) -> Option<Self> {
        let has_patterns = [&rules.forbid, &rules.win, &rules.dead]
            .iter()
            .any(|list| !list.is_empty());
        let free = rules.moves.first()?.first()?.matches.lowest();
        let fills =
            |cell: &ShapeCell| cell.matches == SymbolSet::only(free) && cell.writes.is_some();
        if has_patterns || !rules.moves.iter().flatten().all(fills) {
            return None;
        }
        // What a move writes makes no difference, since no move reads it.
        let plain = |shape: &Shape| {
            let writes = Some(EMPTY);
            let cells: Shape = shape
                .iter()
                .map(|&cell| ShapeCell { writes, ..cell })
                .collect();
            Turn::NONE.of(&cells)
        };
        let shapes = rules.moves.iter().map(plain).collect();
        let is_kept = |&turn: &Turn| is_invariant(&shapes, turn, width, |cell| cell);
        let turns = Turn::all().filter(is_kept).collect();
        Some(Self {
            free,
            shapes,
            width,
            turns,
            reductions,
            level,
        })
    }

    fn player_of_one_word<S: Simd>(&self, simd: S) -> Box<dyn Player> {
        Box::new(Tiler::<1, u64x8<S>>::new(self, simd))
    }
}

impl Packing for Tiling {
    fn bits_of_key(&self, key: &[u64]) -> u32 {
        let last_word = key[key.len() - 1];
        let bits = (key.len() / 2) as u32 * u64::BITS - last_word.leading_zeros();
        bits.next_multiple_of(self.width)
    }

    fn player(self: Arc<Self>, bits: u32) -> Box<dyn Player> {
        if bits <= u64::BITS {
            return dispatch!(self.level, simd => self.player_of_one_word(simd));
        }
        with_words!(bits, W in [2, 4, 16] => Box::new(Tiler::<W, Bits<W>>::new(&self, self.level)))
    }
}
