//! A checked graph, and what is left of one after some moves.

use std::sync::Arc;

use super::draft::{Draft, VERTEX_BYTES, VertexNames};
use crate::base::{Error, Result, ToUsize, Vertex, excerpt};

/// The most vertices in one component.
pub(crate) const MAX_COMPONENT: usize = 256;

/// The vertices that are named when a cycle is shown.
const CYCLE_VERTICES_SHOWN: usize = 8;

/// The numbers of two vertices. In a poset it leads from the first; elsewhere they ascend.
pub(crate) type Edge = [u32; 2];

/// A graph as it was given, with no component of more than [`MAX_COMPONENT`] vertices.
pub(crate) struct WholeGraph {
    names: VertexNames,
    /// Ascending, each once.
    edges: Vec<Edge>,
    /// The vertices by component, and ascending within each. Components go by their first vertex.
    grouped: Vec<u32>,
    /// For each vertex, the first of its component.
    firsts: Vec<u32>,
    /// The rows and columns, if the vertices are the cells of a board, row by row.
    board: Option<[u32; 2]>,
    spelling: Option<String>,
}

impl WholeGraph {
    /// The graph whose edges have no direction.
    pub(super) fn undirected(mut draft: Draft) -> Result<Self> {
        for edge in &mut draft.edges {
            *edge = [edge[0].min(edge[1]), edge[0].max(edge[1])];
        }
        Self::new(draft)
    }

    /// The graph whose edges keep their directions. It may have no cycle.
    pub(super) fn acyclic(draft: Draft) -> Result<Self> {
        let graph = Self::new(draft)?;
        let mut is_cleared = vec![false; graph.firsts.len()];
        let mut trail = Vec::new();
        for vertex in 0..graph.vertex_count() {
            graph.refuse_cycles_from(vertex, &mut trail, &mut is_cleared)?;
        }
        Ok(graph)
    }

    fn new(mut draft: Draft) -> Result<Self> {
        draft.edges.sort_unstable();
        draft.edges.dedup();
        let firsts = first_vertices(draft.names.count(), &draft.edges);
        let mut grouped: Vec<u32> = (0..draft.names.count()).collect();
        grouped.sort_by_key(|vertex| firsts[vertex.to_usize()]);
        let graph = Self {
            names: draft.names,
            edges: draft.edges,
            grouped,
            firsts,
            board: draft.board,
            spelling: draft.spelling,
        };
        if let Some(large) = graph.components().find(|each| each.len() > MAX_COMPONENT) {
            return Err(Error::too_large(format!(
                "the graph is too large: the component of `{}` has {} vertices, and one may have \
                 {MAX_COMPONENT}",
                excerpt(graph.name(large[0]).name()),
                large.len()
            )));
        }
        Ok(graph)
    }

    /// Follows every edge from `vertex`, to which the `trail` leads. A component is small, so this
    /// does not go deep.
    fn refuse_cycles_from(
        &self,
        vertex: u32,
        trail: &mut Vec<u32>,
        is_cleared: &mut [bool],
    ) -> Result<()> {
        if is_cleared[vertex.to_usize()] {
            return Ok(());
        }
        if let Some(start) = trail.iter().position(|&earlier| earlier == vertex) {
            return Err(self.cycle_error(&trail[start..]));
        }
        trail.push(vertex);
        for &[_, next] in self.edges_from(vertex) {
            self.refuse_cycles_from(next, trail, is_cleared)?;
        }
        trail.pop();
        is_cleared[vertex.to_usize()] = true;
        Ok(())
    }

    fn cycle_error(&self, cycle: &[u32]) -> Error {
        let name = |&vertex: &u32| excerpt(self.name(vertex).name());
        let mut names: Vec<String> = cycle.iter().take(CYCLE_VERTICES_SHOWN).map(name).collect();
        if cycle.len() > CYCLE_VERTICES_SHOWN {
            names.push("...".into());
        }
        names.push(name(&cycle[0]));
        let cycle = names.join(" -> ");
        Error::input(format!("a poset may have no cycle, and this has {cycle}"))
    }

    pub fn vertex_count(&self) -> u32 {
        self.names.count()
    }

    pub fn name(&self, vertex: u32) -> Vertex {
        self.names.get(vertex)
    }

    /// The edges whose first end is `vertex`.
    pub fn edges_from(&self, vertex: u32) -> &[Edge] {
        let later = &self.edges[self.edges.partition_point(|edge| edge[0] < vertex)..];
        &later[..later.partition_point(|edge| edge[0] == vertex)]
    }

    /// The vertices of each component, ascending, in the order of their first.
    pub fn components(&self) -> impl Iterator<Item = &[u32]> {
        let first = |vertex: &u32| self.firsts[vertex.to_usize()];
        self.grouped
            .chunk_by(move |left, right| first(left) == first(right))
    }

    pub fn bytes(&self) -> u64 {
        let vertices = u64::from(self.vertex_count()) * VERTEX_BYTES;
        let edges = (self.edges.capacity() * size_of::<Edge>()) as u64;
        size_of::<Self>() as u64 + vertices + edges + self.names.bytes()
    }
}

/// For each of `count` vertices, the first vertex of its component.
fn first_vertices(count: u32, edges: &[Edge]) -> Vec<u32> {
    // Each vertex links to itself, or to an earlier one of its component.
    let mut links: Vec<u32> = (0..count).collect();
    for edge in edges {
        let [from, to] = edge.map(|end| follow(&mut links, end));
        links[from.max(to).to_usize()] = from.min(to);
    }
    for vertex in 0..links.len() {
        links[vertex] = links[links[vertex].to_usize()];
    }
    links
}

/// Where the `links` from `vertex` end. It halves the way for the next time.
fn follow(links: &mut [u32], mut vertex: u32) -> u32 {
    while links[vertex.to_usize()] != vertex {
        let further = links[links[vertex.to_usize()].to_usize()];
        links[vertex.to_usize()] = further;
        vertex = further;
    }
    vertex
}

/// One part of a position: a graph, less the vertices that moves have taken.
#[derive(Clone)]
pub(crate) struct Subgraph {
    pub whole: Arc<WholeGraph>,
    /// Ascending.
    taken: Vec<u32>,
}

impl Subgraph {
    pub(super) fn all_of(whole: WholeGraph) -> Self {
        Self {
            whole: Arc::new(whole),
            taken: Vec::new(),
        }
    }

    pub(super) fn without(&self, vertices: impl IntoIterator<Item = u32>) -> Self {
        let mut after = self.clone();
        after.taken.extend(vertices);
        after.taken.sort_unstable();
        after.taken.dedup();
        after
    }

    pub fn has(&self, vertex: u32) -> bool {
        self.taken.binary_search(&vertex).is_err()
    }

    pub fn vertex_count(&self) -> u64 {
        u64::from(self.whole.vertex_count()) - self.taken.len() as u64
    }

    /// The vertices that are left, ascending.
    pub fn vertices(&self) -> impl Iterator<Item = u32> {
        (0..self.whole.vertex_count()).filter(|&vertex| self.has(vertex))
    }

    /// The edges that are left, ascending.
    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        let edges = self.whole.edges.iter().copied();
        edges.filter(|&[from, to]| self.has(from) && self.has(to))
    }

    /// Its picture, if its vertices are the cells of a board.
    pub fn rows(&self) -> Option<Vec<String>> {
        let [rows, columns] = self.whole.board?;
        let symbol = |vertex| if self.has(vertex) { 'o' } else { '.' };
        let line = |row| (row * columns..(row + 1) * columns).map(symbol).collect();
        Some((0..rows).map(line).collect())
    }

    /// The place of a vertex that is left among [`Self::vertices`], from 0.
    pub fn place_of(&self, vertex: u32) -> usize {
        vertex.to_usize() - self.taken.partition_point(|&taken| taken < vertex)
    }

    /// The number of the vertex that is `named`. If it is not there, the error says why.
    pub(super) fn find(&self, named: &Vertex) -> Result<u32> {
        let problem = match self.whole.names.find(named) {
            Some(vertex) if self.has(vertex) => return Ok(vertex),
            Some(_) => format!("`{}` has been taken", excerpt(named.name())),
            None => format!("there is no vertex `{}`", excerpt(named.name())),
        };
        Err(Error::input(problem))
    }

    /// The short text that it was read from, while it is whole.
    pub(super) fn spelling(&self) -> Option<&str> {
        let spelling = self.whole.spelling.as_deref();
        spelling.filter(|_| self.taken.is_empty())
    }
}
