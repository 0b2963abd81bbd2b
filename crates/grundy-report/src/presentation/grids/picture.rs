//! Draws grids with their rows and columns numbered, several side by side where they fit.
//!
//! ```text
//!      1  2  3         1  2  3
//!   1 [X][X] .      1  . [X][X]
//!   2  .  .  X      2  .  .  X
//! ```

use std::ops::Range;

use grundy::Position;

use crate::screen::{Screen, Style};

/// What stands before each line.
const INDENT: &str = "  ";

/// What stands between two pictures that are side by side.
const GAP: &str = "   ";

/// The columns of text that a cell takes at least: its character, and a bracket on each side.
const LEAST_PITCH: usize = 3;

/// What a picture shows in one cell.
#[derive(Clone, Copy)]
pub(in crate::presentation) enum Glyph {
    Plain(char),
    Painted(char, Style),
    /// In brackets, as what a winning move writes.
    Marked(char),
}

/// One drawing of a grid.
#[derive(Clone)]
pub(in crate::presentation) struct GridPicture {
    rows: Vec<Vec<Glyph>>,
}

impl GridPicture {
    /// Grid number `part` of `position`, as it stands.
    pub fn of(position: &Position, part: usize) -> Self {
        let glyphs = |row: &String| row.chars().map(Glyph::Plain).collect();
        let rows = position.rows(part).unwrap_or_default();
        Self {
            rows: rows.iter().map(glyphs).collect(),
        }
    }

    pub fn fill(&mut self, glyph: Glyph) {
        self.rows.iter_mut().for_each(|row| row.fill(glyph));
    }

    /// Shows `glyph` in a cell, whose `row` and `column` count from 1.
    pub fn put(&mut self, [row, column]: [usize; 2], glyph: Glyph) {
        self.rows[row - 1][column - 1] = glyph;
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// Whether whole rows fit across `screen`.
    pub fn fits(&self, screen: Screen) -> bool {
        self.column_count() <= self.columns_across(screen)
    }

    /// How many pictures of this size fit side by side. At least 1.
    pub fn count_across(&self, screen: Screen) -> usize {
        let width = self.label_width() + self.column_count() * self.pitch();
        let room = screen.width() - INDENT.len() + GAP.len();
        (room / (width + GAP.len())).max(1)
    }

    fn column_count(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }

    fn columns_across(&self, screen: Screen) -> usize {
        (screen.width() - INDENT.len() - self.label_width()) / self.pitch()
    }

    /// The width of a row's number, with the space after it.
    fn label_width(&self) -> usize {
        self.row_count().to_string().len() + 1
    }

    fn pitch(&self) -> usize {
        LEAST_PITCH.max(self.column_count().to_string().len() + 1)
    }

    /// The lines that show some `columns`, from 0, under their numbers. All are equally wide.
    fn lines(&self, columns: Range<usize>, screen: Screen) -> Vec<String> {
        let label_width = self.label_width();
        let pitch = self.pitch();
        // A number ends above its cells' characters, each of which has a bracket or a space after.
        let number = |column| format!("{:>pitch$}", column + 1);
        let numbers: String = columns.clone().map(number).collect();
        let margin = " ".repeat(label_width - 1);
        let mut lines = vec![format!("{margin}{} ", screen.paint(Style::Faint, &numbers))];
        for (number, row) in (1..).zip(&self.rows) {
            let mut line = screen.paint(Style::Faint, &format!("{number:>0$}", margin.len())) + " ";
            for glyph in &row[columns.clone()] {
                line += &" ".repeat(pitch - LEAST_PITCH);
                line += &glyph.shown(screen);
            }
            lines.push(line);
        }
        lines
    }
}

impl Glyph {
    fn shown(self, screen: Screen) -> String {
        match self {
            Self::Plain(symbol) => format!(" {symbol} "),
            Self::Painted(symbol, style) => {
                format!(" {} ", screen.paint(style, &symbol.to_string()))
            }
            Self::Marked(symbol) => screen.paint(Style::Winning, &format!("[{symbol}]")),
        }
    }
}

/// The pictures that `pictures_of` gives for each grid of `position`, by its number.
pub(super) fn draw(
    position: &Position,
    screen: Screen,
    mut pictures_of: impl FnMut(usize) -> Vec<GridPicture>,
) -> String {
    let part_count = position.sizes().len();
    let mut text = String::new();
    for part in 1..=part_count {
        if part_count > 1 {
            text += &format!("grid {part}\n");
        }
        text += &laid_out(&pictures_of(part), screen);
    }
    text
}

/// `pictures` of one grid. One that is too wide for the screen is cut into bands of columns.
pub(in crate::presentation) fn laid_out(pictures: &[GridPicture], screen: Screen) -> String {
    let Some(first) = pictures.first().filter(|first| first.row_count() > 0) else {
        return format!("{INDENT}(no cells)\n");
    };
    let column_count = first.column_count();
    let band_width = first.columns_across(screen);
    let mut blocks = Vec::new();
    for abreast in pictures.chunks(first.count_across(screen)) {
        for start in (0..column_count).step_by(band_width) {
            let columns = start..column_count.min(start + band_width);
            blocks.push(side_by_side(abreast, columns, screen));
        }
    }
    blocks.join("\n")
}

fn side_by_side(pictures: &[GridPicture], columns: Range<usize>, screen: Screen) -> String {
    let lines_of = |picture: &GridPicture| picture.lines(columns.clone(), screen);
    let drawn: Vec<Vec<String>> = pictures.iter().map(lines_of).collect();
    let mut text = String::new();
    for index in 0..drawn[0].len() {
        let pieces: Vec<&str> = drawn.iter().map(|lines| lines[index].as_str()).collect();
        text += &format!("{INDENT}{}\n", pieces.join(GAP).trim_end());
    }
    text
}
