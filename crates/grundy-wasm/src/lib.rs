//! The web page's side of `grundy`: it answers questions that come as JSON.
//!
//! The page knows no rules. It sends a game, a position and the moves made so far with every
//! question, so a worker can be ended at any moment and nothing is lost. A number that may pass
//! 2^53 crosses as a string. `web/src/engine/protocol.ts` has the same messages as types.
//!
//! **This is not a stable interface.** Only `browser` is tied to WebAssembly, so the rest is tested
//! natively. Each module below imports only those above it.

mod failure;
mod host;
mod setting;

mod play;
mod rule_file;

mod about;
mod explore;

mod desk;

#[cfg(target_family = "wasm")]
mod browser;

pub use desk::Desk;
pub use host::{Host, Progress};
