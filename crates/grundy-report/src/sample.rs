//! Reads the size of the positions that are to be generated.

use grundy::{Result, Sample, parse_number};

/// A sample of `count` positions whose `size` is a number, or rows and columns as in `4x5`.
pub fn sample_of_size(size: &str, count: u64) -> Result<Sample> {
    let number = |text: &str| parse_number(text.trim());
    Ok(match size.split_once(['x', 'X', '×']) {
        Some((rows, columns)) => Sample::new(number(columns)?, count).rows(number(rows)?),
        None => Sample::new(number(size)?, count),
    })
}
