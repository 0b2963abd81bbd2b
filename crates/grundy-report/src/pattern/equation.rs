//! A formula as the right side of `G(n) = ...`, in the simplest form that fits it.
//!
//! The rule that holds after the preperiod is continued back to n = 0, and the sizes at which it is
//! then wrong are listed as exceptions. Lasker's Nim comes out as
//! `n + [-1 0 0 1][n mod 4], except 0 at n = 0`.

use grundy::{Formula, Nimber};

use crate::number::to_usize;
use crate::screen::Screen;
use crate::text::{added, joined};

/// The most numbers that a report lists in one place. More would not be read.
pub(super) const MOST_LISTED: u64 = 160;

/// An exception takes about as much room as four numbers.
const MOST_EXCEPTIONS: u64 = MOST_LISTED / 4;

/// The most pieces in which a long period is written, a line each.
const MOST_PIECES: usize = 8;

/// The values that are shown of a period that is too long for any of that: about a line of them.
const FIRST_VALUES: usize = 20;

/// What stands for the value of a size that can be won at once.
const NO_VALUE: &str = "none (a move wins at once)";

/// A rule shorter than this leaves room on its line for one exception.
const SHORT_RULE: usize = 50;

/// The right side for `formula`, whose first values are `values`. It may take several lines, and
/// has no line end after the last.
pub(super) fn right_side(formula: &Formula, values: &[u32]) -> String {
    let rule = if formula.period() > MOST_LISTED {
        piecewise(formula)
    } else {
        Some(rule(formula))
    };
    let Some(rule) = rule else {
        return recurrence(formula, values);
    };
    let is_exception = |&n: &u64| continued(formula, n) != i128::from(values[to_usize(n)]);
    let value = |n: u64| {
        formula
            .value(n)
            .map_or(NO_VALUE.into(), |value| value.to_string())
    };
    let exceptions: Vec<u64> = (0..formula.preperiod()).filter(is_exception).collect();

    let Some(&last) = exceptions.last() else {
        return rule;
    };
    let count = exceptions.len() as u64;
    if count == 1 && rule.len() < SHORT_RULE {
        return format!("{rule}, except {} at n = {last}", value(last));
    }
    if count > MOST_EXCEPTIONS {
        return format!("{rule}\n  with {count} exceptions, the last at n = {last}");
    }
    let spelt = exceptions.iter().map(|&n| format!("G({n}) = {}", value(n)));
    format!(
        "{rule}\n{}",
        Screen::PLAIN.list("  except", spelt).trim_end()
    )
}

/// For a period too long to write out: each value in terms of the one a period before, and how the
/// values start.
fn recurrence(formula: &Formula, values: &[u32]) -> String {
    let period = formula.period();
    let rise = match formula.saltus() {
        Some(saltus) => added(saltus.into()),
        None => format!(" + the saltus of n mod {period}"),
    };
    let first = joined(values.iter().take(FIRST_VALUES), " ");
    format!(
        "G(n - {period}){rise} from n = {}\n  the values before that start {first} ... \
         (a table has all)",
        values.len()
    )
}

/// Residues in a row whose values are all equal, or rise by 1 from each to the next.
struct Piece {
    first: u64,
    last: u64,
    /// The value at `first`.
    start: i128,
    rises: bool,
}

/// The values after the preperiod, if a few pieces make up the period. It may take several lines.
fn piecewise(formula: &Formula) -> Option<String> {
    let period = formula.period();
    let saltus = formula.saltus()?;
    let mut pieces = Vec::new();
    let mut first = 0;
    while first < period {
        if pieces.len() == MOST_PIECES {
            return None;
        }
        let start = continued(formula, first);
        let rises = first + 1 < period && continued(formula, first + 1) == start + 1;
        let expected = |n: u64| start + i128::from(rises) * i128::from(n - first);
        let end = (first..period).find(|&n| continued(formula, n) != expected(n));
        let last = end.unwrap_or(period) - 1;
        pieces.push(Piece {
            first,
            last,
            start,
            rises,
        });
        first = last + 1;
    }

    let periods = match saltus {
        0 => None,
        1 => Some(format!("(n div {period})")),
        _ => Some(format!("{saltus} (n div {period})")),
    };
    let value = |piece: &Piece| {
        let offset = added(piece.start - i128::from(piece.first));
        match (&periods, piece.rises) {
            (None, false) => piece.start.to_string(),
            (None, true) if offset.is_empty() => format!("n mod {period}"),
            (None, true) => format!("(n mod {period}){offset}"),
            (Some(periods), false) => format!("{periods}{}", added(piece.start)),
            (Some(periods), true) => format!("{periods} + (n mod {period}){offset}"),
        }
    };
    if let [only] = &pieces[..] {
        return Some(value(only));
    }
    let line = |piece: &Piece| {
        let residues = match piece.last - piece.first {
            0 => piece.first.to_string(),
            1 => format!("{} or {}", piece.first, piece.last),
            _ => format!("{} to {}", piece.first, piece.last),
        };
        format!("{} where n mod {period} = {residues}", value(piece))
    };
    Some(joined(pieces.iter().map(line), ",\n    "))
}

/// The values after the preperiod, in terms of `n`.
fn rule(formula: &Formula) -> String {
    let period = formula.period();
    let bases: Vec<i128> = (0..period).map(|n| continued(formula, n)).collect();
    let Some(saltus) = formula.saltus() else {
        let rises: Vec<i128> = (0..period).map(|n| formula.saltus_at(n).into()).collect();
        return format!(
            "{} + {} (n div {period})",
            by_residue(&bases),
            by_residue(&rises)
        );
    };
    if let [base] = bases[..] {
        return straight_line(base, saltus);
    }
    let above_n: Vec<i128> = (0..).zip(&bases).map(|(n, base)| base - n).collect();
    if saltus == 0 && above_n.iter().all(|&difference| difference == 0) {
        format!("n mod {period}")
    } else if saltus == 0 {
        by_residue(&bases)
    } else if saltus == period {
        format!("n + {}", by_residue(&above_n))
    } else {
        format!("{} + {saltus} (n div {period})", by_residue(&bases))
    }
}

/// The rule for a period of 1.
fn straight_line(base: i128, saltus: u64) -> String {
    match saltus {
        0 => base.to_string(),
        1 => format!("n{}", added(base)),
        _ => format!("{saltus} n{}", added(base)),
    }
}

/// A table with an entry for each residue, as in `[0 1 0][n mod 3]`.
fn by_residue(entries: &[i128]) -> String {
    let list = Screen::PLAIN.list("", entries).trim().replace(',', "");
    format!("[{list}][n mod {}]", entries.len())
}

/// What the rule gives at `n`, even before the preperiod ends. There it may be negative.
fn continued(formula: &Formula, n: u64) -> i128 {
    let periods_early = formula
        .preperiod()
        .saturating_sub(n)
        .div_ceil(formula.period());
    let later_size = n + periods_early * formula.period();
    let Nimber(later_value) = formula.value(later_size).unwrap_or_default();
    let rise = i128::from(periods_early) * i128::from(formula.saltus_at(n));
    i128::from(later_value) - rise
}
