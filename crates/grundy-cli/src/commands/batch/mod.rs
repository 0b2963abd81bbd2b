//! `grundy solve --batch`: answers a position on each line of a file.
//!
//! A line that is malformed or meets a limit gets an error as its reply, and the batch goes on.

mod question;
mod replying;
mod room;

pub(super) use self::question::Question;
pub(super) use self::replying::Batch;
