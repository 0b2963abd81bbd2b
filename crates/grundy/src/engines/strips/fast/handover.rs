//! Decides when pieces go to the fast search, and which.
//!
//! Most games need only a few short pieces, which the memo has valued before the fast search would
//! be set up. So the memo begins, and the fast search takes over for good once a question has cost
//! the memo some milliseconds.

use std::sync::Arc;

use super::lines::LineSearch;
use super::packed_ring::PackedRing;
use super::rings::RingSearch;
use crate::base::{Options, Result};
use crate::engines::strips::pieces::{Around, Cutter, Piece};
use crate::rules::strips::StripRules;

pub(in crate::engines::strips) struct FastSearch {
    options: Options,
    /// The memo's steps on the question at hand.
    memo_steps: u64,
    /// `None` until it has taken over.
    searches: Option<Box<Searches>>,
}

/// Each is `None` for a game that it cannot take.
struct Searches {
    lines: Option<LineSearch>,
    rings: Option<RingSearch>,
}

/// The search that takes a piece.
enum Taker<'a> {
    Line(&'a mut LineSearch),
    Ring(&'a mut RingSearch),
}

impl FastSearch {
    pub fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            memo_steps: 0,
            searches: None,
        }
    }

    /// Starts a new budget of positions.
    pub fn begin_question(&mut self) {
        self.memo_steps = 0;
        let Some(searches) = &mut self.searches else {
            return;
        };
        searches.lines.iter_mut().for_each(LineSearch::begin_question);
        searches.rings.iter_mut().for_each(RingSearch::begin_question);
    }

    pub fn has_taken_over(&self) -> bool {
        self.searches.is_some()
    }

    /// Drops all that it has learnt, and lets the memo begin again.
    pub fn forget(&mut self) {
        self.searches = None;
    }

    /// Counts steps that the memo is about to take, and takes over if they are too many.
    pub fn count_memo_steps(&mut self, rules: &Arc<StripRules>, steps: u64) -> Result<()> {
        self.memo_steps = self.memo_steps.saturating_add(steps);
        if self.has_taken_over() || self.memo_steps <= self.options.search.memo_steps {
            return Ok(());
        }
        self.searches = Some(Box::new(Searches {
            lines: LineSearch::new(rules, &self.options)?,
            rings: rules.play_ends().then(|| RingSearch::new(rules, &self.options)),
        }));
        Ok(())
    }

    /// Whether it has taken over, and values `piece`. It then values its options too.
    pub fn takes(&mut self, cutter: &Cutter, piece: &Piece) -> bool {
        self.taker(cutter, piece).is_some()
    }

    /// The value of `piece`, if it [`takes`](Self::takes) that.
    pub fn value(&mut self, cutter: &Cutter, piece: &Piece) -> Result<Option<u64>> {
        let value = match self.taker(cutter, piece) {
            None => return Ok(None),
            Some(Taker::Line(lines)) => lines.value(cutter, piece)?,
            Some(Taker::Ring(rings)) => rings.value(&piece.cells)?,
        };
        Ok(Some(value.into()))
    }

    /// Whether `piece` has this value, if it [`takes`](Self::takes) that piece.
    pub fn has_value(&mut self, cutter: &Cutter, piece: &Piece, value: u64) -> Result<Option<bool>> {
        let Some(taker) = self.taker(cutter, piece) else {
            return Ok(None);
        };
        let Ok(value) = u32::try_from(value) else {
            return Ok(Some(false));
        };
        match taker {
            Taker::Line(lines) => lines.has_value(cutter, piece, value).map(Some),
            Taker::Ring(rings) => rings.has_value(&piece.cells, value).map(Some),
        }
    }

    fn taker(&mut self, cutter: &Cutter, piece: &Piece) -> Option<Taker<'_>> {
        let searches = self.searches.as_mut()?;
        match piece.around {
            Around::Ends(_) | Around::Nothing => {
                let lines = searches.lines.as_mut();
                lines.filter(|lines| lines.fits(cutter, piece)).map(Taker::Line)
            }
            // A ring that can be cut stays with the memo, which hands over the lines that it leaves.
            Around::Ring if cutter.may_cut(piece) => None,
            Around::Ring => {
                let fits = PackedRing::fits(&cutter.rules, piece.cells.len());
                searches.rings.as_mut().filter(|_| fits).map(Taker::Ring)
            }
        }
    }
}
