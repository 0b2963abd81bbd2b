//! One stint of sweeping.
//!
//! The sweep finds each heap's value by going through its pairs with vector instructions, so it
//! works whatever the values are. This file bids for a stint, shares the table among a team of
//! threads, and says how the stint ended.

use std::sync::atomic::AtomicBool;

use crossbeam_utils::CachePadded;

use super::batch::SweepWorker;
use super::encoding::Planes;
use super::plan::{BATCH, SweepEstimate, SweepPlan};
use super::planes::KindPlanes;
use super::rare_pairs::RareHeaps;
use super::team::SweepTeam;
use crate::values::kernels::crew::Crew;
use crate::values::kernels::kernel::{Ending, Kernel, Terms};
use crate::values::kernels::log::Log;
use crate::values::kernels::pairs::columns::NarrowColumns;
use crate::values::kernels::relay::Relay;

/// A stint adds at most one heap for this many that are held, so that the mask, the plan and the
/// choice of kernel keep up with the values.
const HELD_PER_NEW_HEAP: usize = 8;

/// A stint is planned for at least this many heaps.
const FEWEST_HEAPS: usize = 2 * BATCH;

/// What sweeping keeps from stint to stint.
#[derive(Clone, Default)]
pub(crate) struct SweepKernel {
    /// For each kind of heap.
    planes: Vec<KindPlanes>,
    workers: Vec<CachePadded<SweepWorker>>,
}

impl Kernel<NarrowColumns> for SweepKernel {
    fn bid(&self, storage: &NarrowColumns, terms: &Terms) -> Option<f64> {
        Some(SweepEstimate::new(storage, terms.workers).cycles_per_heap)
    }

    /// It stops after a value with a new top bit, since the plan has no room for that value's
    /// options, and before a value that the pairs still held do not establish.
    fn run(&mut self, storage: &mut NarrowColumns, terms: &Terms, crew: &mut Crew) -> Ending {
        let estimate = SweepEstimate::new(storage, terms.workers);
        let start = storage.held();
        let suitable = terms.rival_returns_in.unwrap_or(start / HELD_PER_NEW_HEAP);
        // Less than doubling the table keeps the small heap of every pair among those known now.
        let most_heaps = suitable.max(FEWEST_HEAPS).min(start - 2);
        let stint = terms.stint(estimate.cycles_per_heap, most_heaps);
        let end = start + stint.heaps;

        let plan = SweepPlan::new(storage, estimate, terms.tuning);
        // The team adds to a copy. The census itself catches up before the next stint.
        let mut rare_heaps = Vec::new();
        let mut rare_planes = Planes::<Vec<u8>>::default();
        if let (Some(census), true) = (&storage.census, estimate.lists) {
            rare_heaps.clone_from(&census.rare);
            rare_planes.extend(
                census.rare.iter().map(|&heap| storage.values[0][heap]),
                plan.encoding,
            );
        }
        let rare = estimate.lists.then(|| RareHeaps {
            heaps: Log::new(&mut rare_heaps, stint.heaps),
            planes: rare_planes.share(stint.heaps),
        });

        let is_whole = storage.is_whole();
        let smalls = (end / 2).min(plan.depth) + 1;
        self.planes
            .resize(storage.values.len(), KindPlanes::default());
        let mut logs = Vec::new();
        for (planes, values) in self.planes.iter_mut().zip(&mut storage.values) {
            planes.update(values, smalls, plan.encoding);
            logs.push(planes.share(values, stint.heaps));
        }
        let team = SweepTeam {
            plan: &plan,
            moves: &storage.moves,
            is_whole,
            relay: Relay::new(start..end, BATCH, &stint, crew),
            lacks_history: AtomicBool::new(false),
            logs,
            rare,
        };
        let workers = self.workers.len().max(stint.workers);
        self.workers.resize_with(workers, CachePadded::default);
        let lacks_history = team.run(&mut self.workers[..stint.workers], &stint, crew);

        storage.note_values_from(start);
        if lacks_history {
            return Ending::NeedsHistory;
        }
        Ending::Done
    }

    fn release(&mut self) {
        *self = Self::default();
    }

    /// The storage's bytes for each heap allow for the planes.
    fn bytes(&self) -> u64 {
        0
    }

    fn boxed_clone(&self) -> Box<dyn Kernel<NarrowColumns>> {
        Box::new(self.clone())
    }
}
