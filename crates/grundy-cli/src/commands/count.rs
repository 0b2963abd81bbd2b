//! `grundy count`: says how many sums of some sizes lose, and how many win.

use grundy::{Sums, parse_number};
use grundy_report::counts;
use grundy_report::record::json_line;

use crate::failure::Result;
use crate::flags::{TabledArgs, Work, parse_word};
use crate::output::print;
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  grundy count sub:squares --parts 3 --max 1e5 --unordered
  grundy count 0.07 --parts 1 --min 1 --max 1e6
  grundy count nim --parts 1e9 --max 1e18 --mod 1000000007
  grundy count kayles --parts 4 --max 100 --misere
  grundy count treblecross --parts 2 --max 1000 --of 'X.{n}'";

/// Count the sums of heaps, empty strips or a family that lose, and those that win
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct CountArgs {
    #[command(flatten)]
    game: TabledArgs,

    /// The number of parts in each sum
    #[arg(long, value_name = "K", default_value = "1", value_parser = parse_number)]
    #[arg(allow_negative_numbers = true)]
    parts: u64,

    /// The largest size of a part; with a proved pattern it may be 1e18
    #[arg(long, value_name = "N", value_parser = parse_number, allow_negative_numbers = true)]
    max: u64,

    /// The least size of a part
    #[arg(long, value_name = "A", default_value = "0", value_parser = parse_number)]
    #[arg(allow_negative_numbers = true)]
    min: u64,

    /// Count as one the sums that differ only in the order of their parts
    #[arg(long)]
    unordered: bool,

    /// Give only the remainders by this number, which need not be prime
    #[arg(long = "mod", value_name = "M", value_parser = parse_word, allow_negative_numbers = true)]
    modulus: Option<u64>,

    /// Print JSON, with the counts as decimal strings
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    work: Work,
}

pub(crate) fn run(args: &CountArgs) -> Result {
    let game = args.game.load()?;
    let mut sums = Sums::new(args.parts, args.min..=args.max).unordered(args.unordered);
    if let Some(modulus) = args.modulus {
        sums = sums.modulo(modulus);
    }
    let session = Session::start(&args.work);
    let found = session.solver(&game).count(&sums)?;
    session.progress.clear();
    if args.json {
        print(json_line(&found))
    } else {
        print(counts::text(&found, args.modulus))
    }
}
