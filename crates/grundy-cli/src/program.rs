//! The whole program: from its arguments to its exit code.

use std::ffi::OsString;

use clap::builder::StyledStr;
use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{
    check, count, games, generate, judge, manual, pattern, play, plot, solve, survey, table,
};
use crate::failure::{Failure, INTERRUPTED, Result, SUCCESS, exit_code};
use crate::output::note;
use crate::signals::was_interrupted;
use crate::usage::show_usage;

const AFTER_HELP: &str = "\
Examples:
  grundy solve treblecross X.....X..X     who wins, and with which moves
  grundy table 0.77 100                   the values of Kayles
  grundy pattern nmttt                    a proved formula for No More Tic-tac-toe

Exit codes:
  0 answered, 1 a failed check or an I/O error, 2 bad input, 3 a limit was reached, 130 interrupted";

/// A fast, exact solver for impartial games.
#[derive(Parser)]
#[command(name = "grundy", bin_name = "grundy", version)]
#[command(after_help = AFTER_HELP, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Each command's help is the doc comment of its arguments.
#[derive(Subcommand)]
enum Command {
    Solve(solve::SolveArgs),
    Judge(judge::JudgeArgs),
    Generate(generate::GenerateArgs),
    Count(count::CountArgs),
    Table(table::TableArgs),
    Pattern(pattern::PatternArgs),
    Check(check::CheckArgs),
    Survey(survey::SurveyArgs),
    Plot(plot::PlotArgs),
    Play(play::PlayArgs),
    Games(games::GamesArgs),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

/// Runs the command with these arguments, the program's name first, and returns its exit code.
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    let args: Vec<OsString> = args.into_iter().collect();
    let cli = match Cli::try_parse_from(&args) {
        Ok(cli) => cli,
        Err(error) => {
            // Help comes as an error too, so a run that shows none is spared the rewriting.
            let command = Cli::command().mut_subcommands(with_families_in_help);
            let error = command.try_get_matches_from(&args).err().unwrap_or(error);
            return show_usage(error, Cli::command(), &args);
        }
    };
    let code = match run_command(&cli.command) {
        Ok(()) | Err(Failure::ClosedPipe) => SUCCESS,
        Err(Failure::Error(error)) => {
            note(format_args!("error: {error}"));
            exit_code(&error)
        }
    };
    // A script must stop on Ctrl-C even if the command ended by itself soon after.
    if was_interrupted() { INTERRUPTED } else { code }
}

/// In help, clap takes the `{n}` of a family for a line break. A reset of the style within it hides
/// it from clap, and shows as nothing.
fn with_families_in_help(command: clap::Command) -> clap::Command {
    let hidden = |text: &StyledStr| text.to_string().replace("{n}", "{n\x1b[0m}");
    let command = command.mut_args(|arg| match arg.get_help().map(hidden) {
        Some(help) => arg.help(help),
        None => arg,
    });
    match command.get_after_help().map(hidden) {
        Some(examples) => command.after_help(examples),
        None => command,
    }
}

fn run_command(command: &Command) -> Result {
    match command {
        Command::Solve(args) => solve::run(args),
        Command::Judge(args) => judge::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Count(args) => count::run(args),
        Command::Table(args) => table::run(args),
        Command::Pattern(args) => pattern::run(args),
        Command::Check(args) => check::run(args),
        Command::Survey(args) => survey::run(args),
        Command::Plot(args) => plot::run(args),
        Command::Play(args) => play::run(args),
        Command::Games(args) => games::run(args),
        Command::Completions(args) => manual::completions(args, Cli::command()),
        Command::Man(args) => manual::man(args, Cli::command()),
    }
}
