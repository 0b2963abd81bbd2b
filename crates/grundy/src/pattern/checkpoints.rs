//! The heaps at which a proof is tried: a small one, and then each double, up to the limit.

use crate::rules::heaps::HeapSystem;
use crate::values::{Prefix, least_cycles_for};

/// A shorter table costs next to nothing, and proves few games.
const FIRST_CHECKPOINT: u64 = 256;

/// Without a limit, the last checkpoint is at most this. It is a table of some 150 MiB.
pub(crate) const DEFAULT_LAST_HEAP: u64 = 1 << 25;

/// Without a limit, the last checkpoint's table is estimated at no more cycles than this: some ten
/// seconds.
pub(super) const DEFAULT_CYCLES: f64 = 3e10;

#[derive(Clone, Copy)]
pub(super) struct Checkpoints {
    /// The user's limit, if there is one.
    limit: Option<u64>,
    /// The last checkpoint that was reached, or 0 before the first.
    pub reached: u64,
    /// `None` once the limit has been reached.
    pub next: Option<u64>,
}

impl Checkpoints {
    pub fn new(limit: Option<u64>) -> Self {
        Self {
            limit,
            reached: 0,
            next: Some(limit.map_or(FIRST_CHECKPOINT, |limit| limit.min(FIRST_CHECKPOINT))),
        }
    }

    pub fn at_limit(self) -> bool {
        self.next.is_none()
    }

    /// The checkpoints once the table has reached the one with which `prefix` ends.
    pub fn after(self, prefix: Prefix) -> Self {
        let reached = prefix.len() - 1;
        let next = self.following(reached, |heap| prefix.cycles_for(heap));
        Self {
            reached,
            next,
            ..self
        }
    }

    /// The last checkpoint, if that is sure to be before `heap` whatever the values of `system`
    /// turn out to be. With them it may come sooner still.
    pub fn end_before(self, heap: u64, system: &HeapSystem) -> Option<u64> {
        let mut checkpoint = self.next.unwrap_or(self.reached);
        while checkpoint < heap {
            let cycles_for = |next| least_cycles_for(system, checkpoint + 1, next);
            match self.following(checkpoint, cycles_for) {
                Some(next) => checkpoint = next,
                None => return Some(checkpoint),
            }
        }
        None
    }

    /// The checkpoint after `heap`, where `cycles_for` estimates the table up to a later heap.
    fn following(self, heap: u64, cycles_for: impl Fn(u64) -> f64) -> Option<u64> {
        let double = 2 * heap;
        match self.limit {
            Some(limit) if heap < limit => Some(double.min(limit)),
            Some(_) => None,
            None => {
                let is_affordable =
                    double <= DEFAULT_LAST_HEAP && cycles_for(double) <= DEFAULT_CYCLES;
                is_affordable.then_some(double)
            }
        }
    }
}
