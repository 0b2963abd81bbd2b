//! The command as a process: formats, exit codes, signals, files and emitted source.
#![cfg(unix)]

mod arithmetic;
mod budgets;
mod conjectures;
mod counts;
mod dialogue;
mod emitted_laws;
mod emitted_quotients;
mod endless_input;
mod failures;
mod families;
mod graphs;
mod grids;
mod manual;
mod misere;
mod mistakes;
mod outputs;
mod ranges;
mod scratch;
mod signals;
mod squares;
mod store;
mod survey;
