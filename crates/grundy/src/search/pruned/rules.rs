//! How a game tells the fast search its moves.

use super::list::OptionList;
use crate::base::Result;

/// The rules of an impartial game whose positions are packed into words. A player with no move
/// loses. See [`PackedSearch`](crate::PackedSearch) for an example.
///
/// A position is a slice of any length, read as one long number with its lowest word first. So
/// zeros at the end make no difference, and the search drops them, down to one word. Positions
/// count as one only if they are equal, so the rules should give one form to those that play alike.
///
/// Each thread has a clone of the rules, in which it may keep room to work in.
pub trait PackedRules: Send {
    /// Adds every option of `position` to `list`, the same ones each time. An error ends the search
    /// and is passed on.
    fn options(&mut self, position: &[u64], list: &mut OptionList) -> Result<()>;

    /// Whether play might go on for ever. If so, every position that play can reach is searched, on
    /// one thread, so that a loop is certain to be reported. Otherwise one may go unnoticed.
    fn may_loop(&self) -> bool {
        false
    }

    /// How a message shows `position`.
    fn describe(&self, position: &[u64]) -> String {
        format!("{position:?}")
    }
}

/// Rules of which another thread can be given a copy.
pub(super) trait Forking: PackedRules {
    fn fork<'a>(&self) -> Box<dyn PackedRules + 'a>
    where
        Self: 'a;
}

impl<R: PackedRules + Clone> Forking for R {
    fn fork<'a>(&self) -> Box<dyn PackedRules + 'a>
    where
        Self: 'a,
    {
        Box::new(self.clone())
    }
}
