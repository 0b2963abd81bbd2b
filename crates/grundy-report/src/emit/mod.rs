//! A game as source code to paste into a solution. `docs/source.md` says what a file holds.
//!
//! | Job | Files |
//! | --- | --- |
//! | what front ends call | `source` |
//! | chooses a formula, a recurrence or a table | `of_system`, `of_search`, `draft` |
//! | puts a file together | `frame`, `heading` |
//! | functions of `n` that share their values | `readings`, `from_formula` |
//! | a recurrence | `filler`, `from_moves`, `move_groups`, `named_takes`, `from_arithmetic`, `options` |
//! | a law | `from_law`, `from_recurrence`, `measures`, `routine`, `sums` |
//! | `wins` for boards, and in misère play | `gap_boards`, `piece_boards`, `from_quotient` |
//! | what a language must supply | `syntax`, `phrases`, `template` |
//! | the languages | `cpp`, `python`, `rust`, and their longer texts in `templates/` |

mod cpp;
mod draft;
mod filler;
mod frame;
mod from_arithmetic;
mod from_formula;
mod from_law;
mod from_moves;
mod from_quotient;
mod from_recurrence;
mod gap_boards;
mod heading;
mod measures;
mod move_groups;
mod named_takes;
mod of_search;
mod of_system;
mod options;
mod phrases;
mod piece_boards;
mod python;
mod readings;
mod routine;
mod rust;
mod source;
mod sums;
mod syntax;
mod template;

pub use self::draft::Source;
pub use self::frame::NO_VALUE;
pub use self::source::{Language, function_source, law_source, source};
