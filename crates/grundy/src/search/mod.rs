//! The memoised search, for any game that can list a position's options.

mod memo;
#[allow(clippy::module_inception)]
mod search;

pub(crate) use self::memo::Memo;
pub use self::memo::Moves;
pub use self::search::{Rules, Search, SearchMove};
