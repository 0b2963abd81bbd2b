//! Lists the options of a tiling's position. All go through one stage before any goes through the
//! next, `L` at a time: they are played, reduced, split and turned to their least images.

use std::sync::Arc;

use super::least::Allowed;
use super::patches::{Patches, Tiles};
use super::tiling::Tiling;
use crate::base::Result;
use crate::engines::boards::bits::Bits;
use crate::engines::boards::geometry::Turn;
use crate::engines::boards::lanes::{Lanes, vectorised};
use crate::engines::boards::layout::{Layout, meets_its_image};
use crate::engines::boards::packing::{Placed, Player, Sink};

/// About this many words of tiles' cells are matched in the time of one position.
const CELLS_PER_POSITION: u64 = 256;

pub(super) struct Tiler<const W: usize, const L: usize> {
    tiling: Arc<Tiling>,
    layout: Layout<W>,
    tiles: Tiles<W, L>,
    allowed: Allowed,
    may_pair: bool,
    /// The options, and then whatever is left of any of these beside its first component. There are
    /// `L` empty ones more, so that any can be the first of the lanes.
    cells: Vec<Bits<W>>,
    singles: Vec<Bits<W>>,
    /// For each option, the value of its moves that conflict with no other.
    known: Vec<u32>,
    /// The first component of each of `cells`.
    components: Vec<TiledComponent<W>>,
}

struct TiledComponent<const W: usize> {
    cells: Bits<W>,
    /// Its least image. The words of the singles and of the cells take turns, so that a position of
    /// few rows has a short key.
    key: [[u64; 2]; W],
    moves: u32,
    has_value_zero: bool,
    /// The index of the option's next component, or 0 after the last.
    next: usize,
}

impl<const W: usize, const L: usize> Tiler<W, L> {
    pub fn new(tiling: Arc<Tiling>) -> Self {
        let layout = Layout::new(tiling.width);
        let is_used = |&turn: &Turn| tiling.reductions.symmetries || turn == Turn::NONE;
        Self {
            tiles: Tiles::new(&tiling.shapes, &layout),
            layout,
            allowed: Allowed::new(tiling.turns.iter().copied().filter(is_used)),
            may_pair: tiling.reductions.pairing && tiling.turns.contains(&Turn::HALF),
            cells: Vec::new(),
            singles: Vec::new(),
            known: Vec::new(),
            components: Vec::new(),
            tiling,
        }
    }

    fn play_moves(&mut self, cells: Bits<W>, singles: Bits<W>) {
        self.cells.clear();
        for tile in &self.tiles.all {
            for place in tile.places_in(Lanes([cells])).0[0].cells() {
                self.cells.push(cells ^ tile.cells << place);
            }
        }
        for cell in singles.cells() {
            self.cells.push(cells ^ Bits::only(cell));
        }
        self.singles.clear();
        self.singles
            .extend(self.cells.iter().map(|&cells| cells & singles));
    }

    /// Gives `sink` the components of each of `self.cells`, as an option.
    #[inline(never)]
    fn give_options(&mut self, reduces: bool, sink: &mut Sink) {
        let count = self.cells.len();
        self.cells.resize(count + L, Bits::NONE);
        self.singles.resize(count + L, Bits::NONE);
        self.known.clear();
        vectorised::<W, _>(
            self.tiling.level,
            #[inline(always)]
            || {
                if reduces {
                    self.reduce(count);
                }
                self.known.resize(count, 0);
                self.find_components();
                self.give_components(sink);
            },
        );
    }

    #[inline(always)]
    fn patches_from(&self, first: usize) -> Patches<W, L> {
        Patches {
            cells: Lanes::read(&self.cells[first..]),
            singles: Lanes::read(&self.singles[first..]),
        }
    }

    #[inline(always)]
    fn reduce(&mut self, count: usize) {
        for first in (0..count).step_by(L) {
            let reduced = self.tiles.reduce(self.patches_from(first));
            reduced.patches.cells.write(&mut self.cells[first..]);
            reduced.patches.singles.write(&mut self.singles[first..]);
            let lone_moves = reduced.lone_moves.0;
            self.known.extend(lone_moves.map(|moves| moves.count() % 2));
        }
    }

    #[inline(always)]
    fn find_components(&mut self) {
        self.components.clear();
        loop {
            let first = self.components.len();
            let filled = L.min(self.cells.len() - L - first);
            if filled == 0 {
                return;
            }
            let patches = self.patches_from(first);
            let may_split = self.tiling.reductions.components;
            let found = self.tiles.first_components(patches, may_split);
            let is_empty = Lanes::mask(|lane| found.cells.0[lane].is_empty());
            let components = Patches {
                cells: found.cells | is_empty & Lanes::all(Bits::only(0)),
                singles: patches.singles & found.cells,
            };
            let least = self.allowed.least_images(&self.layout, components);
            for lane in 0..filled {
                let cells = found.cells.0[lane];
                let is_symmetric = least.asymmetry.0[lane].is_empty() && found.moves[lane] > 1;
                let singles = patches.singles.0[lane];
                let rest = patches.cells.0[lane] ^ cells;
                let next = self.put_aside(rest, singles & rest);
                let least_cells = least.patches.cells.0[lane].0;
                let least_singles = least.patches.singles.0[lane].0;
                self.components.push(TiledComponent {
                    cells,
                    key: std::array::from_fn(|word| [least_singles[word], least_cells[word]]),
                    moves: found.moves[lane],
                    has_value_zero: is_symmetric && self.can_be_copied(cells, singles),
                    next,
                });
            }
        }
    }

    /// Adds a position that is still to be split, if it has any cells, and returns its index or 0.
    #[inline(always)]
    fn put_aside(&mut self, cells: Bits<W>, singles: Bits<W>) -> usize {
        if cells.is_empty() {
            return 0;
        }
        let index = self.cells.len() - L;
        self.cells.push(Bits::NONE);
        self.singles.push(Bits::NONE);
        self.cells[index] = cells;
        self.singles[index] = singles;
        index
    }

    #[inline(always)]
    fn give_components(&self, sink: &mut Sink) {
        for (mut index, &known) in self.known.iter().enumerate() {
            loop {
                let component = &self.components[index];
                match component.moves {
                    0 => {}
                    // Filling cells never makes a new move, so a lone move is the last.
                    1 => sink.settled(component.cells, 1),
                    _ if component.has_value_zero => sink.settled(component.cells, 0),
                    moves => sink.part(component.cells, component.key.as_flattened(), moves),
                }
                index = component.next;
                if index == 0 {
                    break;
                }
            }
            sink.end_option_with(known);
        }
    }

    /// Whether every move in a component that a half turn leaves as it is has its image for a reply.
    #[inline(never)]
    fn can_be_copied(&self, cells: Bits<W>, singles: Bits<W>) -> bool {
        let extents = self.layout.extents(cells);
        let centre_sum = 2 * extents.corner + self.layout.last_cell(extents);
        let spoils = |places, offsets: &[u32]| meets_its_image(places, offsets, cells, centre_sum);
        let mut tiles = self.tiles.all.iter();
        self.may_pair
            && !spoils(singles, &[0])
            && !tiles.any(|tile| spoils(tile.places_in(Lanes([cells])).0[0], &tile.offsets))
    }
}

impl<const W: usize, const L: usize> Player for Tiler<W, L> {
    /// Nothing is erased, so that each part has all its cells.
    fn split(&mut self, board: &Placed, sink: &mut Sink) -> Result<()> {
        let frozen: Bits<W> = board.cells_where(|index| board.is_frozen[index]);
        let free = board.holding(self.tiling.free) & !frozen;
        let has_singles = self.tiling.shapes.iter().any(|shape| shape.len() == 1);
        self.cells = vec![free];
        self.singles = vec![if has_singles { free } else { Bits::NONE }];
        self.give_options(false, sink);
        Ok(())
    }

    fn options(&mut self, key: &[u64], sink: &mut Sink) -> Result<()> {
        let plane = |first: usize| {
            let word = |index| key.get(2 * index + first).copied().unwrap_or(0);
            Bits(std::array::from_fn(word))
        };
        self.play_moves(plane(1), plane(0));
        self.give_options(self.tiling.reductions.erasing, sink);
        let cells: usize = self.tiles.all.iter().map(|tile| tile.offsets.len()).sum();
        sink.charge((self.components.len() * cells * W) as u64 / CELLS_PER_POSITION);
        Ok(())
    }
}
