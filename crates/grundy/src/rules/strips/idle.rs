//! Whether a game has any move on empty strips, which are what its table and its pattern are about.

use super::board::Board;
use super::ruleset::StripRuleset;
use super::symbols::{EMPTY, SymbolSet};
use crate::rules::Ruleset;

/// Empty strips are tried one by one only up to this length, since each takes time cubic in it.
const LONGEST_TRIED: usize = 64;

impl StripRuleset {
    /// A warning if no empty strip, of any length, has a move.
    pub(super) fn idle_warning(&self) -> Option<String> {
        let empty = self.rules.letter(EMPTY);
        let board = if self.topology.is_ring() {
            "ring"
        } else {
            "strip"
        };
        let problem = format!("an empty {board} has no moves, so its values are all 0");
        let blank = SymbolSet::only(EMPTY) | SymbolSet::END;
        let fits_empty_cells = |pattern: &[SymbolSet]| pattern.iter().all(|set| set.meets(blank));
        let mut rewrites = self.rules.rewrites.iter();
        if !rewrites.any(|rewrite| fits_empty_cells(&rewrite.pattern)) {
            return Some(format!(
                "{problem}: every move needs a symbol other than `{empty}`; if strips start full \
                 of one symbol, name it with `empty` in the rule file, or else table other boards \
                 with --of, or solve a board"
            ));
        }
        // A run this long behaves like any longer one.
        let longest = self.rules.long_run();
        let has_move = |len: u64| !self.some_moves(&[Board::filled(EMPTY, len)], 1).is_empty();
        if self.is_open() || longest > LONGEST_TRIED || (1..=longest as u64 + 1).rev().any(has_move)
        {
            return None;
        }
        Some(format!("{problem}: the rules allow none of them there"))
    }
}
