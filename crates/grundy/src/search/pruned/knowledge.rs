//! What is known of a position's value, and what is asked of it.

/// Values below this can be ruled out one by one, each by a bit of a table's entry.
pub(super) const MASKED_VALUES: u32 = u32::BITS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ValueFinding {
    Value(u32),
    /// Bit k says that the value is not k.
    Excluded(u32),
}

/// A question about one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// What is its value?
    Value,
    /// Is its value this one, which is below [`MASKED_VALUES`]?
    Is(u32),
}

impl Goal {
    /// The easiest question whose answer says whether the value is `value`.
    #[inline(always)]
    pub fn of_testing(value: u32) -> Self {
        if value < MASKED_VALUES {
            Self::Is(value)
        } else {
            Self::Value
        }
    }
}

impl ValueFinding {
    pub const NOTHING: Self = Self::Excluded(0);

    #[inline(always)]
    pub fn answers(self, goal: Goal) -> bool {
        match (self, goal) {
            (Self::Value(_), _) => true,
            (Self::Excluded(mask), Goal::Is(value)) => mask >> value & 1 == 1,
            (Self::Excluded(_), Goal::Value) => false,
        }
    }

    /// All that two findings about one position say.
    #[inline(always)]
    pub fn with(self, other: Self) -> Self {
        match (self, other) {
            (Self::Value(value), _) | (_, Self::Value(value)) => Self::Value(value),
            (Self::Excluded(one), Self::Excluded(another)) => Self::Excluded(one | another),
        }
    }
}
