//! Rules and positions on grids that can be played, but are probably not what their author meant.

use super::ruleset::{GridRules, GridRuleset};
use super::written::{EntryForm, GridEntry, WrittenRules, is_impossible};
use crate::rules::doubt::{Doubt, PatternList};
use crate::rules::shapes::{Grid, Shape, ShapeCell};
use crate::rules::strips::{EMPTY, SymbolSet, SymbolUsage};

/// Winning patterns are compared with forbidden ones only if their cells make at most this many
/// pairs, since a pair of shapes takes steps for each of those.
const MOST_PAIRS_COMPARED: usize = 100_000;

/// A warning for each likely slip in `rules`. `states_empty` is whether their file has that key.
pub(super) fn doubts(rules: &WrittenRules, states_empty: bool) -> Vec<Doubt> {
    let mut doubts = symbol_usage(rules).doubts(states_empty);
    doubts.extend(forbidden_win(rules));
    doubts.extend(impossible_entry(rules));
    doubts
}

fn symbol_usage(rules: &WrittenRules) -> SymbolUsage<'_> {
    let mut usage = SymbolUsage::new(&rules.symbols, "a cell off the grid");
    for cell in rules.moves.iter().flat_map(sample_cells) {
        usage.note_move(cell.matches, cell.writes);
    }
    let lists = [
        (PatternList::FORBID, &rules.forbid),
        (PatternList::WIN, &rules.win),
        (PatternList::DEAD, &rules.dead),
    ];
    for (list, entries) in lists {
        for entry in entries {
            for cell in sample_cells(entry) {
                usage.note_pattern(cell.matches, list, || entry.text.clone());
            }
        }
    }
    usage
}

/// The cells of enough spellings of `entry` for each of its symbols to show.
fn sample_cells(entry: &GridEntry) -> impl Iterator<Item = ShapeCell> {
    let shortest = entry.shortest();
    let on_board = shortest
        .iter()
        .filter(|cell| cell.matches != SymbolSet::END);
    let spellings = entry.spellings(on_board.count() + 1);
    spellings.into_iter().flatten().flatten()
}

/// The doubt about the first winning pattern that no legal move can make.
fn forbidden_win(rules: &WrittenRules) -> Option<Doubt> {
    let cells = |entries: &[GridEntry]| entries.iter().map(|entry| entry.shortest().len()).sum();
    if usize::saturating_mul(cells(&rules.win), cells(&rules.forbid)) > MOST_PAIRS_COMPARED {
        return None;
    }
    let mut fixed_wins = rules.win.iter().filter(|win| !win.has_ranges());
    fixed_wins.find_map(|win| {
        let whole = win.shortest();
        let is_part = |forbidden: &&GridEntry| {
            let images = rules.orientations.images(&forbidden.shortest());
            images.iter().any(|part| implies(&whole, part))
        };
        let forbidden = rules.forbid.iter().find(is_part)?;
        Some(Doubt::of_forbidden_win(&win.text, &forbidden.text))
    })
}

/// Whether any cells that match `whole` hold a match of `part`.
fn implies(whole: &Shape, part: &Shape) -> bool {
    whole.iter().any(|origin| {
        let is_implied = |wide: &ShapeCell| {
            let place = [origin.row + wide.row, origin.column + wide.column];
            // The cells come row by row.
            let found = whole.binary_search_by_key(&place, |cell| [cell.row, cell.column]);
            found.is_ok_and(|index| whole[index].matches.is_within(wide.matches))
        };
        part.iter().all(is_implied)
    })
}

/// The doubt about the first move or pattern that no grid can match.
fn impossible_entry(rules: &WrittenRules) -> Option<Doubt> {
    let lists = [
        ("moves", &rules.moves),
        (PatternList::FORBID.key, &rules.forbid),
        (PatternList::WIN.key, &rules.win),
        (PatternList::DEAD.key, &rules.dead),
    ];
    lists.into_iter().find_map(|(key, entries)| {
        let entry = entries.iter().find(|entry| match &entry.form {
            EntryForm::Block(shape) => is_impossible(shape),
            EntryForm::Row(_) | EntryForm::RowMove(_) => false,
        })?;
        let message = format!(
            "\"{}\" matches nowhere, as a grid is a rectangle: each `|` needs a row or a column \
             with no cell of the board",
            entry.text
        );
        Some(Doubt::new(key, &entry.text, message))
    })
}

impl GridRuleset {
    /// A warning if `grids` are all empty, and every move needs a cell that is not. Whoever asks
    /// about Clobber on `4x5` probably expects it to be full of stones.
    pub fn bare_warning(&self, grids: &[Grid]) -> Option<String> {
        let GridRules::Written(rules) = &self.rules else {
            return None;
        };
        let mut cells = grids.iter().flat_map(|grid| &grid.cells).peekable();
        if cells.peek().is_none() || cells.any(|&cell| cell != EMPTY) {
            return None;
        }
        let blank = SymbolSet::only(EMPTY) | SymbolSet::END;
        let fits_empty_cells = |entry: &GridEntry| {
            let shape = entry.shortest();
            shape.iter().all(|cell| cell.matches.meets(blank))
        };
        if rules.moves.iter().any(fits_empty_cells) {
            return None;
        }
        Some(format!(
            "an empty grid has no moves, as every move needs a symbol other than `{}`; write out \
             the grid's rows, with `/` between them",
            self.letter(EMPTY)
        ))
    }
}
