//! The input and output of the online judges that set the two founding games.

use std::fmt::Write;
use std::str::FromStr;

use crate::api::Game;
use crate::base::{Error, Move, Options, Result};
use crate::base::{closest, excerpt};
use crate::engines::strips::StripSolver;
use crate::rules::State;
use crate::rules::strips::{Board, EMPTY, StripRules};
use crate::rules::strips::{StripRuleset, forbidden};

/// An online judge's problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Judge {
    /// Treblecross: `WINNING` or `LOSING`, and the winning cells.
    Uva10561,
    /// Treblecross: the winning cells, or 0.
    LightOj1229,
    /// Treblecross, with a length before each board: `S` or `N`.
    Uva11840,
    /// No More Tic-tac-toe: whether Alice, who moved first, wins.
    LightOj1401,
    /// The same, as `Possible.` or `Impossible.`
    Uva11534,
}

/// What [`Judge::answer`] returns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdicts {
    /// Exactly what the judge expects.
    pub output: String,
    /// One for each board that play could not have reached.
    pub warnings: Vec<String>,
}

const NAMES: [(&str, Judge); 5] = [
    ("uva10561", Judge::Uva10561),
    ("lightoj1229", Judge::LightOj1229),
    ("uva11840", Judge::Uva11840),
    ("lightoj1401", Judge::LightOj1401),
    ("uva11534", Judge::Uva11534),
];

impl FromStr for Judge {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (typed, names) = (
            text.to_lowercase().replace(['-', '_', ' '], ""),
            NAMES.map(|(name, _)| name),
        );
        NAMES
            .into_iter()
            .find(|(name, _)| *name == typed)
            .map(|(_, judge)| judge)
            .ok_or_else(|| {
                let guess = closest(text, names)
                    .map_or(String::new(), |name| format!("did you mean `{name}`? "));
                Error::input(format!(
                    "unknown format `{}`; {guess}the formats are {}",
                    excerpt(text),
                    names.join(", ")
                ))
            })
    }
}

impl Judge {
    /// Answers every case of `input`, or none. The judge's limits on size do not apply, and all cases share their tables.
    ///
    /// ```
    /// let verdicts = grundy::Judge::Uva10561.answer("2\n.....\nX..\n", &grundy::Options::new())?;
    /// assert_eq!(verdicts.output, "WINNING\n3\nLOSING\n\n");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn answer(self, input: &str, options: &Options) -> Result<Verdicts> {
        let game = Game::new(if matches!(self, Self::LightOj1401 | Self::Uva11534) {
            "nmttt"
        } else {
            "treblecross"
        })?;
        let Some(StripRuleset { rules, reader, .. }) = game.strip_ruleset() else {
            return Ok(Verdicts::default());
        };
        let (mut solver, mut verdicts) = (
            StripSolver::new(rules.clone(), false, options),
            Verdicts::default(),
        );
        for (number, case) in (1..).zip(cases(input, self == Self::Uva11840)?) {
            let place = |error: Error| error.at(format_args!("line {}", case.line));
            let board = reader.read(case.board).map_err(place)?;
            if let Some(len) = case.len.filter(|&len| len != board.len()) {
                return Err(place(Error::input(format!(
                    "the length given is {len}, but the board has {} cells",
                    board.len()
                ))));
            }
            solver.renew();
            let warning = self
                .answer_case(number, &board, rules, &mut solver, &mut verdicts.output)
                .map_err(place)?;
            verdicts
                .warnings
                .extend(warning.map(|warning| format!("line {}: {warning}", case.line)));
        }
        Ok(verdicts)
    }

    /// Writes one case's answer, and returns any warning.
    fn answer_case(
        self,
        number: usize,
        board: &Board,
        rules: &StripRules,
        solver: &mut StripSolver,
        out: &mut String,
    ) -> Result<Option<String>> {
        if matches!(self, Self::LightOj1401 | Self::Uva11534) {
            let (value, suspect) = solver
                .shortcut(board)?
                .map_or_else(|| solver.value(board).map(|value| (value, true)), Ok)?;
            let marks = match board.is_dense() {
                true => board
                    .cells
                    .iter()
                    .fold(0u8, |count, &cell| {
                        count.wrapping_add((cell != EMPTY).into())
                    })
                    .into(),
                false => board
                    .runs()
                    .filter(|run| run.0 != EMPTY)
                    .map(|run| run.1)
                    .sum::<u64>(),
            };
            let alice_wins = (value != 0) == marks.is_multiple_of(2);
            match self {
                Self::LightOj1401 => {
                    _ = writeln!(
                        out,
                        "Case {number}: {}",
                        if alice_wins { "Yes" } else { "No" }
                    )
                }
                _ => out.push_str(if alice_wins {
                    "Possible.\n"
                } else {
                    "Impossible.\n"
                }),
            }
            let found = suspect.then(|| forbidden(rules, board, false)).flatten();
            return Ok(found.map(|(pattern, cell)| {
                format!("play cannot reach `{pattern}` at cell {cell}; the marks stand, and bar only new ones")
            }));
        }
        let state = solver.state(board);
        if self == Self::Uva11840 {
            out.push_str(
                if state == State::Hot || state == State::Quiet && solver.value(board)? != 0 {
                    "S\n"
                } else {
                    "N\n"
                },
            );
        } else {
            let cell = |m: Move| {
                if let Move::Strip { cell, .. } = m {
                    Some(cell.to_string())
                } else {
                    None
                }
            };
            let cells = solver
                .solve(std::slice::from_ref(board), usize::MAX)?
                .winning_moves
                .into_iter()
                .filter_map(cell)
                .collect::<Vec<_>>()
                .join(" ");
            let _ = match self {
                Self::Uva10561 => writeln!(
                    out,
                    "{}\n{cells}",
                    if cells.is_empty() {
                        "LOSING"
                    } else {
                        "WINNING"
                    }
                ),
                _ => writeln!(
                    out,
                    "Case {number}: {}",
                    if cells.is_empty() { "0" } else { &cells }
                ),
            };
        }
        Ok((state == State::Over)
            .then(|| "the game is already over, so the player to move has lost".into()))
    }
}

struct Case<'a> {
    line: usize,
    board: &'a str,
    len: Option<u64>,
}

/// Splits `input` into cases. A count comes first or, `with_lengths`, a length before each board and a 0 at the end.
fn cases(input: &str, with_lengths: bool) -> Result<Vec<Case<'_>>> {
    // Old editors end a file with Ctrl-Z, or its lines with a bare carriage return.
    let input = input
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\x1a');
    let lines = (1..)
        .zip(input.split(if input.contains('\n') { '\n' } else { '\r' }))
        .map(|(line, text)| (line, text.trim()));
    let (mut cases, mut count, mut len, mut ended) = (Vec::new(), None, None, None);
    for (line, mut rest) in lines.filter(|(_, text)| !text.is_empty()) {
        let fault = |message: String| Err(Error::input(format!("line {line}: {message}")));
        if let Some(end) = ended {
            return fault(format!(
                "the 0 on line {end} ended the input, but more follows"
            ));
        }
        if rest.starts_with(|c: char| c.is_ascii_digit()) {
            let (digits, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
            let number = crate::base::parse_number(digits)
                .map_err(|error| error.at(format_args!("line {line}")))?;
            match len {
                Some((_, len)) => {
                    return fault(format!(
                        "expected a board of {len} cells, but found the number {number}"
                    ));
                }
                None if with_lengths && number == 0 && after.is_empty() => ended = Some(line),
                None if with_lengths => len = Some((line, number)),
                None if count.is_none() && cases.is_empty() => count = Some((line, number)),
                None => return fault(format!("expected a board, but found the number {number}")),
            }
            rest = after.trim_start();
        }
        if !rest.is_empty() {
            cases.push(Case {
                line,
                board: rest,
                len: len.take().map(|(_, len)| len),
            });
        }
    }
    match (count, len) {
        (Some((line, count)), _) if count != cases.len() as u64 => Err(Error::input(format!(
            "line {line}: the count is {count}, but the number of boards that follow is {}",
            cases.len()
        ))),
        (_, Some((line, len))) => Err(Error::input(format!(
            "line {line}: the length {len} has no board after it"
        ))),
        (None, _) if cases.is_empty() && ended.is_none() => Err(Error::input(
            "the input is empty; expected boards such as ..X.., one a line",
        )),
        _ => Ok(cases),
    }
}
