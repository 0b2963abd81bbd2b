//! Turns a code into a heap system.
//!
//! A system's moves, in order, are its key in a store, so the order here must stay as it is. The
//! moves of the digits that do not repeat come first, by what they leave and then by what they
//! take. Those of the repeating digits follow, digit by digit.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::digits::Code;
use crate::rules::heaps::{HeapMove, HeapSystem, Leaves, Takes};

pub(super) fn compile(code: &Code) -> HeapSystem {
    let mut moves = Vec::new();
    let mut add = |takes, leaves| {
        moves.push(HeapMove {
            takes,
            leaves,
            xor: 0,
        });
    };
    for (leaves, ranges) in takes_by_leaves(code) {
        for range in ranges {
            let (first, last) = range.into_inner();
            add(Takes::Between { first, last }, leaves);
        }
    }
    let first_repeating = code.digits().len() as u64;
    let step = code.repeating().len() as u64;
    for (first, digit) in (first_repeating..).zip(code.repeating()) {
        for &leaves in digit {
            add(Takes::Every { first, step }, leaves);
        }
    }
    HeapSystem::of(moves)
}

/// For each arrangement, the takes after which a digit that does not repeat allows it, ascending.
///
/// Consecutive takes share a range, so that `0.333` has the same moves as `sub:1-3`. A move that
/// splits the heap has a range to itself for each take.
fn takes_by_leaves(code: &Code) -> BTreeMap<Leaves, Vec<RangeInclusive<u64>>> {
    let mut takes: BTreeMap<Leaves, Vec<RangeInclusive<u64>>> = BTreeMap::new();
    for (take, digit) in (0..).zip(code.digits()) {
        for &leaves in digit {
            let splits = leaves.shape().count >= 2;
            let ranges = takes.entry(leaves).or_default();
            if let Some(range) = ranges.last_mut()
                && range.end() + 1 == take
                && !splits
            {
                *range = *range.start()..=take;
            } else {
                ranges.push(take..=take);
            }
        }
    }
    takes
}
