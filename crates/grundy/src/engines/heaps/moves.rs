//! The options of a heap that have a given value, in the order in which they are listed.

use rustc_hash::FxHashMap;

use crate::base::Least;
use crate::base::{Event, Result};
use crate::pattern::Sequence;
use crate::rules::heaps::{HeapMove, Leaves, Shape, SizeRule, Takes};
use crate::values::Partitions;

use super::seek::{Seeker, Sought};
use crate::pattern::Values;
pub(super) fn options_with_value(
    values: Values,
    heap: u64,
    target: u64,
    wanted: usize,
) -> Result<Vec<Vec<u64>>> {
    values.0.options_to(heap, target, wanted)
}

impl Sequence {
    /// The first `want` options of `heap`, in a system of one kind, whose value is `target`.
    pub fn options_to(&self, heap: u64, target: u64, want: usize) -> Result<Vec<Vec<u64>>> {
        let mut found = Least::new(want);
        let mut shapes = Shapes {
            sequence: self,
            partitions: Partitions::default(),
            layers: FxHashMap::default(),
        };
        if self.proof().is_none() {
            shapes.prepare(heap);
        }
        for &HeapMove { takes, leaves, .. } in &self.system().kinds[0].moves {
            let shape = leaves.shape();
            // With a proof the heap may be huge, and a repeating digit is one search rather than one for each take.
            let (takes, slack) = match takes {
                _ if leaves == Leaves::Nothing => {
                    (target == 0 && takes.contains(heap)).then(|| found.push(Vec::new()));
                    continue;
                }
                Takes::Every { first, step } if self.proof().is_some() => {
                    (Takes::Between { first, last: first }, Some(step))
                }
                takes => (takes, None),
            };
            for total in takes.up_to(heap).map(|take| heap - take) {
                let mut count = 0;
                let mut emit = |heaps: &[u64]| {
                    if shape.allows(heaps) {
                        found.push(heaps.to_vec());
                        count += 1;
                    }
                    count < want
                };
                if matches!(leaves, Leaves::Many(_)) && self.proof().is_none() {
                    shapes.arrange(shape, total, target, &mut emit)?;
                } else {
                    self.arrange(
                        &mut Vec::new(),
                        shape.count,
                        slack,
                        total,
                        target,
                        &mut emit,
                    );
                }
            }
        }
        Ok(found.into_sorted())
    }

    /// Emits, in order, each way to continue `heaps` with `count` more, ascending. False once `emit` has said so.
    fn arrange(
        &self,
        heaps: &mut Vec<u64>,
        count: usize,
        slack: Option<u64>,
        total: u64,
        target: u64,
        emit: &mut impl FnMut(&[u64]) -> bool,
    ) -> bool {
        let range =
            heaps.last().copied().unwrap_or(1)..total.checked_div(count as u64).unwrap_or(0) + 1;
        let mut place = |heap: u64| {
            heaps.push(heap);
            let go_on = self.arrange(
                heaps,
                count - 1,
                slack,
                total - heap,
                target ^ self.value(0, heap),
                emit,
            );
            heaps.pop();
            go_on
        };
        match count {
            0 => target != 0 || emit(heaps),
            _ if range.is_empty() => true,
            1 if slack.is_none() => place(total),
            _ => Seeker::new(
                Values(self),
                &Sought {
                    kinds: &vec![0; count],
                    slack,
                    total,
                    target,
                },
            )
            .all(range)
            .all(place),
        }
    }
}

/// Lists partitions of any shape from a table. The sets of values that the kernel uses keep it out of dead ends.
struct Shapes<'a> {
    sequence: &'a Sequence,
    partitions: Partitions,
    layers: FxHashMap<Shape, usize>,
}

/// What the rest of a partition of `shape` must be, at the least, once `placed` heaps are chosen. `None` for one heap.
fn rest_of(shape: Shape, placed: usize) -> Option<Shape> {
    let (count, sizes) = (
        shape.count.saturating_sub(placed),
        if shape.sizes == SizeRule::Distinct {
            shape.sizes
        } else {
            SizeRule::Any
        },
    );
    (count > 1 || shape.or_more).then_some(Shape {
        count: count.max(2),
        sizes,
        ..shape
    })
}

impl Shapes<'_> {
    fn prepare(&mut self, heap: u64) {
        for m in self.sequence.system().moves() {
            let Leaves::Many(
                shape @ Shape {
                    sizes: SizeRule::Any | SizeRule::Distinct | SizeRule::NotAllEqual,
                    ..
                },
            ) = m.leaves
            else {
                continue;
            };
            self.layers.extend(
                (1..shape.count)
                    .filter_map(|placed| rest_of(shape, placed))
                    .map(|rest| (rest, self.partitions.layer(rest))),
            );
        }
        if !self.layers.is_empty() {
            let mut values = Vec::new();
            self.sequence
                .table
                .column(0, 0..heap)
                .append_to(&mut values);
            self.partitions.catch_up(&values);
        }
    }

    fn arrange(
        &self,
        shape: Shape,
        total: u64,
        target: u64,
        emit: &mut impl FnMut(&[u64]) -> bool,
    ) -> Result<()> {
        let value = |heap: u64| self.sequence.value(0, heap);
        if shape.sizes == SizeRule::Equal {
            let fits = |&heap: &u64| {
                total.is_multiple_of(heap) && target == (total / heap % 2) * value(heap)
            };
            let _ = (1..=total / 2)
                .filter(fits)
                .all(|heap| emit(&vec![heap; (total / heap) as usize]));
            return Ok(());
        }
        // For a rest, its value and the heaps placed: the least next heap from which nothing can be completed.
        let mut dead: FxHashMap<(u64, u64, usize), u64> = FxHashMap::default();
        let gap = u64::from(shape.sizes == SizeRule::Distinct);
        // Depth first. `completed` is the length of the longest prefix of `heaps` that has been completed.
        let (mut heaps, mut next, mut rest, mut target, mut completed) =
            (Vec::new(), 1, total, target, 0);
        for step in 1u64.. {
            let placed = heaps.len();
            if let Some(after) = rest_of(shape, placed + 1)
                .or((placed + 2 == shape.count).then_some(shape))
                .filter(|_| 2 * next <= rest)
            {
                let (left, wanted) = (rest - next, target ^ value(next));
                let ends = placed + 2 >= shape.count && value(left) == wanted;
                let goes_on = (placed + 2 < shape.count || shape.or_more)
                    && self.partitions.has(self.layers[&after], left, wanted);
                let known_dead = || {
                    dead.get(&(left, wanted, (placed + 1).min(shape.count)))
                        .is_some_and(|&from| from <= next + gap)
                };
                if (ends || goes_on) && !known_dead() {
                    heaps.push(next);
                    (next, rest, target) = (next + gap, left, wanted);
                } else {
                    next += 1;
                }
                continue;
            }
            // No smaller next heap is left to try, so the rest can only be the last heap.
            let Some(&last) = heaps.last() else { break };
            if placed + 1 >= shape.count && rest >= last + gap && value(rest) == target {
                heaps.push(rest);
                if !emit(&heaps) {
                    break;
                }
                heaps.pop();
                completed = placed;
            }
            if completed < placed {
                dead.insert((rest, target, placed.min(shape.count)), last + gap);
            }
            heaps.pop();
            (next, rest, target, completed) = (
                last + 1,
                rest + last,
                target ^ value(last),
                completed.min(placed - 1),
            );
            if step % 4096 == 0 {
                self.sequence
                    .table
                    .options()
                    .budget
                    .report(Event::Positions { done: step })?;
            }
        }
        Ok(())
    }
}
