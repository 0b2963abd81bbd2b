//! Lists the legal moves of a heap, which may have 10^18 options and more, up to a bound.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::leaves::{Shape, SizeRule};
use super::ruleset::HeapRuleset;
use super::system::HeapMove;
use crate::base::{Move, ToUsize};
use crate::rules::move_list::MoveList;

/// The takes and the sizes that are tried for one list: some hundredths of a second's work.
const MOST_STEPS: u64 = 1 << 20;

/// No move is listed that leaves more heaps than this. It could not be read.
const MOST_HEAPS_LEFT: u64 = 256;

impl HeapRuleset {
    /// Up to `most` of the legal moves among `heaps`.
    pub fn first_moves(&self, heaps: &[u64], most: usize) -> MoveList {
        let mut lister = OptionLister {
            moves: BTreeSet::new(),
            most,
            part: 0,
            steps_left: MOST_STEPS,
            has_skipped: false,
        };
        let flow = (1..).zip(heaps).try_for_each(|(part, &heap)| {
            lister.part = part;
            let mut rules = self.system.moves();
            rules.try_for_each(|heap_move| lister.apply(heap_move, heap))
        });
        let is_whole = flow.is_continue() && !lister.has_skipped;
        MoveList::cut_to(lister.moves, most, is_whole)
    }
}

/// Gathers moves. Its methods break off once it has too many, or no steps left.
struct OptionLister {
    moves: BTreeSet<Move>,
    most: usize,
    /// The number of the heap at hand.
    part: usize,
    steps_left: u64,
    /// Whether a move may have been left out for its number of heaps.
    has_skipped: bool,
}

impl OptionLister {
    fn apply(&mut self, heap_move: &HeapMove, heap: u64) -> ControlFlow<()> {
        let shape = heap_move.leaves.shape();
        if shape.count == 0 {
            if heap_move.takes.contains(heap) {
                self.add(&[])?;
            }
            return ControlFlow::Continue(());
        }
        for take in heap_move.takes.up_to(heap) {
            self.step()?;
            let rest = heap - take;
            let least_count = shape.count as u64;
            let most_count = if shape.or_more { rest } else { least_count };
            self.has_skipped |= most_count > MOST_HEAPS_LEFT;
            for count in least_count..=most_count.min(MOST_HEAPS_LEFT) {
                self.arrange(shape, &mut Vec::new(), count, rest)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Adds each way to continue `heaps`, ascending, with `count` more that total `rest`.
    fn arrange(
        &mut self,
        shape: Shape,
        heaps: &mut Vec<u64>,
        count: u64,
        rest: u64,
    ) -> ControlFlow<()> {
        self.step()?;
        let previous = heaps.last().copied();
        let smallest = match shape.sizes {
            SizeRule::Any | SizeRule::NotAllEqual => previous.unwrap_or(1),
            SizeRule::Distinct => previous.map_or(1, |size| size + 1),
            SizeRule::Equal if rest > 0 && rest.is_multiple_of(count) => {
                return self.add(&vec![rest / count; count.to_usize()]);
            }
            SizeRule::Equal => return ControlFlow::Continue(()),
        };
        if count == 1 {
            let whole = [&heaps[..], &[rest]].concat();
            if rest >= smallest && shape.allows(&whole) {
                self.add(&whole)?;
            }
            return ControlFlow::Continue(());
        }
        for size in smallest..=rest / count {
            heaps.push(size);
            self.arrange(shape, heaps, count - 1, rest - size)?;
            heaps.pop();
        }
        ControlFlow::Continue(())
    }

    fn add(&mut self, leaves: &[u64]) -> ControlFlow<()> {
        let found = Move::heap(self.part, leaves.iter().copied());
        self.moves.insert(found);
        if self.moves.len() > self.most {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    fn step(&mut self) -> ControlFlow<()> {
        if self.steps_left == 0 {
            return ControlFlow::Break(());
        }
        self.steps_left -= 1;
        ControlFlow::Continue(())
    }
}

#[cfg(test)]
mod tests {
    use super::HeapRuleset;
    use crate::base::MAX_SIZE;
    use crate::rules::Ruleset;

    const CODES: &str = "0.137 0.3F 4!.0 8?.0 0.* 0.*! {2+}=.0 4.[3] 0.[07] sub:1,primes allbut:2";

    #[test]
    fn a_whole_list_has_every_move_and_a_cut_one_says_so() {
        for code in CODES.split(' ') {
            let rules = HeapRuleset::read(code).unwrap().unwrap();
            for heap in 0..14 {
                let every = rules.every_move(&[heap, 3]);
                let listed = rules.first_moves(&[heap, 3], every.len());
                assert_eq!((&listed.moves, listed.is_whole), (&every, true), "{code}");
                if let Some(fewer) = every.len().checked_sub(1) {
                    assert!(!rules.first_moves(&[heap, 3], fewer).is_whole, "{code}");
                }
            }
        }
    }

    #[test]
    fn a_huge_heap_gives_legal_moves() {
        for code in CODES.split(' ') {
            let rules = HeapRuleset::read(code).unwrap().unwrap();
            let listed = rules.first_moves(&[MAX_SIZE], 20);
            assert!(!listed.is_whole && !listed.moves.is_empty(), "{code}");
            let is_legal = |chosen| rules.play(&[MAX_SIZE], chosen).is_ok();
            assert!(listed.moves.iter().all(is_legal), "{code}");
        }
    }
}
