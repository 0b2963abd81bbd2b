//! Tests of every packing against a naive reference.

mod bits;
mod packings;
mod random;
mod reference;
