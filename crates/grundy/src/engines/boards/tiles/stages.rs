//! Takes options of a tiling through the stages that make keys of them. All go through one stage
//! before any goes through the next, a lane each: they are reduced, split and turned.

use super::difficulty::measure;
use super::least::{Turner, Turning};
use super::patches::{Patches, Tile, Tiles};
use super::tiling::Tiling;
use crate::base::{Reductions, ToUsize};
use crate::engines::boards::bits::Bits;
use crate::engines::boards::geometry::Turn;
use crate::engines::boards::layout::{RowLayout, meets_its_image};
use crate::engines::boards::packing::Sink;

pub(super) struct Stages<const W: usize, V: Turning<W>> {
    pub token: V::Token,
    pub tiles: Tiles<W, V>,
    turner: Turner<W>,
    reductions: Reductions,
    may_pair: bool,
    /// The options, and then whatever is left of any of these beside its first component.
    unsplit: Vec<Bits<W>>,
    /// The cells of the first component of each of those.
    components: Vec<Bits<W>>,
    /// The singles of the option that each of those comes from.
    singles: Vec<Bits<W>>,
    /// For each component, the index of its option's next, or 0 after the last.
    next: Vec<usize>,
    /// For each component: its moves, its difficulty, its least image, and cells unless a half turn
    /// keeps it.
    moves: Vec<u64>,
    difficulties: Vec<u64>,
    least_cells: Vec<Bits<W>>,
    least_singles: Vec<Bits<W>>,
    asymmetries: Vec<Bits<W>>,
    /// For each option, a cell for each move that conflicts with no other.
    lone_moves: Vec<Bits<W>>,
}

impl<const W: usize, V: Turning<W>> Stages<W, V> {
    pub fn new(tiling: &Tiling, token: V::Token) -> Self {
        let layout = RowLayout::new(tiling.width);
        let reductions = tiling.reductions;
        let turns = if reductions.symmetries {
            tiling.turns.as_slice()
        } else {
            &[]
        };
        Self {
            token,
            tiles: Tiles::new(&tiling.shapes, &layout, token),
            turner: Turner::new(turns, layout),
            reductions,
            may_pair: reductions.pairing && tiling.turns.contains(&Turn::HALF),
            unsplit: Vec::new(),
            components: Vec::new(),
            singles: Vec::new(),
            next: Vec::new(),
            moves: Vec::new(),
            difficulties: Vec::new(),
            least_cells: Vec::new(),
            least_singles: Vec::new(),
            asymmetries: Vec::new(),
            lone_moves: Vec::new(),
        }
    }

    /// Gives `sink` an option for each of `options`, in which the cells of `singles` are singles.
    /// With `keeps_cells`, none is erased.
    #[inline(always)]
    pub fn give(
        &mut self,
        options: &[Bits<W>],
        singles: Bits<W>,
        keeps_cells: bool,
        sink: &mut Sink,
    ) {
        self.reduce(options, singles, self.reductions.erasing && !keeps_cells);
        let component_count = self.split(options.len());
        self.turn(component_count);
        for option in 0..options.len() {
            self.give_option(option, sink);
        }
    }

    /// Lengthens the lists, so that lanes can be read and written from any index up to `last`.
    #[inline(always)]
    fn make_room(&mut self, last: usize) {
        if self.next.len() < last + V::COUNT {
            self.lengthen(2 * (last + V::COUNT));
        }
    }

    #[cold]
    fn lengthen(&mut self, len: usize) {
        let lists = [
            &mut self.unsplit,
            &mut self.components,
            &mut self.singles,
            &mut self.least_cells,
            &mut self.least_singles,
            &mut self.asymmetries,
            &mut self.lone_moves,
        ];
        for list in lists {
            list.resize(len, Bits::NONE);
        }
        self.moves.resize(len, 0);
        self.difficulties.resize(len, 0);
        self.next.resize(len, 0);
    }

    #[inline(always)]
    fn reduce(&mut self, options: &[Bits<W>], singles: Bits<W>, erases: bool) {
        self.make_room(options.len());
        let none = V::all(self.token, Bits::NONE);
        none.write(&mut self.unsplit[options.len()..]);
        self.unsplit[..options.len()].copy_from_slice(options);
        for first in (0..options.len()).step_by(V::COUNT) {
            let cells = V::read(self.token, &self.unsplit[first..]);
            let singles = cells & V::all(self.token, singles);
            let mut patches = Patches { cells, singles };
            let lone_moves = if erases {
                self.tiles.reduce(&mut patches)
            } else {
                none
            };
            patches.cells.write(&mut self.unsplit[first..]);
            patches.singles.write(&mut self.singles[first..]);
            lone_moves.write(&mut self.lone_moves[first..]);
        }
    }

    /// Splits the first `count` positions into their components, and counts those.
    #[inline(always)]
    fn split(&mut self, mut count: usize) -> usize {
        let mut first = 0;
        while first < count {
            self.make_room(count + V::COUNT);
            let cells = V::read(self.token, &self.unsplit[first..]);
            let components = if self.reductions.components {
                self.tiles.first_component(cells)
            } else {
                cells
            };
            components.write(&mut self.components[first..]);
            self.next[first..][..V::COUNT].fill(0);
            // The lanes past the last position are empty, and stay so when others are added.
            V::all(self.token, Bits::NONE).write(&mut self.unsplit[count + V::COUNT..]);
            let end = count.min(first + V::COUNT);
            for lane in Bits([(cells ^ components).lanes_with_cells()]).cells() {
                let index = first + lane.to_usize();
                self.unsplit[count] = self.unsplit[index] ^ self.components[index];
                self.singles[count] = self.singles[index];
                self.next[index] = count;
                count += 1;
            }
            first = end;
        }
        count
    }

    #[inline(always)]
    fn turn(&mut self, count: usize) {
        for first in (0..count).step_by(V::COUNT) {
            let cells = V::read(self.token, &self.components[first..]);
            let singles = cells & V::read(self.token, &self.singles[first..]);
            let patches = Patches { cells, singles };
            let measures = measure(&self.tiles, patches);
            V::write_numbers(measures.moves, &mut self.moves[first..]);
            V::write_numbers(measures.difficulty, &mut self.difficulties[first..]);
            let least = V::least_images(patches, &self.turner);
            least.patches.cells.write(&mut self.least_cells[first..]);
            least
                .patches
                .singles
                .write(&mut self.least_singles[first..]);
            least.asymmetry.write(&mut self.asymmetries[first..]);
        }
    }

    #[inline(always)]
    fn give_option(&self, option: usize, sink: &mut Sink) {
        let mut index = option;
        let known = self.lone_moves[option].count() % 2;
        loop {
            let cells = &self.components[index];
            let moves = self.moves[index];
            // Filling cells never makes a new move, so a lone move is the last.
            if moves == 1 {
                sink.settled(*cells, 1);
            } else if moves > 1 && self.can_be_copied(index) {
                sink.settled(*cells, 0);
            } else if moves > 1 {
                let key = key_of(self.least_cells[index], self.least_singles[index]);
                sink.part(*cells, key.as_flattened(), self.difficulties[index] as u32);
            }
            index = self.next[index];
            if index == 0 {
                return sink.end_option_with(known);
            }
        }
    }

    /// Whether a half turn leaves a component as it is, and gives every move a reply.
    #[inline(always)]
    fn can_be_copied(&self, index: usize) -> bool {
        if !(self.asymmetries[index].is_empty() & self.moves[index].is_multiple_of(2)) {
            return false;
        }
        let cells = self.components[index];
        // The first cell and the last are images of each other.
        let centre_sum = cells.first() + cells.last();
        let spoils = |tile: &Tile<W, V>| {
            meets_its_image(tile.places_in(cells), &tile.offsets, cells, centre_sum)
        };
        self.may_pair
            && !meets_its_image(self.singles[index], &[0], cells, centre_sum)
            && !self.tiles.all.iter().any(spoils)
    }
}

/// The words of the singles and of the cells take turns, so that few rows make a short key.
#[inline(always)]
fn key_of<const W: usize>(cells: Bits<W>, singles: Bits<W>) -> [[u64; 2]; W] {
    std::array::from_fn(|word| [singles.0[word], cells.0[word]])
}

/// The position that has the key `key`.
#[inline(always)]
pub(super) fn position_of<const W: usize>(key: &[u64]) -> Patches<Bits<W>> {
    let plane = |first: usize| {
        let word = |index: usize| key.get(2 * index + first).copied().unwrap_or(0);
        Bits(std::array::from_fn(word))
    };
    Patches {
        singles: plane(0),
        cells: plane(1),
    }
}
