//! The options of one position, each a sum of packed positions.

use super::key::{Key, trimmed};
use super::table::TableAddress;
use crate::base::ToUsize;

/// Listing this many options, or words of their parts, takes about as long as the rest of a look
/// at a position. So it counts as one position more.
const ITEMS_PER_POSITION: u64 = 32;

/// A key of up to this many words is *short*. Nearly all are, so they have code of their own.
pub(super) const SHORT_KEY: usize = 2;

/// The most options, parts or words in a list. Its indices have 32 bits.
const MOST_ITEMS: usize = 1 << 31;

/// Collects the options of a position. See [`PackedRules`](crate::PackedRules).
///
/// An option is a sum of independent parts: give each to [`Self::part`], then call [`Self::end`].
#[derive(Debug)]
pub struct OptionList {
    /// Those of the keys that are not short.
    words: Vec<u64>,
    pub(super) parts: Vec<ListedPart>,
    pub(super) options: Vec<OptionEnd>,
    /// The positions that the rules have asked to be counted, beside those that the items make.
    charged: u64,
    /// No more parts and words than this are taken, nor more options.
    most_items: usize,
    is_full: bool,
    portion: Portion,
    /// Where the tables for short keys are, by the length of key.
    pub(super) aims: [TableAddress; SHORT_KEY],
    /// The options that the rules have held back.
    pub(super) postponed: usize,
}

/// Which options the search asks for. Rules that take no notice of it list all of them at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Portion {
    Whole,
    /// One option of the right value would settle the question. So the rules may list just those
    /// that are most likely to be known already, and [postpone](OptionList::postpone) the others.
    Likely,
    /// Some or all of those that were postponed by the call just before.
    More,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ListedPart {
    pub hash: u64,
    /// A short key, or the index of a longer one's first word.
    pub head: [u64; SHORT_KEY],
    pub word_count: u32,
    /// It has no more moves than this, and so no greater value.
    pub most_moves: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct OptionEnd {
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
            portion: Portion::Whole,
            aims: [TableAddress::NONE; SHORT_KEY],
            postponed: 0,
        }
    }

    /// Adds `position` to the option at hand, as an independent part.
    ///
    /// `most_moves` is its number of moves, or any larger number. Options with fewer are searched
    /// first, and no larger value is looked for, so a number that is too small gives wrong values.
    #[inline(always)]
    pub fn part(&mut self, position: &[u64], most_moves: u32) {
        match *position {
            [word] | [word, 0] => self.short_part([word], most_moves),
            [low, high] => self.short_part([low, high], most_moves),
            _ => self.any_part(position, most_moves),
        }
    }

    /// Its bucket is asked for at once, so that it arrives while the other options are made.
    #[inline(always)]
    fn short_part<const N: usize>(&mut self, words: [u64; N], most_moves: u32) {
        let hash = Key::new(&words).hash;
        self.aims[N - 1].prefetch(hash, N);
        self.push(ListedPart {
            hash,
            head: std::array::from_fn(|index| words.get(index).copied().unwrap_or(0)),
            word_count: N as u32,
            most_moves,
        });
    }

    #[inline(never)]
    fn any_part(&mut self, position: &[u64], most_moves: u32) {
        match *trimmed(position) {
            [word] => self.short_part([word], most_moves),
            [low, high] => self.short_part([low, high], most_moves),
            ref words if self.words.len() + words.len() > self.most_items => self.is_full = true,
            ref words => {
                self.push(ListedPart {
                    hash: Key::new(words).hash,
                    head: [self.words.len() as u64, 0],
                    word_count: words.len() as u32,
                    most_moves,
                });
                self.words.extend_from_slice(words);
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, part: ListedPart) {
        if self.parts.len() < self.most_items {
            self.parts.push(part);
        } else {
            self.is_full = true;
        }
    }

    /// Whether some key is not short.
    pub(super) fn has_long_keys(&self) -> bool {
        !self.words.is_empty()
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
        self.options.push(OptionEnd { parts_end, known });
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

    pub(crate) fn portion(&self) -> Portion {
        self.portion
    }

    /// Says that the position has at most `count` options beside those listed so far.
    pub(crate) fn postpone(&mut self, count: usize) {
        self.postponed = count;
    }

    pub(super) fn ask_for_more(&mut self) {
        self.portion = Portion::More;
        self.postponed = 0;
    }

    /// The options of the position, listed or not.
    pub(super) fn option_count(&self) -> usize {
        self.options.len() + self.postponed
    }

    /// Empties the list, which will then take `most_items` options or words at most.
    pub(super) fn restart(&mut self, most_items: usize, portion: Portion) {
        self.portion = portion;
        self.postponed = 0;
        self.words.clear();
        self.parts.clear();
        self.options.clear();
        self.charged = 0;
        self.most_items = most_items.min(MOST_ITEMS);
        self.is_full = false;
    }

    /// What making this list counts for in the budget of positions.
    pub(super) fn positions(&self) -> u64 {
        let items = (self.options.len() + self.parts.len() + self.words.len()) as u64;
        1 + items / ITEMS_PER_POSITION + self.charged
    }

    #[inline(always)]
    pub(super) fn key<'a>(&'a self, part: &'a ListedPart) -> Key<'a> {
        let count = part.word_count.to_usize();
        let long = || &self.words[part.head[0].to_usize()..][..count];
        Key {
            words: part.head.get(..count).unwrap_or_else(long),
            hash: part.hash,
        }
    }

    /// The memory that it holds.
    pub(super) fn bytes(&self) -> u64 {
        held_bytes(&self.words) + held_bytes(&self.parts) + held_bytes(&self.options)
    }
}

/// A position as the search takes it: independent parts, and the value of the rest.
pub(crate) struct PackedSum {
    list: OptionList,
}

impl PackedSum {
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
        let spelt = self.list.parts.iter().map(|part| SumPart {
            most_moves: part.most_moves,
            key: self.list.key(part).words,
        });
        let mut parts: Vec<SumPart> = spelt.collect();
        parts.sort_unstable();
        parts
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SumPart<'a> {
    pub most_moves: u32,
    pub key: &'a [u64],
}

pub(super) fn held_bytes<T>(items: &Vec<T>) -> u64 {
    (items.capacity() * size_of::<T>()) as u64
}
