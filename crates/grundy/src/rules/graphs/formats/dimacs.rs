//! The DIMACS format: `p edge 4 3`, then edges such as `e 1 2`, and comments after `c`.

use super::rows::numbered_lines;
use crate::base::{Budget, Error, Pace, Result, excerpt};
use crate::rules::graphs::draft::{Draft, VertexNames, afford_vertices};
use crate::rules::graphs::graph::Edge;

/// What the `p` line states.
struct DimacsCounts {
    vertices: u64,
    edges: u64,
}

/// The lines that are not comments, with their numbers.
fn statements(contents: &str) -> impl Iterator<Item = (u64, &str)> {
    numbered_lines(contents).filter(|(_, line)| !line.starts_with(['c', 'C', '#', '%']))
}

/// Whether a file starts with a `p` line.
pub(in crate::rules::graphs) fn is_file(contents: &str) -> bool {
    let first = statements(contents).next();
    first.is_some_and(|(_, line)| read_counts(line).is_some())
}

pub(in crate::rules::graphs) fn read(
    contents: &str,
    budget: &Budget,
    doubts: &mut Vec<String>,
) -> Result<Draft> {
    let mut lines = statements(contents);
    let (number, first) = lines.next().unwrap_or((1, ""));
    let Some(counts) = read_counts(first) else {
        return Err(Error::input(format!(
            "line {number}: DIMACS starts with the counts of vertices and edges, as in `p edge 4 3`"
        )));
    };
    let count = afford_vertices(counts.vertices, budget)?;
    let mut edges = Vec::new();
    for (number, line) in lines {
        budget.work(1)?;
        let edge = read_edge(line, count);
        edges.extend(edge.map_err(|error| error.at(format_args!("line {number}")))?);
    }
    // Some files list each edge both ways, and some count it so.
    let (stated, listed) = (counts.edges, edges.len() as u64);
    if stated != listed && stated.saturating_mul(2) != listed && stated != 2 * listed {
        doubts.push(format!(
            "line {number} gives the number of edges as {stated}, and the file has {listed}"
        ));
    }
    Ok(Draft::new(VertexNames::Numbered { first: 1, count }, edges))
}

/// The words of a line, before any comment.
fn words(line: &str) -> Vec<&str> {
    let statement = line.split('#').next().unwrap_or_default();
    statement.split_whitespace().collect()
}

fn read_counts(line: &str) -> Option<DimacsCounts> {
    let ["p" | "P", problem, vertices, edges] = words(line)[..] else {
        return None;
    };
    if problem.eq_ignore_ascii_case("cnf") {
        return None;
    }
    Some(DimacsCounts {
        vertices: vertices.parse().ok()?,
        edges: edges.parse().ok()?,
    })
}

/// The edge on a line, in a graph of `count` vertices. `None` if the line weighs a vertex.
fn read_edge(line: &str, count: u32) -> Result<Option<Edge>> {
    let vertex = |word: &str| match word.parse::<u32>() {
        Ok(number) if (1..=count).contains(&number) => Ok(number - 1),
        Ok(_) | Err(_) => Err(Error::input(format!(
            "`{}` is not a vertex; they are numbered from 1 to {count}",
            excerpt(word)
        ))),
    };
    let is_number = |word: &str| word.parse::<u64>().is_ok();
    match words(line)[..] {
        ["n" | "N" | "v" | "V", ..] => Ok(None),
        ["e" | "E" | "a" | "A", from, to] | ["e" | "E" | "a" | "A", from, to, _] => {
            Ok(Some([vertex(from)?, vertex(to)?]))
        }
        [from, to] if is_number(from) => Ok(Some([vertex(from)?, vertex(to)?])),
        _ => Err(Error::input(format!(
            "expected an edge such as `e 1 2`, and found `{}`",
            excerpt(line)
        ))),
    }
}
