//! What a code or a set comes to, once it has been read.

use super::system::HeapSystem;

/// A heap system, with the shortest text that states it.
pub(crate) struct SpeltSystem {
    /// Such as `0.77` for `.770`, or `sub:1-3` for `sub:3,2,1`. It reads back as itself.
    pub spelling: String,
    pub system: HeapSystem,
}
