//! Values on disk: for each heap system, an append-only file of checksummed blocks.
//!
//! Nothing in a file is ever rewritten, so a crash or a full disk can only leave a broken last
//! block. Reading stops at the first block that fails its checks, and what follows is computed
//! again. `docs/long-runs.md` describes the format, which [`header`] and [`block`] implement.

mod block;
mod file;
mod header;

pub(super) use self::file::{Store, Timing};
