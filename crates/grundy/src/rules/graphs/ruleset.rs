//! The moves of the three games on graphs, straight from their definitions.

use std::borrow::Cow;

use super::formats::inline;
use super::graph::{Edge, Subgraph, WholeGraph};
use super::reader::{is_stated_in_place, read_draft};
use crate::base::{Budget, Error, Move, Result, Vertex, excerpt};
use crate::rules::file_names::rejoined;
use crate::rules::ruleset::{PlayedOn, Ruleset, foreign_move};

/// What a move takes from a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum GraphRuleset {
    /// A vertex and its neighbours.
    NodeKayles,
    /// The two ends of an edge.
    ArcKayles,
    /// A vertex and all that it reaches.
    Poset,
}

impl GraphRuleset {
    /// The move in part number `part` that chooses an edge, or a vertex that is given twice.
    pub fn name_move(self, part: usize, graph: &WholeGraph, chosen: Edge) -> Move {
        let named = match self {
            Self::NodeKayles | Self::Poset => &chosen[..1],
            Self::ArcKayles => &chosen[..],
        };
        let takes = named.iter().map(|&vertex| graph.name(vertex)).collect();
        Move::Graph { part, takes }
    }

    /// What may be chosen in `graph`, in order.
    fn choices(self, graph: &Subgraph) -> Box<dyn Iterator<Item = Edge> + '_> {
        match self {
            Self::NodeKayles | Self::Poset => Box::new(graph.vertices().map(|vertex| [vertex; 2])),
            Self::ArcKayles => Box::new(graph.edges()),
        }
    }

    /// The vertices that go with a move that names these. If it is not legal, the error says why.
    fn taken_with(self, graph: &Subgraph, named: &[Vertex]) -> Result<Vec<u32>> {
        match (self, named) {
            (Self::NodeKayles, [vertex]) => Ok(neighbourhood(graph, graph.find(vertex)?)),
            (Self::Poset, [vertex]) => Ok(reached(graph, graph.find(vertex)?)),
            (Self::ArcKayles, [from, to]) => {
                let edge = [graph.find(from)?, graph.find(to)?];
                if graph.whole.edges_from(edge[0]).contains(&edge) {
                    return Ok(edge.into());
                }
                let [from, to] = [from, to].map(|end| excerpt(end.name()));
                Err(Error::input(format!("no edge joins `{from}` and `{to}`")))
            }
            (Self::NodeKayles | Self::Poset, _) => Err(Error::input("a move names one vertex")),
            (Self::ArcKayles, _) => Err(Error::input("a move names the two ends of an edge")),
        }
    }
}

impl Ruleset for GraphRuleset {
    type Part = Subgraph;

    const PLAYED_ON: PlayedOn = PlayedOn::Graphs;

    fn part_texts<'a>(&self, texts: &[&'a str]) -> Result<Vec<Cow<'a, str>>> {
        Ok(rejoined(texts, |word| !is_stated_in_place(word)))
    }

    fn parse(&self, text: &str, budget: &Budget) -> Result<Subgraph> {
        let check = match self {
            Self::NodeKayles | Self::ArcKayles => WholeGraph::undirected,
            Self::Poset => WholeGraph::acyclic,
        };
        read_draft(text, budget, check).map(Subgraph::all_of)
    }

    fn bytes(&self, graph: &Subgraph) -> u64 {
        graph.whole.bytes()
    }

    fn show(&self, graph: &Subgraph) -> String {
        match graph.spelling() {
            Some(spelling) => spelling.to_owned(),
            None => inline::write(graph),
        }
    }

    fn size(&self, graph: &Subgraph) -> u64 {
        graph.vertex_count()
    }

    fn some_moves(&self, graphs: &[Subgraph], most: usize) -> Vec<Move> {
        let moves = (1..).zip(graphs).flat_map(|(part, graph)| {
            let choices = self.choices(graph);
            choices.map(move |chosen| self.name_move(part, &graph.whole, chosen))
        });
        moves.take(most).collect()
    }

    #[cfg(test)]
    fn every_move(&self, graphs: &[Subgraph]) -> Vec<Move> {
        self.some_moves(graphs, usize::MAX)
    }

    fn play(&self, graphs: &[Subgraph], chosen: &Move) -> Result<Vec<Subgraph>> {
        let Move::Graph { part, takes } = chosen else {
            return Err(foreign_move());
        };
        let Some(graph) = graphs.get(part.wrapping_sub(1)) else {
            return Err(Error::input(format!("there is no graph {part}")));
        };
        let mut after = graphs.to_vec();
        after[part - 1] = graph.without(self.taken_with(graph, takes)?);
        Ok(after)
    }
}

/// `vertex` and its neighbours.
fn neighbourhood(graph: &Subgraph, vertex: u32) -> Vec<u32> {
    let touching = graph.edges().filter(|edge| edge.contains(&vertex));
    touching.flatten().chain([vertex]).collect()
}

/// `vertex` and all that it reaches.
fn reached(graph: &Subgraph, vertex: u32) -> Vec<u32> {
    let mut found = vec![vertex];
    let mut followed = 0;
    while let Some(&from) = found.get(followed) {
        for &[_, to] in graph.whole.edges_from(from) {
            if !found.contains(&to) {
                found.push(to);
            }
        }
        followed += 1;
    }
    found
}
