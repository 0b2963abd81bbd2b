//! The engine for heap games: a position's value is the xor of its heaps' values.

mod count;
mod engine;
mod families;
mod misere;
mod moves;
mod seek;

pub(crate) use self::count::count_pairs;
pub(crate) use self::engine::HeapEngine;
pub(crate) use self::seek::{Seeker, Sought};
