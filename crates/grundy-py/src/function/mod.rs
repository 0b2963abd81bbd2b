//! Games that are stated by a Python move function.
//!
//! The function yields positions, and the two `special` options. `key` makes positions fit for the
//! library's hash table, `move_function` calls the function for the library, and `search` is what
//! Python holds.

mod key;
mod move_function;
mod search;
mod special;

pub(crate) use self::search::Search;
pub(crate) use self::special::{Sum, Win};
