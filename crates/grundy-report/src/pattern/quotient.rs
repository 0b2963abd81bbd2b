//! A misère quotient: how far it holds, its presentation, and the element of each heap.

use grundy::{Pattern, Quotient};

use super::claim::{looks_further, shape};
use super::equation::MOST_LISTED;
use crate::number::{digit_count, to_usize};
use crate::screen::Screen;
use crate::text::round_row_len;

/// The most generators, relations or losing elements that are listed: some five lines of relations.
const MOST_IN_A_LIST: usize = 40;

/// What stands before each heap's element.
const GAP: &str = " ";

/// The report on the `quotient` of `pattern`, for the game that is shown as `name`. `tabled` is
/// what has a size, such as `heap`.
pub(super) fn report(name: &str, pattern: &Pattern, quotient: &Quotient, tabled: &str) -> String {
    let name_of = |element: u32| quotient.names()[to_usize(element)].clone();
    let losing: Vec<String> = quotient.losing_elements().map(name_of).collect();
    let mut text = claim(name, pattern, quotient);
    text += &listed("generators", quotient.generators());
    text += &listed("relations", quotient.relations());
    text += &listed("losing elements", &losing);
    text += &format!(
        "the element of each {tabled}, by n; a sum is lost exactly if the product is a losing \
         element:\n"
    );
    text + &heap_rows(pattern, quotient)
}

/// Names the limit on positions or memory, if one ended the search for a period. Otherwise the
/// quotient may have outgrown a limit that is built in, and no flag is sure to help.
pub(crate) fn how_to_look_further(pattern: &Pattern) -> String {
    pattern.stopped_by.map(looks_further).unwrap_or_default()
}

fn claim(name: &str, pattern: &Pattern, quotient: &Quotient) -> String {
    let has = format!("{name} has a misère quotient of order {}", quotient.order());
    match pattern.status.formula() {
        Some(formula) => format!("proved for every sum: {has}, {}\n", shape(formula)),
        None => format!(
            "verified for every sum up to n = {}: {has}\nno period found{}\n",
            pattern.computed_to,
            how_to_look_further(pattern)
        ),
    }
}

/// The first of `items`, after a label that counts them all.
fn listed(label: &str, items: &[String]) -> String {
    if items.is_empty() {
        return format!("{label}: none\n");
    }
    let (shown, others) = items.split_at(items.len().min(MOST_IN_A_LIST));
    let more =
        (!others.is_empty()).then(|| format!("and {} more (--json lists all)", others.len()));
    let label = format!("{label} ({}):", items.len());
    Screen::PLAIN.list(&label, shown.iter().chain(&more))
}

/// Lines such as `10: b ab 1`, and one that says what comes after them.
fn heap_rows(pattern: &Pattern, quotient: &Quotient) -> String {
    let heaps = quotient.heaps();
    let shown = heaps.iter().take(to_usize(MOST_LISTED));
    let names: Vec<&String> = shown
        .map(|&element| &quotient.names()[to_usize(element)])
        .collect();
    let name_width = names.iter().map(|name| name.len()).max().unwrap_or(0);
    let size_width = "  ".len() + digit_count(names.len() as u64 - 1);
    let room = Screen::PLAIN.width() - size_width - ":".len();
    let per_line = round_row_len(room, GAP.len() + name_width);

    let mut text = String::new();
    for (index, row) in names.chunks(per_line).enumerate() {
        let mut line = format!("{:>size_width$}:", index * per_line);
        line.extend(row.iter().map(|name| format!("{GAP}{name:name_width$}")));
        text += line.trim_end();
        text += "\n";
    }
    if names.len() < heaps.len() {
        text += &format!(
            "  and so on to n = {} (--json lists all)\n",
            heaps.len() - 1
        );
    }
    if let Some(formula) = pattern.status.formula() {
        let (from, period) = (heaps.len(), formula.period());
        text += &format!("  from n = {from} on, that of n - {period}\n");
    }
    text
}
