//! `pattern --emit`: a pattern, or a table, as source code to paste into a solution.

use grundy::{Error, ErrorKind, Formula, Pattern, Solver, Status};

/// The most values in emitted source: about 3 MB.
const MAX_VALUES: u64 = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Language {
    #[value(alias = "c++")]
    Cpp,
    #[value(alias = "py")]
    Python,
    #[value(alias = "rs")]
    Rust,
}

/// One function of `n`: its arrays, and an expression for the sizes from `start` on. The first array gives the others.
struct Function {
    arrays: Vec<(&'static str, Vec<u64>)>,
    start: u64,
    rest: String,
}

/// Source for `pattern`. A sequence with no formula is tabled up to size `last`.
pub(crate) fn source(
    language: Language,
    solver: &mut Solver,
    pattern: &Pattern,
    last: u64,
) -> grundy::Result<String> {
    let statuses: Vec<&Status> = if pattern.kinds.is_empty() {
        vec![&pattern.status]
    } else {
        pattern.kinds.iter().map(|kind| &kind.1).collect()
    };
    let formulas: Option<Vec<&Formula>> = statuses.iter().map(|status| status.formula()).collect();
    let count = formulas.as_ref().map_or(last + 1, |formulas| {
        formulas
            .iter()
            .map(|formula| formula.preperiod() + formula.period())
            .sum()
    });
    if count > MAX_VALUES {
        let mend = "a smaller --limit gives a table of the first values";
        return Err(Error::new(
            ErrorKind::Limit,
            format!("the source would hold {count} values, past the limit of {MAX_VALUES}; {mend}"),
        ));
    }
    let (claim, functions) = match (formulas, &pattern.status) {
        (Some(formulas), status) => {
            let claim = match status {
                Status::Proved(_) => "proved for every n".into(),
                _ => format!(
                    "conjectured from the values up to n = {}; it may fail later",
                    pattern.computed_to
                ),
            };
            (
                claim,
                formulas
                    .into_iter()
                    .map(|formula| language.formula(formula))
                    .collect(),
            )
        }
        (None, _) => (
            format!("no pattern was found, so this is a table for n up to {last}"),
            language.tables(solver, last)?,
        ),
    };

    let comment = if language == Language::Python {
        "#"
    } else {
        "//"
    };
    // The name comes on the third line, where Python no longer looks for a coding declaration.
    let name = solver
        .game()
        .name()
        .chars()
        .flat_map(|c| {
            if c == '\'' {
                vec![c]
            } else {
                c.escape_default().collect()
            }
        })
        .collect::<String>();
    let ring = if solver.game().is_ring() {
        ", on a ring"
    } else {
        ""
    };
    let mut text = format!(
        "{comment} Grundy values: {claim}.\n{comment} Made by `grundy pattern --emit`.\n{comment} The game: \"{name}\"{ring}.\n"
    );
    let kinds: Vec<String> = pattern
        .kinds
        .iter()
        .map(|kind| language.literal(&kind.0))
        .collect();
    if !kinds.is_empty() {
        text += &format!(
            "{comment} grundy(n) is for the empty strip, and grundy_segment(kind, n) for these kinds:\n"
        );
        text.extend(kinds.iter().map(|kind| format!("{comment}   {kind}\n")));
    }
    if language == Language::Cpp {
        text += if kinds.is_empty() {
            "#include <cstdlib>\n"
        } else {
            "#include <cstdlib>\n#include <string>\n"
        };
    }
    let names: Vec<String> = (0..functions.len())
        .map(|index| {
            if index == 0 {
                "grundy".into()
            } else {
                format!("grundy_kind{index}")
            }
        })
        .collect();
    text.extend(
        names
            .iter()
            .zip(&functions)
            .map(|(name, function)| language.function(name, function)),
    );
    Ok(if kinds.is_empty() {
        text
    } else {
        text + &language.dispatch(&kinds, &names)
    })
}

impl Language {
    fn formula(self, formula: &Formula) -> Function {
        let (start, period) = (formula.preperiod(), formula.period());
        let values: Vec<u64> = formula
            .values()
            .unwrap_or_default()
            .iter()
            .map(|&value| value.into())
            .collect();
        let (first, cycle) = values.split_at(start as usize);
        let past = if start == 0 {
            "n".into()
        } else {
            format!("(n - {start})")
        };
        let mut arrays = vec![("first", first.to_vec())];
        let mut look_up = |name: &'static str, values: Vec<u64>| match values[..] {
            [only] => only.to_string(),
            _ if values.iter().copied().eq(0..period) => format!("{past} % {period}"),
            _ => {
                arrays.push((name, values));
                self.element(name, &format!("{past} % {period}"))
            }
        };
        let base = look_up("cycle", cycle.to_vec());
        let saltus = look_up(
            "saltus",
            formula.saltus().map_or_else(
                || {
                    (start..start + period)
                        .map(|n| formula.saltus_at(n))
                        .collect()
                },
                |saltus| vec![saltus],
            ),
        );
        let periods = if period == 1 {
            past
        } else {
            format!(
                "({past} {} {period})",
                if self == Self::Python { "//" } else { "/" }
            )
        };
        let rest = match (base.as_str(), saltus.as_str()) {
            (_, "0") => base,
            ("0", "1") if periods == "n" => periods,
            (_, "1") => format!("{base} + {periods}"),
            _ if saltus.contains(" % ") && !saltus.ends_with(']') => {
                format!("{base} + {periods} * ({saltus})")
            }
            _ => format!("{base} + {periods} * {saltus}"),
        };
        Function {
            arrays,
            start,
            rest,
        }
    }

    /// A table for each kind. One that is the first kind's, shifted, holds only its own first values.
    fn tables(self, solver: &mut Solver, last: u64) -> grundy::Result<Vec<Function>> {
        let mut columns: Vec<Vec<u32>> = solver
            .kind_tables(last)?
            .into_iter()
            .map(|(_, values)| values)
            .collect();
        if columns.is_empty() {
            columns.push(solver.table(last)?);
        }
        let function = |(index, column): (usize, &Vec<u32>)| {
            let agrees_from = |shift: usize| {
                (shift..column.len())
                    .rfind(|&n| column[n] != columns[0][n - shift])
                    .map_or(shift, |n| n + 1)
            };
            let best = (0..column.len().min(32))
                .map(|shift| (agrees_from(shift), shift))
                .min()
                .filter(|best| index > 0 && best.0 < column.len() / 2);
            let (start, rest) = best.map_or(
                (column.len(), self.failure("n is past the table")),
                |(start, shift)| (start, format!("grundy(n - {shift})")),
            );
            Function {
                arrays: vec![(
                    "first",
                    column[..start].iter().map(|&value| value.into()).collect(),
                )],
                start: start as u64,
                rest,
            }
        };
        Ok(columns.iter().enumerate().map(function).collect())
    }

    fn element(self, array: &str, index: &str) -> String {
        match self {
            Self::Rust if index == "n" => format!("{}[n as usize]", array.to_uppercase()),
            Self::Rust => format!("{}[({index}) as usize]", array.to_uppercase()),
            _ => format!("{array}[{index}]"),
        }
    }

    /// A statement that stops the program.
    fn failure(self, why: &str) -> String {
        match self {
            Self::Cpp => format!("std::abort();  // {why}"),
            Self::Python => format!("raise ValueError(\"{why}\")"),
            Self::Rust => format!("panic!(\"{why}\")"),
        }
    }

    /// `text` as a string literal, in ASCII.
    fn literal(self, text: &str) -> String {
        let escape = |c: char| match (c, self) {
            ('"' | '\\', _) => format!("\\{c}"),
            (' '..='~', _) => c.into(),
            (_, Self::Rust) => c.escape_unicode().to_string(),
            (_, Self::Python) => format!("\\U{:08x}", u32::from(c)),
            (_, Self::Cpp) => c
                .to_string()
                .bytes()
                .map(|byte| format!("\\{byte:03o}"))
                .collect(),
        };
        format!("\"{}\"", text.chars().map(escape).collect::<String>())
    }

    fn function(
        self,
        name: &str,
        Function {
            arrays,
            start,
            rest,
        }: &Function,
    ) -> String {
        let array = |(name, values): &(&str, Vec<u64>)| {
            let rows: Vec<String> = values
                .chunks(24)
                .map(|row| row.iter().map(u64::to_string).collect::<Vec<_>>().join(","))
                .collect();
            let list = if let [row] = &rows[..] {
                row.clone()
            } else {
                format!("\n        {}\n    ", rows.join(",\n        "))
            };
            match self {
                Self::Cpp => format!("    static const unsigned {name}[] = {{{list}}};\n"),
                Self::Python if values.len() == 1 => format!("    {name} = ({list},)\n"),
                Self::Python => format!("    {name} = ({list})\n"),
                Self::Rust => format!(
                    "    static {}: [u64; {}] = [{list}];\n",
                    name.to_uppercase(),
                    values.len()
                ),
            }
        };
        let arrays: String = arrays
            .iter()
            .filter(|(_, values)| !values.is_empty())
            .map(array)
            .collect();
        let (first, fails) = (
            self.element("first", "n"),
            *rest == self.failure("n is past the table"),
        );
        let uses_n = *start > 0 || rest.contains('n');
        let when = |condition: bool, text: String| if condition { text } else { String::new() };
        match self {
            Self::Cpp => {
                let (early, rest) = (
                    when(
                        *start > 0,
                        format!("    if (n < {start}) return {first};\n"),
                    ),
                    if fails {
                        rest.clone()
                    } else {
                        format!("return {rest};")
                    },
                );
                format!(
                    "\ninline unsigned long long {name}(unsigned long long{}) {{\n{arrays}{early}    {rest}\n}}\n",
                    when(uses_n, " n".into())
                )
            }
            Self::Python => {
                let early = when(
                    *start > 0,
                    format!("    if n < {start}:\n        return {first}\n"),
                );
                format!(
                    "\n\ndef {name}(n: int) -> int:\n{arrays}{early}    {}{rest}\n",
                    when(!fails, "return ".into())
                )
            }
            Self::Rust => {
                let rest = if *start > 0 {
                    format!("if n < {start} {{ {first} }} else {{ {rest} }}")
                } else {
                    rest.clone()
                };
                format!(
                    "\npub fn {name}({}n: u64) -> u64 {{\n{arrays}    {rest}\n}}\n",
                    when(!uses_n, "_".into())
                )
            }
        }
    }

    /// `grundy_segment`, which picks a function by its kind.
    fn dispatch(self, kinds: &[String], names: &[String]) -> String {
        let (cases, failure) = (kinds.iter().zip(names), self.failure("no such kind"));
        match self {
            Self::Cpp => {
                let cases: String = cases
                    .map(|(kind, name)| format!("    if (kind == {kind}) return {name}(n);\n"))
                    .collect();
                format!(
                    "\ninline unsigned long long grundy_segment(const std::string& kind, unsigned long long n) {{\n{cases}    {failure}\n}}\n"
                )
            }
            Self::Python => {
                let cases: String = cases
                    .map(|(kind, name)| {
                        format!("    if kind == {kind}:\n        return {name}(n)\n")
                    })
                    .collect();
                format!("\n\ndef grundy_segment(kind: str, n: int) -> int:\n{cases}    {failure}\n")
            }
            Self::Rust => {
                let cases: String = cases
                    .map(|(kind, name)| format!("        {kind} => {name}(n),\n"))
                    .collect();
                format!(
                    "\npub fn grundy_segment(kind: &str, n: u64) -> u64 {{\n    match kind {{\n{cases}        _ => {failure},\n    }}\n}}\n"
                )
            }
        }
    }
}
