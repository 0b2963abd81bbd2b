//! Boards that are the sums of their gaps, stated in plain text. Source for those is the shortest.

use indexmap::IndexSet;

use super::reading::index_among;
use crate::base::{Budget, Move, Result};
use crate::engines::Engine;
use crate::engines::strips::StripEngine;
use crate::proof::View;
use crate::rules::heaps::HeapSystem;
use crate::rules::strips::{
    Board, CellPattern, EMPTY, GapRules, OUTSIDE, StripRules, Symbol, holds_any,
};

/// The most entries in any list. Longer ones are no easier to read than the source for pieces.
const MOST_LISTED: usize = 40;

/// The most symbols. Each pair of them may be a kind of gap.
const MOST_SYMBOLS: usize = 8;

/// The rules of such a game. In its patterns and gaps, `|` is an end of the board.
pub struct GapBoards {
    /// The empty cell comes first. All are printable ASCII.
    pub symbols: Vec<char>,
    /// A move writes one of these on empty cells.
    pub words: Vec<String>,
    pub forbidden: Vec<String>,
    pub winning: Vec<String>,
    /// The patterns in which some move wins at once.
    pub threats: Vec<String>,
    /// The cells on each side of a move that a pattern can reach.
    pub reach: usize,
    /// One for each pair of ends.
    pub gaps: Vec<GapKind>,
    /// The boards that are too short to be the sums of their gaps, with their winning cells.
    pub short_boards: Vec<(String, Vec<u64>)>,
}

/// The gaps between two ends.
pub struct GapKind {
    pub left: char,
    pub right: char,
    /// An index into the plan's readings.
    pub reading: usize,
}

/// `None` unless the game suits this form. If it does, the views of its gaps join `views`.
pub(super) fn gap_boards(
    engine: &mut StripEngine,
    rules: &StripRules,
    system: &HeapSystem,
    views: &mut Vec<View>,
    budget: &Budget,
) -> Result<Option<GapBoards>> {
    let Some((gap_rules, mut boards)) = in_text(rules) else {
        return Ok(None);
    };
    let Some(short_boards) = short_boards(rules, gap_rules.least_board) else {
        return Ok(None);
    };
    let mut found = Vec::new();
    for &left in &gap_rules.ends {
        for &right in &gap_rules.ends {
            let Some(view) = engine.view_of_gap(system, [left, right])? else {
                return Ok(None);
            };
            found.push(([left, right], view));
        }
    }

    // Those views start with the values of whole boards, which may be too short to count as gaps.
    let values = gap_rules.values(found[0].1.opening.len(), budget)?;
    for ([left, right], view) in found {
        let opening = values[&[left, right]].clone();
        boards.gaps.push(GapKind {
            left: rules.letter(left),
            right: rules.letter(right),
            reading: index_among(views, View { opening, ..view }),
        });
    }
    for cells in short_boards {
        let winning = winning_cells(engine, &cells)?;
        boards.short_boards.push((rules.spell(&cells), winning));
    }
    Ok(Some(boards))
}

/// The rules of the gaps, and the same in text, with no gaps or short boards yet.
fn in_text(rules: &StripRules) -> Option<(GapRules, GapBoards)> {
    let is_plain = rules.symbols.iter().all(char::is_ascii_graphic);
    if !is_plain || rules.symbols.len() > MOST_SYMBOLS || rules.rewrites.len() > MOST_LISTED {
        return None;
    }
    let gap_rules = GapRules::new(rules)?;
    let bad = rules.quiet.as_ref()?.bad.iter();
    let boards = GapBoards {
        symbols: rules.symbols.clone(),
        words: gap_rules
            .words
            .iter()
            .map(|word| rules.spell(word))
            .collect(),
        forbidden: spelt_out(rules, rules.forbid.iter())?,
        winning: spelt_out(rules, rules.win.iter())?,
        threats: spelt_out(rules, bad.filter(|pattern| !rules.forbid.contains(pattern)))?,
        reach: gap_rules.reach,
        gaps: Vec::new(),
        short_boards: Vec::new(),
    };
    Some((gap_rules, boards))
}

/// Every text that one of `patterns` matches, in a board with one `|` at each end.
fn spelt_out<'a>(
    rules: &StripRules,
    patterns: impl Iterator<Item = &'a CellPattern>,
) -> Option<Vec<String>> {
    let mut texts = IndexSet::new();
    for pattern in patterns {
        let mut matches = vec![Vec::new()];
        for set in pattern {
            let symbols = symbols_of(rules).chain([OUTSIDE]);
            matches = extended(&matches, symbols.filter(|&symbol| set.contains(symbol)))?;
        }
        for mut cells in matches {
            cells.dedup_by(|next, last| [*next, *last] == [OUTSIDE; 2]);
            let mut inner = cells.iter().take(cells.len() - 1).skip(1);
            if !inner.any(|&cell| cell == OUTSIDE) {
                texts.insert(rules.spell(&cells));
            }
        }
    }
    (texts.len() <= MOST_LISTED).then(|| texts.into_iter().collect())
}

/// The legal boards of fewer than `least_board` cells that have a gap.
fn short_boards(rules: &StripRules, least_board: usize) -> Option<Vec<Vec<Symbol>>> {
    let is_forbidden = |cells: &[Symbol]| {
        let framed = [&[OUTSIDE], cells, &[OUTSIDE]].concat();
        holds_any(&framed, &rules.forbid)
    };
    let mut listed = Vec::new();
    let mut boards = vec![Vec::new()];
    for _ in 1..least_board {
        boards = extended(&boards, symbols_of(rules))?;
        listed.extend(boards.iter().cloned());
    }
    listed.retain(|cells| cells.contains(&EMPTY) && !is_forbidden(cells));
    Some(listed)
}

fn symbols_of(rules: &StripRules) -> impl Iterator<Item = Symbol> + use<> {
    0..rules.symbols.len() as Symbol
}

/// Each of `rows` with each of `symbols` after it. `None` if those are too many to list.
fn extended(
    rows: &[Vec<Symbol>],
    symbols: impl Iterator<Item = Symbol>,
) -> Option<Vec<Vec<Symbol>>> {
    let mut longer = Vec::new();
    for symbol in symbols {
        longer.extend(rows.iter().map(|row| [row, &[symbol][..]].concat()));
    }
    (longer.len() <= MOST_LISTED).then_some(longer)
}

fn winning_cells(engine: &mut StripEngine, cells: &[Symbol]) -> Result<Vec<u64>> {
    let mut board = Board::default();
    board.push_cells(cells.iter().copied());
    let mut winning = Vec::new();
    for chosen in engine
        .solve(&[board], cells.len() * MOST_LISTED)?
        .winning_moves
    {
        if let Move::Strip { cell, .. } = chosen {
            winning.push(cell);
        }
    }
    winning.dedup();
    Ok(winning)
}
