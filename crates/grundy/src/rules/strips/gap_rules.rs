//! Establishes that every board of a game is the sum of its *gaps*, the runs of empty cells.
//!
//! Say that moves only write marks on empty cells. Then a move in one gap leaves every other gap,
//! and the marks beside it, as they were. So the gaps are independent if those alone say whether a
//! move is quiet, that is, makes no forbidden pattern and no threat. That depends on a few cells on
//! each side of the move, and every arrangement of those is tried.

use rustc_hash::FxHashMap;

use super::rewrite::Rewrite;
use super::rules::StripRules;
use super::symbols::{CellPattern, EMPTY, OUTSIDE, Symbol, SymbolSet, holds_any, mirrored};
use crate::base::{Budget, Pace, Result, mex};

/// The most patterns that are tried against arrangements, in about a tenth of a second.
const MOST_COMPARISONS: usize = 1 << 21;

/// What a gap shows on one side of a move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum GapSide {
    /// So many empty cells, and then a mark or [`OUTSIDE`].
    Near { empty: usize, end: Symbol },
    /// Empty cells for as far as any pattern reaches.
    Far,
}

/// A move, by its index, with all that its gap shows of its place.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct MoveInGap {
    left: GapSide,
    word: usize,
    right: GapSide,
}

/// The cells in the longest boards on which a move is quiet, and is not. It is 0 if there is none.
#[derive(Default)]
struct LongestBoards {
    quiet: usize,
    barred: usize,
}

/// The rules of a game whose boards are the sums of their gaps.
pub(crate) struct GapRules {
    /// What each move writes.
    pub words: Vec<Vec<Symbol>>,
    /// Boards with fewer cells may be exceptions. In Treblecross `XX` is a threat, unless it is the
    /// whole board.
    pub least_board: usize,
    /// The cells on each side of a move that a pattern can reach.
    pub reach: usize,
    /// What may stand beside a gap: every mark, and [`OUTSIDE`].
    pub ends: Vec<Symbol>,
    verdicts: FxHashMap<MoveInGap, LongestBoards>,
}

impl GapRules {
    /// `None` unless it can be established that boards are the sums of their gaps.
    pub fn new(rules: &StripRules) -> Option<Self> {
        let bad = &rules.quiet.as_ref()?.bad;
        let words: Vec<_> = rules.rewrites.iter().map(word_of).collect::<Option<_>>()?;
        let reach = bad
            .iter()
            .chain(&rules.win)
            .map(Vec::len)
            .max()
            .unwrap_or(1)
            - 1;
        let symbol_count = rules.symbols.len() as Symbol;
        let per_arrangement = words.len() * (1 + bad.len() + rules.win.len());
        let most_sides = (MOST_COMPARISONS / per_arrangement.max(1)).isqrt();
        let sides = all_sides(symbol_count, reach, most_sides)?;
        let mut gap_rules = Self {
            words,
            least_board: 0,
            reach,
            ends: (1..symbol_count).chain([OUTSIDE]).collect(),
            verdicts: FxHashMap::default(),
        };
        for left in &sides {
            for right in &sides {
                gap_rules.try_between(left, right, bad, &rules.win);
            }
        }
        let disputed = gap_rules.verdicts.values();
        let longest_disputed = disputed.map(|seen| seen.quiet.min(seen.barred)).max();
        gap_rules.least_board = longest_disputed.unwrap_or(0).checked_add(1)?;
        Some(gap_rules)
    }

    /// Records what each move does between these cells, which both read outwards from it.
    fn try_between(
        &mut self,
        left: &[Symbol],
        right: &[Symbol],
        bad: &[CellPattern],
        win: &[CellPattern],
    ) {
        let with = |middle: &[Symbol]| [&mirrored(left), middle, right].concat();
        for (index, word) in self.words.iter().enumerate() {
            let before = with(&vec![EMPTY; word.len()]);
            if holds_any(&before, bad) || holds_any(&before, win) {
                continue;
            }
            let board_len = if left.contains(&OUTSIDE) && right.contains(&OUTSIDE) {
                before.iter().filter(|&&cell| cell != OUTSIDE).count()
            } else {
                usize::MAX
            };
            let place = MoveInGap {
                left: gap_side_of(left),
                word: index,
                right: gap_side_of(right),
            };
            let seen = self.verdicts.entry(place).or_default();
            if holds_any(&with(word), bad) {
                seen.barred = seen.barred.max(board_len);
            } else {
                seen.quiet = seen.quiet.max(board_len);
            }
        }
    }

    /// For each left and right end, the values of the gaps of fewer than `len` cells.
    pub fn values(&self, len: usize, budget: &Budget) -> Result<FxHashMap<[Symbol; 2], Vec<u32>>> {
        let mut values = FxHashMap::<_, Vec<u32>>::default();
        for n in 0..len {
            for &left in &self.ends {
                for &right in &self.ends {
                    budget.work((n * self.words.len()) as u64)?;
                    let value = self.next_value([left, right], n, &values);
                    values.entry([left, right]).or_default().push(value);
                }
            }
        }
        Ok(values)
    }

    /// The value of a gap of `n` cells, given the `values` of shorter ones.
    fn next_value(
        &self,
        [left, right]: [Symbol; 2],
        n: usize,
        values: &FxHashMap<[Symbol; 2], Vec<u32>>,
    ) -> u32 {
        let mut options = Vec::new();
        for (index, word) in self.words.iter().enumerate() {
            for before in 0..(n + 1).saturating_sub(word.len()) {
                let after = n - word.len() - before;
                let place = MoveInGap {
                    left: self.gap_side(before, left),
                    word: index,
                    right: self.gap_side(after, right),
                };
                let seen = self.verdicts.get(&place);
                if seen.is_some_and(|seen| seen.quiet > seen.barred) {
                    let on_left = values[&[left, word[0]]][before];
                    let on_right = values[&[word[word.len() - 1], right]][after];
                    options.push(u64::from(on_left ^ on_right));
                }
            }
        }
        mex(options) as u32
    }

    fn gap_side(&self, empty: usize, end: Symbol) -> GapSide {
        if empty < self.reach {
            GapSide::Near { empty, end }
        } else {
            GapSide::Far
        }
    }
}

/// What `rewrite` writes, if it needs nothing but empty cells and fills them all.
fn word_of(rewrite: &Rewrite) -> Option<Vec<Symbol>> {
    let is_empty = |&set: &SymbolSet| set == SymbolSet::only(EMPTY);
    if !rewrite.pattern.iter().all(is_empty) {
        return None;
    }
    rewrite.writes.iter().copied().collect()
}

/// Every arrangement of `reach` cells beside a move, read outwards. `None` if they exceed `most`.
fn all_sides(symbol_count: Symbol, reach: usize, most: usize) -> Option<Vec<Vec<Symbol>>> {
    let mut sides = vec![Vec::new()];
    for _ in 0..reach {
        let mut longer = Vec::new();
        for side in &sides {
            let has_ended = side.last() == Some(&OUTSIDE);
            let symbols = if has_ended { 0..0 } else { 0..symbol_count };
            longer.extend(
                symbols
                    .chain([OUTSIDE])
                    .map(|next| [side, &[next][..]].concat()),
            );
        }
        if longer.len() > most {
            return None;
        }
        sides = longer;
    }
    Some(sides)
}

fn gap_side_of(side: &[Symbol]) -> GapSide {
    match side.iter().position(|&cell| cell != EMPTY) {
        Some(empty) => GapSide::Near {
            empty,
            end: side[empty],
        },
        None => GapSide::Far,
    }
}
