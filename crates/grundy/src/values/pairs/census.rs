//! The split of values into rare and common ones.
//!
//! Under a well-chosen bit mask nearly every value has odd parity. Two such common values xor to a value of even
//! parity, so a heap can reach a common value only through a pair with a rare part, and those pairs are few.

/// Says which values are common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mask {
    /// Never 0.
    pub bits: u16,
    /// 1 if the heap's parity is folded in, else 0.
    pub fold: u16,
    /// Under a fold, the parity of the tokens that every split takes; else 0.
    pub offset: u16,
}

impl Mask {
    #[inline(always)]
    pub fn lowest_bit(self) -> u16 {
        self.bits & self.bits.wrapping_neg()
    }

    /// The parity that a common value has at `heap`.
    #[inline(always)]
    fn common_parity(self, heap: usize) -> u16 {
        1 ^ self.offset ^ (self.fold & heap as u16)
    }

    #[inline(always)]
    fn parity(self, value: u16) -> u16 {
        (value & self.bits).count_ones() as u16 & 1
    }

    #[inline(always)]
    pub fn is_common(self, value: u16, heap: usize) -> bool {
        self.parity(value) == self.common_parity(heap)
    }

    /// Whether `xor` with a common value `back` heaps earlier is common.
    pub fn keeps_common(self, xor: u16, back: usize) -> bool {
        self.parity(xor) == self.fold & back as u16
    }

    /// `value` without the mask's lowest bit. Among values of one parity this keeps both order and xor.
    #[inline(always)]
    pub fn index(self, value: u16) -> u16 {
        let low = self.lowest_bit() - 1;
        (value & low) | ((value >> 1) & !low)
    }

    /// The common or rare value at `heap` that has this index.
    #[inline(always)]
    pub fn value(self, index: u16, heap: usize, common: bool) -> u16 {
        let bit = self.lowest_bit();
        let spread = (index & (bit - 1)) | ((index & !(bit - 1)) << 1);
        if self.is_common(spread, heap) == common {
            spread
        } else {
            spread | bit
        }
    }

    /// The mask with the fewest rare heaps among `values`, all below the power of two `range`, by a Walsh-Hadamard
    /// transform of their histogram. `take_parity` is the parity of every split's take, if they agree.
    pub fn best(values: &[u16], range: usize, take_parity: Option<u16>) -> Self {
        let mut sums = vec![[0i64; 2]; range];
        for (heap, &value) in values.iter().enumerate().skip(1) {
            sums[usize::from(value)][heap & 1] += 1;
        }
        for half in (0..range.ilog2()).map(|bit| 1 << bit) {
            for block in sums.chunks_mut(2 * half) {
                let (low, high) = block.split_at_mut(half);
                for (a, b) in low.iter_mut().zip(high) {
                    (*a, *b) = ([a[0] + b[0], a[1] + b[1]], [a[0] - b[0], a[1] - b[1]]);
                }
            }
        }
        // Each score is the number of rare heaps less the number of common ones.
        let scored = sums
            .iter()
            .enumerate()
            .skip(1)
            .flat_map(|(bits, &[even, odd])| {
                let plain = Self {
                    bits: bits as u16,
                    fold: 0,
                    offset: 0,
                };
                let folded = take_parity.map(|offset| {
                    (
                        if offset == 0 { even - odd } else { odd - even },
                        Self {
                            fold: 1,
                            offset,
                            ..plain
                        },
                    )
                });
                [(even + odd, plain)].into_iter().chain(folded)
            });
        scored.min_by_key(|&(score, _)| score).map_or(
            Self {
                bits: 1,
                fold: 0,
                offset: 0,
            },
            |(_, mask)| mask,
        )
    }

    /// Appends the rare heaps from `start` on (never heap 0, which is no part of any split).
    #[inline(always)]
    pub fn find_rare(self, values: &[u16], start: usize, rare: &mut Vec<usize>) {
        const BLOCK: usize = 256;
        let start = start.max(1).min(values.len());
        for (first, block) in (start..).step_by(BLOCK).zip(values[start..].chunks(BLOCK)) {
            let flip = |k: usize| self.common_parity(first) ^ (self.fold & k as u16);
            let any = block
                .iter()
                .enumerate()
                .fold(0, |any, (k, &value)| any | (self.parity(value) ^ flip(k)));
            if any != 0 {
                rare.extend(
                    (first..first + block.len())
                        .filter(|&heap| !self.is_common(values[heap], heap)),
                );
            }
        }
    }
}

/// A mask and the heaps that are rare under it.
#[derive(Clone, Debug)]
pub(super) struct Census {
    pub mask: Mask,
    /// Ascending.
    pub rare: Vec<usize>,
    /// How many values have been classified.
    pub counted: usize,
    /// How many there were when the mask was chosen.
    pub chosen_at: usize,
}

impl Census {
    pub fn new() -> Self {
        Self {
            mask: Mask {
                bits: 1,
                fold: 0,
                offset: 0,
            },
            rare: Vec::new(),
            counted: 0,
            chosen_at: 0,
        }
    }

    pub fn last_rare(&self) -> usize {
        self.rare.last().copied().unwrap_or(0)
    }

    /// The number of rare heaps from `start` on.
    pub fn rare_from(&self, start: usize) -> usize {
        self.rare.len() - self.rare.partition_point(|&heap| heap < start)
    }
}
