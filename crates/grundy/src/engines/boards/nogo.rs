//! The packing for NoGo: a stone of either colour may be put wherever every group keeps a liberty.
//!
//! A key has a plane for each colour. An empty cell is in both, and a cell that is in neither is
//! like one off the board.

use std::sync::Arc;

use fearless_simd::Level;

use super::bits::Bits;
use super::geometry::Turn;
use super::keys::{pack, plane_len, unpack};
use super::lanes::vectorised;
use super::layout::{Extents, RowLayout};
use super::nogo_row::{LONGEST_ROW, list_row_options};
use super::packing::{Packing, Placed, Player, Sink, with_words};
use super::portions::MoveQueue;
use crate::base::{Reductions, Result};
use crate::rules::strips::{EMPTY, Symbol};

/// The symbols of the two colours.
const COLOURS: [Symbol; 2] = [1, 2];

/// About this many words of options are split in the time of one position.
const WORDS_PER_POSITION: u64 = 2;

#[derive(Clone, Copy)]
pub(super) struct NoGoPacking {
    pub width: u32,
    pub reductions: Reductions,
    pub level: Level,
}

impl NoGoPacking {
    /// Whether parts are rows in which no two stones are neighbours.
    fn has_plain_rows(&self) -> bool {
        self.width == 1 && self.reductions == Reductions::all(true)
    }
}

impl Packing for NoGoPacking {
    fn bits_of_key(&self, key: &[u64]) -> u32 {
        plane_len(key, COLOURS.len())
    }

    fn player(self: Arc<Self>, bits: u32) -> Box<dyn Player> {
        with_words!(bits, W in [1, 4, 16] => Box::new(Placer::<W>::new(*self)))
    }
}

#[derive(Clone, Copy)]
struct Goban<const W: usize> {
    empty: Bits<W>,
    stones: [Bits<W>; 2],
}

#[derive(Clone, Copy)]
struct Stone {
    colour: usize,
    cell: u32,
}

struct Placer<const W: usize> {
    packing: NoGoPacking,
    layout: RowLayout<W>,
    /// The cells that are not the last of their row.
    has_right: Bits<W>,
    /// The position at hand, and its moves.
    board: Goban<W>,
    portions: MoveQueue<Stone>,
    key: Vec<u64>,
}

impl<const W: usize> Placer<W> {
    fn new(packing: NoGoPacking) -> Self {
        let layout = RowLayout::new(packing.width);
        Self {
            packing,
            has_right: layout.columns(0..packing.width - 1),
            layout,
            board: Goban {
                empty: Bits::NONE,
                stones: [Bits::NONE; 2],
            },
            portions: MoveQueue::new(),
            key: Vec::new(),
        }
    }

    #[inline(always)]
    fn neighbours(&self, cells: Bits<W>) -> Bits<W> {
        let width = self.layout.width;
        (cells & self.has_right) << 1
            | (cells >> 1 & self.has_right)
            | cells << width
            | cells >> width
    }

    /// For each colour, where it may be put.
    #[inline(always)]
    fn legal_cells(&self, board: Goban<W>) -> [Bits<W>; 2] {
        let mut breathing = [self.neighbours(board.empty) & board.empty; 2];
        let mut last_liberties = [Bits::NONE; 2];
        for (colour, mut rest) in board.stones.into_iter().enumerate() {
            while !rest.is_empty() {
                let group = grown(rest.lowest(), |group| group | self.neighbours(group) & rest);
                let liberties = self.neighbours(group) & board.empty;
                if liberties.count() > 1 {
                    breathing[colour] |= liberties;
                } else {
                    last_liberties[colour] |= liberties;
                }
                rest &= !group;
            }
        }
        [0, 1].map(|colour| breathing[colour] & !last_liberties[1 - colour])
    }

    fn list_options(&mut self, key: &[u64], sink: &mut Sink) {
        if self.packing.has_plain_rows() && plane_len(key, COLOURS.len()) <= LONGEST_ROW {
            return vectorised::<1, _>(
                self.packing.level,
                #[inline(always)]
                || list_row_options(key[0], sink),
            );
        }
        if self.portions.start_anew(sink) {
            let mut planes = [Bits::NONE; 2];
            unpack(key, &mut planes);
            let empty = planes[0] & planes[1];
            let stones = planes.map(|plane| plane ^ empty);
            self.board = Goban { empty, stones };
            let legal = self.legal_cells(self.board);
            for cell in (legal[0] | legal[1]).cells() {
                let colours = (0..COLOURS.len()).filter(|&colour| legal[colour].has(cell));
                let stones = colours.map(|colour| Stone { colour, cell });
                self.portions.moves.extend(stones);
            }
        }
        let portion = self.portions.hand_out(sink);
        sink.charge((portion.len() * W) as u64 / WORDS_PER_POSITION);
        for index in portion {
            let Stone { colour, cell } = self.portions.moves[index];
            let mut after = self.board;
            after.empty.flip(cell);
            after.stones[colour].flip(cell);
            self.give_parts(after, sink);
            sink.end_option();
        }
    }

    #[inline(never)]
    fn give_parts(&mut self, board: Goban<W>, sink: &mut Sink) {
        vectorised::<W, _>(
            self.packing.level,
            #[inline(always)]
            || self.split_and_give(board, sink),
        );
    }

    /// Stones of different colours do not tie their cells together. Any other neighbours do.
    #[inline(always)]
    fn split_and_give(&mut self, board: Goban<W>, sink: &mut Sink) {
        let [one, another] = board.stones.map(|stones| stones | board.empty);
        let width = self.layout.width;
        let across = (one & one >> 1 | another & another >> 1) & self.has_right;
        let down = one & one >> width | another & another >> width;
        let legal = self.legal_cells(board);
        let mut rest = legal[0] | legal[1];
        while !rest.is_empty() {
            let mut cells = one | another;
            if self.packing.reductions.components {
                cells = grown(rest.lowest(), |cells| {
                    let cells = cells.spread_up(across) | (cells >> 1 & across);
                    cells | (cells & down) << width | (cells >> width & down)
                });
            }
            rest &= !cells;
            let moves = (legal[0] & cells).count() + (legal[1] & cells).count();
            self.give(cells, [one & cells, another & cells], moves, sink);
        }
    }

    /// Gives `sink` a part, in the least of its images and colourings.
    #[inline(always)]
    fn give(&mut self, cells: Bits<W>, mut planes: [Bits<W>; 2], moves: u32, sink: &mut Sink) {
        let width = self.layout.width;
        if width == 1 && self.packing.reductions.erasing {
            planes = without_doubled_stones(planes);
        }
        let mut extents = self.layout.extents(planes[0] | planes[1]);
        planes = planes.map(|plane| plane >> extents.corner);
        if self.packing.reductions.symmetries {
            let orientations = self.layout.orientations(extents, true);
            let upright = orientations
                .upright
                .then(|| self.least_image(planes, extents));
            let transposed = orientations.transposed.then(|| {
                let planes = planes.map(|plane| self.layout.transposed(plane, extents));
                extents = extents.transposed();
                self.least_image(planes, extents)
            });
            planes = upright
                .into_iter()
                .chain(transposed)
                .min()
                .unwrap_or(planes);
        }
        pack(planes.into_iter(), extents.rows * width, &mut self.key);
        sink.part(cells, &self.key, moves);
    }

    #[inline(always)]
    fn least_image(&self, planes: [Bits<W>; 2], extents: Extents) -> [Bits<W>; 2] {
        let one = self.layout.images(planes[0], extents);
        let another = self.layout.images(planes[1], extents);
        let mut least = planes;
        for image in 0..=Turn::HALF.image() {
            let (one, another) = (one[image], another[image]);
            least = least.min([one.min(another), one.max(another)]);
        }
        least
    }
}

/// `cells` once `grow` adds no more to them.
#[inline(always)]
fn grown<const W: usize>(mut cells: Bits<W>, grow: impl Fn(Bits<W>) -> Bits<W>) -> Bits<W> {
    loop {
        let more = grow(cells);
        if more == cells {
            return cells;
        }
        cells = more;
    }
}

/// A single row, in which each run of one colour has become one stone.
fn without_doubled_stones<const W: usize>(mut planes: [Bits<W>; 2]) -> [Bits<W>; 2] {
    let stones = [planes[0] & !planes[1], planes[1] & !planes[0]];
    let doubled = stones[0] & stones[0] >> 1 | stones[1] & stones[1] >> 1;
    for (cell, removed) in doubled.cells().zip(0..) {
        let kept = Bits::below(cell - removed + 1);
        planes = planes.map(|plane| plane & kept | plane >> 1 & !kept);
    }
    planes
}

impl<const W: usize> Player for Placer<W> {
    fn split(&mut self, board: &Placed, sink: &mut Sink) -> Result<()> {
        let empty = board.holding(EMPTY);
        let stones = COLOURS.map(|colour| board.holding(colour));
        self.give_parts(Goban { empty, stones }, sink);
        Ok(())
    }

    fn options(&mut self, key: &[u64], sink: &mut Sink) -> Result<()> {
        self.list_options(key, sink);
        Ok(())
    }
}
