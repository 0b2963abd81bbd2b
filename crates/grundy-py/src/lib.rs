//! The native half of the Python package.
//!
//! Results cross as JSON or as dictionaries with the same fields, and the Python half gives them
//! their types. `_native.pyi` declares what Python sees of this crate.
//!
//! Each module below imports only those in the groups above it.

// What goes in and out of every call.
mod genus;
mod keywords;
mod settings;

mod errors;
mod warnings;

mod interrupt;
mod rules;

mod source;

mod pattern;

// The things that Python can ask for.
mod function;
mod solver;
mod survey;

mod module;
