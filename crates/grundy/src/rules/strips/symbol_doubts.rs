//! Symbols that are probably slips, in the rules of a strip or a grid.
//!
//! Any character may be a symbol, so a slip such as `xxx` for `XXX` states another game without
//! being an error. Each of these doubts can also be unfounded: a wall that only boards hold is a
//! symbol that no move mentions.

use super::symbols::{EMPTY, Symbol, SymbolSet};
use crate::rules::doubt::{Doubt, PatternList};

/// Characters that are typed for each other. Those written as escapes are Cyrillic.
const LOOKALIKES: [&str; 3] = ["0Oo\u{41e}\u{43e}", "1lI", "Xx×\u{425}\u{445}"];

/// What people write for an empty cell.
const BLANKS: &str = "._-·";

/// Which symbols the moves of a game need and make, and which its patterns use.
pub(in crate::rules) struct SymbolUsage<'a> {
    letters: &'a [char],
    /// What `|` is called.
    edge: &'static str,
    needed: SymbolSet,
    written: SymbolSet,
    /// For each symbol, the first pattern that uses it, with its list.
    first_patterns: Vec<Option<(PatternList, String)>>,
}

impl<'a> SymbolUsage<'a> {
    /// That of a game with these `letters`, before any move or pattern has been noted. `edge`
    /// is what `|` is called in it.
    pub fn new(letters: &'a [char], edge: &'static str) -> Self {
        Self {
            letters,
            edge,
            needed: SymbolSet::NONE,
            written: SymbolSet::NONE,
            first_patterns: vec![None; letters.len()],
        }
    }

    /// Notes a cell of a move: what it `matches`, and what the move `writes` there.
    pub fn note_move(&mut self, matches: SymbolSet, writes: Option<Symbol>) {
        if matches.is_single() {
            self.needed |= matches;
        }
        if let Some(symbol) = writes {
            self.written |= SymbolSet::only(symbol);
        }
    }

    /// Notes what a cell of a pattern `matches`. `text` gives the pattern, which is in `list`.
    pub fn note_pattern(
        &mut self,
        matches: SymbolSet,
        list: PatternList,
        text: impl Fn() -> String,
    ) {
        let first = self.first_patterns.get_mut(usize::from(matches.lowest()));
        if let Some(first) = first.filter(|_| matches.is_single()) {
            first.get_or_insert_with(|| (list, text()));
        }
    }

    /// A warning for each likely slip. `states_empty` is whether the file has that key.
    pub fn doubts(&self, states_empty: bool) -> Vec<Doubt> {
        let mut doubts = Vec::new();
        if states_empty && !self.is_in_moves(EMPTY) {
            let empty = self.letter(EMPTY);
            let message = format!(
                "`empty` is `{empty}`, which no move mentions; write the moves with `{empty}` for \
                 an empty cell"
            );
            doubts.push(Doubt::new("empty", empty, message));
        }
        for symbol in self.symbols().filter(|&symbol| symbol != EMPTY) {
            doubts.extend(self.doubt_about(symbol));
        }
        doubts
    }

    fn letter(&self, symbol: Symbol) -> char {
        self.letters[usize::from(symbol)]
    }

    fn symbols(&self) -> impl Iterator<Item = Symbol> {
        0..self.letters.len() as Symbol
    }

    fn is_in_moves(&self, symbol: Symbol) -> bool {
        (self.needed | self.written).contains(symbol)
    }

    /// The doubt about a symbol other than the empty cell, if there is one.
    fn doubt_about(&self, symbol: Symbol) -> Option<Doubt> {
        if self.written.contains(symbol) {
            return None;
        }
        let letter = self.letter(symbol);
        if self.needed.contains(symbol) {
            let twin = self.twin(letter, |other| self.written.contains(other))?;
            let message =
                format!("a move needs `{letter}`, which no move writes; did you mean `{twin}`?");
            return Some(Doubt::new("moves", letter, message));
        }
        let (list, pattern) = self.first_patterns[usize::from(symbol)].as_ref()?;
        let mend = self.mend_for(letter);
        let message = format!(
            "the {} pattern \"{pattern}\" uses `{letter}`, which no move mentions, so it matches \
             only boards that start with that symbol on them; {mend}",
            list.adjective
        );
        Some(Doubt::new(list.key, letter, message))
    }

    /// What was most likely meant by a `letter` that only patterns use.
    fn mend_for(&self, letter: char) -> String {
        if let Some(twin) = self.twin(letter, |other| self.is_in_moves(other)) {
            return format!("did you mean `{twin}`?");
        }
        if BLANKS.contains(letter) {
            let empty = self.letter(EMPTY);
            return format!("an empty cell is `{empty}`, and any cell is `?`");
        }
        match letter {
            '+' | '*' => format!("`{letter}` repeats nothing here: write a range, as in X{{1,}}"),
            '^' | '$' => format!("{} is `|`", self.edge),
            _ => {
                let in_moves = self.symbols().filter(|&other| self.is_in_moves(other));
                let quote = |other| format!("`{}`", self.letter(other));
                let known: Vec<String> = in_moves.map(quote).collect();
                format!("unless it is an obstacle, use one of {}", known.join(" "))
            }
        }
    }

    /// Another of the game's letters that `letter` may be a slip for, among the symbols that
    /// `is_eligible` accepts.
    fn twin(&self, letter: char, is_eligible: impl Fn(Symbol) -> bool) -> Option<char> {
        let eligible = self.symbols().filter(|&other| is_eligible(other));
        let mut letters = eligible.map(|other| self.letter(other));
        letters.find(|&other| other != letter && look_alike(letter, other))
    }
}

fn look_alike(a: char, b: char) -> bool {
    let has_both = |group: &&str| group.contains(a) && group.contains(b);
    a.to_lowercase().eq(b.to_lowercase()) || LOOKALIKES.iter().any(has_both)
}
