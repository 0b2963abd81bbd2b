//! A pattern of cells as a rule file writes it, such as `|X?.`, and where it stands on a board.

/// Matches any cell. In what a move writes, it keeps the cell.
pub const ANY_CELL: char = '?';

/// Ties a pattern to an end of the strip.
pub const END: &str = "|";

pub struct CellPattern {
    cells: Vec<u8>,
    at_left_end: bool,
    at_right_end: bool,
}

impl CellPattern {
    pub fn new(text: &str) -> Self {
        Self {
            cells: text.replace(END, "").into_bytes(),
            at_left_end: text.starts_with(END),
            at_right_end: text.ends_with(END),
        }
    }

    /// The first cell, from 0, of each place where the pattern stands on a strip.
    pub fn starts_on_strip(&self, board: &str) -> Vec<usize> {
        let Some(last_start) = board.len().checked_sub(self.cells.len()) else {
            return Vec::new();
        };
        let stands = |&start: &usize| {
            (start == 0 || !self.at_left_end)
                && (start == last_start || !self.at_right_end)
                && self.matches(board, start)
        };
        (0..=last_start).filter(stands).collect()
    }

    /// The same for a ring. That has no ends, and a pattern may wrap round but not overlap itself.
    pub fn starts_on_ring(&self, board: &str) -> Vec<usize> {
        if self.at_left_end || self.at_right_end || self.cells.len() > board.len() {
            return Vec::new();
        }
        let stands = |&start: &usize| self.matches(board, start);
        (0..board.len()).filter(stands).collect()
    }

    /// `board` with the pattern written on it from cell `start`.
    pub fn write(&self, board: &str, start: usize) -> String {
        let mut cells = board.as_bytes().to_vec();
        for (index, &cell) in (start..).zip(&self.cells) {
            if char::from(cell) != ANY_CELL {
                cells[index % board.len()] = cell;
            }
        }
        String::from_utf8(cells).unwrap()
    }

    /// The cells of `board` that the pattern covers when it starts at `start`.
    pub fn window(&self, board: &str, start: usize) -> String {
        let from_start = board.chars().cycle().skip(start);
        from_start.take(self.cells.len()).collect()
    }

    fn matches(&self, board: &str, start: usize) -> bool {
        let board = board.as_bytes();
        (start..).zip(&self.cells).all(|(index, &cell)| {
            char::from(cell) == ANY_CELL || cell == board[index % board.len()]
        })
    }
}
