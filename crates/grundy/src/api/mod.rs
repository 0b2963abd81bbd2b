//! What programs call: games, positions and solvers, certificates, counts, generated tests, judges
//! and surveys.
//!
//! These types are the same for every kind of game. [`erased`] hides the kind behind them, and
//! [`game`] picks it from how the game is stated.

mod about;
pub mod blueprint;
mod built_in;
mod certificate;
mod conjectures;
mod counts;
mod derivation;
mod erased;
mod families;
mod game;
mod gaps;
mod generate;
mod graphs;
mod grids;
mod judge;
mod misere;
mod numbers;
mod patterns;
mod position;
mod solver;
mod square;
mod strips;
mod summary;
mod survey;
mod tables;

pub use self::certificate::check;
pub use self::derivation::Derivation;
pub use self::game::Game;
pub use self::generate::Sample;
pub use self::judge::{Judge, Verdicts};
pub use self::position::Position;
pub use self::solver::Solver;
pub use self::square::Square;
pub use self::survey::{Survey, SurveyRow, SurveySink};
