//! Recognises rules that are a heap system, which then gets the kernels and the proofs.
//!
//! One number of a position is the heap, called n here, and the others are its *state*. For each
//! state, [`trace`] runs the moves on [`symbols`], which are [`affine`] forms in n, and [`bounds`]
//! reads what a loop leaves. That gives a [`template`] for each move, which holds for every n from
//! some threshold on. Nothing is guessed from values: what cannot be followed is no system.
//!
//! [`closure`] does this for every state that play can reach, and [`compile`] makes a kind of heap
//! of each, with its [`shifts`], and the values below the threshold as its opening. The
//! [`catalogue`] keeps the results, and a [`member`] gives one position's value and winning moves,
//! or their [`count`]. Misère play makes a system of [`pieces`] from the same templates.

mod affine;
mod bounds;
mod catalogue;
mod closure;
mod compile;
mod count;
mod member;
mod pieces;
mod shifts;
mod symbols;
mod template;
mod trace;

pub(super) use self::catalogue::{HeapLine, Systems};
pub(super) use self::member::Member;
pub(super) use self::pieces::{NumberKind, piece_system};
