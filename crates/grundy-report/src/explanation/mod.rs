//! Why a position is won or lost.
//!
//! A position falls into independent `components`. In `normal` play their values xor, and in
//! `misere` play the solver says what decides. `report` puts the reason between the verdict and the
//! winning moves. Each value is the `mex` of those of some `options`. A game that is stated by a
//! move `function` has no solver here, and is explained from facts that its front end gathers.
//! A `breakdown` is the reason as data, for the web page.

mod breakdown;
mod components;
mod function;
mod mex;
mod misere;
mod normal;
mod options;
mod report;

pub use self::breakdown::{Breakdown, BreakdownRow, breakdown};
pub use self::components::MOST_ROWS;
pub use self::function::{FunctionFacts, FunctionGrounds, of_move_function, word_function_move};
pub use self::mex::{
    MOST_EXPLAINED, MOST_MISERE_OPTIONS, MOST_VALUED, MOST_WITNESSED, Mex, ValuedOption,
};
pub use self::report::{json, text};
