//! The sequences that users see of a strip game: the empty strip, and each kind of segment, named by a board.

use std::sync::Arc;

use super::closure::generic_len;
use super::solver::{Form, StripSolver};
use crate::base::{Error, Result};
use crate::proof::{View, Views};
use crate::rules::heaps::{HeapKind, HeapMove, Leaves};
use crate::rules::strips::board::{Board, EMPTY, Symbol};

impl StripSolver {
    /// The name of the empty strip, such as `.{n}`.
    pub fn empty_name(&self) -> String {
        format!("{}{{n}}", self.rules.spell([EMPTY]))
    }

    /// The value of the empty strip of `len` cells, which must have one.
    pub fn table_value(&mut self, len: u64) -> Result<u32> {
        let none = || {
            Error::input(format!(
                "the empty strip of {len} cells has no value: it is forbidden, over, or can be won at once"
            ))
        };
        Ok(self.empty_value(len)?.ok_or_else(none)? as u32)
    }

    /// A length from which a run, less its dead cells, is generic.
    fn ample(&self) -> u64 {
        (generic_len(&self.rules) + 2 * self.rules.margin()) as u64
    }

    /// The heap system of the empty strip, and its views. `None` if the strip does not fall into segments.
    pub fn views(&mut self) -> Result<Option<Views>> {
        let ample = self.ample() + self.rules.span as u64;
        if !(0..=ample).all(|len| self.is_playable(&Board::from_runs([(EMPTY, len)]))) {
            return Ok(None);
        }
        if self.ring {
            return self.ring_views(ample);
        }
        let Some((views, system)) = self.view(&[], &[])? else {
            return Ok(None);
        };
        let (mut views, mut marks) = (vec![views], vec![Vec::new()]);
        for rewrite in self
            .rules
            .rewrites
            .iter()
            .filter(|rewrite| rewrite.old.iter().all(|set| set >> EMPTY & 1 == 1))
        {
            let mark = rewrite.new[rewrite.changed.start..rewrite.changed.end]
                .iter()
                .map(|new| new.unwrap_or(EMPTY))
                .collect();
            marks.extend(Some(mark).filter(|mark| !marks.contains(mark)));
        }
        let one_end = marks
            .iter()
            .map(|mark| (mark, &marks[0]))
            .chain(marks.iter().map(|mark| (&marks[0], mark)));
        for (left, right) in one_end.chain(
            marks
                .iter()
                .flat_map(|left| marks.iter().map(move |right| (left, right))),
        ) {
            if let Some((view, of)) = self.view(left, right)?
                && of == system
                && views
                    .iter()
                    .all(|known| (known.kind, known.shift) != (view.kind, view.shift))
            {
                views.push(view);
            }
        }
        Ok(Some(Views { system, views }))
    }

    /// The view of `n` empty cells between two marks, if it is one regular segment and nothing else of value.
    fn view(
        &mut self,
        left: &[Symbol],
        right: &[Symbol],
    ) -> Result<Option<(View, Arc<crate::rules::heaps::HeapSystem>)>> {
        let singly = |mark: &[Symbol]| mark.iter().map(|&symbol| (symbol, 1)).collect::<Vec<_>>();
        let board =
            |len: u64| Board::from_runs([singly(left), vec![(EMPTY, len)], singly(right)].concat());
        let ample = self.ample();
        if !self.is_playable(&board(ample)) {
            return Ok(None);
        }
        let Some((Some((_, family, kind, len)), 0)) = self.one_segment(&board(ample))? else {
            return Ok(None);
        };
        // Where the board is forbidden or can be won at once, no move is worth making in it, and it counts as 0.
        let opening = (0..ample)
            .map(|len| Ok(self.value_if_any(&board(len))?.unwrap_or(0) as u32))
            .collect::<Result<_>>()?;
        let name = self.rules.spell(left.iter().copied())
            + &self.empty_name()
            + &self.rules.spell(right.iter().copied());
        let view = View {
            name: Some(name),
            opening,
            kind: family.classes[kind],
            shift: ample + family.offset - len,
        };
        Ok(Some((view, family.system.clone())))
    }

    /// For a board with one long run: its regular segment, unless the run is dead, and the value of everything else.
    fn one_segment(&mut self, board: &Board) -> Result<Option<(Option<Segment>, u64)>> {
        let mut stretches = self.stretches(board)?;
        let longest = (0..stretches.len()).max_by_key(|&index| stretches[index].len);
        let longest =
            longest.filter(|&index| stretches[index].len >= generic_len(&self.rules) as u64);
        let segment = match longest
            .map(|index| stretches.remove(index))
            .map(|stretch| (stretch.form, stretch.len))
        {
            Some((Form::Regular(frame, family, kind), len)) => Some((frame, family, kind, len)),
            Some(_) => return Ok(None),
            None => None,
        };
        Ok(Some((
            segment,
            stretches.iter().try_fold(0, |sum, stretch| {
                self.stretch_value(stretch).map(|value| sum ^ value)
            })?,
        )))
    }

    /// A ring is one more kind of heap, whose every move leaves one segment.
    fn ring_views(&mut self, ample: u64) -> Result<Option<Views>> {
        let mut options = Vec::new();
        // The board's own ends part the run that a move leaves, so both parts must be long.
        let ample = 2 * ample;
        for (_, after) in self.round_options(EMPTY, ample) {
            let turned = Board::from_runs(after.runs_within(ample / 2, ample));
            let Some((Some((frame, _, _, len)), short)) = self.one_segment(&turned)? else {
                return Ok(None);
            };
            options.push((frame, ample - len, short as u32));
        }
        let seeds: Vec<_> = options.iter().map(|option| option.0).collect();
        let Some(family) = self
            .valuer
            .segments
            .derive(&mut self.valuer.cutter, &seeds)?
        else {
            return Ok(None);
        };
        let heap_move = |&(frame, loss, xor): &(_, u64, u32)| {
            let kind = family
                .kinds
                .iter()
                .position(|kind| kind.frame == Some(frame))?;
            Some(HeapMove::taking(
                loss + family.offset,
                Leaves::One(family.classes[kind]),
                xor,
            ))
        };
        let opening = (0..ample)
            .map(|len| self.table_value(len))
            .collect::<Result<_>>()?;
        let mut system = (*family.system).clone();
        system.kinds.push(HeapKind {
            opening,
            moves: options.iter().filter_map(heap_move).collect(),
        });
        let view = View {
            name: Some(self.empty_name()),
            opening: Vec::new(),
            kind: system.kinds.len() - 1,
            shift: 0,
        };
        Ok(Some(Views {
            system: Arc::new(system),
            views: vec![view],
        }))
    }
}

/// A segment's frame, family, kind and length.
type Segment = (
    super::pieces::Frame,
    Arc<super::segments::Family>,
    usize,
    u64,
);
