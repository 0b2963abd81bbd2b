//! The options of one position, while the search finds their values.
//!
//! An option is a sum. Its parts whose values are known are folded into one number, and the others
//! are kept by number. All the options share one list of parts, so a listing is two allocations
//! however many options it has.

use super::register::PositionId;
use crate::base::{Error, Result, ToUsize, mex};

struct ListedOption {
    /// The xor of its parts' values, as far as they have been added.
    value: u64,
    /// Where its parts end in [`Listing::parts`]. They start where the previous option's end.
    parts_end: u32,
    /// Whether the opponent could then win at once, which makes the move as good as none.
    is_hot: bool,
}

/// Options are known by their index, in the order in which the rules gave them.
#[derive(Default)]
pub(super) struct Listing {
    options: Vec<ListedOption>,
    parts: Vec<PositionId>,
    /// Whether there is also a move that wins the whole game at once.
    pub wins_at_once: bool,
}

impl Listing {
    /// Adds a part to the option that the next [`Self::end_option`] ends.
    #[inline]
    pub fn push_part(&mut self, id: PositionId) {
        self.parts.push(id);
    }

    /// Ends an option: the sum of the parts just pushed, and of others whose values xor to `known`.
    #[inline]
    pub fn end_option(&mut self, known: u64) {
        self.options.push(ListedOption {
            value: known,
            parts_end: self.parts.len() as u32,
            is_hot: false,
        });
    }

    #[inline]
    pub fn option_count(&self) -> usize {
        self.options.len()
    }

    /// Whether any option has a part that was kept by number.
    #[inline]
    pub fn has_parts(&self) -> bool {
        !self.parts.is_empty()
    }

    /// The parts of an option that were kept by number.
    #[inline]
    pub fn parts_of(&self, option: usize) -> &[PositionId] {
        let end_of = |option: usize| self.options[option].parts_end.to_usize();
        let start = option.checked_sub(1).map_or(0, end_of);
        &self.parts[start..end_of(option)]
    }

    /// The value of an option, if its [`Self::parts_of`] have `parts_value` together.
    #[inline]
    pub fn value_given(&self, option: usize, parts_value: u64) -> u64 {
        self.options[option].value ^ parts_value
    }

    /// Records that an option's [`Self::parts_of`] have `parts_value` together.
    #[inline]
    pub fn settle(&mut self, option: usize, parts_value: u64) {
        self.options[option].value ^= parts_value;
    }

    /// Records that an option can be won at once.
    #[inline]
    pub fn rule_out(&mut self, option: usize) {
        self.options[option].is_hot = true;
    }

    /// The position's value, once each option that has parts is settled or ruled out.
    pub fn position_value(&self) -> Result<u32> {
        // Collecting a filtered iterator would grow the list step by step.
        let mut values = Vec::with_capacity(self.options.len());
        let quiet = self.options.iter().filter(|option| !option.is_hot);
        values.extend(quiet.map(|option| option.value));
        u32::try_from(mex(values))
            .map_err(|_| Error::too_large("a position has 2^32 options or more"))
    }

    /// The memory that it holds.
    #[inline]
    pub fn bytes(&self) -> u64 {
        let options = self.options.capacity() * size_of::<ListedOption>();
        let parts = self.parts.capacity() * size_of::<PositionId>();
        (size_of::<Self>() + options + parts) as u64
    }
}
