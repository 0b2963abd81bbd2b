//! The octal codes whose values are those of a derived heap system.
//!
//! A system with one kind of heap and no constants has the moves of an octal game, except in its
//! opening. A code can often match that too, by letting a move take the whole of a small heap.
//!
//! The same values may belong to further codes, a heap or two later. With one more token in every
//! heap, a split takes one fewer, and a split that leaves a heap of 1 does the work of a move that
//! does not split. So 0.137, 0.07 and 0.4 are one game.

use std::collections::BTreeSet;

use crate::base::ToUsize;
use crate::rules::heaps::{HeapMove, HeapSystem, Leaves, Takes};
use crate::values::reference;

/// The most heaps by which a code's values may lag. Each heap more gives a less familiar code.
const MAX_SHIFT: u64 = 2;

const SPLIT: Leaves = Leaves::Two {
    kinds: [0, 0],
    unequal: false,
};

/// A code whose heap `n + shift` has the value of the system's heap `n`.
pub(super) struct EqualCode {
    pub code: String,
    pub shift: u64,
}

/// The codes that equal `system`. `values` are its first ones, up to past its opening and its
/// largest take, from where on the same moves must give the same values.
pub(super) fn equal_codes(system: &HeapSystem, values: &[u32]) -> Vec<EqualCode> {
    let mut codes = Vec::new();
    let Some(mut takes) = OctalTakes::of(system) else {
        return codes;
    };
    for shift in 0..=MAX_SHIFT {
        if let Some(game) = fit(takes.game(), values, shift) {
            let code = spell(&game);
            codes.push(EqualCode { code, shift });
        }
        let Some(shifted) = takes.with_one_more_token() else {
            break;
        };
        takes = shifted;
    }
    codes
}

/// The moves of an octal game that leave something, by the tokens that they take.
#[derive(Default)]
struct OctalTakes {
    to_one_heap: BTreeSet<u64>,
    to_two_heaps: BTreeSet<u64>,
}

impl OctalTakes {
    /// `None` if no octal game has such moves. Each move of a derived system has a single take.
    fn of(system: &HeapSystem) -> Option<Self> {
        if system.kinds.len() != 1 || system.moves().any(|heap_move| heap_move.xor != 0) {
            return None;
        }
        let mut takes = Self::default();
        for heap_move in system.moves() {
            let take = match heap_move.takes {
                Takes::Between { first, .. } => first,
                Takes::Every { .. } | Takes::Named(_) => return None,
            };
            match heap_move.leaves {
                // Such moves are found again from the values.
                Leaves::Nothing => continue,
                Leaves::One(_) => takes.to_one_heap.insert(take),
                Leaves::Two { .. } => takes.to_two_heaps.insert(take),
                Leaves::Many(_) => return None,
            };
        }
        Some(takes)
    }

    fn game(&self) -> HeapSystem {
        let single = |&take| HeapMove::taking(take, Leaves::One(0), 0);
        let split = |&take| HeapMove::taking(take, SPLIT, 0);
        let singles = self.to_one_heap.iter().map(single);
        let splits = self.to_two_heaps.iter().map(split);
        HeapSystem::of(singles.chain(splits).collect())
    }

    /// The same moves, when every heap has one more token.
    ///
    /// A split can then leave a heap of 1, which stands for no heap. That adds no option only if
    /// the same take may already leave a single heap.
    fn with_one_more_token(&self) -> Option<Self> {
        let splits = &self.to_two_heaps;
        if splits.is_empty() || splits.contains(&0) || !splits.is_subset(&self.to_one_heap) {
            return None;
        }
        Some(Self {
            to_one_heap: &self.to_one_heap - splits,
            to_two_heaps: splits.iter().map(|take| take - 1).collect(),
        })
    }
}

/// Adds to `game` the moves that take a whole heap, so that it has `shift` heaps of value 0 and
/// then `values`. `None` if that cannot be done.
fn fit(mut game: HeapSystem, values: &[u32], shift: u64) -> Option<HeapSystem> {
    let wanted = |heap: u64| match heap.checked_sub(shift) {
        Some(unshifted) => u64::from(values[unshifted.to_usize()]),
        None => 0,
    };
    let is_right = |game: &HeapSystem, heap: u64| {
        reference::next_value(game, 0, heap, |_, smaller| wanted(smaller)) == wanted(heap)
    };
    for heap in 1..values.len() as u64 + shift {
        if is_right(&game, heap) {
            continue;
        }
        let take_all = HeapMove::taking(heap, Leaves::Nothing, 0);
        game.kinds[0].moves.push(take_all);
        if !is_right(&game, heap) {
            return None;
        }
    }
    Some(game)
}

/// The code of an octal game, with at least one digit after the point.
fn spell(game: &HeapSystem) -> String {
    let last_take = game.max_take().unwrap_or(0).max(1);
    let mut code = format!("{}.", digit(game, 0));
    for take in 1..=last_take {
        code += &digit(game, take).to_string();
    }
    code
}

/// The digit whose bit i says that a move may take `take` tokens and leave i heaps.
fn digit(game: &HeapSystem, take: u64) -> u32 {
    let mut digit = 0;
    for heap_move in game.moves() {
        if heap_move.takes.contains(take) {
            digit |= 1 << heap_move.leaves.shape().count;
        }
    }
    digit
}
