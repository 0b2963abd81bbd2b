//! `wins(board)` and `winning_cells(board)` for any game that falls into segments.

use grundy::blueprint::{CellSets, FrameKind, PieceBoards, PieceMove};

use super::phrases::{INDENT, inline};
use super::readings::ReadingWriter;
use super::sums::reads;
use super::syntax::Syntax;
use super::template::Filling;

pub(super) fn functions(
    syntax: &dyn Syntax,
    boards: &PieceBoards,
    readings: &mut ReadingWriter,
) -> String {
    let phrases = syntax.phrases();
    let case_of = |frame: &FrameKind| {
        let ends: String = frame
            .ends
            .iter()
            .map(|&stands| if stands { '1' } else { '0' })
            .collect();
        let condition = format!(
            "ends == \"{ends}\" {} symbol == {}",
            phrases.and, frame.symbol
        );
        let value = Filling::default().text("value", readings.expression(frame.reading));
        (condition, value.phrase(phrases.some))
    };
    let cases: Vec<_> = boards.frames.iter().map(case_of).collect();
    let branches = phrases.branches(&cases, phrases.none);
    let patterns = |patterns: &[CellSets]| {
        let row_of =
            |pattern: &CellSets| (inline(phrases.list, &pattern.sets), pattern.text.clone());
        commented_list(syntax, patterns.iter().map(row_of).collect())
    };
    let moves = boards.moves.iter().map(|each| move_row(syntax, each));
    let symbols = boards
        .symbols
        .iter()
        .map(|symbol| syntax.literal(&symbol.to_string()));
    Filling::default()
        .text("symbols", inline(phrases.list, symbols))
        .text("end", 1u64 << boards.symbols.len())
        .text("radius", boards.radius)
        .text("moves", commented_list(syntax, moves.collect()))
        .text("forbidden", patterns(&boards.forbidden))
        .text("winning", patterns(&boards.winning))
        .text("bad", patterns(&boards.bad))
        .text("left_parts", patterns(&boards.left_parts))
        .text("right_parts", patterns(&boards.right_parts))
        .parameter("ends", !cases.is_empty())
        .parameter("symbol", !cases.is_empty())
        .parameter("n", reads(&branches, "n"))
        .text("branches", branches)
        .lines(phrases.pieces)
}

/// A move as a record, and as text.
fn move_row(syntax: &dyn Syntax, each: &PieceMove) -> (String, String) {
    let phrases = syntax.phrases();
    let fields = [
        inline(phrases.list, &each.needs.sets),
        inline(phrases.list, &each.writes.sets),
        each.changed.start.to_string(),
        (each.changed.end - 1).to_string(),
    ];
    let text = format!("{} -> {}", each.needs.text, each.writes.text);
    (inline(phrases.record, fields), text)
}

/// A list with a line for each of `rows`: an item, and its text in a comment.
fn commented_list(syntax: &dyn Syntax, rows: Vec<(String, String)>) -> String {
    let [open, close] = syntax.phrases().list;
    let mut lines = String::new();
    for (item, text) in &rows {
        let comment = syntax.comment();
        lines += &format!("\n{INDENT}{item},  {comment} {}", syntax.literal(text));
    }
    let end = if rows.is_empty() { "" } else { "\n" };
    format!("{open}{lines}{end}{close}")
}
