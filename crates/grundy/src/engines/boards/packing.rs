//! What every way of packing boards does, and the choice of how many words a position gets.

use std::sync::Arc;

use super::bits::Bits;
use crate::base::Result;
use crate::rules::shapes::Grid;
use crate::rules::strips::Symbol;
use crate::search::{OptionList, PackedRules, Portion};

/// The words of the widest bitboard. It holds the largest board that users may give, with a margin.
pub(super) const MAX_WORDS: usize = 64;

/// The most bits in a bitboard.
pub(super) const MAX_BITS: u32 = Bits::<MAX_WORDS>::LEN;

/// The numbers of words that a packing may be compiled for.
const WORD_COUNTS: [u32; 6] = [1, 2, 4, 8, 16, MAX_WORDS as u32];

/// Evaluates `$body` with the constant `$words` as the first of the counts that holds `$bits`, or
/// else as [`MAX_WORDS`]. Each count is a copy of the code, so a packing names few.
macro_rules! with_words {
    ($bits:expr, $words:ident in [$($count:literal),*] => $body:expr) => {
        match $bits {
            $(bits if bits <= $count * u64::BITS => {
                const $words: usize = $count;
                $body
            })*
            _ => {
                const $words: usize = crate::engines::boards::packing::MAX_WORDS;
                $body
            }
        }
    };
}

pub(super) use with_words;

/// A board as a packing takes it: turned so that its rows are short.
pub(super) struct Placed {
    pub grid: Grid,
    /// For each cell, whether no move may change it.
    pub is_frozen: Vec<bool>,
}

impl Placed {
    /// The cells that hold `symbol`, with no margin.
    pub fn holding<const W: usize>(&self, symbol: Symbol) -> Bits<W> {
        self.cells_where(|index| self.grid.cells[index] == symbol)
    }

    pub fn cells_where<const W: usize>(&self, holds: impl Fn(usize) -> bool) -> Bits<W> {
        let mut bits = Bits::NONE;
        for index in (0..self.grid.cells.len()).filter(|&index| holds(index)) {
            bits.flip(index as u32);
        }
        bits
    }
}

/// A game's rules, compiled for boards of one width.
pub(super) trait Packing: Send + Sync {
    /// The bits of a bitboard that holds the position `key`.
    fn bits_of_key(&self, key: &[u64]) -> u32;

    /// The same for a whole board.
    fn bits_of_board(&self, board: &Placed) -> u32 {
        board.grid.cells.len() as u32
    }

    /// A player for bitboards of this many bits.
    fn player(self: Arc<Self>, bits: u32) -> Box<dyn Player>;

    fn may_loop(&self) -> bool {
        false
    }

    /// How a message shows the position `key`. Only rules that may loop need this.
    fn describe(&self, key: &[u64]) -> String {
        format!("{key:?}")
    }
}

/// Plays in positions of one number of words, with room to work in.
pub(super) trait Player: Send + Sync {
    /// Gives `sink` the independent parts of a quiet board.
    fn split(&mut self, board: &Placed, sink: &mut Sink) -> Result<()>;

    /// Gives `sink` every option of the position `key`.
    fn options(&mut self, key: &[u64], sink: &mut Sink) -> Result<()>;
}

/// An independent part of a board.
pub(super) struct Region {
    /// Indices into the cells of the [`Placed`] board.
    pub cells: Vec<usize>,
    /// `None` if its value is `known` without a search.
    pub key: Option<Vec<u64>>,
    pub most_moves: u32,
    pub known: u32,
}

/// Takes the parts that a position falls into.
pub(super) enum Sink<'a> {
    /// They are those of options, for the search.
    Options {
        list: &'a mut OptionList,
        known: u32,
    },
    /// They are those of a user's board.
    Regions(&'a mut Vec<Region>),
}

impl Sink<'_> {
    /// A part that has to be searched.
    #[inline(always)]
    pub fn part<const W: usize>(&mut self, cells: Bits<W>, key: &[u64], most_moves: u32) {
        match self {
            Self::Options { list, .. } => list.part(key, most_moves),
            Self::Regions(regions) => regions.push(Region::open(&cells.0, key, most_moves)),
        }
    }

    /// A part whose value is plain.
    #[inline(always)]
    pub fn settled<const W: usize>(&mut self, cells: Bits<W>, value: u32) {
        match self {
            Self::Options { known, .. } => *known ^= value,
            Self::Regions(regions) => regions.push(Region::settled(&cells.0, value)),
        }
    }

    #[inline(always)]
    pub fn end_option(&mut self) {
        self.end_option_with(0);
    }

    /// Ends an option that also holds something of this `value`.
    #[inline(always)]
    pub fn end_option_with(&mut self, value: u32) {
        if let Self::Options { list, known } = self {
            list.end(std::mem::take(known) ^ value);
        }
    }

    #[inline(always)]
    pub fn portion(&self) -> Portion {
        match self {
            Self::Options { list, .. } => list.portion(),
            Self::Regions(_) => Portion::Whole,
        }
    }

    /// See [`OptionList::postpone`].
    #[inline(always)]
    pub fn postpone(&mut self, count: usize) {
        if let Self::Options { list, .. } = self {
            list.postpone(count);
        }
    }

    /// Gives the cells of the regions so far other numbers.
    pub fn renumber_cells(&mut self, number: impl Fn(usize) -> usize) {
        if let Self::Regions(regions) = self {
            for cell in regions.iter_mut().flat_map(|region| &mut region.cells) {
                *cell = number(*cell);
            }
        }
    }

    /// Counts slow work against the budget, as [`OptionList::charge`] does.
    pub fn charge(&mut self, positions: u64) {
        if let Self::Options { list, .. } = self {
            list.charge(positions);
        }
    }
}

impl Region {
    #[cold]
    fn open(words: &[u64], key: &[u64], most_moves: u32) -> Self {
        Self {
            key: Some(key.into()),
            most_moves,
            ..Self::settled(words, 0)
        }
    }

    #[cold]
    fn settled(words: &[u64], known: u32) -> Self {
        let is_set = |&cell: &usize| words[cell / 64] >> (cell % 64) & 1 == 1;
        Self {
            cells: (0..words.len() * 64).filter(is_set).collect(),
            key: None,
            most_moves: 0,
            known,
        }
    }
}

/// A packing as the search takes it. It makes a player for each number of words that is met.
pub(super) struct Packed {
    packing: Arc<dyn Packing>,
    players: [Option<Box<dyn Player>>; WORD_COUNTS.len()],
}

impl Packed {
    pub fn new(packing: Arc<dyn Packing>) -> Self {
        Self {
            packing,
            players: Default::default(),
        }
    }

    pub fn bits_of_board(&self, board: &Placed) -> u32 {
        self.packing.bits_of_board(board)
    }

    /// The independent parts of a quiet board of at most [`MAX_BITS`].
    pub fn regions(&mut self, board: &Placed) -> Result<Vec<Region>> {
        let mut regions = Vec::new();
        let player = self.player(self.bits_of_board(board));
        player.split(board, &mut Sink::Regions(&mut regions))?;
        Ok(regions)
    }

    fn player(&mut self, bits: u32) -> &mut dyn Player {
        let too_narrow = WORD_COUNTS
            .iter()
            .filter(|&&words| words * u64::BITS < bits);
        let player = &mut self.players[too_narrow.count()];
        &mut **player.get_or_insert_with(|| self.packing.clone().player(bits))
    }
}

impl Clone for Packed {
    fn clone(&self) -> Self {
        Self::new(self.packing.clone())
    }
}

impl PackedRules for Packed {
    fn options(&mut self, position: &[u64], list: &mut OptionList) -> Result<()> {
        let player = self.player(self.packing.bits_of_key(position));
        player.options(position, &mut Sink::Options { list, known: 0 })
    }

    fn may_loop(&self) -> bool {
        self.packing.may_loop()
    }

    fn describe(&self, position: &[u64]) -> String {
        self.packing.describe(position)
    }
}
