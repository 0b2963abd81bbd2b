//! Emitted source in Rust.
//!
//! It writes a pattern or a table as functions from a size n to its value. Each looks the first
//! values up in an array, and for the rest has a formula, or stops the program.

use super::syntax::{Case, FIRST, Function, NO_SUCH_KIND, PAST_THE_TABLE, Rest, Syntax};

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
            let value = self.element(FIRST, "n");
            format!(
                "if n < {} {{ {value} }} else {{ {rest} }}",
                function.first_len
            )
        } else {
            rest
        };
        text + &format!("    {body}\n}}\n")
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
}

/// An expression that stops the program.
fn stop(reason: &str) -> String {
    format!("panic!(\"{reason}\")")
}
