//! `grundy solve`.

use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use grundy::{Error, ErrorKind, Solver, decode_text, parse_number};

use crate::args::{GameArgs, Work};
use crate::failure::Result;
use crate::output::{Output, json_line, named, open, print};
use crate::render::{self, Screen};
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  grundy solve treblecross X.....X..X --explain
  grundy solve nmttt 'X.{1000}O.{20}' --json
  grundy solve kayles 1e18 5 --max-moves 3
  grundy solve treblecross --batch boards.txt";

/// Say who wins a position, its value, and every winning move
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// Heap sizes, or boards such as X..X, '.{1000}X' or a length; several are a sum
    #[arg(required_unless_present = "batch")]
    position: Vec<String>,

    /// List this many winning moves at most, or `all`
    #[arg(long, value_name = "N|all", default_value = "1000", value_parser = parse_max_moves)]
    max_moves: usize,

    /// Show the segments, their values, and why a move wins
    #[arg(long, conflicts_with = "batch")]
    explain: bool,

    /// Answer one position a line from this file, or from standard input for `-`
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    batch: Option<PathBuf>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    work: Work,
}

fn parse_max_moves(text: &str) -> grundy::Result<usize> {
    if text.eq_ignore_ascii_case("all") {
        Ok(usize::MAX)
    } else {
        parse_number(text).map(|count| count.try_into().unwrap_or(usize::MAX))
    }
}

pub(crate) fn run(args: &Args) -> Result {
    let (game, session) = (args.game.load()?, Session::start(&args.work));
    let mut solver = Solver::with_options(&game, &session.options);
    if let Some(path) = &args.batch {
        return batch(args, path, &mut solver, &session);
    }
    let position = game.position(parts(&args.position))?;
    let answer = solver.solve(&position, args.max_moves)?;
    let text = match (args.json, args.explain) {
        (true, true) => {
            let mut json = serde_json::json!(answer);
            json["components"] = serde_json::json!(solver.components(&position)?);
            json_line(&json)
        }
        (true, false) => json_line(&answer),
        (false, true) => render::explanation(&mut solver, &position, &answer, Screen::detect())?,
        (false, false) => render::answer(&position, &answer, Screen::detect()),
    };
    session.progress.clear();
    print(text)
}

/// The parts of a sum. One argument may hold several, as a line of a batch does.
pub(crate) fn parts(arguments: &[String]) -> impl Iterator<Item = &str> {
    arguments.iter().flat_map(|argument| {
        argument
            .split_whitespace()
            .chain(argument.trim().is_empty().then_some(""))
    })
}

fn batch(args: &Args, path: &Path, solver: &mut Solver, session: &Session) -> Result {
    let (mut input, name) = session.read(|| open(path))?;
    if matches!(
        session
            .read(|| input.fill_buf())
            .map_err(|error| named(&name, error))?,
        [0xFF | 0xFE, ..]
    ) {
        let mut bytes = Vec::new();
        session
            .read(|| input.read_to_end(&mut bytes))
            .map_err(|error| named(&name, error))?;
        input = BufReader::new(Box::new(Cursor::new(
            decode_text(&bytes)
                .map_err(|error| error.at(&name))?
                .into_owned(),
        )));
    }
    let (mut out, mut line, mut failed) = (Output::new(None)?, Vec::new(), Vec::new());
    for number in 1.. {
        // Whoever feeds the lines may be waiting for the answers so far.
        if !input.buffer().contains(&b'\n') {
            out.flush()?;
        }
        line.clear();
        if session
            .read(|| input.read_until(b'\n', &mut line))
            .map_err(|error| named(&name, error))?
            == 0
        {
            break;
        }
        let text = String::from_utf8_lossy(&line);
        for text in text
            .trim_start_matches('\u{feff}')
            .split(['\r', '\x1a'])
            .filter(|text| !text.trim().is_empty())
        {
            let position = solver.game().position(text.split_whitespace());
            match position
                .and_then(|position| Ok((solver.solve(&position, args.max_moves)?, position)))
            {
                Ok((answer, _)) if args.json => out.write(json_line(&answer))?,
                Ok((answer, position)) => {
                    out.write(render::answer_line(&position, &answer) + "\n")?
                }
                Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::Limit) => {
                    let message = format!(
                        "line {number}: {}",
                        error.to_string().lines().next().unwrap_or("")
                    );
                    out.write(if args.json {
                        json_line(&serde_json::json!({ "error": message }))
                    } else {
                        format!("error: {message}\n")
                    })?;
                    failed.push((number, error.kind()));
                }
                Err(error) => return Err(error.into()),
            }
        }
    }
    out.finish()?;
    let Some(&(first, kind)) = failed.first() else {
        return Ok(());
    };
    let kind = if failed.iter().any(|&(_, kind)| kind == ErrorKind::Input) {
        ErrorKind::Input
    } else {
        kind
    };
    Err(Error::new(
        kind,
        format!(
            "{name}: no answer for {}, starting at line {first}",
            render::counted(failed.len() as u64, "line")
        ),
    )
    .into())
}
