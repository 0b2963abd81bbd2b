//! The naive reference: values straight from the definition. Every kernel is tested against it.

use crate::base::{ToUsize, mex};
use crate::rules::heaps::{HeapSystem, Leaves, each_partition};

/// The value that the moves give heap `n` of a kind, where `value(kind, heap)` gives those of
/// smaller heaps.
pub(crate) fn next_value(
    system: &HeapSystem,
    kind: usize,
    n: u64,
    value: impl Fn(usize, u64) -> u64,
) -> u64 {
    let mut options = Vec::new();
    for heap_move in &system.kinds[kind].moves {
        for take in heap_move.takes.up_to(n) {
            each_option(heap_move.leaves, n - take, &value, |option| {
                options.push(option ^ u64::from(heap_move.xor));
            });
        }
    }
    mex(options)
}

/// Visits the value of every way in which `leaves` arranges `total` tokens.
fn each_option(
    leaves: Leaves,
    total: u64,
    value: &impl Fn(usize, u64) -> u64,
    mut visit: impl FnMut(u64),
) {
    match leaves {
        Leaves::Nothing => {
            if total == 0 {
                visit(0);
            }
        }
        Leaves::One(kind) => {
            if total > 0 {
                visit(value(kind, total));
            }
        }
        Leaves::Two { kinds, unequal } => {
            let [first_kind, second_kind] = kinds;
            for first in 1..total {
                let second = total - first;
                if !unequal || first != second {
                    visit(value(first_kind, first) ^ value(second_kind, second));
                }
            }
        }
        Leaves::Many(shape) => each_partition(shape, total, |heaps| {
            visit(heaps.iter().fold(0, |sum, &heap| sum ^ value(0, heap)));
        }),
    }
}

/// The values of the first `len` heaps of each kind.
pub(crate) fn table(system: &HeapSystem, len: u64) -> Vec<Vec<u32>> {
    let mut columns = vec![Vec::<u32>::new(); system.kinds.len()];
    for n in 0..len {
        for (index, kind) in system.kinds.iter().enumerate() {
            let known = |kind: usize, heap: u64| u64::from(columns[kind][heap.to_usize()]);
            let value = match kind.opening.get(n.to_usize()) {
                Some(&given) => given,
                None => next_value(system, index, n, known) as u32,
            };
            columns[index].push(value);
        }
    }
    columns
}
