//! A rule file for strips or grids, in words.
//!
//! A move that fills a run of cells is spelt out. Any other is quoted, as are the patterns, and a
//! key says what each sign in the quotations means.

use grundy::blueprint::CellRules;
use grundy::{Game, PlayedOn, parse_number};
use indexmap::IndexSet;

use super::rules::Sentences;
use crate::text::{listed, shortened};

/// The most characters that are shown of a pattern: as many as it may have cells.
const PATTERN_CHARS: usize = 256;

/// The most patterns in one sentence, and the most repeats that the key explains.
const MOST_LISTED: usize = 24;

/// The characters of a pattern that do not stand for one cell with that symbol.
const SIGNS: &str = "?|/(){}…";

pub(super) fn sentences(game: &Game, rules: &CellRules) -> Sentences {
    let is_grid = game.played_on() == PlayedOn::Grids;
    let (board, boards) = match (is_grid, game.is_ring()) {
        (true, _) => ("grid", "grids of cells"),
        (false, false) => ("strip", "strips of cells"),
        (false, true) => (
            "strip",
            "strips of cells whose two ends are joined in a ring",
        ),
    };

    let mut quotations: Vec<&String> = Vec::new();
    let mut moves = Vec::new();
    for [before, after] in &rules.moves {
        moves.push(filling(before, after, rules.empty).unwrap_or_else(|| {
            quotations.extend([before, after]);
            format!("Turn {} into {}.", quoted(before), quoted(after))
        }));
    }
    let quotes_a_range = quotations.iter().any(|side| side.contains(','));
    quotations.extend(rules.forbid.iter().chain(&rules.win).chain(&rules.dead));

    let mut remarks = Vec::new();
    if !rules.forbid.is_empty() {
        let patterns = any_of(&rules.forbid);
        remarks.push(format!(
            "No move may leave {patterns} anywhere on the {board}."
        ));
    }
    if !rules.dead.is_empty() {
        let patterns = any_of(&rules.dead);
        remarks.push(format!(
            "Once a {board} holds {patterns}, no more moves are made on it. Any others play on."
        ));
    }
    if !rules.win.is_empty() {
        let result = if game.is_misere() { "loses" } else { "wins" };
        let patterns = any_of(&rules.win);
        remarks.push(format!(
            "Whoever makes {patterns} {result} the whole game at once."
        ));
    }
    remarks.extend(directions(rules, is_grid));
    remarks.extend(key(&quotations, game));
    if quotes_a_range {
        remarks.push("Each range stands for the same count on both sides of its move.".to_owned());
    }
    Sentences {
        setting: format!(
            "It is played on {boards}. An empty cell is `{}`.",
            rules.empty
        ),
        moves,
        remarks,
    }
}

/// Equal cells side by side.
struct Run {
    symbol: char,
    /// How many, as in `2 to 5`.
    count: String,
}

impl Run {
    /// The run that `pattern` is, if it is one such as `XXX`, `X{3}` or `X{2,5}`.
    fn of(pattern: &str) -> Option<Self> {
        let symbol = pattern
            .chars()
            .next()
            .filter(|&first| !SIGNS.contains(first))?;
        let count = if pattern.chars().all(|cell| cell == symbol) {
            pattern.chars().count().to_string()
        } else {
            let braces = pattern.strip_prefix(symbol)?;
            repeat_count(braces.strip_prefix('{')?.strip_suffix('}')?)?
        };
        Some(Self { symbol, count })
    }
}

/// What stands between the braces of a repeat or a range, in words.
fn repeat_count(inside: &str) -> Option<String> {
    let Some((least, most)) = inside.split_once(',') else {
        return Some(parse_number(inside).ok()?.to_string());
    };
    let least = parse_number(least).ok()?;
    if most.trim().is_empty() {
        return Some(format!("{least} or more"));
    }
    Some(format!("{least} to {}", parse_number(most).ok()?))
}

/// The sentence for a move that turns one run into another.
fn filling(before: &str, after: &str, empty: char) -> Option<String> {
    let (Run { symbol: old, count }, new) = (Run::of(before)?, Run::of(after)?.symbol);
    // A move must change a cell, so a count of 0 would mislead.
    if count.starts_with('0') {
        return None;
    }
    Some(match (old == empty, count == "1") {
        (true, true) => format!("Put `{new}` on an empty cell."),
        (true, false) => format!("Put `{new}` on each of {count} empty cells side by side."),
        (false, true) => format!("Turn one `{old}` into `{new}`."),
        (false, false) => format!("Turn each of {count} `{old}` side by side into `{new}`."),
    })
}

fn quoted(pattern: &str) -> String {
    format!("`{}`", shortened(pattern, PATTERN_CHARS))
}

fn any_of(patterns: &[String]) -> String {
    let shown = patterns.iter().take(MOST_LISTED);
    let mut words: Vec<String> = shown.map(|pattern| quoted(pattern)).collect();
    if patterns.len() > MOST_LISTED {
        words.push("one of the list's other patterns".to_owned());
    }
    listed(&words, "or")
}

/// In which directions the moves and patterns count. `None` where that can make no difference.
fn directions(rules: &CellRules, is_grid: bool) -> Option<String> {
    let patterns = rules.forbid.iter().chain(&rules.win).chain(&rules.dead);
    let all = rules.moves.iter().flatten().chain(patterns);
    let is_one_cell = |pattern: &String| pattern.chars().count() == 1;
    if all.clone().all(is_one_cell) {
        return None;
    }
    let are_runs = all.clone().all(|pattern| Run::of(pattern).is_some());
    if !is_grid {
        return match (are_runs, rules.mirror) {
            (true, _) => None,
            (false, true) => Some("Each move and pattern also counts from right to left.".into()),
            (false, false) => Some("Moves and patterns read from left to right only.".into()),
        };
    }
    let has_blocks = all.clone().any(|pattern| pattern.contains('/'));
    if has_blocks {
        return Some(directions_of_blocks(rules));
    }
    let lines = match (rules.turn, rules.diagonal) {
        (true, true) => "along any row, column or diagonal",
        (true, false) => "along any row or column",
        (false, true) => "along any row or diagonal",
        (false, false) => "along rows only",
    };
    let reading = match (rules.turn, rules.mirror, rules.diagonal) {
        _ if are_runs => "",
        (true, _, _) => ", in either direction",
        (false, true, false) => ", in either direction",
        (false, true, true) => ": a row in either direction, and a diagonal downwards",
        (false, false, false) => ", from left to right",
        (false, false, true) => ": a row from left to right, and a diagonal downwards",
    };
    Some(format!("Moves and patterns count {lines}{reading}."))
}

/// The same, where some move or pattern has several rows.
fn directions_of_blocks(rules: &CellRules) -> String {
    let as_a_whole = match (rules.turn, rules.mirror) {
        (true, true) => "Each move and pattern also counts in every quarter turn and mirror image.",
        (true, false) => "Each move and pattern also counts in every quarter turn.",
        (false, true) => "Each move and pattern also counts reflected from left to right.",
        (false, false) => "Moves and patterns are never turned or reflected.",
    };
    let on_diagonals = match (rules.diagonal, rules.turn) {
        (false, _) => "",
        (true, true) => " One of a single row counts along any diagonal too.",
        (true, false) => " One of a single row counts down any diagonal too.",
    };
    format!("{as_a_whole}{on_diagonals}")
}

/// What the signs in the `quotations` mean. `None` if they have none.
fn key(quotations: &[&String], game: &Game) -> Option<String> {
    let edge = match (game.played_on(), game.is_ring()) {
        (PlayedOn::Grids, _) => "`|` is a cell off the grid",
        (_, true) => "`|` is an end of the strip, and so matches nowhere on a ring",
        (_, false) => "`|` is an end of the strip",
    };
    let signs = [
        ('?', "`?` is any cell, which a move leaves as it is"),
        ('|', edge),
        (
            '/',
            "`/` starts the next row, and rows line up at their left",
        ),
        ('…', "`…` is three dots"),
        ('(', "brackets group cells"),
    ];
    let mut meanings = IndexSet::new();
    for (sign, meaning) in signs {
        if quotations.iter().any(|pattern| pattern.contains(sign)) {
            meanings.insert(meaning.to_owned());
        }
    }
    let after_braces = quotations
        .iter()
        .flat_map(|pattern| pattern.split('{').skip(1));
    for inside in after_braces.filter_map(|rest| rest.split('}').next()) {
        if let Some(count) = repeat_count(inside).filter(|_| meanings.len() < MOST_LISTED) {
            meanings.insert(format!(
                "`{{{inside}}}` is {count} of what stands before it"
            ));
        }
    }
    if meanings.is_empty() {
        return None;
    }
    Some(format!("Here {}.", Vec::from_iter(meanings).join("; ")))
}
