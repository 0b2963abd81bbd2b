//! An oracle that searches whole positions, straight from the definitions, and never splits one.
//!
//! It shares no code with the library. [`rules`] states a strip game and its legal moves, with
//! [`cell_pattern`] to match cells. [`random`] draws rules and boards, and [`oracle`] solves them.

mod cell_pattern;
mod oracle;
mod random;
mod rules;

pub use self::oracle::Oracle;
pub use self::rules::Rules;
