//! Independent pieces of strips, and the pieces that their moves leave.

use std::ops::Range;
use std::sync::Arc;

use super::ends::{End, Ends, LEFT, RIGHT};
use super::split::{Layout, Splitter, may_play};
use crate::rules::strips::board::{OUTSIDE, Symbol};
use crate::rules::strips::rules::{Effect, Row, StripRules, mirrored};

/// What lies round a piece's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Around {
    Ends([End; 2]),
    Ring,
    /// The ends of a strip that is searched whole.
    Nothing,
}

/// A game of its own: cells that hold no threat, and their surroundings.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Piece {
    pub around: Around,
    pub cells: Box<[Symbol]>,
}

/// A kind of segment: a run of one symbol, of any length, between two ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Frame {
    pub ends: [End; 2],
    pub symbol: Symbol,
}

impl Frame {
    pub fn piece(self, len: usize) -> Piece {
        Piece {
            around: Around::Ends(self.ends),
            cells: vec![self.symbol; len].into(),
        }
    }
}

impl Piece {
    /// Its kind, if it is a segment.
    pub fn frame(&self) -> Option<Frame> {
        let (Around::Ends(ends), &symbol) = (self.around, self.cells.first()?) else {
            return None;
        };
        self.cells
            .iter()
            .all(|&cell| cell == symbol)
            .then_some(Frame { ends, symbol })
    }
}

/// A move in a piece: a rewrite, and its place relative to the piece's first cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Play {
    pub rewrite: usize,
    pub at: i64,
}

/// Cuts rows into pieces.
pub(super) struct Cutter {
    pub rules: Arc<StripRules>,
    ends: Ends,
    splitter: Splitter,
    padded: Vec<Symbol>,
}

impl Cutter {
    pub fn new(rules: Arc<StripRules>) -> Self {
        Self {
            rules,
            ends: Ends::default(),
            splitter: Splitter::default(),
            padded: Vec::new(),
        }
    }

    /// Whether a row can be analysed. On a short ring, a threat's cells would overlap themselves.
    fn splits(&self, around: Around, len: usize) -> bool {
        self.rules.quiet.is_some() && (around != Around::Ring || len >= self.rules.span)
    }

    /// Lays `cells` out between their surroundings, and returns where they are.
    fn pad(&mut self, around: Around, cells: &[Symbol]) -> Range<usize> {
        let radius = self.rules.quiet.as_ref().map_or(0, |quiet| quiet.radius);
        self.padded.clear();
        match around {
            Around::Ends([left, right]) => {
                for part in [
                    self.ends.cells(LEFT, left),
                    cells,
                    self.ends.cells(RIGHT, right),
                    &[OUTSIDE],
                ] {
                    self.padded.extend_from_slice(part);
                }
            }
            Around::Ring | Around::Nothing => {
                // On a ring, a move's changed cells may run past the body, and its guards past those.
                let row = Row {
                    cells,
                    ring: around == Around::Ring,
                };
                self.padded.extend(
                    (-(radius as i64)..(cells.len() + 2 * radius + 1) as i64)
                        .map(|place| row.get(place)),
                );
            }
        }
        radius..radius + cells.len()
    }

    /// The independent stretches of `cells`, each with its surroundings. On a ring the last may run on past the end.
    /// `middles` are as in [`Layout`].
    pub fn stretches(
        &mut self,
        around: Around,
        cells: &[Symbol],
        middles: &[Range<usize>],
    ) -> Vec<(Range<usize>, Around)> {
        let (rules, whole) = (self.rules.clone(), vec![(0..cells.len(), around)]);
        let Some(quiet) = rules
            .quiet
            .as_ref()
            .filter(|_| self.splits(around, cells.len()))
        else {
            return whole;
        };
        let (body, ring) = (self.pad(around, cells), around == Around::Ring);
        let middles: Vec<_> = middles
            .iter()
            .map(|middle| middle.start + body.start..middle.end + body.start)
            .collect();
        let layout = Layout {
            cells: &self.padded,
            body: body.clone(),
            ring,
            middles: &middles,
        };
        let Some(stretches) = self.splitter.split(&rules, quiet, &layout) else {
            return whole;
        };
        let with_ends = |stretch: Range<usize>| {
            let end = if ring && stretch.end > body.end {
                stretch.end - body.len()
            } else {
                stretch.end
            };
            let left = self.ends.intern(
                &rules,
                quiet,
                LEFT,
                &self.padded[stretch.start - quiet.radius..stretch.start],
            );
            let right =
                self.ends
                    .intern(&rules, quiet, RIGHT, &self.padded[end..end + quiet.radius]);
            (
                stretch.start - body.start..stretch.end - body.start,
                Around::Ends([left, right]),
            )
        };
        stretches.into_iter().map(with_ends).collect()
    }

    /// The moves in `piece` that leave no forbidden pattern and no threat.
    pub fn plays(&mut self, piece: &Piece) -> Vec<Play> {
        let (rules, len) = (self.rules.clone(), piece.cells.len());
        let ring = piece.around == Around::Ring;
        let all = (0..len).flat_map(|cell| {
            let inside = move |(_, rewrite): &(usize, &crate::rules::strips::Rewrite)| {
                ring || cell + rewrite.changed.end - rewrite.changed.start <= len
            };
            let rewrites = rules.rewrites.iter().enumerate().filter(inside);
            rewrites.map(move |(index, rewrite)| Play {
                rewrite: index,
                at: cell as i64 - rewrite.changed.start as i64,
            })
        });
        if let Some(quiet) = rules
            .quiet
            .as_ref()
            .filter(|_| self.splits(piece.around, len))
        {
            let start = self.pad(piece.around, &piece.cells).start;
            let reach = |cell: usize| 1 << self.padded[cell];
            let allowed = |&Play { rewrite, at }: &Play| {
                may_play(
                    &rules.rewrites[rewrite],
                    &quiet.guards[rewrite],
                    start.wrapping_add_signed(at as isize),
                    reach,
                )
            };
            return all.filter(allowed).collect();
        }
        let allowed = |&play: &Play| {
            rules.effect(
                &rules.rewrites[play.rewrite],
                Row {
                    cells: &piece.cells,
                    ring,
                },
                play.at,
            ) == Effect::Legal
                && rules
                    .wins(Row {
                        cells: &self.after(piece, play),
                        ring,
                    })
                    .next()
                    .is_none()
        };
        all.filter(allowed).collect()
    }

    /// The cells of `piece` after `play`.
    pub fn after(&self, piece: &Piece, play: Play) -> Vec<Symbol> {
        let mut cells = piece.cells.to_vec();
        for (place, new) in (play.at..).zip(&self.rules.rewrites[play.rewrite].new) {
            if let Some(symbol) = *new {
                cells[place as usize % piece.cells.len()] = symbol;
            }
        }
        cells
    }

    /// The pieces that `play` leaves of `piece`.
    pub fn leaves(&mut self, piece: &Piece, play: Play) -> Vec<Piece> {
        let cells = self.after(piece, play);
        let stretches = self.stretches(piece.around, &cells, &[]).into_iter();
        stretches
            .map(|(stretch, around)| Piece {
                around,
                cells: cut(&cells, stretch),
            })
            .collect()
    }

    /// The one form of `piece` that the search remembers, among its mirror image and, for a ring, its rotations.
    pub fn canonical(&mut self, piece: Piece) -> Piece {
        let turned = |mut piece: Piece| {
            if piece.around == Around::Ring {
                let rotation = |by: usize| piece.cells[by..].iter().chain(&piece.cells[..by]);
                let least = (0..piece.cells.len()).min_by(|&a, &b| rotation(a).cmp(rotation(b)));
                piece.cells.rotate_left(least.unwrap_or(0));
            }
            piece
        };
        if !self.rules.symmetric {
            return turned(piece);
        }
        let around = match (piece.around, &self.rules.quiet) {
            (Around::Ends(ends), Some(quiet)) => {
                Around::Ends(self.ends.mirror(&self.rules, quiet, ends))
            }
            (around, _) => around,
        };
        turned(Piece {
            around,
            cells: mirrored(&piece.cells).into(),
        })
        .min(turned(piece))
    }

    /// The ends between two marks, or the strip's own, in a game whose patterns are at most two cells wide.
    pub fn between(&mut self, marks: [Symbol; 2]) -> Option<Around> {
        let quiet = self.rules.quiet.as_ref()?;
        Some(Around::Ends([LEFT, RIGHT].map(|side| {
            self.ends
                .intern(&self.rules, quiet, side, &vec![marks[side]; quiet.radius])
        })))
    }
}

/// The cells of a stretch, which may wrap round.
pub(super) fn cut(cells: &[Symbol], stretch: Range<usize>) -> Box<[Symbol]> {
    match cells.get(stretch.clone()) {
        Some(cells) => cells.into(),
        None => [&cells[stretch.start..], &cells[..stretch.end - cells.len()]]
            .concat()
            .into(),
    }
}
