//! The values of one heap's options, in a set that is emptied in constant time.

use crate::base::ToUsize;

/// Most games never have a larger value, so the stamps never have to grow.
const FIRST_LEN: usize = 64;

/// A value is marked if its stamp is the current one.
#[derive(Clone)]
pub(super) struct Marks {
    stamps: Vec<u32>,
    current: u32,
}

impl Marks {
    pub fn new() -> Self {
        Self {
            stamps: vec![0; FIRST_LEN],
            current: 1,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.stamps[..])
    }

    pub fn clear(&mut self) {
        if self.current == u32::MAX {
            self.stamps.fill(0);
            self.current = 0;
        }
        self.current += 1;
    }

    /// Marks each of `values`. This is the inner loop of the general kernel.
    #[inline]
    pub fn mark_all(&mut self, values: impl IntoIterator<Item = u32>) {
        let current = self.current;
        let mut stamps = &mut self.stamps[..];
        for value in values {
            let value = value.to_usize();
            if value >= stamps.len() {
                self.stamps.resize((value + 1).next_power_of_two(), 0);
                stamps = &mut self.stamps;
            }
            stamps[value] = current;
        }
    }

    /// The least value from `value` on that is not marked.
    pub fn next_absent(&self, mut value: usize) -> usize {
        while self.stamps.get(value) == Some(&self.current) {
            value += 1;
        }
        value
    }
}
