//! `grundy completions` and `grundy man`.

use std::path::PathBuf;

use clap::CommandFactory;

use crate::args::Cli;
use crate::failure::Result;
use crate::output::{named, print};

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy completions bash > ~/.local/share/bash-completion/completions/grundy
  grundy completions fish > ~/.config/fish/completions/grundy.fish")]
pub(crate) struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

/// Print the man page, or write one for each command
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy man | man -l -
  grundy man ~/.local/share/man/man1")]
pub(crate) struct Man {
    /// Write the pages into this directory
    directory: Option<PathBuf>,
}

pub(crate) fn completions(args: &Completions) -> Result {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "grundy", &mut script);
    print(script)
}

pub(crate) fn man(args: &Man) -> Result {
    if let Some(directory) = &args.directory {
        let written = std::fs::create_dir_all(directory)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), directory));
        return Ok(written.map_err(|error| named(directory.display(), error))?);
    }
    let mut page = Vec::new();
    clap_mangen::Man::new(Cli::command()).render(&mut page)?;
    print(page)
}
