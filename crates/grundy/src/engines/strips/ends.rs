//! What a stretch of cells needs to know of its surroundings.
//!
//! Frozen cells beside a stretch matter only through the moves and bad patterns that they begin to match. Surroundings
//! that begin the same ones are the same *end*, and the first of them that is met stands for all.

use rustc_hash::FxHashMap;

use crate::rules::strips::board::Symbol;
use crate::rules::strips::rules::{Set, StripRules, mirrored};
use crate::rules::strips::threats::Quiet;

pub(super) type End = u32;

pub(super) const LEFT: usize = 0;
pub(super) const RIGHT: usize = 1;

/// The ends met so far, on each side.
#[derive(Default)]
pub(super) struct Ends {
    by_cells: [FxHashMap<Vec<Symbol>, End>; 2],
    /// By the patterns begun, and the cells of each that are matched.
    by_effect: [FxHashMap<Vec<(u32, u32)>, End>; 2],
    cells: [Vec<Vec<Symbol>>; 2],
}

impl Ends {
    /// The end that `cells`, [`Quiet::radius`] of them, make on `side` of a stretch.
    pub fn intern(
        &mut self,
        rules: &StripRules,
        quiet: &Quiet,
        side: usize,
        cells: &[Symbol],
    ) -> End {
        if let Some(&end) = self.by_cells[side].get(cells) {
            return end;
        }
        // A move may read frozen cells but not change them.
        let moves = rules.rewrites.iter().map(|r| {
            (
                &r.old,
                if side == LEFT {
                    r.changed.start
                } else {
                    r.old.len() - r.changed.end
                },
            )
        });
        let patterns = quiet
            .bad
            .iter()
            .map(|pattern| (pattern, pattern.len() - 1))
            .chain(moves);
        let matches = |sets: &[Set], cells: &[Symbol]| {
            sets.iter()
                .zip(cells)
                .all(|(set, cell)| set >> cell & 1 == 1)
        };
        let mut effect = Vec::new();
        for (index, (pattern, most)) in (0..).zip(patterns) {
            let begins = |&len: &usize| match side {
                LEFT => matches(&pattern[..len], &cells[cells.len() - len..]),
                _ => matches(&pattern[pattern.len() - len..], cells),
            };
            effect.extend((1..=most).filter(begins).map(|len| (index, len as u32)));
        }
        let end = *self.by_effect[side].entry(effect).or_insert_with(|| {
            self.cells[side].push(cells.to_vec());
            self.cells[side].len() as End - 1
        });
        self.by_cells[side].insert(cells.to_vec(), end);
        end
    }

    pub fn cells(&self, side: usize, end: End) -> &[Symbol] {
        &self.cells[side][end as usize]
    }

    /// The ends of a stretch's mirror image.
    pub fn mirror(&mut self, rules: &StripRules, quiet: &Quiet, ends: [End; 2]) -> [End; 2] {
        [LEFT, RIGHT].map(|side| {
            let cells = mirrored(self.cells(1 - side, ends[1 - side]));
            self.intern(rules, quiet, side, &cells)
        })
    }
}
