//! The `grundy` command, as a library so that the Python package can share it.
//!
//! Nothing here is a stable interface: programs should use the `grundy` crate, or run the command.

mod args;
mod commands;
mod emit;
mod failure;
mod output;
#[doc(hidden)]
pub mod plot;
#[doc(hidden)]
pub mod render;
mod session;
#[doc(hidden)]
pub mod survey;

use std::ffi::OsString;

use clap::Parser;
use clap::error::ErrorKind;

use self::failure::Failure;

/// Runs the command with these arguments, the program's name first, and returns its exit code.
#[doc(hidden)]
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = match args::Cli::try_parse_from(args) {
        Ok(cli) => cli,
        Err(error) => {
            let _ = error.print();
            if error.kind() == ErrorKind::UnknownArgument {
                output::note(
                    "A board that starts with `-` goes after `--`, as in: grundy solve flip.toml -- -++-",
                );
            }
            return error.exit_code() as u8;
        }
    };
    match commands::run(cli.command) {
        Ok(()) | Err(Failure::ClosedPipe) => 0,
        Err(Failure::Error(error)) => {
            output::note(format_args!("error: {error}"));
            failure::exit_code(&error)
        }
    }
}
