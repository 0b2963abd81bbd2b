//! The input and output of the online judges that set the two founding games.
//!
//! `format` names the judges' problems, `cases` splits their input into boards, and `answer` prints
//! what each judge expects. `input` lays out generated boards as a judge would.

mod answer;
mod cases;
mod format;
mod input;

pub use self::answer::Verdicts;
pub use self::format::Judge;
