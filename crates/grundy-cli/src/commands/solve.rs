//! `grundy solve`: says who wins a position, and how.

use std::path::PathBuf;

use grundy::{Position, Solver, parse_number};
use grundy_report::batch::ReplyFormat;
use grundy_report::record::json_line;
use grundy_report::{answer, explanation};

use super::batch::{Batch, Question};
use crate::failure::Result;
use crate::flags::{GameArgs, Work, parts};
use crate::output::print;
use crate::session::Session;
use crate::terminal::screen;

/// The winning moves that are listed unless the user says otherwise.
const DEFAULT_MAX_MOVES: usize = 1000;

const EXAMPLES: &str = "\
Examples:
  grundy solve treblecross X.....X..X --explain
  grundy solve nmttt 'X.{1000}O.{20}' --json
  grundy solve kayles 1e18 5 --max-moves 3
  grundy solve kayles 1e18 --count
  grundy solve nim 1 1 5 --misere
  grundy solve wythoff 10,14
  grundy solve cram 4x5
  grundy solve node-kayles petersen:5,2
  grundy solve 'rule:n - d for d in divisors(n) if d < n' 360
  grundy solve treblecross --batch boards.txt";

/// Say who wins a position, its value, and every winning move
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct SolveArgs {
    #[command(flatten)]
    game: GameArgs,

    /// Heaps such as 3 4 5 or '[3, 4, 5]', numbers such as 3,5, strips such as X..X, '.{1000}X'
    /// or a length, grids such as 4x5, X../... or board.txt, or graphs such as cycle:7 or
    /// edges.txt; several are a sum
    #[arg(required_unless_present = "batch", allow_negative_numbers = true)]
    position: Vec<String>,

    /// List this many winning moves at most, or `all` [default: 1000, but in text none with
    /// --count]
    #[arg(long, value_name = "N|all", value_parser = parse_max_moves)]
    max_moves: Option<usize>,

    /// Count all the winning moves, without listing them
    #[arg(long, conflicts_with = "conjecture")]
    count: bool,

    /// Show the independent parts, their values, and why a move wins
    #[arg(long, conflicts_with = "batch")]
    explain: bool,

    /// Answer one position a line from this file, or from standard input for `-`
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    batch: Option<PathBuf>,

    /// Past the limits, answer heaps, numbers and empty strips from a conjectured period or law
    #[arg(long)]
    conjecture: bool,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    work: Work,
}

impl SolveArgs {
    fn question(&self) -> Question {
        let count_stands_alone = self.count && !self.json && !self.explain;
        let default = if count_stands_alone {
            0
        } else {
            DEFAULT_MAX_MOVES
        };
        Question {
            max_moves: self.max_moves.unwrap_or(default),
            counts_moves: self.count,
        }
    }
}

fn parse_max_moves(text: &str) -> grundy::Result<usize> {
    if text.eq_ignore_ascii_case("all") {
        return Ok(usize::MAX);
    }
    Ok(usize::try_from(parse_number(text)?).unwrap_or(usize::MAX))
}

pub(crate) fn run(args: &SolveArgs) -> Result {
    let game = args.game.load()?;
    let mut session = Session::start(&args.work);
    session.options = session.options.clone().conjecture(args.conjecture);
    let mut solver = session.solver(&game);
    if let Some(path) = &args.batch {
        let format = if args.json {
            ReplyFormat::Json
        } else {
            ReplyFormat::Text
        };
        return Batch::start(&session, solver, args.question(), format)?.run(path);
    }
    let position = solver.position(parts(&args.position))?;
    let text = report(args, &mut solver, &position)?;
    session.progress.clear();
    print(text)
}

/// Solves `position`, and reports on it as the flags ask.
fn report(args: &SolveArgs, solver: &mut Solver, position: &Position) -> grundy::Result<String> {
    let solved = args.question().put(solver, position)?;
    if args.explain && args.json {
        explanation::json(solver, position, &solved)
    } else if args.explain {
        explanation::text(solver, position, &solved, screen())
    } else if args.json {
        Ok(json_line(&solved))
    } else {
        Ok(answer::in_full(position, &solved, screen()))
    }
}
