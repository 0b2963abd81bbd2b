//! `grundy play`: carries a match's lines between the terminal and `grundy_report::play`.

use std::io::{self, IsTerminal};
use std::path::Path;

use grundy::{Error, ErrorKind};
use grundy_report::play::{Match, PROMPT, Player, Reply};

use crate::failure::Result;
use crate::flags::{GameArgs, Work, parts};
use crate::input::{BYTE_ORDER_MARK, Input, Line};
use crate::output::print;
use crate::session::Session;
use crate::terminal::screen;

/// The longest line that is read as a move. It has room to list over 100,000 heaps.
const MOST_MOVE_BYTES: u64 = 1 << 20;

const EXAMPLES: &str = "\
Moves:
  3       play cell 3            3 X     write X there, where there is a choice
  2:3     cell 3 of strip 2      2: 4 1  turn heap 2 into heaps of 4 and 1 (0 for nothing)
  1: 2,4  turn part 1 into 2,4   win     make the move WIN of an arithmetic rule
  2,3     row 2, column 3        2,3 2,4 the move on a grid that changes both
  a       vertex a of a graph    a b     the edge between a and b
  take 2 from 1                  take 2 tokens from heap 1
  heap 1: 5 -> 0                 any move, just as it is printed
  moves, rules, hint, undo, quit

Examples:
  grundy play treblecross 12
  grundy play nmttt X....... --second
  grundy play chomp 4x7
  grundy play nim 3 4 5
  grundy play nim 1 3 5 7 --misere";

/// Play against a perfect opponent
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct PlayArgs {
    #[command(flatten)]
    game: GameArgs,

    /// Heap sizes, numbers such as 3,5, strips such as X..X or a length, grids such as 4x5, or
    /// graphs such as cycle:7; several are a sum
    #[arg(required = true, allow_negative_numbers = true)]
    position: Vec<String>,

    /// Let grundy move first
    #[arg(long)]
    second: bool,

    #[command(flatten)]
    work: Work,
}

pub(crate) fn run(args: &PlayArgs) -> Result {
    let game = args.game.load()?;
    let session = Session::start(&args.work);
    let mut solver = session.solver(&game);
    let position = solver.position(parts(&args.position))?;
    let first = if args.second {
        Player::Grundy
    } else {
        Player::User
    };
    let mut contest = Match::new(solver, position, first, screen())?;
    let say = |text: String| {
        session.progress.clear();
        print(text)
    };

    let mut keyboard = Keyboard::default();
    say(contest.opening())?;
    while let Some(player) = contest.player_to_move() {
        match player {
            Player::User => {
                let Some(line) = session.read(|| keyboard.prompt())? else {
                    return Ok(());
                };
                match contest.reply_to(&line)? {
                    Reply::Say(text) => say(text)?,
                    Reply::Quit => return Ok(()),
                }
            }
            Player::Grundy => match contest.move_perfectly()? {
                Some(text) => say(text)?,
                None => break,
            },
        }
    }
    say(contest.ending())
}

/// Standard input. It is opened at the first prompt, since opening it waits for the user.
#[derive(Default)]
struct Keyboard {
    input: Option<Input>,
}

impl Keyboard {
    /// Asks for a line, and returns it trimmed. `None` at the end of the input.
    fn prompt(&mut self) -> Result<Option<String>> {
        print(PROMPT)?;
        let typed = self.read_line();
        // A terminal has echoed the end of a whole line; anything else has not.
        let is_echoed = matches!(typed, Ok(Some(_))) && io::stdin().is_terminal();
        if !is_echoed {
            print("\n")?;
        }
        typed
    }

    fn read_line(&mut self) -> Result<Option<String>> {
        let input = match &mut self.input {
            Some(input) => input,
            None => self.input.insert(Input::open(Path::new("-"))?),
        };
        let mut bytes = Vec::new();
        match input.read_line(&mut bytes, MOST_MOVE_BYTES)? {
            Line::Whole => {
                let line = String::from_utf8_lossy(&bytes);
                let text = line.trim_start_matches(BYTE_ORDER_MARK).trim();
                Ok(Some(text.to_owned()))
            }
            Line::TooLong => {
                let limit = MOST_MOVE_BYTES >> 20;
                let message = format!("the move is longer than the limit of {limit} MiB");
                let error = Error::new(ErrorKind::Limit, message);
                Err(input.on_this_line(error).into())
            }
            Line::EndOfInput => Ok(None),
        }
    }
}
