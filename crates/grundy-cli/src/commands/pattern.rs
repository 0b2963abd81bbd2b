//! `grundy pattern`.

use std::path::PathBuf;

use grundy::Solver;

use crate::args::{GameArgs, Work};
use crate::emit::{self, Language};
use crate::failure::Result;
use crate::output::{Output, json_line, note, print};
use crate::render;
use crate::session::Session;

/// The last size in an emitted table, where there is no pattern and no `--limit`.
const EMITTED_TABLE: u64 = 10_000;

const EXAMPLES: &str = "\
Examples:
  grundy pattern kayles
  grundy pattern 0.104 --limit 1e9 --certificate proof.json
  grundy pattern nmttt --emit cpp
  grundy pattern treblecross --limit 200 --emit python";

/// Find the pattern in the values, and prove it for every size
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// If the pattern is proved, write a certificate for `grundy check` to this file
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,

    /// Print a function grundy(n) in this language; without a pattern, it holds a table up to --limit [default: 10000]
    #[arg(
        long,
        value_name = "LANGUAGE",
        ignore_case = true,
        conflicts_with = "json"
    )]
    emit: Option<Language>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    work: Work,
}

pub(crate) fn run(args: &Args) -> Result {
    let (game, session) = (args.game.load()?, Session::start(&args.work));
    // Opened first, so that a path that cannot be written shows before the work is done.
    let certificate = args
        .certificate
        .as_deref()
        .map(|path| Output::new(Some(path)))
        .transpose()?;
    let mut solver = Solver::with_options(&game, &session.options);
    let pattern = solver.pattern()?;
    session.progress.clear();
    match (certificate, pattern.certificate()) {
        (Some(mut file), Some(text)) => file.write(text).and_then(|()| file.finish())?,
        (Some(_), None) => note("warning: no pattern is proved, so no certificate was written"),
        (None, _) => {}
    }
    print(match args.emit {
        Some(language) => emit::source(
            language,
            &mut solver,
            &pattern,
            args.work
                .limit
                .unwrap_or(EMITTED_TABLE)
                .min(pattern.computed_to),
        )?,
        None if args.json => json_line(&pattern),
        None => render::pattern(game.name(), &pattern),
    })
}
