//! Hands out the moves of a position a few at a time, for packings that are slow to make an option.
//! Most questions are settled by an option that is known already, and the later moves are then
//! never made.

use std::ops::Range;

use super::packing::Sink;
use crate::search::Portion;

/// Fewer would mostly wait for the table's memory, and more would be made in vain.
const MOVES_PER_PORTION: usize = 4;

/// The moves of the position at hand.
pub(super) struct MoveQueue<M> {
    pub moves: Vec<M>,
    handed_out: usize,
}

impl<M> MoveQueue<M> {
    pub fn new() -> Self {
        Self {
            moves: Vec::new(),
            handed_out: 0,
        }
    }

    /// Whether `sink` asks about another position, whose moves must then be listed.
    pub fn start_anew(&mut self, sink: &Sink) -> bool {
        let is_new = sink.portion() != Portion::More;
        if is_new {
            self.moves.clear();
            self.handed_out = 0;
        }
        is_new
    }

    /// The indices of the moves to make now. It tells `sink` of the others.
    pub fn hand_out(&mut self, sink: &mut Sink) -> Range<usize> {
        let first = self.handed_out;
        self.handed_out = match sink.portion() {
            Portion::Whole => self.moves.len(),
            Portion::Likely | Portion::More => self.moves.len().min(first + MOVES_PER_PORTION),
        };
        sink.postpone(self.moves.len() - self.handed_out);
        first..self.handed_out
    }
}
