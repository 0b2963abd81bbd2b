//! Emitted source in C++11.

use super::options::{OptionClause, OptionSet, RangeEnd, block};
use super::phrases::{Phrases, inline};
use super::routine::{Returns, Routine, Step};
use super::syntax::{
    Array, Case, Function, NO_SUCH_KIND, PAST_THE_TABLE, Rest, Syntax, Wins, imports_for,
};

/// The type of sizes and values.
const NUMBER: &str = "unsigned long long";

const PHRASES: Phrases = Phrases {
    sum: include_str!("templates/cpp/sum.txt"),
    recurrence: include_str!("templates/cpp/recurrence.txt"),
    step: include_str!("templates/cpp/step.txt"),
    helpers: include_str!("templates/cpp/helpers.txt"),
    gaps: include_str!("templates/cpp/gaps.txt"),
    pieces: include_str!("templates/cpp/pieces.txt"),
    list: ["{", "}"],
    growing_list: ["{", "}"],
    record: ["{", "}"],
    character: ["'", "'"],
    declaration: "const unsigned ${name}[] = ${list};",
    and: "&&",
    or: "||",
    choice: "${condition} ? ${then} : ${otherwise}",
    least: "std::min<std::size_t>(${a}, ${b})",
    index: "${number}",
    count: "static_cast<long long>(${truth})",
    built_in: &[],
    return_if: "    if (${condition}) return ${value};",
    return_last: "    return ${value};",
    some: "${value}",
    none: "-1",
};

/// What shows that each header is needed. Every file has `cstdlib`, on which its users may rely.
const HEADERS: [(&[&str], &str); 9] = [
    (
        &[
            "std::min",
            "std::max",
            "std::fill",
            "std::find",
            "std::upper_bound",
        ],
        "#include <algorithm>",
    ),
    (&["std::bitset"], "#include <bitset>"),
    (&["std::sqrt"], "#include <cmath>"),
    (&["std::uint"], "#include <cstdint>"),
    (&["inline"], "#include <cstdlib>"),
    (&["std::map"], "#include <map>"),
    (&["std::set"], "#include <set>"),
    (&["std::string"], "#include <string>"),
    (&["std::vector"], "#include <vector>"),
];

pub(super) struct Cpp;

impl Syntax for Cpp {
    fn comment(&self) -> &'static str {
        "//"
    }

    fn division(&self) -> &'static str {
        "/"
    }

    fn element(&self, array: &str, index: &str) -> String {
        format!("{array}[{index}]")
    }

    /// Its UTF-8 bytes in octal. A hexadecimal escape would swallow any digit that follows it.
    fn escape(&self, character: char) -> String {
        character
            .to_string()
            .bytes()
            .map(|byte| format!("\\{byte:03o}"))
            .collect()
    }

    fn phrases(&self) -> &'static Phrases {
        &PHRASES
    }

    fn steps_a_second(&self) -> f64 {
        1e9
    }

    fn imports(&self, code: &str) -> String {
        imports_for(code, &HEADERS)
    }

    fn options(&self, set: &OptionSet) -> Vec<String> {
        let number = if set.is_signed {
            "long long"
        } else {
            "std::size_t"
        };
        let mut lines = vec![format!("seen[{}] = true;", set.value)];
        for (depth, clause) in set.clauses.iter().rev().enumerate() {
            let head = head_of(clause, number);
            lines = match clause {
                // Unrolling saves a quarter of the time for Grundy's game.
                OptionClause::Sizes {
                    name,
                    below: Some(stop),
                    ..
                } => {
                    lines.insert(0, format!("if ({name} >= {stop}) break;"));
                    let hint = (depth == 0).then(|| "#pragma GCC unroll 8".to_owned());
                    hint.into_iter().chain(block(&head, lines)).collect()
                }
                _ if depth == 0 => vec![format!("{head} {}", lines[0])],
                _ => block(&head, lines),
            };
        }
        lines
    }

    fn function(&self, name: &str, function: &Function) -> String {
        let parameter = if function.reads_n() { " n" } else { "" };
        let mut text = format!("\ninline {NUMBER} {name}({NUMBER}{parameter}) {{\n");
        text.extend(function.arrays.iter().map(small_array));
        if function.first_len > 0 {
            let value = function.first_value(self);
            text += &format!("    if (n < {}) return {value};\n", function.first_len);
        }
        let rest = match &function.rest {
            Rest::Returns(expression) => format!("return {expression};"),
            Rest::Fails => stop(PAST_THE_TABLE),
        };
        text + &format!("    {rest}\n}}\n")
    }

    /// Unsigned numbers wrap round, so a result that fits is right even by way of negative ones.
    fn routine(&self, routine: &Routine) -> String {
        let result = match routine.returns {
            Returns::Number => NUMBER,
            Returns::Truth => "bool",
        };
        let mut text = format!("\ninline {result} {}({NUMBER} n) {{\n", routine.name);
        for array in &routine.arrays {
            let values = array.listed();
            text += &format!(
                "    static const {NUMBER} {}[] = {{{values}}};\n",
                array.name
            );
        }
        text += &routine.braced(|step| match step {
            Step::Let { name, value } => format!("{NUMBER} {name} = {value};"),
            Step::Zeros { name, len } => format!("std::vector<{NUMBER}> {name}({len});"),
            Step::Change(line) => format!("{line};"),
            Step::Return(value) => format!("return {value};"),
            Step::Open { keyword, condition } => format!("{keyword} ({condition}) {{"),
            Step::Else => "} else {".to_owned(),
        });
        text + "}\n"
    }

    fn dispatch(&self, cases: &[Case]) -> String {
        let mut text =
            format!("\ninline {NUMBER} grundy_segment(const std::string& kind, {NUMBER} n) {{\n");
        for Case { kind, function } in cases {
            text += &format!("    if (kind == {kind}) return {function}(n);\n");
        }
        text + &format!("    {}\n}}\n", stop(NO_SUCH_KIND))
    }

    fn wins(&self, wins: &Wins) -> String {
        let arrays = wins.declarations(self, small_array);
        let (order, first_wrapped, wrapped) = (wins.order, wins.first_wrapped(), wins.wrapped());
        format!(
            "#include <vector>

inline bool wins(const std::vector<{NUMBER}>& heaps) {{
{arrays}    unsigned product = 0;
    for ({NUMBER} n : heaps) {{
        if (n >= {first_wrapped}) n = {wrapped};
        for (unsigned e = element[n]; e != 0; e = rest[e]) {{
            product = times[{order} * factor[e] + product];
        }}
    }}
    return losing[product] == 0;
}}
"
        )
    }
}

/// What opens the block of `clause`, whose variable is of the type `number`.
fn head_of(clause: &OptionClause, number: &str) -> String {
    match clause {
        OptionClause::If(condition) => format!("if ({condition})"),
        OptionClause::Range {
            name,
            first,
            end,
            step,
        } => {
            let test = match end {
                RangeEnd::UpTo(last) => format!("; {name} <= {last}"),
                // A call is made once, and not in every round.
                RangeEnd::Below(stop) if stop.contains("rule_") => {
                    format!(", {name}_stop = {stop}; {name} < {name}_stop")
                }
                RangeEnd::Below(stop) => format!("; {name} < {stop}"),
            };
            let next = match step {
                1 => format!("{name}++"),
                _ => format!("{name} += {step}"),
            };
            format!("for ({number} {name} = {first}{test}; {next})")
        }
        OptionClause::Sizes { name, list, .. } | OptionClause::Each { name, list } => {
            format!("for ({number} {name} : {list})")
        }
        OptionClause::Items { name, items } => {
            let items = inline(PHRASES.list, items);
            format!("for ({number} {name} : std::initializer_list<{number}>{items})")
        }
    }
}

/// The line that declares `array`, whose values have 32 bits.
fn small_array(array: &Array) -> String {
    let values = array.listed();
    format!(
        "    static const unsigned {}[] = {{{values}}};\n",
        array.name
    )
}

/// A statement that stops the program.
fn stop(reason: &str) -> String {
    format!("std::abort();  // {reason}")
}
