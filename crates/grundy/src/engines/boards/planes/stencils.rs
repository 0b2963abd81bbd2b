//! Moves and patterns as offsets between bits, for bitboards of one number of words.

use indexmap::{IndexMap, IndexSet};

use super::compiled::PlanePacking;
use super::plain::is_wild;
use crate::engines::boards::bits::Bits;
use crate::engines::boards::geometry::offset_of;
use crate::engines::boards::layout::RowLayout;
use crate::rules::shapes::{Shape, ShapeCell};
use crate::rules::strips::{OUTSIDE, SymbolSet};

pub(super) struct Stencils<const W: usize> {
    pub moves: Vec<MoveStencil<W>>,
    pub forbid: Vec<PatternStencil<W>>,
    pub win: Vec<PatternStencil<W>>,
    pub dead: Vec<PatternStencil<W>>,
    pub tests: Vec<Test>,
    pub footprints: Vec<Footprint>,
    /// The cells of all moves and patterns.
    pub cell_count: u64,
}

pub(super) struct MoveStencil<const W: usize> {
    /// Where its first cell may be.
    pub places: Bits<W>,
    /// The cells that it reads and leaves as they are.
    pub kept: Vec<KeptCell>,
    /// There is one at least.
    pub changed: Vec<ChangedCell>,
    pub footprint: usize,
}

pub(super) struct KeptCell {
    pub offset: u32,
    pub plane: usize,
}

pub(super) struct ChangedCell {
    pub offset: u32,
    pub from: usize,
    /// `None` for a symbol that has no plane.
    pub to: Option<usize>,
}

pub(super) struct PatternStencil<const W: usize> {
    pub places: Bits<W>,
    pub cells: Vec<TestedCell>,
    pub footprint: usize,
}

pub(super) struct TestedCell {
    pub offset: u32,
    /// An index into the tests.
    pub test: usize,
}

/// What a cell of a pattern matches.
pub(super) struct Test {
    pub planes: Vec<usize>,
    /// Those of them that no move leads out of the set from, however many are played.
    pub lasting: Vec<usize>,
}

/// The cells that a move or a pattern needs facts about. Many shapes may have one footprint.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Footprint {
    /// Those whose symbols matter.
    pub deciding: Vec<u32>,
    /// Those that only have to be on the board.
    pub wild: Vec<u32>,
    /// Those that may be off the board.
    pub outside: Vec<u32>,
}

struct Cutting<'a, const W: usize> {
    packing: &'a PlanePacking,
    layout: &'a RowLayout<W>,
    tests: IndexMap<SymbolSet, Test>,
    footprints: IndexSet<Footprint>,
    cell_count: u64,
}

impl<const W: usize> Stencils<W> {
    /// It leaves out the shapes that are too long for `W` words.
    pub fn new(packing: &PlanePacking, layout: &RowLayout<W>) -> Self {
        let mut cutting = Cutting {
            packing,
            layout,
            tests: IndexMap::new(),
            footprints: IndexSet::new(),
            cell_count: 0,
        };
        let moves = packing
            .moves
            .iter()
            .filter_map(|shape| cutting.of_move(shape))
            .collect();
        let [forbid, win, dead] = [&packing.forbid, &packing.win, &packing.dead].map(|shapes| {
            shapes
                .iter()
                .filter_map(|shape| cutting.of_pattern(shape))
                .collect()
        });
        Self {
            moves,
            forbid,
            win,
            dead,
            tests: cutting.tests.into_values().collect(),
            footprints: cutting.footprints.into_iter().collect(),
            cell_count: cutting.cell_count,
        }
    }
}

impl<const W: usize> Cutting<'_, W> {
    fn of_move(&mut self, shape: &Shape) -> Option<MoveStencil<W>> {
        let mut stencil = MoveStencil {
            places: self.layout.places_of(shape)?,
            kept: Vec::new(),
            changed: Vec::new(),
            footprint: self.footprint(shape),
        };
        for cell in shape {
            let offset = offset_of(cell, self.layout.width);
            // A cell of a move matches one symbol, any cell or the outside: one plane.
            let plane = *self.packing.planes_of(cell).first()?;
            match cell.writes {
                None => stencil.kept.push(KeptCell { offset, plane }),
                Some(symbol) => stencil.changed.push(ChangedCell {
                    offset,
                    from: plane,
                    to: self.packing.plane_of(symbol),
                }),
            }
        }
        Some(stencil)
    }

    fn of_pattern(&mut self, shape: &Shape) -> Option<PatternStencil<W>> {
        let places = self.layout.places_of(shape)?;
        let footprint = self.footprint(shape);
        let tested = |cell| TestedCell {
            offset: offset_of(cell, self.layout.width),
            test: self.test(cell),
        };
        Some(PatternStencil {
            places,
            cells: shape.iter().map(tested).collect(),
            footprint,
        })
    }

    fn test(&mut self, cell: &ShapeCell) -> usize {
        let entry = self.tests.entry(cell.matches);
        let index = entry.index();
        entry.or_insert_with(|| {
            let matches = lasting(cell.matches, self.packing);
            Test {
                planes: self.packing.planes_of(cell),
                lasting: self.packing.planes_of(&ShapeCell { matches, ..*cell }),
            }
        });
        index
    }

    fn footprint(&mut self, shape: &Shape) -> usize {
        self.cell_count += shape.len() as u64;
        let offsets = |is_included: fn(&ShapeCell) -> bool| {
            let cells = shape.iter().filter(|cell| is_included(cell));
            cells
                .map(|cell| offset_of(cell, self.layout.width))
                .collect()
        };
        let footprint = Footprint {
            deciding: offsets(|cell| !is_wild(cell) && cell.matches != SymbolSet::END),
            wild: offsets(is_wild),
            outside: offsets(|cell| cell.matches.contains(OUTSIDE)),
        };
        self.footprints.insert_full(footprint).0
    }
}

/// The symbols of `set` that no series of moves turns into one outside it.
fn lasting(mut set: SymbolSet, packing: &PlanePacking) -> SymbolSet {
    loop {
        let leaves = |cell: &&ShapeCell| {
            cell.matches.meets(set) && cell.writes.is_some_and(|symbol| !set.contains(symbol))
        };
        match packing.moves.iter().flatten().find(leaves) {
            Some(cell) => set = set.without(cell.matches),
            None => return set,
        }
    }
}

impl<const W: usize> MoveStencil<W> {
    /// Where it matches `planes` and changes only cells of `live`.
    #[inline(always)]
    pub fn matches(&self, planes: &[Bits<W>], live: Bits<W>) -> Bits<W> {
        let mut places = self.places;
        for cell in &self.changed {
            places &= (planes[cell.from] & live) >> cell.offset;
        }
        for cell in &self.kept {
            if places.is_empty() {
                break;
            }
            places &= planes[cell.plane] >> cell.offset;
        }
        places
    }

    #[inline(always)]
    pub fn play(&self, planes: &mut [Bits<W>], place: u32) {
        for cell in &self.changed {
            planes[cell.from].flip(place + cell.offset);
            if let Some(to) = cell.to {
                planes[to].flip(place + cell.offset);
            }
        }
    }
}

impl<const W: usize> PatternStencil<W> {
    /// Where it stands, given the cells that pass each test.
    #[inline(always)]
    pub fn matches(&self, passing: &[Bits<W>]) -> Bits<W> {
        let mut places = self.places;
        for cell in &self.cells {
            places &= passing[cell.test] >> cell.offset;
            if places.is_empty() {
                break;
            }
        }
        places
    }
}

/// The cells of all of the planes whose numbers are `chosen`.
#[inline(always)]
pub(super) fn union_of<const W: usize>(planes: &[Bits<W>], chosen: &[usize]) -> Bits<W> {
    chosen
        .iter()
        .fold(Bits::NONE, |all, &plane| all | planes[plane])
}
