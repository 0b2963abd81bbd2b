//! Emitted source in Python.
//!
//! It writes a pattern or a table as functions from a size n to its value. Each looks the first
//! values up in an array, and for the rest has a formula, or stops the program.

use super::syntax::{Case, FIRST, Function, NO_SUCH_KIND, PAST_THE_TABLE, Rest, Syntax};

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

    fn function(&self, name: &str, function: &Function) -> String {
        let mut text = format!("\n\ndef {name}(n: int) -> int:\n");
        for array in &function.arrays {
            // One value in brackets is a tuple only if a comma follows it.
            let comma = if array.values.len() == 1 { "," } else { "" };
            text += &format!("    {} = ({}{comma})\n", array.name, array.listed());
        }
        if function.first_len > 0 {
            text += &format!("    if n < {}:\n", function.first_len);
            text += &format!("        return {}\n", self.element(FIRST, "n"));
        }
        let rest = match &function.rest {
            Rest::Returns(expression) => format!("return {expression}"),
            Rest::Fails => stop(PAST_THE_TABLE),
        };
        text + &format!("    {rest}\n")
    }

    fn dispatch(&self, cases: &[Case]) -> String {
        let mut text = "\n\ndef grundy_segment(kind: str, n: int) -> int:\n".to_owned();
        for Case { kind, function } in cases {
            text += &format!("    if kind == {kind}:\n");
            text += &format!("        return {function}(n)\n");
        }
        text + &format!("    {}\n", stop(NO_SUCH_KIND))
    }
}

/// A statement that stops the program.
fn stop(reason: &str) -> String {
    format!("raise ValueError(\"{reason}\")")
}
