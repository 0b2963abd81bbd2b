//! Plays the moves of a tiling's position, and picks those that are likely to settle a question.

use std::ops::Range;

use super::difficulty::measure;
use super::least::Turning;
use super::patches::Patches;
use super::stages::{Stages, position_of};
use super::tiling::Tiling;
use crate::base::{Result, ToUsize};
use crate::engines::boards::bits::Bits;
use crate::engines::boards::packing::{Placed, Player, Sink};
use crate::rules::strips::Symbol;
use crate::search::Portion;

/// About this many words of tiles' cells are matched, in all lanes, in the time of one position.
const CELLS_PER_POSITION: usize = 64;

/// The options that are listed before the rest. Their components about fill the lanes once.
const LIKELY_OPTIONS: usize = 5;

pub(super) struct Tiler<const W: usize, V: Turning<W>> {
    stages: Stages<W, V>,
    free: Symbol,
    has_tile_of_one_cell: bool,
    /// The cells of all tiles.
    tile_cells: usize,
    /// The singles of the position at hand, and the cells of each of its options.
    singles: Bits<W>,
    options: Vec<Bits<W>>,
    /// For each option, before it is reduced.
    difficulties: Vec<u64>,
}

impl<const W: usize, V: Turning<W>> Tiler<W, V> {
    pub fn new(tiling: &Tiling, token: V::Token) -> Self {
        Self {
            stages: Stages::new(tiling, token),
            free: tiling.free,
            has_tile_of_one_cell: tiling.shapes.iter().any(|shape| shape.len() == 1),
            tile_cells: tiling.shapes.iter().map(Vec::len).sum(),
            singles: Bits::NONE,
            options: Vec::new(),
            difficulties: Vec::new(),
        }
    }

    #[inline(always)]
    fn play_moves(&mut self, key: &[u64]) {
        let Patches { cells, singles } = position_of::<W>(key);
        self.singles = singles;
        self.options.clear();
        for tile in &self.stages.tiles.all {
            let places = tile.places_in(cells);
            let filled = places.cells().map(|place| cells ^ tile.cells << place);
            self.options.extend(filled);
        }
        let filled = self.singles.cells().map(|cell| cells ^ Bits::only(cell));
        self.options.extend(filled);
    }

    /// Brings the least difficult options to the front. The search tries such options first,
    /// so it is they that are known from other lines of play.
    #[inline(always)]
    fn pick_likely(&mut self) {
        let count = self.options.len();
        let token = self.stages.token;
        let padded = count.next_multiple_of(V::COUNT);
        self.options.resize(padded, Bits::NONE);
        self.difficulties
            .resize(padded.max(self.difficulties.len()), 0);
        for first in (0..count).step_by(V::COUNT) {
            let cells = V::read(token, &self.options[first..]);
            let singles = cells & V::all(token, self.singles);
            let measures = measure(&self.stages.tiles, Patches { cells, singles });
            V::write_numbers(measures.difficulty, &mut self.difficulties[first..]);
        }
        self.options.truncate(count);
        // With its index below it, the least number also says where it is.
        let mut least = [u64::MAX; LIKELY_OPTIONS];
        for (&difficulty, index) in self.difficulties[..count].iter().zip(0..) {
            let mut rank = difficulty << u32::BITS | index;
            for kept in &mut least {
                (*kept, rank) = (rank.min(*kept), rank.max(*kept));
            }
        }
        let mut indices = least.map(|rank| rank as u32);
        for place in 0..LIKELY_OPTIONS {
            let index = indices[place];
            self.options.swap(place, index.to_usize());
            // The option that was at this place may be one of those still to be fetched.
            for later in &mut indices[place + 1..] {
                *later = if later.to_usize() == place {
                    index
                } else {
                    *later
                };
            }
        }
    }

    /// The options that `sink` is to be given now.
    #[inline(always)]
    fn portion(&mut self, key: &[u64], sink: &mut Sink) -> Range<usize> {
        if sink.portion() == Portion::More {
            return LIKELY_OPTIONS..self.options.len();
        }
        self.play_moves(key);
        if sink.portion() == Portion::Whole || self.options.len() <= LIKELY_OPTIONS {
            return 0..self.options.len();
        }
        self.pick_likely();
        sink.postpone(self.options.len() - LIKELY_OPTIONS);
        0..LIKELY_OPTIONS
    }

    #[inline(never)]
    fn give(&mut self, portion: Range<usize>, keeps_cells: bool, sink: &mut Sink) {
        let options = &self.options[portion];
        V::run(
            self.stages.token,
            #[inline(always)]
            || self.stages.give(options, self.singles, keeps_cells, sink),
        );
    }
}

impl<const W: usize, V: Turning<W>> Player for Tiler<W, V> {
    fn split(&mut self, board: &Placed, sink: &mut Sink) -> Result<()> {
        let frozen: Bits<W> = board.cells_where(|index| board.is_frozen[index]);
        self.options = vec![board.holding(self.free) & !frozen];
        self.singles = match self.has_tile_of_one_cell {
            true => Bits::ALL,
            false => Bits::NONE,
        };
        self.give(0..1, true, sink);
        Ok(())
    }

    fn options(&mut self, key: &[u64], sink: &mut Sink) -> Result<()> {
        let portion = V::run(
            self.stages.token,
            #[inline(always)]
            || self.portion(key, sink),
        );
        let words = portion.len() * self.tile_cells * W / V::COUNT;
        sink.charge((words / CELLS_PER_POSITION) as u64);
        self.give(portion, false, sink);
        Ok(())
    }
}
