//! What every layer shares: values, moves and answers, errors, options and the budget, primes and
//! factors, and the reading of numbers and text. Nothing here knows any game's rules.

mod answer;
mod budget;
mod common;
mod count;
mod error;
mod factors;
mod least;
mod moves;
mod nimber;
mod number;
mod options;
mod pace;
mod primes;
mod quote;
mod search_settings;
mod share;
mod shortlist;
mod size;
mod text;
mod vertex;

pub use self::answer::{Answer, Component, Outcome};
pub(crate) use self::budget::Budget;
pub use self::budget::Event;
pub use self::count::Count;
pub use self::error::{Error, ErrorKind, Limit, Result};
pub(crate) use self::factors::{Factorisation, Factoriser, PrimePower};
pub(crate) use self::least::Least;
pub use self::moves::{CellChange, Move};
pub use self::nimber::Nimber;
pub(crate) use self::nimber::{NO_VALUE, mex};
pub use self::number::parse_number;
pub(crate) use self::number::{
    BRACKETS, CommaUse, comma_use, inside_brackets, looks_numeric, parse_heap,
};
pub use self::options::Options;
pub(crate) use self::pace::{Pace, Unpaced, blocks};
pub(crate) use self::primes::{PrimeSieve, is_prime, is_prime_power};
pub use self::quote::printable;
pub(crate) use self::quote::{cell_count, closest, excerpt};
#[cfg(test)]
pub(crate) use self::search_settings::SearchSettings;
pub(crate) use self::search_settings::{Method, Reductions};
pub(crate) use self::share::{ALLOCATION_OVERHEAD, Outside, Share};
pub(crate) use self::shortlist::{
    MOVE_BYTES, Shortlist, WINNING_MOVES, ask_for_fewer, bytes_of, count_by_listing,
    most_moves_held,
};
pub use self::size::MAX_SIZE;
pub(crate) use self::size::ToUsize;
pub use self::text::decode_text;
pub(crate) use self::text::read_text;
pub use self::vertex::Vertex;
