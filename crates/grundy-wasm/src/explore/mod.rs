//! Exploring a game's values.
//!
//! A `scope` says which sizes of which family are looked at. Their `values` go to the plot as they
//! come, or into a file. `findings` are their pattern, and source for it.

mod findings;
mod scope;
mod values;

pub(crate) use self::findings::{EmittedSource, Findings, SourceLanguage};
pub(crate) use self::scope::{Scope, TypedScope};
pub(crate) use self::values::{FileFormat, send_file, send_values};
