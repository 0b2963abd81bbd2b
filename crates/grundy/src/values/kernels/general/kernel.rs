//! The general kernel: one heap at a time, on one thread.

use super::arrangement::Known;
use super::columns::WideColumns;
use super::marks::Marks;
use super::methods::Methods;
use super::partitions::Partitions;
use crate::base::ToUsize;
use crate::rules::heaps::HeapSystem;
use crate::values::kernels::crew::Crew;
use crate::values::kernels::kernel::{Ending, Kernel, Terms};
use crate::values::kernels::scheduler::Scheduler;

// A stint is measured in steps, each about the work of marking one option.

/// A step loads a value and stores a mark, often outside the first-level cache.
const CYCLES_PER_STEP: f64 = 8.0;

/// The steps that any heap costs, whatever its moves.
const STEPS_PER_HEAP: usize = 8;

#[derive(Clone)]
struct GeneralKernel {
    /// For each kind of heap.
    methods: Vec<Methods>,
    partitions: Partitions,
    marks: Marks,
    /// How many heaps the methods have seen. It lags behind values that came from elsewhere.
    followed: usize,
}

impl Scheduler<WideColumns> {
    /// Continues `values`, a column for each kind of heap in `system`.
    pub fn wide(system: &HeapSystem, values: Vec<Vec<u32>>) -> Self {
        let mut partitions = Partitions::default();
        let kinds = system.kinds.iter();
        let methods = kinds.map(|kind| Methods::new(kind, &mut partitions));
        let kernel = GeneralKernel {
            methods: methods.collect(),
            partitions,
            marks: Marks::new(),
            followed: 0,
        };
        Self::new(WideColumns { values }, vec![Box::new(kernel)])
    }
}

impl GeneralKernel {
    /// Takes every kind past one more heap, and computes its value unless that is known. If the
    /// partitions are not ready for that, it works on those instead. Returns the steps taken.
    fn advance(&mut self, columns: &mut [Vec<u32>]) -> usize {
        let heap = self.followed;
        let is_known = heap < columns[0].len();
        if !self.partitions.reaches(heap) {
            return self.partitions.advance(&columns[0]);
        }
        let mut steps = STEPS_PER_HEAP;
        for (kind, methods) in self.methods.iter_mut().enumerate() {
            let known = Known {
                columns,
                partitions: &self.partitions,
            };
            steps += methods.follow(heap, known);
            if is_known {
                continue;
            }
            let value = match methods.opening_value(heap) {
                Some(value) => value,
                None => {
                    self.marks.clear();
                    steps += methods.mark_options(heap, known, &mut self.marks);
                    methods.least_absent(heap, &self.marks)
                }
            };
            columns[kind].push(value);
        }
        self.followed += 1;
        steps
    }
}

impl Kernel<WideColumns> for GeneralKernel {
    /// It takes any system, and is the last resort for each.
    fn bid(&self, _: &WideColumns, _: &Terms) -> Option<f64> {
        Some(f64::MAX)
    }

    fn run(&mut self, storage: &mut WideColumns, terms: &Terms, _: &mut Crew) -> Ending {
        let columns = &mut storage.values;
        let end = columns[0].len().saturating_add(terms.wanted);
        let most_steps = ((terms.tuning.stint_cycles / CYCLES_PER_STEP) as u64).to_usize();
        let mut steps = 0;
        while columns[0].len() < end && steps < most_steps {
            steps += self.advance(columns);
        }
        Ending::Done
    }

    /// It has no copy of the values, and its storage drops none.
    fn release(&mut self) {}

    fn bytes(&self) -> u64 {
        let in_methods: usize = self.methods.iter().map(Methods::bytes).sum();
        (in_methods + self.marks.bytes() + self.partitions.bytes()) as u64
    }

    fn boxed_clone(&self) -> Box<dyn Kernel<WideColumns>> {
        Box::new(self.clone())
    }
}
