//! Takes the arrangements of one total as they are found, and says when to stop looking.
//!
//! They arrive in ascending order. So once as many have come as are wanted in all, no later one of
//! this total can be among the least.

use std::ops::ControlFlow;

use crate::base::Least;
use crate::rules::heaps::Shape;

pub(super) struct OptionCollector<'a> {
    /// The least options from all moves and totals.
    options: &'a mut Least<Vec<u64>>,
    shape: Shape,
    /// How many of this total have been kept.
    kept: usize,
}

impl<'a> OptionCollector<'a> {
    pub fn new(options: &'a mut Least<Vec<u64>>, shape: Shape) -> Self {
        Self {
            options,
            shape,
            kept: 0,
        }
    }

    /// Keeps `heaps`, which are ascending, if they have the shape. It breaks once it has enough.
    pub fn offer(&mut self, heaps: &[u64]) -> ControlFlow<()> {
        if self.shape.allows(heaps) {
            self.options.push(heaps.to_vec());
            self.kept += 1;
        }
        if self.kept < self.options.wanted() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}
