//! `solve --explain`: why a position is won or lost.

use grundy::{Answer, Component, Move, Nimber, Position, Solver};

use super::answers::{one_move, verdict, winning_moves, with_winning_cells};
use super::{Screen, boards, columns};

/// The most segments that get a row of their own.
const MOST_ROWS: usize = 26;

/// The position's independent parts, their values and their xor, and the same after a winning move.
pub fn explanation(
    solver: &mut Solver,
    position: &Position,
    answer: &Answer,
    screen: Screen,
) -> grundy::Result<String> {
    let mut text = verdict(answer, screen) + "\n\n";
    let Some(components) = solver.components(position)? else {
        let wins = position.immediate_wins(1000);
        text += &with_winning_cells(position, &wins, screen);
        text += &match wins.first() {
            Some(m) => format!(
                "\nA win is one move away: {} makes a winning pattern, so no values are needed.\n",
                one_move(position, m)
            ),
            None => {
                "\nA winning pattern is on the board: the last player to move has won.\n".into()
            }
        };
        return Ok(text + &winning_moves(position, answer, screen));
    };
    text += &breakdown(position, &components, screen);
    let Some(m) = solver.solve(position, 1)?.winning_moves.pop() else {
        return Ok(text
            + match components.is_empty() {
                true => "\nNo move is left, or none that does not let the opponent win at once.\n",
                false => {
                    "\nThe xor is 0. Every move changes it, and the opponent can always bring it back to 0.\n"
                }
            });
    };
    let after = position.play(&m)?;
    let verb = if matches!(m, Move::Heap { .. }) {
        "the move"
    } else {
        "playing"
    };
    text += &format!(
        "\nThe xor is not 0, so some move makes it 0. After {verb} {}:\n\n",
        one_move(position, &m)
    );
    text += &breakdown(
        &after,
        &solver.components(&after)?.unwrap_or_default(),
        screen,
    );
    Ok(text + "\n" + &winning_moves(position, answer, screen))
}

fn letter(index: usize) -> char {
    char::from(b'a' + (index % 26) as u8)
}

/// The board with its segments marked, and the sum of their values.
fn breakdown(position: &Position, components: &[Component], screen: Screen) -> String {
    let (sizes, on_strips) = (position.sizes(), boards::is_strips(position));
    let mut text = String::new();
    if on_strips {
        let dead = std::cell::Cell::new(false);
        text += &boards::marked(position, screen, |part, cell| {
            let holds = |c: &Component| {
                c.part == part && (cell + sizes[part - 1] - c.cell) % sizes[part - 1] < c.len
            };
            let index = components.iter().position(holds);
            dead.set(dead.get() || index.is_none());
            Some(index.map_or(screen.paint("2", "-"), |index| {
                screen.paint(["36", "33"][index % 2], &letter(index).to_string())
            }))
        });
        text += if dead.get() {
            "  (- is dead: taken, or never worth playing)\n\n"
        } else {
            "\n"
        };
    }
    let xor = |components: &[Component]| {
        components
            .iter()
            .fold(Nimber(0), |sum, component| sum ^ component.value)
    };
    let bits = components
        .iter()
        .map(|component| component.value.0.max(1).ilog2() as usize + 1)
        .max()
        .unwrap_or(1);
    let row = |name: String, what: String, value: Nimber| {
        vec![
            name,
            what,
            value.to_string(),
            format!("{:0bits$b}", value.0),
        ]
    };
    let header = if on_strips {
        ["segment", "cells", "value", "binary"]
    } else {
        ["heap", "size", "value", "binary"]
    };
    let mut rows = vec![header.map(String::from).to_vec()];
    let (shown, others) = components.split_at(components.len().min(MOST_ROWS));
    for (
        index,
        &Component {
            part,
            cell,
            len,
            value,
            ..
        },
    ) in shown.iter().enumerate()
    {
        rows.push(if on_strips {
            let strip = if sizes.len() > 1 {
                format!("strip {part}, ")
            } else {
                String::new()
            };
            let last = if len > 1 {
                format!("-{}", (cell + len - 2) % sizes[part - 1] + 1)
            } else {
                String::new()
            };
            row(letter(index).into(), format!("{strip}{cell}{last}"), value)
        } else {
            row(part.to_string(), len.to_string(), value)
        });
    }
    rows.extend(
        (!others.is_empty())
            .then(|| row(format!("{} more", others.len()), String::new(), xor(others))),
    );
    rows.push(row("xor".into(), String::new(), xor(components)));
    text + &columns(&rows, "  ")
}
