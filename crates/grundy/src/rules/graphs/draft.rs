//! A graph as a format states it, before it is checked.

use std::borrow::Cow;

use indexmap::IndexSet;

use crate::base::{Budget, Error, Result, ToUsize, Vertex};

/// What a graph's memory is called in messages.
pub(super) const THE_GRAPH: &str = "the graph";

/// The most that a vertex takes beside its name, while a graph is checked and solved.
pub(super) const VERTEX_BYTES: u64 = 48;

/// The most vertices in a graph. Their numbers fit 32 bits.
const MAX_VERTICES: u64 = 1 << 31;

/// Its edges may come in any order, and more than once. Each leads from its first end.
pub(super) struct Draft {
    pub names: VertexNames,
    pub edges: Vec<[u32; 2]>,
    /// The rows and columns, if the vertices are the cells of a board, row by row.
    pub board: Option<[u32; 2]>,
    /// A short text that reads as this graph.
    pub spelling: Option<String>,
}

/// The names of a graph's vertices, ascending.
pub(super) enum VertexNames {
    Numbered { first: u32, count: u32 },
    Listed(Vec<Vertex>),
}

impl Draft {
    pub fn new(names: VertexNames, edges: Vec<[u32; 2]>) -> Self {
        Self {
            names,
            edges,
            board: None,
            spelling: None,
        }
    }
}

impl VertexNames {
    pub fn count(&self) -> u32 {
        match self {
            Self::Numbered { count, .. } => *count,
            Self::Listed(names) => names.len() as u32,
        }
    }

    pub fn get(&self, vertex: u32) -> Vertex {
        match self {
            Self::Numbered { first, .. } => Vertex::new((first + vertex).to_string()),
            Self::Listed(names) => names[vertex.to_usize()].clone(),
        }
    }

    /// The number of the vertex that is `named`.
    pub fn find(&self, named: &Vertex) -> Option<u32> {
        match self {
            Self::Numbered { first, count } => {
                let vertex = named.name().parse::<u32>().ok()?.checked_sub(*first)?;
                (vertex < *count && self.get(vertex) == *named).then_some(vertex)
            }
            Self::Listed(names) => names.binary_search(named).ok().map(|place| place as u32),
        }
    }

    /// The bytes that the names have outside this value.
    pub fn bytes(&self) -> u64 {
        match self {
            Self::Numbered { .. } => 0,
            Self::Listed(names) => names.iter().map(Vertex::bytes).sum(),
        }
    }
}

/// A `count` of vertices that a file merely states, if there is room for them.
pub(super) fn afford_vertices(count: u64, budget: &Budget) -> Result<u32> {
    if count > MAX_VERTICES {
        let problem = format!("the graph is too large: it may have {MAX_VERTICES} vertices");
        return Err(Error::too_large(problem));
    }
    budget.check_room(count * VERTEX_BYTES, THE_GRAPH)?;
    Ok(count as u32)
}

/// Gathers a draft whose vertices are given by name.
#[derive(Default)]
pub(super) struct Gatherer<'a> {
    names: IndexSet<Cow<'a, str>>,
    edges: Vec<[u32; 2]>,
}

impl<'a> Gatherer<'a> {
    /// Adds a vertex if it is new, and returns the place at which it was first met.
    pub fn add_vertex(&mut self, name: Cow<'a, str>) -> u32 {
        self.names.insert_full(name).0 as u32
    }

    pub fn add_edge(&mut self, from: Cow<'a, str>, to: Cow<'a, str>) {
        let ends = [self.add_vertex(from), self.add_vertex(to)];
        self.edges.push(ends);
    }

    pub fn finish(mut self) -> Draft {
        let mut named: Vec<(Vertex, u32)> =
            self.names.into_iter().map(Vertex::new).zip(0..).collect();
        named.sort_unstable();
        let mut numbers = vec![0; named.len()];
        for (number, (_, place)) in (0..).zip(&named) {
            numbers[place.to_usize()] = number;
        }
        for end in self.edges.as_flattened_mut() {
            *end = numbers[end.to_usize()];
        }
        let names = named.into_iter().map(|(name, _)| name).collect();
        Draft::new(VertexNames::Listed(names), self.edges)
    }
}
