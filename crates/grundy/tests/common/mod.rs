//! An oracle that searches whole positions, straight from the definitions, and never splits one.

use std::collections::{BTreeMap, HashMap, HashSet};

use grundy::{Game, Move};

/// A rule file whose empty cell is `.`, with no repetitions.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub moves: Vec<(String, String)>,
    pub forbid: Vec<String>,
    pub win: Vec<String>,
    pub mirror: bool,
    pub ring: bool,
}

impl Rules {
    pub fn new(moves: &[(&str, &str)], forbid: &[&str], win: &[&str]) -> Self {
        let owned =
            |patterns: &[&str]| patterns.iter().map(|&pattern| pattern.to_owned()).collect();
        Self {
            moves: moves
                .iter()
                .map(|&(old, new)| (old.into(), new.into()))
                .collect(),
            forbid: owned(forbid),
            win: owned(win),
            ..Self::default()
        }
    }

    /// Rules with every feature. Most moves fill empty cells, so that play usually ends.
    pub fn random(rng: &mut fastrand::Rng, widest: usize) -> Self {
        let pick = |rng: &mut fastrand::Rng, symbols: &str| {
            rng.choice(symbols.chars().collect::<Vec<_>>()).unwrap()
        };
        let ends =
            |rng: &mut fastrand::Rng| [0, 1].map(|_| if rng.u8(..10) == 0 { "|" } else { "" });
        let rewrite = |rng: &mut fastrand::Rng| {
            let (old, [left, right]) = (
                (0..rng.usize(1..=widest))
                    .map(|_| pick(rng, "......XO?"))
                    .collect::<String>(),
                ends(rng),
            );
            let new: String = old
                .chars()
                .map(|c| {
                    if c == '?' {
                        c
                    } else {
                        pick(
                            rng,
                            &if c == '.' {
                                "XXXO.".into()
                            } else {
                                format!("{c}{c}{c}{c}O.")
                            },
                        )
                    }
                })
                .collect();
            (old != new).then(|| (format!("{left}{old}{right}"), format!("{left}{new}{right}")))
        };
        let patterns = |rng: &mut fastrand::Rng| -> Vec<String> {
            let pattern = |rng: &mut fastrand::Rng| {
                let (cells, [left, right]) = (
                    (1..rng.usize(2..=widest + 1))
                        .map(|_| pick(rng, "XXXOO?."))
                        .collect::<String>(),
                    ends(rng),
                );
                format!("{left}{}{cells}{right}", pick(rng, "XO"))
            };
            (0..rng.usize(..3)).map(|_| pattern(rng)).collect()
        };
        let count = rng.usize(1..4);
        let moves = std::iter::repeat_with(|| rewrite(rng))
            .flatten()
            .take(count)
            .collect();
        let (forbid, win) = (
            patterns(rng),
            if rng.bool() {
                patterns(rng)
            } else {
                Vec::new()
            },
        );
        Self {
            moves,
            forbid,
            win,
            mirror: rng.bool(),
            ring: rng.u8(..3) == 0,
        }
    }

    pub fn game(&self) -> Game {
        let moves: Vec<String> = self
            .moves
            .iter()
            .map(|(old, new)| format!("{old} -> {new}"))
            .collect();
        let game = Game::from_rules(&format!(
            "moves = {moves:?}\nforbid = {:?}\nwin = {:?}\nmirror = {}",
            self.forbid, self.win, self.mirror
        ))
        .unwrap();
        if self.ring {
            game.ring().unwrap()
        } else {
            game
        }
    }

    /// A board of the game's symbols with no forbidden pattern, on which about one cell in `sparsity` is marked.
    pub fn random_board(
        &self,
        rng: &mut fastrand::Rng,
        len: usize,
        sparsity: usize,
    ) -> Option<String> {
        let all: String = self
            .moves
            .iter()
            .flat_map(|(old, new)| [old, new])
            .chain(&self.forbid)
            .chain(&self.win)
            .cloned()
            .collect();
        let marks: Vec<char> = "XO".chars().filter(|&mark| all.contains(mark)).collect();
        let board = |rng: &mut fastrand::Rng| {
            (0..len)
                .map(|_| {
                    *rng.choice(&marks)
                        .filter(|_| rng.usize(..sparsity) == 0)
                        .unwrap_or(&'.')
                })
                .collect::<String>()
        };
        (0..20)
            .map(|_| board(rng))
            .find(|board| !self.holds(board, &self.forbid))
    }

    fn both_ways(&self, text: &str) -> impl Iterator<Item = Vec<u8>> {
        [text.bytes().collect(), text.bytes().rev().collect()]
            .into_iter()
            .take(1 + usize::from(self.mirror))
    }

    /// The first cell, from 0, of each place where `pattern` stands.
    fn starts(&self, board: &str, pattern: &[u8]) -> Vec<usize> {
        let (left, right, board) = (
            pattern[0] == b'|',
            pattern.ends_with(b"|"),
            board.as_bytes(),
        );
        let cells = &pattern[usize::from(left)..pattern.len() - usize::from(right)];
        let fits = |&at: &usize| match self.ring {
            true => !left && !right && cells.len() <= board.len(),
            false => {
                at + cells.len() <= board.len()
                    && (!left || at == 0)
                    && (!right || at + cells.len() == board.len())
            }
        };
        (0..board.len())
            .filter(fits)
            .filter(|at| {
                (*at..)
                    .zip(cells)
                    .all(|(k, &c)| c == b'?' || c == board[k % board.len()])
            })
            .collect()
    }

    pub fn holds(&self, board: &str, patterns: &[String]) -> bool {
        patterns
            .iter()
            .flat_map(|pattern| self.both_ways(pattern))
            .any(|pattern| !self.starts(board, &pattern).is_empty())
    }

    /// Each legal move, with the position after it.
    pub fn options(&self, parts: &[String]) -> BTreeMap<Move, Vec<String>> {
        let mut options = BTreeMap::new();
        for (index, board) in parts.iter().enumerate() {
            for (old, new) in self
                .moves
                .iter()
                .flat_map(|(old, new)| self.both_ways(old).zip(self.both_ways(new)))
            {
                for at in self.starts(board, &old) {
                    let (mut cells, mut writes) = (board.clone().into_bytes(), String::new());
                    for (k, &c) in (at..).zip(new.iter().filter(|&&c| c != b'|')) {
                        let cell = &mut cells[k % board.len()];
                        *cell = if c == b'?' { *cell } else { c };
                        writes.push((*cell).into());
                    }
                    let mut after = parts.to_vec();
                    after[index] = String::from_utf8(cells).unwrap();
                    if !self.holds(&after[index], &self.forbid) {
                        options.insert(Move::strip(index + 1, at as u64 + 1, writes), after);
                    }
                }
            }
        }
        options
    }

    pub fn is_over(&self, parts: &[String]) -> bool {
        parts.iter().any(|board| self.holds(board, &self.win))
    }

    pub fn is_hot(&self, parts: &[String]) -> bool {
        !self.win.is_empty()
            && self
                .options(parts)
                .values()
                .any(|after| self.is_over(after))
    }
}

/// Play that never hands over an immediate win can go on for ever.
#[derive(Debug)]
pub struct Loop;

pub struct Oracle {
    pub rules: Rules,
    values: HashMap<Vec<String>, Option<u64>>,
    path: HashSet<Vec<String>>,
}

impl Oracle {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            values: HashMap::new(),
            path: HashSet::new(),
        }
    }

    pub fn value(&mut self, parts: &[String]) -> Result<Option<u64>, Loop> {
        if let Some(&value) = self.values.get(parts) {
            return Ok(value);
        } else if self.rules.is_over(parts) || self.rules.is_hot(parts) {
            self.values.insert(parts.to_vec(), None);
            return Ok(None);
        } else if !self.path.insert(parts.to_vec()) {
            return Err(Loop);
        }
        let seen: Result<HashSet<_>, Loop> = self
            .rules
            .options(parts)
            .values()
            .map(|after| self.value(after))
            .collect();
        self.path.remove(parts);
        let value = seen.map(|seen| (0..).find(|&value| !seen.contains(&Some(value))))?;
        self.values.insert(parts.to_vec(), value);
        Ok(value)
    }

    /// The value, and every winning move.
    pub fn solve(&mut self, parts: &[String]) -> Result<(Option<u64>, Vec<Move>), Loop> {
        let mut winning = Vec::new();
        for (m, after) in self.rules.options(parts) {
            if !self.rules.is_over(parts)
                && (self.rules.is_over(&after) || self.value(&after)? == Some(0))
            {
                winning.push(m);
            }
        }
        Ok((self.value(parts)?, winning))
    }
}
