//! How games on graphs are shown and typed.
//!
//! [`names`] writes the names of vertices and reads typed ones. [`picture`] draws a graph as its
//! board, if it has one, and otherwise as a list of edges.

mod names;
mod picture;
mod presentation;

pub(super) use self::presentation::Graphs;
