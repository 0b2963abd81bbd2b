//! The naive reference: values straight from the definition. Every kernel is tested against it.

use crate::heaps::{HeapSystem, Leaves};

/// The least value that is not among `values`.
pub(crate) fn mex(values: impl IntoIterator<Item = u64>) -> u64 {
    let values: Vec<u64> = values.into_iter().collect();
    let mut seen = vec![false; values.len() + 1];
    for value in values {
        if let Some(flag) = seen.get_mut(value as usize) {
            *flag = true;
        }
    }
    seen.iter().take_while(|&&flag| flag).count() as u64
}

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
                Leaves::Many(shape) => {
                    let most = if shape.or_more {
                        usize::MAX
                    } else {
                        shape.count
                    };
                    partitions(rest, most, &mut Vec::new(), &mut |heaps| {
                        if shape.allows(heaps) {
                            add(heaps.iter().fold(0, |sum, &heap| sum ^ value(0, heap)));
                        }
                    });
                }
            }
        }
    }
    mex(options)
}

/// Visits each way to continue `heaps`, ascending, with heaps that total `rest`, to `most` heaps in all.
pub(crate) fn partitions(
    rest: u64,
    most: usize,
    heaps: &mut Vec<u64>,
    visit: &mut impl FnMut(&[u64]),
) {
    if rest == 0 {
        return visit(heaps);
    }
    if heaps.len() < most {
        let smaller = if heaps.len() + 1 < most { rest / 2 } else { 0 };
        for heap in (heaps.last().copied().unwrap_or(1)..=smaller).chain([rest]) {
            heaps.push(heap);
            partitions(rest - heap, most, heaps, visit);
            heaps.pop();
        }
    }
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
