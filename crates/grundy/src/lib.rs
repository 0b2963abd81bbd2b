//! A fast, exact solver for impartial games.
//!
//! State a game's rules and a position. `grundy` splits the position into independent parts,
//! computes their Sprague-Grundy values, says who wins, lists every winning move, and finds and
//! proves the pattern in the values.
//!
//! # Solve a position
//!
//! ```
//! use grundy::{Game, Move, Outcome, Solver};
//!
//! let game = Game::new("treblecross")?;
//! let answer = Solver::new(&game).solve(&game.position(["....."])?, 1000)?;
//! assert_eq!(answer.outcome, Outcome::Win);
//! assert_eq!(answer.winning_moves, [Move::strip(1, 3, "X")]);
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! # Prove a pattern from your own rules
//!
//! ```
//! use grundy::{Game, Nimber, Solver, Status};
//!
//! // Dawson's chess: put an X on an empty cell, never next to another.
//! let game = Game::from_rules("moves = ['. -> X']\nforbid = ['XX']")?;
//! let Status::Proved(proved) = Solver::new(&game).pattern()?.status else { unreachable!() };
//! assert_eq!(proved.formula().period(), 34);
//! assert_eq!(proved.formula().value(10u64.pow(18)), Some(Nimber(7)));
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! # Solve any game from its moves
//!
//! ```
//! use grundy::{Moves, Search};
//!
//! // Take away a square number of tokens.
//! let mut game = Search::new(|&n: &u64, moves: &mut Moves<u64>| {
//!     for root in 1..=n.isqrt() {
//!         moves.to(n - root * root);
//!     }
//! });
//! assert_eq!(game.table(0..10)?, [0, 1, 0, 1, 2, 0, 1, 0, 1, 2]);
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! The library prints nothing and has no global state. [`Options`] carries threads, limits, a
//! store, progress and cancellation. Bad input and exceeded limits give an [`Error`], never a
//! panic.

// The layers. Each uses only those before it, and names them directly rather than through this
// file. docs/architecture.md explains them, and scripts/layers.py holds them to this order.
mod base;

mod rules;

mod values;

mod proof;

mod pattern;

mod counting;

mod search;

mod misere;

mod engines;

mod api;

#[doc(hidden)]
pub use api::blueprint;
pub use api::{
    Derivation, Game, Judge, Position, Sample, Solver, Square, Survey, SurveyRow, SurveySink,
    Verdicts, check,
};
#[doc(hidden)]
pub use base::printable;
pub use base::{
    Answer, CellChange, Component, Count, Error, ErrorKind, Event, Limit, MAX_SIZE, Move, Nimber,
    Options, Outcome, Result, Vertex, decode_text, parse_number,
};
pub use counting::{Counts, Sums};
pub use misere::{Genus, Grounds, MisereSearch, Reason};
#[doc(hidden)]
pub use pattern::law_form;
pub use pattern::{Law, LawOf, Pattern, Quotient, Status};
pub use proof::{Formula, Proved};
pub use rules::PlayedOn;
pub use search::{Moves, OptionList, PackedRules, PackedSearch, Rules, Search, SearchMove};
pub use values::Summary;
