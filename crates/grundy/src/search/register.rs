//! The positions that a search has met, and what is known of each.
//!
//! A position is hashed once each time that the rules name it. From then on it goes by its number.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::meter::Meter;
use crate::base::{Budget, ToUsize};

/// A position's number, in the order of meeting.
pub(super) type PositionId = u32;

/// A position is counted at this many times its own size, since a table that grows by doubling may
/// be half empty.
const ROOM_FOR_GROWTH: usize = 2;

/// The bytes counted for a position's hash, its slot in the index and its [`Knowledge`], with their
/// room for growth.
const BOOKKEEPING_BYTES: usize = 40;

/// How far the search has come with a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Knowledge {
    /// It has been named as part of an option, and no more.
    Named,
    /// Its options are listed, and wait for their values.
    Listed,
    /// It is on the line of play that is being searched, so to reach it again is a loop.
    OnPath,
    /// It can be won at once, so it has no value.
    Hot,
    /// A value is at most the number of options, and so fits 32 bits.
    Valued(u32),
}

// There is one for each position, so its size decides how far a search can go.
const _: () = assert!(size_of::<Knowledge>() == 8);

pub(super) struct Register<P> {
    positions: IndexSet<P, FxBuildHasher>,
    /// By position's number.
    knowledge: Vec<Knowledge>,
    /// The bytes that a position holds outside itself.
    weigh: fn(&P) -> usize,
    pub meter: Meter,
}

impl<P: Hash + Eq> Register<P> {
    pub fn new(budget: &Budget, weigh: fn(&P) -> usize) -> Self {
        Self {
            positions: IndexSet::default(),
            knowledge: Vec::new(),
            weigh,
            meter: Meter::new(budget),
        }
    }

    /// The number of `position`, which is added and counted if it is new.
    pub fn intern(&mut self, position: P) -> PositionId {
        let (index, is_new) = self.positions.insert_full(position);
        if is_new {
            self.knowledge.push(Knowledge::Named);
            let outside = (self.weigh)(&self.positions[index]);
            let bytes = ROOM_FOR_GROWTH * size_of::<P>() + BOOKKEEPING_BYTES + outside;
            self.meter.add_position(bytes as u64);
        }
        // The meter stops a search before the numbers run out.
        index as PositionId
    }

    pub fn position(&self, id: PositionId) -> &P {
        &self.positions[id.to_usize()]
    }

    pub fn knowledge(&self, id: PositionId) -> Knowledge {
        self.knowledge[id.to_usize()]
    }

    pub fn record(&mut self, id: PositionId, knowledge: Knowledge) {
        self.knowledge[id.to_usize()] = knowledge;
    }

    /// What is known so far of the sum of `parts`.
    pub fn standing(&self, parts: &[PositionId]) -> Standing {
        let mut sum = 0;
        let mut first_unvalued = None;
        for &id in parts {
            match self.knowledge(id) {
                Knowledge::Hot => return Standing::Hot,
                Knowledge::Valued(value) => sum ^= u64::from(value),
                Knowledge::Named | Knowledge::Listed | Knowledge::OnPath => {
                    first_unvalued.get_or_insert(id);
                }
            }
        }
        first_unvalued.map_or(Standing::Valued(sum), Standing::WaitsFor)
    }
}

/// What is known of a sum of positions.
#[derive(Clone, Copy)]
pub(super) enum Standing {
    /// Some part can be won at once, so the others do not matter.
    Hot,
    Valued(u64),
    /// This is the first part that has no value yet.
    WaitsFor(PositionId),
}

impl Standing {
    pub fn value(self) -> Option<u64> {
        match self {
            Self::Valued(value) => Some(value),
            Self::Hot | Self::WaitsFor(_) => None,
        }
    }
}
