//! Findings by exact key, in a fixed space that any number of threads use at once.
//!
//! A key's hash picks a *bucket* of four entries, and the key itself is then compared in full. In a
//! full bucket a new entry replaces the one that took the least effort.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use super::bucket::{BUCKET_ENTRIES, Bucket, bucket_bytes, bucket_words};
use super::key::{Key, trimmed};
use super::knowledge::ValueFinding;
use super::pages::{Pages, prefetch};
use crate::base::ToUsize;

pub(super) struct KeyTable {
    pages: Pages,
    buckets: u64,
    /// The words that an entry has for its key. A shorter key is padded with zeros.
    key_words: usize,
}

impl KeyTable {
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

    #[inline(always)]
    fn start_of(&self, hash: u64, key_words: usize) -> usize {
        start_of(hash, self.buckets, key_words)
    }

    #[inline(always)]
    fn bucket(&self, hash: u64, key_words: usize) -> Bucket<'_> {
        Bucket::at(&self.pages, self.start_of(hash, key_words), key_words)
    }

    /// Starts to fetch the bucket for `hash`, or the start of a long one.
    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        let start = self.start_of(hash, self.key_words);
        prefetch(self.pages.as_ptr().wrapping_add(start).addr());
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> ValueFinding {
        let found = match *key.words {
            [word] => self.bucket(key.hash, 1).find(&[word]),
            [low, high] => self.bucket(key.hash, 2).find(&[low, high]),
            _ => self.bucket(key.hash, self.key_words).find(key.words),
        };
        found.header.finding()
    }

    /// Adds a finding, and says whether that filled an empty entry. `effort` is the logarithm of
    /// the work that it took. If another thread is in the way, the finding is dropped.
    pub fn put(&self, key: Key, finding: ValueFinding, effort: u32) -> bool {
        match *key.words {
            [word] => self.bucket(key.hash, 1).put(&[word], finding, effort),
            [low, high] => self.bucket(key.hash, 2).put(&[low, high], finding, effort),
            _ => self
                .bucket(key.hash, self.key_words)
                .put(key.words, finding, effort),
        }
    }

    /// Copies the entries of some buckets of `old` into this table, and counts those that it gains.
    /// No thread may be writing to `old`.
    pub fn take_over(&self, old: &Self, buckets: Range<u64>) -> u64 {
        let mut gained = 0;
        let mut words = Vec::new();
        for number in buckets {
            let start = number.to_usize() * bucket_words(old.key_words);
            let bucket = Bucket::at(&old.pages, start, old.key_words);
            for index in 0..BUCKET_ENTRIES {
                let header = bucket.header(index, Ordering::Relaxed);
                if header.is_empty() {
                    break;
                }
                words.clear();
                let key = bucket.key(index).iter();
                words.extend(key.map(|word| word.load(Ordering::Relaxed)));
                let key = Key::new(trimmed(&words));
                gained += u64::from(self.put(key, header.finding(), header.effort()));
            }
        }
        gained
    }
}

/// The table for keys of exactly `N` words, one or two, made ready for many looks.
#[derive(Clone, Copy)]
pub(super) struct ShortKeyTable<'a, const N: usize> {
    words: &'a [AtomicU64],
    buckets: u64,
}

impl<'a, const N: usize> ShortKeyTable<'a, N> {
    /// With no `table`, it is one empty bucket.
    #[inline(always)]
    pub fn new(table: Option<&'a KeyTable>) -> Self {
        static EMPTY: [AtomicU64; bucket_words(2)] = [const { AtomicU64::new(0) }; _];
        Self {
            words: table.map_or(&EMPTY, |table| &table.pages),
            buckets: table.map_or(1, KeyTable::buckets),
        }
    }

    #[inline(always)]
    pub fn get(self, words: [u64; N], hash: u64) -> ValueFinding {
        let bucket = Bucket::at(self.words, start_of(hash, self.buckets, N), N);
        bucket.find(&words).header.finding()
    }

    pub fn aim(self) -> TableAddress {
        TableAddress {
            address: self.words.as_ptr().addr(),
            buckets: self.buckets,
        }
    }
}

/// Where a table is. That serves only for hints, so it does no harm once the table has gone.
#[derive(Clone, Copy, Debug)]
pub(super) struct TableAddress {
    address: usize,
    buckets: u64,
}

impl TableAddress {
    pub const NONE: Self = Self {
        address: 0,
        buckets: 0,
    };

    /// Starts to fetch the bucket for `hash`, which lies in two lines of the cache at most.
    #[inline(always)]
    pub fn prefetch(self, hash: u64, key_words: usize) {
        let start = self.address + start_of(hash, self.buckets, key_words) * size_of::<u64>();
        prefetch(start);
        if key_words > 1 {
            prefetch(start + bucket_bytes(key_words).to_usize() - 1);
        }
    }
}

/// The first word of the bucket for `hash`. Buckets are in the order of their hashes.
#[inline(always)]
fn start_of(hash: u64, buckets: u64, key_words: usize) -> usize {
    let bucket = (u128::from(hash) * u128::from(buckets)) >> u64::BITS;
    (bucket as u64).to_usize() * bucket_words(key_words)
}
