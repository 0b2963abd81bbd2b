//! Games on graphs: Node Kayles, Arc Kayles and poset games.
//!
//! [`reader`] picks one of the [`formats`] by a position's text, and gets a [`draft`] from it. The
//! checked draft is a [`graph`], and a part of a position is what is left of one. [`ruleset`] has
//! the moves. Vertices are numbered from 0, in the order of their names.

mod draft;
mod formats;
mod graph;
mod reader;
mod ruleset;
#[cfg(test)]
mod tests;

pub(crate) use self::graph::{Edge, MAX_COMPONENT, Subgraph, WholeGraph};
pub(crate) use self::ruleset::GraphRuleset;
