//! The words, pictures and file formats in which `grundy` reports its results.
//!
//! Every front end shares this crate, so that they all say the same. It knows nothing of terminals
//! and does no I/O: its functions return text or bytes, and the front end puts them somewhere.
//!
//! **This is not a stable interface.** It follows one exact version of the `grundy` crate, and
//! anything in it may change in any version. Programs should use `grundy` itself.
//!
//! ```
//! use grundy::{Game, Solver};
//! use grundy_report::answer;
//!
//! let game = Game::new("kayles")?;
//! let position = game.position(["3"])?;
//! let solved = Solver::new(&game).solve(&position, 10)?;
//! assert_eq!(answer::one_line(&position, &solved), "win   value 3  heap 1: 3 -> 1 + 1\n");
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! Each module below imports only those in the groups above it.

// Numbers, text and records, with no knowledge of games.
mod number;
mod orders;
pub mod record;
pub mod screen;
mod text;

// How each kind of game is shown and typed, and how a table of one is named.
mod presentation;
mod subject;

// Single results.
pub mod answer;
pub mod counts;
pub mod games;
pub mod pattern;
pub mod play;
pub mod sample;
pub mod summary;
pub mod survey;
pub mod table;

// Reports that are built from other reports.
pub mod batch;
pub mod emit;
pub mod explanation;
pub mod plot;
