//! Says why a component has its value: the values of its options, and their mex.
//!
//! ```text
//!   heap 1 has value 1 = mex {0, 2, 3}
//!     0 after 4 -> 1 + 1 (1 xor 1)
//!     2 after 4 -> 2
//!     3 after 4 -> 1 + 2 (1 xor 2); 4 -> 3
//! ```

use std::collections::BTreeMap;

use crate::number::{digit_count, to_usize};
use crate::screen::Screen;
use crate::text::{counted, in_ranges, joined, shortened};

/// Up to this value, an option is shown for each smaller one.
pub const MOST_WITNESSED: u64 = 16;

/// The most components whose values are explained. The reader has the idea by then.
pub const MOST_EXPLAINED: usize = 4;

/// The most options of one component that are valued. More would change little of what is shown.
pub const MOST_VALUED: usize = 512;

/// In misère play a whole sum is searched for each option, so there may be only this many.
pub const MOST_MISERE_OPTIONS: usize = 64;

/// The rows that are shown of a whole list of options, unless the value needs more.
const ROWS_OF_ALL: usize = 8;

/// The same for a list that is only a sample, or whose value is large.
const ROWS_OF_SAMPLE: usize = 3;

/// The most numbers and ranges between the braces of a mex. More would not fit its line.
const MOST_IN_BRACES: usize = 12;

/// The most options in one row.
const MOST_IN_A_ROW: usize = 3;

/// The most characters that are shown of an option.
const OPTION_CHARS: usize = 80;

/// An option of more components than this is shown without their values.
const MOST_TERMS: usize = 4;

const INDENT: &str = "    ";

/// The sentence that goes before the options in normal play.
pub(super) const DEFINITION: &str =
    "A value is the mex of the values that one move can leave: the least number not among them.";

/// The same in misère play.
pub(super) const MISERE_DEFINITION: &str = "A misère value is the mex of those that one move can \
    leave: the least number not among them. With no move it is 1, and only 0 is a loss.";

/// What one move leads to.
pub struct ValuedOption {
    /// The move.
    pub words: String,
    /// The values of the components that it leaves, which xor to its own. `None` if it lets the
    /// opponent win at once.
    pub terms: Option<Vec<u64>>,
}

impl ValuedOption {
    pub(super) fn value(&self) -> Option<u64> {
        Some(self.terms.as_ref()?.iter().fold(0, |sum, term| sum ^ term))
    }

    fn text(&self) -> String {
        let words = shortened(&self.words, OPTION_CHARS);
        match self.terms.as_deref() {
            Some(terms) if (2..=MOST_TERMS).contains(&terms.len()) => {
                format!("{words} ({})", joined(terms, " xor "))
            }
            Some(_) | None => words,
        }
    }
}

/// A component's value, and its options.
pub struct Mex {
    /// What the component is called, as in `heap 2`.
    pub name: String,
    /// Its value.
    pub value: u64,
    /// All of its options, or some.
    pub options: Vec<ValuedOption>,
    /// Whether those are all.
    pub is_whole: bool,
}

impl Mex {
    /// Whether the options bear the value out: none has it, and if they are all, some have each
    /// smaller one. With no move at all, the value is a matter of convention.
    pub(super) fn is_borne_out(&self) -> bool {
        if self.options.is_empty() {
            return true;
        }
        let by_value = self.by_value();
        let smaller = by_value.range(..self.value).count() as u64;
        !by_value.contains_key(&self.value) && (!self.is_whole || smaller == self.value)
    }

    /// A line about the value, and a row of options for each of the least values. `noun` says what
    /// sort of value it is.
    pub(super) fn text(&self, noun: &str, screen: Screen) -> String {
        let by_value = self.by_value();
        let values: Vec<u64> = by_value.keys().copied().collect();
        let start = format!("{} has {noun} {}", self.name, self.value);
        let mut text = screen.paragraph("  ", &(start + &self.grounds(&values)));

        let shown = &values[..self.row_count().min(values.len())];
        let width = digit_count(shown.last().copied().unwrap_or(0));
        for value in shown {
            let label = format!("{INDENT}{value:>width$} after ");
            text += &self.row(&label, &by_value[value], screen);
        }
        if self.is_whole && shown.len() < values.len() {
            let others = counted((values.len() - shown.len()) as u64, "larger value");
            text += &format!("{INDENT}... and {others}\n");
        }
        text + &self.left_out()
    }

    fn by_value(&self) -> BTreeMap<u64, Vec<&ValuedOption>> {
        let mut by_value: BTreeMap<u64, Vec<&ValuedOption>> = BTreeMap::new();
        for option in &self.options {
            if let Some(value) = option.value() {
                by_value.entry(value).or_default().push(option);
            }
        }
        by_value
    }

    /// What follows the value. Of options that were not valued, it says only what the value itself
    /// implies.
    fn grounds(&self, values: &[u64]) -> String {
        if self.is_whole && self.options.is_empty() {
            return ", since it has no move".to_owned();
        }
        if self.is_whole {
            let mut ranges = Vec::from_iter(in_ranges(values, ", ..., "));
            if ranges.len() > MOST_IN_BRACES {
                ranges.truncate(MOST_IN_BRACES);
                ranges.push("and larger values".to_owned());
            }
            return format!(" = mex {{{}}}", ranges.join(", "));
        }
        let implied = match self.value {
            0 => "no move leaves 0".to_owned(),
            1 => "some move leaves 0, and none leaves 1".to_owned(),
            _ => "moves leave each smaller value, but not that one".to_owned(),
        };
        if values.is_empty() {
            return format!(": {implied}. Showing that would take too long.");
        }
        format!(": {implied}. For example:")
    }

    fn row_count(&self) -> usize {
        if self.value > MOST_WITNESSED {
            return ROWS_OF_SAMPLE;
        }
        let least = if self.is_whole {
            ROWS_OF_ALL
        } else {
            ROWS_OF_SAMPLE
        };
        least.max(to_usize(self.value))
    }

    /// As many of `options` as fit the screen after `label`, and at least one.
    fn row(&self, label: &str, options: &[&ValuedOption], screen: Screen) -> String {
        let with_first = |count: usize| {
            let texts = joined(options[..count].iter().map(|option| option.text()), "; ");
            match options.len() - count {
                others @ 1.. if self.is_whole => format!("{label}{texts}; and {others} more\n"),
                _ => format!("{label}{texts}\n"),
            }
        };
        let most = if self.is_whole { MOST_IN_A_ROW } else { 1 };
        let mut rows = (2..=options.len().min(most)).rev().map(with_first);
        let fitting = rows.find(|row| row.chars().count() <= screen.width());
        fitting.unwrap_or_else(|| with_first(1))
    }

    /// A line about the moves that have no value. Empty unless their number is known.
    fn left_out(&self) -> String {
        let mut unsafe_moves = self.options.iter().filter(|option| option.terms.is_none());
        let Some(first) = unsafe_moves.next().filter(|_| self.is_whole) else {
            return String::new();
        };
        let moves = match unsafe_moves.count() {
            0 => format!("{}, which lets", first.text()),
            others => format!("{} and {others} more, which let", first.text()),
        };
        format!("{INDENT}left out: {moves} the opponent win at once\n")
    }
}

/// The `definition` and each of `mexes`, then a blank line. It leaves out any that its options do
/// not bear out, as where a move function yields others each time. Empty if none is left.
pub(super) fn section(definition: &str, noun: &str, mexes: &[Mex], screen: Screen) -> String {
    let sound = mexes.iter().filter(|mex| mex.is_borne_out());
    let texts: String = sound.map(|mex| mex.text(noun, screen)).collect();
    if texts.is_empty() {
        return String::new();
    }
    format!("{}\n{texts}\n", screen.paragraph("", definition))
}
