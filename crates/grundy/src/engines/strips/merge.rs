//! From kinds of segment to the smallest heap system that gives their values.
//!
//! Kinds whose values agree on a first stretch of lengths, and whose moves agree once such kinds count as one, agree for
//! ever, by induction. That covers mirror images and renamed symbols without looking for either.

use std::collections::{BTreeSet, HashMap};

use super::closure::{RawKind, Site};
use crate::base::mex;
use crate::rules::heaps::{HeapKind, HeapMove, HeapSystem, Leaves};
use crate::values::reference::next_value;

/// A heap system for some kinds of segment. A generic segment of kind `k` and length `n` has the value of heap
/// `n - offset` of kind `classes[k]`.
pub(super) struct Merged {
    pub system: HeapSystem,
    pub classes: Vec<usize>,
    pub offset: usize,
}

/// A kind's moves in terms of lengths, where both parts of a split are at least some floor long.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Moves {
    /// Cells taken, the kind left, and a constant.
    singles: BTreeSet<(usize, usize, u32)>,
    splits: BTreeSet<(usize, [usize; 2], u32)>,
}

/// `values` has, for each kind, those of the lengths below the generic one. A run of `long` cells has a middle.
pub(super) fn merge(kinds: &[RawKind<u32>], mut values: Vec<Vec<u32>>, long: usize) -> Merged {
    let mut floor = values.first().map_or(1, Vec::len);
    let moves: Vec<Moves> = kinds
        .iter()
        .map(|kind| above_floor(kind, &values, long))
        .collect();
    // From here on every split has room for both parts, and every single move leaves at least the floor.
    let horizon = 2 * floor
        + moves
            .iter()
            .flat_map(|moves| &moves.splits)
            .map(|split| split.0)
            .max()
            .unwrap_or(0);
    for len in floor..horizon {
        for (index, kind) in kinds.iter().enumerate() {
            let value = value_of(kind, &values, len, long);
            values[index].push(value);
        }
    }

    let mut classes = number(values.iter().map(|values| &values[floor..]));
    loop {
        let finer = number(
            moves
                .iter()
                .zip(&classes)
                .map(|(moves, class)| (class, moves.renamed(&classes))),
        );
        if finer == classes {
            break;
        }
        classes = finer;
    }
    // Below the floor, members of a class may differ. One that splits leave is the likeliest to follow the rule.
    let parts: BTreeSet<usize> = moves
        .iter()
        .flat_map(|moves| &moves.splits)
        .flat_map(|split| split.1)
        .collect();
    let count = classes.iter().max().map_or(0, |last| last + 1);
    let member = |class: usize| {
        parts
            .iter()
            .copied()
            .chain(0..kinds.len())
            .find(|&kind| classes[kind] == class)
            .unwrap_or(0)
    };
    let values: Vec<&[u32]> = (0..count).map(|class| &values[member(class)][..]).collect();
    let mut moves: Vec<Moves> = (0..count)
        .map(|class| moves[member(class)].renamed(&classes))
        .collect();
    while floor > 1
        && let Some(lowered) = moves
            .iter()
            .map(|moves| moves.lowered(&values, floor - 1))
            .collect()
    {
        (moves, floor) = (lowered, floor - 1);
    }

    let offset = floor - 1;
    let kinds = moves
        .iter()
        .zip(&values)
        .map(|(moves, values)| moves.kind(&values[offset..], offset));
    Merged {
        system: trimmed(HeapSystem {
            kinds: kinds.collect(),
        }),
        classes,
        offset,
    }
}

/// Drops from each opening the last values that the moves give anyway.
fn trimmed(mut system: HeapSystem) -> HeapSystem {
    let given = |kind: usize, heap: u64| u64::from(system.kinds[kind].opening[heap as usize]);
    let needed = |kind: usize| {
        let heaps = 0..system.kinds[kind].opening.len() as u64;
        heaps
            .rev()
            .find(|&heap| next_value(&system, kind, heap, given) != given(kind, heap))
            .map_or(0, |last| last + 1)
    };
    let lens: Vec<u64> = (0..system.kinds.len()).map(needed).collect();
    system
        .kinds
        .iter_mut()
        .zip(lens)
        .for_each(|(kind, len)| kind.opening.truncate(len as usize));
    system
}

/// Numbers distinct items in the order in which they first come.
fn number<T: std::hash::Hash + Eq>(items: impl Iterator<Item = T>) -> Vec<usize> {
    let mut numbers = HashMap::new();
    let next = |item| {
        let count = numbers.len();
        *numbers.entry(item).or_insert(count)
    };
    items.map(next).collect()
}

fn value_of(kind: &RawKind<u32>, values: &[Vec<u32>], len: usize, long: usize) -> u32 {
    let mut options = Vec::new();
    for m in &kind.moves {
        match m.site {
            Site::Left(gap, rest) | Site::Right(gap, rest) => {
                options.push(m.short ^ values[rest.kind][len - gap - m.width - rest.loss])
            }
            Site::Middle([left, right]) => {
                options.extend((long..=len - m.width - long).map(|before| {
                    m.short
                        ^ values[left.kind][before - left.loss]
                        ^ values[right.kind][len - before - m.width - right.loss]
                }))
            }
        }
    }
    mex(options.into_iter().map(u64::from)) as u32
}

/// A split with a part below the floor becomes a single move, with that part's value as its constant.
fn above_floor(kind: &RawKind<u32>, values: &[Vec<u32>], long: usize) -> Moves {
    let mut moves = Moves::default();
    for m in &kind.moves {
        match m.site {
            Site::Left(gap, rest) | Site::Right(gap, rest) => {
                _ = moves
                    .singles
                    .insert((gap + m.width + rest.loss, rest.kind, m.short))
            }
            Site::Middle([left, right]) => {
                let take = m.width + left.loss + right.loss;
                moves
                    .splits
                    .insert((take, [left.kind, right.kind], m.short));
                for (short, other) in [(left, right), (right, left)] {
                    let lens = values[short.kind]
                        .iter()
                        .enumerate()
                        .skip(long - short.loss);
                    moves
                        .singles
                        .extend(lens.map(|(len, value)| (take + len, other.kind, m.short ^ value)));
                }
            }
        }
    }
    moves
}

impl Moves {
    fn renamed(&self, classes: &[usize]) -> Self {
        let sorted = |[a, b]: [usize; 2]| [classes[a].min(classes[b]), classes[a].max(classes[b])];
        Self {
            singles: self
                .singles
                .iter()
                .map(|&(take, kind, xor)| (take, classes[kind], xor))
                .collect(),
            splits: self
                .splits
                .iter()
                .map(|&(take, kinds, xor)| (take, sorted(kinds), xor))
                .collect(),
        }
    }

    /// The same moves with splits that may leave a part of length `len`, if that adds no option.
    fn lowered(&self, values: &[&[u32]], len: usize) -> Option<Self> {
        let both = |&(take, [a, b], xor): &(usize, [usize; 2], u32)| {
            [
                (take + len, b, xor ^ values[a][len]),
                (take + len, a, xor ^ values[b][len]),
            ]
        };
        let absorbed: BTreeSet<_> = self.splits.iter().flat_map(both).collect();
        absorbed.is_subset(&self.singles).then(|| Self {
            singles: &self.singles - &absorbed,
            splits: self.splits.clone(),
        })
    }

    fn kind(&self, opening: &[u32], offset: usize) -> HeapKind {
        let singles = self
            .singles
            .iter()
            .map(|&(take, kind, xor)| HeapMove::taking(take as u64, Leaves::One(kind), xor));
        let split = |&(take, kinds, xor): &(usize, _, _)| {
            HeapMove::taking(
                (take + offset) as u64,
                Leaves::Two {
                    kinds,
                    unequal: false,
                },
                xor,
            )
        };
        HeapKind {
            opening: opening.to_vec(),
            moves: singles.chain(self.splits.iter().map(split)).collect(),
        }
    }
}
