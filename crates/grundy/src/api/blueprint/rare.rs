//! The few heaps with rare values, through which alone a split reaches a common value.
//!
//! A heap with a common value then has the least common value that it does not reach, so its splits
//! into two common heaps need not be tried. The lists are read off the table, and the law that they
//! need is tested on them, so they are right up to the table's end and promise nothing past it.

use std::collections::BTreeSet;

use super::recurrence::steps;
use crate::base::{Result, ToUsize};
use crate::pattern::{Sequence, rare_sizes};
use crate::proof::View;
use crate::rules::heaps::{HeapSystem, Leaves};

/// More rare heaps than this would not fit the source that judges allow.
const MOST_RARE_HEAPS: usize = 8000;

/// Every pair of common values is tested, so these are bounded. Real games have a few hundred.
const MOST_COMMON_VALUES: usize = 2000;

pub struct RareShortcut {
    /// Ascending.
    pub heaps: Vec<u64>,
    /// The values of all other heaps, ascending: one list, or one each for even and odd heaps.
    pub common: Vec<Vec<u32>>,
    /// About how many options are tried for the whole table.
    pub steps: f64,
}

/// Gathers the common values from a table.
pub(super) struct ShortcutFinder {
    heaps: Vec<u64>,
    /// How many of `heaps` have been passed.
    passed: usize,
    /// Whether each value is that of a common heap that is even, and of one that is odd.
    is_common: [Vec<bool>; 2],
    last: u64,
}

impl ShortcutFinder {
    /// `None` unless `system` has one kind of heap, and few of those up to `last` are rare.
    pub fn new(sequence: &mut Sequence, system: &HeapSystem, last: u64) -> Result<Option<Self>> {
        if system.kinds.len() > 1 {
            return Ok(None);
        }
        let heaps = match rare_sizes(sequence, &View::default(), last) {
            Ok(heaps) => heaps,
            // The list only saves time, so a limit that bars it is no reason to fail.
            Err(error) if error.limit().is_some() => Vec::new(),
            Err(error) => return Err(error),
        };
        let are_few = (1..=MOST_RARE_HEAPS).contains(&heaps.len());
        Ok(are_few.then(|| Self {
            heaps,
            passed: 0,
            is_common: Default::default(),
            last,
        }))
    }

    /// Takes in the `values` of the heaps from `first` on.
    pub fn add(&mut self, first: u64, values: &[u32]) {
        for (heap, &value) in (first..).zip(values) {
            if self.heaps.get(self.passed) == Some(&heap) {
                self.passed += 1;
            } else if heap > 0 {
                let is_common = &mut self.is_common[usize::from(heap % 2 == 1)];
                if is_common.len() <= value.to_usize() {
                    is_common.resize(value.to_usize() + 1, false);
                }
                is_common[value.to_usize()] = true;
            }
        }
    }

    /// `None` if two common heaps can lead to a common value after all.
    pub fn finish(self, system: &HeapSystem) -> Option<RareShortcut> {
        let [even, odd] = self.is_common.map(|flags| {
            let members = (0..).zip(flags).filter(|&(_, is_member)| is_member);
            members.map(|(value, _)| value).collect::<BTreeSet<u32>>()
        });
        let all = &even | &odd;
        if even.is_empty() || odd.is_empty() || all.len() > MOST_COMMON_VALUES {
            return None;
        }
        let lists = if splits_leave_common_values(system, [&all, &all]) {
            vec![all]
        } else if splits_leave_common_values(system, [&even, &odd]) {
            vec![even, odd]
        } else {
            return None;
        };
        Some(RareShortcut {
            common: lists.into_iter().map(Vec::from_iter).collect(),
            steps: steps(system, self.last, self.heaps.len() as u64),
            heaps: self.heaps,
        })
    }
}

/// Whether no split into two `common` heaps has a common value. Those are given by the parity of
/// the heap. It follows that no split into equal heaps has one, so a program need not skip those.
fn splits_leave_common_values(system: &HeapSystem, common: [&BTreeSet<u32>; 2]) -> bool {
    let mut splits = BTreeSet::new();
    for heap_move in system.moves() {
        if let Leaves::Two { .. } = heap_move.leaves {
            // The first two takes of a range or a progression show all its parities.
            let takes = heap_move.takes.up_to(u64::MAX).take(2);
            splits.extend(takes.map(|take| (usize::from(take % 2 == 1), heap_move.xor)));
        }
    }
    splits.into_iter().all(|(take, xor)| {
        [[0, 0], [0, 1], [1, 1]].into_iter().all(|[a, b]| {
            let of_whole = common[take ^ a ^ b];
            let mut options = common[a]
                .iter()
                .flat_map(|u| common[b].iter().map(move |v| u ^ v));
            options.all(|option| !of_whole.contains(&(option ^ xor)))
        })
    })
}
