//! The public methods that only positions on graphs have: their vertices and edges.

use super::position::Position;
use crate::base::Vertex;
use crate::rules::graphs::{GraphRuleset, Subgraph};

impl Position {
    /// The vertices that are left of graph number `part`, from 1, ascending. There are none if
    /// there is no such graph.
    pub fn vertices(&self, part: usize) -> impl Iterator<Item = Vertex> {
        let graph = self.graph(part).into_iter();
        graph.flat_map(|graph| graph.vertices().map(|vertex| graph.whole.name(vertex)))
    }

    /// The edges that are left of graph number `part` likewise. In a poset each leads from its
    /// first end.
    ///
    /// ```
    /// let position = grundy::Game::new("poset")?.position(["edges:b-a,c"])?;
    /// let [from, to] = position.edges(1).next().unwrap();
    /// assert_eq!([from.name(), to.name()], ["b", "a"]);
    /// assert_eq!(position.vertices(1).count(), 3);
    /// assert_eq!(position.play(&grundy::Move::graph(1, [from]))?.vertices(1).count(), 1);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn edges(&self, part: usize) -> impl Iterator<Item = [Vertex; 2]> {
        let graph = self.graph(part).into_iter();
        graph.flat_map(|graph| {
            graph
                .edges()
                .map(|edge| edge.map(|end| graph.whole.name(end)))
        })
    }

    pub(super) fn graph(&self, part: usize) -> Option<&Subgraph> {
        let graphs = self.sum.of::<GraphRuleset>()?;
        graphs.parts.get(part.checked_sub(1)?)
    }
}
