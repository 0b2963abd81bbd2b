//! Reads boards as users type them: `X..X`, `X.{1000}`, or a length for an empty strip.

use super::board::Board;
use super::repetition::{ExpansionFault, PURPOSE, expand};
use super::symbols::{EMPTY, Symbol};
use crate::base::{Budget, Error, Result, looks_numeric, parse_heap};

/// The most runs of equal cells that a board may be written with.
const MAX_RUNS: usize = 1 << 25;

/// Stands for a byte that is no symbol. It has every bit set, and no symbol has the highest.
const NOT_A_SYMBOL: Symbol = Symbol::MAX;

/// Reads one game's boards.
#[derive(Debug)]
pub(in crate::rules) struct BoardReader {
    symbols: Vec<char>,
    /// Letter case matters only if the game uses both cases of some letter.
    ignores_case: bool,
    /// The symbol that each byte stands for by itself, or [`NOT_A_SYMBOL`].
    by_byte: [Symbol; 256],
}

impl BoardReader {
    pub fn new(symbols: &[char]) -> Self {
        let has_twin = |&a: &char| symbols.iter().any(|&b| a != b && is_same_letter(a, b));
        let mut reader = Self {
            symbols: symbols.to_vec(),
            ignores_case: !symbols.iter().any(has_twin),
            by_byte: [NOT_A_SYMBOL; 256],
        };
        for byte in (0..=u8::MAX).filter(u8::is_ascii) {
            if let Some(symbol) = reader.symbol(char::from(byte)) {
                reader.by_byte[usize::from(byte)] = symbol;
            }
        }
        reader
    }

    /// The symbol that a typed character stands for.
    pub fn symbol(&self, typed: char) -> Option<Symbol> {
        let is_meant =
            |&known: &char| known == typed || (self.ignores_case && is_same_letter(known, typed));
        let index = self.symbols.iter().position(is_meant)?;
        Some(index as Symbol)
    }

    pub fn read(&self, text: &str, budget: &Budget) -> Result<Board> {
        let text = text.trim();
        if text.is_empty() {
            let message = "the board is empty; write its cells, or its length";
            return Err(Error::input(message));
        }
        budget.check_room(text.len() as u64, PURPOSE)?;
        if let Some(board) = self.read_plain(text) {
            return Ok(board);
        }
        if self.is_length(text) {
            return Ok(Board::filled(EMPTY, parse_heap(text)?));
        }
        self.read_with_repetition(text, budget)
    }

    /// The board, if each byte of `text` is a symbol. Judges' inputs are megabytes of such boards,
    /// so neither pass has a branch.
    fn read_plain(&self, text: &str) -> Option<Board> {
        let look_up = |byte: u8| self.by_byte[usize::from(byte)];
        let cells: Vec<Symbol> = text.bytes().map(look_up).collect();
        let all_bits = cells.iter().fold(0, |bits, cell| bits | cell);
        if all_bits == NOT_A_SYMBOL {
            return None;
        }
        Some(Board::written_out(cells))
    }

    /// Whether `text` is meant as a number. In a game with a digit among its symbols, nothing is.
    pub fn is_length(&self, text: &str) -> bool {
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        looks_numeric(unsigned) && !self.symbols.iter().any(char::is_ascii_digit)
    }

    fn read_with_repetition(&self, text: &str, budget: &Budget) -> Result<Board> {
        let read_cell = |typed: char, cells_before: u64| {
            let symbol = self.symbol(typed);
            symbol.ok_or_else(|| self.unknown_symbol(typed, cells_before + 1))
        };
        expand(text, MAX_RUNS, budget, read_cell).map_err(|fault| match fault {
            ExpansionFault::Malformed(fault) => Error::pointing(fault.message, text, fault.at),
            ExpansionFault::TooManyRuns => Error::too_large(format!(
                "the board is too large: it has more than the limit of {MAX_RUNS} runs of cells"
            )),
            ExpansionFault::Stopped(error) => error,
        })
    }

    /// The message for a character that is no symbol, in cell number `cell`.
    fn unknown_symbol(&self, typed: char, cell: u64) -> String {
        let quote = |symbol: &char| format!("`{symbol}`");
        let known: Vec<String> = self.symbols.iter().map(quote).collect();
        let mut message = format!(
            "cell {cell}: `{}` is not a symbol of this game, which has {}",
            typed.escape_debug(),
            known.join(" ")
        );
        if typed == ',' {
            message.push_str("; use spaces between the parts of a sum");
        }
        message
    }
}

fn is_same_letter(a: char, b: char) -> bool {
    a.to_lowercase().eq(b.to_lowercase())
}
