//! One way to write a file, and the choice among such ways.

use grundy::{Error, ErrorKind, Result};

use super::filler::Filler;
use crate::number::grouped;

/// Judges allow 64 kB of source. This leaves room for the rest of a solution.
const MOST_BYTES: usize = 60_000;

/// The most values that are listed, after the first. They take about 3 MB.
pub(super) const MOST_LISTED: u64 = 1_000_000;

/// A table that fits is written in place of a recurrence that would take longer than this.
const QUICK_SECONDS: f64 = 0.5;

/// A recurrence that takes longer than this may miss a judge's time limit.
const SLOW_SECONDS: f64 = 2.0;

/// An emitted file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// All of it is ASCII, as some judges require.
    pub text: String,
    /// Why it may not serve a judge: what it lacks, or that it is long or slow.
    pub warnings: Vec<String>,
}

impl Source {
    pub(super) fn fits(&self) -> bool {
        self.text.len() < MOST_BYTES
    }

    /// The same, with a warning that gives this `reason` if it is too long.
    pub(super) fn excused(mut self, reason: &str) -> Self {
        if !self.fits() {
            let bytes = grouped(self.text.len() as u64);
            self.warnings.push(format!(
                "the source has {bytes} bytes, and judges often allow only 64 kB: {reason}"
            ));
        }
        self
    }
}

/// A file that computes its values.
pub(super) struct Computing {
    pub source: Source,
    /// Whether no table would serve better.
    pub is_best: bool,
}

impl Computing {
    /// `source` holds `filler`, which computes up to size `last`. With a cycle it `is_endless`.
    pub fn new(mut source: Source, filler: &Filler, last: u64, is_endless: bool) -> Self {
        if filler.seconds > SLOW_SECONDS {
            source.warnings.push(format!(
                "the source takes roughly {} seconds to compute its values up to n = {last}",
                grouped(roughly(filler.seconds))
            ));
        }
        let is_best = source.fits() && (is_endless || filler.seconds <= QUICK_SECONDS);
        Self { source, is_best }
    }
}

/// `seconds` to its first digit.
fn roughly(seconds: f64) -> u64 {
    let unit = 10f64.powf(seconds.log10().floor());
    ((seconds / unit).round() * unit) as u64
}

/// Chooses a file for sizes up to `last` where no formula fits. `table` writes one that lists the
/// values, and `why_listed` says why there is no `computing` one, if that is so.
pub(super) fn choose(
    computing: Option<Computing>,
    last: u64,
    why_listed: &str,
    table: impl FnOnce() -> Result<Source>,
) -> Result<Source> {
    let Some(Computing { source, is_best }) = computing else {
        if last > MOST_LISTED {
            let message = format!(
                "the source would list the values up to n = {last}, past the limit of \
                 {MOST_LISTED}: {why_listed}; a smaller --limit gives a table of the first values"
            );
            return Err(Error::new(ErrorKind::Limit, message));
        }
        return Ok(table()?.excused(&format!("{why_listed}; a smaller --limit lists fewer")));
    };
    // A listed value takes a digit and a comma at least.
    let table_may_fit = last < MOST_BYTES as u64 / 2;
    if !is_best && table_may_fit {
        let table = table()?;
        if table.fits() {
            return Ok(table);
        }
    }
    Ok(source.excused("the game has too many moves or kinds of segment"))
}
