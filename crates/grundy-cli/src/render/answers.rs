//! Answers and moves as text.

use std::collections::HashMap;

use grundy::{Answer, Move, Outcome, Position};

use super::{Screen, boards, counted};

/// The outcome, and the value or why there is none.
pub(super) fn verdict(answer: &Answer, screen: Screen) -> String {
    let outcome = screen.paint(
        if answer.outcome == Outcome::Win {
            "1;32"
        } else {
            "1;31"
        },
        &answer.outcome.to_string(),
    );
    match (answer.value, answer.outcome) {
        (Some(value), _) => format!("{outcome} for the player to move (value {value})"),
        (None, Outcome::Win) => format!("{outcome} for the player to move (a move wins at once)"),
        (None, Outcome::Loss) => format!("{outcome} for the player to move (the game is over)"),
    }
}

/// The verdict, the board with its winning cells if it fits, and the winning moves.
pub fn answer(position: &Position, answer: &Answer, screen: Screen) -> String {
    let mut text = verdict(answer, screen) + "\n";
    if boards::fits(position, screen) && !answer.winning_moves.is_empty() {
        text += &with_winning_cells(position, &answer.winning_moves, screen);
    }
    text + &winning_moves(position, answer, screen)
}

pub(super) fn with_winning_cells(position: &Position, moves: &[Move], screen: Screen) -> String {
    let wins = |at: (usize, u64)| {
        moves
            .iter()
            .any(|m| matches!(*m, Move::Strip { part, cell, .. } if (part, cell) == at))
    };
    boards::marked(position, screen, |part, cell| {
        wins((part, cell)).then(|| screen.paint("1;32", "^"))
    })
}

pub(super) fn winning_moves(position: &Position, answer: &Answer, screen: Screen) -> String {
    let (moves, sizes) = (&answer.winning_moves, position.sizes());
    let count = counted(moves.len() as u64, "winning move");
    let mut text = match (moves.len(), answer.more_moves) {
        (0, _) => return String::new(),
        (1, true) => "the first winning move (--max-moves lists more):\n".into(),
        (_, true) => format!("the first {count} (--max-moves lists more):\n"),
        (_, false) => format!("{count}:\n"),
    };
    // A line for each strip and window, in the order of their first moves.
    let mut lines: Vec<(usize, &str, Vec<String>)> = Vec::new();
    let mut line_of = HashMap::new();
    for m in moves {
        match m {
            Move::Strip {
                part, cell, writes, ..
            } => {
                let line = *line_of.entry((part, writes)).or_insert_with(|| {
                    lines.push((*part, writes, Vec::new()));
                    lines.len() - 1
                });
                lines[line].2.push(cell.to_string());
            }
            _ => text += &format!("  {}\n", describe(&sizes, m)),
        }
    }
    for (part, writes, cells) in lines {
        let label = format!(
            "  {}{writes} at cell{}",
            strip_label(&sizes, part),
            if cells.len() > 1 { "s" } else { "" }
        );
        text += &screen.wrap(&label, cells);
    }
    text
}

/// The whole answer on one line.
pub fn answer_line(position: &Position, answer: &Answer) -> String {
    let sizes = position.sizes();
    let moves: Vec<String> = answer
        .winning_moves
        .iter()
        .map(|m| describe(&sizes, m))
        .chain(answer.more_moves.then(|| "and more".into()))
        .collect();
    let value = answer.value.map_or("-".into(), |value| value.to_string());
    format!("{:4}  value {value}  {}", answer.outcome, moves.join("; "))
        .trim_end()
        .into()
}

/// A move in `position`, such as `X at cell 3` or `heap 2: 5 -> 1 + 3`.
pub fn one_move(position: &Position, m: &Move) -> String {
    describe(&position.sizes(), m)
}

fn describe(sizes: &[u64], m: &Move) -> String {
    match m {
        Move::Strip {
            part, cell, writes, ..
        } => format!("{}{writes} at cell {cell}", strip_label(sizes, *part)),
        Move::Heap { part, leaves, .. } => {
            let left = if leaves.is_empty() {
                "0".into()
            } else {
                leaves
                    .iter()
                    .map(u64::to_string)
                    .collect::<Vec<_>>()
                    .join(" + ")
            };
            format!("heap {part}: {} -> {left}", sizes[part - 1])
        }
        other => format!("{other:?}"),
    }
}

fn strip_label(sizes: &[u64], part: usize) -> String {
    if sizes.len() > 1 {
        format!("strip {part}: ")
    } else {
        String::new()
    }
}
