//! Every kernel, vector level and thread count against the reference.

mod bounded;
mod checks;
mod general;
mod pairs;
