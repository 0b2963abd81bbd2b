//! Numbers as indices, and as people write them.

/// `number` as an index or a length. It saturates, so that where `usize` has 32 bits a size that
/// does not fit is never taken for a small one.
#[inline]
pub(crate) fn to_usize(number: impl TryInto<usize>) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

/// How many decimal digits `number` has.
pub(crate) fn digit_count(number: u64) -> usize {
    to_usize(number.max(1).ilog10()) + 1
}

/// `number` with commas between its thousands, as in `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    if number < 1000 {
        return number.to_string();
    }
    format!("{},{:03}", grouped(number / 1000), number % 1000)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_counted_and_grouped() {
        assert_eq!([0, 9, 10, u64::MAX].map(digit_count), [1, 1, 2, 20]);
        assert_eq!(
            [999, 1000, 1_002_030].map(grouped),
            ["999", "1,000", "1,002,030"]
        );
    }
}
