//! Figures about a table of values, as text.

use grundy::{Game, Summary};

use crate::subject::family;
use crate::text::{columns, counted};

/// A line for each figure of `summary`, which is about the table of `game`.
pub fn text(game: &Game, summary: &Summary) -> String {
    let is_square = game.has_square();
    let side = summary.n + 1;
    let place = |size: u64| {
        if is_square {
            format!("({}, {})", size / side, size % side)
        } else {
            size.to_string()
        }
    };
    let (noun, last) = if is_square {
        ("positions", side * side - 1)
    } else {
        ("sizes", summary.n)
    };
    let distinct = summary.histogram.iter().filter(|&&count| count > 0).count();
    let distinct = counted(distinct as u64, "distinct value");
    let largest = format!("{}, first at {}", summary.max, place(summary.max_at));
    let losing = match summary.zero_count {
        0 => "none".to_owned(),
        1 => format!("1, at {}", place(summary.last_zero)),
        count => format!("{count}, the last at {}", place(summary.last_zero)),
    };
    let row = |name: &str, figure: String| [name.to_owned(), figure];
    let mut rows = Vec::from_iter(family(game).map(|family| row("family", family)));
    if game.is_misere() {
        rows.push(row("play", "misère".to_owned()));
    }
    rows.extend([
        row(noun, format!("{} to {}", place(0), place(last))),
        row("last value", summary.last.to_string()),
        row("largest value", largest),
        row(&format!("losing {noun}"), losing),
        row(
            "histogram",
            format!("{distinct} (--json lists their counts)"),
        ),
        row("crc32", format!("{:08x}", summary.crc32)),
    ]);
    columns(&rows, "")
}
