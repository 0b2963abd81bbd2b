//! Games on heaps of tokens, stated by a code such as `0.77` or a set such as `sub:1,3,4`.
//!
//! Both compile to a [`HeapSystem`]. So do strip games that fall into segments, which is why the
//! kernels and the provers know heap systems and nothing else.

mod canonical;
mod code;
mod heap_list;
mod key;
mod leaves;
mod listing;
mod named;
mod ruleset;
mod sets;
mod spelt;
mod system;
mod takes;

pub(crate) use self::code::as_rule_file;
pub(crate) use self::heap_list::heap_texts;
pub(crate) use self::leaves::each_partition;
pub use self::leaves::{Leaves, Shape, SizeRule};
pub use self::named::NamedSet;
pub(crate) use self::ruleset::HeapRuleset;
pub use self::system::HeapMove;
pub(crate) use self::system::{HeapKind, HeapSystem};
pub use self::takes::Takes;
