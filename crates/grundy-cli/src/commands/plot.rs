//! `grundy plot`.

use std::path::PathBuf;

use grundy::parse_number;

use crate::args::{GameArgs, Work};
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::plot;
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  grundy plot treblecross 2^16 -o treblecross.png
  grundy plot kayles 200 --wrap 12 -o kayles.svg";

/// Draw the values of heaps, or of each kind of segment, 0 to N
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// The last size, as in 1000, 1e6 or 2^20
    #[arg(value_name = "N", value_parser = parse_number, allow_negative_numbers = true)]
    last: u64,

    /// The picture to write, a .svg or .png file
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Draw rows of this many values as a colour map, in which a period shows as stripes
    #[arg(long, value_name = "WIDTH", value_parser = parse_number)]
    wrap: Option<u64>,

    #[command(flatten)]
    work: Work,
}

pub(crate) fn run(args: &Args) -> Result {
    let game = args.game.load()?;
    let ending = args
        .output
        .extension()
        .unwrap_or_default()
        .to_ascii_lowercase();
    if ending != "svg" && ending != "png" {
        return Err(Failure::input(format!(
            "{}: a plot's file must end in .svg or .png",
            args.output.display()
        )));
    }
    let (session, mut out) = (Session::start(&args.work), Output::new(Some(&args.output))?);
    let svg = plot::svg(
        &game,
        args.last,
        args.wrap,
        &session.options,
        args.work.limit,
    )?;
    out.write(if ending == "png" {
        plot::png(&svg)?
    } else {
        svg.into_bytes()
    })?;
    out.finish()
}
