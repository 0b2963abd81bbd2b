//! Playing a position.
//!
//! A `record` is a start, or else an `opening`, and the moves since, each as its `key`. The page
//! draws it as a `scene` of `figure`s. A move is picked by clicking `spots`, among the `choices`
//! there. `analysis` says who wins and why, and `edit` sets up another position.

mod analysis;
mod choices;
mod edit;
mod figure;
mod key;
mod opening;
mod record;
mod scene;
mod spots;

pub(crate) use self::analysis::{Analysis, best_move};
pub(crate) use self::choices::{choices_at, typed_move};
pub(crate) use self::edit::{Edit, edited};
pub(crate) use self::opening::symbol_pairs;
pub(crate) use self::record::{Record, Replay};
pub(crate) use self::scene::Scene;
pub(crate) use self::spots::Spot;
