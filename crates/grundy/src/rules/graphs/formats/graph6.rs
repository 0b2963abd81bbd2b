//! The formats of nauty: graph6, and its relatives sparse6 and digraph6.
//!
//! Each character from `?` to `~` holds six bits. The first few give the number of vertices, which
//! are named from 0.

use super::rows::numbered_lines;
use crate::base::{Budget, Error, Result};
use crate::rules::graphs::draft::{Draft, THE_GRAPH, VertexNames, afford_vertices};
use crate::rules::graphs::graph::Edge;

/// What stands before the colon.
pub(in crate::rules::graphs) const PREFIX: &str = "g6";

const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];

const BITS_PER_CHARACTER: u64 = 6;
const LEAST_CHARACTER: u8 = b'?';
const GREATEST_CHARACTER: u8 = b'~';

/// An edge may take one bit of the text, and room for two in a list that doubles.
const BYTES_PER_EDGE: u64 = 2 * size_of::<Edge>() as u64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Graph6Form {
    /// The upper triangle of the adjacency matrix, column by column.
    Graph6,
    /// A list of edges, after `:`.
    Sparse6,
    /// The whole matrix, row by row, after `&`.
    Digraph6,
}

/// A line whose characters and length are right.
struct Encoded<'a> {
    dialect: Graph6Form,
    vertex_count: u64,
    body: &'a [u8],
}

/// Why a line is not a graph.
enum Misspelling {
    /// The byte at this place is out of range.
    Character(usize),
    NoCount,
    Length {
        vertices: u64,
        needed: u128,
        found: usize,
    },
}

fn without_header(text: &str) -> &str {
    let stripped = HEADERS.iter().find_map(|header| text.strip_prefix(header));
    stripped.unwrap_or(text)
}

/// Whether `text` is a graph in one of these formats.
pub(in crate::rules::graphs) fn is_graph(text: &str) -> bool {
    Encoded::new(without_header(text)).is_ok()
}

/// Whether `text` is more like a graph in one of these formats than like a file's name.
pub(in crate::rules::graphs) fn is_meant(text: &str) -> bool {
    let starts_as_one = text.starts_with(|first: char| first.is_ascii_uppercase() || first == '~');
    let is_in_range = text.bytes().all(|byte| sextet(byte).is_some());
    text.starts_with(">>") || (starts_as_one && is_in_range)
}

/// Whether a file has a header, or nothing but graphs.
pub(in crate::rules::graphs) fn is_file(contents: &str) -> bool {
    let mut lines = numbered_lines(contents).map(|(_, line)| line).peekable();
    let Some(&first) = lines.peek() else {
        return false;
    };
    without_header(first) != first || lines.all(|line| line.len() > 1 && is_graph(line))
}

/// Reads a file of one graph.
pub(in crate::rules::graphs) fn read_file(contents: &str, budget: &Budget) -> Result<Draft> {
    let is_graph_line = |line: &str| !line.starts_with('#') && !without_header(line).is_empty();
    let mut lines = numbered_lines(contents).filter(|(_, line)| is_graph_line(line));
    let Some((number, line)) = lines.next() else {
        return Err(Error::input("there is no graph in the file"));
    };
    let draft = read(line, budget).map_err(|error| error.at(format_args!("line {number}")))?;
    let others = lines.count();
    if others > 0 {
        let problem = format!("the file holds {} graphs, and not one", others + 1);
        return Err(Error::input(problem).with_mend("answer each line by itself with --batch"));
    }
    Ok(draft)
}

/// Reads one graph, which may have a header.
pub(in crate::rules::graphs) fn read(text: &str, budget: &Budget) -> Result<Draft> {
    let text = without_header(text.trim_start());
    let encoded = Encoded::new(text).map_err(|misspelling| misspelling.error(text))?;
    let count = afford_vertices(encoded.vertex_count, budget)?;
    let ones = encoded
        .body
        .iter()
        .map(|byte| (byte - LEAST_CHARACTER).count_ones());
    let most_edges = ones.map(u64::from).sum::<u64>() + encoded.body.len() as u64;
    budget.check_room(most_edges * BYTES_PER_EDGE, THE_GRAPH)?;
    let edges = match encoded.dialect {
        Graph6Form::Graph6 => {
            encoded.marked((0..count).flat_map(|to| (0..to).map(move |from| [from, to])))
        }
        Graph6Form::Digraph6 => {
            encoded.marked((0..count).flat_map(|from| (0..count).map(move |to| [from, to])))
        }
        Graph6Form::Sparse6 => encoded.listed(),
    };
    Ok(Draft {
        spelling: Some([PREFIX, text].join(":")),
        ..Draft::new(VertexNames::Numbered { first: 0, count }, edges)
    })
}

fn sextet(byte: u8) -> Option<u8> {
    let is_in_range = (LEAST_CHARACTER..=GREATEST_CHARACTER).contains(&byte);
    is_in_range.then(|| byte - LEAST_CHARACTER)
}

impl<'a> Encoded<'a> {
    fn new(text: &'a str) -> Result<Self, Misspelling> {
        let (dialect, bytes) = match text.as_bytes() {
            [b':', rest @ ..] => (Graph6Form::Sparse6, rest),
            [b'&', rest @ ..] => (Graph6Form::Digraph6, rest),
            all => (Graph6Form::Graph6, all),
        };
        if let Some(place) = bytes.iter().position(|&byte| sextet(byte).is_none()) {
            return Err(Misspelling::Character(text.len() - bytes.len() + place));
        }
        // The count has one character, or three after `~`, or six after `~~`.
        let split = match bytes {
            [GREATEST_CHARACTER, GREATEST_CHARACTER, rest @ ..] => rest.split_at_checked(6),
            [GREATEST_CHARACTER, rest @ ..] => rest.split_at_checked(3),
            all => all.split_at_checked(1),
        };
        let (digits, body) = split.ok_or(Misspelling::NoCount)?;
        let append =
            |high: u64, byte: &u8| high << BITS_PER_CHARACTER | u64::from(byte - LEAST_CHARACTER);
        let vertex_count = digits.iter().fold(0, append);
        let encoded = Self {
            dialect,
            vertex_count,
            body,
        };
        match encoded.needed_len() {
            Some(needed) if needed != body.len() as u128 => Err(Misspelling::Length {
                vertices: vertex_count,
                needed: needed + (text.len() - body.len()) as u128,
                found: text.len(),
            }),
            Some(_) | None => Ok(encoded),
        }
    }

    /// The characters that its matrix has, if it has one.
    fn needed_len(&self) -> Option<u128> {
        let count = u128::from(self.vertex_count);
        let bits = match self.dialect {
            Graph6Form::Graph6 => count * count.saturating_sub(1) / 2,
            Graph6Form::Digraph6 => count * count,
            Graph6Form::Sparse6 => return None,
        };
        Some(bits.div_ceil(BITS_PER_CHARACTER.into()))
    }

    fn bits(&self) -> impl Iterator<Item = bool> {
        self.body.iter().flat_map(|byte| {
            let places = (0..BITS_PER_CHARACTER).rev();
            places.map(move |place| (byte - LEAST_CHARACTER) >> place & 1 == 1)
        })
    }

    /// Those of the `pairs` whose bits are set.
    fn marked(&self, pairs: impl Iterator<Item = Edge>) -> Vec<Edge> {
        let mut edges = Vec::with_capacity(self.body.len());
        for (pair, is_set) in pairs.zip(self.bits()) {
            if is_set {
                edges.push(pair);
            }
        }
        edges
    }

    /// The edges of sparse6. Each item is a bit that steps to the next vertex, and then a vertex to
    /// jump forward to or to join to.
    fn listed(&self) -> Vec<Edge> {
        let width = self.vertex_count.next_power_of_two().ilog2();
        let mut bits = self.bits().map(u64::from);
        let mut edges = Vec::new();
        let mut current = 0;
        while let Some(step) = bits.next() {
            let append = |high: u64, _| Some(high << 1 | bits.next()?);
            let Some(other) = (0..width).try_fold(0, append) else {
                break;
            };
            current += step;
            if current >= self.vertex_count {
                break;
            }
            if other > current {
                current = other;
            } else {
                edges.push([other as u32, current as u32]);
            }
        }
        edges
    }
}

impl Misspelling {
    fn error(&self, text: &str) -> Error {
        match *self {
            Self::Character(place) => Error::pointing(
                "graph6 has only the characters from `?` to `~`",
                text,
                place,
            ),
            Self::NoCount => Error::input("graph6 starts with the number of vertices"),
            Self::Length {
                vertices,
                needed,
                found,
            } => Error::input(format!(
                "graph6 for {vertices} vertices has {needed} characters, and this has {found}; \
                 single quotes keep a shell from changing it"
            )),
        }
    }
}
