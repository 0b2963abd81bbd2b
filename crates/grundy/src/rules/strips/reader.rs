//! Boards of strip games.

use super::cells::expand;
use crate::base::{Error, Result};
use crate::base::{looks_numeric, parse_heap};
use crate::rules::strips::{Board, EMPTY, Symbol};

/// The most runs of equal cells that a board may be written with.
const MAX_RUNS: usize = 1 << 25;

const NONE: Symbol = Symbol::MAX;

/// Reads one game's boards.
#[derive(Debug)]
pub(crate) struct BoardReader {
    symbols: Vec<char>,
    folds_case: bool,
    by_byte: [Symbol; 256],
}

impl BoardReader {
    pub fn new(symbols: &[char]) -> Self {
        let same = |a: &char, b: &char| a.to_lowercase().eq(b.to_lowercase());
        let folds_case = symbols
            .iter()
            .all(|a| symbols.iter().filter(|b| same(a, b)).count() == 1);
        let mut reader = Self {
            symbols: symbols.to_vec(),
            folds_case,
            by_byte: [NONE; 256],
        };
        for byte in 0..128 {
            reader.by_byte[usize::from(byte)] = reader.symbol(char::from(byte)).unwrap_or(NONE);
        }
        reader
    }

    pub fn symbol(&self, c: char) -> Option<Symbol> {
        let is = |symbol: &char| {
            *symbol == c || self.folds_case && symbol.to_lowercase().eq(c.to_lowercase())
        };
        self.symbols
            .iter()
            .position(is)
            .map(|index| index as Symbol)
    }

    pub fn read(&self, text: &str) -> Result<Board> {
        let text = text.trim();
        if text.is_empty() {
            return Err(Error::input(
                "the board is empty; write its cells, or its length",
            ));
        }
        let cells: Vec<Symbol> = text
            .bytes()
            .map(|byte| self.by_byte[usize::from(byte)])
            .collect();
        if cells.iter().fold(0, |all, cell| all | cell) != NONE {
            return Ok(Board::dense(cells));
        }
        let negative = text.strip_prefix('-').is_some_and(looks_numeric);
        if (looks_numeric(text) || negative) && !self.symbols.iter().any(char::is_ascii_digit) {
            return Ok(Board::from_runs([(EMPTY, parse_heap(text)?)]));
        }
        let runs = expand(text, MAX_RUNS, |c, before| {
            self.symbol(c).ok_or_else(|| {
                let known = self
                    .symbols
                    .iter()
                    .map(|symbol| format!("`{symbol}`"))
                    .collect::<Vec<_>>()
                    .join(" ");
                let mend = if c == ',' {
                    "; use spaces between the parts of a sum"
                } else {
                    ""
                };
                format!(
                    "cell {}: `{}` is not a symbol of this game, which has {known}{mend}",
                    before + 1,
                    c.escape_debug()
                )
            })
        });
        runs.map(Board::from_runs)
            .map_err(|fault| match fault.is_limit {
                true => Error::too_large(format!("the board is too large: {}", fault.message)),
                false => Error::pointing(fault.message, text, fault.at),
            })
    }
}
