//! When guessing pays, and one stint of it.
//!
//! A heap's *guess* is the least common value that no pair with a rare heap gives, which is cheap
//! to find while rare heaps are few. A guess is kept only once it is *proved*: every smaller rare
//! value has been found as an option. Guesses are proved a *unit* of heaps at a time.

use super::bitsets::UNIT;
use super::indices::Indices;
use super::lanes::LANES;
use super::plan::GuessPlan;
use super::prover::{Prover, ProverMemory};
use super::team::GuessTeam;
use crate::values::kernels::kernel::{Ending, Kernel, Terms};
use crate::values::kernels::log::Log;
use crate::values::kernels::pairs::columns::NarrowColumns;
use crate::values::kernels::relay::Relay;

/// With this many rare heaps in the last quarter of the table, the next would come too soon for
/// guessing to get going.
const TOO_MANY_RECENT_RARE: usize = 8;

/// The heaps past a rare one, and past the largest take, before guessing may start. Two steps of
/// lanes read the heaps just before them as common.
const CLEAR_OF_RARE: usize = 2 * LANES;

/// The most heaps in a stint, which bounds the room that it reserves for values and indices.
const LONGEST_STINT: usize = 1 << 20;

/// A batch reads this far back beyond its farthest source: a step before it for the late splits,
/// and two more that it copies.
const READ_BEHIND: usize = 3 * LANES;

/// With a rare heap past this, guessing is left to the sweep. Distances and slots then fit 32 bits.
const LAST_RARE_HEAP: usize = 1 << 31;

/// What guessing keeps from stint to stint.
#[derive(Clone, Default)]
pub(crate) struct GuessKernel {
    indices: Indices,
    prover_memory: ProverMemory,
}

impl Kernel<NarrowColumns> for GuessKernel {
    fn bid(&self, storage: &NarrowColumns, _: &Terms) -> Option<f64> {
        let census = storage.census.as_ref()?;
        let held = storage.held();
        let last_quarter = held / 4;
        let recent_rare = census.rare_from(held - last_quarter);
        let clear_from = census.last_rare() + storage.moves[0].max_take + CLEAR_OF_RARE;
        if recent_rare >= TOO_MANY_RECENT_RARE || held < clear_from {
            return None;
        }
        if census.last_rare() > LAST_RARE_HEAP {
            return None;
        }
        // Each new rare value wastes about a unit of guesses, which the heaps before it must repay.
        let heaps_between_rare = last_quarter / (recent_rare + 1);
        let waste = (UNIT as f64 / heaps_between_rare as f64).max(1.0);
        Some(GuessPlan::new(storage)?.cycles_per_heap * waste)
    }

    /// It declines a heap whose value is not the guess, or could not be shown to be.
    fn run(&mut self, storage: &mut NarrowColumns, terms: &Terms) -> Ending {
        let Some(plan) = GuessPlan::new(storage) else {
            return Ending::Declined;
        };
        let start = storage.held();
        let stint = terms.stint(plan.cycles_per_heap, start.min(LONGEST_STINT));
        let heaps = start..start + stint.heaps;
        let depth = storage.depth();
        let moves = &storage.moves[0];
        let values = &mut storage.values[0];

        let prover = Prover::new(&plan, moves, values, depth, &self.prover_memory);
        let history = plan.farthest_source().max(prover.reach()) + READ_BEHIND;
        let indices = self.indices.of(values, plan.mask, history, stint.level);
        let relay = Relay::new(heaps.clone(), plan.batch_len());
        let team = GuessTeam {
            plan: &plan,
            prover: &prover,
            relay: &relay,
            heaps: heaps.clone(),
            first_slot: indices.len(),
            values: Log::new(values, stint.heaps),
            indices: Log::new(indices, stint.heaps),
        };
        team.run(&stint);

        // Guesses past the first that failed have been published, but not proved.
        let proved_end = relay.end();
        values.truncate(proved_end);
        self.prover_memory = prover.finish(proved_end - start);
        storage.note_values_from(start);
        // A guess is a common value.
        storage.note_all_counted();
        if proved_end < heaps.end {
            return Ending::Declined;
        }
        self.indices.note_complete(plan.mask, heaps.end);
        Ending::Done
    }

    fn release(&mut self) {
        self.indices = Indices::default();
    }

    /// The storage's bytes for each heap allow for the indices.
    fn bytes(&self) -> u64 {
        0
    }

    fn boxed_clone(&self) -> Box<dyn Kernel<NarrowColumns>> {
        Box::new(self.clone())
    }
}
