//! `grundy judge`.

use std::path::PathBuf;

use grundy::{Judge, decode_text};

use crate::args::Work;
use crate::failure::Result;
use crate::output::{note, print};
use crate::session::Session;

const EXAMPLES: &str = "\
Formats:
  uva10561, lightoj1229, uva11840   Treblecross
  lightoj1401, uva11534             No More Tic-tac-toe

Examples:
  grundy judge uva10561 input.txt
  grundy judge lightoj1401 < input.txt > output.txt";

/// Print exactly what an online judge expects for its input
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The judge and its problem
    format: String,

    /// The input [default: standard input]
    #[arg(default_value = "-", hide_default_value = true)]
    file: PathBuf,

    #[command(flatten)]
    work: Work,
}

pub(crate) fn run(args: &Args) -> Result {
    let (judge, session) = (args.format.parse::<Judge>()?, Session::start(&args.work));
    let (bytes, name) = session.read_all(&args.file)?;
    let verdicts = decode_text(&bytes)
        .and_then(|text| judge.answer(&text, &session.options))
        .map_err(|error| error.at(&name))?;
    session.progress.clear();
    verdicts
        .warnings
        .iter()
        .for_each(|warning| note(format_args!("warning: {name}: {warning}")));
    print(verdicts.output)
}
