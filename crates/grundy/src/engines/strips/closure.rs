//! Closes a set of kinds of segment under moves.
//!
//! One segment of each kind, long enough to have a middle, is played at every place. The runs that are left are analysed
//! as runs of any length, so what is found holds for every longer segment too.

use rustc_hash::FxHashMap;

use super::pieces::{Around, Cutter, Frame, Piece, Play, cut};
use crate::base::{Event, Options, Result};
use crate::rules::strips::rules::StripRules;

/// The most kinds of segment, before equivalent ones are merged. A game with more is searched.
pub(crate) const MAX_KINDS: usize = 512;

/// From this length on, a segment's moves are those of its kind. Shorter ones are searched.
pub(super) fn generic_len(rules: &StripRules) -> usize {
    2 * rules.long()
        + rules
            .rewrites
            .iter()
            .map(|rewrite| rewrite.old.len())
            .max()
            .unwrap_or(1)
}

/// The segment that a move leaves of a long run: its kind, and how many of the run's cells it lacks.
#[derive(Clone, Copy)]
pub(super) struct Rest {
    pub kind: usize,
    pub loss: usize,
}

/// Where a move is made in a long segment, and which long runs it leaves.
#[derive(Clone, Copy)]
pub(super) enum Site {
    /// The changed cells have this many cells on their left, too few to be a long run.
    Left(usize, Rest),
    Right(usize, Rest),
    /// Anywhere with a long run on each side.
    Middle([Rest; 2]),
}

pub(super) struct SegmentMove<T> {
    pub rewrite: usize,
    /// From the first cell that changes to the last.
    pub width: usize,
    pub site: Site,
    /// The short pieces that it leaves, or their value.
    pub short: T,
}

/// A kind of segment before merging. The one without a frame is a run of dead cells.
pub(super) struct RawKind<T> {
    pub frame: Option<Frame>,
    pub moves: Vec<SegmentMove<T>>,
}

/// The kinds that play from `seeds` leads to, the seeds first. `None` if some move leaves a long run tied to anything else.
pub(super) fn close(
    cutter: &mut Cutter,
    seeds: &[Frame],
    options: &Options,
) -> Result<Option<Vec<RawKind<Vec<Piece>>>>> {
    let mut closure = Closure {
        cutter,
        kinds: Vec::new(),
        index: FxHashMap::default(),
    };
    seeds
        .iter()
        .for_each(|&frame| _ = closure.kind(Some(frame)));
    let mut next = 0;
    while let Some(kind) = closure.kinds.get(next) {
        options
            .budget
            .report(Event::Positions { done: next as u64 })?;
        if let Some(frame) = kind.frame {
            let Some(moves) = closure
                .moves(frame)
                .filter(|_| closure.kinds.len() <= MAX_KINDS)
            else {
                return Ok(None);
            };
            closure.kinds[next].moves = moves;
        }
        next += 1;
    }
    Ok(Some(closure.kinds))
}

struct Closure<'a> {
    cutter: &'a mut Cutter,
    kinds: Vec<RawKind<Vec<Piece>>>,
    index: FxHashMap<Option<Frame>, usize>,
}

impl Closure<'_> {
    fn kind(&mut self, frame: Option<Frame>) -> usize {
        *self.index.entry(frame).or_insert_with(|| {
            self.kinds.push(RawKind {
                frame,
                moves: Vec::new(),
            });
            self.kinds.len() - 1
        })
    }

    fn moves(&mut self, frame: Frame) -> Option<Vec<SegmentMove<Vec<Piece>>>> {
        let rules = self.cutter.rules.clone();
        let (piece, long, margin) = (
            frame.piece(generic_len(&rules)),
            rules.long(),
            rules.margin(),
        );
        let mut moves = Vec::new();
        for play @ Play { rewrite, at } in self.cutter.plays(&piece) {
            let changed = rules.rewrites[rewrite].changed;
            let runs = [
                0..(at + changed.start as i64) as usize,
                (at + changed.end as i64) as usize..piece.cells.len(),
            ];
            let (before, after) = (runs[0].len(), runs[1].len());
            if before > long && after >= long {
                continue;
            }
            let runs: Vec<_> = runs.into_iter().filter(|run| run.len() >= long).collect();
            let middles: Vec<_> = runs
                .iter()
                .map(|run| run.start + margin..run.end - margin)
                .collect();
            let cells = self.cutter.after(&piece, play);
            let mut stretches = self
                .cutter
                .stretches(Around::Ends(frame.ends), &cells, &middles);
            let mut rests = Vec::new();
            for (run, middle) in runs.iter().zip(&middles) {
                rests.push(
                    match stretches.iter().position(|(stretch, _)| {
                        stretch.start < middle.end && middle.start < stretch.end
                    }) {
                        Some(index) => {
                            let (stretch, around) = stretches.remove(index);
                            let frame = Piece {
                                around,
                                cells: cut(&cells, stretch.clone()),
                            }
                            .frame()?;
                            (stretch.start <= middle.start && middle.end <= stretch.end)
                                .then_some(())?;
                            Rest {
                                kind: self.kind(Some(frame)),
                                loss: run.len() - stretch.len(),
                            }
                        }
                        None => Rest {
                            kind: self.kind(None),
                            loss: 0,
                        },
                    },
                );
            }
            let site = match rests[..] {
                [left, right] => Site::Middle([left, right]),
                [rest] if before < long => Site::Left(before, rest),
                [rest] => Site::Right(after, rest),
                _ => return None,
            };
            let short = stretches
                .into_iter()
                .map(|(stretch, around)| Piece {
                    around,
                    cells: cut(&cells, stretch),
                })
                .collect();
            moves.push(SegmentMove {
                rewrite,
                width: changed.end - changed.start,
                site,
                short,
            });
        }
        Some(moves)
    }
}
