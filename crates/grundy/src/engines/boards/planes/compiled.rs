//! Rules of shapes, made ready for planes: the planes that they read, and their symmetries.

use std::sync::Arc;

use fearless_simd::Level;
use indexmap::IndexSet;

use super::plain::{Margin, is_wild, margin_of, plain};
use super::player::PlanePlayer;
use super::spelling::spelt;
use super::threats::threats;
use crate::base::{Budget, Options, Pace, Reductions, Result, excerpt};
use crate::engines::boards::ending::is_sure_to_end;
use crate::engines::boards::geometry::{Turn, is_invariant};
use crate::engines::boards::keys::plane_len;
use crate::engines::boards::packing::{Packing, Placed, Player, with_words};
use crate::engines::boards::search::too_many_cells;
use crate::rules::shapes::{Shape, ShapeCell, ShapeRules};
use crate::rules::strips::{OUTSIDE, Symbol, SymbolSet};
use crate::values::Tuning;

/// Exchanges of two symbols are tried as symmetries only in a game that reads this many at most.
const MOST_SYMBOLS_EXCHANGED: usize = 6;

/// Stands for every symbol that no move or pattern reads. No game has a symbol of this number.
const INERT: Symbol = OUTSIDE - 1;

pub(crate) struct PlanePacking {
    pub(super) moves: IndexSet<Shape>,
    pub(super) forbid: IndexSet<Shape>,
    pub(super) win: IndexSet<Shape>,
    pub(super) dead: IndexSet<Shape>,
    /// The symbols that have planes. These are the first planes, in this order.
    pub(super) symbols: Vec<Symbol>,
    /// The plane of the cells on the board, if some `?` has to be tested.
    pub(super) board_plane: Option<usize>,
    /// The plane of the cells off the board, if the rules have a `|`.
    pub(super) outside_plane: Option<usize>,
    /// The plane of the live cells, if parts have a context. If not, every symbol is live.
    pub(super) live_plane: Option<usize>,
    pub(super) plane_count: usize,
    pub(super) margin: Margin,
    /// The cells in a row, with the margin.
    pub(super) width: u32,
    /// The first is the identity.
    pub(super) symmetries: Vec<Symmetry>,
    pub(super) reductions: Reductions,
    pub(super) may_loop: bool,
    pub(super) level: Level,
    pub(super) budget: Budget,
    /// How users write each symbol.
    pub(super) letters: Vec<char>,
    pub(super) is_transposed: bool,
}

/// A turn and an exchange of planes that leave the rules as they are.
#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    pub turn: Turn,
    /// These may be the same plane.
    pub exchanged: [usize; 2],
}

impl PlanePacking {
    /// `board_width` is that of the board alone. `is_transposed` says how users see the board.
    pub(crate) fn new(
        rules: &ShapeRules,
        board_width: u32,
        is_transposed: bool,
        options: &Options,
    ) -> Result<Self> {
        let (forbid, win) = match threats(rules) {
            Some(threats) => (threats, Vec::new()),
            None => (rules.forbid.clone(), rules.win.clone()),
        };
        let every_symbol = SymbolSet::first(rules.symbols.len());
        let mut lists = [&rules.moves, &forbid, &win, &rules.dead].map(|shapes| {
            let plain = shapes
                .iter()
                .filter_map(|shape| plain(shape, every_symbol, board_width));
            plain.collect::<Vec<Shape>>()
        });
        let cells = || lists.iter().flatten().flatten();
        let is_read = |symbol| cells().any(|cell| !is_wild(cell) && cell.matches.contains(symbol));
        let symbols: Vec<Symbol> = (0..)
            .take(rules.symbols.len())
            .filter(|&s| is_read(s))
            .collect();
        let mut plane_count = symbols.len();
        let mut plane_if = |is_needed: bool| {
            plane_count += usize::from(is_needed);
            is_needed.then(|| plane_count - 1)
        };
        let board_plane = plane_if(cells().any(is_wild));
        let outside_plane = plane_if(cells().any(|cell| cell.matches.contains(OUTSIDE)));
        let live_plane = plane_if(cells().any(|cell| cell.writes.is_none()) || symbols.is_empty());
        let margin = margin_of(lists.iter().flatten());
        let width = board_width + 2 * margin.columns;
        if width >= u64::BITS {
            return Err(too_many_cells());
        }
        for written in lists[0]
            .iter_mut()
            .flatten()
            .flat_map(|cell| &mut cell.writes)
        {
            if !symbols.contains(written) {
                *written = INERT;
            }
        }
        let [moves, forbid, win, dead] = lists.map(IndexSet::from_iter);
        let mut packing = Self {
            moves,
            forbid,
            win,
            dead,
            symbols,
            board_plane,
            outside_plane,
            live_plane,
            plane_count,
            margin,
            width,
            symmetries: Vec::new(),
            reductions: options.search.reductions,
            may_loop: !is_sure_to_end(rules),
            level: Tuning::new(options).level,
            budget: options.budget.clone(),
            letters: rules.symbols.clone(),
            is_transposed,
        };
        packing.symmetries = packing.find_symmetries(board_width)?;
        Ok(packing)
    }

    fn find_symmetries(&self, board_width: u32) -> Result<Vec<Symmetry>> {
        let mut exchanges = vec![[0, 0]];
        if self.symbols.len() <= MOST_SYMBOLS_EXCHANGED {
            let pairs =
                (0..self.symbols.len()).flat_map(|high| (0..high).map(move |low| [low, high]));
            exchanges.extend(pairs);
        }
        // A single column is its own mirror image. Shapes that are wider than the board have been
        // dropped, so only on a board with no margin is a transposed part sure to have its shapes.
        let adds_an_image = |turn: &Turn| match self.width {
            1 => [Turn::NONE, Turn::HALF].contains(turn),
            width => !turn.transposes || width == board_width,
        };
        let lists = [&self.moves, &self.forbid, &self.win, &self.dead];
        let mut symmetries = Vec::new();
        for turn in Turn::all().filter(adds_an_image) {
            for &exchanged in &exchanges {
                self.budget
                    .work(lists.iter().map(|list| list.len() as u64).sum())?;
                let rename = |cell| self.renamed(cell, exchanged);
                if lists
                    .iter()
                    .all(|list| is_invariant(list, turn, self.width, rename))
                {
                    symmetries.push(Symmetry { turn, exchanged });
                }
            }
        }
        Ok(symmetries)
    }

    /// `cell` with the symbols of two planes exchanged.
    fn renamed(&self, cell: ShapeCell, [low, high]: [usize; 2]) -> ShapeCell {
        if low == high {
            return cell;
        }
        let (one, another) = (self.symbols[low], self.symbols[high]);
        let exchange = |symbol| match symbol {
            _ if symbol == one => another,
            _ if symbol == another => one,
            _ => symbol,
        };
        let mut matches = cell
            .matches
            .without(SymbolSet::only(one) | SymbolSet::only(another));
        for symbol in [one, another]
            .into_iter()
            .filter(|&each| cell.matches.contains(each))
        {
            matches |= SymbolSet::only(exchange(symbol));
        }
        ShapeCell {
            matches,
            writes: cell.writes.map(exchange),
            ..cell
        }
    }

    /// The planes that a cell of a shape matches.
    pub(super) fn planes_of(&self, cell: &ShapeCell) -> Vec<usize> {
        if is_wild(cell) {
            return self.board_plane.into_iter().collect();
        }
        let planes =
            (0..self.symbols.len()).filter(|&plane| cell.matches.contains(self.symbols[plane]));
        let outside = self
            .outside_plane
            .filter(|_| cell.matches.contains(OUTSIDE));
        planes.chain(outside).collect()
    }

    pub(super) fn plane_of(&self, symbol: Symbol) -> Option<usize> {
        self.symbols.iter().position(|&each| each == symbol)
    }
}

impl Packing for PlanePacking {
    fn bits_of_key(&self, key: &[u64]) -> u32 {
        plane_len(key, self.plane_count)
    }

    fn bits_of_board(&self, board: &Placed) -> u32 {
        (board.grid.rows as u32 + 2 * self.margin.rows).saturating_mul(self.width)
    }

    fn player(self: Arc<Self>, bits: u32) -> Box<dyn Player> {
        with_words!(bits, W in [1, 2, 4, 8, 16] => Box::new(PlanePlayer::<W>::new(self)))
    }

    fn may_loop(&self) -> bool {
        self.may_loop
    }

    fn describe(&self, key: &[u64]) -> String {
        format!("`{}`", excerpt(&spelt(self, key)))
    }
}
