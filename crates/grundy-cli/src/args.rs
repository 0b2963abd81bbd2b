//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use grundy::{Game, parse_number};

use crate::commands::{check, games, judge, manual, pattern, play, plot, solve, survey, table};

const AFTER_HELP: &str = "\
Examples:
  grundy solve treblecross X.....X..X     who wins, and with which moves
  grundy table 0.77 100                   the values of Kayles
  grundy pattern nmttt                    a proved formula for No More Tic-tac-toe

Exit codes:
  0 answered, 1 a failed check or an I/O error, 2 bad input, 3 a limit was reached, 130 interrupted";

/// A fast, exact solver for impartial games.
#[derive(Parser)]
#[command(name = "grundy", bin_name = "grundy", version, after_help = AFTER_HELP, max_term_width = 110)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    Solve(solve::Args),
    Judge(judge::Args),
    Table(table::Args),
    Pattern(pattern::Args),
    Check(check::Args),
    Survey(survey::Args),
    Plot(plot::Args),
    Play(play::Args),
    Games(games::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

#[derive(Args)]
pub(crate) struct GameArgs {
    /// A name (see `grundy games`), a code such as 0.77, a set such as sub:1,3,4, or a rule file
    #[arg(value_name = "GAME")]
    pub spec: String,

    /// Join the two ends of each strip
    #[arg(long)]
    pub ring: bool,
}

impl GameArgs {
    pub fn load(&self) -> grundy::Result<Game> {
        load(&self.spec, self.ring)
    }
}

pub(crate) fn load(spec: &str, ring: bool) -> grundy::Result<Game> {
    Game::new(spec).and_then(|game| if ring { game.ring() } else { Ok(game) })
}

/// How values are computed.
#[derive(Args, Default)]
#[command(next_help_heading = "Computing")]
pub(crate) struct Work {
    /// Compute values up to this heap at most [default: 2^40 for table, plot and check; otherwise the power of two, up
    /// to 2^25, that takes a few seconds for the game]
    #[arg(long, value_name = "N", value_parser = parse_number)]
    pub limit: Option<u64>,

    /// Use this many threads at most [default: all cores]
    #[arg(long, value_name = "N")]
    pub threads: Option<usize>,

    /// Save values in this directory as they are computed, and reuse those that are there
    #[arg(long, value_name = "DIR")]
    pub store: Option<PathBuf>,

    /// Hold about this much at most, as in 512M or 16G [default: 4G]
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes)]
    pub max_memory: Option<u64>,

    /// Look at this many positions at most, where strips must be searched [default: 2e7]
    #[arg(long, value_name = "N", value_parser = parse_number)]
    pub max_positions: Option<u64>,

    /// Use vector instructions of this many bits at most [default: the processor's widest]
    #[arg(long, value_name = "BITS")]
    pub vector_bits: Option<u32>,
}

fn parse_bytes(text: &str) -> Result<u64, String> {
    let upper = text.to_uppercase();
    let bare = upper.trim_end_matches("IB").trim_end_matches('B');
    let unit = [('K', 10), ('M', 20), ('G', 30), ('T', 40)]
        .into_iter()
        .find_map(|(unit, bits)| Some((bare.strip_suffix(unit)?, bits)));
    let bytes = match unit {
        Some((number, bits)) => number
            .trim()
            .parse::<f64>()
            .ok()
            .map(|number| (number * (1u64 << bits) as f64) as u64),
        None => parse_number(bare).ok(),
    };
    bytes
        .filter(|&bytes| bytes >= 1 << 20)
        .ok_or_else(|| "expected a size of at least 1M, such as 512M or 16G".into())
}
