//! An emitted function in a form that suits any language, and what a language must supply.

use super::options::OptionSet;
use super::phrases::Phrases;
use super::routine::Routine;
use super::sums::reads;
use crate::text::joined;

/// The array that holds the values of a function's first sizes.
pub(super) const FIRST: &str = "first";

/// Why a function that holds a table stops the program.
pub(super) const PAST_THE_TABLE: &str = "n is past the table";

/// Why `grundy_segment` stops the program.
pub(super) const NO_SUCH_KIND: &str = "no such kind";

/// With values of up to three digits, a line of this many stays near 100 columns.
const VALUES_A_LINE: usize = 24;

/// The same for sizes of up to 19 digits.
const LONG_VALUES_A_LINE: usize = 4;

/// How one language writes what is emitted.
pub(super) trait Syntax {
    /// What starts a comment that runs to the end of its line.
    fn comment(&self) -> &'static str;

    /// The operator that divides whole numbers, rounding down.
    fn division(&self) -> &'static str;

    /// The expression for an element of one of a function's arrays.
    fn element(&self, array: &str, index: &str) -> String;

    /// A character that is not printable ASCII, as it is written in a string literal.
    fn escape(&self, character: char) -> String;

    fn phrases(&self) -> &'static Phrases;

    /// The blank lines that set a definition apart.
    fn gap(&self) -> &'static str {
        "\n"
    }

    /// About how many options a judge's machine tries in a second.
    fn steps_a_second(&self) -> f64;

    /// The lines that `code` needs first.
    fn imports(&self, code: &str) -> String;

    /// The lines that put the values of `set` into `seen`.
    fn options(&self, set: &OptionSet) -> Vec<String>;

    /// The definition of `function`, after the blank lines that set it apart.
    fn function(&self, name: &str, function: &Function) -> String;

    /// The same for a function with loops.
    fn routine(&self, routine: &Routine) -> String;

    /// The definition of `grundy_segment(kind, n)`, which calls the function of one of `cases`.
    fn dispatch(&self, cases: &[Case]) -> String;

    /// The definition of `wins(heaps)`, with what it needs first.
    fn wins(&self, wins: &Wins) -> String;

    /// `text` as a string literal, in ASCII.
    fn literal(&self, text: &str) -> String {
        let mut escaped = String::new();
        for character in text.chars() {
            match character {
                '"' | '\\' => escaped.extend(['\\', character]),
                ' '..='~' => escaped.push(character),
                _ => escaped += &self.escape(character),
            }
        }
        format!("\"{escaped}\"")
    }
}

/// A function of `n`. The first sizes are in the array [`FIRST`], and the rest share one rule.
pub(super) struct Function {
    /// The arrays that it declares. None is empty.
    pub arrays: Vec<Array>,
    /// How many sizes are looked up in [`FIRST`].
    pub first_len: usize,
    /// Whether those all have the value 0, so that there is no such array.
    starts_with_zeros: bool,
    pub rest: Rest,
}

/// What a function does with the sizes past its first ones.
pub(super) enum Rest {
    /// It returns this expression, which is already in the language's syntax.
    Returns(String),
    /// It stops the program, because their values are not known.
    Fails,
}

/// A constant array in a function.
pub(super) struct Array {
    pub name: &'static str,
    pub values: Vec<u64>,
}

/// A function that says whether a sum is won in misère play. It multiplies the heaps' elements, a
/// factor at a time.
pub(super) struct Wins {
    /// `element`, `rest`, `factor`, `times` and `losing`, each after its comment, if it has one.
    pub arrays: Vec<(String, Array)>,
    /// The number of elements, which is the length of a row of `times`.
    pub order: usize,
    pub preperiod: u64,
    pub period: u64,
}

/// One choice of `grundy_segment`.
pub(super) struct Case {
    /// The kind of segment, as a string literal.
    pub kind: String,
    /// The name of its function.
    pub function: String,
}

impl Function {
    /// The function that starts with the values in `first`.
    pub fn new(first: &[u32], rest: Rest) -> Self {
        let mut arrays = Vec::new();
        let starts_with_zeros = first.iter().all(|&value| value == 0);
        if !starts_with_zeros {
            let values = first.iter().copied().map(u64::from).collect();
            arrays.push(Array {
                name: FIRST,
                values,
            });
        }
        Self {
            arrays,
            first_len: first.len(),
            starts_with_zeros,
            rest,
        }
    }

    /// The expression for the value of one of its first sizes.
    pub fn first_value(&self, syntax: &dyn Syntax) -> String {
        if self.starts_with_zeros {
            "0".to_owned()
        } else {
            syntax.element(FIRST, "n")
        }
    }

    /// Whether it reads its parameter. Compilers warn of a named one that is not read.
    pub fn reads_n(&self) -> bool {
        let rest_reads_n = match &self.rest {
            Rest::Returns(expression) => reads(expression, "n"),
            Rest::Fails => false,
        };
        self.first_len > 0 || rest_reads_n
    }
}

impl Wins {
    /// The arrays under their comments, each as `declare` writes it.
    pub fn declarations(&self, syntax: &dyn Syntax, declare: impl Fn(&Array) -> String) -> String {
        let mut text = String::new();
        for (comment, array) in &self.arrays {
            if !comment.is_empty() {
                text += &format!("    {} {comment}\n", syntax.comment());
            }
            text += &declare(array);
        }
        text
    }

    /// The first size that `element` does not hold.
    pub fn first_wrapped(&self) -> u64 {
        self.preperiod + self.period
    }

    /// The expression for the size in the first period that has the element of a later size `n`.
    pub fn wrapped(&self) -> String {
        match (self.preperiod, self.period) {
            (0, period) => format!("n % {period}"),
            (preperiod, period) => format!("{preperiod} + (n - {preperiod}) % {period}"),
        }
    }
}

impl Array {
    /// What goes between the array's brackets: its values, on lines of their own if they are many.
    pub fn listed(&self) -> String {
        let has_long_values = self
            .values
            .last()
            .is_some_and(|&last| last > u32::MAX.into());
        let per_line = if has_long_values {
            LONG_VALUES_A_LINE
        } else {
            VALUES_A_LINE
        };
        if self.values.len() <= per_line {
            return joined(&self.values, ",");
        }
        let lines = self.values.chunks(per_line).map(|line| joined(line, ","));
        format!("\n        {}\n    ", joined(lines, ",\n        "))
    }
}

/// The line for each of `libraries` of which `code` uses something. Each comes after those things.
pub(super) fn imports_for(code: &str, libraries: &[(&[&str], &str)]) -> String {
    let is_used = |(things, _): &&(&[&str], &str)| things.iter().any(|thing| code.contains(thing));
    let used = libraries.iter().filter(is_used);
    used.map(|(_, line)| format!("{line}\n")).collect()
}
