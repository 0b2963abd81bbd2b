//! The four entries of a table that one hash leads to, read and written by any number of threads.
//!
//! A bucket is four *headers* and then four keys. A header holds the finding, the effort and a
//! version. A writer that replaces a key first raises the version and locks the header, which then
//! holds no finding. So a reader who sees one header before and after it reads a key has a finding
//! that belongs to that key. No version is used twice: an entry that reaches the last is never
//! replaced again.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU64, Ordering, fence};

use super::knowledge::ValueFinding;

/// With keys of one word, a bucket of this many is one line of the cache.
pub(super) const BUCKET_ENTRIES: usize = 4;

/// From the lowest bit: 32 of a value or a mask, 1 that says which, 1 for the lock, 6 for the
/// effort, and the version. That of an empty entry is 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct EntryHeader(u64);

impl EntryHeader {
    const EMPTY: Self = Self(0);
    const IS_VALUE: u64 = 1 << 32;
    const LOCKED: u64 = 1 << 33;
    const EFFORT_SHIFT: u32 = 34;
    const MOST_EFFORT: u32 = 63;
    const VERSION_SHIFT: u32 = 40;
    const LAST_VERSION: u64 = u64::MAX >> Self::VERSION_SHIFT;

    #[inline(always)]
    fn new(finding: ValueFinding, effort: u32, version: u64) -> Self {
        let finding = match finding {
            ValueFinding::Value(value) => Self::IS_VALUE | u64::from(value),
            ValueFinding::Excluded(mask) => u64::from(mask),
        };
        let effort = u64::from(effort.min(Self::MOST_EFFORT));
        Self(finding | effort << Self::EFFORT_SHIFT | version << Self::VERSION_SHIFT)
    }

    #[inline(always)]
    pub fn finding(self) -> ValueFinding {
        if self.0 & Self::IS_VALUE == 0 {
            ValueFinding::Excluded(self.0 as u32)
        } else {
            ValueFinding::Value(self.0 as u32)
        }
    }

    pub fn effort(self) -> u32 {
        (self.0 >> Self::EFFORT_SHIFT) as u32 & Self::MOST_EFFORT
    }

    #[inline(always)]
    fn version(self) -> u64 {
        self.0 >> Self::VERSION_SHIFT
    }

    #[inline(always)]
    fn is_locked(self) -> bool {
        self.0 & Self::LOCKED != 0
    }

    pub fn is_empty(self) -> bool {
        self.version() == 0
    }
}

pub(super) const fn bucket_words(key_words: usize) -> usize {
    BUCKET_ENTRIES * (1 + key_words)
}

pub(super) fn bucket_bytes(key_words: usize) -> u64 {
    (bucket_words(key_words) * size_of::<u64>()) as u64
}

/// Its entries are filled in order, and never emptied.
pub(super) struct Bucket<'a> {
    headers: &'a [AtomicU64],
    keys: &'a [AtomicU64],
    key_words: usize,
}

pub(super) struct FoundEntry {
    index: usize,
    pub header: EntryHeader,
}

impl<'a> Bucket<'a> {
    #[inline(always)]
    pub fn at(words: &'a [AtomicU64], start: usize, key_words: usize) -> Self {
        let (headers, keys) = words[start..][..bucket_words(key_words)].split_at(BUCKET_ENTRIES);
        Self {
            headers,
            keys,
            key_words,
        }
    }

    #[inline(always)]
    pub fn key(&self, index: usize) -> &[AtomicU64] {
        &self.keys[index * self.key_words..][..self.key_words]
    }

    #[inline(always)]
    pub fn header(&self, index: usize, ordering: Ordering) -> EntryHeader {
        EntryHeader(self.headers[index].load(ordering))
    }

    /// Whether entry `index` reads as `words`, which may be an accident of a write in progress.
    #[inline(always)]
    fn seems_to_hold(&self, index: usize, words: &[u64]) -> bool {
        let (key, padding) = self.key(index).split_at(words.len());
        let mut difference = 0;
        for (held, word) in key.iter().zip(words) {
            difference |= held.load(Ordering::Relaxed) ^ word;
        }
        for held in padding {
            difference |= held.load(Ordering::Relaxed);
        }
        difference == 0
    }

    /// The entry for `words`. Its header is empty if there is none, or it was being written.
    #[inline(always)]
    pub fn find(&self, words: &[u64]) -> FoundEntry {
        // Which entry matches cannot be predicted, so all are compared without a branch.
        let mut index = BUCKET_ENTRIES - 1;
        for earlier in (0..index).rev() {
            index = select_unpredictable(self.seems_to_hold(earlier, words), earlier, index);
        }
        let header = self.header(index, Ordering::Acquire);
        let holds = self.seems_to_hold(index, words);
        fence(Ordering::Acquire);
        let is_whole = holds & (self.header(index, Ordering::Relaxed) == header);
        let header = select_unpredictable(is_whole, header, EntryHeader::EMPTY);
        FoundEntry { index, header }
    }

    #[inline(always)]
    pub fn put(&self, words: &[u64], finding: ValueFinding, effort: u32) -> bool {
        let FoundEntry { index, header } = self.find(words);
        if header.is_empty() || header.is_locked() {
            return self.replace_cheapest(words, finding, effort);
        }
        let finding = header.finding().with(finding);
        let merged = EntryHeader::new(finding, header.effort().max(effort), header.version());
        self.swap_header(index, header, merged);
        false
    }

    fn swap_header(&self, index: usize, old: EntryHeader, new: EntryHeader) -> bool {
        let header = &self.headers[index];
        let swapped = header.compare_exchange(old.0, new.0, Ordering::AcqRel, Ordering::Relaxed);
        swapped.is_ok()
    }

    /// Writes a new entry, and says whether it took an empty one's place.
    #[inline(always)]
    fn replace_cheapest(&self, words: &[u64], finding: ValueFinding, effort: u32) -> bool {
        let entries = (0..BUCKET_ENTRIES).map(|index| FoundEntry {
            index,
            header: self.header(index, Ordering::Relaxed),
        });
        let is_free = |FoundEntry { header, .. }: &FoundEntry| {
            !header.is_locked() && header.version() < EntryHeader::LAST_VERSION
        };
        let worth = |FoundEntry { header, .. }: &FoundEntry| (!header.is_empty(), header.effort());
        let Some(FoundEntry { index, header: old }) = entries.filter(is_free).min_by_key(worth)
        else {
            return false;
        };
        let new = EntryHeader::new(finding, effort, old.version() + 1);
        let locked =
            EntryHeader::new(ValueFinding::NOTHING, 0, new.version()).0 | EntryHeader::LOCKED;
        if !self.swap_header(index, old, EntryHeader(locked)) {
            return false;
        }
        fence(Ordering::Release);
        for (place, held) in self.key(index).iter().enumerate() {
            held.store(words.get(place).copied().unwrap_or(0), Ordering::Relaxed);
        }
        self.headers[index].store(new.0, Ordering::Release);
        old.is_empty()
    }
}
