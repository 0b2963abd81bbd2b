//! Rules that can be played, but are probably not what their author meant.
//!
//! Any character may be a symbol, so a slip such as `xxx` for `XXX` states another game without
//! being an error. Each of these doubts can also be unfounded: a wall that only boards hold is a
//! symbol that no move mentions.

use super::rules::StripRules;
use super::symbols::{EMPTY, Symbol, SymbolSet};
use crate::base::excerpt;

/// Characters that are typed for each other. Those written as escapes are Cyrillic.
const LOOKALIKES: [&str; 3] = ["0Oo\u{41e}\u{43e}", "1lI", "Xx×\u{425}\u{445}"];

/// What people write for an empty cell.
const BLANKS: &str = "._-·";

/// Winning patterns are compared with forbidden ones only if there are at most this many pairs,
/// since one pair of wide patterns takes thousands of steps.
const MOST_PAIRS_COMPARED: usize = 10_000;

/// A warning for each likely slip in `rules`. `states_empty` is whether their file has that key.
pub(super) fn doubts(rules: &StripRules, states_empty: bool) -> Vec<String> {
    let usage = SymbolUsage::of(rules);
    let mut doubts = Vec::new();
    if states_empty && !usage.is_in_moves(EMPTY) {
        let empty = rules.letter(EMPTY);
        doubts.push(format!(
            "`empty` is `{empty}`, which no move mentions; write the moves with `{empty}` for an \
             empty cell"
        ));
    }
    for symbol in usage.symbols().filter(|&symbol| symbol != EMPTY) {
        doubts.extend(usage.doubt_about(symbol));
    }
    doubts.extend(forbidden_win(rules));
    doubts
}

/// Which symbols the moves of a game need and make.
struct SymbolUsage<'a> {
    rules: &'a StripRules,
    needed: SymbolSet,
    written: SymbolSet,
}

impl<'a> SymbolUsage<'a> {
    fn of(rules: &'a StripRules) -> Self {
        let mut needed = SymbolSet::NONE;
        let mut written = SymbolSet::NONE;
        for rewrite in &rules.rewrites {
            for &set in rewrite.pattern.iter().filter(|set| set.is_single()) {
                needed |= set;
            }
            for &symbol in rewrite.writes.iter().flatten() {
                written |= SymbolSet::only(symbol);
            }
        }
        Self {
            rules,
            needed,
            written,
        }
    }

    fn symbols(&self) -> impl Iterator<Item = Symbol> {
        0..self.rules.symbols.len() as Symbol
    }

    fn is_in_moves(&self, symbol: Symbol) -> bool {
        (self.needed | self.written).contains(symbol)
    }

    /// The doubt about a symbol other than the empty cell, if there is one.
    fn doubt_about(&self, symbol: Symbol) -> Option<String> {
        if self.written.contains(symbol) {
            return None;
        }
        let letter = self.rules.letter(symbol);
        if self.needed.contains(symbol) {
            let twin = self.twin(letter, |other| self.written.contains(other))?;
            return Some(format!(
                "a move needs `{letter}`, which no move writes; did you mean `{twin}`?"
            ));
        }
        let place = self.first_pattern_with(symbol)?;
        let mend = self.mend_for(letter);
        Some(format!(
            "{place} uses `{letter}`, which no move mentions, so it matches only boards that \
             start with that symbol on them; {mend}"
        ))
    }

    /// Such as `the winning pattern "xxx"`.
    fn first_pattern_with(&self, symbol: Symbol) -> Option<String> {
        let lists = [
            ("forbidden", &self.rules.forbid),
            ("winning", &self.rules.win),
            ("dead", &self.rules.dead),
        ];
        lists.into_iter().find_map(|(adjective, patterns)| {
            let wanted = SymbolSet::only(symbol);
            let pattern = patterns.iter().find(|pattern| pattern.contains(&wanted))?;
            let pattern = excerpt(&self.rules.spell_pattern(pattern));
            Some(format!("the {adjective} pattern \"{pattern}\""))
        })
    }

    /// What was most likely meant by a `letter` that only patterns use.
    fn mend_for(&self, letter: char) -> String {
        if let Some(twin) = self.twin(letter, |other| self.is_in_moves(other)) {
            return format!("did you mean `{twin}`?");
        }
        if BLANKS.contains(letter) {
            let empty = self.rules.letter(EMPTY);
            return format!("an empty cell is `{empty}`, and any cell is `?`");
        }
        match letter {
            '+' | '*' => format!("`{letter}` repeats nothing here: write a range, as in X{{1,}}"),
            '^' | '$' => "the end of the strip is `|`".to_owned(),
            _ => {
                let in_moves = self.symbols().filter(|&other| self.is_in_moves(other));
                let quote = |other| format!("`{}`", self.rules.letter(other));
                let known: Vec<String> = in_moves.map(quote).collect();
                format!("unless it is an obstacle, use one of {}", known.join(" "))
            }
        }
    }

    /// Another of the game's letters that `letter` may be a slip for, among the symbols that
    /// `is_eligible` accepts.
    fn twin(&self, letter: char, is_eligible: impl Fn(Symbol) -> bool) -> Option<char> {
        let eligible = self.symbols().filter(|&other| is_eligible(other));
        let mut letters = eligible.map(|other| self.rules.letter(other));
        letters.find(|&other| other != letter && look_alike(letter, other))
    }
}

fn look_alike(a: char, b: char) -> bool {
    let has_both = |group: &&str| group.contains(a) && group.contains(b);
    a.to_lowercase().eq(b.to_lowercase()) || LOOKALIKES.iter().any(has_both)
}

/// The doubt about the first winning pattern that no legal move can make.
fn forbidden_win(rules: &StripRules) -> Option<String> {
    if rules.win.len() * rules.forbid.len() > MOST_PAIRS_COMPARED {
        return None;
    }
    rules.win.iter().find_map(|win| {
        let forbidden = rules.forbid.iter().find(|part| implies(win, part))?;
        Some(format!(
            "the winning pattern \"{}\" holds the forbidden \"{}\", so no move can make it",
            excerpt(&rules.spell_pattern(win)),
            excerpt(&rules.spell_pattern(forbidden))
        ))
    })
}

/// Whether any cells that match `whole` hold a match of `part`.
fn implies(whole: &[SymbolSet], part: &[SymbolSet]) -> bool {
    let is_within_part = |window: &[SymbolSet]| {
        let mut pairs = window.iter().zip(part);
        pairs.all(|(narrow, &wide)| narrow.is_within(wide))
    };
    whole.windows(part.len()).any(is_within_part)
}
