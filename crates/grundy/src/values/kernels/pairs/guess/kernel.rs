//! When guessing pays, and one stint of it.
//!
//! A heap's *guess* is the least common value that no pair with a rare heap gives, which is cheap
//! to find while rare heaps are few. A guess is kept only once it is *proved*: every smaller rare
//! value has been found as an option.

use std::sync::Mutex;

use crossbeam_utils::CachePadded;

use super::batch::RECENT_MARGIN;
use super::depth::ProbeDepth;
use super::pages::IndexPages;
use super::plan::{GuessEstimate, GuessPlan, page_count};
use super::prover::Prover;
use super::settle::NearOptions;
use super::team::{GuessTeam, GuessWorker, Progress};
use crate::values::kernels::crew::Crew;
use crate::values::kernels::kernel::{Ending, Kernel, Terms};
use crate::values::kernels::log::Log;
use crate::values::kernels::pairs::columns::NarrowColumns;
use crate::values::kernels::relay::Relay;

/// The most heaps in a stint, which bounds the room that it reserves for values and pages.
const LONGEST_STINT: usize = 1 << 20;

/// A stint is planned for this many times the heaps that are expected before a rare one.
const INTERVALS_PER_STINT: usize = 2;

/// The pages that the storage's bytes for each heap allow for.
const PAGES_ALLOWED_FOR: usize = 3;

/// What guessing keeps from stint to stint.
#[derive(Clone, Default)]
pub(crate) struct GuessKernel {
    pages: IndexPages,
    near: NearOptions,
    probe_depth: ProbeDepth,
    workers: Vec<CachePadded<GuessWorker>>,
}

impl Kernel<NarrowColumns> for GuessKernel {
    fn bid(&self, storage: &NarrowColumns, terms: &Terms) -> Option<f64> {
        Some(GuessEstimate::new(storage)?.bid(terms.workers))
    }

    /// It stops after a heap whose value is not the guess, and declines one whose guess is past
    /// the plan's indices.
    fn run(&mut self, storage: &mut NarrowColumns, terms: &Terms, crew: &mut Crew) -> Ending {
        let (Some(census), Some(estimate)) = (&storage.census, GuessEstimate::new(storage)) else {
            return Ending::Declined;
        };
        let start = storage.held();
        let most_heaps = LONGEST_STINT.min(INTERVALS_PER_STINT * estimate.rare_interval);
        let stint = terms.stint(estimate.cycles_per_heap, most_heaps);
        if self.workers.len() < stint.workers {
            // A new worker starts with the probes that the first has learnt.
            let first = self.workers.first().cloned().unwrap_or_default();
            self.workers.resize(stint.workers, first);
        }

        let moves = &storage.moves[0];
        let prover = Prover::new(storage, census.mask, self.probe_depth);
        let history =
            (census.last_rare() + moves.max_take).max(prover.most_history()) + RECENT_MARGIN;
        let page_count = page_count(storage);
        let values = &storage.values[0];
        self.pages
            .update(values, census.mask, page_count, history, stint.level);
        let plan = GuessPlan::new(storage, census, &estimate, self.pages.slots());
        self.near.update(&plan.near, plan.index_count);

        let pages = self.pages.pages.iter_mut();
        let team = GuessTeam {
            plan: &plan,
            near: &self.near,
            prover: &prover,
            moves,
            relay: Relay::new(start..start + stint.heaps, plan.batch, &stint, crew),
            first_heap: start,
            values: Log::new(&mut storage.values[0], stint.heaps),
            pages: pages.map(|page| Log::new(page, stint.heaps)).collect(),
            cycles_per_heap: estimate.cycles_per_heap,
            progress: Mutex::new(Progress::new(self.probe_depth)),
        };
        let progress = team.run(&mut self.workers[..stint.workers], &stint, crew);

        // Guesses past the first that failed have been published, but are not values.
        if let Some(failure) = progress.failure {
            storage.values[0].truncate(failure.heap);
            for worker in &mut self.workers {
                worker.prover_memory.forget_from(failure.heap, &prover);
            }
        }
        self.pages.keep(plan.first_slot, storage.held() - start);
        self.probe_depth = progress.probe_depth;
        // A guess is a common value.
        storage.note_all_counted();
        storage.note_values_from(start);
        match progress.failure {
            // No pair at all can give the top, so that needs none of the dropped ones.
            Some(failure)
                if storage.is_whole() || usize::from(failure.unwitnessed) == storage.top() =>
            {
                storage.values[0].push(failure.unwitnessed);
                storage.note_values_from(failure.heap);
                Ending::Done
            }
            Some(_) => Ending::NeedsHistory,
            None if progress.is_out_of_indices => Ending::Declined,
            None => Ending::Done,
        }
    }

    fn release(&mut self) {
        self.pages = IndexPages::default();
        for worker in &mut self.workers {
            worker.prover_memory.forget_heaps();
        }
    }

    fn bytes(&self) -> u64 {
        (self.pages.pages.len().saturating_sub(PAGES_ALLOWED_FOR) * self.pages.slots()) as u64
    }

    fn boxed_clone(&self) -> Box<dyn Kernel<NarrowColumns>> {
        Box::new(self.clone())
    }
}
