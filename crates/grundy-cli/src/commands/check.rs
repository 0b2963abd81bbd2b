//! `grundy check`.

use std::path::PathBuf;

use grundy::decode_text;

use crate::args::Work;
use crate::failure::Result;
use crate::output::print;
use crate::render;
use crate::session::Session;

const EXAMPLES: &str = "\
Every value is computed afresh from the rules: a store is not read.

Examples:
  grundy pattern kayles --certificate kayles.json
  grundy check kayles.json";

/// Establish a certificate's claim from its rules
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A file from `grundy pattern --certificate`, or `-` for standard input
    file: PathBuf,

    #[command(flatten)]
    work: Work,
}

pub(crate) fn run(args: &Args) -> Result {
    let session = Session::start(&args.work);
    let (bytes, name) = session.read_all(&args.file)?;
    let (game, proved) = decode_text(&bytes)
        .and_then(|text| grundy::check(&text, &session.options))
        .map_err(|error| error.at(&name))?;
    session.progress.clear();
    print(format!(
        "established for every n: {} has {}\n",
        render::plain(game.name()),
        render::shape(proved.formula())
    ))
}
