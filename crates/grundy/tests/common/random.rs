//! Random rules and boards.
//!
//! The tests fix their seeds and count what they cover, so the order of the draws here matters. A
//! symbol is drawn from a string, and one that is written there more often is more likely.

use fastrand::Rng;

use super::cell_pattern::{ANY_CELL, END};
use super::rules::{Rewrite, Rules};

/// The cells that a move looks for. Most are empty.
const OLD_CELLS: &str = "......XO?";

/// What a move writes on an empty cell. It mostly fills it, so that play usually ends.
const NEW_CELLS: &str = "XXXO.";

/// The cells of a forbidden or a winning pattern, after the first.
const PATTERN_CELLS: &str = "XXXOO?.";

/// A pattern starts with a mark, so that it does not stand on an empty board.
const MARKS: &str = "XO";

/// One side of a pattern in this many is tied to an end of the strip.
const END_ODDS: u8 = 10;

/// One game in this many is played on rings.
const RING_ODDS: u8 = 3;

/// The most moves, and the most patterns in a list. More would leave few boards to play on.
const MAX_MOVES: usize = 3;
const MAX_PATTERNS: usize = 2;

/// The boards that are drawn in search of one with no forbidden pattern. There may be none.
const BOARDS_TRIED: usize = 20;

impl Rules {
    /// Rules with every feature, whose moves rewrite at most `widest` cells.
    pub fn random(rng: &mut Rng, widest: usize) -> Self {
        let move_count = rng.usize(1..=MAX_MOVES);
        let moves = (0..move_count).map(|_| rewrite(rng, widest)).collect();
        let forbid = patterns(rng, widest);
        let win = if rng.bool() {
            patterns(rng, widest)
        } else {
            Vec::new()
        };
        let mirror = rng.bool();
        let ring = rng.u8(..RING_ODDS) == 0;
        Self {
            moves,
            forbid,
            win,
            dead: Vec::new(),
            mirror,
            ring,
        }
    }

    /// A board of the game's symbols with no forbidden pattern, on which about one cell in
    /// `sparsity` is marked. `None` if none turns up.
    pub fn random_board(&self, rng: &mut Rng, len: usize, sparsity: usize) -> Option<String> {
        let marks: Vec<char> = MARKS.chars().filter(|&mark| self.uses(mark)).collect();
        for _ in 0..BOARDS_TRIED {
            let board: String = (0..len).map(|_| cell(rng, &marks, sparsity)).collect();
            if !self.holds(&board, &self.forbid) {
                return Some(board);
            }
        }
        None
    }

    /// Whether the rules mention `mark`. Otherwise it is no symbol of the game.
    fn uses(&self, mark: char) -> bool {
        let sides = self
            .moves
            .iter()
            .flat_map(|Rewrite { old, new }| [old, new]);
        let mut texts = sides.chain(&self.forbid).chain(&self.win).chain(&self.dead);
        texts.any(|text| text.contains(mark))
    }
}

/// A cell of a board: one of `marks` once in `sparsity`, and otherwise empty.
fn cell(rng: &mut Rng, marks: &[char], sparsity: usize) -> char {
    if let Some(&mark) = rng.choice(marks)
        && rng.usize(..sparsity) == 0
    {
        return mark;
    }
    '.'
}

/// A move that changes something.
fn rewrite(rng: &mut Rng, widest: usize) -> Rewrite {
    loop {
        let width = rng.usize(1..=widest);
        let old: String = (0..width).map(|_| pick(rng, OLD_CELLS)).collect();
        let left = maybe_end(rng);
        let right = maybe_end(rng);
        let new: String = old.chars().map(|cell| rewritten(rng, cell)).collect();
        if old != new {
            return Rewrite {
                old: format!("{left}{old}{right}"),
                new: format!("{left}{new}{right}"),
            };
        }
    }
}

/// What a move writes on `cell`. A mark mostly stays.
fn rewritten(rng: &mut Rng, cell: char) -> char {
    match cell {
        ANY_CELL => ANY_CELL,
        '.' => pick(rng, NEW_CELLS),
        mark => pick(rng, &format!("{mark}{mark}{mark}{mark}O.")),
    }
}

fn patterns(rng: &mut Rng, widest: usize) -> Vec<String> {
    let count = rng.usize(..=MAX_PATTERNS);
    (0..count).map(|_| pattern(rng, widest)).collect()
}

/// A mark, and from one to `widest` cells after it.
fn pattern(rng: &mut Rng, widest: usize) -> String {
    let width = rng.usize(2..=widest + 1);
    let later_cells: String = (1..width).map(|_| pick(rng, PATTERN_CELLS)).collect();
    let left = maybe_end(rng);
    let right = maybe_end(rng);
    let mark = pick(rng, MARKS);
    format!("{left}{mark}{later_cells}{right}")
}

fn maybe_end(rng: &mut Rng) -> &'static str {
    if rng.u8(..END_ODDS) == 0 { END } else { "" }
}

fn pick(rng: &mut Rng, symbols: &str) -> char {
    char::from(rng.choice(symbols.bytes()).unwrap())
}
