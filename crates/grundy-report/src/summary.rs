//! Figures about a table of values, as text.

use grundy::Summary;

use crate::text::{columns, counted};

/// A line for each figure of `summary`.
pub fn text(summary: &Summary) -> String {
    let distinct = summary.histogram.iter().filter(|&&count| count > 0).count();
    let distinct = counted(distinct as u64, "distinct value");
    let largest = format!("{}, first at {}", summary.max, summary.max_at);
    let losing = format!("{}, the last at {}", summary.zero_count, summary.last_zero);
    let row = |name: &str, figure: String| [name.to_owned(), figure];
    let rows = [
        row("sizes", format!("0 to {}", summary.n)),
        row("last value", summary.last.to_string()),
        row("largest value", largest),
        row("losing sizes", losing),
        row(
            "histogram",
            format!("{distinct} (--json lists their counts)"),
        ),
        row("crc32", format!("{:08x}", summary.crc32)),
    ];
    columns(&rows, "")
}
