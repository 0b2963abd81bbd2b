//! Edge lists: two names a line, or one for a lone vertex.
//!
//! A weight or NetworkX's `{...}` may follow an edge, and under a header anything may. What is
//! plainly another kind of list is refused, since it would read as the wrong graph.

use std::collections::HashSet;

use super::header::{ListHeader, find_header};
use super::rows::{ListRow, rows};
use crate::base::{Budget, Error, Pace, Result, excerpt};
use crate::rules::graphs::draft::{Draft, Gatherer};

/// What may stand between the two ends of an edge.
const ARROWS: [&str; 4] = ["-", "--", "->", "→"];

/// Fewer edges than this may match a first line by chance.
const LEAST_EDGES_TO_DOUBT: u64 = 4;

pub(in crate::rules::graphs) fn read(
    text: &str,
    budget: &Budget,
    doubts: &mut Vec<String>,
) -> Result<Draft> {
    let mut gatherer = Gatherer::default();
    if let Some(header) = find_header(text) {
        gather_columns(text, &header, &mut gatherer, budget)?;
        return Ok(gatherer.finish());
    }
    refuse_other_lists(text)?;
    let spaced_names = spaced_names(text);
    for row in rows(text) {
        budget.work(1)?;
        // In a file whose names hold spaces, a row without a delimiter may be one name.
        let may_be_one_name = !row.is_delimited && !spaced_names.is_empty();
        if may_be_one_name && (row.has_empty_cell() || spaced_names.contains(&*row.whole())) {
            gatherer.add_vertex(row.whole());
        } else {
            gather_row(&row, &mut gatherer)?;
        }
    }
    doubts.extend(doubt_first_row(text));
    Ok(gatherer.finish())
}

/// Gathers the rows below a header.
fn gather_columns<'a>(
    text: &'a str,
    header: &ListHeader,
    gatherer: &mut Gatherer<'a>,
    budget: &Budget,
) -> Result<()> {
    let mut rows = rows(text).skip_while(|row| row.number < header.number);
    let Some(heading) = rows.next() else {
        return Ok(());
    };
    for row in rows.filter(|row| row.fields != heading.fields) {
        budget.work(1)?;
        if heading.is_delimited && !row.is_delimited && row.has_empty_cell() {
            gatherer.add_vertex(row.whole());
            continue;
        }
        // NetworkX's attributes need no heading.
        let has_data = row.fields.last().is_some_and(|last| last.starts_with('{'));
        if row.words().count() > heading.fields.len() + usize::from(has_data) {
            return Err(in_row(&row, "has more fields than the header"));
        }
        let end = |column: usize| {
            row.fields
                .get(column)
                .filter(|name| !name.is_empty())
                .cloned()
        };
        match (end(header.from), end(header.to)) {
            (Some(from), Some(to)) => gatherer.add_edge(from, to),
            (Some(lone), None) | (None, Some(lone)) => drop(gatherer.add_vertex(lone)),
            (None, None) => return Err(in_row(&row, "names no vertex")),
        }
    }
    Ok(())
}

fn gather_row<'a>(row: &ListRow<'a>, gatherer: &mut Gatherer<'a>) -> Result<()> {
    let words: Vec<_> = row.words().collect();
    match words[..] {
        [] => {}
        [lone] => drop(gatherer.add_vertex(lone.clone())),
        [from, arrow, to] if ARROWS.contains(&&**arrow) => {
            gatherer.add_edge(from.clone(), to.clone())
        }
        [from, to] => gatherer.add_edge(from.clone(), to.clone()),
        [from, to, data] if is_data(data) => gatherer.add_edge(from.clone(), to.clone()),
        _ => {
            return Err(in_row(
                row,
                "is not one name or two, with an arrow or a weight at most; put a name that has \
                 spaces in quotes, or name the columns in a first line such as \
                 `source,target,label`",
            ));
        }
    }
    Ok(())
}

fn in_row(row: &ListRow, problem: &str) -> Error {
    let shown = excerpt(row.text.trim());
    Error::input(format!("line {}: `{shown}` {problem}", row.number))
}

/// Whether a third field is a weight, or the attributes that NetworkX writes.
fn is_data(field: &str) -> bool {
    let is_number = field.contains(|digit: char| digit.is_ascii_digit())
        && field.replace(',', ".").parse::<f64>().is_ok();
    is_number || field == "{}" || (field.starts_with('{') && field.contains(':'))
}

/// The names in delimited rows that hold a space.
fn spaced_names(text: &str) -> HashSet<String> {
    let delimited = rows(text).filter(|row| row.is_delimited);
    let names = delimited.flat_map(|row| row.fields.into_iter().take(2));
    names
        .filter(|name| name.contains(' '))
        .map(String::from)
        .collect()
}

/// A row's fields, if they are all whole numbers.
fn numbers(row: &ListRow) -> Option<Vec<u64>> {
    row.words().map(|word| word.parse().ok()).collect()
}

/// Fails for an adjacency list or matrix, and for edges that are written as single words.
fn refuse_other_lists(text: &str) -> Result<()> {
    let Some(first) = rows(text).next() else {
        return Ok(());
    };
    let width = first.words().count();
    let is_bits = |row: ListRow| {
        numbers(&row).is_some_and(|bits| bits.len() == width && bits.iter().all(|&bit| bit < 2))
    };
    if width > 2 && rows(text).all(is_bits) && rows(text).count() == width {
        return Err(in_row(
            &first,
            "starts an adjacency matrix; write one edge a line",
        ));
    }
    let with_numbers =
        |count| rows(text).find(|row| numbers(row).is_some_and(|all| all.len() == count));
    if let Some(long) = with_numbers(3)
        && let Some(short) = with_numbers(2)
    {
        let problem = format!(
            "has a third number and line {} has none, as in an adjacency list; write one edge a \
             line, and a weight on all or none",
            short.number
        );
        return Err(in_row(&long, &problem));
    }
    let is_joined = |name: &str| name.trim_matches('-').contains([',', ';', '-', '→']);
    if rows(text).all(|row| row.words().count() == 1)
        && rows(text).all(|row| is_joined(&row.whole()))
    {
        return Err(in_row(
            &first,
            "reads as one name, so the graph has no edge; write each edge as `a b`",
        ));
    }
    Ok(())
}

/// What to say of a first row that is read as part of the graph, but may be a header.
fn doubt_first_row(text: &str) -> Option<String> {
    let first = rows(text).next()?;
    let mut edges = 0;
    let mut largest = 0;
    for row in rows(text).skip(1) {
        let mut ends = row.words().take(2).map(|word| word.parse::<u64>().ok());
        largest = ends.try_fold(largest, |largest: u64, end| Some(largest.max(end?)))?;
        edges += 1;
    }
    let is_count = |count: u64| count == largest || count.checked_sub(1) == Some(largest);
    let has_no_number = first.words().all(|word| word.parse::<u64>().is_err());
    let meaning = match numbers(&first).as_deref() {
        None if has_no_number && edges > 1 => "is a header",
        _ if edges < LEAST_EDGES_TO_DOUBT => return None,
        Some(&[vertices]) if vertices.checked_sub(1) == Some(largest) => "counts the vertices",
        Some(&[vertices, stated]) if is_count(vertices) && stated == edges => {
            "counts the vertices and edges"
        }
        Some(_) | None => return None,
    };
    let problem = format!("is read as part of the graph; if it {meaning}, put `#` before it");
    Some(in_row(&first, &problem).to_string())
}
