//! Tells from a position's text, or a file's name and contents, which format it is in.

use std::path::Path;

use super::draft::{Draft, THE_GRAPH};
use super::formats::{dimacs, edge_list, families, graph6, inline, numbered_lines, slips};
use super::graph::WholeGraph;
use crate::base::{Budget, Error, Event, Result, closest, excerpt, read_text};

/// The largest file that is read. Its vertices can be counted in 32 bits.
const MAX_FILE_BYTES: u64 = 1 << 28;

/// What a byte of a file may take while it is read. A short line is a row, two names and an edge.
const BYTES_PER_FILE_BYTE: u64 = 32;

const GRAPH6_ENDINGS: [&str; 4] = ["g6", "s6", "d6", "graph6"];
const DIMACS_ENDINGS: [&str; 3] = ["col", "clq", "dimacs"];

/// How files start that hold a graph in a format which is not read, and what each is called.
const FOREIGN_STARTS: [(&str, &str); 11] = [
    ("<?xml", "XML"),
    ("<graphml", "GraphML"),
    ("%%matrixmarket", "Matrix Market"),
    ("*vertices", "Pajek"),
    ("*network", "Pajek"),
    ("graph [", "GML"),
    ("graph {", "DOT"),
    ("digraph ", "DOT"),
    ("strict graph", "DOT"),
    ("strict digraph", "DOT"),
    ("{\"", "JSON"),
];

/// The same by the ending of a file's name.
const FOREIGN_ENDINGS: [(&str, &str); 6] = [
    ("gml", "GML"),
    ("dot", "DOT"),
    ("gv", "DOT"),
    ("json", "JSON"),
    ("adjlist", "adjacency list"),
    ("tgf", "TGF"),
];

/// What `check` makes of the graph that `text` states or names. An error names any file.
pub(super) fn read_draft(
    text: &str,
    budget: &Budget,
    check: fn(Draft) -> Result<WholeGraph>,
) -> Result<WholeGraph> {
    if let Some((prefix, rest)) = text.split_once(':') {
        if prefix.eq_ignore_ascii_case(inline::PREFIX) {
            budget.check_room(rest.len() as u64 * BYTES_PER_FILE_BYTE, THE_GRAPH)?;
            return check(inline::read(rest)?);
        }
        if prefix.eq_ignore_ascii_case(graph6::PREFIX) {
            return check(graph6::read(rest, budget)?);
        }
        if let Some(family) = families::find(prefix) {
            return check(family.read(rest)?);
        }
    }
    let path = Path::new(text);
    // A word such as `Graphs` is graph6 too. Other lines from nauty are spared the look for a file.
    let may_be_a_name = text
        .bytes()
        .all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    if graph6::is_graph(text) && !(may_be_a_name && path.is_file()) {
        return check(graph6::read(text, budget)?);
    }
    if !path.exists() {
        return Err(unknown_graph(text, budget));
    }
    let stated_len = path.metadata().map_or(0, |metadata| metadata.len());
    let bytes = stated_len.saturating_mul(BYTES_PER_FILE_BYTE);
    let in_file = |error: Error| error.at(path.display());
    let _reading = budget.share_of(bytes, THE_GRAPH).map_err(in_file)?;
    let most_bytes = MAX_FILE_BYTES.min(budget.memory_left() / BYTES_PER_FILE_BYTE);
    let contents = read_text(path, most_bytes)?;
    let draft = read_file(path, &contents, budget);
    draft.and_then(check).map_err(in_file)
}

fn read_file(path: &Path, contents: &str, budget: &Budget) -> Result<Draft> {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let ending = ending.to_string_lossy();
    if contents.contains('\0') {
        return Err(Error::input(
            "this is not text, since it holds a zero byte; if it is UTF-16, save it as UTF-8",
        ));
    }
    if let Some(format) = foreign_format(&ending, contents) {
        return Err(Error::input(format!(
            "the {format} format is not read; save the graph as an edge list, DIMACS or graph6"
        )));
    }
    let mut doubts = Vec::new();
    let draft = if GRAPH6_ENDINGS.contains(&&*ending) || graph6::is_file(contents) {
        graph6::read_file(contents, budget)?
    } else if DIMACS_ENDINGS.contains(&&*ending) || dimacs::is_file(contents) {
        dimacs::read(contents, budget, &mut doubts)?
    } else {
        edge_list::read(contents, budget, &mut doubts)?
    };
    doubts.extend(slips::doubt_names(&draft.names));
    for doubt in doubts {
        budget.report(Event::Warning(&format!("{}: {doubt}", path.display())))?;
    }
    Ok(draft)
}

fn foreign_format(ending: &str, contents: &str) -> Option<&'static str> {
    let (_, first_line) = numbered_lines(contents).next()?;
    let start = excerpt(first_line).to_lowercase();
    let by_start = FOREIGN_STARTS
        .iter()
        .find(|(known, _)| start.starts_with(known));
    let by_ending = FOREIGN_ENDINGS.iter().find(|(known, _)| ending == *known);
    by_start.or(by_ending).map(|&(_, format)| format)
}

/// The error for a `text` that is no graph and names no file.
fn unknown_graph(text: &str, budget: &Budget) -> Error {
    let shown = excerpt(text);
    let word_len = text.find(|letter: char| !letter.is_alphabetic());
    let (word, rest) = text.split_at(word_len.unwrap_or(text.len()));
    if !rest.contains(['.', '/', '\\'])
        && let Some(name) = closest(word, families::names())
        && let Some(family) = families::find(name)
    {
        let example = family.example();
        return Error::input(format!(
            "`{shown}` is no file and no family; did you mean one like `{example}`?"
        ));
    }
    if graph6::is_meant(text)
        && let Err(error) = graph6::read(text, budget)
    {
        return error.at(format_args!("`{shown}` is no file, and as graph6"));
    }
    Error::input(format!(
        "there is no file `{shown}`; a graph is a file, a family such as grid:3x7 or petersen:5,2, \
         edges such as edges:a-b,b-c, or graph6 such as g6:Bg"
    ))
}

/// Whether `text` has a prefix such as `grid:`, and so names no file.
pub(super) fn is_stated_in_place(text: &str) -> bool {
    text.split_once(':').is_some_and(|(prefix, _)| {
        prefix.eq_ignore_ascii_case(inline::PREFIX)
            || prefix.eq_ignore_ascii_case(graph6::PREFIX)
            || families::find(prefix).is_some()
    })
}
