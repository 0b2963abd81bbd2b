//! The naive reference: values straight from the definition. Every kernel is tested against it.

use crate::rules::heaps::{HeapSystem, Leaves};

use crate::base::mex;

/// The value that the moves give heap `n` of a kind, where `value(kind, heap)` gives those of smaller heaps.
pub(crate) fn next_value(
    system: &HeapSystem,
    kind: usize,
    n: u64,
    value: impl Fn(usize, u64) -> u64,
) -> u64 {
    let mut options = Vec::new();
    for m in &system.kinds[kind].moves {
        let mut add = |sum: u64| options.push(sum ^ u64::from(m.xor));
        for rest in m.takes.up_to(n).map(|take| n - take) {
            match m.leaves {
                Leaves::Nothing if rest == 0 => add(0),
                Leaves::One(kind) if rest > 0 => add(value(kind, rest)),
                Leaves::Nothing | Leaves::One(_) => {}
                Leaves::Two {
                    kinds: [a, b],
                    unequal,
                } => {
                    let firsts = (1..rest).filter(|&first| !unequal || 2 * first != rest);
                    firsts.for_each(|first| add(value(a, first) ^ value(b, rest - first)));
                }
                Leaves::Many(shape) => crate::rules::heaps::each_partition(shape, rest, |heaps| {
                    add(heaps.iter().fold(0, |sum, &heap| sum ^ value(0, heap)))
                }),
            }
        }
    }
    mex(options)
}

/// The values of the first `len` heaps of each kind.
pub(crate) fn table(system: &HeapSystem, len: u64) -> Vec<Vec<u32>> {
    let mut columns = vec![Vec::<u32>::new(); system.kinds.len()];
    for n in 0..len {
        for (index, kind) in system.kinds.iter().enumerate() {
            let known = |kind: usize, heap: u64| u64::from(columns[kind][heap as usize]);
            let given = kind.opening.get(n as usize).copied();
            let value = given.unwrap_or_else(|| next_value(system, index, n, known) as u32);
            columns[index].push(value);
        }
    }
    columns
}
