//! Values any piece of one strip game, by whichever means suits it, and remembers what it learns.

use std::sync::Arc;

use super::fast::FastSearch;
use super::pieces::{Cutter, Piece, Play};
use super::search::{PieceSearch, positions_per_look};
use super::segments::{Segments, generic_len};
use crate::base::{Options, Result};
use crate::rules::strips::StripRules;
use crate::search::Memo;

pub(super) struct PieceValuer {
    pub cutter: Cutter,
    /// Values the regular segments, and the short pieces that their moves leave.
    pub segments: Segments,
    /// Searches the long pieces that are not regular segments.
    irregular: PieceSearch,
}

impl PieceValuer {
    pub fn new(rules: Arc<StripRules>, options: &Options) -> Self {
        let irregular = PieceSearch::new(options);
        Self {
            cutter: Cutter::new(rules, &options.budget),
            segments: Segments::new(options, irregular.companion(options)),
            irregular,
        }
    }

    /// The memories of its two searches.
    pub fn memos(&mut self) -> [&mut Memo<Piece>; 2] {
        [&mut self.irregular.memo, &mut self.segments.short.memo]
    }

    /// What takes over from each of those.
    pub fn fast_searches(&mut self) -> [&mut FastSearch; 2] {
        [&mut self.irregular.fast, &mut self.segments.short.fast]
    }

    /// About how many pieces have been searched.
    pub fn pieces_searched(&self) -> u64 {
        self.irregular.pieces_searched() + self.segments.short.pieces_searched()
    }

    /// Fails if the first moves alone of a piece of `len` cells would spend a whole budget.
    pub fn afford_search(&mut self, len: u64) -> Result<()> {
        let positions = positions_per_look(&self.cutter.rules, len).saturating_mul(len);
        self.irregular.afford(positions)
    }

    pub fn value(&mut self, piece: Piece) -> Result<u64> {
        if piece.cells.len() < generic_len(&self.cutter.rules) {
            return self.segments.short_value(&mut self.cutter, piece);
        }
        if let Some(value) = self.segments.look_up(&mut self.cutter, &piece)? {
            return Ok(value);
        }
        let look_up = |cutter: &mut Cutter, part: &Piece| self.segments.look_up(cutter, part);
        self.irregular.value(&mut self.cutter, piece, look_up)
    }

    /// Whether `play` takes `piece` to the value `target`.
    pub fn leads_to(&mut self, piece: &Piece, play: Play, target: u64) -> Result<bool> {
        let mut parts = self.cutter.pieces_after(piece, play)?;
        parts.sort_by_key(|part| part.cells.len());
        let Some(longest) = parts.pop() else {
            return Ok(target == 0);
        };
        let mut needed = target;
        for part in parts {
            needed ^= self.value(part)?;
        }
        self.has_value(longest, needed)
    }

    /// The fast search often learns this far sooner than the value.
    fn has_value(&mut self, piece: Piece, value: u64) -> Result<bool> {
        let search = if piece.cells.len() < generic_len(&self.cutter.rules) {
            &mut self.segments.short
        } else if let Some(found) = self.segments.look_up(&mut self.cutter, &piece)? {
            return Ok(found == value);
        } else {
            &mut self.irregular
        };
        match search.fast.has_value(&self.cutter, &piece, value)? {
            Some(has_value) => Ok(has_value),
            None => Ok(self.value(piece)? == value),
        }
    }
}
