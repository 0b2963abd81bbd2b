//! The storage of the general kernel.

use crate::values::kernels::kernel::Storage;

/// Every value from heap 0 on, in 32 bits, with a column for each kind of heap.
#[derive(Clone)]
pub(crate) struct WideColumns {
    pub values: Vec<Vec<u32>>,
}

impl WideColumns {
    /// A heap's value is at most its number of options, and takes are listed in 32 bits too.
    pub const MAX_LEN: u64 = u32::MAX as u64;

    pub fn bytes(&self) -> u64 {
        self.len() * (self.values.len() * size_of::<u32>()) as u64
    }
}

impl Storage for WideColumns {
    fn len(&self) -> u64 {
        self.values[0].len() as u64
    }
}
