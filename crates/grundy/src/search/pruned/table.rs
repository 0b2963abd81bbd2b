//! Findings by exact key, in a fixed space that any number of threads use at once.
//!
//! A key's hash picks a *bucket* of four entries, and the key itself is then compared in full. In a
//! full bucket a new entry replaces the one that took the least effort.
//!
//! A bucket is four *headers* and then four keys. A header holds the finding, the effort and a
//! version. A writer that replaces a key first raises the version and locks the header, so a reader
//! who sees one unlocked version before and after it reads a key has read a whole entry. No version
//! is used twice: an entry that reaches the last is never replaced again.

use std::sync::atomic::{AtomicU64, Ordering, fence};

use super::knowledge::Finding;
use super::pages::Pages;
use crate::base::{Budget, Pace, Result, ToUsize};

/// With keys of one word, a bucket of this many is one line of the cache.
pub(super) const BUCKET_ENTRIES: usize = 4;

/// 2^64 over the golden ratio, whose multiples spread evenly.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// A key, with its hash.
#[derive(Clone, Copy)]
pub(super) struct Key<'a> {
    pub words: &'a [u64],
    pub hash: u64,
}

impl<'a> Key<'a> {
    #[inline(always)]
    pub fn new(words: &'a [u64]) -> Self {
        let mix = |hash: u64, &word: &u64| {
            let product = u128::from(hash ^ word) * u128::from(SPREAD);
            (product >> 64) as u64 ^ product as u64
        };
        let hash = words.iter().fold(SPREAD, mix).wrapping_mul(SPREAD);
        Self { words, hash }
    }
}

/// From the lowest bit: 32 of a value or a mask, 1 that says which, 1 for the lock, 6 for the
/// effort, and the version. That of an empty entry is 0.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Header(u64);

impl Header {
    const IS_VALUE: u64 = 1 << 32;
    const LOCKED: u64 = 1 << 33;
    const EFFORT_SHIFT: u32 = 34;
    const MOST_EFFORT: u32 = 63;
    const VERSION_SHIFT: u32 = 40;
    const LAST_VERSION: u64 = u64::MAX >> Self::VERSION_SHIFT;

    #[inline(always)]
    fn new(finding: Finding, effort: u32, version: u64) -> Self {
        let finding = match finding {
            Finding::Value(value) => Self::IS_VALUE | u64::from(value),
            Finding::Excluded(mask) => u64::from(mask),
        };
        let effort = u64::from(effort.min(Self::MOST_EFFORT));
        Self(finding | effort << Self::EFFORT_SHIFT | version << Self::VERSION_SHIFT)
    }

    #[inline(always)]
    fn finding(self) -> Finding {
        if self.0 & Self::IS_VALUE == 0 {
            Finding::Excluded(self.0 as u32)
        } else {
            Finding::Value(self.0 as u32)
        }
    }

    fn effort(self) -> u32 {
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

    fn is_empty(self) -> bool {
        self.version() == 0
    }
}

pub(super) struct Table {
    pages: Pages,
    buckets: u64,
    /// The words that an entry has for its key. A shorter key is padded with zeros.
    key_words: usize,
}

impl Table {
    /// `None` if the system refuses the memory.
    pub fn new(key_words: usize, buckets: u64) -> Option<Self> {
        let words = buckets.to_usize().checked_mul(bucket_words(key_words))?;
        Some(Self {
            pages: Pages::zeroed(words)?,
            buckets,
            key_words,
        })
    }

    pub fn buckets(&self) -> u64 {
        self.buckets
    }

    pub fn bytes(&self) -> u64 {
        self.buckets * bucket_bytes(self.key_words)
    }

    /// The first word of the bucket for `hash`. Buckets are in the order of their hashes.
    #[inline(always)]
    fn start_of(&self, hash: u64, key_words: usize) -> usize {
        let bucket = (u128::from(hash) * u128::from(self.buckets)) >> 64;
        (bucket as u64).to_usize() * bucket_words(key_words)
    }

    #[inline(always)]
    fn bucket(&self, hash: u64, key_words: usize) -> Bucket<'_> {
        let words = &self.pages[self.start_of(hash, key_words)..][..bucket_words(key_words)];
        let (headers, keys) = words.split_at(BUCKET_ENTRIES);
        Bucket {
            headers,
            keys,
            key_words,
        }
    }

    /// Starts to fetch the bucket of `key`, or the start of a long one.
    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        if key.words.len() == 1 {
            return self.pages.prefetch(self.start_of(key.hash, 1));
        }
        let start = self.start_of(key.hash, self.key_words);
        self.pages.prefetch(start);
        self.pages.prefetch(start + bucket_words(2) - 1);
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Finding {
        // The commonest lengths get code of their own. Their tables have no padding.
        let found = match key.words {
            [word] => self.bucket(key.hash, 1).find(&[*word]),
            [low, high] => self.bucket(key.hash, 2).find(&[*low, *high]),
            words => self.bucket(key.hash, self.key_words).find(words),
        };
        found.map_or(Finding::NOTHING, |found| found.header.finding())
    }

    /// Adds a finding, and says whether that filled an empty entry. `effort` is the logarithm of
    /// the work that it took. If another thread is in the way, the finding is dropped.
    pub fn put(&self, key: Key, finding: Finding, effort: u32) -> bool {
        let bucket = self.bucket(key.hash, self.key_words);
        let Some(Entry { index, header }) = bucket.find(key.words) else {
            return bucket.replace_cheapest(key.words, finding, effort);
        };
        let finding = header.finding().with(finding);
        let merged = Header::new(finding, header.effort().max(effort), header.version());
        bucket.swap_header(index, header, merged);
        false
    }

    /// Copies the entries of `old` into this table, and counts those that it then holds.
    pub fn take_over(&mut self, old: &mut Self, budget: &Budget) -> Result<u64> {
        let mut filled = 0;
        let mut words = Vec::new();
        let buckets = old.pages.chunks_exact(bucket_words(old.key_words));
        for bucket in buckets.take(old.buckets.to_usize()) {
            budget.work(1)?;
            let (headers, keys) = bucket.split_at(BUCKET_ENTRIES);
            for (header, key) in headers.iter().zip(keys.chunks_exact(old.key_words)) {
                let header = Header(header.load(Ordering::Relaxed));
                if header.is_empty() {
                    break;
                }
                words.clear();
                words.extend(key.iter().map(|word| word.load(Ordering::Relaxed)));
                while words.len() > 1 && words.last() == Some(&0) {
                    words.pop();
                }
                let bucket = self.bucket(Key::new(&words).hash, self.key_words);
                let was_empty = bucket.replace_cheapest(&words, header.finding(), header.effort());
                filled += u64::from(was_empty);
            }
        }
        Ok(filled)
    }
}

const fn bucket_words(key_words: usize) -> usize {
    BUCKET_ENTRIES * (1 + key_words)
}

pub(super) fn bucket_bytes(key_words: usize) -> u64 {
    (bucket_words(key_words) * size_of::<u64>()) as u64
}

/// Its entries are filled in order, and never emptied.
struct Bucket<'a> {
    headers: &'a [AtomicU64],
    keys: &'a [AtomicU64],
    key_words: usize,
}

struct Entry {
    index: usize,
    header: Header,
}

impl Bucket<'_> {
    #[inline(always)]
    fn key(&self, index: usize) -> &[AtomicU64] {
        &self.keys[index * self.key_words..][..self.key_words]
    }

    #[inline(always)]
    fn header(&self, index: usize, ordering: Ordering) -> Header {
        Header(self.headers[index].load(ordering))
    }

    /// Whether entry `index` reads as `words`, which may be an accident of a write in progress.
    #[inline(always)]
    fn seems_to_hold(&self, index: usize, words: &[u64]) -> bool {
        let (key, padding) = self.key(index).split_at(words.len());
        let differ = |(held, word): (&AtomicU64, &u64)| held.load(Ordering::Relaxed) ^ word;
        let difference = key.iter().zip(words).map(differ).fold(0, |a, b| a | b);
        difference == 0 && padding.iter().all(|word| word.load(Ordering::Relaxed) == 0)
    }

    #[inline(always)]
    fn find(&self, words: &[u64]) -> Option<Entry> {
        // Which entry matches cannot be predicted, so all are compared before any branch.
        let mut matches = 0u8;
        for index in 0..BUCKET_ENTRIES {
            matches |= u8::from(self.seems_to_hold(index, words)) << index;
        }
        if matches == 0 {
            return None;
        }
        let index = matches.trailing_zeros().to_usize() % BUCKET_ENTRIES;
        let header = self.header(index, Ordering::Acquire);
        let holds = self.seems_to_hold(index, words);
        fence(Ordering::Acquire);
        let is_unchanged = self.header(index, Ordering::Relaxed).version() == header.version();
        let is_whole = holds && is_unchanged && !header.is_locked() && !header.is_empty();
        is_whole.then_some(Entry { index, header })
    }

    fn swap_header(&self, index: usize, old: Header, new: Header) -> bool {
        let header = &self.headers[index];
        let swapped = header.compare_exchange(old.0, new.0, Ordering::AcqRel, Ordering::Relaxed);
        swapped.is_ok()
    }

    /// Writes a new entry, and says whether it took an empty one's place.
    fn replace_cheapest(&self, words: &[u64], finding: Finding, effort: u32) -> bool {
        let entries = (0..BUCKET_ENTRIES).map(|index| Entry {
            index,
            header: self.header(index, Ordering::Relaxed),
        });
        let is_free = |Entry { header, .. }: &Entry| {
            !header.is_locked() && header.version() < Header::LAST_VERSION
        };
        let worth = |Entry { header, .. }: &Entry| (!header.is_empty(), header.effort());
        let Some(Entry { index, header: old }) = entries.filter(is_free).min_by_key(worth) else {
            return false;
        };
        let new = Header::new(finding, effort, old.version() + 1);
        if !self.swap_header(index, old, Header(new.0 | Header::LOCKED)) {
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
