//! The split of values into rare and common ones.
//!
//! Under a well-chosen bit mask nearly every value has odd parity, and is *common*. Two common
//! values xor to one of even parity, which is *rare*. So a heap can reach a common value only
//! through a pair that holds a rare value, and those pairs are few.
//!
//! In some games the common parity alternates with the heap's own. Folding that in keeps the same
//! law, provided that all splits take numbers of tokens of one parity.

/// Heaps are tested for rare values this many at a time, without a branch, since most such blocks
/// have none.
const HEAPS_PER_TEST: usize = 256;

/// Says which values are common. Parities are the numbers 0 and 1, so that loops over values need
/// no branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mask {
    /// The bits whose parity counts. Never 0.
    pub bits: u16,
    /// 1 if the heap's parity is folded in, else 0.
    fold: u16,
    /// Under a fold, the parity of the tokens that every split takes; else 0.
    take_parity: u16,
}

/// A sum over the even heaps, and the same over the odd ones.
#[derive(Clone, Copy, Default)]
struct ByHeapParity {
    even: i64,
    odd: i64,
}

impl Mask {
    /// The mask that does not look at the heap.
    pub const fn plain(bits: u16) -> Self {
        Self {
            bits,
            fold: 0,
            take_parity: 0,
        }
    }

    #[inline(always)]
    pub fn lowest_bit(self) -> u16 {
        self.bits & self.bits.wrapping_neg()
    }

    /// The parity that a common value has at `heap`.
    #[inline(always)]
    fn common_parity(self, heap: usize) -> u16 {
        1 ^ self.take_parity ^ (self.fold & heap as u16)
    }

    #[inline(always)]
    fn parity(self, value: u16) -> u16 {
        (value & self.bits).count_ones() as u16 & 1
    }

    #[inline(always)]
    pub fn is_common(self, value: u16, heap: usize) -> bool {
        self.parity(value) == self.common_parity(heap)
    }

    /// Whether `xor` with a common value from `back` heaps earlier is common.
    pub fn keeps_common(self, xor: u16, back: usize) -> bool {
        self.parity(xor) == self.fold & back as u16
    }

    /// A value's *index*: the value without the mask's lowest bit.
    ///
    /// That bit follows from the others once the parity is known. So indices number the common
    /// values without gaps, and likewise the rare ones, and they keep both order and xor.
    #[inline(always)]
    pub fn index(self, value: u16) -> u16 {
        let below = self.lowest_bit() - 1;
        (value & below) | ((value >> 1) & !below)
    }

    /// The common value at `heap` that has this index.
    #[inline(always)]
    pub fn common_value(self, index: u16, heap: usize) -> u16 {
        let bit = self.lowest_bit();
        let below = bit - 1;
        let without_bit = (index & below) | ((index & !below) << 1);
        if self.is_common(without_bit, heap) {
            without_bit
        } else {
            without_bit | bit
        }
    }

    /// Turns `indices` into the common values that they stand for, at the heaps from `first` on.
    #[inline(always)]
    pub fn make_common_values(self, indices: &mut [u16], first: usize) {
        let bit = self.lowest_bit();
        let below = bit - 1;
        // The heap counts in 16 bits, like the values, so that the loop is vectorised.
        let mut heap = first as u16;
        for index in indices {
            let without_bit = (*index & below) | ((*index & !below) << 1);
            let is_rare = self.parity(without_bit) ^ 1 ^ self.take_parity ^ (self.fold & heap);
            *index = without_bit | (is_rare * bit);
            heap = heap.wrapping_add(1);
        }
    }

    /// The rare value at `heap` that has this index.
    #[inline(always)]
    pub fn rare_value(self, index: u16, heap: usize) -> u16 {
        self.common_value(index, heap) ^ self.lowest_bit()
    }

    /// The mask with the fewest rare heaps among `values`, which are all below `range`, a power of
    /// two. `take_parity` is the parity of every split's take, if they agree.
    pub fn best(values: &[u16], range: usize, take_parity: Option<u16>) -> Self {
        // A mask's score is its number of rare heaps less its number of common ones.
        let mut best = Self::plain(1);
        let mut best_score = i64::MAX;
        let mut consider = |mask: Self, score: i64| {
            if score < best_score {
                best = mask;
                best_score = score;
            }
        };
        for (bits, balance) in parity_balances(values, range).iter().enumerate().skip(1) {
            let bits = bits as u16;
            consider(Self::plain(bits), balance.even + balance.odd);
            if let Some(take_parity) = take_parity {
                let folded = Self {
                    bits,
                    fold: 1,
                    take_parity,
                };
                let score = balance.even - balance.odd;
                consider(folded, if take_parity == 0 { score } else { -score });
            }
        }
        best
    }

    /// Appends to `rare` the heaps from `start` on whose values are rare. Heap 0 is never listed,
    /// since it is in no pair.
    #[inline(always)]
    pub fn find_rare(self, values: &[u16], start: usize, rare: &mut Vec<usize>) {
        let mut first = start.max(1).min(values.len());
        for block in values[first..].chunks(HEAPS_PER_TEST) {
            let first_parity = self.common_parity(first);
            let mut any_rare = 0;
            for (offset, &value) in block.iter().enumerate() {
                any_rare |= self.parity(value) ^ first_parity ^ (self.fold & offset as u16);
            }
            if any_rare != 0 {
                for (heap, &value) in (first..).zip(block) {
                    if !self.is_common(value, heap) {
                        rare.push(heap);
                    }
                }
            }
            first += block.len();
        }
    }
}

/// For each choice of bits, the number of heaps whose value has even parity under it, less the
/// number with odd parity. That is the Walsh-Hadamard transform of the values' histogram.
fn parity_balances(values: &[u16], range: usize) -> Vec<ByHeapParity> {
    let mut histogram = vec![[0; 2]; range];
    for (heap, &value) in values.iter().enumerate().skip(1) {
        histogram[usize::from(value)][heap % 2] += 1;
    }
    let mut sums: Vec<ByHeapParity> = histogram
        .into_iter()
        .map(|[even, odd]| ByHeapParity { even, odd })
        .collect();
    for bit in 0..range.ilog2() {
        let half = 1 << bit;
        for block in sums.chunks_mut(2 * half) {
            let (without_bit, with_bit) = block.split_at_mut(half);
            for (a, b) in without_bit.iter_mut().zip(with_bit) {
                let difference = ByHeapParity {
                    even: a.even - b.even,
                    odd: a.odd - b.odd,
                };
                a.even += b.even;
                a.odd += b.odd;
                *b = difference;
            }
        }
    }
    sums
}
