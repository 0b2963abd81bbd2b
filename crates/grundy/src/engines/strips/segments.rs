//! The values of pieces: by a heap system for long segments whose kinds close, and by search for all the rest.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::closure::{RawKind, SegmentMove, close, generic_len};
use super::merge::merge;
use super::pieces::{Around, Cutter, Frame, Piece, Play};
use crate::base::{Options, Result};
use crate::pattern::Sequences;
use crate::rules::heaps::HeapSystem;
use crate::rules::strips::rules::StripRules;
use crate::search::{Memo, Moves, Rules};

/// Kinds of segment that are closed under moves, and the heap system that gives their values.
pub(super) struct Family {
    pub kinds: Vec<RawKind<u32>>,
    /// For each kind, the values of the lengths below the generic one.
    pub short: Vec<Vec<u32>>,
    pub classes: Vec<usize>,
    pub offset: u64,
    pub system: Arc<HeapSystem>,
}

/// The search's view of pieces. With `segments`, long regular segments are looked up rather than searched.
struct PieceRules<'a> {
    cutter: &'a mut Cutter,
    segments: Option<&'a mut Segments>,
}

/// What a look at a piece of `len` cells counts for.
pub(super) fn weight(len: u64) -> u64 {
    1 + len / 32
}

impl Rules<Piece> for PieceRules<'_> {
    fn moves(&mut self, piece: &Piece, moves: &mut Moves<'_, Piece>) -> Result<()> {
        let plays = self.cutter.plays(piece);
        moves.charge(weight(piece.cells.len() as u64) * plays.len() as u64)?;
        for play in plays {
            let (mut known, mut parts) = (0, Vec::new());
            for part in self.cutter.leaves(piece, play) {
                let segment = self.segments.as_mut().zip(part.frame());
                let value = segment.map(|(segments, frame)| {
                    segments.value(self.cutter, frame, part.cells.len() as u64)
                });
                match value.transpose()?.flatten() {
                    Some(value) => known ^= value,
                    None => parts.push(self.cutter.canonical(part)),
                }
            }
            moves.sum_with(known, parts);
            moves.charge(0)?;
        }
        Ok(())
    }

    fn describe(&self, piece: &Piece) -> String {
        let cells = crate::base::excerpt(&self.cutter.rules.spell(piece.cells.iter().copied()));
        if piece.around == Around::Ring {
            format!("`{cells}` (a ring)")
        } else {
            format!("`{cells}`")
        }
    }
}

fn new_memo(options: &Options) -> Memo<Piece> {
    Memo::new(&options.budget, |piece| piece.cells.len() + 16)
}

/// The regular segments met so far.
pub(super) struct Segments {
    options: Options,
    generic: u64,
    /// Searches the pieces below the generic length.
    short: Memo<Piece>,
    /// A frame's family and its kind there. `None` if its kinds do not close.
    frames: FxHashMap<Frame, Option<(Arc<Family>, usize)>>,
    pub sequences: Sequences,
}

impl Segments {
    fn search(&mut self, cutter: &mut Cutter, piece: Piece) -> Result<u64> {
        let piece = cutter.canonical(piece);
        Ok(self
            .short
            .value(
                &mut PieceRules {
                    cutter,
                    segments: None,
                },
                piece,
            )?
            .unwrap_or(0))
    }

    /// The family that play from `seeds` leads to. Its first kinds are the distinct seeds.
    pub fn derive(&mut self, cutter: &mut Cutter, seeds: &[Frame]) -> Result<Option<Family>> {
        let Some(closed) = close(cutter, seeds, &self.options)? else {
            return Ok(None);
        };
        let (mut kinds, mut short) = (Vec::new(), Vec::new());
        for RawKind {
            frame,
            moves: listed,
        } in closed
        {
            let lens = 0..self.generic;
            let value = |len| {
                frame.map_or(Ok(0), |frame| {
                    Ok(self.search(cutter, frame.piece(len as usize))? as u32)
                })
            };
            short.push(lens.map(value).collect::<Result<Vec<_>>>()?);
            let mut moves = Vec::new();
            for SegmentMove {
                rewrite,
                width,
                site,
                short: pieces,
            } in listed
            {
                let short = pieces.into_iter().try_fold(0, |sum, piece| {
                    Ok::<_, crate::base::Error>(sum ^ self.search(cutter, piece)? as u32)
                })?;
                moves.push(SegmentMove {
                    rewrite,
                    width,
                    site,
                    short,
                });
            }
            kinds.push(RawKind { frame, moves });
        }
        let merged = merge(&kinds, short.clone(), cutter.rules.long());
        Ok(Some(Family {
            kinds,
            short,
            classes: merged.classes,
            offset: merged.offset as u64,
            system: Arc::new(merged.system),
        }))
    }

    /// The family that serves a segment, and its kind there. `None` if it is short, or its kinds do not close.
    pub fn family(
        &mut self,
        cutter: &mut Cutter,
        frame: Frame,
        len: u64,
    ) -> Result<Option<(Arc<Family>, usize)>> {
        if len < self.generic {
            return Ok(None);
        }
        if !self.frames.contains_key(&frame) {
            let family = self.derive(cutter, &[frame])?.map(Arc::new);
            for (family, (index, kind)) in family
                .iter()
                .flat_map(|family| std::iter::repeat(family).zip(family.kinds.iter().enumerate()))
            {
                kind.frame.into_iter().for_each(|frame| {
                    _ = self
                        .frames
                        .entry(frame)
                        .or_insert(Some((family.clone(), index)))
                });
            }
            self.frames.entry(frame).or_insert(None);
        }
        Ok(self.frames[&frame].clone())
    }

    /// The value of a segment, if a family serves it.
    pub fn value(&mut self, cutter: &mut Cutter, frame: Frame, len: u64) -> Result<Option<u64>> {
        let Some((family, kind)) = self.family(cutter, frame, len)? else {
            return Ok(None);
        };
        let heap = len - family.offset;
        let values = self.sequences.of(&family.system)?.up_to(heap)?;
        Ok(Some(values.get(family.classes[kind], heap)))
    }
}

/// Values pieces of one strip game, and remembers what it learns.
pub(super) struct Valuer {
    pub cutter: Cutter,
    pub segments: Segments,
    /// Searches the long pieces that are no regular segments.
    irregular: Memo<Piece>,
}

impl Valuer {
    pub fn new(rules: Arc<StripRules>, options: &Options) -> Self {
        let (generic, short) = (generic_len(&rules) as u64, new_memo(options));
        let segments = Segments {
            options: options.clone(),
            generic,
            short,
            frames: FxHashMap::default(),
            sequences: Sequences::new(options),
        };
        Self {
            cutter: Cutter::new(rules),
            segments,
            irregular: new_memo(options),
        }
    }

    /// Starts a new budget of positions.
    pub fn renew(&mut self) {
        self.irregular.renew();
        self.segments.short.renew();
    }

    /// Fails if looking at this many positions would spend a whole budget.
    pub fn afford(&mut self, positions: u64) -> Result<()> {
        self.irregular
            .charge(if positions > self.segments.options.budget.max_positions {
                positions
            } else {
                0
            })
    }

    /// The moves that take `piece` to value `target`.
    pub fn plays_to(&mut self, piece: &Piece, target: u64) -> Result<Vec<Play>> {
        let mut plays = Vec::new();
        for play in self.cutter.plays(piece) {
            if self
                .cutter
                .leaves(piece, play)
                .into_iter()
                .try_fold(0, |sum, part| self.value(part).map(|value| sum ^ value))?
                == target
            {
                plays.push(play);
            }
        }
        Ok(plays)
    }

    pub fn value(&mut self, piece: Piece) -> Result<u64> {
        let len = piece.cells.len() as u64;
        if len < self.segments.generic {
            return self.segments.search(&mut self.cutter, piece);
        }
        if let Some(value) = piece
            .frame()
            .map(|frame| self.segments.value(&mut self.cutter, frame, len))
            .transpose()?
            .flatten()
        {
            return Ok(value);
        }
        let piece = self.cutter.canonical(piece);
        let mut rules = PieceRules {
            cutter: &mut self.cutter,
            segments: Some(&mut self.segments),
        };
        Ok(self.irregular.value(&mut rules, piece)?.unwrap_or(0))
    }
}
