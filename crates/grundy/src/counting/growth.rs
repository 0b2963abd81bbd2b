//! A count at a huge size, where it is known to grow as a polynomial.

use num_bigint::{BigInt, BigUint};

use crate::base::Result;

/// From the size `from` on, the counts at sizes `stride` apart lie on a polynomial of this
/// `degree`.
#[derive(Clone, Copy)]
pub(crate) struct PolynomialCounts {
    pub from: u64,
    pub stride: u64,
    pub degree: u64,
}

impl PolynomialCounts {
    /// The count at `size`. Unless that is small, `count_at` is asked only about smaller sizes.
    pub fn count(
        self,
        size: u64,
        mut count_at: impl FnMut(u64) -> Result<BigUint>,
    ) -> Result<BigUint> {
        let strides = size.saturating_sub(self.from) / self.stride;
        if strides <= self.degree {
            return count_at(size);
        }
        let first = size - strides * self.stride;
        let mut differences = Vec::new();
        for index in 0..=self.degree {
            differences.push(BigInt::from(count_at(first + index * self.stride)?));
        }
        // Newton's formula adds up each order of difference, times C(strides, order).
        let mut count = BigInt::ZERO;
        let mut binomial = BigInt::from(1);
        for order in 0..=self.degree {
            count += &binomial * &differences[0];
            binomial = binomial * (strides - order) / (order + 1);
            let pairs = differences.windows(2);
            differences = pairs.map(|pair| &pair[1] - &pair[0]).collect();
        }
        Ok(count.into_parts().1)
    }
}
