//! The options of one position, each a sum of packed positions.

use std::ops::Range;

use crate::base::ToUsize;

/// Listing this many options, or words of their parts, takes about as long as the rest of a look
/// at a position. So it counts as one position more.
const ITEMS_PER_POSITION: u64 = 32;

/// The most options, or words, in a list. Its indices have 32 bits.
const MOST_ITEMS: usize = 1 << 31;

/// Collects the options of a position. See [`PackedRules`](crate::PackedRules).
///
/// An option is a sum of independent parts: give each to [`Self::part`], then call [`Self::end`].
#[derive(Debug)]
pub struct OptionList {
    pub(super) words: Vec<u64>,
    pub(super) parts: Vec<ListedPart>,
    pub(super) options: Vec<ListedOption>,
    /// The positions that the rules have asked to be counted, beside those that the items make.
    charged: u64,
    /// No more words than this are taken, nor more options.
    most_items: usize,
    is_full: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ListedPart {
    pub first_word: u32,
    pub word_count: u32,
    /// It has no more moves than this, and so no greater value.
    pub most_moves: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ListedOption {
    /// Its parts start where those of the option before it end.
    pub parts_end: u32,
    /// The value of all that is not among its parts.
    pub known: u32,
}

impl OptionList {
    pub(crate) fn new() -> Self {
        Self {
            words: Vec::new(),
            parts: Vec::new(),
            options: Vec::new(),
            charged: 0,
            most_items: MOST_ITEMS,
            is_full: false,
        }
    }

    /// Adds `position` to the option at hand, as an independent part.
    ///
    /// `most_moves` is its number of moves, or any larger number. Options with fewer are searched
    /// first, and no larger value is looked for, so a number that is too small gives wrong values.
    #[inline(always)]
    pub fn part(&mut self, position: &[u64], most_moves: u32) {
        if self.words.len() >= self.most_items {
            self.is_full = true;
            return;
        }
        let position = trimmed(position);
        self.parts.push(ListedPart {
            first_word: self.words.len() as u32,
            word_count: position.len() as u32,
            most_moves,
        });
        match position {
            [word] => self.words.push(*word),
            words => self.words.extend_from_slice(words),
        }
    }

    /// Ends the option at hand. `known` is the value of whatever it holds beside the parts that
    /// were given, and so is usually 0.
    #[inline(always)]
    pub fn end(&mut self, known: u32) {
        if self.options.len() >= self.most_items {
            self.is_full = true;
            return;
        }
        let parts_end = self.parts.len() as u32;
        self.options.push(ListedOption { parts_end, known });
    }

    /// Whether further options are ignored, because they would pass the memory limit. Rules with
    /// very many moves should then return, and the search fails.
    pub fn is_stopped(&self) -> bool {
        self.is_full
    }

    /// Counts `positions` more against the budget, for rules that are slow to list their options.
    /// A position stands for about a microsecond.
    pub(crate) fn charge(&mut self, positions: u64) {
        self.charged += positions;
    }

    /// Empties the list, which will then take `most_items` options or words at most.
    pub(super) fn restart(&mut self, most_items: usize) {
        self.words.clear();
        self.parts.clear();
        self.options.clear();
        self.charged = 0;
        self.most_items = most_items.min(MOST_ITEMS);
        self.is_full = false;
    }

    /// What making this list counts for in the budget of positions.
    pub(super) fn positions(&self) -> u64 {
        let items = (self.options.len() + self.words.len()) as u64;
        1 + items / ITEMS_PER_POSITION + self.charged
    }

    #[inline(always)]
    pub(super) fn key(&self, part: ListedPart) -> &[u64] {
        &self.words[part.word_range()]
    }

    /// The memory that it holds.
    pub(super) fn bytes(&self) -> u64 {
        held_bytes(&self.words) + held_bytes(&self.parts) + held_bytes(&self.options)
    }
}

impl ListedPart {
    #[inline(always)]
    fn word_range(self) -> Range<usize> {
        let start = self.first_word.to_usize();
        start..start + self.word_count.to_usize()
    }
}

/// A position as the search takes it: independent parts, and the value of the rest.
pub(crate) struct Sum {
    list: OptionList,
}

impl Sum {
    /// The sum of all that `write` puts in a list, as one option or as several.
    pub fn of(write: impl FnOnce(&mut OptionList)) -> Self {
        let mut list = OptionList::new();
        write(&mut list);
        Self { list }
    }

    /// The value of all that is not among its parts.
    pub(super) fn known(&self) -> u32 {
        let options = self.list.options.iter();
        options.fold(0, |sum, option| sum ^ option.known)
    }

    /// Its parts, those with the fewest moves first, and equal ones together.
    pub(super) fn parts(&self) -> Vec<SumPart<'_>> {
        let spelt = |&part: &ListedPart| SumPart {
            most_moves: part.most_moves,
            key: self.list.key(part),
        };
        let mut parts: Vec<SumPart> = self.list.parts.iter().map(spelt).collect();
        parts.sort_unstable();
        parts
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SumPart<'a> {
    pub most_moves: u32,
    pub key: &'a [u64],
}

/// `position` without the zeros at its end, but of one word at least.
#[inline(always)]
fn trimmed(mut position: &[u64]) -> &[u64] {
    while let [rest @ .., _, 0] = position {
        position = &position[..=rest.len()];
    }
    if position.is_empty() { &[0] } else { position }
}

pub(super) fn held_bytes<T>(items: &Vec<T>) -> u64 {
    (items.capacity() * size_of::<T>()) as u64
}
