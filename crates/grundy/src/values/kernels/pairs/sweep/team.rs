//! The loop that each thread runs while sweeping.
//!
//! A worker takes a batch of heaps and sweeps all the pairs whose heaps are published, which is
//! nearly all of them. In its turn it adds the few pairs with a newer heap, sweeps on if that has
//! changed the least missing value, and publishes that value.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::{Simd, dispatch};

use super::hits::Hits;
use super::plan::{BATCH, SweepPlan};
use super::planes::{KindLogs, Published};
use super::rare_pairs::RareHeaps;
use super::task::{Context, Task};
use crate::values::kernels::crew::Crew;
use crate::values::kernels::kernel::Stint;
use crate::values::kernels::pairs::moves::PairMoves;
use crate::values::kernels::relay::Relay;

/// What the threads of one stint share.
pub(super) struct SweepTeam<'a> {
    pub plan: &'a SweepPlan,
    /// For each kind of heap.
    pub moves: &'a [PairMoves],
    /// Whether every pair of a heap can be read. If not, only a common value can be established.
    pub is_whole: bool,
    pub relay: Relay,
    /// Set if the relay has stopped at a heap whose value could not be established.
    pub lacks_history: AtomicBool,
    /// For each kind of heap.
    pub logs: Vec<KindLogs<'a>>,
    /// Only a system with one kind of heap has them.
    pub rare: Option<RareHeaps<'a>>,
}

/// What one thread uses again for each batch.
struct Worker {
    /// By heap of the batch, then by kind.
    tasks: Vec<Task>,
    /// The tasks that have more to sweep.
    busy: Vec<usize>,
    hits: Box<Hits>,
    /// Room for [`RareHeaps::list_pairs`].
    listed: Vec<usize>,
    /// For each kind, the batch's values so far.
    new_values: Vec<[u16; BATCH]>,
}

impl SweepTeam<'_> {
    /// Computes the relay's heaps, up to the first at which it has to stop. Says whether that one
    /// needs values which have been dropped.
    pub fn run(self, stint: &Stint, crew: &mut Crew) -> bool {
        let work = |(): &mut ()| dispatch!(stint.level, simd => self.work(simd));
        self.relay.run(&mut vec![(); stint.workers], crew, work);
        self.lacks_history.into_inner()
    }

    #[inline(always)]
    fn work<S: Simd>(&self, simd: S) {
        let kinds = self.logs.len();
        let mut worker = Worker {
            tasks: (0..BATCH * kinds).map(|_| Task::default()).collect(),
            busy: Vec::new(),
            hits: Hits::new(),
            listed: Vec::new(),
            new_values: vec![[0; BATCH]; kinds],
        };
        let mut published = Vec::new();
        while let Some(heaps) = self.relay.claim() {
            let set_out_below = self.read(&mut published);
            self.set_out(simd, &mut worker, &published, &heaps);
            self.sweep(simd, &mut worker, &published, heaps.len() * kinds);
            if !self.relay.wait_for(heaps.start) {
                return;
            }
            self.read(&mut published);
            let end = self.finish(simd, &mut worker, &published, &heaps, set_out_below);
            self.publish(&worker.new_values, heaps.start..end);
        }
    }

    /// Sets `published` to what can be read of each kind, and returns how many heaps that is.
    #[inline(always)]
    fn read<'a>(&'a self, published: &mut Vec<Published<'a>>) -> usize {
        // The last kind is published last.
        let len = self.logs[self.logs.len() - 1].len();
        published.clear();
        published.extend(self.logs.iter().map(|logs| logs.read(len)));
        len
    }

    #[inline(always)]
    fn context<'a>(&'a self, published: &'a [Published<'a>]) -> Context<'a> {
        Context {
            plan: self.plan,
            published,
            mask: self.rare.as_ref().map(|rare| rare.mask),
        }
    }

    /// Starts a task for each heap and kind, with the pairs whose heaps are `published`.
    #[inline(always)]
    fn set_out<S: Simd>(
        &self,
        simd: S,
        worker: &mut Worker,
        published: &[Published],
        heaps: &Range<usize>,
    ) {
        // A short batch resets every task too, since rare pairs are listed for a whole one.
        for (heap, tasks) in (heaps.start..).zip(worker.tasks.chunks_mut(self.moves.len())) {
            for task in tasks {
                task.reset(heap, self.plan);
            }
        }
        let context = self.context(published);
        if let Some(rare) = &self.rare {
            for split in &self.moves[0].splits {
                rare.list_pairs(simd, &context, split, &mut worker.tasks, &mut worker.listed);
            }
        }
        for tasks in worker.tasks.chunks_mut(self.moves.len()).take(heaps.len()) {
            for (task, moves) in tasks.iter_mut().zip(self.moves) {
                task.set_out_pairs(simd, &context, moves);
            }
        }
    }

    /// Sweeps the first `count` tasks until each has settled its least missing value.
    ///
    /// They take steps by turns, so that the part of the planes that they are at stays in the
    /// cache.
    #[inline(always)]
    fn sweep<S: Simd>(&self, simd: S, worker: &mut Worker, published: &[Published], count: usize) {
        let context = self.context(published);
        worker.busy.extend(0..count);
        while !worker.busy.is_empty() {
            let mut still_busy = 0;
            for place in 0..worker.busy.len() {
                let task = worker.busy[place];
                if worker.tasks[task].step(simd, &context, &mut worker.hits) {
                    worker.busy[still_busy] = task;
                    still_busy += 1;
                }
            }
            worker.busy.truncate(still_busy);
        }
    }

    /// The turn: takes the value of each of `heaps` in order, and returns where that ended. The
    /// tasks have seen the pairs whose large heap is below `set_out_below`.
    #[inline(always)]
    fn finish<S: Simd>(
        &self,
        simd: S,
        worker: &mut Worker,
        published: &[Published],
        heaps: &Range<usize>,
        set_out_below: usize,
    ) -> usize {
        let context = self.context(published);
        for (heap, tasks) in heaps.clone().zip(worker.tasks.chunks_mut(self.moves.len())) {
            let mut has_new_top_bit = false;
            let mut is_established = true;
            for (kind, (task, moves)) in tasks.iter_mut().zip(self.moves).enumerate() {
                let value_of = |kind: usize, heap: usize| match published[kind].values.get(heap) {
                    Some(&value) => value,
                    None => worker.new_values[kind][heap - heaps.start],
                };
                task.mark_newer_options(moves, published, set_out_below, value_of);
                while task.step(simd, &context, &mut worker.hits) {}
                let value = task.missing.least(simd);
                // No pair at all can give the top, and no pair that was dropped a common value.
                has_new_top_bit |= value == self.plan.top;
                is_established &=
                    self.is_whole || has_new_top_bit || context.is_common(value, heap);
                worker.new_values[kind][heap - heaps.start] = value as u16;
            }
            if has_new_top_bit || !is_established {
                let end = if is_established { heap + 1 } else { heap };
                self.lacks_history.store(!is_established, Ordering::Relaxed);
                self.relay.stop();
                return end;
            }
        }
        heaps.end
    }

    /// Publishes the values of `heaps`, and ends the turn.
    fn publish(&self, new_values: &[[u16; BATCH]], heaps: Range<usize>) {
        if let Some(rare) = &self.rare {
            for (heap, value) in heaps.clone().zip(new_values[0]) {
                if !rare.mask.is_common(value, heap) {
                    rare.heaps.append(&[heap]);
                }
            }
        }
        for (logs, values) in self.logs.iter().zip(new_values) {
            logs.publish(values, heaps.len(), self.plan.encoding);
        }
        self.relay.pass(heaps.end);
    }
}
