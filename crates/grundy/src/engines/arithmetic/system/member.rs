//! A position that is a heap of a system: its value, and its moves in the user's own numbers.

use std::sync::Arc;

use super::compile::Compiled;
use super::count::MoveCounter;
use super::template::{HeapSide, HeapState, Remains, TakeRange, Template, with_heap};
use crate::base::{Move, Pace, Result, Shortlist, ToUsize};
use crate::engines::heaps::{Seeker, Sought};
use crate::pattern::{Basis, Sequences, Values};

pub(crate) struct Member {
    compiled: Arc<Compiled>,
    kind: usize,
    /// The user's number. It is past the opening.
    number: i64,
}

/// Gathers the moves of one template that leave a value.
struct TemplateLister<'a> {
    compiled: &'a Compiled,
    values: Values<'a>,
    template: &'a Template,
    part: usize,
    /// What the heaps that are not fixed must come to.
    target: u64,
    found: &'a mut Shortlist,
}

impl Member {
    /// `None` if `number` is within the opening.
    pub(super) fn of(compiled: Arc<Compiled>, state: &HeapState, number: u64) -> Option<Self> {
        let kind = compiled.closure.kind(state);
        (number.to_usize() >= compiled.openings[kind].len()).then(|| Self {
            compiled,
            kind,
            number: number.cast_signed(),
        })
    }

    fn heap(&self) -> u64 {
        (self.number - self.compiled.shifts[self.kind]).cast_unsigned()
    }

    /// The values of its system, as far as its own heap.
    pub fn values<'a>(&self, sequences: &'a mut Sequences) -> Result<Values<'a>> {
        sequences.of(&self.compiled.system)?.up_to(self.heap())
    }

    pub fn value(&self, values: Values) -> u64 {
        values.get(self.kind, self.heap())
    }

    /// How many moves leave the value `target`. `None` if they are to be listed instead.
    pub fn count_moves(&self, values: Values, target: u64) -> Result<Option<u128>> {
        let Basis::Proof(proof) = values.basis() else {
            return Ok(None);
        };
        let compiled = &*self.compiled;
        let Some(mut counter) = MoveCounter::new(compiled, (values, proof), self.kind, self.number)
        else {
            return Ok(None);
        };
        let templates = compiled.closure.templates[self.kind].iter();
        for (template, fixed_value) in templates.zip(&compiled.fixed_values[self.kind]) {
            if let Some(fixed_value) = *fixed_value {
                counter.add(template, target ^ u64::from(fixed_value))?;
            }
        }
        counter.count().map(Some)
    }

    /// Adds to `found` the moves that leave the value `target`, or at least the first of them.
    pub fn list_moves(
        &self,
        values: Values,
        part: usize,
        target: u64,
        found: &mut Shortlist,
    ) -> Result<()> {
        let compiled = &*self.compiled;
        let templates = compiled.closure.templates[self.kind].iter();
        for (template, &fixed_value) in templates.zip(&compiled.fixed_values[self.kind]) {
            let Some(fixed_value) = fixed_value else {
                continue;
            };
            let target = target ^ u64::from(fixed_value);
            let mut lister = TemplateLister {
                compiled,
                values,
                template,
                part,
                target,
                found,
            };
            match &template.remains {
                Remains::Nothing if target == 0 => lister.add(&[])?,
                Remains::Nothing => {}
                Remains::One { side, takes } => lister.list_one(side, self.number, *takes)?,
                Remains::Two {
                    sides,
                    take,
                    unequal,
                } => lister.list_two(sides, self.number - take, *unequal)?,
            }
        }
        Ok(())
    }
}

impl TemplateLister<'_> {
    /// Adds the move that leaves heaps of these `sizes`, one for each side.
    fn add(&mut self, sizes: &[i64]) -> Result<()> {
        let axis = self.compiled.closure.axis;
        let sides = self.template.remains.sides().iter().zip(sizes);
        let heaps = sides.map(|(side, size)| with_heap(&side.state, axis, size.cast_unsigned()));
        let leaves = heaps.chain(self.template.fixed.iter().cloned());
        self.found
            .push(Move::numbers(self.part, leaves.map(|point| point.to_vec())))
    }

    fn list_one(&mut self, side: &HeapSide, number: i64, takes: TakeRange) -> Result<()> {
        let (kind, shift) = self.compiled.kind_and_shift(&side.state);
        let largest = number - takes.first();
        let (smallest, step) = match takes {
            TakeRange::Between { last, .. } => (number - last, 1),
            TakeRange::Every { step, .. } => (0, step),
        };
        for (size, value) in self.compiled.small_values(side) {
            let is_left = (smallest..=largest).contains(&size) && (largest - size) % step == 0;
            if is_left && u64::from(value) == self.target {
                self.add(&[size])?;
            }
        }
        if largest <= shift {
            return Ok(());
        }
        let first_heap = (smallest - shift).max(1).cast_unsigned();
        let last_heap = (largest - shift).cast_unsigned();
        for heap in self.heaps_of_target(kind, first_heap, last_heap, takes)? {
            self.add(&[heap.cast_signed() + shift])?;
        }
        Ok(())
    }

    /// The first heaps from `first` to `last` that have the target and that `takes` leave, where
    /// the least of those leaves `last`.
    fn heaps_of_target(
        &self,
        kind: usize,
        first: u64,
        last: u64,
        takes: TakeRange,
    ) -> Result<Vec<u64>> {
        let wanted = self.found.wanted();
        let step = match takes {
            TakeRange::Between { .. } => 1,
            TakeRange::Every { step, .. } => step.cast_unsigned(),
        };
        // With a proof the heap may be huge, so takes with no end are not tried one by one.
        if let (TakeRange::Every { .. }, Basis::Proof(_)) = (takes, self.values.basis()) {
            let sought = Sought {
                kinds: &[kind],
                total: last,
                slack: Some(step),
                target: self.target,
            };
            let seeker = Seeker::new(self.values, &sought)?;
            return seeker.all(first..last + 1).take(wanted).collect();
        }
        let mut heaps = Vec::new();
        for heap in (first + (last - first) % step..=last).step_by(step.to_usize()) {
            self.values.budget().work(1)?;
            if self.values.get(kind, heap) == self.target {
                heaps.push(heap);
            }
            if heaps.len() == wanted {
                break;
            }
        }
        Ok(heaps)
    }

    /// Moves are in the order of one heap or of the other, so the first are sought from each side.
    fn list_two(&mut self, sides: &[HeapSide; 2], total: i64, unequal: bool) -> Result<()> {
        for near in 0..2 {
            let (near_kind, near_shift) = self.compiled.kind_and_shift(&sides[near].state);
            let (far_kind, far_shift) = self.compiled.kind_and_shift(&sides[1 - near].state);
            let sizes = |size: i64| {
                if near == 0 {
                    [size, total - size]
                } else {
                    [total - size, size]
                }
            };
            for (size, value) in self.compiled.small_values(&sides[near]) {
                let far_heap = (total - size - far_shift).cast_unsigned();
                if u64::from(value) ^ self.values.get(far_kind, far_heap) == self.target {
                    self.add(&sizes(size))?;
                }
            }
            let tokens = (total - near_shift - far_shift).cast_unsigned();
            let end = match (near_kind == far_kind, near) {
                (false, _) => tokens,
                (true, 0) if unequal => tokens.div_ceil(2),
                (true, 0) => tokens / 2 + 1,
                (true, _) => continue,
            };
            let sought = Sought {
                kinds: &[near_kind, far_kind],
                total: tokens,
                slack: None,
                target: self.target,
            };
            let seeker = Seeker::new(self.values, &sought)?;
            for heap in seeker.all(1..end).take(self.found.wanted()) {
                self.add(&sizes(heap?.cast_signed() + near_shift))?;
            }
        }
        Ok(())
    }
}
