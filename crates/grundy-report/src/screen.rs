//! What text is shown on: how wide it is, and how it paints.
//!
//! This crate only says what a bit of text means, with a [`Style`]. The front end supplies the
//! [`Painter`] that gives each meaning its look.

use std::borrow::Cow;

use grundy::printable;

/// Finished `text`, without the characters beyond ASCII that a terminal would obey.
///
/// A rule file may have a right-to-left override as a symbol, which then shows in every board and
/// move. Line ends and colours are kept, and JSON keeps its meaning.
pub fn without_overrides(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.is_ascii() {
        return text;
    }
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_ascii() {
            shown.push(character);
        } else {
            shown += &printable(character.encode_utf8(&mut [0; size_of::<char>()]));
        }
    }
    Cow::Owned(shown)
}

/// `pieces` in lines of at most `width` characters, with a space between them. A longer piece has a
/// line to itself.
pub(crate) fn in_lines<'a>(pieces: impl IntoIterator<Item = &'a str>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        match lines.last_mut() {
            Some(line) if line.chars().count() + piece.chars().count() < width => {
                line.extend([" ", piece]);
            }
            Some(_) | None => lines.push(piece.to_owned()),
        }
    }
    lines
}

/// What a bit of text means to the reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// A win, or the place of a winning move.
    Winning,
    /// A loss.
    Losing,
    /// Something in the background, such as cell numbers.
    Faint,
    /// The first, third, fifth ... component of a position.
    OddComponent,
    /// The second, fourth ... component, which must stand out from its neighbours.
    EvenComponent,
}

/// Returns the text as it should be written to appear in the style.
pub type Painter = fn(Style, &str) -> String;

/// What the text is shown on.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    width: usize,
    painter: Option<Painter>,
}

/// A narrower screen counts as this wide, so that a row still holds twenty cells of a board.
const LEAST_WIDTH: usize = 30;

/// What stands between two items of a list on one line.
const SEPARATOR: &str = ", ";

/// What stands before each line of a list but the first.
const CONTINUATION: &str = "    ";

/// What stands between two columns of items that may hold single spaces.
const COLUMN_GAP: &str = "    ";

impl Screen {
    /// A file or a pipe.
    pub const PLAIN: Self = Self {
        width: 100,
        painter: None,
    };

    /// A screen of `width` characters, without colour.
    pub fn new(width: usize) -> Self {
        Self {
            width: width.max(LEAST_WIDTH),
            painter: None,
        }
    }

    /// The same screen, with colour.
    pub fn painted_by(self, painter: Painter) -> Self {
        Self {
            painter: Some(painter),
            ..self
        }
    }

    pub(crate) fn width(self) -> usize {
        self.width
    }

    pub(crate) fn paint(self, style: Style, text: &str) -> String {
        match self.painter {
            Some(painter) => painter(style, text),
            None => text.to_owned(),
        }
    }

    /// `text` on as many lines as it needs: the first after `bullet`, and the others as far in.
    pub(crate) fn paragraph(self, bullet: &str, text: &str) -> String {
        let indent = bullet.chars().count();
        let mut paragraph = String::new();
        let lines = in_lines(text.split_whitespace(), self.width.saturating_sub(indent));
        for (index, line) in lines.iter().enumerate() {
            let start = if index == 0 { bullet } else { "" };
            paragraph += &format!("{start:indent$}{line}\n");
        }
        paragraph
    }

    /// `items` in indented rows, as many side by side as fit.
    pub(crate) fn side_by_side(self, items: &[String]) -> String {
        let widths = items.iter().map(|item| item.chars().count());
        let width = widths.max().unwrap_or(0).min(self.width);
        let across = (self.width / (width + COLUMN_GAP.len())).max(1);
        let mut text = String::new();
        for row in items.chunks(across) {
            let padded: Vec<String> = row.iter().map(|item| format!("{item:width$}")).collect();
            text += &format!("  {}\n", padded.join(COLUMN_GAP).trim_end());
        }
        text
    }

    /// `items` after `label`, separated by commas, on as many lines as they need.
    pub(crate) fn list(
        self,
        label: &str,
        items: impl IntoIterator<Item = impl ToString>,
    ) -> String {
        let mut text = label.to_owned();
        let mut column = label.chars().count();
        for (index, item) in items.into_iter().enumerate() {
            let item = item.to_string();
            column += SEPARATOR.len() + item.len();
            // A full line keeps one column for the comma that ends it.
            let fits = column < self.width;
            if index == 0 {
                text += " ";
            } else if fits {
                text += SEPARATOR;
            } else {
                text += ",\n";
                text += CONTINUATION;
                column = CONTINUATION.len() + item.len();
            }
            text += &item;
        }
        text + "\n"
    }
}
