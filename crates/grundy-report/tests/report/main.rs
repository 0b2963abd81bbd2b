//! What the crate says and draws.
//!
//! Long texts and pictures are compared with the files in `snapshots`. After a change that is
//! meant, `INSTA_UPDATE=always cargo test -p grundy-report` rewrites them.

mod answers;
mod grids;
mod misere;
mod options;
mod patterns;
mod play;
mod plots;
mod rules;
mod setup;
mod tables;
