//! A strip game's rules as its file states them, and the plain rules that they are spelt out to.
//!
//! Bounded ranges are spelt out once. An open range has more spellings the longer the board, so
//! such rules are spelt out for each of a few lengths, when a board first needs it.

use std::hash::Hash;
use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;

use super::ranges::{MAX_SPELLINGS, RangedMove, RangedRow};
use super::rewrite::Rewrite;
use super::rules::{RuleLists, StripRules};
use super::symbols::{CellPattern, mirrored};
use crate::base::{Error, Result, ToUsize};

/// The lengths for which open ranges are spelt out. A board takes the first that holds it, so that
/// boards of about one length share a search, and few spellings are too long to match.
const LENGTHS: [usize; 22] = [
    8, 12, 16, 20, 24, 32, 40, 48, 64, 80, 96, 128, 160, 192, 256, 320, 384, 512, 640, 768, 896,
    1024,
];

/// The most cells in the spellings of one list. They take 10 MiB, which no budget counts, since
/// rules are read before there is a solver.
const MAX_CELLS_IN_LIST: usize = 1 << 20;

/// The most steps that it may take to try every move on a board once. That much is done with no
/// budget, to see whether a position is quiet, and a search does it for each position.
const MAX_STEPS_PER_LOOK: u64 = 1 << 24;

/// Moves and patterns with their ranges, and without their mirror images.
#[derive(Clone, Debug)]
pub(super) struct StatedRules {
    pub symbols: Vec<char>,
    pub moves: Vec<RangedMove>,
    pub forbid: Vec<RangedRow>,
    pub win: Vec<RangedRow>,
    pub dead: Vec<RangedRow>,
    pub reads_both_ways: bool,
}

/// The ranges in the list under this key have too many spellings.
#[derive(Clone, Copy, Debug)]
pub(super) struct TooManySpellings {
    pub key: &'static str,
}

impl StatedRules {
    /// Whether some range has no upper end.
    pub fn is_open(&self) -> bool {
        self.rows().any(RangedRow::is_open)
    }

    /// The rules with each open range at its two least counts. With no open range, those are the
    /// rules of every board.
    pub fn sample(&self) -> Result<StripRules, TooManySpellings> {
        let close = |rows: &[RangedRow]| rows.iter().map(RangedRow::closed).collect();
        let closed = Self {
            moves: self.moves.iter().map(RangedMove::closed).collect(),
            forbid: close(&self.forbid),
            win: close(&self.win),
            dead: close(&self.dead),
            ..self.clone()
        };
        closed.spelt(usize::MAX)
    }

    fn rows(&self) -> impl Iterator<Item = &RangedRow> {
        let patterns = self.forbid.iter().chain(&self.win).chain(&self.dead);
        patterns.chain(self.moves.iter().map(RangedMove::before))
    }

    /// The rules of boards of up to `longest` cells.
    fn spelt(&self, longest: usize) -> Result<StripRules, TooManySpellings> {
        let patterns = |key, rows: &[RangedRow]| {
            let spellings = rows.iter().map(|row| row.spellings(longest));
            let all = gather(spellings, Vec::len).ok_or(TooManySpellings { key })?;
            Ok(self.in_each_reading(all, |pattern: &CellPattern| mirrored(pattern)))
        };
        let spellings = self.moves.iter().map(|ranged| ranged.spellings(longest));
        let rewrites = gather(spellings, |rewrite| rewrite.pattern.len());
        let rewrites = rewrites.ok_or(TooManySpellings { key: "moves" })?;
        let lists = RuleLists {
            rewrites: self.in_each_reading(rewrites, Rewrite::mirrored),
            forbid: patterns("forbid", &self.forbid)?,
            win: patterns("win", &self.win)?,
            dead: patterns("dead", &self.dead)?,
            has_ranges: self.rows().any(RangedRow::has_ranges),
        };
        Ok(StripRules::new(self.symbols.clone(), lists))
    }

    /// `items`, and then their mirror images if the rules have those, each where it first comes.
    fn in_each_reading<T: Hash + Eq>(&self, mut items: Vec<T>, mirror: impl Fn(&T) -> T) -> Vec<T> {
        if self.reads_both_ways {
            let images: Vec<T> = items.iter().map(mirror).collect();
            items.extend(images);
        }
        IndexSet::<T>::from_iter(items).into_iter().collect()
    }
}

/// The spellings of all the entries of a list. `None` if they are too many, or too wide together.
fn gather<T>(
    entries: impl Iterator<Item = Option<Vec<T>>>,
    width: impl Fn(&T) -> usize,
) -> Option<Vec<T>> {
    let mut all = Vec::new();
    let mut cells = 0;
    for spellings in entries {
        let spellings = spellings?;
        cells += spellings.iter().map(&width).sum::<usize>();
        all.extend(spellings);
        if all.len() > MAX_SPELLINGS || cells > MAX_CELLS_IN_LIST {
            return None;
        }
    }
    Some(all)
}

/// Rules with an open range, and their spellings so far.
#[derive(Debug)]
pub(crate) struct OpenRules {
    stated: StatedRules,
    /// One for each of [`LENGTHS`], with `None` if the spellings are too many.
    by_length: [OnceLock<Option<Arc<StripRules>>>; LENGTHS.len()],
}

impl OpenRules {
    pub(super) fn new(stated: StatedRules) -> Self {
        let by_length = Default::default();
        Self { stated, by_length }
    }

    /// Plain rules that hold for every board of up to `len` cells.
    pub(super) fn spelt_for(&self, len: u64) -> Result<&Arc<StripRules>> {
        let index = LENGTHS.partition_point(|&longest| longest < len.to_usize());
        let Some(spelt) = self.by_length.get(index) else {
            return Err(Error::too_large(format!(
                "the board has {len} cells, and rules with an open range are searched only on \
                 boards of up to {}",
                LENGTHS[LENGTHS.len() - 1]
            )));
        };
        let spelt = spelt.get_or_init(|| self.spell(LENGTHS[index]));
        spelt.as_ref().ok_or_else(|| {
            Error::too_large(format!(
                "the board is too long to search: on {len} cells, the ranges of the rules can be \
                 filled in too many ways"
            ))
        })
    }

    fn spell(&self, longest: usize) -> Option<Arc<StripRules>> {
        let rules = self.stated.spelt(longest).ok()?;
        let steps_per_look = rules.steps_per_place * longest as u64;
        (steps_per_look <= MAX_STEPS_PER_LOOK).then(|| Arc::new(rules))
    }
}
