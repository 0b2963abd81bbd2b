//! Counts the moves of a huge heap that leave a given value, from a proof.
//!
//! Two templates may give the same move, so moves are sorted by their *large* heaps: those that are
//! past every size that the templates name. A move with two large heaps, or with one after takes
//! that have no end, is counted in bulk with all others that leave the same beside it. The moves
//! that remain are few, and are listed.

use std::collections::{BTreeMap, BTreeSet};

use super::compile::Compiled;
use super::template::{HeapSide, HeapState, Remains, TakeRange, Template, with_heap};
use crate::base::{Pace, Result, ToUsize};
use crate::counting::SpacedNumbers;
use crate::engines::heaps::{Sought, count_pairs};
use crate::pattern::Values;
use crate::proof::{Candidate, Proof};
use crate::rules::arithmetic::Point;

/// Every size that is not large is tried for each template, so there may be only so many.
const MOST_SMALL_SIZES: i64 = 1 << 16;

/// The positions that a move leaves, ascending.
type Left = Vec<Point>;

/// Sizes from `largest` down, `step` apart.
#[derive(Clone, Copy)]
struct CountingDescent {
    largest: i64,
    step: i64,
}

impl CountingDescent {
    fn contains(self, size: i64) -> bool {
        size <= self.largest && (self.largest - size) % self.step == 0
    }
}

pub(super) struct MoveCounter<'a> {
    compiled: &'a Compiled,
    values: Values<'a>,
    proof: &'a Proof,
    /// The user's number.
    number: i64,
    largest_small: i64,
    listed: BTreeSet<Left>,
    /// By the fixed positions and the large heap's state: the value that it needs, and its sizes.
    with_one_large: BTreeMap<(Left, HeapState), (u64, Vec<CountingDescent>)>,
    /// By the fixed positions, the two states and the tokens in both heaps: the value that they
    /// need, and whether they must differ in size.
    with_two_large: BTreeMap<(Left, [HeapState; 2], i64), (u64, bool)>,
}

impl<'a> MoveCounter<'a> {
    /// For the heap of this `kind` and `number`. `None` if that is small beside the sizes that its
    /// templates name, or if those are too large.
    pub fn new(
        compiled: &'a Compiled,
        (values, proof): (Values<'a>, &'a Proof),
        kind: usize,
        number: i64,
    ) -> Option<Self> {
        let mut largest_small = compiled.shifts.iter().copied().fold(0, i64::max);
        let mut largest_take = 0;
        for template in &compiled.closure.templates[kind] {
            let fixed = template.fixed.iter();
            let fixed = fixed.map(|point| point[compiled.closure.axis].cast_signed());
            let least = template.remains.sides().iter().map(|side| side.least);
            largest_small = fixed.chain(least).fold(largest_small, i64::max);
            if let Remains::Two { take, .. } = template.remains {
                largest_take = take.max(largest_take);
            }
        }
        let is_suited =
            largest_small <= MOST_SMALL_SIZES && number - largest_take > 2 * largest_small + 1;
        is_suited.then(|| Self {
            compiled,
            values,
            proof,
            number,
            largest_small,
            listed: BTreeSet::new(),
            with_one_large: BTreeMap::new(),
            with_two_large: BTreeMap::new(),
        })
    }

    /// Takes in the moves of `template` whose heaps, without the fixed ones, come to `target`.
    pub fn add(&mut self, template: &Template, target: u64) -> Result<()> {
        let mut fixed = template.fixed.clone();
        fixed.sort();
        match &template.remains {
            Remains::Nothing => self.try_sizes(template, &[], target)?,
            Remains::One { side, takes } => match *takes {
                TakeRange::Between { first, last } => {
                    for size in (self.number - last).max(side.least)..=self.number - first {
                        self.try_sizes(template, &[size], target)?;
                    }
                }
                TakeRange::Every { first, step } => {
                    let largest = self.number - first;
                    let sizes = CountingDescent { largest, step };
                    let small = side.least..=self.largest_small;
                    for size in small.filter(|&size| sizes.contains(size)) {
                        self.try_sizes(template, &[size], target)?;
                    }
                    let entry = self.with_one_large.entry((fixed, side.state.clone()));
                    entry.or_insert((target, Vec::new())).1.push(sizes);
                }
            },
            Remains::Two {
                sides,
                take,
                unequal,
            } => {
                let total = self.number - take;
                for size in 0..=self.largest_small {
                    self.try_sizes(template, &[size, total - size], target)?;
                    self.try_sizes(template, &[total - size, size], target)?;
                }
                let mut states = sides.clone().map(|side| side.state);
                states.sort();
                let entry = self.with_two_large.entry((fixed, states, total));
                entry.or_insert((target, true)).1 &= unequal;
            }
        }
        Ok(())
    }

    /// How many distinct moves have been taken in.
    pub fn count(&self) -> Result<u128> {
        let only_listed = self.listed.iter().filter(|left| !self.is_in_bulk(left));
        let mut count = only_listed.count() as u128;
        for ((_, state), (target, sizes)) in &self.with_one_large {
            count += u128::from(self.count_large_heaps(state, sizes, *target)?);
        }
        for ((_, states, total), &(target, unequal)) in &self.with_two_large {
            count += u128::from(self.count_large_pairs(states, *total, target, unequal)?);
        }
        Ok(count)
    }

    /// Lists the move that leaves these `sizes`, one for each side, if it has the target.
    fn try_sizes(&mut self, template: &Template, sizes: &[i64], target: u64) -> Result<()> {
        let budget = self.values.budget();
        budget.work(1)?;
        let sides = template.remains.sides().iter().zip(sizes);
        let add = |xor, (side, &size)| Some(xor ^ self.value(side, size)?);
        if sides.clone().try_fold(0, add) == Some(target) {
            let axis = self.compiled.closure.axis;
            let heap = |(side, size): (&HeapSide, &i64)| {
                with_heap(&side.state, axis, size.cast_unsigned())
            };
            let mut left: Left = sides.map(heap).chain(template.fixed.clone()).collect();
            left.sort();
            let bytes = 2 * (size_of::<Left>() + size_of_val(&left[..])) * self.listed.len();
            budget.check_room(bytes as u64, "the count of winning moves")?;
            self.listed.insert(left);
        }
        Ok(())
    }

    /// `None` if the side has no heap of this `size`, or if that can be won at once.
    fn value(&self, side: &HeapSide, size: i64) -> Option<u64> {
        let (kind, shift) = self.compiled.kind_and_shift(&side.state);
        if size < side.least {
            return None;
        }
        if size <= shift {
            return self.compiled.openings[kind][size.cast_unsigned().to_usize()].map(u64::from);
        }
        Some(self.values.get(kind, (size - shift).cast_unsigned()))
    }

    /// Whether a listed move is also among those with one large heap.
    fn is_in_bulk(&self, left: &Left) -> bool {
        let axis = self.compiled.closure.axis;
        let is_large = |point: &Point| point[axis].cast_signed() > self.largest_small;
        let Some(index) = left.iter().position(is_large) else {
            return false;
        };
        let mut fixed = left.clone();
        let large = fixed.remove(index);
        let size = large[axis].cast_signed();
        let bulk = self
            .with_one_large
            .get(&(fixed, with_heap(&large, axis, 0)));
        bulk.is_some_and(|(_, sizes)| sizes.iter().any(|sizes| sizes.contains(size)))
    }

    /// The large heaps of `state` that have the target, and whose size is in any of `sizes`.
    fn count_large_heaps(
        &self,
        state: &HeapState,
        sizes: &[CountingDescent],
        target: u64,
    ) -> Result<u64> {
        let (kind, shift) = self.compiled.kind_and_shift(state);
        let formula = &self.proof.formulas()[kind];
        let Candidate { preperiod, period } = self.proof.candidate();
        let first = (self.largest_small + 1 - shift).cast_unsigned();
        let mut count = 0;
        for heap in first..first.max(preperiod) + period {
            self.values.budget().work(sizes.len() as u64)?;
            let size = heap.cast_signed() + shift;
            let reaching = sizes.iter().filter(|sizes| sizes.contains(size));
            let Some(largest) = reaching.map(|sizes| sizes.largest).max() else {
                continue;
            };
            // Every step divides the period, so later heaps of this residue are reached too.
            let later = (largest - size).cast_unsigned() / period;
            let values = SpacedNumbers {
                first: formula.get(heap),
                step: formula.saltus_at(heap),
                len: if heap < preperiod { 1 } else { 1 + later },
            };
            let matching = values.indices_of(target);
            count += matching.end - matching.start;
        }
        Ok(count)
    }

    /// The pairs of large heaps of these `states` that have this `total` and the target.
    fn count_large_pairs(
        &self,
        states: &[HeapState; 2],
        total: i64,
        target: u64,
        unequal: bool,
    ) -> Result<u64> {
        let (first_kind, first_shift) = self.compiled.kind_and_shift(&states[0]);
        let (second_kind, second_shift) = self.compiled.kind_and_shift(&states[1]);
        let sought = Sought {
            kinds: &[first_kind, second_kind],
            total: (total - first_shift - second_shift).cast_unsigned(),
            slack: None,
            target,
        };
        let first_sizes = [self.largest_small + 1, total - self.largest_small];
        let [start, end] = first_sizes.map(|size| (size - first_shift).cast_unsigned());
        let in_order = count_pairs(self.values, &sought, start..end)?;
        if states[0] != states[1] {
            return Ok(in_order);
        }
        // Each pair has been counted in both orders, but for two equal heaps.
        Ok(if unequal {
            in_order / 2
        } else {
            in_order.div_ceil(2)
        })
    }
}
