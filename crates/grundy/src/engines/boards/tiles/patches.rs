//! Positions of a tiling, one in each lane, and the steps that they take together.

use indexmap::IndexSet;

use crate::engines::boards::bits::Bits;
use crate::engines::boards::geometry::offset_of;
use crate::engines::boards::lanes::Lanes;
use crate::engines::boards::layout::Layout;
use crate::rules::shapes::Shape;

#[derive(Clone, Copy)]
pub(super) struct Patches<const W: usize, const L: usize> {
    pub cells: Lanes<W, L>,
    /// The cells that a move may fill alone.
    pub singles: Lanes<W, L>,
}

/// The tiles of two cells or more that fit in `W` words.
pub(super) struct Tiles<const W: usize, const L: usize> {
    pub all: Vec<Tile<W, L>>,
    links: Vec<Link<W, L>>,
}

pub(super) struct Tile<const W: usize, const L: usize> {
    /// Where its first cell may be.
    places: Bits<W>,
    pub cells: Bits<W>,
    /// Ascending, from 0.
    pub offsets: Vec<u32>,
    /// For each cell but the last, the link to the next.
    links: Vec<usize>,
    /// Where it fits in the lanes at hand.
    fits: Lanes<W, L>,
}

/// The cells, in the lanes at hand, that share a move with the cell `distance` above them.
struct Link<const W: usize, const L: usize> {
    distance: u32,
    lower: Lanes<W, L>,
}

/// Positions without the cells that one move covers at most.
pub(super) struct Reduced<const W: usize, const L: usize> {
    pub patches: Patches<W, L>,
    /// A cell for each move that conflicts with no other, and is left out.
    pub lone_moves: Lanes<W, L>,
}

/// One component of each position.
pub(super) struct FirstComponents<const W: usize, const L: usize> {
    pub cells: Lanes<W, L>,
    pub moves: [u32; L],
}

impl<const W: usize, const L: usize> Tile<W, L> {
    /// Where it fits in each of some boards.
    #[inline(always)]
    pub fn places_in<const N: usize>(&self, cells: Lanes<W, N>) -> Lanes<W, N> {
        let mut fits = Lanes::all(self.places) & cells & cells >> self.offsets[1];
        for &offset in &self.offsets[2..] {
            fits = fits & cells >> offset;
        }
        fits
    }
}

impl<const W: usize, const L: usize> Tiles<W, L> {
    pub fn new(shapes: &IndexSet<Shape>, layout: &Layout<W>) -> Self {
        let mut distances = IndexSet::new();
        let tile = |shape: &Shape| {
            let places = layout.places_of(shape)?;
            let offset = |cell| offset_of(cell, layout.width);
            let offsets: Vec<u32> = shape.iter().map(offset).collect();
            let link = |pair: &[u32]| distances.insert_full(pair[1] - pair[0]).0;
            Some(Tile {
                places,
                cells: Bits::of_cells(|cell| offsets.contains(&cell)),
                links: offsets.windows(2).map(link).collect(),
                offsets,
                fits: Lanes::NONE,
            })
        };
        let larger = shapes.iter().filter(|shape| shape.len() > 1);
        let all = larger.filter_map(tile).collect();
        let link = |distance| Link {
            distance,
            lower: Lanes::NONE,
        };
        let links = distances.into_iter().map(link).collect();
        Self { all, links }
    }

    #[inline(always)]
    pub fn reduce(&mut self, Patches { cells, mut singles }: Patches<W, L>) -> Reduced<W, L> {
        let mut covered = singles;
        let mut shared = Lanes::NONE;
        for tile in &mut self.all {
            tile.fits = tile.places_in(cells);
            for &offset in &tile.offsets {
                let cells = tile.fits << offset;
                shared = shared | covered & cells;
                covered = covered | cells;
            }
        }
        let mut kept = Lanes::NONE;
        let mut lone_moves = Lanes::NONE;
        for tile in &self.all {
            let mut shares_one = shared;
            let mut shares_two = Lanes::NONE;
            for &offset in &tile.offsets[1..] {
                shares_two = shares_two | shares_one & shared >> offset;
                shares_one = shares_one | shared >> offset;
            }
            lone_moves = lone_moves | tile.fits & !shares_one;
            let whole = tile.fits & shares_two;
            let shrunk = tile.fits ^ whole;
            for &offset in &tile.offsets {
                kept = kept | whole << offset;
                singles = singles | shrunk << offset & shared;
            }
        }
        Reduced {
            lone_moves: lone_moves | singles & !kept,
            patches: Patches {
                cells: kept,
                singles: singles & kept,
            },
        }
    }

    /// The component of the lowest cell, or all cells unless it `may_split`.
    #[inline(always)]
    pub fn first_components(
        &mut self,
        patches: Patches<W, L>,
        may_split: bool,
    ) -> FirstComponents<W, L> {
        self.find_links(patches.cells);
        let mut cells = patches.cells;
        if may_split {
            cells = self.flood(cells.map(Bits::lowest));
        }
        let mut moves = [0; L];
        let mut count = |firsts: Lanes<W, L>| {
            for lane in 0..L {
                moves[lane] += (firsts.0[lane] & cells.0[lane]).count();
            }
        };
        count(patches.singles);
        for tile in &self.all {
            count(tile.fits);
        }
        FirstComponents { cells, moves }
    }

    #[inline(always)]
    fn find_links(&mut self, cells: Lanes<W, L>) {
        for link in &mut self.links {
            link.lower = Lanes::NONE;
        }
        for tile in &mut self.all {
            tile.fits = tile.places_in(cells);
            for (&link, &offset) in tile.links.iter().zip(&tile.offsets) {
                let link = &mut self.links[link];
                link.lower = link.lower | tile.fits << offset;
            }
        }
    }

    /// All that links join to `cells`.
    #[inline(always)]
    fn flood(&self, mut cells: Lanes<W, L>) -> Lanes<W, L> {
        loop {
            let before = cells;
            for &Link { distance, lower } in &self.links {
                if L == 1 && distance == 1 {
                    cells = Lanes::of(|lane| cells.0[lane].spread_up(lower.0[lane]));
                }
                cells = cells | (cells & lower) << distance | (cells >> distance & lower);
            }
            if (cells ^ before).is_empty() {
                return cells;
            }
        }
    }
}
