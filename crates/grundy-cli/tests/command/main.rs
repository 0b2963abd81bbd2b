//! The command as a process: formats, exit codes, signals, files and emitted source.
#![cfg(unix)]

mod dialogue;
mod emitted;
mod failures;
mod manual;
mod outputs;
mod scratch;
mod store;
mod survey;
