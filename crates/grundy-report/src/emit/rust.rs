//! Emitted source in Rust 1.66.

use super::options::{OptionClause, OptionSet, block};
use super::phrases::{Phrases, inline};
use super::routine::{Returns, Routine, Step};
use super::sums::as_factor;
use super::syntax::{Case, Function, NO_SUCH_KIND, PAST_THE_TABLE, Rest, Syntax, Wins};

const PHRASES: Phrases = Phrases {
    sum: include_str!("templates/rust/sum.txt"),
    recurrence: include_str!("templates/rust/recurrence.txt"),
    step: include_str!("templates/rust/step.txt"),
    helpers: include_str!("templates/rust/helpers.txt"),
    gaps: include_str!("templates/rust/gaps.txt"),
    pieces: include_str!("templates/rust/pieces.txt"),
    list: ["&[", "]"],
    growing_list: ["vec![", "]"],
    record: ["(", ")"],
    character: ["b'", "'"],
    declaration: "const ${name}: &[usize] = ${list};",
    and: "&&",
    or: "||",
    choice: "if ${condition} { ${then} } else { ${otherwise} }",
    least: "usize::min(${a}, ${b})",
    index: "${factor} as usize",
    count: "i64::from(${truth})",
    built_in: &[
        ("min", "i64::min"),
        ("max", "i64::max"),
        ("abs", "i64::abs"),
    ],
    return_if: "    if ${condition} {\n        return ${value};\n    }",
    return_last: "    ${value}",
    some: "Some(${value})",
    none: "None",
};

pub(super) struct Rust;

impl Syntax for Rust {
    fn comment(&self) -> &'static str {
        "//"
    }

    fn division(&self) -> &'static str {
        "/"
    }

    fn element(&self, array: &str, index: &str) -> String {
        let array = array.to_uppercase();
        if index == "n" {
            format!("{array}[n as usize]")
        } else {
            format!("{array}[({index}) as usize]")
        }
    }

    fn escape(&self, character: char) -> String {
        character.escape_unicode().to_string()
    }

    fn phrases(&self) -> &'static Phrases {
        &PHRASES
    }

    fn steps_a_second(&self) -> f64 {
        8e8
    }

    /// Types go by their whole paths, since a second `use` in the rest of a solution is an error.
    fn imports(&self, _code: &str) -> String {
        String::new()
    }

    fn options(&self, set: &OptionSet) -> Vec<String> {
        let index = if set.value.contains('^') {
            format!("({}) as usize", set.value)
        } else if set.value.contains('[') {
            format!("{} as usize", set.value)
        } else {
            set.value.clone()
        };
        let mut lines = vec![format!("seen[{index}] = true;")];
        for clause in set.clauses.iter().rev() {
            lines = block(&head_of(clause, set.is_signed), lines);
        }
        lines
    }

    fn function(&self, name: &str, function: &Function) -> String {
        let parameter = if function.reads_n() { "n" } else { "_n" };
        let mut text = format!("\npub fn {name}({parameter}: u64) -> u64 {{\n");
        for array in &function.arrays {
            let array_name = array.name.to_uppercase();
            let len = array.values.len();
            text += &format!(
                "    static {array_name}: [u64; {len}] = [{}];\n",
                array.listed()
            );
        }
        let rest = match &function.rest {
            Rest::Returns(expression) => expression.clone(),
            Rest::Fails => stop(PAST_THE_TABLE),
        };
        let body = if function.first_len > 0 {
            let value = function.first_value(self);
            format!(
                "if n < {} {{ {value} }} else {{ {rest} }}",
                function.first_len
            )
        } else {
            rest
        };
        text + &format!("    {body}\n}}\n")
    }

    fn routine(&self, routine: &Routine) -> String {
        let result = match routine.returns {
            Returns::Number => "u64",
            Returns::Truth => "bool",
        };
        let mutable = |name: &str| if routine.changes(name) { "mut " } else { "" };
        let (number, parameter) = if routine.is_signed {
            ("i128", "")
        } else {
            ("u64", mutable("n"))
        };
        let mut text = format!(
            "\npub fn {}({parameter}n: u64) -> {result} {{\n",
            routine.name
        );
        for array in &routine.arrays {
            text += &format!(
                "    let {}: &[{number}] = &[{}];\n",
                array.name,
                array.listed()
            );
        }
        if routine.is_signed {
            text += &format!("    let {}n = i128::from(n);\n", mutable("n"));
        }
        text += &routine.braced(|step| match step {
            Step::Let { name, value } => {
                format!(
                    "let {}{name}: {number} = {};",
                    mutable(name),
                    indexed(value)
                )
            }
            Step::Zeros { name, len } => format!("let mut {name} = vec![0u64; ({len}) as usize];"),
            Step::Change(line) => format!("{};", indexed(line)),
            Step::Return(value) if routine.is_signed => {
                format!("return ({}) as u64;", indexed(value))
            }
            Step::Return(value) => format!("return {};", indexed(value)),
            Step::Open { keyword, condition } => format!("{keyword} {} {{", indexed(condition)),
            Step::Else => "} else {".to_owned(),
        });
        text + "}\n"
    }

    fn dispatch(&self, cases: &[Case]) -> String {
        let mut text = "\npub fn grundy_segment(kind: &str, n: u64) -> u64 {\n".to_owned();
        text += "    match kind {\n";
        for Case { kind, function } in cases {
            text += &format!("        {kind} => {function}(n),\n");
        }
        text += &format!("        _ => {},\n", stop(NO_SUCH_KIND));
        text + "    }\n}\n"
    }

    fn wins(&self, wins: &Wins) -> String {
        let arrays = wins.declarations(self, |array| {
            let (name, len) = (array.name.to_uppercase(), array.values.len());
            format!(
                "    static {name}: [usize; {len}] = [{}];\n",
                array.listed()
            )
        });
        let (order, first_wrapped, wrapped) = (wins.order, wins.first_wrapped(), wins.wrapped());
        let element = self.element("element", "n");
        format!(
            "
pub fn wins(heaps: &[u64]) -> bool {{
{arrays}    let mut product = 0;
    for &n in heaps {{
        let n = if n < {first_wrapped} {{ n }} else {{ {wrapped} }};
        let mut e = {element};
        while e != 0 {{
            product = TIMES[{order} * FACTOR[e] + product];
            e = REST[e];
        }}
    }}
    LOSING[product] == 0
}}
"
        )
    }
}

/// What opens the block of `clause`.
fn head_of(clause: &OptionClause, is_signed: bool) -> String {
    // A loop over constants alone would have 32 bits.
    let typed = |number: &str| match number.parse::<i64>() {
        Ok(number) if is_signed => format!("{number}_i64"),
        Ok(_) | Err(_) => number.to_owned(),
    };
    match clause {
        OptionClause::If(condition) => format!("if {condition}"),
        OptionClause::Range {
            name,
            first,
            end,
            step,
        } => {
            let range = format!("{}..{}", typed(first), end.stop());
            match step {
                1 => format!("for {name} in {range}"),
                _ => format!("for {name} in ({range}).step_by({step})"),
            }
        }
        OptionClause::Sizes { name, list, below } => {
            let cut = below
                .as_ref()
                .map(|stop| format!(".take_while(|&&{name}| {name} < {stop})"));
            format!("for &{name} in {list}.iter(){}", cut.unwrap_or_default())
        }
        OptionClause::Each { name, list } => format!("for {name} in {list}"),
        OptionClause::Items { name, items } => {
            let items = items.iter().map(|item| typed(item));
            format!("for {name} in {}", inline(["[", "]"], items))
        }
    }
}

/// `code` with each index cast to `usize`. No index holds another.
fn indexed(code: &str) -> String {
    let mut text = String::new();
    for (place, piece) in code.split(['[', ']']).enumerate() {
        if place % 2 == 0 {
            text += piece;
        } else {
            text += &format!("[{} as usize]", as_factor(piece));
        }
    }
    text
}

/// An expression that stops the program.
fn stop(reason: &str) -> String {
    format!("panic!(\"{reason}\")")
}
