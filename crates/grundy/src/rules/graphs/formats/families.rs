//! Graphs by name and size, such as `grid:3x7`.
//!
//! Any size is taken, from 0 on, so that a table can start there. An edge that would join a vertex
//! to itself is left out. Edges lead to the later vertex, except where they close a ring.

use crate::base::{Error, Result, Vertex, excerpt, parse_number};
use crate::rules::graphs::draft::{Draft, VertexNames};
use crate::rules::graphs::graph::{Edge, MAX_COMPONENT};

/// A larger member is not built. Only the knights of a narrow board fall into several components.
const MAX_MEMBER_VERTICES: u64 = 4 * MAX_COMPONENT as u64;

/// A graph for each size.
pub(in crate::rules::graphs) struct GraphFamily {
    name: &'static str,
    layout: FamilyLayout,
}

enum FamilyLayout {
    /// Vertices from 1, with the edges that the function gives for their count.
    Numbered(fn(u32) -> Vec<Edge>),
    /// The cells of a board. The function says whether two are joined that lie so many rows and
    /// columns apart.
    Board(fn(u32, u32) -> bool),
    Petersen,
    Hypercube,
}

static FAMILIES: [GraphFamily; 9] = {
    use FamilyLayout::{Board, Hypercube, Numbered, Petersen};
    const fn family(name: &'static str, layout: FamilyLayout) -> GraphFamily {
        GraphFamily { name, layout }
    }
    [
        family(
            "path",
            Numbered(|count| (1..count).map(|to| [to - 1, to]).collect()),
        ),
        family("cycle", Numbered(|count| ring(0, count, 1))),
        family("complete", Numbered(|count| pairs(count).collect())),
        family("grid", Board(|rows, columns| rows + columns == 1)),
        family("kings", Board(|rows, columns| rows.max(columns) == 1)),
        family("knights", Board(|rows, columns| rows * columns == 2)),
        family(
            "queens",
            Board(|rows, columns| rows * columns == 0 || rows == columns),
        ),
        family("petersen", Petersen),
        family("hypercube", Hypercube),
    ]
};

pub(in crate::rules::graphs) fn names() -> impl Iterator<Item = &'static str> {
    FAMILIES.iter().map(|family| family.name)
}

pub(in crate::rules::graphs) fn find(name: &str) -> Option<&'static GraphFamily> {
    FAMILIES
        .iter()
        .find(|family| family.name.eq_ignore_ascii_case(name))
}

impl GraphFamily {
    /// How one of its members is written.
    pub fn example(&self) -> String {
        let size = match self.layout {
            FamilyLayout::Numbered(_) => "7",
            FamilyLayout::Board(_) => "3x7",
            FamilyLayout::Petersen => "5,2",
            FamilyLayout::Hypercube => "4",
        };
        format!("{}:{size}", self.name)
    }

    /// The member whose `size` follows the colon.
    pub fn read(&self, size: &str) -> Result<Draft> {
        let (mut draft, size) = match self.layout {
            FamilyLayout::Numbered(edges) => {
                let [count] = self.numbers(size)?;
                let count = allowed(count)?;
                let names = VertexNames::Numbered { first: 1, count };
                (Draft::new(names, edges(count)), count.to_string())
            }
            FamilyLayout::Board(are_joined) => {
                let [rows, columns] = self.numbers(size)?;
                (
                    board(rows, columns, are_joined)?,
                    format!("{rows}x{columns}"),
                )
            }
            FamilyLayout::Petersen => {
                let [count, step] = self.numbers(size)?;
                (petersen(count, step)?, format!("{count},{step}"))
            }
            FamilyLayout::Hypercube => {
                let [dimension] = self.numbers(size)?;
                (hypercube(dimension)?, dimension.to_string())
            }
        };
        draft.spelling = Some(format!("{}:{size}", self.name));
        Ok(draft)
    }

    fn numbers<const COUNT: usize>(&self, size: &str) -> Result<[u64; COUNT]> {
        let misspelt = || {
            let (name, size, example) = (self.name, excerpt(size), self.example());
            Error::input(format!(
                "`{name}:{size}` should be written like `{example}`"
            ))
        };
        let words: Vec<&str> = size.split(['x', 'X', '×', '*', ',']).collect();
        let words: [&str; COUNT] = words.try_into().map_err(|_| misspelt())?;
        let mut numbers = [0; COUNT];
        for (number, word) in numbers.iter_mut().zip(words) {
            let is_plain = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
            *number = match parse_number(word) {
                Ok(parsed) => parsed,
                Err(_) if is_plain => return Err(too_many_vertices()),
                Err(_) => return Err(misspelt()),
            };
        }
        Ok(numbers)
    }
}

/// A `count` of vertices, unless it is too large.
fn allowed(count: u64) -> Result<u32> {
    if count > MAX_MEMBER_VERTICES {
        return Err(too_many_vertices());
    }
    Ok(count as u32)
}

fn too_many_vertices() -> Error {
    Error::too_large(format!(
        "the graph is too large: a component may have {MAX_COMPONENT} vertices, and a member of a \
         family {MAX_MEMBER_VERTICES} in all"
    ))
}

/// Every edge among `count` vertices.
fn pairs(count: u32) -> impl Iterator<Item = Edge> {
    (0..count).flat_map(move |from| (from + 1..count).map(move |to| [from, to]))
}

/// Joins each of `count` vertices from `first` on to the one `step` further round.
fn ring(first: u32, count: u32, step: u32) -> Vec<Edge> {
    let edges = (0..count).map(|from| [from, (from + step) % count]);
    // Half way round, two vertices would be joined both ways.
    let is_new = |&[from, to]: &Edge| from < to || (from > to && 2 * step != count);
    let shifted = |edge: Edge| edge.map(|end| first + end);
    edges.filter(is_new).map(shifted).collect()
}

fn board(rows: u64, columns: u64, are_joined: fn(u32, u32) -> bool) -> Result<Draft> {
    let count = allowed(rows.saturating_mul(columns))?;
    if count == 0 {
        return Ok(Draft::new(VertexNames::Listed(Vec::new()), Vec::new()));
    }
    let (rows, columns) = (rows as u32, columns as u32);
    let name = |cell| Vertex::new(format!("r{}c{}", cell / columns + 1, cell % columns + 1));
    let is_edge = |&[from, to]: &Edge| {
        let columns_apart = (from % columns).abs_diff(to % columns);
        are_joined(to / columns - from / columns, columns_apart)
    };
    let names = VertexNames::Listed((0..count).map(name).collect());
    Ok(Draft {
        board: Some([rows, columns]),
        ..Draft::new(names, pairs(count).filter(is_edge).collect())
    })
}

/// An outer cycle u1, u2 ..., with spokes to inner vertices v1, v2 ... that are joined `step`
/// apart.
fn petersen(count: u64, step: u64) -> Result<Draft> {
    let count = allowed(count.saturating_mul(2))? / 2;
    let step = (step % u64::from(count.max(1))) as u32;
    let named = |letter| (1..=count).map(move |number| Vertex::new(format!("{letter}{number}")));
    let names = named('u').chain(named('v')).collect();
    let mut edges = ring(0, count, 1);
    edges.extend(ring(count, count, step));
    edges.extend((0..count).map(|outer| [outer, count + outer]));
    Ok(Draft::new(VertexNames::Listed(names), edges))
}

/// Its vertices are named by their bits.
fn hypercube(dimension: u64) -> Result<Draft> {
    let dimension = u32::try_from(dimension).unwrap_or(u32::MAX);
    let count = allowed(2u64.saturating_pow(dimension))?;
    let width = usize::from(dimension as u8);
    let names = (0..count).map(|bits| Vertex::new(format!("{bits:0width$b}")));
    let edges = pairs(count).filter(|[from, to]| (from ^ to).is_power_of_two());
    Ok(Draft::new(
        VertexNames::Listed(names.collect()),
        edges.collect(),
    ))
}
