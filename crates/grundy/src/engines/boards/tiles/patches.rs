//! Positions of a tiling, one in each lane, and the steps that they take together.

use indexmap::IndexSet;

use crate::engines::boards::bits::Bits;
use crate::engines::boards::geometry::offset_of;
use crate::engines::boards::lanes::BoardLanes;
use crate::engines::boards::layout::RowLayout;
use crate::rules::shapes::Shape;

#[derive(Clone, Copy)]
pub(super) struct Patches<V> {
    pub cells: V,
    /// The cells that a move may fill alone.
    pub singles: V,
}

/// The tiles of two cells or more that fit in `W` words.
pub(super) struct Tiles<const W: usize, V: BoardLanes<W>> {
    pub all: Vec<Tile<W, V>>,
    /// The first has the distance 1.
    links: Vec<Link<V>>,
    /// The index of the first tile that lies in one row.
    flat: Option<usize>,
    pub width: u32,
    /// No cells, in every lane.
    pub none: V,
}

pub(super) struct Tile<const W: usize, V: BoardLanes<W>> {
    /// Where its first cell may be.
    places: Bits<W>,
    places_in_each_lane: V,
    pub cells: Bits<W>,
    /// Of all its cells, from the first.
    pub offsets: Vec<u32>,
    /// The cell after the first, and then any others.
    second: TileCell,
    later: Vec<TileCell>,
    /// Where it fits in the lanes at hand.
    fits: V,
}

/// A cell of a tile, other than its first.
#[derive(Clone, Copy)]
struct TileCell {
    /// From the first cell.
    offset: u32,
    /// The link to it from the cell before.
    link: usize,
}

/// The cells, in the lanes at hand, that share a move with the cell `distance` above them.
struct Link<V> {
    distance: u32,
    lower: V,
}

impl<const W: usize, V: BoardLanes<W>> Tile<W, V> {
    /// Where it fits among `cells`.
    #[inline(always)]
    pub fn places_in(&self, cells: Bits<W>) -> Bits<W> {
        self.fitted(self.places, cells)
    }

    #[inline(always)]
    pub fn places_in_lanes(&self, cells: V) -> V {
        self.fitted(self.places_in_each_lane, cells)
    }

    #[inline(always)]
    fn fitted<B: BoardLanes<W>>(&self, places: B, cells: B) -> B {
        let mut fits = places & cells & cells >> self.second.offset;
        for cell in &self.later {
            fits = fits & cells >> cell.offset;
        }
        fits
    }
}

impl<const W: usize, V: BoardLanes<W>> Tiles<W, V> {
    pub fn new(shapes: &IndexSet<Shape>, layout: &RowLayout<W>, token: V::Token) -> Self {
        let none = V::all(token, Bits::NONE);
        let mut distances = IndexSet::from([1]);
        let tile = |shape: &Shape| {
            let places = layout.places_of(shape)?;
            let offset = |cell| offset_of(cell, layout.width);
            let offsets: Vec<u32> = shape.iter().map(offset).collect();
            let mut cells = offsets.windows(2).map(|pair| TileCell {
                offset: pair[1],
                link: distances.insert_full(pair[1] - pair[0]).0,
            });
            Some(Tile {
                places,
                places_in_each_lane: V::all(token, places),
                cells: Bits::of_cells(|cell| offsets.contains(&cell)),
                second: cells.next()?,
                later: cells.collect(),
                fits: none,
                offsets,
            })
        };
        let all: Vec<Tile<W, V>> = shapes.iter().filter_map(tile).collect();
        let is_flat = |tile: &Tile<W, V>| tile.cells.last() < layout.width && tile.places.has(0);
        let flat = all.iter().position(is_flat);
        let link = |distance| Link {
            distance,
            lower: none,
        };
        let links = distances.into_iter().map(link).collect();
        Self {
            all,
            links,
            flat,
            width: layout.width,
            none,
        }
    }

    #[inline(always)]
    pub fn flat_tile(&self) -> Option<&Tile<W, V>> {
        self.all.get(self.flat?)
    }

    /// Erases the cells that no move covers, and shrinks tiles to singles. A move that conflicts
    /// with no other is erased whole, and one cell of each such move is returned.
    #[inline(always)]
    pub fn reduce(&mut self, patches: &mut Patches<V>) -> V {
        let shared = self.shared_cells(*patches);
        let mut kept = self.none;
        let mut shrunk_cells = self.none;
        let mut lone_moves = self.none;
        for tile in &self.all {
            let second = shared >> tile.second.offset;
            let mut shares_one = shared | second;
            let mut shares_two = shared & second;
            for cell in &tile.later {
                shares_two = shares_two | shares_one & shared >> cell.offset;
                shares_one = shares_one | shared >> cell.offset;
            }
            lone_moves = lone_moves | tile.fits & !shares_one;
            let whole = tile.fits & shares_two;
            let shrunk = tile.fits ^ whole;
            kept = kept | whole | whole << tile.second.offset;
            shrunk_cells = shrunk_cells | shrunk | shrunk << tile.second.offset;
            for cell in &tile.later {
                kept = kept | whole << cell.offset;
                shrunk_cells = shrunk_cells | shrunk << cell.offset;
            }
        }
        let singles = patches.singles | shrunk_cells & shared;
        patches.cells = kept;
        patches.singles = singles & kept;
        lone_moves | singles & !kept
    }

    /// Finds where each tile fits, and returns the cells that two moves or more cover.
    #[inline(always)]
    fn shared_cells(&mut self, patches: Patches<V>) -> V {
        let mut covered = patches.singles;
        let mut shared = self.none;
        for tile in &mut self.all {
            tile.fits = tile.places_in_lanes(patches.cells);
            let second = tile.fits << tile.second.offset;
            shared = shared | tile.fits & second | covered & (tile.fits | second);
            covered = covered | tile.fits | second;
            for cell in &tile.later {
                shared = shared | covered & tile.fits << cell.offset;
                covered = covered | tile.fits << cell.offset;
            }
        }
        shared
    }

    /// The component of the lowest of `cells`.
    #[inline(always)]
    pub fn first_component(&mut self, cells: V) -> V {
        self.find_links(cells);
        let (next, further) = (self.links[0].lower, &self.links[1..]);
        let mut reached = cells.lowest_cells();
        loop {
            let before = reached;
            reached = reached.spread(next) | reached >> 1 & next;
            for &Link { distance, lower } in further {
                reached = reached | (reached & lower) << distance;
                reached = reached | (reached & lower) << distance | reached >> distance & lower;
            }
            if (reached ^ before).lanes_with_cells() == 0 {
                return reached;
            }
        }
    }

    #[inline(always)]
    fn find_links(&mut self, cells: V) {
        for link in &mut self.links {
            link.lower = self.none;
        }
        for tile in &self.all {
            let fits = tile.places_in_lanes(cells);
            let link = &mut self.links[tile.second.link];
            link.lower = link.lower | fits;
            for cell in &tile.later {
                let link = &mut self.links[cell.link];
                link.lower = link.lower | fits << (cell.offset - link.distance);
            }
        }
    }
}
