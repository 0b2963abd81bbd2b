//! Certificates: a game's rules and a proved claim about its values, in JSON.
//!
//! `docs/patterns.md` describes the format. A certificate holds no values and no proof: checking
//! one means establishing its claim again.

mod check;
mod format;

pub use self::check::check;
pub(super) use self::format::write_certificate;
