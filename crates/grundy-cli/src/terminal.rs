//! What standard output can show: its width, and its colours.

use std::env;
use std::io::{self, IsTerminal};

use console::Term;
use grundy_report::screen::{Screen, Style};

pub(crate) fn output_is_terminal() -> bool {
    io::stdout().is_terminal()
}

/// The screen that standard output is.
pub(crate) fn screen() -> Screen {
    if !output_is_terminal() {
        return Screen::PLAIN;
    }
    let terminal = Term::stdout();
    let (_rows, columns) = terminal.size();
    let screen = Screen::new(columns.into());
    if !wants_colour() {
        return screen;
    }
    // A Windows console obeys colour codes only once it is told to, and this question tells it.
    terminal.features().colors_supported();
    screen.painted_by(paint)
}

/// Colour is on unless `NO_COLOR` holds something or the terminal is dumb.
fn wants_colour() -> bool {
    let is_refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let is_dumb = env::var_os("TERM").is_some_and(|term| term == "dumb");
    !is_refused && !is_dumb
}

fn paint(style: Style, text: &str) -> String {
    // `wants_colour` has decided, so console's own conditions are overruled.
    let text = console::style(text).force_styling(true);
    let painted = match style {
        Style::Winning => text.green().bold(),
        Style::Losing => text.red().bold(),
        Style::Faint => text.dim(),
        Style::OddComponent => text.cyan(),
        Style::EvenComponent => text.yellow(),
    };
    painted.to_string()
}
