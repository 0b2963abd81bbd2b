//! A survey as CSV. The columns are the fields of a row's JSON, in their order.

use grundy::SurveyRow;
use serde_json::{Map, Value, json};

use crate::record::csv_line;
use crate::text::counted;

/// The line that names the columns.
pub fn header() -> Vec<u8> {
    csv_line(fields(&SurveyRow::default()).keys())
}

/// The line of one game.
pub fn line(row: &SurveyRow) -> Vec<u8> {
    csv_line(fields(row).into_values().map(spelt))
}

/// The message that ends a survey in which `count` games failed.
pub fn failed(count: u64) -> String {
    format!("{} failed; see the `error` column", counted(count, "game"))
}

fn fields(row: &SurveyRow) -> Map<String, Value> {
    let Value::Object(fields) = json!(row) else {
        unreachable!("a struct is a JSON object");
    };
    fields
}

/// A field as CSV has it: text without JSON's quotes, and nothing for a missing figure.
fn spelt(field: Value) -> String {
    match field {
        Value::Null => String::new(),
        Value::String(text) => text,
        number => number.to_string(),
    }
}
