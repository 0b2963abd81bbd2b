//! A kind of segment, with its moves stated so that they hold for any length.
//!
//! A move in a long run leaves one or two shorter runs, and perhaps some short pieces round the
//! cells that it changed. `Short` is what is known of those: first the pieces, later their value.

use crate::engines::strips::pieces::{SegmentFrame, Side, Sides};
use crate::rules::strips::StripRules;

/// The length from which a segment's moves are those of its kind. It has room for any move with a
/// long run on each side. Shorter segments are searched.
pub(crate) fn generic_len(rules: &StripRules) -> usize {
    2 * rules.long_run() + rules.widest_move
}

/// The segments of one frame, before any kinds are merged.
pub(crate) struct SegmentKind<Short = u32> {
    /// `None` for a run of dead cells, which has no moves.
    pub frame: Option<SegmentFrame>,
    pub moves: Vec<SegmentMove<Short>>,
}

pub(crate) struct SegmentMove<Short = u32> {
    /// An index into the rules' rewrites.
    pub rewrite: usize,
    /// The cells from the first that changes to the last.
    pub width: usize,
    pub site: Site,
    /// The short pieces that it leaves, or the value of their sum.
    pub short: Short,
}

/// Where a move is made in a long segment, and which long runs it leaves.
#[derive(Clone, Copy)]
pub(crate) enum Site {
    /// With `gap` cells between the changed ones and that side's end, too few for a long run.
    NearEnd {
        side: Side,
        gap: usize,
        remnant: Remnant,
    },
    /// Anywhere with a long run on each side.
    Middle(Sides<Remnant>),
}

/// The segment that a long run becomes, once a move has been made beside it.
#[derive(Clone, Copy)]
pub(crate) struct Remnant {
    /// An index into the kinds that were found together.
    pub kind: usize,
    /// The cells of the run that are not in the segment, being dead or in a short piece.
    pub loss: usize,
}
