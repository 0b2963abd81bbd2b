//! Goes through the moves of the rules, and picks for each how its options are to be found.

use super::collector::OptionCollector;
use super::fixed_count::FixedCountLister;
use super::partitions::PartitionLister;
use crate::base::{Least, Result};
use crate::engines::heaps::engine::ONLY_KIND;
use crate::pattern::{Basis, Values};
use crate::rules::heaps::{HeapMove, Leaves, Takes};

/// The first `wanted` options of `heap` whose value is `target`, in a system of one kind of heap.
/// An option is the heaps left, ascending.
pub(crate) fn options_with_value(
    values: Values,
    heap: u64,
    target: u64,
    wanted: usize,
) -> Result<Vec<Vec<u64>>> {
    let partitions = match values.basis() {
        Basis::Table(table) => Some(PartitionLister::new(values, table, heap)),
        Basis::Proof(_) => None,
    };
    let mut finder = OptionFinder {
        values,
        heap,
        target,
        options: Least::new(wanted),
    };
    for heap_move in &values.system().kinds[ONLY_KIND].moves {
        match (heap_move.leaves, &partitions) {
            (Leaves::Nothing, _) => finder.take_whole_heap(heap_move.takes),
            (Leaves::Many(_), Some(lister)) => finder.leave_partitions(heap_move, lister)?,
            // No game is proved whose moves leave a varying number of heaps.
            (Leaves::One(_) | Leaves::Two { .. }, _) | (Leaves::Many(_), None) => {
                finder.leave_fixed_count(heap_move);
            }
        }
    }
    Ok(finder.options.into_sorted())
}

/// Gathers the least options of `heap` with the value `target`, one move of the rules at a time.
struct OptionFinder<'a> {
    values: Values<'a>,
    heap: u64,
    target: u64,
    options: Least<Vec<u64>>,
}

impl OptionFinder<'_> {
    fn take_whole_heap(&mut self, takes: Takes) {
        if self.target == 0 && takes.contains(self.heap) {
            self.options.push(Vec::new());
        }
    }

    fn leave_partitions(&mut self, heap_move: &HeapMove, lister: &PartitionLister) -> Result<()> {
        let shape = heap_move.leaves.shape();
        for take in heap_move.takes.up_to(self.heap) {
            let collector = OptionCollector::new(&mut self.options, shape);
            lister.list(shape, self.heap - take, self.target, collector)?;
        }
        Ok(())
    }

    fn leave_fixed_count(&mut self, heap_move: &HeapMove) {
        let shape = heap_move.leaves.shape();
        let TakesToTry { takes, slack } = self.takes_to_try(heap_move.takes);
        for take in takes.up_to(self.heap) {
            let collector = OptionCollector::new(&mut self.options, shape);
            let lister = FixedCountLister::new(self.values, slack, collector);
            lister.list(shape.count, self.heap - take, self.target);
        }
    }

    /// With a proof the heap may be huge, so a repeating digit is one search with slack, rather
    /// than one search for each take.
    fn takes_to_try(&self, takes: Takes) -> TakesToTry {
        match (takes, self.values.basis()) {
            (Takes::Every { first, step }, Basis::Proof(_)) => TakesToTry {
                takes: Takes::exactly(first),
                slack: Some(step),
            },
            (Takes::Every { .. }, Basis::Table(_))
            | (Takes::Between { .. } | Takes::Named(_), _) => TakesToTry { takes, slack: None },
        }
    }
}

/// The takes of a move, as a search for each of `takes`.
struct TakesToTry {
    takes: Takes,
    /// If set, each search may also take any multiple of this more.
    slack: Option<u64>,
}
