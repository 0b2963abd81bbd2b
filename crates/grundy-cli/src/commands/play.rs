//! `grundy play`.

use std::io::{self, BufRead, IsTerminal};

use grundy::{Error, ErrorKind, Move, Position, Solver, parse_number};

use super::solve::parts;
use crate::args::{GameArgs, Work};
use crate::failure::Result;
use crate::output::{named, print};
use crate::render::{self, Screen};
use crate::session::Session;

const EXAMPLES: &str = "\
Moves:
  3       play cell 3            3 X     write X there, where there is a choice
  2:3     cell 3 of strip 2      2: 4 1  turn heap 2 into heaps of 4 and 1 (0 for nothing)
  hint, undo, quit

Examples:
  grundy play treblecross 12
  grundy play nmttt X....... --second
  grundy play nim 3 4 5";

/// Play against a perfect opponent
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// Heap sizes, or boards such as X..X or a length; several are a sum
    #[arg(required = true)]
    position: Vec<String>,

    /// Let grundy move first
    #[arg(long)]
    second: bool,

    #[command(flatten)]
    work: Work,
}

pub(crate) fn run(args: &Args) -> Result {
    let (game, session, screen) = (
        args.game.load()?,
        Session::start(&args.work),
        Screen::detect(),
    );
    let mut position = game.position(parts(&args.position))?;
    let mut solver = Solver::with_options(&game, &session.options);
    // A position that cannot be solved is refused now, not in the middle of the game.
    solver.solve(&position, 0)?;
    let how = match (game.rules(), position.sizes().len()) {
        (None, _) => "Type a heap's number and what you leave of it, as in `1: 2` or `1: 0`",
        (_, 1) => "Type a cell's number (and the mark, where there is a choice)",
        _ => "Type a strip's number and a cell, as in `1:3`",
    };
    let help = format!("{how}, or hint, undo or quit.\n");
    session.progress.clear();
    print(format!(
        "{}. {help}\n{}",
        render::plain(game.name()),
        render::board(&position, screen)
    ))?;

    let (mut history, mut users_turn) = (Vec::<Position>::new(), !args.second);
    while !position.some_moves(1).is_empty() {
        let chosen = if users_turn {
            let Some(line) = session.read(prompt)? else {
                return Ok(());
            };
            match line.to_lowercase().as_str() {
                "quit" | "q" | "exit" => return Ok(()),
                "" | "help" | "?" => Err(help.clone()),
                "hint" | "h" => Err(hint(&mut solver, &position)?),
                "undo" | "u" => {
                    Err(history
                        .pop()
                        .map_or("There is nothing to undo.\n".into(), |before| {
                            position = before;
                            render::board(&position, screen)
                        }))
                }
                _ => read_move(&position, game.rules().is_some(), &line)
                    .map_err(|error| format!("Try again: {error}.\n")),
            }
        } else {
            let Some(best) = solver.best_move(&position)? else {
                break;
            };
            Ok(best)
        };
        session.progress.clear();
        match chosen {
            Err(reply) => print(reply)?,
            Ok(m) => {
                let (player, played) = (
                    if users_turn {
                        "You play"
                    } else {
                        "grundy plays"
                    },
                    render::one_move(&position, &m),
                );
                history.extend(users_turn.then(|| position.clone()));
                (position, users_turn) = (position.play(&m)?, !users_turn);
                print(format!(
                    "{player} {played}.\n{}",
                    render::board(&position, screen)
                ))?;
            }
        }
    }
    let why = if position.is_won() {
        "That is a winning pattern"
    } else {
        "No move is left"
    };
    print(format!(
        "{why}: {}.\n",
        if users_turn { "grundy wins" } else { "you win" }
    ))
}

/// The next line, trimmed. `None` at the end of the input.
fn prompt() -> Result<Option<String>> {
    print("your move> ")?;
    let mut line = Vec::new();
    let ended = io::stdin()
        .lock()
        .read_until(b'\n', &mut line)
        .map_err(|error| named("standard input", error))?
        == 0;
    // A terminal has echoed the line's end; anything else has not.
    if ended || !io::stdin().is_terminal() {
        print("\n")?;
    }
    Ok((!ended).then(|| {
        String::from_utf8_lossy(&line)
            .trim_start_matches('\u{feff}')
            .trim()
            .to_owned()
    }))
}

fn hint(solver: &mut Solver, position: &Position) -> Result<String> {
    let winning = position
        .immediate_wins(1)
        .pop()
        .or(solver.solve(position, 1)?.winning_moves.pop());
    Ok(
        winning.map_or("Every move loses against perfect play.\n".into(), |m| {
            format!("{} wins.\n", render::one_move(position, &m))
        }),
    )
}

fn read_move(position: &Position, on_strips: bool, line: &str) -> grundy::Result<Move> {
    let fault = |message: String| Error::new(ErrorKind::Input, message);
    let count = position.sizes().len();
    let (part, rest) = match line
        .split_once(':')
        .filter(|(part, _)| part.trim().parse::<usize>().is_ok())
    {
        Some(split) => split,
        None if count == 1 => ("1", line),
        None => line.split_once(' ').ok_or_else(|| {
            fault(format!(
                "say which of the {count} parts first, as in `1: {line}`"
            ))
        })?,
    };
    let part = parse_number(part)? as usize;
    let chosen = if on_strips {
        // The mark may come before the cell or after it, with or without a space.
        let words: Vec<&str> = rest.split_whitespace().collect();
        let (cell, mark) = match words[..] {
            [word] if parse_number(word).is_ok() => (word, ""),
            [word] => (
                word.trim_matches(|c: char| !c.is_ascii_digit()),
                word.trim_matches(|c: char| c.is_ascii_digit()),
            ),
            [cell, mark] if parse_number(cell).is_ok() => (cell, mark),
            [mark, cell] => (cell, mark),
            _ => ("", ""),
        };
        let cell = parse_number(cell)
            .map_err(|_| fault("expected a cell's number, or hint, undo or quit".into()))?;
        match (mark, &position.moves_at(part, cell)?[..]) {
            ("", [only]) => only.clone(),
            ("", several) => {
                let choices = several.iter().filter_map(|m| {
                    if let Move::Strip { writes, .. } = m {
                        Some(format!("`{line} {writes}`"))
                    } else {
                        None
                    }
                });
                return Err(fault(format!(
                    "there is a choice at cell {cell}; type {}",
                    choices.collect::<Vec<_>>().join(" or ")
                )));
            }
            (_, legal) => {
                // Of the legal moves, the one that was typed, perhaps in the other letter case.
                let typed = Move::strip(part, cell, mark);
                let after = position.play(&typed)?.to_string();
                let same = |m: &&Move| {
                    position
                        .play(m)
                        .is_ok_and(|other| other.to_string() == after)
                };
                legal
                    .iter()
                    .find(|&m| *m == typed)
                    .or(legal.iter().find(same))
                    .cloned()
                    .unwrap_or(typed)
            }
        }
    } else {
        Move::heap(
            part,
            rest.split([' ', '+'])
                .filter(|word| !word.is_empty())
                .map(parse_number)
                .collect::<grundy::Result<Vec<_>>>()?,
        )
    };
    position.play(&chosen).map(|_| chosen)
}
