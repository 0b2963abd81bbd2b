//! The rules of a strip game, and the legal moves that follow from them, by plain matching of text.
//!
//! A position is a list of boards, and a board is a string with one character for each cell.

use std::collections::BTreeMap;

use grundy::{Game, Move};

use super::cell_pattern::CellPattern;

/// A rule file whose empty cell is `.`, with no repetitions. Only [`Rules::game`] reads ranges.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub moves: Vec<Rewrite>,
    /// No move may leave one of these on its board.
    pub forbid: Vec<String>,
    /// Whoever makes one of these wins.
    pub win: Vec<String>,
    /// A board that holds one of these has no moves.
    pub dead: Vec<String>,
    /// Whether every move and pattern also counts from right to left.
    pub mirror: bool,
    pub ring: bool,
}

/// A move of the rules: where `old` stands, `new` may be written.
#[derive(Clone, Debug)]
pub struct Rewrite {
    pub old: String,
    pub new: String,
}

impl Rules {
    /// Rules for a strip, not mirrored. Each move is its old cells and its new ones.
    pub fn new(moves: &[(&str, &str)], forbid: &[&str], win: &[&str]) -> Self {
        let rewrite = |&(old, new): &(&str, &str)| Rewrite {
            old: old.to_owned(),
            new: new.to_owned(),
        };
        Self {
            moves: moves.iter().map(rewrite).collect(),
            forbid: forbid.iter().map(ToString::to_string).collect(),
            win: win.iter().map(ToString::to_string).collect(),
            dead: Vec::new(),
            mirror: false,
            ring: false,
        }
    }

    /// The same rules, as the library reads them from a rule file.
    pub fn game(&self) -> Game {
        let arrow = |Rewrite { old, new }: &Rewrite| format!("{old} -> {new}");
        let moves: Vec<String> = self.moves.iter().map(arrow).collect();
        let file = format!(
            "moves = {moves:?}\nforbid = {:?}\nwin = {:?}\ndead = {:?}\nmirror = {}",
            self.forbid, self.win, self.dead, self.mirror
        );
        let game = Game::from_rules(&file).unwrap();
        if self.ring {
            game.ring().unwrap()
        } else {
            game
        }
    }

    /// Whether any of `patterns` stands on `board`.
    pub fn holds(&self, board: &str, patterns: &[String]) -> bool {
        let mut readings = patterns.iter().flat_map(|text| self.readings(text));
        readings.any(|pattern| !self.starts(board, &pattern).is_empty())
    }

    /// Each legal move, with the position after it.
    pub fn options(&self, parts: &[String]) -> BTreeMap<Move, Vec<String>> {
        let mut options = BTreeMap::new();
        for (index, board) in parts.iter().enumerate() {
            for (chosen, new_board) in self.options_of_board(index + 1, board) {
                let mut after = parts.to_vec();
                after[index] = new_board;
                options.insert(chosen, after);
            }
        }
        options
    }

    /// Whether somebody has won.
    pub fn is_over(&self, parts: &[String]) -> bool {
        parts.iter().any(|board| self.holds(board, &self.win))
    }

    /// Whether some move wins at once.
    pub fn is_hot(&self, parts: &[String]) -> bool {
        if self.win.is_empty() {
            return false;
        }
        let options = self.options(parts);
        options.values().any(|after| self.is_over(after))
    }

    /// Each legal move on the board that is part number `part`, with that board after it.
    fn options_of_board(&self, part: usize, board: &str) -> BTreeMap<Move, String> {
        let mut options = BTreeMap::new();
        if self.holds(board, &self.dead) {
            return options;
        }
        for rewrite in &self.moves {
            let olds = self.readings(&rewrite.old);
            let news = self.readings(&rewrite.new);
            for (old, new) in olds.iter().zip(&news) {
                for start in self.starts(board, old) {
                    let after = new.write(board, start);
                    if !self.holds(&after, &self.forbid) {
                        let writes = new.window(&after, start);
                        options.insert(Move::strip(part, start as u64 + 1, writes), after);
                    }
                }
            }
        }
        options
    }

    /// The pattern in `text` and, if the rules are mirrored, its reverse.
    fn readings(&self, text: &str) -> Vec<CellPattern> {
        let mut readings = vec![CellPattern::new(text)];
        if self.mirror {
            let reversed: String = text.chars().rev().collect();
            readings.push(CellPattern::new(&reversed));
        }
        readings
    }

    fn starts(&self, board: &str, pattern: &CellPattern) -> Vec<usize> {
        if self.ring {
            pattern.starts_on_ring(board)
        } else {
            pattern.starts_on_strip(board)
        }
    }
}
