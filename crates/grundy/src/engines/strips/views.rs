//! The sequences that users see of a strip game: the empty strip, and each kind of segment.
//!
//! A kind is named by a board that has it, such as `X.{n}O`. The boards that are tried have empty
//! cells between two *marks*, where a mark is nothing, or what one move writes on empty cells.

use std::sync::Arc;

use indexmap::IndexSet;

use super::engine::StripEngine;
use super::pieces::Sides;
use super::segments::{RegularKind, generic_len};
use super::stretches::Valuation;
use crate::base::Result;
use crate::proof::{View, Views};
use crate::rules::heaps::HeapSystem;
use crate::rules::strips::{Board, EMPTY, OUTSIDE, Run, StripRules, Symbol};

/// The regular segment in a board with one long run.
pub(super) struct MainSegment {
    pub kind: RegularKind,
    pub len: u64,
    /// The value of the rest of the board.
    pub others_value: u64,
}

/// A view, with the heap system that it is a view of.
struct ViewOfSystem {
    view: View,
    system: Arc<HeapSystem>,
}

/// The runs of one symbol between the cells that stand for two ends.
pub(crate) struct FrameView {
    pub left: Vec<Symbol>,
    pub symbol: Symbol,
    pub right: Vec<Symbol>,
    pub view: View,
}

impl StripEngine {
    /// How users write `n` empty cells between two marks, such as `X.{n}`.
    pub(super) fn view_name(&self, left: &[Symbol], right: &[Symbol]) -> String {
        let rules = &self.ruleset.rules;
        let empty = rules.letter(EMPTY);
        format!("{}{empty}{{n}}{}", rules.spell(left), rules.spell(right))
    }

    /// The heap system of the empty board, and its views. `None` if that board does not fall into
    /// regular segments, or has no value at some length.
    pub(super) fn derive_views(&mut self) -> Result<Option<Views>> {
        let rules = self.ruleset.rules.clone();
        if self.ruleset.topology.is_ring() {
            return self.ring_views(EMPTY);
        }
        if !self.filled_boards_have_values(EMPTY)? {
            return Ok(None);
        }
        let Some(ViewOfSystem { view, system }) = self.view_between(&[], &[])? else {
            return Ok(None);
        };
        let mut views = vec![view];
        for marks in pairs_of(&marks_of(&rules)) {
            let Some(found) = self.view_between(marks.left, marks.right)? else {
                continue;
            };
            let is_same =
                |known: &View| known.kind == found.view.kind && known.shift == found.view.shift;
            if found.system == system && !views.iter().any(is_same) {
                views.push(found.view);
            }
        }
        Ok(Some(Views { system, views }))
    }

    /// The view of empty cells between two `ends`, each a mark or [`OUTSIDE`], if they are a heap
    /// of `system`.
    pub fn view_of_gap(&mut self, system: &HeapSystem, ends: [Symbol; 2]) -> Result<Option<View>> {
        let [left, right] = ends.map(|end| Vec::from_iter((end != OUTSIDE).then_some(end)));
        let found = self.ask(|engine| engine.view_between(&left, &right))?;
        let in_system = found.filter(|found| *found.system == *system);
        Ok(in_system.map(|found| found.view))
    }

    /// Every kind of segment that play on a long empty board leads to.
    pub fn frame_views(&mut self) -> Result<Vec<FrameView>> {
        let empty = Board::filled(EMPTY, ample_len(&self.ruleset.rules));
        let Some(segment) = self.ask(|engine| engine.main_segment(&empty))? else {
            return Ok(Vec::new());
        };
        let segments = &segment.kind.system;
        let mut views = Vec::new();
        for (index, kind) in segments.kinds.iter().enumerate() {
            let Some(frame) = kind.frame else {
                continue;
            };
            let beside = self.valuer.cutter.cells_beside(&frame.piece(0));
            views.push(FrameView {
                left: beside.left.to_vec(),
                symbol: frame.symbol,
                right: beside.right.to_vec(),
                view: segments.view(index),
            });
        }
        Ok(views)
    }

    /// Whether the boards that hold only `symbol` have a value at every length.
    pub(super) fn filled_boards_have_values(&self, symbol: Symbol) -> Result<bool> {
        for len in 0..=settled_len(&self.ruleset.rules) {
            if !self.has_value(&Board::filled(symbol, len))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The view of empty cells between two marks, if they are one regular segment and the rest of
    /// that board has the value 0.
    fn view_between(&mut self, left: &[Symbol], right: &[Symbol]) -> Result<Option<ViewOfSystem>> {
        let ample_len = ample_len(&self.ruleset.rules);
        let ample = board_between(left, ample_len, right);
        if !self.has_value(&ample)? {
            return Ok(None);
        }
        let Some(segment) = self.main_segment(&ample)? else {
            return Ok(None);
        };
        if segment.others_value != 0 {
            return Ok(None);
        }
        // No move is worth making in a board that is forbidden or can be won at once, so it counts
        // as 0.
        let mut opening = Vec::new();
        for len in 0..ample_len {
            let board = board_between(left, len, right);
            let has_value = self.has_value(&board)?;
            let value = if has_value { self.value(&board)? } else { 0 };
            opening.push(value as u32);
        }
        let segments = &segment.kind.system;
        let view = View {
            name: Some(self.view_name(left, right)),
            opening,
            kind: segments.heap_kinds[segment.kind.index],
            shift: (ample_len + segments.offset - segment.len).cast_signed(),
            ..View::default()
        };
        let system = segments.heaps.clone();
        Ok(Some(ViewOfSystem { view, system }))
    }

    /// The segment in a board with one long run. `None` if that run is dead, or is not regular.
    pub(super) fn main_segment(&mut self, board: &Board) -> Result<Option<MainSegment>> {
        let mut stretches = self.stretches(board)?;
        let generic_len = generic_len(&self.ruleset.rules) as u64;
        let long = (0..stretches.len()).filter(|&index| stretches[index].len >= generic_len);
        let Some(longest) = long.max_by_key(|&index| stretches[index].len) else {
            // The run is dead. The rest is still valued, so that a loop in it is reported.
            self.sum_value(&stretches)?;
            return Ok(None);
        };
        let stretch = stretches.remove(longest);
        match stretch.valuation {
            Valuation::Segment(kind) => Ok(Some(MainSegment {
                kind,
                len: stretch.len,
                others_value: self.sum_value(&stretches)?,
            })),
            Valuation::PlainRing(_) | Valuation::Searched(_) => Ok(None),
        }
    }
}

/// A length from which a run is generic even if both of its margins are dead.
pub(super) fn ample_len(rules: &StripRules) -> u64 {
    (generic_len(rules) + 2 * rules.margin()) as u64
}

/// The same, with room for a move as well.
pub(super) fn settled_len(rules: &StripRules) -> u64 {
    ample_len(rules) + rules.span() as u64
}

fn board_between(left: &[Symbol], len: u64, right: &[Symbol]) -> Board {
    let mut board = Board::default();
    board.push_cells(left.iter().copied());
    board.push_run(Run { cell: EMPTY, len });
    board.push_cells(right.iter().copied());
    board
}

/// The empty mark, and then what each move that matches empty cells leaves in those it changes.
fn marks_of(rules: &StripRules) -> IndexSet<Vec<Symbol>> {
    let mut marks = IndexSet::from([Vec::new()]);
    for rewrite in &rules.rewrites {
        if rewrite.pattern.iter().all(|set| set.contains(EMPTY)) {
            let writes = rewrite.writes[rewrite.changed.clone()].iter();
            marks.insert(writes.map(|written| written.unwrap_or(EMPTY)).collect());
        }
    }
    marks
}

/// Every pair of marks. The first board that has a kind names it, so the simplest come first: those
/// with a mark on the left only, and then on the right only.
fn pairs_of(marks: &IndexSet<Vec<Symbol>>) -> Vec<Sides<&[Symbol]>> {
    let marks = || marks.iter().map(Vec::as_slice);
    let none: &[Symbol] = &[];
    let mut pairs = Vec::new();
    pairs.extend(marks().map(|left| Sides { left, right: none }));
    pairs.extend(marks().map(|right| Sides { left: none, right }));
    for left in marks() {
        pairs.extend(marks().map(|right| Sides { left, right }));
    }
    pairs
}
