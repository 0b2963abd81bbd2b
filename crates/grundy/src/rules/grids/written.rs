//! The moves and patterns of a grid's rule file as they are written, and the shapes that they stand
//! for on grids of a given size.

use std::sync::{Arc, Mutex, PoisonError};

use indexmap::IndexMap;

use super::images::StatedTurns;
use crate::base::{Error, Result, ToUsize};
use crate::rules::shapes::{Hull, Shape, ShapeCell, ShapeRules};
use crate::rules::strips::{RangedMove, RangedRow, Rewrite, SymbolSet};

/// The most shapes that a rule file may stand for. `Q?{0,}Q` in every direction is an eighth of
/// this on the longest grid.
const MAX_SHAPES: usize = 1 << 15;

/// The most cells in those shapes together. They take 24 MiB.
const MAX_SHAPE_CELLS: usize = 1 << 20;

/// The most cells that are looked at on the way, with each `?` and each shape that comes twice.
/// It keeps a refusal within a moment.
const MAX_CELLS_SPELT: usize = 1 << 24;

/// One string of a rule file.
pub(super) struct GridEntry {
    /// As a message quotes it.
    pub text: String,
    pub form: EntryForm,
}

pub(super) enum EntryForm {
    /// A pattern of one row.
    Row(RangedRow),
    /// A move on one row.
    RowMove(RangedMove),
    /// A move or a pattern of several rows.
    Block(Shape),
}

/// The rules that a grid's rule file states.
pub(crate) struct WrittenRules {
    /// How users write each symbol. The empty cell comes first.
    pub(super) symbols: Vec<char>,
    pub(super) moves: Vec<GridEntry>,
    pub(super) forbid: Vec<GridEntry>,
    pub(super) win: Vec<GridEntry>,
    pub(super) dead: Vec<GridEntry>,
    pub(super) orientations: StatedTurns,
    /// The shapes for the longest side that has been asked for. They serve any smaller grid too.
    pub(super) widest: Mutex<Arc<SpeltRules>>,
}

/// Every shape of a game that fits grids up to some size.
#[derive(Default)]
pub(crate) struct SpeltRules {
    /// The cells along the longest side of those grids.
    pub longest: usize,
    /// Each shape has its cells row by row. The cell at row 0 and column 0 is the first that a move
    /// changes, or the first of a pattern that is on the board.
    pub shapes: ShapeRules,
    /// For each forbidden shape, words that name it in a message.
    pub(super) forbid_names: Vec<Arc<str>>,
}

impl WrittenRules {
    /// The shapes for grids with at most `longest` cells along a side. It is an error if they are
    /// too many.
    pub fn spelt_out(&self, longest: usize) -> Result<SpeltRules> {
        let mut speller = Speller {
            orientations: self.orientations,
            longest,
            shape_count: 0,
            cells_kept: 0,
            cells_spelt: 0,
        };
        let moves = speller.spell(&self.moves)?;
        let forbid = speller.spell(&self.forbid)?;
        let win = speller.spell(&self.win)?;
        let dead = speller.spell(&self.dead)?;
        let name = |entry: &GridEntry| format!("the forbidden `{}`", entry.text).into();
        let names: Vec<Arc<str>> = self.forbid.iter().map(name).collect();
        Ok(SpeltRules {
            longest,
            forbid_names: forbid.values().map(|&entry| names[entry].clone()).collect(),
            shapes: ShapeRules {
                symbols: self.symbols.clone(),
                moves: moves.into_keys().collect(),
                forbid: forbid.into_keys().collect(),
                win: win.into_keys().collect(),
                dead: dead.into_keys().collect(),
            },
        })
    }

    /// Makes [`Self::spelt`] serve grids with `longest` cells along a side.
    pub(super) fn widen_to(&self, longest: usize) -> Result<()> {
        let mut widest = self.widest.lock().unwrap_or_else(PoisonError::into_inner);
        if widest.longest < longest {
            *widest = Arc::new(self.spelt_out(longest)?);
        }
        Ok(())
    }

    /// Shapes that serve every grid that has been read.
    pub(super) fn spelt(&self) -> Arc<SpeltRules> {
        let widest = self.widest.lock().unwrap_or_else(PoisonError::into_inner);
        widest.clone()
    }
}

impl GridEntry {
    pub fn has_ranges(&self) -> bool {
        match &self.form {
            EntryForm::Row(row) => row.has_ranges(),
            EntryForm::RowMove(ranged) => ranged.before().has_ranges(),
            EntryForm::Block(_) => false,
        }
    }

    /// The cells that it looks for, with each range at its least.
    pub fn shortest(&self) -> Shape {
        match &self.form {
            EntryForm::Row(row) => row_shape(0, &row.shortest()),
            EntryForm::RowMove(ranged) => row_shape(0, &ranged.before().shortest()),
            EntryForm::Block(shape) => shape.clone(),
        }
    }

    /// Its shapes as they are written, with each choice of counts that gives at most `longest`
    /// cells. `None` if those choices are too many.
    pub fn spellings(&self, longest: usize) -> Option<Vec<Shape>> {
        Some(match &self.form {
            EntryForm::Row(row) => {
                let patterns = row.spellings(longest)?;
                patterns.iter().map(|sets| row_shape(0, sets)).collect()
            }
            EntryForm::RowMove(ranged) => {
                ranged.spellings(longest)?.iter().map(move_shape).collect()
            }
            EntryForm::Block(shape) => vec![shape.clone()],
        })
    }
}

/// The cells of row number `row` of a pattern.
pub(super) fn row_shape(row: i32, sets: &[SymbolSet]) -> Shape {
    let cell = |(column, &matches)| ShapeCell {
        row,
        column,
        matches,
        writes: None,
    };
    (0..).zip(sets).map(cell).collect()
}

fn move_shape(rewrite: &Rewrite) -> Shape {
    let mut shape = row_shape(0, &rewrite.pattern);
    for (cell, &writes) in shape.iter_mut().zip(&rewrite.writes) {
        cell.writes = writes;
    }
    shape
}

/// Whether `shape` has a `|` between cells of the board, and so matches nowhere.
pub(super) fn is_impossible(shape: &Shape) -> bool {
    let mut off_board = shape.iter().filter(|cell| cell.matches == SymbolSet::END);
    Hull::on_board(shape).is_none_or(|hull| off_board.any(|cell| hull.contains(cell)))
}

/// Spells out the lists of one file, within the limits.
struct Speller {
    orientations: StatedTurns,
    longest: usize,
    shape_count: usize,
    cells_kept: usize,
    cells_spelt: usize,
}

impl Speller {
    /// The distinct shapes of `entries`, each with the index of the first that stands for it.
    fn spell(&mut self, entries: &[GridEntry]) -> Result<IndexMap<Shape, usize>> {
        let mut shapes = IndexMap::new();
        for (index, entry) in entries.iter().enumerate() {
            let spellings = entry.spellings(self.longest);
            for spelling in spellings.ok_or_else(|| self.too_many(entry))? {
                self.add_images(&spelling, index, &mut shapes);
                let is_within_limits = self.shape_count <= MAX_SHAPES
                    && self.cells_kept <= MAX_SHAPE_CELLS
                    && self.cells_spelt <= MAX_CELLS_SPELT;
                if !is_within_limits {
                    return Err(self.too_many(entry));
                }
            }
        }
        Ok(shapes)
    }

    fn add_images(&mut self, spelling: &Shape, entry: usize, shapes: &mut IndexMap<Shape, usize>) {
        self.cells_spelt += spelling.len();
        let fits = |hull: Hull| hull.longest_side().to_usize() <= self.longest;
        if !Hull::on_board(spelling).is_some_and(fits) || is_impossible(spelling) {
            return;
        }
        for image in self.orientations.images(spelling) {
            self.cells_spelt += image.len();
            if !shapes.contains_key(&image) {
                self.shape_count += 1;
                self.cells_kept += image.len();
                shapes.insert(image, entry);
            }
        }
    }

    fn too_many(&self, entry: &GridEntry) -> Error {
        Error::too_large(format!(
            "the grid is too large for these rules: along a side of {} cells, `{}` can be filled \
             in and turned in too many ways",
            self.longest, entry.text
        ))
    }
}
