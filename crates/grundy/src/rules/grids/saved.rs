//! Reads a grid from a `.txt` file, as editors and spreadsheets save one: a row on each line.
//!
//! White space, commas or semicolons may stand between cells, quotes round them, and a comment
//! after `#`. A character that is a symbol of the game is always a cell.

use std::path::Path;

use super::reader::{GridReader, MAX_CELLS, Notation, too_large};
use crate::base::{Budget, Error, Result, read_text};
use crate::rules::shapes::Grid;

const ENDING: &str = ".txt";

/// The most bytes in a file: far more than the largest grid takes with any spacing.
const MAX_BYTES: u64 = 1 << 20;

const COMMENT: char = '#';

/// What a spreadsheet puts between cells.
const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// Quotes, the Ctrl-Z that ends a DOS file, a zero-width space and a byte-order mark.
const IGNORED: [char; 4] = ['"', '\x1a', '\u{200b}', '\u{feff}'];

/// A line that states something.
struct StatedLine {
    /// From 1.
    number: usize,
    /// Without anything that stands between its cells.
    text: String,
    /// Whether a blank line comes between it and the one before.
    follows_blank: bool,
}

pub(super) fn is_file_name(text: &str) -> bool {
    let start = text.len().saturating_sub(ENDING.len());
    let ending = text.get(start..).unwrap_or_default();
    start > 0 && ending.eq_ignore_ascii_case(ENDING)
}

pub(super) fn read_saved(reader: &GridReader, name: &str, budget: &Budget) -> Result<Grid> {
    let text = read_text(Path::new(name), MAX_BYTES)?;
    read_lines(reader, &text, budget).map_err(|error| error.at(name))
}

fn read_lines(reader: &GridReader, text: &str, budget: &Budget) -> Result<Grid> {
    let lines = stated_lines(reader, text)?;
    if lines.is_empty() {
        return Err(Error::input(
            "the file holds no grid; write a row on each line",
        ));
    }
    refuse_several_grids(&lines)?;
    let mut rows = Vec::new();
    let mut cell_count = 0;
    for line in &lines {
        let on_line = |error: Error| error.at(format_args!("line {}", line.number));
        if lines.len() == 1 && reader.notation(&line.text) == Notation::Numbers {
            return reader.read_numbers(&line.text).map_err(on_line);
        }
        for row in reader.rows(&line.text, budget).map_err(on_line)? {
            cell_count += row.len().max(1);
            rows.push(row);
        }
        if cell_count > MAX_CELLS {
            return Err(too_large());
        }
    }
    reader.assemble(&rows)
}

fn stated_lines(reader: &GridReader, text: &str) -> Result<Vec<StatedLine>> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut lines = Vec::new();
    let mut follows_blank = false;
    for (number, line) in (1..).zip(text.lines()) {
        let (stated, is_commented) = match line.split_once(COMMENT) {
            Some((stated, _)) if reader.symbol(COMMENT).is_none() => (stated, true),
            Some(_) | None => (line, false),
        };
        let on_line = |error: Error| error.at(format_args!("line {number}"));
        let text = cells_of(reader, stated).map_err(on_line)?;
        if is_commented && is_cut_short(reader, stated, line) {
            let message = "`#` is not a symbol of this game; if it starts a comment, that needs a \
                           word, and a space before it";
            return Err(on_line(Error::input(message)));
        }
        if text.is_empty() {
            follows_blank |= !is_commented;
            continue;
        }
        lines.push(StatedLine {
            number,
            text,
            follows_blank: std::mem::take(&mut follows_blank),
        });
    }
    Ok(lines)
}

/// Whether the `#` that follows `stated` in `line` looks like a cell, such as a wall, rather than
/// the start of a comment: it touches a cell, or no word follows it.
fn is_cut_short(reader: &GridReader, stated: &str, line: &str) -> bool {
    let comment = &line[stated.len()..];
    let is_in_word = |typed: char| typed.is_alphanumeric() && reader.symbol(typed).is_none();
    let touches_cell = stated.ends_with(|last: char| !last.is_whitespace());
    touches_cell || !comment.contains(is_in_word)
}

/// `line` without what stands between its cells.
fn cells_of(reader: &GridReader, line: &str) -> Result<String> {
    let is_cell = |typed: char| reader.symbol(typed).is_some();
    let is_delimiter = |typed: char| DELIMITERS.contains(&typed) && !is_cell(typed);
    let is_blank = |typed: char| typed.is_whitespace() || IGNORED.contains(&typed);
    let is_kept = |&typed: &char| is_cell(typed) || !is_blank(typed);
    let bare = |field: &str| -> String { field.chars().filter(is_kept).collect() };
    if reader.notation(&bare(line)) == Notation::Numbers {
        return Ok(bare(line));
    }
    let mut fields: Vec<String> = line.trim_start().split(is_delimiter).map(bare).collect();
    while fields.last().is_some_and(String::is_empty) {
        fields.pop();
    }
    if let Some(blank) = fields.iter().position(String::is_empty) {
        return Err(Error::input(format!(
            "cell {} is blank; write `{}` for an empty cell",
            blank + 1,
            reader.symbols[0]
        )));
    }
    Ok(fields.concat())
}

/// Fails if blank lines part the rows into groups. They may stand between all the rows, or none.
fn refuse_several_grids(lines: &[StatedLine]) -> Result<()> {
    let later = &lines[1..];
    if later.iter().all(|line| line.follows_blank) {
        return Ok(());
    }
    match later.iter().find(|line| line.follows_blank) {
        None => Ok(()),
        Some(line) => Err(Error::input(format!(
            "line {}: this row follows a blank line, and a file holds one grid; remove the blank \
             line, or for a sum give each grid a file",
            line.number
        ))),
    }
}
