//! A module for each command, with its arguments and a function that runs it.
//!
//! The doc comments on the arguments are the command's help.

mod batch;
pub(crate) mod check;
pub(crate) mod count;
pub(crate) mod games;
pub(crate) mod generate;
pub(crate) mod judge;
pub(crate) mod manual;
pub(crate) mod pattern;
pub(crate) mod play;
pub(crate) mod plot;
pub(crate) mod solve;
pub(crate) mod survey;
pub(crate) mod table;
