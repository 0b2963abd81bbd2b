//! The frames met so far: which of them are regular, and the heap systems that give their values.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::closure::close;
use super::kind::{SegmentKind, SegmentMove, generic_len};
use super::merge::merge;
use crate::base::{Budget, Options, Result, ToUsize};
use crate::engines::strips::pieces::{Cutter, Piece, SegmentFrame};
use crate::engines::strips::search::PieceSearch;
use crate::pattern::{Sequences, Values};
use crate::proof::View;
use crate::rules::heaps::HeapSystem;

/// Kinds of segment that are closed under moves, and the heap system that gives their values.
pub(crate) struct SegmentSystem {
    pub kinds: Vec<SegmentKind>,
    /// For each kind of segment, the values of the lengths below the generic one.
    short_values: Vec<Vec<u32>>,
    pub heaps: Arc<HeapSystem>,
    /// For each kind of segment, the kind of heap that it is from the generic length on.
    pub heap_kinds: Vec<usize>,
    /// By how much a segment's cells outnumber its heap's tokens.
    pub offset: u64,
}

impl SegmentSystem {
    /// The value of a segment of any length. `heap_values` must reach as far as its heap.
    pub fn value(&self, heap_values: Values, kind: usize, len: u64) -> u64 {
        match self.short_values[kind].get(len.to_usize()) {
            Some(&value) => u64::from(value),
            None => heap_values.get(self.heap_kinds[kind], len - self.offset),
        }
    }

    /// The values of a kind of segment, by length.
    pub fn view(&self, kind: usize) -> View {
        View {
            opening: self.short_values[kind].clone(),
            kind: self.heap_kinds[kind],
            shift: self.offset.cast_signed(),
            ..View::default()
        }
    }
}

/// A kind of segment whose values a heap system gives.
#[derive(Clone)]
pub(crate) struct RegularKind {
    pub frame: SegmentFrame,
    pub system: Arc<SegmentSystem>,
    /// Its place among the system's kinds of segment.
    pub index: usize,
}

pub(crate) struct Segments {
    /// `None` for a frame whose kinds do not close.
    by_frame: FxHashMap<SegmentFrame, Option<RegularKind>>,
    /// Searches the pieces below the generic length.
    pub(in crate::engines::strips) short: PieceSearch,
    pub sequences: Sequences,
    budget: Budget,
}

impl Segments {
    pub(in crate::engines::strips) fn new(options: &Options, short: PieceSearch) -> Self {
        Self {
            by_frame: FxHashMap::default(),
            short,
            sequences: Sequences::new(options),
            budget: options.budget.clone(),
        }
    }

    /// The value of a piece below the generic length, by search alone.
    pub fn short_value(&mut self, cutter: &mut Cutter, piece: Piece) -> Result<u64> {
        self.short.value(cutter, piece, |_, _| Ok(None))
    }

    /// The value of `piece`, if it is a regular segment.
    pub fn look_up(&mut self, cutter: &mut Cutter, piece: &Piece) -> Result<Option<u64>> {
        let len = piece.cells.len() as u64;
        match self.regular_kind(cutter, piece, len)? {
            Some(kind) => self.value(&kind, len).map(Some),
            None => Ok(None),
        }
    }

    /// The value of a regular segment of `len` cells.
    pub fn value(&mut self, kind: &RegularKind, len: u64) -> Result<u64> {
        let heap_values = self.heap_values(&kind.system, len)?;
        Ok(kind.system.value(heap_values, kind.index, len))
    }

    /// The values of the heaps of `system`, as far as a generic segment of `len` cells needs them.
    pub fn heap_values(&mut self, system: &SegmentSystem, len: u64) -> Result<Values<'_>> {
        self.sequences.of(&system.heaps)?.up_to(len - system.offset)
    }

    /// The kind of `piece`, which stands for `len` cells. `None` if it is short, or no segment, or
    /// its kinds do not close.
    pub fn regular_kind(
        &mut self,
        cutter: &mut Cutter,
        piece: &Piece,
        len: u64,
    ) -> Result<Option<RegularKind>> {
        if len.to_usize() < generic_len(&cutter.rules) {
            return Ok(None);
        }
        let Some(frame) = piece.frame() else {
            return Ok(None);
        };
        if !self.by_frame.contains_key(&frame)
            && let Some(system) = self.derive(cutter, &[frame])?
        {
            self.enter(&Arc::new(system));
        }
        Ok(self.by_frame.entry(frame).or_insert(None).clone())
    }

    /// Lets `system` serve those of its frames that have not been met before.
    fn enter(&mut self, system: &Arc<SegmentSystem>) {
        for (index, kind) in system.kinds.iter().enumerate() {
            let Some(frame) = kind.frame else {
                continue;
            };
            self.by_frame.entry(frame).or_insert(Some(RegularKind {
                frame,
                system: system.clone(),
                index,
            }));
        }
    }

    /// The system of the kinds that play from `seeds` leads to. `None` if they do not close.
    pub fn derive(
        &mut self,
        cutter: &mut Cutter,
        seeds: &[SegmentFrame],
    ) -> Result<Option<SegmentSystem>> {
        let Some(closed) = close(cutter, seeds, &self.budget)? else {
            return Ok(None);
        };
        let mut kinds = Vec::new();
        let mut short_values = Vec::new();
        for kind in closed {
            short_values.push(self.value_short_lengths(cutter, kind.frame)?);
            kinds.push(self.value_short_pieces(cutter, kind)?);
        }
        let merged = merge(&kinds, &short_values, cutter.rules.long_run(), &self.budget)?;
        Ok(Some(SegmentSystem {
            kinds,
            short_values,
            heaps: Arc::new(merged.heaps),
            heap_kinds: merged.classes,
            offset: merged.offset as u64,
        }))
    }

    /// The values of a kind's segments below the generic length. Those of dead runs are all 0.
    fn value_short_lengths(
        &mut self,
        cutter: &mut Cutter,
        frame: Option<SegmentFrame>,
    ) -> Result<Vec<u32>> {
        let mut values = vec![0; generic_len(&cutter.rules)];
        if let Some(frame) = frame {
            for (len, value) in values.iter_mut().enumerate() {
                *value = self.short_value(cutter, frame.piece(len))? as u32;
            }
        }
        Ok(values)
    }

    /// `kind`, with the short pieces that each move leaves replaced by the value of their sum.
    fn value_short_pieces(
        &mut self,
        cutter: &mut Cutter,
        kind: SegmentKind<Vec<Piece>>,
    ) -> Result<SegmentKind> {
        let mut moves = Vec::new();
        for segment_move in kind.moves {
            let mut short = 0;
            for piece in segment_move.short {
                short ^= self.short_value(cutter, piece)? as u32;
            }
            moves.push(SegmentMove {
                rewrite: segment_move.rewrite,
                width: segment_move.width,
                site: segment_move.site,
                short,
            });
        }
        let frame = kind.frame;
        Ok(SegmentKind { frame, moves })
    }
}
