//! Games that are stated by a Python move function.
//!
//! The function yields positions, and the two `special` options, of which a sum has `parts`. `key`
//! makes positions fit for the library's hash table, whatever their `nesting`, and `weight` tells
//! their memory. `move_function` calls the function for the library, and a `runner` lets one
//! search at a time do so. Python holds a `search`, or in misère play a `misere_search`, and
//! either gives an `answer` or an `explanation`.

mod answer;
mod explanation;
mod key;
mod misere_search;
mod move_function;
mod nesting;
mod parts;
mod runner;
mod search;
mod special;
mod weight;

pub(crate) use self::misere_search::MisereSearch;
pub(crate) use self::search::Search;
pub(crate) use self::special::{Sum, Win};
