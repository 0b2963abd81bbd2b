//! Random rule files and boards, for the tests.

use fastrand::Rng;

use crate::base::Budget;
use crate::rules::Ruleset;
use crate::rules::strips::{Board, RuleFile, StripRuleset};

/// The cells of which moves and patterns are drawn. One that is written more often is more likely.
const CELLS: &str = "...XXOO?";

const RANGES: [&str; 5] = ["{0,}", "{1,}", "{0,2}", "{1,2}", "{2,4}"];

/// What a random game has beside plain moves, and forbidden and winning patterns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Features {
    pub ranges: bool,
    pub dead: bool,
    pub rings: bool,
}

/// A rule file's text, and its game.
pub(super) struct RandomGame {
    pub text: String,
    pub ruleset: StripRuleset,
}

impl RandomGame {
    /// `None` if the file is unsound.
    pub fn new(rng: &mut Rng, features: Features) -> Option<Self> {
        let move_count = rng.usize(1..=3);
        let moves = (0..move_count).map(|_| random_move(rng, features));
        let moves: Vec<String> = moves.collect();
        let forbid = random_patterns(rng, features, 2);
        let win = random_patterns(rng, features, 1);
        let dead = random_patterns(rng, features, if features.dead { 2 } else { 0 });
        let mirror = rng.bool();
        let text = format!(
            "moves={moves:?}\nforbid={forbid:?}\nwin={win:?}\ndead={dead:?}\nmirror={mirror}"
        );
        let mut ruleset = RuleFile::parse(&text).ok()?.ruleset;
        if features.rings {
            ruleset = ruleset.on_rings();
        }
        Some(Self { text, ruleset })
    }

    /// A legal board, grown a cell at a time. It is shorter than `len` if it comes to a dead end.
    /// Unless it `may_be_hot`, it has a value.
    pub fn board(&self, rng: &mut Rng, len: usize, may_be_hot: bool) -> Option<Board> {
        let budget = Budget::default();
        let symbols: String = self.ruleset.rules.symbols.iter().collect();
        let choices = symbols + &".".repeat(rng.usize(..4));
        let mut text = String::new();
        let mut board = None;
        for _ in 0..2 * len {
            let longer = text.clone() + &cells(rng, 1, &choices);
            if text.len() < len
                && let Ok(read) = self.ruleset.parse(&longer, &budget)
                && (may_be_hot || self.ruleset.strip(&read).has_value(&budget) == Ok(true))
            {
                text = longer;
                board = Some(read);
            }
        }
        board
    }
}

fn cells(rng: &mut Rng, len: usize, from: &str) -> String {
    let cell = |_| char::from(rng.choice(from.bytes()).unwrap());
    (0..len).map(cell).collect()
}

/// The start and the end of a move or a pattern, which now and then is that of the strip.
fn ends(rng: &mut Rng) -> [&'static str; 2] {
    [(); 2].map(|()| if rng.u8(..12) == 0 { "|" } else { "" })
}

/// Now and then gives a range to one cell of `texts`, which are equally long.
fn add_range(rng: &mut Rng, features: Features, texts: &mut [&mut String]) {
    if !features.ranges || rng.bool() {
        return;
    }
    let place = rng.usize(1..=texts[0].len());
    let range = rng.choice(RANGES).unwrap();
    for text in texts {
        text.insert_str(place, range);
    }
}

fn random_move(rng: &mut Rng, features: Features) -> String {
    let width = rng.usize(1..=3);
    let mut old = cells(rng, width, CELLS);
    let rewritten = |cell| match cell {
        '.' => cells(rng, 1, "XXXOO."),
        'X' => cells(rng, 1, "XXXOO."),
        'O' => cells(rng, 1, "OOOOOX."),
        _ => "?".to_owned(),
    };
    let mut new: String = old.chars().map(rewritten).collect();
    if new == old {
        return random_move(rng, features);
    }
    add_range(rng, features, &mut [&mut old, &mut new]);
    let [left, right] = ends(rng);
    format!("{left}{old}{right} -> {left}{new}{right}")
}

fn random_patterns(rng: &mut Rng, features: Features, most: usize) -> Vec<String> {
    let count = rng.usize(..=most);
    let pattern = |_| {
        let mark = cells(rng, 1, "XO");
        let width = rng.usize(1..=3);
        let mut rest = cells(rng, width, CELLS);
        add_range(rng, features, &mut [&mut rest]);
        let [left, right] = ends(rng);
        if rng.bool() {
            format!("{left}{mark}{rest}{right}")
        } else {
            format!("{left}{rest}{mark}{right}")
        }
    };
    (0..count).map(pattern).collect()
}
