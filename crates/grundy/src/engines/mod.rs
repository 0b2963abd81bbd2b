//! An [`Engine`] for each kind of game. It splits a position into independent games, and asks the
//! layers before it for their values. In [`misere`] play, one engine serves every kind.

pub(crate) mod arithmetic;
mod boards;
mod engine;
pub(crate) mod graphs;
pub(crate) mod grids;
pub(crate) mod heaps;
pub(crate) mod misere;
#[cfg(test)]
mod oracle;
#[cfg(test)]
mod rounds;
pub(crate) mod strips;
#[cfg(test)]
mod tests;

pub(crate) use self::engine::{Engine, SearchedTable, Tabling};
