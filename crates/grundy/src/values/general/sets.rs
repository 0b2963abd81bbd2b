//! Sets of values.

/// A set of values as bits.
#[derive(Clone, Debug, Default)]
pub(super) struct Set {
    words: Vec<u64>,
}

impl Set {
    #[inline]
    pub fn insert(&mut self, value: u32) {
        let word = value as usize / 64;
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
        }
        self.words[word] |= 1 << (value % 64);
    }

    pub fn contains(&self, value: u64) -> bool {
        self.words
            .get((value / 64) as usize)
            .is_some_and(|word| word >> (value % 64) & 1 == 1)
    }

    pub fn bytes(&self) -> usize {
        8 * self.words.capacity() + size_of::<Self>()
    }

    /// The members, ascending.
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        (0..)
            .step_by(64)
            .zip(&self.words)
            .flat_map(|(base, &word)| {
                let rests =
                    std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
                rests
                    .take_while(|&rest| rest != 0)
                    .map(move |rest| base + rest.trailing_zeros())
            })
    }

    /// Adds each member of `other`, xored with `xor`.
    #[inline]
    pub fn add_shifted(&mut self, other: &Self, xor: u32) {
        if other.words.is_empty() {
            return;
        }
        let len = other
            .words
            .len()
            .max(xor as usize / 64 + 1)
            .next_power_of_two();
        if self.words.len() < len {
            self.words.resize(len, 0);
        }
        for (index, &word) in other.words.iter().enumerate() {
            self.words[index ^ (xor as usize / 64)] |= permute(word, xor % 64);
        }
    }

    /// The union of `sets`, each xored with its value. Those that permute a word alike are gathered first.
    pub fn union<'a>(sets: impl Iterator<Item = (&'a Self, u32)>) -> Self {
        let mut groups: [Self; 64] = std::array::from_fn(|_| Self::default());
        sets.for_each(|(set, xor)| groups[xor as usize % 64].add_shifted(set, xor & !63));
        let mut all = Self::default();
        (0..)
            .zip(&groups)
            .for_each(|(xor, group)| all.add_shifted(group, xor));
        all.words.truncate(
            all.words
                .iter()
                .rposition(|&word| word != 0)
                .map_or(0, |last| last + 1),
        );
        all
    }
}

/// Moves bit `i` of `word` to bit `i ^ xor`.
#[inline(always)]
fn permute(mut word: u64, xor: u32) -> u64 {
    if xor != 0 {
        for shift in [1, 2, 4, 8, 16, 32]
            .into_iter()
            .filter(|shift| xor & shift != 0)
        {
            let low = u64::MAX / ((1 << shift) + 1);
            word = (word & low) << shift | (word >> shift) & low;
        }
    }
    word
}

/// A multiset of values that finds the next absent one quickly.
#[derive(Clone, Default)]
pub(super) struct Pool {
    /// Empty unless values are also removed.
    counts: Vec<u32>,
    /// Level 0 has a bit for each value that is present; each further level has one for each full word below it.
    levels: [Vec<u64>; 5],
}

impl Pool {
    /// Adds a value for good.
    pub fn insert(&mut self, value: u32) {
        let mut at = value as usize;
        for level in &mut self.levels {
            if at / 64 >= level.len() {
                level.resize(at / 64 + 1, 0);
            }
            level[at / 64] |= 1 << (at % 64);
            if level[at / 64] != !0 {
                break;
            }
            at /= 64;
        }
    }

    /// Adds a value that [`Self::release`] may take out again. A pool is filled by this or by `insert`, not both.
    pub fn hold(&mut self, value: u32) {
        if value as usize >= self.counts.len() {
            self.counts.resize(value as usize + 1, 0);
        }
        self.counts[value as usize] += 1;
        self.insert(value);
    }

    pub fn release(&mut self, value: u32) {
        let mut at = value as usize;
        self.counts[at] -= 1;
        if self.counts[at] == 0 {
            for level in &mut self.levels {
                if let Some(word) = level.get_mut(at / 64) {
                    *word &= !(1 << (at % 64));
                }
                at /= 64;
            }
        }
    }

    /// The least absent value from `value` on.
    pub fn next_absent(&self, value: usize) -> usize {
        self.next_clear(0, value)
    }

    fn next_clear(&self, level: usize, at: usize) -> usize {
        let Some(words) = self.levels.get(level) else {
            return at;
        };
        let clear = |word: usize| !words.get(word).copied().unwrap_or(0);
        let (mut word, mut bits) = (at / 64, clear(at / 64) & !0 << (at % 64));
        while bits == 0 {
            word = self.next_clear(level + 1, word + 1);
            bits = clear(word);
        }
        64 * word + bits.trailing_zeros() as usize
    }
}
