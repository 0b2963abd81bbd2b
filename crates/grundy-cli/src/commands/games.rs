//! `grundy games`: lists the built-in games, or describes one game.

use grundy_report::games::{description, listing};

use crate::failure::Result;
use crate::flags::{GameArgs, Work, parse_setting};
use crate::output::print;
use crate::session::Session;
use crate::terminal::screen;

const EXAMPLES: &str = "\
Examples:
  grundy games
  grundy games treblecross
  grundy games my-game.toml";

/// List the built-in games, or show a game's rules and what follows from them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct GamesArgs {
    /// A name, a code, a set or a rule file
    game: Option<String>,

    /// Join the two ends of each strip
    #[arg(long, requires = "game")]
    ring: bool,

    /// Play so that whoever moves last loses
    #[arg(long, alias = "misère", requires = "game")]
    misere: bool,

    /// Give a parameter of arithmetic rules this value; it may be repeated
    #[arg(long, value_name = "NAME=N", value_parser = parse_setting, requires = "game")]
    set: Vec<(String, i64)>,

    #[command(flatten)]
    work: Work,
}

pub(crate) fn run(args: &GamesArgs) -> Result {
    let Some(spec) = args.game.clone() else {
        return print(listing()?);
    };
    let game = GameArgs {
        spec,
        ring: args.ring,
        misere: args.misere,
        set: args.set.clone(),
    }
    .load()?;
    let session = Session::start(&args.work);
    let text = description(&mut session.solver(&game), screen())?;
    session.progress.clear();
    print(text)
}
