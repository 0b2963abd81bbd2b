//! The packing for games in which a move only fills a shape of free cells, as in Cram.
//!
//! A position is one bitboard: the free cells that some move covers. Its options go through each
//! stage together, [`LANES`] at a time.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use indexmap::IndexSet;

use super::bits::{Bits, bit_len};
use super::geometry::{Turn, is_invariant, offset_of};
use super::lanes::{LANES, Lanes};
use super::layout::{Extents, Layout, meets_its_image};
use super::packing::{Packing, Placed, Player, Sink, with_words};
use crate::base::{Reductions, Result};
use crate::rules::shapes::{Shape, ShapeCell, ShapeRules};
use crate::rules::strips::{EMPTY, Symbol, SymbolSet};

/// About this many words of tiles' cells are matched, in all lanes, in the time of one position.
const CELLS_PER_POSITION: u64 = 256;

pub(super) struct Tiling {
    /// The symbol that moves fill.
    free: Symbol,
    shapes: IndexSet<Shape>,
    width: u32,
    /// The turns that leave the shapes as they are.
    turns: Vec<Turn>,
    reductions: Reductions,
    level: Level,
}

impl Tiling {
    /// `None` unless every move only changes cells of one symbol, and nothing else matters.
    pub fn new(
        rules: &ShapeRules,
        width: u32,
        reductions: Reductions,
        level: Level,
    ) -> Option<Self> {
        let has_patterns = [&rules.forbid, &rules.win, &rules.dead]
            .iter()
            .any(|list| !list.is_empty());
        let free = rules.moves.first()?.first()?.matches.lowest();
        let fills =
            |cell: &ShapeCell| cell.matches == SymbolSet::only(free) && cell.writes.is_some();
        if has_patterns || !rules.moves.iter().flatten().all(fills) {
            return None;
        }
        // What a move writes makes no difference, since no move reads it.
        let plain = |shape: &Shape| {
            let writes = Some(EMPTY);
            let cells: Shape = shape
                .iter()
                .map(|&cell| ShapeCell { writes, ..cell })
                .collect();
            Turn::NONE.of(&cells)
        };
        let shapes = rules.moves.iter().map(plain).collect();
        let is_kept = |&turn: &Turn| is_invariant(&shapes, turn, width, |cell| cell);
        let turns = Turn::all().filter(is_kept).collect();
        Some(Self {
            free,
            shapes,
            width,
            turns,
            reductions,
            level,
        })
    }
}

impl Packing for Tiling {
    fn bits_of_key(&self, key: &[u64]) -> u32 {
        bit_len(key).next_multiple_of(self.width)
    }

    fn player(self: Arc<Self>, bits: u32) -> Box<dyn Player> {
        with_words!(bits, W => Box::new(Tiler::<W>::new(self)))
    }
}

struct Tiler<const W: usize> {
    tiling: Arc<Tiling>,
    layout: Layout<W>,
    tiles: Vec<Tile<W>>,
    links: Vec<Link<W>>,
    /// For each image, upright and then transposed: nothing if it is a symmetry, or else all
    /// cells, which no key has.
    barred: [[Bits<W>; 4]; 2],
    may_transpose: bool,
    may_pair: bool,
    /// The free cells of each option.
    children: Vec<Bits<W>>,
    /// The first component of each lane, then the second, and so on.
    rounds: Vec<Round<W>>,
}

struct Tile<const W: usize> {
    /// Where its first cell may be.
    places: Bits<W>,
    cells: Bits<W>,
    offsets: Vec<u32>,
    /// For each cell but the last, the link to the next.
    links: Vec<usize>,
    /// Where it fits in the lanes at hand.
    fits: Lanes<W>,
}

/// The cells, in the lanes at hand, that share a move with the cell `distance` above them.
struct Link<const W: usize> {
    distance: u32,
    lower: Lanes<W>,
}

struct Round<const W: usize> {
    cells: Lanes<W>,
    moves: [u32; LANES],
}

impl<const W: usize> Tiler<W> {
    fn new(tiling: Arc<Tiling>) -> Self {
        let layout = Layout::new(tiling.width);
        let mut distances = IndexSet::new();
        let tile = |shape: &Shape| {
            let places = layout.places_of(shape)?;
            let offsets: Vec<u32> = shape
                .iter()
                .map(|cell| offset_of(cell, tiling.width))
                .collect();
            let link = |pair: &[u32]| distances.insert_full(pair[1] - pair[0]).0;
            Some(Tile {
                places,
                cells: offsets
                    .iter()
                    .fold(Bits::NONE, |all, &cell| all | Bits::only(cell)),
                links: offsets.windows(2).map(link).collect(),
                offsets,
                fits: Lanes::NONE,
            })
        };
        let tiles = tiling.shapes.iter().filter_map(tile).collect();
        let link = |distance| Link {
            distance,
            lower: Lanes::NONE,
        };
        let is_used = |&&turn: &&Turn| tiling.reductions.symmetries || turn == Turn::NONE;
        let mut barred = [[Bits::ALL; 4]; 2];
        for turn in tiling.turns.iter().filter(is_used) {
            barred[usize::from(turn.transposes)][turn.image()] = Bits::NONE;
        }
        Self {
            layout,
            tiles,
            links: distances.into_iter().map(link).collect(),
            may_transpose: barred[1].contains(&Bits::NONE),
            may_pair: tiling.reductions.pairing && tiling.turns.contains(&Turn::HALF),
            barred,
            children: Vec::new(),
            rounds: Vec::new(),
            tiling,
        }
    }

    #[inline(always)]
    fn list_options(&mut self, free: Bits<W>, sink: &mut Sink) {
        self.children.clear();
        for tile in &self.tiles {
            let fit = |places, &offset| places & free >> offset;
            let places = tile.offsets.iter().fold(tile.places, fit);
            for place in places.cells() {
                self.children.push(free ^ tile.cells << place);
            }
        }
        self.give_children(sink);
    }

    /// Gives `sink` the components of each of the children, as an option.
    #[inline(always)]
    fn give_children(&mut self, sink: &mut Sink) {
        let count = self.children.len();
        self.children
            .resize(count.next_multiple_of(LANES), Bits::NONE);
        for first in (0..count).step_by(LANES) {
            self.find_components(Lanes(std::array::from_fn(|lane| {
                self.children[first + lane]
            })));
            for lane in 0..LANES.min(count - first) {
                for round in &self.rounds {
                    self.give(round.cells.0[lane], round.moves[lane], lane, sink);
                }
                sink.end_option();
            }
        }
    }

    /// Finds where each tile fits and the links that that makes. It returns the covered cells.
    #[inline(always)]
    fn fit_tiles(&mut self, free: Lanes<W>) -> Lanes<W> {
        let mut covered = Lanes::NONE;
        for link in &mut self.links {
            link.lower = Lanes::NONE;
        }
        for tile in &mut self.tiles {
            let mut fits = Lanes::all(tile.places) & free;
            for &offset in &tile.offsets[1..] {
                fits = fits & free >> offset;
            }
            tile.fits = fits;
            let mut cells = fits;
            covered = covered | cells;
            for &link in &tile.links {
                let link = &mut self.links[link];
                link.lower = link.lower | cells;
                cells = cells << link.distance;
                covered = covered | cells;
            }
        }
        covered
    }

    #[inline(always)]
    fn find_components(&mut self, free: Lanes<W>) {
        let reductions = self.tiling.reductions;
        let covered = self.fit_tiles(free);
        let mut rest = if reductions.erasing { covered } else { free };
        self.rounds.clear();
        while !rest.is_empty() {
            let cells = if reductions.components {
                self.flood(rest.map(Bits::lowest))
            } else {
                rest
            };
            let mut moves = [0; LANES];
            for tile in &self.tiles {
                for (count, fits) in moves.iter_mut().zip((tile.fits & cells).0) {
                    *count += fits.count();
                }
            }
            self.rounds.push(Round { cells, moves });
            rest = rest ^ cells;
        }
    }

    /// All that links join to `cells`.
    #[inline(always)]
    fn flood(&self, mut cells: Lanes<W>) -> Lanes<W> {
        loop {
            let before = cells;
            for &Link { distance, lower } in &self.links {
                cells = cells | (cells & lower) << distance | (cells >> distance & lower);
            }
            if (cells ^ before).is_empty() {
                return cells;
            }
        }
    }

    /// Gives `sink` a component in `lane`, in the least of its images.
    #[inline(always)]
    fn give(&self, cells: Bits<W>, moves: u32, lane: usize, sink: &mut Sink) {
        if moves == 0 {
            return;
        }
        // Filling cells never makes a new move, so a lone move is the last.
        if moves == 1 {
            return sink.settled(cells, 1);
        }
        let extents = self.layout.extents(cells);
        let cornered = cells >> extents.corner;
        let images = self.layout.images(cornered, extents);
        let is_symmetric = images[Turn::HALF.image()] == cornered;
        if is_symmetric && self.may_pair && self.can_be_copied(cells, extents, lane) {
            return sink.settled(cells, 0);
        }
        let least = |images: [Bits<W>; 4], barred: [Bits<W>; 4]| {
            let [a, b, c, d] = std::array::from_fn(|index| images[index] | barred[index]);
            a.min(b).min(c.min(d))
        };
        let mut key = least(images, self.barred[0]);
        if self
            .layout
            .orientations(extents, self.may_transpose)
            .transposed
        {
            let transposed = self.layout.transposed(cornered, extents);
            let images = self.layout.images(transposed, extents.transposed());
            key = key.min(least(images, self.barred[1]));
        }
        sink.part(cells, &key.0, moves);
    }

    /// Whether every move in a component that a half turn leaves as it is has its image for a reply.
    #[inline(never)]
    fn can_be_copied(&self, cells: Bits<W>, extents: Extents, lane: usize) -> bool {
        let centre_sum = 2 * extents.corner + self.layout.last_cell(extents);
        let spoils =
            |tile: &Tile<W>| meets_its_image(tile.fits.0[lane], &tile.offsets, cells, centre_sum);
        !self.tiles.iter().any(spoils)
    }
}

impl<const W: usize> Player for Tiler<W> {
    fn split(&mut self, board: &Placed, sink: &mut Sink) -> Result<()> {
        let frozen: Bits<W> = board.cells_where(|index| board.is_frozen[index]);
        self.children = vec![board.holding(self.tiling.free) & !frozen];
        self.give_children(sink);
        Ok(())
    }

    fn options(&mut self, key: &[u64], sink: &mut Sink) -> Result<()> {
        let free = Bits::from_words(key);
        dispatch!(self.tiling.level, _ => self.list_options(free, sink));
        let cells: usize = self.tiles.iter().map(|tile| tile.offsets.len()).sum();
        sink.charge((self.children.len() * cells * W) as u64 / CELLS_PER_POSITION);
        Ok(())
    }
}
