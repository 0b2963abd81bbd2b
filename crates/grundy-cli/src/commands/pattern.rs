//! `grundy pattern`: finds the pattern in a game's values, and prints it as text, JSON or source.

use std::path::PathBuf;

use grundy::Pattern;
use grundy_report::emit::{self, Language};
use grundy_report::pattern;
use grundy_report::record::json_line;

use crate::failure::Result;
use crate::flags::{TabledArgs, Work};
use crate::output::{Output, note, print};
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  grundy pattern kayles
  grundy pattern kayles --misere
  grundy pattern 0.104 --limit 1e9 --certificate proof.json
  grundy pattern nmttt --of 'X.{n}O'
  grundy pattern nmttt --emit cpp
  grundy pattern treblecross --limit 200 --emit python";

/// Find the pattern in the values, and prove it for every size; in misère play, the quotient
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct PatternArgs {
    #[command(flatten)]
    game: TabledArgs,

    /// If the pattern is proved, write a certificate for `grundy check` to this file
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,

    /// Print source to paste into a solution: grundy(n) and wins(heaps) or, for strips, wins(board)
    /// and winning_cells(board). Without a period or a law it is for n up to --limit [default:
    /// 10000]. In misère play it needs a proved quotient
    #[arg(long, value_name = "LANGUAGE", ignore_case = true)]
    #[arg(conflicts_with = "json")]
    emit: Option<LanguageFlag>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    work: Work,
}

/// The values of `--emit`.
#[derive(Clone, Copy, clap::ValueEnum)]
enum LanguageFlag {
    #[value(alias = "c++")]
    Cpp,
    #[value(alias = "py")]
    Python,
    #[value(alias = "rs")]
    Rust,
}

impl From<LanguageFlag> for Language {
    fn from(flag: LanguageFlag) -> Self {
        match flag {
            LanguageFlag::Cpp => Self::Cpp,
            LanguageFlag::Python => Self::Python,
            LanguageFlag::Rust => Self::Rust,
        }
    }
}

pub(crate) fn run(args: &PatternArgs) -> Result {
    let game = args.game.load()?;
    let session = Session::start(&args.work);
    // Opened first, so that a path that cannot be written shows before the work is done.
    let certificate_file = args
        .certificate
        .as_deref()
        .map(Output::create)
        .transpose()?;
    let mut solver = session.solver(&game);
    let found = solver.pattern()?;
    session.progress.clear();
    if let Some(file) = certificate_file {
        write_certificate(file, &found)?;
    }
    if let Some(language) = args.emit {
        let source = emit::source(language.into(), &mut solver, &found, args.work.limit)?;
        session.progress.clear();
        for warning in &source.warnings {
            note(format!("warning: {warning}"));
        }
        print(source.text)
    } else if args.json {
        print(json_line(&found))
    } else {
        print(pattern::of_game(&game, &found))
    }
}

fn write_certificate(mut file: Output, found: &Pattern) -> Result {
    let Some(certificate) = found.certificate() else {
        note("warning: no pattern is proved, so no certificate was written");
        return Ok(());
    };
    file.write(certificate)?;
    file.finish()
}
