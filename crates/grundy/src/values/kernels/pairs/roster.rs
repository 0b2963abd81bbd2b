//! The kernels that bid for work on 16-bit values. A new one is a line in this list.

use super::columns::NarrowColumns;
use super::guess::GuessKernel;
use super::sweep::SweepKernel;
use crate::values::kernels::kernel::Kernel;
use crate::values::kernels::scheduler::Scheduler;

impl Scheduler<NarrowColumns> {
    pub fn narrow(storage: NarrowColumns) -> Self {
        let kernels: Vec<Box<dyn Kernel<NarrowColumns>>> = vec![
            Box::new(SweepKernel::default()),
            Box::new(GuessKernel::default()),
        ];
        Self::new(storage, kernels)
    }
}
