//! One game's tables, one for each length of key, and their growth within the memory limit.
//!
//! A table starts small, so that an easy question costs little. It grows between the stints of the
//! threads, until the memory is spent. From then on new entries replace old ones.

use super::bucket::{BUCKET_ENTRIES, bucket_bytes};
use super::copying::copy_entries;
use super::key::Key;
use super::knowledge::ValueFinding;
use super::table::{KeyTable, ShortKeyTable};
use crate::base::{Budget, Method, Options, Result, Share};

/// What a search's memory is called in messages.
pub(super) const PURPOSE: &str = "the search";

/// A new table is a page of memory.
const FIRST_BYTES: u64 = 1 << 12;

/// A table grows once it has this many entries for every 8 places. By then the cheapest 9% of its
/// entries have been pushed out of full buckets, which costs less than fresh memory would.
const CROWDED_EIGHTHS: u64 = 5;

/// The same under the mex, which asks for each entry many times. This loses 2% of them.
const CROWDED_EIGHTHS_FOR_MEX: u64 = 3;

/// A stint is hardly worth starting unless a table may gain one part in this many of its entries.
const LEAST_GAIN_PART: u64 = 8;

/// A smaller table grows fourfold, to be copied less often. A larger one doubles, to waste less.
const DOUBLING_BYTES: u64 = 8 << 20;

/// A table leaves one part in this many of the free memory, for keys of other lengths and for the
/// line of play.
const SPARED_PART: u64 = 8;

pub(super) struct Tables {
    /// By [`class_of`] the length of their keys.
    classes: Vec<KeyClass>,
    share: Share,
    /// The one that filled them last.
    pub method: Method,
}

#[derive(Default)]
struct KeyClass {
    table: Option<KeyTable>,
    filled: u64,
    /// Whether there was no memory for it to grow.
    is_final: bool,
}

/// Lengths 1 to 4 have a class each. Longer keys are padded to 6, 8, 12, 16, 24 and so on.
#[inline(always)]
pub(super) fn class_of(key_words: usize) -> usize {
    let last = key_words - 1;
    if last < 4 {
        return last;
    }
    let doublings = last.ilog2() - 1;
    2 * usize::from(doublings as u8) + (last >> doublings)
}

/// The longest key in a class.
fn key_words_of(class: usize) -> usize {
    if class < 4 {
        return class + 1;
    }
    (3 + class % 2) << (class / 2 - 1)
}

impl Tables {
    pub fn new(budget: &Budget) -> Self {
        Self {
            classes: Vec::new(),
            share: budget.share(PURPOSE),
            method: Method::Pruned,
        }
    }

    #[inline(always)]
    pub fn of(&self, key: Key) -> Option<&KeyTable> {
        self.of_class(class_of(key.words.len()))
    }

    #[inline(always)]
    fn of_class(&self, class: usize) -> Option<&KeyTable> {
        self.classes.get(class)?.table.as_ref()
    }

    pub fn get(&self, key: Key) -> ValueFinding {
        self.of(key)
            .map_or(ValueFinding::NOTHING, |table| table.get(key))
    }

    pub fn prefetch(&self, key: Key) {
        if let Some(table) = self.of(key) {
            table.prefetch(key.hash);
        }
    }

    /// The table for keys of `N` words, which is one or two.
    #[inline(always)]
    pub fn of_short_keys<const N: usize>(&self) -> ShortKeyTable<'_, N> {
        ShortKeyTable::new(self.of_class(class_of(N)))
    }

    pub fn bytes(&self) -> u64 {
        let tables = self.classes.iter().flat_map(|class| &class.table);
        tables.map(KeyTable::bytes).sum()
    }

    /// How many more entries a class takes before it should grow.
    pub fn room(&self, class: usize) -> u64 {
        let Some(class) = self.classes.get(class) else {
            return 0;
        };
        if class.is_final {
            return u64::MAX;
        }
        let places = class.table.as_ref().map_or(0, KeyTable::buckets) * BUCKET_ENTRIES as u64;
        let eighths = match self.method {
            Method::Pruned => CROWDED_EIGHTHS,
            Method::Mex => CROWDED_EIGHTHS_FOR_MEX,
        };
        (places * eighths / 8).saturating_sub(class.filled)
    }

    /// Whether a class has so little room left that a stint would hardly be worth starting.
    pub fn is_crowded(&self, class: usize) -> bool {
        let filled = self.classes.get(class).map_or(0, |class| class.filled);
        self.room(class) <= filled / LEAST_GAIN_PART
    }

    /// Records that a class has `count` entries more.
    pub fn count_in(&mut self, class: usize, count: u64) {
        self.class(class).filled += count;
    }

    fn class(&mut self, class: usize) -> &mut KeyClass {
        if self.classes.len() <= class {
            self.classes.resize_with(class + 1, KeyClass::default);
        }
        &mut self.classes[class]
    }

    /// Lets every table try to grow again, since memory may have come free.
    pub fn reopen(&mut self) {
        for class in &mut self.classes {
            class.is_final = false;
        }
    }

    /// The size of a class's next table, if memory is plentiful.
    pub fn wanted_bytes(&mut self, class: usize) -> u64 {
        match self.class(class).table.as_ref().map(KeyTable::bytes) {
            None => FIRST_BYTES.max(bucket_bytes(key_words_of(class))),
            Some(bytes) if bytes < DOUBLING_BYTES => 4 * bytes,
            Some(bytes) => 2 * bytes,
        }
    }

    /// Gives a class a larger table, which has to fit in `free` bytes, or else makes it final.
    pub fn grow(&mut self, class: usize, free: u64, options: &Options) -> Result<()> {
        let key_words = key_words_of(class);
        let wanted = self.wanted_bytes(class);
        let held = self.class(class).table.as_ref().map_or(0, KeyTable::bytes);
        // Tables for keys of other lengths are likely to go on growing in step with this one.
        let part_of_all = held.max(1) as f64 / self.bytes().max(1) as f64;
        let most = free - free / SPARED_PART;
        // The old table is held while the new one is filled. So the last step has to come early,
        // while the old one is still small beside the free memory.
        let is_last_step = wanted > most / 4 && held > 0;
        let fair = wanted.max((most as f64 * part_of_all) as u64);
        let bytes = most.min(if is_last_step { fair } else { wanted });
        let buckets = bytes / bucket_bytes(key_words);
        let is_worthwhile = buckets > 0 && bytes > held + held / 2;
        let table = is_worthwhile.then(|| KeyTable::new(key_words, buckets));
        let Some(table) = table.flatten() else {
            self.class(class).is_final = true;
            return Ok(());
        };
        if let Some(old) = &self.class(class).table {
            self.classes[class].filled = copy_entries(old, &table, options)?;
        }
        self.class(class).table = Some(table);
        self.share.record(self.bytes());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::{class_of, key_words_of};

    #[test]
    fn a_key_goes_to_the_shortest_class_that_holds_it() {
        for key_words in 1..5000 {
            let class = class_of(key_words);
            assert!(key_words_of(class) >= key_words);
            assert!(class == 0 || key_words_of(class - 1) < key_words);
        }
    }
}
