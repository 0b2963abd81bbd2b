//! Makes different positions that have a given outcome, as tests for a contest.
//!
//! A maker draws positions at random and then mends them, so that it need not wait for luck. When
//! draws stop giving anything new, it sweeps through all that exist.
//!
//! | File | Job |
//! | --- | --- |
//! | [`sample`] | what is asked for |
//! | [`random`] | the random numbers, which a seed fixes for ever |
//! | [`picks`] | the positions that have been chosen, and what a maker must do |
//! | [`index`] | finds the sizes that have a label |
//! | [`by_label`] | makes sums of sizes: the last part completes the others |
//! | [`scatter`] | plays at random on a long strip |
//! | [`dealer`] | deals one part at random, or all in turn |
//! | [`by_play`] | makes any position: a winning move turns a win into a loss |
//! | [`lines`] | picks the maker, and runs it |

mod by_label;
mod by_play;
mod dealer;
mod index;
mod lines;
mod picks;
mod random;
mod sample;
mod scatter;

pub use self::sample::Sample;
