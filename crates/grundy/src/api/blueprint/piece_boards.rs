//! Boards that are cut into pieces as the engine cuts them. This suits every game of segments.

use std::ops::Range;

use indexmap::IndexSet;

use super::reading::index_among;
use crate::base::Result;
use crate::engines::strips::StripEngine;
use crate::proof::View;
use crate::rules::strips::{
    CellPattern, OUTSIDE, Rewrite, StripRules, Symbol, SymbolSet, begins_with,
};

/// The rules of such a game.
pub struct PieceBoards {
    /// Symbol number i is bit i of a set. The next bit is the end of the board.
    pub symbols: Vec<char>,
    /// How far a move or a bad pattern reaches past a cell that it touches. It is at least 1.
    pub radius: usize,
    pub moves: Vec<PieceMove>,
    pub forbidden: Vec<CellSets>,
    pub winning: Vec<CellSets>,
    /// The forbidden patterns, and those in which some move wins at once.
    pub bad: Vec<CellSets>,
    /// The parts of moves and bad patterns that can lie to the left of a piece.
    pub left_parts: Vec<CellSets>,
    pub right_parts: Vec<CellSets>,
    pub frames: Vec<FrameKind>,
}

/// A pattern, as the set of symbols that each of its cells may hold.
pub struct CellSets {
    pub sets: Vec<u64>,
    /// The same for people, such as `X[.O]`.
    pub text: String,
}

pub struct PieceMove {
    pub needs: CellSets,
    /// An empty set keeps the cell.
    pub writes: CellSets,
    /// The cells from the first that changes to the last.
    pub changed: Range<usize>,
}

/// The runs of one symbol between two ends.
pub struct FrameKind {
    /// Whether each of the left parts, and then each of the right ones, stands beside the run.
    pub ends: Vec<bool>,
    /// As a set.
    pub symbol: u64,
    /// An index into the plan's readings.
    pub reading: usize,
}

/// `None` if the game's boards cannot be cut. The views of its segments join `views`.
pub(super) fn piece_boards(
    engine: &mut StripEngine,
    rules: &StripRules,
    views: &mut Vec<View>,
) -> Result<Option<PieceBoards>> {
    let Some(quiet) = &rules.quiet else {
        return Ok(None);
    };
    let [left_parts, right_parts] = outer_parts(&quiet.bad, &rules.rewrites);
    let mut frames = Vec::new();
    for frame in engine.frame_views()? {
        let ends_with =
            |part: &CellPattern| begins_with(&frame.left[frame.left.len() - part.len()..], part);
        let on_left = left_parts.iter().map(ends_with);
        let on_right = right_parts
            .iter()
            .map(|part| begins_with(&frame.right, part));
        frames.push(FrameKind {
            ends: on_left.chain(on_right).collect(),
            symbol: 1 << frame.symbol,
            reading: index_among(views, frame.view),
        });
    }
    let all = |patterns: &[CellPattern]| {
        let each = patterns.iter().map(|pattern| cell_sets(rules, pattern));
        each.collect()
    };
    let moves = rules.rewrites.iter().map(|each| piece_move(rules, each));
    Ok(Some(PieceBoards {
        symbols: rules.symbols.clone(),
        radius: quiet.radius.max(1),
        moves: moves.collect(),
        forbidden: all(&rules.forbid),
        winning: all(&rules.win),
        bad: all(&quiet.bad),
        left_parts: all(&left_parts),
        right_parts: all(&right_parts),
        frames,
    }))
}

/// What can lie on the left of a piece, and on its right, of a bad pattern or a move that goes on
/// into it. The engine tells ends apart by just these.
fn outer_parts(bad: &[CellPattern], rewrites: &[Rewrite]) -> [Vec<CellPattern>; 2] {
    let mut left = IndexSet::new();
    let mut right = IndexSet::new();
    let mut add = |pattern: &CellPattern, most_before: usize, least_within: usize| {
        left.extend((1..=most_before).map(|len| pattern[..len].to_vec()));
        right.extend((least_within..pattern.len()).map(|start| pattern[start..].to_vec()));
    };
    for pattern in bad {
        add(pattern, pattern.len() - 1, 1);
    }
    for rewrite in rewrites {
        add(&rewrite.pattern, rewrite.changed.start, rewrite.changed.end);
    }
    [left, right].map(Vec::from_iter)
}

fn piece_move(rules: &StripRules, rewrite: &Rewrite) -> PieceMove {
    let as_set = |written: &Option<Symbol>| written.map_or(SymbolSet::NONE, SymbolSet::only);
    let writes: CellPattern = rewrite.writes.iter().map(as_set).collect();
    PieceMove {
        needs: cell_sets(rules, &rewrite.pattern),
        writes: cell_sets(rules, &writes),
        changed: rewrite.changed.clone(),
    }
}

fn cell_sets(rules: &StripRules, pattern: &[SymbolSet]) -> CellSets {
    let mut sets = Vec::new();
    let mut text = String::new();
    for set in pattern {
        let mut bits = 0;
        let mut members = Vec::new();
        for (bit, symbol) in (0..rules.symbols.len() as Symbol)
            .chain([OUTSIDE])
            .enumerate()
        {
            if set.contains(symbol) {
                bits |= 1 << bit;
                members.push(symbol);
            }
        }
        sets.push(bits);
        text += &match members.len() {
            0 => "?".to_owned(),
            1 => rules.spell(&members),
            _ => format!("[{}]", rules.spell(&members)),
        };
    }
    CellSets { sets, text }
}
