//! Lists the ways to arrange tokens in a known number of heaps with a given value.
//!
//! A [`Seeker`] finds each size that the smallest heap can have. What remains is the same question
//! with one heap fewer.

use std::ops::ControlFlow;

use super::collector::OptionCollector;
use crate::engines::heaps::engine::ONLY_KIND;
use crate::engines::heaps::seek::{Seeker, Sought};
use crate::pattern::Values;

pub(super) struct FixedCountLister<'a> {
    values: Values<'a>,
    /// If set, any multiple of this many tokens may be left out.
    slack: Option<u64>,
    collector: OptionCollector<'a>,
    /// The heaps chosen so far, ascending.
    heaps: Vec<u64>,
}

impl<'a> FixedCountLister<'a> {
    pub fn new(values: Values<'a>, slack: Option<u64>, collector: OptionCollector<'a>) -> Self {
        Self {
            values,
            slack,
            collector,
            heaps: Vec::new(),
        }
    }

    /// Offers, in order, the lists of `count` heaps with this total whose values xor to `target`.
    pub fn list(mut self, count: usize, total: u64, target: u64) {
        // It makes no difference whether the collector had enough or the arrangements ran out.
        let _ = self.complete(count, total, target);
    }

    /// Offers each way to add `count` more heaps, with this total and this value among them.
    fn complete(&mut self, count: usize, total: u64, target: u64) -> ControlFlow<()> {
        if count == 0 {
            if target == 0 {
                self.collector.offer(&self.heaps)?;
            }
            return ControlFlow::Continue(());
        }
        // The next heap is no smaller than the last, and no larger than those after it.
        let smallest = self.heaps.last().copied().unwrap_or(1);
        let largest = total / count as u64;
        if smallest > largest {
            return ControlFlow::Continue(());
        }
        if count == 1 && self.slack.is_none() {
            return self.complete_from(total, count, total, target);
        }
        let sought = Sought {
            kinds: &vec![ONLY_KIND; count],
            total,
            slack: self.slack,
            target,
        };
        for heap in Seeker::new(self.values, &sought).all(smallest..largest + 1) {
            self.complete_from(heap, count, total, target)?;
        }
        ControlFlow::Continue(())
    }

    /// Like [`Self::complete`], where the first of the `count` heaps is `heap`.
    fn complete_from(
        &mut self,
        heap: u64,
        count: usize,
        total: u64,
        target: u64,
    ) -> ControlFlow<()> {
        let value = self.values.get(ONLY_KIND, heap);
        self.heaps.push(heap);
        let flow = self.complete(count - 1, total - heap, target ^ value);
        self.heaps.pop();
        flow
    }
}
