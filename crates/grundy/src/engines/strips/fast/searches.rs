//! Decides which pieces the fast search takes, and hands each to the search for its shape.

use std::sync::Arc;

use super::lines::LineSearch;
use super::packed_ring::PackedRing;
use super::rings::RingSearch;
use super::shapes::stated_shapes;
use crate::base::{Options, Result};
use crate::engines::boards::{is_sure_to_end, is_sure_to_end_on_rings};
use crate::engines::strips::pieces::{Around, Cutter, Piece};
use crate::rules::strips::StripRules;

/// Each is `None` for a game whose play may not end. The memo finds the loop, and shows it.
pub(super) struct Searches {
    lines: Option<LineSearch>,
    rings: Option<RingSearch>,
}

impl Searches {
    pub fn new(rules: &Arc<StripRules>, options: &Options) -> Self {
        let shapes = stated_shapes(rules);
        Self {
            lines: is_sure_to_end(&shapes).then(|| LineSearch::new(rules, options)),
            rings: is_sure_to_end_on_rings(&shapes).then(|| RingSearch::new(rules, options)),
        }
    }

    pub fn begin_question(&mut self) {
        if let Some(lines) = &mut self.lines {
            lines.begin_question();
        }
        if let Some(rings) = &mut self.rings {
            rings.begin_question();
        }
    }

    /// Replaces the budget of positions for lines. Rings keep the whole one.
    pub fn limit_lines(&mut self, most_positions: u64) {
        if let Some(lines) = &mut self.lines {
            lines.limit_positions(most_positions);
        }
    }

    /// The positions looked at since [`Self::begin_question`].
    pub fn spent(&self) -> u64 {
        let on_lines = self.lines.as_ref().map_or(0, LineSearch::spent);
        let on_rings = self.rings.as_ref().map_or(0, RingSearch::spent);
        on_lines + on_rings
    }

    /// The value of `piece`, if it takes that.
    pub fn value(&mut self, cutter: &Cutter, piece: &Piece) -> Result<Option<u64>> {
        if let Some(rings) = self.rings_for(cutter, piece) {
            return rings.value(&piece.cells).map(|value| Some(value.into()));
        }
        let Some(lines) = &mut self.lines else {
            return Ok(None);
        };
        let row = lines.row_of(cutter, piece);
        row.map(|row| lines.value(&row)).transpose()
    }

    /// Whether `piece` has this value, if it takes that piece.
    pub fn has_value(
        &mut self,
        cutter: &Cutter,
        piece: &Piece,
        value: u64,
    ) -> Result<Option<bool>> {
        if let Some(rings) = self.rings_for(cutter, piece) {
            return rings.has_value(&piece.cells, value).map(Some);
        }
        let Some(lines) = &mut self.lines else {
            return Ok(None);
        };
        let row = lines.row_of(cutter, piece);
        row.map(|row| lines.has_value(&row, value)).transpose()
    }

    /// A ring that may be cut stays with the memo, which hands over the lines that it leaves.
    fn rings_for(&mut self, cutter: &Cutter, piece: &Piece) -> Option<&mut RingSearch> {
        let is_taken = piece.around == Around::Ring
            && !cutter.may_cut(piece)
            && PackedRing::fits(&cutter.rules, piece.cells.len());
        self.rings.as_mut().filter(|_| is_taken)
    }
}
