//! The comments of an emitted file. Users' text in them stays text.

use grundy::Game;

use super::syntax::Syntax;
use crate::subject::family;

/// The first lines of a heading. `title` says what the file holds, and `game` names the game.
pub(super) fn opening(title: &str, game: &[String]) -> Vec<String> {
    // The name is users' text, so it comes third: Python looks for a coding declaration in the first
    // two lines.
    let first = [
        format!("{title}."),
        "Made by `grundy pattern --emit`.".to_owned(),
    ];
    [&first, game].concat()
}

/// The line that names the game called `name`.
pub(super) fn name_lines(name: &str) -> Vec<String> {
    vec![format!("The game: \"{}\".", escaped(name))]
}

/// The lines that name `game`, and its family if it has one.
pub(super) fn game_lines(game: &Game) -> Vec<String> {
    let ring = if game.is_ring() { ", on a ring" } else { "" };
    let mut lines = vec![format!("The game: \"{}\"{ring}.", escaped(&game.label()))];
    if let Some(family) = family(game) {
        lines.push(format!("n is that of the family \"{}\".", escaped(&family)));
    }
    lines
}

/// `definition` with a comment, which comes after the blank lines that set it apart.
pub(super) fn with_comment(syntax: &dyn Syntax, comment: &str, definition: &str) -> String {
    let comment = commented(syntax, &[comment.to_owned()]);
    format!("{}{comment}{}", syntax.gap(), definition.trim_start())
}

/// `lines` as comments.
pub(super) fn commented(syntax: &dyn Syntax, lines: &[String]) -> String {
    let comment = |line| format!("{} {line}\n", syntax.comment());
    lines.iter().map(comment).collect()
}

/// `name` in printable ASCII, so that it cannot break out of a comment. Apostrophes are kept.
pub(super) fn escaped(name: &str) -> String {
    let mut text = String::new();
    for character in name.chars() {
        if character == '\'' {
            text.push(character);
        } else {
            text.extend(character.escape_default());
        }
    }
    text
}
