//! The values that a move can leave, once it has taken its tokens.

use super::marks::Marks;
use super::partitions::Partitions;
use super::pool::Pool;

/// What is known of the heaps before the one in hand.
#[derive(Clone, Copy)]
pub(super) struct Known<'a> {
    pub columns: &'a [Vec<u32>],
    pub partitions: &'a Partitions,
}

/// The non-empty heaps that a move leaves, and the value `xor` beside them.
#[derive(Clone, Copy)]
pub(super) enum Arrangement {
    One {
        kind: usize,
        xor: u32,
    },
    Two {
        kinds: [usize; 2],
        unequal: bool,
        xor: u32,
    },
    /// The shape is that of this layer of the [`Partitions`].
    Many {
        layer: usize,
        xor: u32,
    },
}

/// Where the values of options go: into the marks, or into a pool.
pub(super) trait Collector {
    fn collect(&mut self, values: impl IntoIterator<Item = u32>);
}

impl Collector for Marks {
    fn collect(&mut self, values: impl IntoIterator<Item = u32>) {
        self.mark_all(values);
    }
}

impl Collector for Pool {
    fn collect(&mut self, values: impl IntoIterator<Item = u32>) {
        for value in values {
            self.insert(value);
        }
    }
}

impl Arrangement {
    /// Gives `collector` the value of each way to arrange `total` tokens. Returns the steps taken.
    #[inline]
    pub fn give(self, total: usize, known: Known, collector: &mut impl Collector) -> usize {
        match self {
            Self::One { kind, xor } => {
                if total > 0 {
                    collector.collect([known.columns[kind][total] ^ xor]);
                }
                1
            }
            Self::Two {
                kinds: [a, b],
                unequal,
                xor,
            } => {
                if total < 2 {
                    return 1;
                }
                let last_small = if unequal { (total - 1) / 2 } else { total / 2 };
                let pairs = |small_kind: usize, large_kind: usize| {
                    let smalls = known.columns[small_kind][1..=last_small].iter();
                    let larges = known.columns[large_kind][..total].iter().rev();
                    smalls.zip(larges).map(|(small, large)| small ^ large ^ xor)
                };
                collector.collect(pairs(a, b));
                if a == b {
                    return last_small;
                }
                collector.collect(pairs(b, a));
                2 * last_small
            }
            Self::Many { layer, xor } => {
                let values = known.partitions.get(layer, total).iter();
                collector.collect(values.map(|value| value ^ xor));
                1
            }
        }
    }
}
