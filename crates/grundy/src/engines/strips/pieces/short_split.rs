//! Splits a short strip as [`split`](super::split) does, but all its cells at once.
//!
//! A set of cells, or of places where a pattern may start, is a word with a bit for each. So a test
//! of a pattern's cell takes a few instructions for the whole strip. Cutting is most of the cost of
//! a search, and nearly all the pieces that one meets are short.

use std::ops::Range;

use super::reach::PaddedCells;
use crate::base::ToUsize;
use crate::rules::strips::{CellGuard, QuietRules, Rewrite, StripRules, Symbol, SymbolSet};

/// A bit for each of some cells or places, the first cell lowest.
type Cells = u64;

const WIDTH: usize = 64;

/// With fewer cells than this there is little to do at once.
const MIN_BODY: usize = 4;

/// Holds the room to work in.
#[derive(Default)]
pub(super) struct ShortSplitter {
    holders: Holders,
    /// For each rewrite, the places where it may ever be played.
    possible: Vec<Cells>,
    /// For each cell of the pattern at hand, the places at which it or an earlier one decides.
    deciding: Vec<Cells>,
}

/// The cells that may ever hold each symbol.
struct Holders {
    /// By symbol. Those that are not `present` have no cells.
    by_symbol: [Cells; WIDTH],
    present: SymbolSet,
    /// The cells that may hold more than one symbol.
    live: Cells,
}

impl Default for Holders {
    fn default() -> Self {
        Self {
            by_symbol: [0; WIDTH],
            present: SymbolSet::NONE,
            live: 0,
        }
    }
}

impl Holders {
    /// Lets each cell hold only what it has in `cells`.
    fn reset(&mut self, cells: &[Symbol]) {
        *self = Self::default();
        for (cell, &symbol) in cells.iter().enumerate() {
            self.by_symbol[usize::from(symbol)] |= 1 << cell;
            self.present |= SymbolSet::only(symbol);
        }
    }

    /// Lets `cells` hold `symbol` too. Returns whether that is new to any of them.
    #[inline]
    fn add(&mut self, symbol: Symbol, cells: Cells) -> bool {
        let known = &mut self.by_symbol[usize::from(symbol)];
        let new = cells & !*known;
        *known |= new;
        self.live |= new;
        self.present |= SymbolSet::only(symbol);
        new != 0
    }

    /// The holders of each symbol of `set` that is present.
    #[inline]
    fn each(&self, mut set: SymbolSet) -> impl Iterator<Item = Cells> {
        set &= self.present;
        std::iter::from_fn(move || {
            let symbol = (set != SymbolSet::NONE).then(|| set.lowest())?;
            set = set.without(SymbolSet::only(symbol));
            Some(self.by_symbol[usize::from(symbol)])
        })
    }

    /// The cells that may hold some symbol of `set`.
    #[inline(always)]
    fn may_hold(&self, set: SymbolSet) -> Cells {
        if set.is_single() {
            return self.by_symbol[usize::from(set.lowest())];
        }
        self.each(set).fold(0, |all, cells| all | cells)
    }

    /// The cells that may hold some symbol outside `set`. Bits past the last cell mean nothing.
    #[inline(always)]
    fn may_miss(&self, set: SymbolSet) -> Cells {
        if set.is_single() {
            return self.live | !self.may_hold(set);
        }
        self.may_hold(SymbolSet::ALL.without(set))
    }
}

impl ShortSplitter {
    /// Whether [`Self::split`] can take these cells.
    pub fn suits(padded: &PaddedCells) -> bool {
        let is_plain = !padded.topology.is_ring() && padded.middles.is_empty();
        is_plain && padded.cells.len() < WIDTH && padded.body.len() >= MIN_BODY
    }

    /// The independent stretches that have a live cell, from left to right.
    pub fn split(
        &mut self,
        rules: &StripRules,
        quiet: &QuietRules,
        padded: &PaddedCells,
    ) -> Vec<Range<usize>> {
        self.holders.reset(padded.cells);
        let of_each_symbol = self.holders.each(SymbolSet::ALL);
        let runs = of_each_symbol.fold(0, |runs, cells| runs | cells & cells >> 1);
        self.spread(rules, quiet, &padded.body);
        let live = self.holders.live;

        // The cells that are tied to the next one. A run of live cells is kept whole.
        let mut tied = runs & live & live >> 1;
        for (index, rewrite) in rules.rewrites.iter().enumerate() {
            tied |= self.ties(&rewrite.pattern, self.possible[index]);
        }
        for pattern in &quiet.bad {
            let places = span(padded.body.start + 1 - pattern.len()..padded.body.end);
            tied |= self.ties(pattern, self.may_match(pattern, places));
        }
        stretches(live, tied)
    }

    /// Adds what each possible move writes, until no cell gains a symbol.
    fn spread(&mut self, rules: &StripRules, quiet: &QuietRules, body: &Range<usize>) {
        self.possible.clear();
        self.possible.resize(rules.rewrites.len(), 0);
        let mut has_grown = true;
        while has_grown {
            has_grown = false;
            for (index, rewrite) in rules.rewrites.iter().enumerate() {
                let untried = fitting_places(rewrite, body) & !self.possible[index];
                let matching = self.may_match(&rewrite.pattern, untried);
                let found = self.unbarred(&quiet.guards[index], matching);
                if found == 0 {
                    continue;
                }
                self.possible[index] |= found;
                for (offset, written) in rewrite.writes.iter().enumerate() {
                    if let Some(symbol) = *written {
                        has_grown |= self.holders.add(symbol, found << offset);
                    }
                }
            }
        }
    }

    /// Those of `places` at which `pattern` may come to stand.
    #[inline]
    fn may_match(&self, pattern: &[SymbolSet], mut places: Cells) -> Cells {
        for (offset, &set) in pattern.iter().enumerate() {
            if places == 0 {
                break;
            }
            places &= self.holders.may_hold(set) >> offset;
        }
        places
    }

    /// Those of `places` at which none of `guards` is certain to hold.
    #[inline]
    fn unbarred(&self, guards: &[CellGuard], mut places: Cells) -> Cells {
        for guard in guards {
            let mut barred = places;
            for test in guard {
                if barred == 0 {
                    break;
                }
                // A tested cell may lie to the left of the place, so the bits go round.
                barred &= !self
                    .holders
                    .may_miss(test.set)
                    .rotate_right(test.cell(WIDTH) as u32);
            }
            places &= !barred;
        }
        places
    }

    /// The cells that `pattern` ties to the next one, at `places`: those from the first cell that
    /// decides whether it stands there up to the last.
    #[inline]
    fn ties(&mut self, pattern: &[SymbolSet], places: Cells) -> Cells {
        if places == 0 {
            return 0;
        }
        self.deciding.clear();
        let mut so_far = 0;
        for (offset, &set) in pattern.iter().enumerate() {
            so_far |= places & self.holders.may_miss(set) >> offset;
            self.deciding.push(so_far);
        }
        let mut tied = 0;
        let mut further_on = 0;
        for (offset, &set) in pattern.iter().enumerate().rev() {
            tied |= (self.deciding[offset] & further_on) << offset;
            further_on |= self.holders.may_miss(set) >> offset;
        }
        tied
    }
}

/// The places at which `rewrite` would change only cells of `body`.
fn fitting_places(rewrite: &Rewrite, body: &Range<usize>) -> Cells {
    if rewrite.changed.len() > body.len() {
        return 0;
    }
    span(body.start - rewrite.changed.start..body.end - rewrite.changed.end + 1)
}

fn span(cells: Range<usize>) -> Cells {
    (1 << cells.end) - (1 << cells.start)
}

/// The stretches that start at a live cell, and go on while each cell is tied to the next.
fn stretches(mut live: Cells, tied: Cells) -> Vec<Range<usize>> {
    let mut stretches = Vec::new();
    while live != 0 {
        let start = live.trailing_zeros().to_usize();
        let end = start + (tied >> start).trailing_ones().to_usize() + 1;
        stretches.push(start..end);
        live &= !span(start..end);
    }
    stretches
}

#[cfg(test)]
mod tests {
    use super::super::reach::PaddedCells;
    use super::super::split::Splitter;
    use super::{ShortSplitter, WIDTH};
    use crate::base::Budget;
    use crate::rules::strips::{OUTSIDE, RuleFile, Symbol, Topology};

    fn random_rule_file(rng: &mut fastrand::Rng) -> String {
        let mut cells = |len: usize, from: &str| -> String {
            (0..len)
                .filter_map(|_| rng.choice(from.chars().collect::<Vec<_>>()))
                .collect()
        };
        let lens = cells(4, "1112235").into_bytes();
        let len = |index: usize| usize::from(lens[index] - b'0');
        let first = format!("{} -> {}", cells(len(0), "..X"), cells(len(0), ".XO"));
        let second = format!("?{} -> ?{}", cells(len(1), ".XO"), cells(len(1), "XO"));
        let forbid = cells(1, "|XO") + &cells(len(2), "XO.?");
        let win = cells(len(3) + 1, "XXO?");
        format!("moves = ['{first}', '{second}']\nforbid = ['{forbid}']\nwin = ['{win}']")
    }

    #[test]
    fn it_cuts_where_the_general_splitter_does() {
        let mut rng = fastrand::Rng::with_seed(5);
        let mut short = ShortSplitter::default();
        let mut general = Splitter::default();
        let budget = Budget::default();
        let mut cuts = 0;
        for _ in 0..1000 {
            let text = random_rule_file(&mut rng);
            let Ok(RuleFile { ruleset, .. }) = RuleFile::parse(&text) else {
                continue;
            };
            let rules = ruleset.rules;
            let Some(quiet) = &rules.quiet else {
                continue;
            };
            for _ in 0..30 {
                let len = rng.usize(2 * quiet.radius + 2..WIDTH);
                let symbol = |_| {
                    rng.usize(..2 * rules.symbols.len())
                        .saturating_sub(rules.symbols.len())
                };
                let mut cells: Vec<Symbol> = (0..len).map(symbol).map(|s| s as Symbol).collect();
                cells[..rng.usize(..=quiet.radius)].fill(OUTSIDE);
                cells[len - 1 - rng.usize(..=quiet.radius)..].fill(OUTSIDE);
                let padded = PaddedCells {
                    cells: &cells,
                    body: quiet.radius..len - quiet.radius - 1,
                    topology: Topology::Line,
                    middles: &[],
                };
                let found = short.split(&rules, quiet, &padded);
                cuts += found.len().saturating_sub(1);
                let expected = general.split(&rules, quiet, &padded, &budget).unwrap();
                assert_eq!(Some(found), expected, "{text}\n{cells:?}");
            }
        }
        assert!(cuts > 5000, "{cuts}");
    }
}
