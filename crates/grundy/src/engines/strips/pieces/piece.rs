//! A piece: a stretch of cells, with all that it needs to know of its surroundings.

use super::ends::{End, Sides};
use crate::rules::strips::{Symbol, Topology};

/// A game of its own: cells that hold no threat, and their surroundings.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Piece {
    pub around: Around,
    pub cells: Box<[Symbol]>,
}

/// What lies round a piece's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Around {
    /// The piece was cut out of a board, and is known to be independent of the rest.
    Ends(Sides<End>),
    /// The piece is a whole ring.
    Ring,
    /// The piece is a whole strip.
    Nothing,
}

/// All of a segment but its length: the symbol that it is a run of, and its two ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SegmentFrame {
    pub ends: Sides<End>,
    pub symbol: Symbol,
}

/// A move in a piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Play {
    /// An index into the rules' rewrites.
    pub rewrite: usize,
    /// The first cell of the piece that it changes.
    pub cell: usize,
}

impl Piece {
    /// Its frame, if it is a segment.
    pub fn frame(&self) -> Option<SegmentFrame> {
        let Around::Ends(ends) = self.around else {
            return None;
        };
        let symbol = *self.cells.first()?;
        if self.cells.iter().any(|&cell| cell != symbol) {
            return None;
        }
        Some(SegmentFrame { ends, symbol })
    }

    /// Turns a ring so that its cells come first in sorted order. Any other piece stays as it is.
    pub(super) fn least_rotation(mut self) -> Self {
        if self.around != Around::Ring {
            return self;
        }
        let read_from = |start: usize| self.cells[start..].iter().chain(&self.cells[..start]);
        let least = (0..self.cells.len()).min_by(|&a, &b| read_from(a).cmp(read_from(b)));
        self.cells.rotate_left(least.unwrap_or(0));
        self
    }
}

impl Around {
    /// The surroundings of a board that has not been cut.
    pub fn whole(topology: Topology) -> Self {
        match topology {
            Topology::Line => Self::Nothing,
            Topology::Ring => Self::Ring,
        }
    }

    pub(super) fn topology(self) -> Topology {
        match self {
            Self::Ends(_) | Self::Nothing => Topology::Line,
            Self::Ring => Topology::Ring,
        }
    }
}

impl SegmentFrame {
    /// The segment of `len` cells in this frame.
    pub fn piece(self, len: usize) -> Piece {
        Piece {
            around: Around::Ends(self.ends),
            cells: vec![self.symbol; len].into(),
        }
    }
}
