//! Moves a set of vertices along a periodic numbering, to one place for all its translates.

use super::numbering::NumberingPeriod;
use super::set::VertexSet;

/// Seeking a set's start on a ring takes about as long as this many shifts, on Petersen graphs.
const RING_STEPS: u64 = 16;

pub(super) enum Slide<const WORDS: usize> {
    Fixed,
    /// The numbering is a line.
    Down {
        /// For each vertex, the greatest multiple of the period that is not above it.
        floors: Vec<u8>,
    },
    Round(VertexRing<WORDS>),
}

/// A numbering whose period holds round the end.
pub(super) struct VertexRing<const WORDS: usize> {
    count: usize,
    period: usize,
    all: VertexSet<WORDS>,
    /// The multiples of the period.
    starts: VertexSet<WORDS>,
}

/// A set whose vertices have been lowered by some `steps`, round the end if there is a ring.
#[derive(Clone, Copy)]
pub(super) struct Slid<const WORDS: usize> {
    pub set: VertexSet<WORDS>,
    pub steps: usize,
}

impl<const WORDS: usize> Slide<WORDS> {
    pub fn new(count: usize, period: Option<NumberingPeriod>) -> Self {
        match period {
            None => Self::Fixed,
            Some(NumberingPeriod {
                steps,
                wraps: false,
            }) => {
                let floors = (0..count).map(|vertex| (vertex / steps * steps) as u8);
                Self::Down {
                    floors: floors.collect(),
                }
            }
            Some(NumberingPeriod { steps, wraps: true }) => Self::Round(VertexRing {
                count,
                period: steps,
                all: VertexSet::below(count),
                starts: (0..count).step_by(steps).collect(),
            }),
        }
    }

    /// About the steps that [`Self::home`] takes for each word, where they are worth counting.
    pub fn steps(&self) -> u64 {
        match self {
            Self::Fixed | Self::Down { .. } => 0,
            Self::Round(_) => RING_STEPS,
        }
    }

    /// Moves a `set` that is not empty.
    #[inline(always)]
    pub fn home(&self, set: VertexSet<WORDS>) -> Slid<WORDS> {
        match self {
            Self::Fixed => Slid { set, steps: 0 },
            Self::Down { floors } => {
                let steps = usize::from(floors[set.first()]);
                Slid {
                    set: set >> steps,
                    steps,
                }
            }
            Self::Round(ring) => {
                let steps = ring.best_start(set);
                Slid {
                    set: ring.turned(set, steps),
                    steps,
                }
            }
        }
    }

    /// The steps of half a turn, if there is such a turn and it leaves `set` as it is.
    #[inline(always)]
    pub fn half_turn(&self, set: VertexSet<WORDS>) -> Option<usize> {
        let Self::Round(ring) = self else {
            return None;
        };
        let steps = ring.count / 2;
        let is_turn = 2 * steps == ring.count && ring.starts.has(steps);
        (is_turn && ring.turned(set, steps) == set).then_some(steps)
    }
}

impl<const WORDS: usize> VertexRing<WORDS> {
    #[inline(always)]
    fn turned(&self, set: VertexSet<WORDS>, steps: usize) -> VertexSet<WORDS> {
        // In two shifts, since one by the whole room is not allowed.
        (set >> steps | set << (self.count - steps - 1) << 1) & self.all
    }

    /// A start that depends only on how `set` looks from there. Vertex by vertex it keeps the
    /// starts that have a gap before them, and then those from which the set goes on longest.
    #[inline(always)]
    fn best_start(&self, set: VertexSet<WORDS>) -> usize {
        let mut starts = self.starts;
        let mut view = self.turned(set, self.count - self.period);
        for step in 0..self.count {
            let kept = if step < self.period {
                starts - view
            } else {
                starts & view
            };
            starts = if kept.is_empty() { starts } else { kept };
            if starts.without_first().is_empty() {
                break;
            }
            view = self.turned(view, 1);
        }
        starts.first()
    }
}
