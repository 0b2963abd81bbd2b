//! Two searches: the memo, for any game that can list a position's options, and in [`pruned`] a far
//! faster one for positions that pack into words.
//!
//! A game's [`Rules`] tell [`Moves`] the options of a position, which become a [`listing`]. The
//! [`lister`] holds the listings until the [`Memo`] walks them to find values, which it keeps in a
//! [`register`] of the positions met. A [`meter`] holds all that to the budget, and [`blocks`] and
//! [`shards`] store it so that it grows in small steps. Each [`question`] gets the whole budget,
//! whatever came before. [`Search`] offers values and [`wins`] to users, and the engine for strips
//! uses the memo directly. Misère play has a search of its own, and needs only the [`reader`].
//! Both searches word their [`refusals`] alike.

mod blocks;
mod lister;
mod listing;
mod memo;
mod meter;
mod moves;
mod pruned;
mod question;
mod reader;
mod refusals;
mod register;
mod shards;
mod solver;
mod wins;

pub(crate) use self::memo::Memo;
pub(crate) use self::meter::allocation_bytes;
pub use self::moves::{Moves, Rules};
pub(crate) use self::pruned::{GameId, PackedSum, Portion, Searcher};
pub use self::pruned::{OptionList, PackedRules, PackedSearch};
pub(crate) use self::question::ask;
pub(crate) use self::reader::OptionReader;
pub use self::solver::{Search, SearchMove};
