//! How the search of packed positions runs. No setting here changes any value, and the tests vary
//! them all.

/// A search has looked at this many positions, a millisecond's worth, before it starts threads.
const SOLO_POSITIONS: u64 = 1 << 11;

/// The memo looks at this many positions of strips, some milliseconds' worth, and then hands over.
const MEMO_POSITIONS: u64 = 1 << 12;

#[derive(Clone, Copy, Debug)]
pub(crate) struct SearchSettings {
    /// `None` to choose from the data.
    pub method: Option<Method>,
    pub reductions: Reductions,
    /// A bound on the tables, beside the memory limit.
    pub most_table_bytes: u64,
    /// The positions that one thread looks at before others join it.
    pub solo_positions: u64,
    /// The threads to use whatever the cores, or `None` for those of the options.
    pub workers: Option<usize>,
    /// The positions of strips that the memo looks at in a question before this search takes over.
    pub memo_positions: u64,
}

/// How a position's value is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Ask of one value at a time whether some option has it, and stop at the first that does.
    Pruned,
    /// Value every option.
    Mex,
}

/// The ways in which a game may simplify the positions that it lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reductions {
    /// Split a position into independent parts.
    pub components: bool,
    /// Give one form to a position and its images.
    pub symmetries: bool,
    /// Leave out what can no longer matter, such as a cell that no move needs.
    pub erasing: bool,
    /// Give the value 0 to a position in which the second player can copy every move.
    pub pairing: bool,
}

impl Default for SearchSettings {
    fn default() -> Self {
        Self {
            method: None,
            reductions: Reductions::all(true),
            most_table_bytes: u64::MAX,
            solo_positions: SOLO_POSITIONS,
            workers: None,
            memo_positions: MEMO_POSITIONS,
        }
    }
}

impl Reductions {
    /// Every reduction on, or every one off.
    pub fn all(on: bool) -> Self {
        Self {
            components: on,
            symmetries: on,
            erasing: on,
            pairing: on,
        }
    }
}

#[cfg(test)]
impl SearchSettings {
    /// The default; each method, on one thread and on three; a table of a few dozen entries; and
    /// each reduction off, alone and with all the others. The memo hands strips over at once.
    pub fn variations() -> Vec<Self> {
        let plain = Self {
            memo_positions: 0,
            ..Self::default()
        };
        let mut all = vec![plain];
        for method in [Method::Pruned, Method::Mex] {
            let method = Some(method);
            all.push(Self { method, ..plain });
            all.push(Self {
                method,
                solo_positions: 0,
                workers: Some(3),
                ..plain
            });
        }
        all.push(Self {
            most_table_bytes: 1 << 10,
            ..plain
        });
        let switches: [fn(&mut Reductions) -> &mut bool; 4] = [
            |each| &mut each.components,
            |each| &mut each.symmetries,
            |each| &mut each.erasing,
            |each| &mut each.pairing,
        ];
        for switch in switches {
            let mut settings = plain;
            *switch(&mut settings.reductions) = false;
            all.push(settings);
        }
        all.push(Self {
            reductions: Reductions::all(false),
            ..plain
        });
        all
    }
}
