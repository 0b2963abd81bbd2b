//! `grundy games`.

use std::fmt::Write;

use grundy::{Game, Solver};

use crate::args::{Work, load};
use crate::failure::Result;
use crate::output::print;
use crate::render::{columns, plain};
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  grundy games
  grundy games treblecross
  grundy games my-game.toml";

const OTHERS: &str = "
Any other game is a code (0.007, 0.3F, 4!.0, 0.[3]), a set (sub:1,3,4, allbut:2,3,7, sub:squares)
or a rule file (my-game.toml). `grundy games treblecross` shows one.
";

/// List the built-in games, or show a game's rules and what follows from them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A name, a code, a set or a rule file
    game: Option<String>,

    /// Join the two ends of each strip
    #[arg(long, requires = "game")]
    ring: bool,

    #[command(flatten)]
    work: Work,
}

pub(crate) fn run(args: &Args) -> Result {
    let Some(spec) = &args.game else {
        let row = |name: &str| {
            Game::new(name).map(|game| {
                vec![
                    name.into(),
                    game.name().into(),
                    game.code().unwrap_or("a strip game").into(),
                ]
            })
        };
        return print(
            columns(
                &Game::built_in().map(row).collect::<Result<Vec<_>, _>>()?,
                "",
            ) + OTHERS,
        );
    };
    let (game, session) = (load(spec, args.ring)?, Session::start(&args.work));
    let Some(rules) = game.rules() else {
        return print(format!(
            "{}: a heap game, {}\n",
            game.name(),
            game.code().unwrap_or("")
        ));
    };
    let mut text = format!(
        "{}: a strip game{}\n\nrules\n",
        plain(game.name()),
        if args.ring { ", on a ring" } else { "" }
    );
    rules
        .trim_start_matches('\u{feff}')
        .trim()
        .lines()
        .for_each(|line| _ = writeln!(text, "{}", format!("  {}", plain(line)).trim_end()));
    let Some(derived) = Solver::with_options(&game, &session.options).derivation()? else {
        return print(
            text + "\nThe empty strip does not fall into finitely many kinds of segment, so positions are searched.\n",
        );
    };
    let pairs = |pairs: Vec<(String, String)>| {
        columns(
            &pairs
                .into_iter()
                .map(<[String; 2]>::from)
                .map(Vec::from)
                .collect::<Vec<_>>(),
            "  ",
        )
    };
    text += &format!(
        "\nkinds of segment\n{}\nmoves\n  {}\n",
        pairs(derived.kinds),
        derived.heaps.join("\n  ")
    );
    if !derived.codes.is_empty() {
        text += &format!(
            "\nthe empty strip of n cells, in octal games\n{}",
            pairs(derived.codes)
        );
    }
    session.progress.clear();
    print(text)
}
