//! An [`Engine`] for each kind of game. It splits a position into independent games, and asks the
//! layers before it for their values.

mod engine;
pub(crate) mod heaps;
pub(crate) mod strips;

pub(crate) use self::engine::{Engine, Part, Tabling};
