//! The heaps at which a proof is tried: a small one, and then each double, up to the limit.

use crate::values::Prefix;

/// A shorter table costs next to nothing, and proves few games.
const FIRST_CHECKPOINT: u64 = 256;

/// Without a limit, the last checkpoint is at most this. It is a table of some 150 MiB.
pub(super) const DEFAULT_LAST_HEAP: u64 = 1 << 25;

/// Without a limit, the last checkpoint's table is estimated at no more cycles than this: some ten
/// seconds.
pub(super) const DEFAULT_CYCLES: f64 = 3e10;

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

    pub fn at_limit(&self) -> bool {
        self.next.is_none()
    }

    /// Notes that the table has reached the checkpoint with which `prefix` ends, and sets the next.
    pub fn reach(&mut self, prefix: Prefix) {
        let heap = prefix.len() - 1;
        let double = 2 * heap;
        self.reached = heap;
        self.next = match self.limit {
            Some(limit) if heap < limit => Some(double.min(limit)),
            Some(_) => None,
            None => {
                let is_affordable =
                    double <= DEFAULT_LAST_HEAP && prefix.cycles_for(double) <= DEFAULT_CYCLES;
                is_affordable.then_some(double)
            }
        };
    }
}
