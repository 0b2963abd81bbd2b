//! What is said in place of a command: a mistake in its arguments, the help or the version.

use std::ffi::OsString;

use clap::Command;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use grundy::{Game, PlayedOn, printable};

use crate::failure::{BAD_INPUT, SUCCESS};
use crate::output::note;

/// The commands that take a position.
const TAKE_BOARDS: [&str; 2] = ["solve", "play"];

/// Prints what clap has to say of the `args` of `command`, and returns the exit code.
pub(crate) fn show_usage(mut error: clap::Error, command: Command, args: &[OsString]) -> u8 {
    if !error.use_stderr() {
        let _ = error.print();
        return SUCCESS;
    }
    if error.kind() == ErrorKind::UnknownArgument {
        reword_dash_tip(&mut error, dash_tip(command, args));
    }
    print_mistake(&error);
    BAD_INPUT
}

/// clap quotes arguments as they are. If that is unfit for a terminal, its message is shown as the
/// library would show it, without colour.
fn print_mistake(error: &clap::Error) {
    let plain = error.render().to_string();
    let fit = grundy::Error::new(grundy::ErrorKind::Input, &plain).to_string();
    // The plain text has lost any escape sequences, so those are looked for in what it quotes.
    let quotes_escapes = error.context().any(|(_, quoted)| match quoted {
        ContextValue::String(text) => printable(text) != text.as_str(),
        _ => false,
    });
    if fit == plain && !quotes_escapes {
        let _ = error.print();
    } else {
        note(fit);
    }
}

/// clap offers `--` for anything that it takes for an unknown flag, and quotes only the first two
/// characters of a board. This puts `tip` in place of that offer.
fn reword_dash_tip(error: &mut clap::Error, tip: Option<String>) {
    let mut tips = match error.remove(ContextKind::Suggested) {
        Some(ContextValue::StyledStrs(tips)) => tips,
        _ => Vec::new(),
    };
    tips.retain(|tip| !tip.to_string().contains("as a value"));
    tips.extend(tip.map(Into::into));
    if !tips.is_empty() {
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(tips));
    }
}

/// How to pass a board that starts with `-`, if `args` hold one of the game that they name.
fn dash_tip(command: Command, args: &[OsString]) -> Option<String> {
    let so_far = command
        .ignore_errors(true)
        .try_get_matches_from(args)
        .ok()?;
    let (name, matches) = so_far.subcommand()?;
    if !TAKE_BOARDS.contains(&name) {
        return None;
    }
    let spec: &String = matches.try_get_one("spec").ok()??;
    let game = Game::new(spec).ok()?;
    if !matches!(game.played_on(), PlayedOn::Strips | PlayedOn::Grids) {
        return None;
    }
    let texts = args.iter().filter_map(|arg| arg.to_str());
    let mut dashed = texts
        .take_while(|&arg| arg != "--")
        .filter(|arg| arg.starts_with('-'));
    let board = dashed.find(|arg| game.position(arg.split_whitespace()).is_ok())?;
    let example = format!("grundy {name} {spec} -- {board}");
    Some(format!(
        "a board that starts with `-` goes after `--`, as in: {}",
        printable(&example)
    ))
}
