//! How a game tells the search its moves: the search calls [`Rules`], which answer to [`Moves`].

use std::fmt::Debug;
use std::hash::Hash;

use super::listing::Listing;
use super::register::{Knowledge, PositionId, Register};
use crate::base::Result;

/// The rules of an impartial game whose positions are of type `P`. A player with no move loses.
///
/// A closure `|position: &P, moves: &mut Moves<P>| { ... }` will do.
pub trait Rules<P> {
    /// Tells `moves` every move from `position`. An error ends the search and is passed on.
    fn moves(&mut self, position: &P, moves: &mut Moves<'_, P>) -> Result<()>;

    /// How a message shows `position`.
    fn describe(&self, position: &P) -> String;
}

impl<P: Debug, F: FnMut(&P, &mut Moves<'_, P>)> Rules<P> for F {
    fn moves(&mut self, position: &P, moves: &mut Moves<'_, P>) -> Result<()> {
        self(position, moves);
        Ok(())
    }

    fn describe(&self, position: &P) -> String {
        format!("{position:?}")
    }
}

/// Which parts of its options a listing keeps by number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum KeptParts {
    /// Only those that are yet to be searched.
    Unvalued,
    /// Every one, so that the options can be shown.
    All,
}

/// Collects the options of a position. See [`Rules`].
pub struct Moves<'a, P> {
    register: &'a mut Register<P>,
    listing: Listing,
    kept: KeptParts,
}

impl<P: Hash + Eq> Moves<'_, P> {
    /// A move to a single position.
    pub fn to(&mut self, position: P) {
        self.sum([position]);
    }

    /// A move to a sum of independent positions. An empty sum is a move after which nothing is left
    /// to play.
    pub fn sum(&mut self, parts: impl IntoIterator<Item = P>) {
        self.sum_with(0, parts);
    }

    /// A move that wins the whole game at once.
    pub fn win(&mut self) {
        self.listing.wins_at_once = true;
    }

    /// A move to the sum of `parts` and of something with value `known`.
    pub(crate) fn sum_with(&mut self, mut known: u64, parts: impl IntoIterator<Item = P>) {
        for part in parts {
            let id = self.register.intern(part);
            if let Knowledge::Valued(value) = self.register.knowledge(id)
                && self.kept == KeptParts::Unvalued
            {
                known ^= u64::from(value);
            } else {
                self.listing.push_part(id);
            }
        }
        self.listing.end_option(known);
    }

    /// Counts `positions` against the budget, and fails if that or the memory is spent.
    pub(crate) fn charge(&mut self, positions: u64) -> Result<()> {
        self.register.meter.charge(positions)
    }
}

/// Asks `rules` for the options of position `id`. Their parts join the register.
pub(super) fn list_options<P: Hash + Eq + Clone>(
    rules: &mut impl Rules<P>,
    register: &mut Register<P>,
    id: PositionId,
    kept: KeptParts,
) -> Result<Listing> {
    let position = register.position(id).clone();
    let mut moves = Moves {
        register,
        listing: Listing::default(),
        kept,
    };
    rules.moves(&position, &mut moves)?;
    moves.register.meter.check()?;
    Ok(moves.listing)
}
