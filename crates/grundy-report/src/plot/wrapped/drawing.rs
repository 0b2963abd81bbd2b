//! Draws a colour map: its cells, their values where they fit, and the end of the preperiod.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::cells::Cells;
use crate::number::{digit_count, grouped};
use crate::plot::axes::{Axis, Tick, draw_axes, round_numbers};
use crate::plot::canvas::{Canvas, FULL_WIDTH, Frame, LEFT, LegendEntry, VERMILION};
use crate::plot::colours::{ColourScale, NO_VALUE_FILL};
use crate::plot::legend::{PREPERIOD, Play};
use crate::plot::panel::{PREPERIOD_LABEL, Panel};

const MOST_HEIGHT_ALONE: f64 = 600.0;
const MOST_HEIGHT_AMONG_OTHERS: f64 = 300.0;

// A few cells do not grow to fill the page.
const MOST_CELL_WIDTH: f64 = 72.0;
const MOST_CELL_HEIGHT: f64 = 28.0;

/// The room that a digit is given, in a cell or in a tick's label.
const DIGIT_WIDTH: f64 = 8.0;

// A cell shows its value if it is this high, and has this much width to spare.
const LEAST_HEIGHT_FOR_TEXT: f64 = 14.0;
const TEXT_PADDING: f64 = 6.0;

// The least room for a tick: besides its label's digits across, and in all down.
const TICK_PADDING: f64 = 24.0;
const TICK_HEIGHT: f64 = 26.0;

/// Draws the legend, and each of `panels` with its cells. They share one scale of colours.
pub(in crate::plot) fn draw(
    canvas: &mut Canvas,
    panels: &[Panel],
    all_cells: &[Cells],
    play: Play,
) {
    let colours = ColourScale {
        max: all_cells.iter().map(Cells::max).max().unwrap_or(0),
    };
    draw_legend(canvas, panels, all_cells[0].last, colours, play);
    let sizes_a_cell = all_cells[0].sizes_a_cell();
    if sizes_a_cell > 1 {
        canvas.note(&format!(
            "Each cell shows the largest of {} values.",
            grouped(sizes_a_cell)
        ));
    }
    let most_height = if panels.len() > 1 {
        MOST_HEIGHT_AMONG_OTHERS
    } else {
        MOST_HEIGHT_ALONE
    };
    for (panel, cells) in panels.iter().zip(all_cells) {
        let across = cells.across as f64;
        let down = cells.lines().len() as f64;
        let cell_width = (FULL_WIDTH / across).min(MOST_CELL_WIDTH);
        let cell_height = (most_height / down).min(MOST_CELL_HEIGHT);
        let frame = canvas.frame(&panel.headings(), cell_width * across, cell_height * down);
        let map = Map {
            cells,
            colours,
            frame,
            cell_width,
            cell_height,
        };
        map.draw(canvas, panel);
    }
}

fn draw_legend(canvas: &mut Canvas, panels: &[Panel], last: u64, colours: ColourScale, play: Play) {
    let mut entries = colours.key(&colours.fill(0));
    let mut notes = Vec::from(play.meanings());
    if panels
        .iter()
        .any(|panel| panel.preperiod_within(last).is_some())
    {
        let sample = format!(r#"<path d="M-7 0h14" {}/>"#, preperiod_stroke());
        entries.push(LegendEntry::new(sample, PREPERIOD_LABEL));
        notes.push(PREPERIOD);
    }
    notes.extend(panels[0].note());
    canvas.legend(&entries);
    for note in notes {
        canvas.note(note);
    }
    canvas.note("A grey cell has no value: it is past the last size, or can be won at once.");
}

fn preperiod_stroke() -> String {
    format!(r#"stroke="{VERMILION}" stroke-width="3""#)
}

/// One sequence's cells, and where they are drawn.
struct Map<'a> {
    cells: &'a Cells,
    colours: ColourScale,
    frame: Frame,
    cell_width: f64,
    cell_height: f64,
}

impl Map<'_> {
    fn draw(&self, canvas: &mut Canvas, panel: &Panel) {
        self.draw_background(canvas);
        self.draw_cells(canvas);
        if self.has_room_for_values() {
            self.draw_values(canvas);
        }
        if let Some(preperiod) = panel.preperiod_within(self.cells.last) {
            self.draw_preperiod(canvas, preperiod);
        }
        let residue_name = format!("n mod {}", grouped(self.cells.width));
        let residues = Axis {
            name: &residue_name,
            ticks: self.residue_ticks(),
        };
        let rows = Axis {
            name: "first n of the row",
            ticks: self.row_ticks(),
        };
        draw_axes(canvas, self.frame, &residues, &rows);
    }

    /// White is a value, so the cells with none need another colour.
    fn draw_background(&self, canvas: &mut Canvas) {
        let Frame { top, width, height } = self.frame;
        let size = format!(r#"width="{width:.1}" height="{height:.1}""#);
        canvas.add(format_args!(
            r#"<rect x="{LEFT}" y="{top:.1}" {size} fill="{NO_VALUE_FILL}"/>"#
        ));
    }

    /// Draws the cells as strokes along the middles of their lines, in units of one cell.
    fn draw_cells(&self, canvas: &mut Canvas) {
        let Self {
            cell_width,
            cell_height,
            ..
        } = self;
        let y = self.frame.top + cell_height / 2.0;
        let transform = format!("translate({LEFT} {y:.2}) scale({cell_width:.4} {cell_height:.4})");
        canvas.add(format_args!(
            r#"<g transform="{transform}" shape-rendering="crispEdges">"#
        ));
        for (colour, path) in self.path_of_each_colour() {
            canvas.add(format_args!(r#"<path d="{path}" stroke="{colour}"/>"#));
        }
        canvas.add(format_args!("</g>"));
    }

    /// A run of cells of one colour is one stroke, which keeps the file small.
    fn path_of_each_colour(&self) -> BTreeMap<String, String> {
        let level = |cell: &Option<u32>| cell.map(|value| self.colours.level(value));
        let mut paths = BTreeMap::<String, String>::new();
        for (y, line) in self.cells.lines().enumerate() {
            let mut x = 0;
            for run in line.chunk_by(|a, b| level(a) == level(b)) {
                if let Some(value) = run[0] {
                    let path = paths.entry(self.colours.fill(value)).or_default();
                    let _ = write!(path, "M{x} {y}h{}", run.len());
                }
                x += run.len();
            }
        }
        paths
    }

    fn has_room_for_values(&self) -> bool {
        let text_width = DIGIT_WIDTH * digit_count(self.colours.max.into()) as f64;
        self.cells.sizes_a_cell() == 1
            && self.cell_height >= LEAST_HEIGHT_FOR_TEXT
            && self.cell_width >= TEXT_PADDING + text_width
    }

    fn draw_values(&self, canvas: &mut Canvas) {
        for (row, line) in self.cells.lines().enumerate() {
            let y = self.frame.top + self.cell_height * (row as f64 + 0.5);
            for (column, &cell) in line.iter().enumerate() {
                let Some(value) = cell else {
                    continue;
                };
                let x = LEFT + self.cell_width * (column as f64 + 0.5);
                let ink = self.colours.ink(value);
                canvas.cell_value(x, y, value, ink);
            }
        }
    }

    /// Draws a line under the sizes of the preperiod. It steps up at the first size that repeats.
    fn draw_preperiod(&self, canvas: &mut Canvas, preperiod: u64) {
        let Cells {
            width, rows_a_cell, ..
        } = self.cells;
        let step_offset = self.residue_offset(preperiod % width) - self.residue_offset(0);
        let lines_above = preperiod / width / rows_a_cell;
        let upper_y = self.frame.top + lines_above as f64 * self.cell_height;
        let lower_y = upper_y + self.cell_height;
        let right = LEFT + self.frame.width;
        let path = format!("M{LEFT} {lower_y:.1}h{step_offset:.1}V{upper_y:.1}H{right:.1}");
        canvas.add(format_args!(
            r#"<path d="{path}" fill="none" {}/>"#,
            preperiod_stroke()
        ));
    }

    fn residue_ticks(&self) -> Vec<Tick> {
        let tick_width = TICK_PADDING + DIGIT_WIDTH * digit_count(self.cells.width) as f64;
        let most = (self.frame.width / tick_width) as u64 + 1;
        let last_residue = (self.cells.width - 1).min(self.cells.last);
        let tick = |residue| Tick {
            offset: self.residue_offset(residue),
            number: residue,
        };
        round_numbers(last_residue, most).map(tick).collect()
    }

    /// Each tick is labelled with the first size of its row.
    fn row_ticks(&self) -> Vec<Tick> {
        let most = (self.frame.height / TICK_HEIGHT) as u64 + 1;
        let last_row = self.cells.last / self.cells.width;
        let tick = |row| Tick {
            offset: self.row_offset(row),
            number: row * self.cells.width,
        };
        round_numbers(last_row, most).map(tick).collect()
    }

    /// How far the middle of `residue` is from the frame's left side.
    fn residue_offset(&self, residue: u64) -> f64 {
        (residue as f64 + 0.5) / self.cells.residues_a_cell as f64 * self.cell_width
    }

    /// How far the middle of `row` is from the frame's top.
    fn row_offset(&self, row: u64) -> f64 {
        (row as f64 + 0.5) / self.cells.rows_a_cell as f64 * self.cell_height
    }
}
