//! `grundy generate`: prints different positions that have a given outcome.

use clap::ValueEnum;
use grundy::{Outcome, Sample, parse_number};
use grundy_report::sample::sample_of_size;

use crate::failure::Result;
use crate::flags::{TabledArgs, Work, parse_word};
use crate::output::Output;
use crate::session::Session;
use crate::signals::check_interrupted;

const EXAMPLES: &str = "\
Examples:
  grundy generate treblecross --size 200 --count 50 --outcome loss
  grundy generate kayles --size 1e18 --count 10 --parts 5 --seed 7
  grundy generate nmttt --size 100 --count 200 --format lightoj1401 > input.txt
  grundy generate cram --size 4x5 --count 5 --outcome win";

/// Print different positions that win or lose, as tests for a contest
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct GenerateArgs {
    #[command(flatten)]
    game: TabledArgs,

    /// The cells of a strip, the largest heap or number, or a grid's size such as 4x5
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: String,

    /// How many positions to print
    #[arg(long, value_name = "K", value_parser = parse_number, allow_negative_numbers = true)]
    count: u64,

    /// Make each position a sum of this many parts
    #[arg(long, value_name = "P", default_value = "1", value_parser = parse_number)]
    #[arg(allow_negative_numbers = true)]
    parts: u64,

    /// The outcome for the player to move [default: each about as often]
    #[arg(long, ignore_case = true)]
    outcome: Option<OutcomeFlag>,

    /// The same seed gives the same lines
    #[arg(long, value_name = "S", default_value = "0", value_parser = parse_word)]
    #[arg(allow_negative_numbers = true)]
    seed: u64,

    /// Print a whole input file for this judge; see `grundy judge --help`
    #[arg(long, value_name = "JUDGE")]
    format: Option<String>,

    #[command(flatten)]
    work: Work,
}

/// The values of `--outcome`.
#[derive(Clone, Copy, ValueEnum)]
enum OutcomeFlag {
    Win,
    Loss,
}

impl GenerateArgs {
    fn sample(&self) -> grundy::Result<Sample> {
        let sample = sample_of_size(&self.size, self.count).map_err(|error| error.at("--size"))?;
        let mut sample = sample.parts(self.parts).seed(self.seed);
        if let Some(flag) = self.outcome {
            sample = sample.outcome(match flag {
                OutcomeFlag::Win => Outcome::Win,
                OutcomeFlag::Loss => Outcome::Loss,
            });
        }
        if let Some(judge) = &self.format {
            sample = sample.format(judge.parse()?);
        }
        Ok(sample)
    }
}

pub(crate) fn run(args: &GenerateArgs) -> Result {
    let game = args.game.load()?;
    let sample = args.sample()?;
    let session = Session::start(&args.work);
    let lines = session.solver(&game).generate(&sample)?;
    session.progress.clear();
    let mut out = Output::standard();
    for line in lines {
        check_interrupted()?;
        out.write(line)?;
        out.write("\n")?;
    }
    out.finish()
}
