//! Subtraction and all-but sets: `sub:1,3,4`, `sub:1-5,9`, `sub:squares`, `allbut:2,3,7`.
//!
//! A move takes tokens from one heap and never splits it. After `sub:` stand the numbers that it
//! may take, and after `allbut:` those that it may not.
//!
//! [`members`] reads a list of numbers, and [`game`] makes a game of it.

mod game;
mod members;

pub(super) use self::game::read_set;
