//! Values at any size, and the search for their pattern.
//!
//! A [`sequence`] gives a heap system's values: from a table while that is cheap, and from a proof
//! once there is one. At each of its [`checkpoints`], [`find`] looks for a period at the end of the
//! table, and [`proposer`] hands what it finds to the checker. Nothing found here is trusted.
//!
//! - [`lookup`] reads single values, with a [`lead`] for the next, and [`chunks`] reads them all in
//!   order.
//! - [`discovery`] goes on until it has a [`Pattern`] to report. Past what can be held, it turns to
//!   the [`long`] search, with its [`rolling`] hash.
//! - Where there is no period, [`law`] looks for a conjecture of another kind.
//! - In misère play a pattern has a [`quotient`], which a later layer finds.

mod checkpoints;
mod chunks;
mod discovery;
mod find;
mod law;
mod lead;
mod long;
mod lookup;
mod proposer;
mod quotient;
mod rare;
mod rolling;
mod sequence;
mod sequences;
mod status;

pub(crate) use self::checkpoints::DEFAULT_LAST_HEAP;
pub(crate) use self::chunks::{CHUNK, chunks_of};
pub(crate) use self::discovery::{Discovery, conjecture, discover, law_of};
pub(crate) use self::law::HEAPS_PER_TOKEN_TAKEN;
pub use self::law::{Law, LawOf, form as law_form};
pub(crate) use self::lookup::{Basis, Values};
pub use self::quotient::Quotient;
pub(crate) use self::rare::rare_sizes;
pub(crate) use self::sequence::Sequence;
pub(crate) use self::sequences::Sequences;
pub use self::status::{Pattern, Status};
