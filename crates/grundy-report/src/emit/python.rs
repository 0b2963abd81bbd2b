//! Emitted source in Python 3.8.

use super::options::{OptionClause, OptionSet, indented};
use super::phrases::{Phrases, inline};
use super::routine::{Returns, Routine, Step};
use super::syntax::{
    Array, Case, Function, NO_SUCH_KIND, PAST_THE_TABLE, Rest, Syntax, Wins, imports_for,
};

/// The words of a routine that Python spells in its own way.
const SPELLINGS: [[&str; 2]; 5] = [
    [" /", " //"],
    ["&&", "and"],
    ["||", "or"],
    ["true", "True"],
    ["false", "False"],
];

const PHRASES: Phrases = Phrases {
    sum: include_str!("templates/python/sum.txt"),
    recurrence: include_str!("templates/python/recurrence.txt"),
    step: include_str!("templates/python/step.txt"),
    helpers: include_str!("templates/python/helpers.txt"),
    gaps: include_str!("templates/python/gaps.txt"),
    pieces: include_str!("templates/python/pieces.txt"),
    list: ["[", "]"],
    growing_list: ["[", "]"],
    record: ["(", ")"],
    character: ["\"", "\""],
    declaration: "${name} = ${list}",
    and: "and",
    or: "or",
    choice: "${then} if ${condition} else ${otherwise}",
    least: "min(${a}, ${b})",
    index: "${number}",
    count: "int(${truth})",
    built_in: &[
        ("floor_div", "operator.floordiv"),
        ("floor_mod", "operator.mod"),
        ("power", "pow"),
        ("min", "min"),
        ("max", "max"),
        ("least", "min"),
        ("greatest", "max"),
        ("abs", "abs"),
        ("gcd", "math.gcd"),
        ("isqrt", "math.isqrt"),
    ],
    return_if: "    if ${condition}:\n        return ${value}",
    return_last: "    return ${value}",
    some: "${value}",
    none: "-1",
};

const MODULES: [(&[&str], &str); 3] = [
    (&["bisect."], "import bisect"),
    (&["math."], "import math"),
    (&["operator."], "import operator"),
];

pub(super) struct Python;

impl Syntax for Python {
    fn comment(&self) -> &'static str {
        "#"
    }

    fn division(&self) -> &'static str {
        "//"
    }

    fn element(&self, array: &str, index: &str) -> String {
        format!("{array}[{index}]")
    }

    fn escape(&self, character: char) -> String {
        format!("\\U{:08x}", u32::from(character))
    }

    fn phrases(&self) -> &'static Phrases {
        &PHRASES
    }

    fn gap(&self) -> &'static str {
        "\n\n"
    }

    fn steps_a_second(&self) -> f64 {
        1.5e7
    }

    fn imports(&self, code: &str) -> String {
        imports_for(code, &MODULES)
    }

    fn options(&self, set: &OptionSet) -> Vec<String> {
        let is_loop = |clause: &OptionClause| !matches!(clause, OptionClause::If(_));
        let first_loop = set.clauses.iter().position(is_loop);
        let (conditions, loops) = set
            .clauses
            .split_at(first_loop.unwrap_or(set.clauses.len()));
        let mut lines = vec![if loops.is_empty() {
            format!("seen.add({})", set.value)
        } else {
            let loops: Vec<String> = loops.iter().map(spelt).collect();
            format!("seen |= {{{} {}}}", set.value, loops.join(" "))
        }];
        for condition in conditions.iter().rev() {
            lines = [vec![spelt(condition) + ":"], indented(lines)].concat();
        }
        lines
    }

    fn function(&self, name: &str, function: &Function) -> String {
        let mut text = format!("\n\ndef {name}(n: int) -> int:\n");
        text.extend(function.arrays.iter().map(tuple));
        if function.first_len > 0 {
            text += &format!("    if n < {}:\n", function.first_len);
            text += &format!("        return {}\n", function.first_value(self));
        }
        let rest = match &function.rest {
            Rest::Returns(expression) => format!("return {expression}"),
            Rest::Fails => stop(PAST_THE_TABLE),
        };
        text + &format!("    {rest}\n")
    }

    fn routine(&self, routine: &Routine) -> String {
        let result = match routine.returns {
            Returns::Number => "int",
            Returns::Truth => "bool",
        };
        let mut text = format!("\n\ndef {}(n: int) -> {result}:\n", routine.name);
        text.extend(routine.arrays.iter().map(tuple));
        let mut body = routine.indented(|step| match step {
            Step::Let { name, value } => format!("{name} = {value}"),
            Step::Zeros { name, len } => format!("{name} = [0] * ({len})"),
            Step::Change(line) => line.to_owned(),
            Step::Return(value) => format!("return {value}"),
            Step::Open { keyword, condition } => format!("{keyword} {condition}:"),
            Step::Else => "else:".to_owned(),
        });
        for [plain, own] in SPELLINGS {
            body = body.replace(plain, own);
        }
        text + &body
    }

    fn dispatch(&self, cases: &[Case]) -> String {
        let mut text = "\n\ndef grundy_segment(kind: str, n: int) -> int:\n".to_owned();
        for Case { kind, function } in cases {
            text += &format!("    if kind == {kind}:\n");
            text += &format!("        return {function}(n)\n");
        }
        text + &format!("    {}\n", stop(NO_SUCH_KIND))
    }

    fn wins(&self, wins: &Wins) -> String {
        let arrays = wins.declarations(self, tuple);
        let (order, first_wrapped, wrapped) = (wins.order, wins.first_wrapped(), wins.wrapped());
        format!(
            "

def wins(heaps: \"list[int]\") -> bool:
{arrays}    product = 0
    for n in heaps:
        e = element[n if n < {first_wrapped} else {wrapped}]
        while e != 0:
            product = times[{order} * factor[e] + product]
            e = rest[e]
    return losing[product] == 0
"
        )
    }
}

/// `clause` as a comprehension has it.
fn spelt(clause: &OptionClause) -> String {
    match clause {
        OptionClause::If(condition) => format!("if {condition}"),
        OptionClause::Range {
            name,
            first,
            end,
            step,
        } => match step {
            1 => format!("for {name} in range({first}, {})", end.stop()),
            _ => format!("for {name} in range({first}, {}, {step})", end.stop()),
        },
        OptionClause::Sizes {
            name,
            list,
            below: Some(stop),
        } => {
            format!("for {name} in {list} if {name} < {stop}")
        }
        OptionClause::Sizes { name, list, .. } | OptionClause::Each { name, list } => {
            format!("for {name} in {list}")
        }
        OptionClause::Items { name, items } => {
            format!("for {name} in {}", inline(PHRASES.list, items))
        }
    }
}

/// The line that declares `array`.
fn tuple(array: &Array) -> String {
    // One value in brackets is a tuple only if a comma follows it.
    let comma = if array.values.len() == 1 { "," } else { "" };
    format!("    {} = ({}{comma})\n", array.name, array.listed())
}

/// A statement that stops the program.
fn stop(reason: &str) -> String {
    format!("raise ValueError(\"{reason}\")")
}
