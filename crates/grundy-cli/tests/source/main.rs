//! Emitted source compiles without a warning in every language, and agrees with the solver.
//!
//! `GRUNDY_ROUNDS=20 cargo test --test source` tries twenty times as many random games.
#![cfg(unix)]

mod boards;
mod programs;
mod values;

/// How many times each random test is run, with a new seed.
fn rounds() -> u64 {
    let stated = std::env::var("GRUNDY_ROUNDS").ok();
    stated.map_or(1, |rounds| rounds.parse().unwrap())
}
