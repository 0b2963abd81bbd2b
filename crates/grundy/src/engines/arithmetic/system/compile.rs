//! Makes a heap system of the templates.
//!
//! Where a move leaves a small number, which is no heap under the [`shifts`](super::shifts), its
//! value becomes a constant of that move.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::closure::{Closure, LONGEST_OPENING};
use super::shifts::line_up;
use super::template::{HeapSide, HeapState, Remains, TakeRange, Template, with_heap};
use crate::base::{Error, ErrorKind, Result, ToUsize};
use crate::engines::arithmetic::dense::Effort;
use crate::engines::arithmetic::valuer::PointValuer;
use crate::rules::heaps::{HeapKind, HeapMove, HeapSystem, Leaves, Takes};

/// The most moves in a system.
const MOST_MOVES: usize = 1 << 16;

/// The kernel keeps a pool for each residue of a repeating take.
const LONGEST_STEP: i64 = 1 << 12;

/// No take is further from 0 than this, so that sums of a few cannot overflow.
const LARGEST_TAKE: i64 = 1 << 60;

/// Rules as a heap system, and what it takes to go back to the user's numbers.
pub(super) struct Compiled {
    pub closure: Closure,
    /// By kind.
    pub shifts: Vec<i64>,
    /// By kind, the values of the numbers below those that follow the system's moves. `None` is for
    /// one that can be won at once, which is always small.
    pub openings: Vec<Vec<Option<u32>>>,
    /// By kind and template, the value of the fixed positions. `None` if they can be won at once.
    pub fixed_values: Vec<Vec<Option<u32>>>,
    pub system: Arc<HeapSystem>,
}

/// Why there is no system.
enum NoSystem {
    Unsuited,
    Interrupted(Error),
}

impl Compiled {
    /// `None` if the system would be too large, or the rules have a fault at some small position.
    pub fn of(closure: Closure, valuer: &mut PointValuer) -> Result<Option<Self>> {
        match Self::try_of(closure, valuer) {
            Ok(compiled) => Ok(Some(compiled)),
            Err(NoSystem::Unsuited) => Ok(None),
            Err(NoSystem::Interrupted(error)) => Err(error),
        }
    }

    /// The kind of heap that has this `state`, and that kind's shift.
    pub fn kind_and_shift(&self, state: &HeapState) -> (usize, i64) {
        let kind = self.closure.kind(state);
        (kind, self.shifts[kind])
    }

    fn try_of(mut closure: Closure, valuer: &mut PointValuer) -> Result<Self, NoSystem> {
        if !closure.templates.iter().flatten().all(has_modest_takes) {
            return Err(NoSystem::Unsuited);
        }
        let below_threshold = values_below(&closure, closure.threshold, valuer)?;
        let last_hot = |values: &Vec<Option<u32>>| values.iter().rposition(Option::is_none);
        let least_shift = |values| last_hot(values).unwrap_or(0) as i64;
        let least_shifts: Vec<i64> = below_threshold.iter().map(least_shift).collect();
        let shifts = line_up(&mut closure, &least_shifts).ok_or(NoSystem::Unsuited)?;

        // Past the opening, no split leaves two small numbers.
        let largest_shift = shifts.iter().copied().max().unwrap_or(0);
        let templates = closure.templates.iter().flatten();
        let split_takes = templates.filter_map(|template| match template.remains {
            Remains::Two { take, .. } => Some(take + 2 * largest_shift),
            Remains::Nothing | Remains::One { .. } => None,
        });
        let opening = closure
            .threshold
            .max(split_takes.fold(largest_shift, i64::max) + 1);
        if opening > LONGEST_OPENING {
            return Err(NoSystem::Unsuited);
        }
        let mut fixed_values = Vec::new();
        for of_kind in &closure.templates {
            let values = of_kind.iter().map(|template| fixed_value(template, valuer));
            fixed_values.push(values.collect::<Result<_, _>>()?);
        }
        let mut compiled = Self {
            openings: values_below(&closure, opening, valuer)?,
            closure,
            shifts,
            fixed_values,
            system: Arc::new(HeapSystem { kinds: Vec::new() }),
        };
        compiled.system = Arc::new(compiled.heap_system().ok_or(NoSystem::Unsuited)?);
        Ok(compiled)
    }

    fn heap_system(&self) -> Option<HeapSystem> {
        let mut kinds = Vec::new();
        let mut count = 0;
        for (kind, templates) in self.closure.templates.iter().enumerate() {
            let mut moves = BTreeSet::new();
            for (template, &xor) in templates.iter().zip(&self.fixed_values[kind]) {
                if let Some(xor) = xor {
                    self.add_moves(kind, &template.remains, xor, &mut moves);
                }
                if count + moves.len() > MOST_MOVES {
                    return None;
                }
            }
            count += moves.len();
            // Heap 0 is small, so no move reads its value.
            let from_heap_zero = &self.openings[kind][to_index(self.shifts[kind])..];
            kinds.push(HeapKind {
                opening: from_heap_zero
                    .iter()
                    .map(|value| value.unwrap_or(0))
                    .collect(),
                moves: moves.into_iter().collect(),
            });
        }
        Some(HeapSystem { kinds })
    }

    /// Adds the moves by which a heap of `kind` leaves `remains`, beside the value `xor`.
    fn add_moves(&self, kind: usize, remains: &Remains, xor: u32, moves: &mut BTreeSet<HeapMove>) {
        let own_shift = self.shifts[kind];
        // `gain` is what a take in the system is more than one in the user's numbers.
        let mut add = |takes: TakeRange, gain: i64, leaves: Leaves, value: u32| {
            let xor = xor ^ value;
            // The kernels want a take of nothing as a move of its own. Heap 0 cannot be taken
            // whole.
            if takes.first() + gain == 0 && leaves != Leaves::Nothing {
                moves.insert(HeapMove::taking(0, leaves, xor));
            }
            moves.extend(shifted(takes, gain).map(|takes| HeapMove { takes, leaves, xor }));
        };
        match remains {
            Remains::Nothing => add(
                TakeRange::Every { first: 1, step: 1 },
                0,
                Leaves::Nothing,
                0,
            ),
            Remains::One { side, takes } => {
                let left = self.closure.kind(&side.state);
                add(*takes, self.shifts[left] - own_shift, Leaves::One(left), 0);
                for (number, value) in self.small_values(side) {
                    add(*takes, number - own_shift, Leaves::Nothing, value);
                }
            }
            Remains::Two {
                sides,
                take,
                unequal,
            } => {
                let takes = TakeRange::exactly(*take);
                let kinds = sides.each_ref().map(|side| self.closure.kind(&side.state));
                let gain = self.shifts[kinds[0]] + self.shifts[kinds[1]] - own_shift;
                add(
                    takes,
                    gain,
                    Leaves::Two {
                        kinds,
                        unequal: *unequal,
                    },
                    0,
                );
                for (small, large) in [(&sides[0], kinds[1]), (&sides[1], kinds[0])] {
                    for (number, value) in self.small_values(small) {
                        add(
                            takes,
                            number + self.shifts[large] - own_shift,
                            Leaves::One(large),
                            value,
                        );
                    }
                }
            }
        }
    }

    /// The small numbers that `side` may be, with their values. Those that have none are left out.
    pub fn small_values(&self, side: &HeapSide) -> impl Iterator<Item = (i64, u32)> {
        let kind = self.closure.kind(&side.state);
        let numbers = side.least..=self.shifts[kind];
        numbers.filter_map(move |number| Some((number, self.openings[kind][to_index(number)]?)))
    }
}

fn to_index(number: i64) -> usize {
    number.cast_unsigned().to_usize()
}

fn has_modest_takes(template: &Template) -> bool {
    let is_modest = |take: i64| (-LARGEST_TAKE..=LARGEST_TAKE).contains(&take);
    match template.remains {
        Remains::Nothing => true,
        Remains::One {
            takes: TakeRange::Between { first, last },
            ..
        } => is_modest(first) && is_modest(last),
        Remains::One {
            takes: TakeRange::Every { first, step },
            ..
        } => is_modest(first) && step <= LONGEST_STEP,
        Remains::Two { take, .. } => is_modest(take),
    }
}

/// Each of `takes` with `gain` added, from 1 on. `None` if there is none.
fn shifted(takes: TakeRange, gain: i64) -> Option<Takes> {
    let first = takes.first() + gain;
    match takes {
        TakeRange::Between { last, .. } => (last + gain >= 1).then(|| Takes::Between {
            first: first.max(1).cast_unsigned(),
            last: (last + gain).cast_unsigned(),
        }),
        TakeRange::Every { step, .. } => Some(Takes::Every {
            first: first.max(1 + (first - 1).rem_euclid(step)).cast_unsigned(),
            step: step.cast_unsigned(),
        }),
    }
}

/// By kind, the values of the numbers below `end`.
fn values_below(
    closure: &Closure,
    end: i64,
    valuer: &mut PointValuer,
) -> Result<Vec<Vec<Option<u32>>>, NoSystem> {
    let mut by_kind = Vec::new();
    for state in closure.states.iter().rev() {
        // The largest goes first, so that one table serves them all.
        let numbers = (0..end.cast_unsigned()).rev();
        let values =
            numbers.map(|number| value_of(&with_heap(state, closure.axis, number), valuer));
        let mut values = values.collect::<Result<Vec<_>, _>>()?;
        values.reverse();
        by_kind.push(values);
    }
    by_kind.reverse();
    Ok(by_kind)
}

fn fixed_value(template: &Template, valuer: &mut PointValuer) -> Result<Option<u32>, NoSystem> {
    let mut sum = Some(0);
    for point in &template.fixed {
        if point
            .iter()
            .any(|&number| number > LONGEST_OPENING.cast_unsigned())
        {
            return Err(NoSystem::Unsuited);
        }
        sum = sum
            .zip(value_of(point, valuer)?)
            .map(|(sum, value)| sum ^ value);
    }
    Ok(sum)
}

fn value_of(point: &[u64], valuer: &mut PointValuer) -> Result<Option<u32>, NoSystem> {
    match valuer.value(point, Effort::Aside) {
        // A table and the memo each hold a value in 32 bits.
        Ok(value) => Ok(value.map(|value| value as u32)),
        Err(error) if error.kind() == ErrorKind::Interrupted => Err(NoSystem::Interrupted(error)),
        Err(_) => Err(NoSystem::Unsuited),
    }
}
