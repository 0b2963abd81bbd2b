//! The strings in a grid's rule file. A row is written as on a strip, and `/` separates rows, as in
//! `../.? -> XX/X?`.
//!
//! Rows line up at their left. One that is shorter than the others says nothing of the cells past
//! its end.

use super::written::{EntryForm, GridEntry, row_shape};
use crate::base::excerpt;
use crate::rules::rule_file::StringFault;
use crate::rules::shapes::{Hull, Shape};
use crate::rules::strips::{
    ARROWS, CHANGES_NOTHING, MAX_WIDTH, MISPLACED_END, MISPLACED_WILDCARD, RuleParser, SymbolSet,
};

/// What stands between two rows, in rules and in positions.
pub(super) const ROW_BREAK: char = '/';

pub(super) fn read_pattern(parser: &mut RuleParser, text: &str) -> Result<GridEntry, StringFault> {
    let form = if text.contains(ROW_BREAK) {
        EntryForm::Block(read_block(parser, text, 0)?)
    } else {
        EntryForm::Row(parser.pattern(text)?.trimmed())
    };
    let text = excerpt(text.trim());
    Ok(GridEntry { text, form })
}

pub(super) fn read_move(parser: &mut RuleParser, text: &str) -> Result<GridEntry, StringFault> {
    let sides = ARROWS.iter().find_map(|arrow| text.split_once(arrow));
    let form = match sides {
        Some((left, right)) if text.contains(ROW_BREAK) => {
            let right_start = text.chars().count() - right.chars().count();
            let before = read_block(parser, left, 0)?;
            let after = read_block(parser, right, right_start)?;
            let joined = join(before, &after);
            EntryForm::Block(joined.map_err(|message| StringFault::new(right_start, message))?)
        }
        Some(_) | None => EntryForm::RowMove(parser.rewrite(text)?),
    };
    let text = excerpt(text.trim());
    Ok(GridEntry { text, form })
}

/// Reads rows that have `start` characters before them in their string.
fn read_block(parser: &mut RuleParser, text: &str, start: usize) -> Result<Shape, StringFault> {
    let mut shape = Shape::new();
    let mut row_start = start;
    for (number, row_text) in (0..).zip(text.split(ROW_BREAK)) {
        let row = parser.row(row_text, row_start)?;
        if row.has_ranges() {
            let message = "a range can stand only in a move or a pattern of one row";
            return Err(StringFault::new(row_start, message));
        }
        let sets = row.shortest();
        if sets.is_empty() {
            let message = "expected at least one cell in each row";
            return Err(StringFault::new(row_start, message));
        }
        shape.extend(row_shape(number, &sets));
        if shape.len() > MAX_WIDTH {
            let message = format!("a move or a pattern may have at most {MAX_WIDTH} cells");
            return Err(StringFault::new(start, message));
        }
        row_start += row_text.chars().count() + 1;
    }
    if Hull::on_board(&shape).is_none() {
        let message = "expected at least one cell that is on the board";
        return Err(StringFault::new(start, message));
    }
    Ok(shape)
}

/// The move that turns `before` into `after`, or why there is none.
fn join(mut before: Shape, after: &Shape) -> Result<Shape, &'static str> {
    let places = |shape: &Shape| -> Vec<[i32; 2]> {
        shape.iter().map(|cell| [cell.row, cell.column]).collect()
    };
    if places(&before) != places(after) {
        return Err("the two sides of a move need the same rows, with as many cells in each");
    }
    for (old, new) in before.iter_mut().zip(after) {
        if old.matches == new.matches {
            continue;
        }
        let sides = [old.matches, new.matches];
        if sides.contains(&SymbolSet::ANY_CELL) {
            return Err(MISPLACED_WILDCARD);
        }
        if sides.contains(&SymbolSet::END) {
            return Err(MISPLACED_END);
        }
        old.writes = Some(new.matches.lowest());
    }
    if before.iter().all(|cell| cell.writes.is_none()) {
        return Err(CHANGES_NOTHING);
    }
    Ok(before)
}
