//! The sizes that lose for the player to move, which are those of value 0. In misère play
//! they are those whose own element is losing.
//!
//! A proved formula gives all of them, as in `losing heaps: 0, 14, n mod 34 = 4 or 8`. Otherwise
//! only those among the computed values are known.

use grundy::{Formula, Pattern, Quotient, Status};

use super::equation::MOST_LISTED;
use crate::number::to_usize;
use crate::screen::Screen;
use crate::text::{counted, in_ranges};

/// The most residues that are joined by `or`, which keeps them on one line.
const MOST_ALTERNATIVES: usize = 12;

/// The losing sizes of `pattern`. `tabled` is what has a size, such as `heap`.
pub(super) fn losing_sizes(pattern: &Pattern, tabled: &str) -> String {
    let noun = format!("losing {tabled}");
    if let Status::Proved(proved) = &pattern.status
        && let Some(all) = AllLosing::of(proved.formula(), pattern.quotient.as_ref())
        && all.is_short()
    {
        return all.text(&noun);
    }
    among_computed(pattern, &noun)
}

/// Counts the losing sizes that were computed, and lists them if the pattern holds them all.
fn among_computed(pattern: &Pattern, noun: &str) -> String {
    let summary = &pattern.summary;
    if summary.zero_count == 0 {
        return format!("no {noun} up to {}\n", summary.n);
    }
    let count = counted(summary.zero_count, noun);
    let label = format!("{count} up to {}", summary.n);
    if summary.zero_count == 1 {
        return format!("{label}: {}\n", summary.last_zero);
    }
    let label = format!("{label}, the last at {}", summary.last_zero);
    if summary.zero_count > pattern.first_losing.len() as u64 {
        return label + "\n";
    }
    Screen::PLAIN.list(&format!("{label}:"), &pattern.first_losing)
}

/// Every losing size of a formula: some single sizes, and some residues of the period.
struct AllLosing {
    /// The losing sizes that the residues do not account for, ascending.
    singles: Vec<u64>,
    period: u64,
    /// The residues that lose for ever, ascending.
    residues: Vec<u64>,
    /// From this size on, every size with one of those residues loses.
    residues_from: u64,
}

impl AllLosing {
    /// `None` if the formula does not hold its values. With a `quotient`, those are its elements.
    fn of(formula: &Formula, quotient: Option<&Quotient>) -> Option<Self> {
        let values = formula.values()?;
        let period = formula.period();
        let preperiod = formula.preperiod();
        let loses = |n: u64| match quotient {
            Some(quotient) => quotient.is_losing(values[to_usize(n)]),
            None => values[to_usize(n)] == 0,
        };

        let mut singles = Vec::new();
        let mut residues = Vec::new();
        for n in (0..values.len() as u64).filter(|&n| loses(n)) {
            let recurs = n >= preperiod && formula.saltus_at(n) == 0;
            if recurs {
                residues.push(n % period);
            } else {
                singles.push(n);
            }
        }
        residues.sort_unstable();

        let has_losing_residue = |n: u64| residues.binary_search(&(n % period)).is_ok();
        let last_exception = (0..preperiod).rfind(|&n| has_losing_residue(n) && !loses(n));
        let residues_from = last_exception.map_or(0, |n| n + 1);
        singles.retain(|&n| n < residues_from || !has_losing_residue(n));
        Some(Self {
            singles,
            period,
            residues,
            residues_from,
        })
    }

    fn is_short(&self) -> bool {
        let most = to_usize(MOST_LISTED);
        let entries = |numbers: &[u64]| as_ranges(numbers).take(most + 1).count();
        entries(&self.singles) + entries(&self.residues) <= most
    }

    fn text(&self, noun: &str) -> String {
        if self.residues.is_empty() && self.singles.is_empty() {
            return format!("{noun}s: none\n");
        }
        if self.residues.is_empty() {
            return Screen::PLAIN.list(&format!("{noun}s: only"), as_ranges(&self.singles));
        }
        let from = match self.residues_from {
            0 => String::new(),
            first => format!(" from {first} on"),
        };
        let period = self.period;
        let residues: Vec<String> = as_ranges(&self.residues).collect();
        let mut items: Vec<String> = as_ranges(&self.singles).collect();
        if self.residues.len() as u64 == period {
            items.push(format!("every n{from}"));
        } else if residues.len() <= MOST_ALTERNATIVES {
            items.push(format!("n mod {period} = {}{from}", residues.join(" or ")));
        } else {
            items.push(format!(
                "each n{from} with n mod {period} among {}",
                residues[0]
            ));
            items.extend_from_slice(&residues[1..]);
        }
        Screen::PLAIN.list(&format!("{noun}s:"), items)
    }
}

fn as_ranges(numbers: &[u64]) -> impl Iterator<Item = String> {
    in_ranges(numbers, " to ")
}
