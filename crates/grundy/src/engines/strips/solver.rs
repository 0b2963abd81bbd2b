//! Values and winning moves of whole strips and rings.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::closure::Site;
use super::gaps::Gaps;
use super::pieces::{Around, Frame, Piece, Play, cut};
use super::segments::{Family, Valuer, weight};
use crate::base::Least;
use crate::base::{Answer, Outcome};
use crate::base::{Component, Move, Nimber, Options, Result};
use crate::engines::heaps::{Seeker, Sought};
use crate::rules::State;
use crate::rules::strips::board::{Board, EMPTY, Symbol};
use crate::rules::strips::outline::{Outline, Strip};
use crate::rules::strips::rules::{Effect, Rewrite, StripRules};

/// An independent stretch of a board.
pub(super) struct Stretch {
    /// The cells before it.
    pub start: u64,
    pub len: u64,
    pub form: Form,
}

pub(super) enum Form {
    /// A long segment of a kind in a family.
    Regular(Frame, Arc<Family>, usize),
    /// A ring of one symbol, longer than any move, so that no option is such a ring. Every place on it is like every other.
    Round(Symbol),
    Searched(Piece),
}

/// Solves positions of one strip game.
pub(crate) struct StripSolver {
    pub(super) rules: Arc<StripRules>,
    pub(super) valuer: Valuer,
    pub(super) ring: bool,
    gaps: Option<Gaps>,
}

impl StripSolver {
    pub fn new(rules: Arc<StripRules>, ring: bool, options: &Options) -> Self {
        Self {
            gaps: Gaps::new(&rules).filter(|_| !ring),
            valuer: Valuer::new(rules.clone(), options),
            rules,
            ring,
        }
    }

    /// Starts a new budget of positions.
    pub fn renew(&mut self) {
        self.valuer.renew();
    }

    pub fn state(&self, board: &Board) -> State {
        if self.rules.win.is_empty() {
            State::Quiet
        } else {
            Outline::new(&self.rules, board, self.ring).state(&self.rules)
        }
    }

    /// The stretches of an outline, as ranges of its cells, with their surroundings.
    pub(super) fn cut(&mut self, outline: &Outline) -> Vec<(Range<usize>, Around)> {
        let around = if self.ring {
            Around::Ring
        } else {
            Around::Nothing
        };
        self.valuer
            .cutter
            .stretches(around, &outline.board.cells, &outline.middles)
    }

    /// The independent stretches of a board that holds no threat.
    pub(super) fn stretches(&mut self, board: &Board) -> Result<Vec<Stretch>> {
        let outline = Outline::new(&self.rules, board, self.ring);
        let (cells, mut stretches) = (&outline.board.cells, Vec::new());
        let offset = |index: usize| match index.checked_sub(cells.len()) {
            Some(wrapped) => board.len() + outline.board.offset(wrapped),
            None => outline.board.offset(index),
        };
        for (range, around) in self.cut(&outline) {
            let (start, len) = (offset(range.start), offset(range.end) - offset(range.start));
            let mut piece = Piece {
                around,
                cells: cut(cells, range),
            };
            let family = piece.frame().map(|frame| {
                self.valuer
                    .segments
                    .family(&mut self.valuer.cutter, frame, len)
            });
            let form = match piece.frame().zip(family.transpose()?.flatten()) {
                Some((frame, (family, kind))) => Form::Regular(frame, family, kind),
                None if around == Around::Ring
                    && len > self.rules.long() as u64
                    && board.runs().count() == 1 =>
                {
                    Form::Round(cells[0])
                }
                None => {
                    if len > piece.cells.len() as u64 {
                        // Refuse before laying out a piece whose first moves alone would spend the budget.
                        self.valuer.afford(weight(len).saturating_mul(len))?;
                        piece.cells = (start..start + len)
                            .map(|cell| board.at(cell % board.len()))
                            .collect();
                    }
                    Form::Searched(piece)
                }
            };
            stretches.push(Stretch { start, len, form });
        }
        Ok(stretches)
    }

    pub(super) fn stretch_value(&mut self, stretch: &Stretch) -> Result<u64> {
        match &stretch.form {
            Form::Regular(frame, ..) => Ok(self
                .valuer
                .segments
                .value(&mut self.valuer.cutter, *frame, stretch.len)?
                .unwrap_or(0)),
            Form::Searched(piece) => self.valuer.value(piece.clone()),
            &Form::Round(symbol) => {
                let values = self
                    .round_options(symbol, stretch.len)
                    .into_iter()
                    .map(|(_, after)| self.value(&after));
                Ok(crate::base::mex(values.collect::<Result<Vec<_>>>()?))
            }
        }
    }

    /// The rewrites that can be played on a long ring of one symbol, each with the ring after it.
    pub(super) fn round_options(&self, symbol: Symbol, len: u64) -> Vec<(usize, Board)> {
        let board = Board::from_runs([(symbol, len)]);
        let strip = Strip {
            rules: &self.rules,
            board: &board,
            ring: true,
        };
        let legal = self
            .rules
            .rewrites
            .iter()
            .enumerate()
            .filter(|(_, rewrite)| strip.effect(rewrite, 0) == Effect::Legal);
        let after =
            legal.map(|(index, rewrite)| (index, board.with(0, &strip.written(rewrite, 0).1)));
        after
            .filter(|(_, after)| self.state(after) == State::Quiet)
            .collect()
    }

    /// A board's value and whether it holds a forbidden pattern, if one quick pass can tell.
    pub fn shortcut(&mut self, board: &Board) -> Result<Option<(u64, bool)>> {
        self.gaps
            .as_mut()
            .map_or(Ok(None), |gaps| gaps.value(board, &mut self.valuer))
    }

    /// The value of a board that holds no threat. Forbidden patterns that are already on it only bar new ones.
    pub fn value(&mut self, board: &Board) -> Result<u64> {
        if let Some((value, _)) = self.shortcut(board)? {
            return Ok(value);
        }
        self.stretches(board)?
            .iter()
            .try_fold(0, |sum, stretch| Ok(sum ^ self.stretch_value(stretch)?))
    }

    /// The value of the empty strip of `len` cells. `None` if it holds a forbidden or winning pattern, or a threat.
    pub fn empty_value(&mut self, len: u64) -> Result<Option<u64>> {
        self.value_if_any(&Board::from_runs([(EMPTY, len)]))
    }

    pub(super) fn is_playable(&self, board: &Board) -> bool {
        let outline = Outline::new(&self.rules, board, self.ring);
        self.rules.find(&self.rules.forbid, outline.row()).is_none()
            && outline.state(&self.rules) == State::Quiet
    }

    pub(super) fn value_if_any(&mut self, board: &Board) -> Result<Option<u64>> {
        self.is_playable(board)
            .then(|| self.value(board))
            .transpose()
    }

    /// The independent stretches of boards that hold no threat, with their values.
    pub fn components(&mut self, boards: &[Board]) -> Result<Vec<Component>> {
        let mut components = Vec::new();
        for (part, board) in (1..).zip(boards) {
            for stretch in self.stretches(board)? {
                let value = Nimber(self.stretch_value(&stretch)?);
                components.push(Component {
                    part,
                    cell: stretch.start + 1,
                    len: stretch.len,
                    value,
                });
            }
        }
        Ok(components)
    }

    /// The value of a sum of boards, if it has one, and its first `want` winning moves.
    pub fn solve(&mut self, boards: &[Board], want: usize) -> Result<Answer> {
        let rules = self.rules.clone();
        let mut found = Found {
            rules: &rules,
            boards,
            ring: self.ring,
            moves: Least::new(want),
        };
        let states: Vec<State> = boards.iter().map(|board| self.state(board)).collect();
        match states.iter().copied().max().unwrap_or(State::Quiet) {
            State::Over => Ok(Answer::without_value(Outcome::Loss, Vec::new())),
            State::Hot => {
                self.answer_threats(&states, &mut found)?;
                Ok(Answer::without_value(
                    Outcome::Win,
                    found.moves.into_sorted(),
                ))
            }
            State::Quiet => {
                let value = self.answer_quiet(&mut found)?;
                Ok(Answer::of_value(value, found.moves.into_sorted()))
            }
        }
    }

    fn answer_quiet(&mut self, found: &mut Found) -> Result<u64> {
        let mut stretches = Vec::new();
        for (part, board) in found.boards.iter().enumerate() {
            for stretch in self.stretches(board)? {
                stretches.push((part, self.stretch_value(&stretch)?, stretch));
            }
        }
        let total = stretches.iter().fold(0, |sum, (_, value, _)| sum ^ value);
        let mut searched: FxHashMap<Piece, Vec<Play>> = FxHashMap::default();
        for (part, value, Stretch { start, len, form }) in
            stretches.into_iter().filter(|_| total != 0)
        {
            let target = value ^ total;
            match form {
                Form::Regular(_, family, kind) => {
                    self.segment_moves(&family, kind, start..start + len, target, part, found)?
                }
                Form::Round(symbol) => {
                    for (rewrite, after) in self.round_options(symbol, len) {
                        if self.value(&after)? == target {
                            (0..len.min(found.moves.wanted() as u64))
                                .for_each(|at| found.add(part, rewrite, at as i64));
                        }
                    }
                }
                Form::Searched(piece) => {
                    if !searched.contains_key(&piece) {
                        searched.insert(piece.clone(), self.valuer.plays_to(&piece, target)?);
                    }
                    searched[&piece]
                        .iter()
                        .for_each(|play| found.add(part, play.rewrite, start as i64 + play.at));
                }
            }
        }
        Ok(total)
    }

    /// The moves that take a regular segment, at `cells` of its board, to value `target`.
    fn segment_moves(
        &mut self,
        family: &Family,
        kind: usize,
        cells: Range<u64>,
        target: u64,
        part: usize,
        found: &mut Found,
    ) -> Result<()> {
        let (len, long, generic) = (
            cells.end - cells.start,
            self.rules.long() as u64,
            family.short[0].len() as u64,
        );
        let values = self
            .valuer
            .segments
            .sequences
            .of(&family.system)?
            .up_to(len - family.offset)?;
        let value = |kind: usize, len: u64| match family.short[kind].get(len as usize) {
            Some(&value) => u64::from(value),
            None => values.get(family.classes[kind], len - family.offset),
        };
        for m in &family.kinds[kind].moves {
            let (width, target, want) = (
                m.width as u64,
                target ^ u64::from(m.short),
                found.moves.wanted(),
            );
            let (rewrite, around) = (&found.rules.rewrites[m.rewrite], found.boards[part].len());
            let mut add = |before: u64| {
                found.add(
                    part,
                    m.rewrite,
                    (cells.start + before) as i64 - rewrite.changed.start as i64,
                )
            };
            let [left, right] = match m.site {
                Site::Left(gap, rest) | Site::Right(gap, rest) => {
                    let rest_len = len - width - gap as u64;
                    if value(rest.kind, rest_len - rest.loss as u64) == target {
                        add(if matches!(m.site, Site::Left(..)) {
                            gap as u64
                        } else {
                            rest_len
                        });
                    }
                    continue;
                }
                Site::Middle(rests) => rests,
            };
            // By the number of cells before the move: where both parts are generic the sequence seeks, and the ends are tried.
            let [left_loss, right_loss] = [left.loss as u64, right.loss as u64];
            let (all, first) = (long..len - width - long + 1, generic + left_loss);
            let sought = first.min(all.end)
                ..(len + 1)
                    .saturating_sub(width + generic + right_loss)
                    .max(first.min(all.end));
            let tried = (all.start..sought.start).chain(sought.end..all.end);
            tried
                .filter(|&before| {
                    value(left.kind, before - left_loss)
                        ^ value(right.kind, len - width - before - right_loss)
                        == target
                })
                .for_each(&mut add);
            if sought.is_empty() {
                continue;
            }
            let (kinds, shift) = (
                [family.classes[left.kind], family.classes[right.kind]],
                left_loss + family.offset,
            );
            let seeker = Seeker::new(
                values,
                &Sought {
                    kinds: &kinds,
                    slack: None,
                    total: len - width - right_loss - family.offset - shift,
                    target,
                },
            );
            // On a ring, cell numbers start again part of the way along.
            let wrap = (around + rewrite.changed.start as u64 - cells.start)
                .clamp(sought.start, sought.end);
            for range in [sought.start..wrap, wrap..sought.end] {
                seeker
                    .all(range.start - shift..range.end - shift)
                    .take(want)
                    .for_each(|heap| add(heap + shift));
            }
        }
        Ok(())
    }

    /// The immediate wins, and the moves that remove every threat and leave value 0.
    fn answer_threats(&mut self, states: &[State], found: &mut Found) -> Result<()> {
        let hot: Vec<usize> = (0..states.len())
            .filter(|&part| states[part] == State::Hot)
            .collect();
        let (rules, mut first) = (found.rules, None);
        for &part in &hot {
            // Each place gives a new cell, but for the strip's left end.
            let mut places = (found.moves.wanted().saturating_add(2), i64::MIN);
            found.strip(part).each_move(
                |effect| effect == Effect::Wins,
                |rewrite, at| {
                    first.get_or_insert(at);
                    places = (places.0 - usize::from(at != places.1), at);
                    found.add_rewrite(part, rewrite, at);
                    places.0 > 0
                },
            );
        }
        let (&[part], Some(first)) = (&hot[..], first) else {
            return Ok(());
        };
        // A block changes a cell on which the first threat depends.
        let (strip, span) = (found.strip(part), rules.span as i64);
        for (at, rewrite) in (first - 2 * span..first + span)
            .flat_map(|at| rules.rewrites.iter().map(move |rewrite| (at, rewrite)))
        {
            if strip.effect(rewrite, at) != Effect::Legal {
                continue;
            }
            let (cell, window) = strip.written(rewrite, at);
            let after = strip.board.with(cell, &window);
            if self.state(&after) == State::Quiet {
                let boards = found
                    .boards
                    .iter()
                    .enumerate()
                    .map(|(other, board)| if other == part { &after } else { board });
                if boards
                    .map(|board| self.value(board))
                    .try_fold(0, |sum, value| value.map(|value| sum ^ value))?
                    == 0
                {
                    found.add_rewrite(part, rewrite, at);
                }
            }
        }
        Ok(())
    }
}

/// The winning moves found so far.
struct Found<'a> {
    rules: &'a StripRules,
    boards: &'a [Board],
    ring: bool,
    moves: Least<Move>,
}

impl<'a> Found<'a> {
    fn strip(&self, part: usize) -> Strip<'a> {
        Strip {
            rules: self.rules,
            board: &self.boards[part],
            ring: self.ring,
        }
    }

    fn add(&mut self, part: usize, rewrite: usize, at: i64) {
        self.add_rewrite(part, &self.rules.rewrites[rewrite], at);
    }

    fn add_rewrite(&mut self, part: usize, rewrite: &Rewrite, at: i64) {
        self.moves.push(self.strip(part).move_at(part, rewrite, at));
    }
}
