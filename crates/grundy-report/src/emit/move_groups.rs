//! Groups the moves of a kind of heap by what they leave, so that each group can be one loop.

use grundy::blueprint::{HeapMove, Leaves, Takes};
use indexmap::IndexMap;

/// Up to this many takes that leave the same get a line each. More get a loop.
pub(super) const MOST_TAKES_SPELT: u64 = 4;

/// What a move leaves, however many tokens it takes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Leaving {
    pub heaps: Leaves,
    /// Whether its one heap may be empty.
    may_be_empty: bool,
    pub xor: u32,
}

impl Leaving {
    /// The tokens that must be left for its expressions to hold. A split's loop sees to the rest.
    pub fn least_rest(self) -> u64 {
        match self.heaps {
            Leaves::Nothing | Leaves::Many(_) => 0,
            Leaves::One(_) => (!self.may_be_empty).into(),
            Leaves::Two { unequal, .. } => unequal.into(),
        }
    }
}

/// The takes of `moves` by what they leave. Heap 0 of each kind has one of `empty_values`.
pub(super) fn grouped(moves: &[HeapMove], empty_values: &[u32]) -> IndexMap<Leaving, Vec<Takes>> {
    let mut by_takes = IndexMap::<_, Vec<Leaving>>::new();
    for heap_move in moves {
        for takes in spelt_out(heap_move.takes) {
            by_takes.entry(takes).or_default().push(Leaving {
                heaps: heap_move.leaves,
                may_be_empty: false,
                xor: heap_move.xor,
            });
        }
    }
    let mut groups = IndexMap::<_, Vec<Takes>>::new();
    for (takes, mut leavings) in by_takes {
        join_whole_heap(&mut leavings, empty_values);
        for leaving in leavings {
            groups.entry(leaving).or_default().push(takes);
        }
    }
    groups
}

/// Restates taking a whole heap as leaving an empty one, if that has the same value.
fn join_whole_heap(leavings: &mut Vec<Leaving>, empty_values: &[u32]) {
    let Some(whole) = leavings
        .iter()
        .position(|each| each.heaps == Leaves::Nothing)
    else {
        return;
    };
    let value = leavings[whole].xor;
    let has_that_value = |each: &&mut Leaving| match each.heaps {
        Leaves::One(kind) => empty_values[kind] ^ each.xor == value,
        Leaves::Nothing | Leaves::Two { .. } | Leaves::Many(_) => false,
    };
    if let Some(one) = leavings.iter_mut().find(has_that_value) {
        one.may_be_empty = true;
        leavings.remove(whole);
    }
}

/// `takes`, or each of them if they are few.
fn spelt_out(takes: Takes) -> Vec<Takes> {
    match takes {
        Takes::Between { first, last } if last - first < MOST_TAKES_SPELT => {
            (first..=last).map(Takes::exactly).collect()
        }
        Takes::Between { .. } | Takes::Every { .. } | Takes::Named(_) => vec![takes],
    }
}
