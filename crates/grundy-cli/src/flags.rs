//! The arguments that several commands share. Their doc comments are the commands' help.

use std::path::PathBuf;

use clap::Args;
use grundy::{Game, Options, parse_number};

use crate::output::note;

/// The units of a size in bytes. Each is 1024 times the one before it, and the first is 1024 bytes.
const UNITS: [char; 4] = ['K', 'M', 'G', 'T'];

/// The least `--max-memory`. A smaller number is most likely a size whose unit was forgotten.
const LEAST_MEMORY: u64 = 1 << 20;

// Which game is meant.
#[derive(Args)]
pub(crate) struct GameArgs {
    /// A name (see `grundy games`), a code such as 0.77, a set such as sub:1,3,4, arithmetic such
    /// as 'rule:n - d for d in divisors(n)', or a rule file
    #[arg(value_name = "GAME")]
    pub spec: String,

    /// Join the two ends of each strip
    #[arg(long)]
    pub ring: bool,

    /// Play so that whoever moves last loses
    #[arg(long, alias = "misère")]
    pub misere: bool,

    /// Give a parameter of arithmetic rules this value; it may be repeated
    #[arg(long, value_name = "NAME=N", value_parser = parse_setting)]
    pub set: Vec<(String, i64)>,
}

impl GameArgs {
    /// Reads the game, and prints its warnings.
    pub fn load(&self) -> grundy::Result<Game> {
        let game = Game::with_set(&self.spec, self.set.iter().cloned())?;
        for warning in game.warnings() {
            note(format_args!("warning: {warning}"));
        }
        let game = if self.misere { game.misere() } else { game };
        if self.ring { game.ring() } else { Ok(game) }
    }
}

// Which game is meant, and which of its positions.
#[derive(Args)]
pub(crate) struct TabledArgs {
    #[command(flatten)]
    game: GameArgs,

    /// Take this position for each n, as in 'X.{n}O', '(XO){n}', '3x{n}', '{n},0' or the sum
    /// '{n} 5'
    #[arg(long, value_name = "FAMILY", allow_hyphen_values = true)]
    of: Option<String>,
}

impl TabledArgs {
    /// Reads the game with its family, and prints its warnings.
    pub fn load(&self) -> grundy::Result<Game> {
        let game = self.game.load()?;
        match &self.of {
            Some(family) => game.of(family),
            None => Ok(game),
        }
    }
}

/// How values are computed.
#[derive(Args)]
#[command(next_help_heading = "Computing")]
pub(crate) struct Work {
    /// Compute values up to this heap at most [default: 2^40 for table, plot and check; otherwise
    /// the power of two, up to 2^25, that takes about ten seconds for the game]
    #[arg(long, value_name = "N", value_parser = parse_number)]
    pub limit: Option<u64>,

    /// Use this many threads at most [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,

    /// Save values in this directory as they are computed, and reuse those that are there
    #[arg(long, value_name = "DIR")]
    store: Option<PathBuf>,

    /// Keep the process within this much, plus 64M, as in 512M or 16G [default: 4G]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    max_memory: Option<u64>,

    /// Look at this many positions at most, where they must be searched [default: 2e7]
    #[arg(long, value_name = "N", value_parser = parse_number)]
    pub max_positions: Option<u64>,

    /// Use vector instructions of this many bits at most; 512 needs Ice Lake, Zen 4 or later
    /// [default: the processor's widest]
    #[arg(long, value_name = "BITS")]
    vector_bits: Option<u32>,
}

impl Work {
    /// The library's options, with its own defaults for the flags that were not given.
    pub fn options(&self) -> Options {
        let mut options = Options::new();
        if let Some(heap) = self.limit {
            options = options.limit(heap);
        }
        if let Some(threads) = self.threads {
            options = options.threads(threads);
        }
        if let Some(directory) = &self.store {
            options = options.store(directory);
        }
        if let Some(bytes) = self.max_memory {
            options = options.max_memory(bytes);
        }
        if let Some(positions) = self.max_positions {
            options = options.max_positions(positions);
        }
        if let Some(bits) = self.vector_bits {
            options = options.vector_bits(bits);
        }
        options
    }
}

/// The parts of a sum. One argument may hold several, as a line of a batch does. A blank argument
/// is one empty part.
pub(crate) fn parts(arguments: &[String]) -> Vec<&str> {
    let mut parts = Vec::new();
    for argument in arguments {
        if argument.trim().is_empty() {
            parts.push("");
        } else {
            parts.extend(argument.split_whitespace());
        }
    }
    parts
}

/// Reads a parameter's name and value, as in `share=5` or `most=-1e9`.
pub(crate) fn parse_setting(text: &str) -> Result<(String, i64), String> {
    let Some((name, value)) = text.split_once('=') else {
        return Err("expected a name, `=` and a number, as in share=5".into());
    };
    let value = value.trim();
    let digits = value.strip_prefix('-').unwrap_or(value);
    let size = parse_number(digits).map_err(|error| error.to_string())?;
    let sign = if digits == value { 1 } else { -1 };
    Ok((name.trim().into(), sign * size.cast_signed()))
}

/// Reads a modulus or a seed. Unlike a size, it may be any number of 64 bits.
pub(crate) fn parse_word(text: &str) -> grundy::Result<u64> {
    text.parse().or_else(|_| parse_number(text))
}

fn parse_memory(text: &str) -> Result<u64, &'static str> {
    match parse_bytes(text) {
        Some(bytes) if bytes >= LEAST_MEMORY => Ok(bytes),
        _ => Err("expected a size of at least 1M, such as 512M or 16G"),
    }
}

/// Reads a size such as `512M`, `1.5GiB`, `16gb` or `2^30`.
fn parse_bytes(text: &str) -> Option<u64> {
    let upper_case = text.to_uppercase();
    let bare = upper_case.trim_end_matches("IB").trim_end_matches('B');
    let mut unit_bytes = 1.0;
    for unit in UNITS {
        unit_bytes *= 1024.0;
        if let Some(count) = bare.strip_suffix(unit) {
            let count: f64 = count.trim().parse().ok()?;
            return Some((count * unit_bytes) as u64);
        }
    }
    parse_number(bare).ok()
}
