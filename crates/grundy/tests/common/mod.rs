//! An oracle that searches whole positions, straight from the definitions, and never splits one.
//!
//! It shares no code with the library. [`rules`] states a strip game and its legal moves, with
//! [`cell_pattern`] to match cells. [`random`] draws rules and boards, and [`oracle`] solves them.
//! [`comparison`] holds the library to its answers.

mod cell_pattern;
mod comparison;
mod oracle;
mod random;
mod rules;

pub use self::comparison::{Agreed, seeds, solve};
pub use self::oracle::Oracle;
pub use self::rules::Rules;
