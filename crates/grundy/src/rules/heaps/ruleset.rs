//! Positions and moves of a heap game.

use std::borrow::Cow;
use std::sync::Arc;

use super::code::read_code;
use super::heap_list::heap_texts;
use super::leaves::{Shape, SizeRule};
use super::sets::{meant_as_set, read_set};
use super::system::{HeapMove, HeapSystem};
use crate::base::{Budget, Error, Least, Move, Result, parse_heap};
use crate::rules::family::TablePlace;
use crate::rules::ruleset::{PlayedOn, Ruleset, foreign_move};

/// The takes of one move that are tried in search of an option. The smallest leaves the most, so
/// only equal heaps need a larger one, to make the total divide. A digit names at most 31 heaps.
const TAKES_TRIED: usize = 64;

/// No option is made up that has more equal heaps than this, some 32 MiB. A prime heap may have no
/// other, but no table of such a game reaches that far.
const MOST_EQUAL_HEAPS: u64 = 1 << 22;

/// A game with one kind of heap. A part of a position is a heap's size.
#[derive(Clone)]
pub(crate) struct HeapRuleset {
    /// The code or the set, in its shortest form.
    pub code: String,
    /// The same, as text shows it.
    pub notation: String,
    /// A warning, if the text may well have been meant as another game.
    pub doubt: Option<String>,
    pub system: Arc<HeapSystem>,
}

impl HeapRuleset {
    /// The game that `text` states. `None` if it is meant as neither a code nor a set.
    pub fn read(text: &str) -> Result<Option<Self>> {
        let spelt = match read_set(text)? {
            Some(set) => Some(set),
            None => match read_code(text) {
                Ok(Some(code)) => Some(code),
                no_code => meant_as_set(text).map_or(no_code, Err)?,
            },
        };
        Ok(spelt.map(|spelt| Self {
            code: spelt.spelling,
            notation: spelt.notation,
            doubt: spelt.doubt,
            system: Arc::new(spelt.system),
        }))
    }

    /// Fails, with the reason, unless a move turns `heap` into `leaves`.
    fn check_move(&self, heap: u64, leaves: &[u64]) -> Result<()> {
        let left = leaves.iter().copied().fold(0, u64::saturating_add);
        let Some(take) = heap.checked_sub(left) else {
            let message = format!("a heap of {heap} is too small to leave {left}");
            return Err(Error::input(message));
        };
        let shapes: Vec<Shape> = self
            .system
            .moves()
            .filter(|heap_move| heap_move.takes.contains(take))
            .map(|heap_move| heap_move.leaves.shape())
            .collect();
        if shapes.is_empty() {
            let message = format!("the rules do not allow taking {take} from a heap");
            return Err(Error::input(message));
        }
        if !shapes.iter().any(|shape| shape.allows(leaves)) {
            let left = match leaves {
                [] => "nothing".to_owned(),
                [_] => "just one heap".to_owned(),
                _ => format!("the heaps {leaves:?}"),
            };
            let message = format!("a move that takes {take} may not leave {left}");
            return Err(Error::input(message));
        }
        Ok(())
    }
}

impl Ruleset for HeapRuleset {
    type Part = u64;

    const PLAYED_ON: PlayedOn = PlayedOn::Heaps;

    fn part_texts<'a>(&self, texts: &[&'a str]) -> Result<Vec<Cow<'a, str>>> {
        heap_texts(texts)
    }

    fn parse(&self, text: &str, _: &Budget) -> Result<u64> {
        parse_heap(text.trim())
    }

    fn show(&self, heap: &u64) -> String {
        heap.to_string()
    }

    fn size(&self, heap: &u64) -> u64 {
        *heap
    }

    fn place_in_table(&self, heap: &u64) -> Option<TablePlace> {
        Some(TablePlace::of_size(*heap))
    }

    /// A heap may have 10^18 options and more, so this gives one for each move of the rules.
    fn some_moves(&self, heaps: &[u64], most: usize) -> Vec<Move> {
        let mut moves = Least::new(most);
        for (part, &heap) in (1..).zip(heaps) {
            for heap_move in self.system.moves() {
                if let Some(leaves) = one_option(heap_move, heap) {
                    moves.push(Move::Heap { part, leaves });
                }
            }
        }
        moves.into_sorted()
    }

    #[cfg(test)]
    fn every_move(&self, heaps: &[u64]) -> Vec<Move> {
        let mut moves = Least::new(usize::MAX);
        for (part, &heap) in (1..).zip(heaps) {
            for heap_move in self.system.moves() {
                for take in heap_move.takes.up_to(heap) {
                    super::each_partition(heap_move.leaves.shape(), heap - take, |leaves| {
                        moves.push(Move::heap(part, leaves.iter().copied()));
                    });
                }
            }
        }
        moves.into_sorted()
    }

    fn play(&self, heaps: &[u64], chosen: &Move) -> Result<Vec<u64>> {
        let Move::Heap { part, leaves } = chosen else {
            return Err(foreign_move());
        };
        if !(1..=heaps.len()).contains(part) {
            return Err(Error::input(format!("there is no heap {part}")));
        }
        let index = part - 1;
        self.check_move(heaps[index], leaves)?;
        Ok([&heaps[..index], leaves, &heaps[index + 1..]].concat())
    }
}

/// One option that `heap_move` gives to `heap`, if it gives any.
fn one_option(heap_move: &HeapMove, heap: u64) -> Option<Vec<u64>> {
    let shape = heap_move.leaves.shape();
    if shape.count == 0 {
        return heap_move.takes.contains(heap).then(Vec::new);
    }
    let mut takes = heap_move.takes.up_to(heap).take(TAKES_TRIED);
    takes.find_map(|take| one_arrangement(shape, heap - take))
}

/// `total` tokens in heaps of this shape, all as small as they can be but the last.
fn one_arrangement(shape: Shape, total: u64) -> Option<Vec<u64>> {
    let mut count = shape.count as u64;
    if shape.or_more && shape.sizes == SizeRule::Equal {
        count = (count..=total.min(MOST_EQUAL_HEAPS)).find(|&count| total.is_multiple_of(count))?;
    }
    let size_at = |place: u64| match shape.sizes {
        SizeRule::Any | SizeRule::NotAllEqual => 1,
        SizeRule::Distinct => place,
        SizeRule::Equal => total / count,
    };
    let mut heaps: Vec<u64> = (1..count).map(size_at).collect();
    let last = total.checked_sub(heaps.iter().sum())?;
    heaps.push(last);
    let is_legal = heaps[0] > 0 && heaps.is_sorted() && shape.allows(&heaps);
    is_legal.then_some(heaps)
}

#[cfg(test)]
impl HeapSystem {
    /// The system of a code or a set that is known to be sound.
    pub fn from_code(text: &str) -> Self {
        Arc::unwrap_or_clone(HeapRuleset::read(text).unwrap().unwrap().system)
    }
}
