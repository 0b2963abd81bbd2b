//! Draws a map: its cells, a mark on each that holds a losing position, and the values where they
//! fit. The first number runs to the right, and the second up.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::blocks::{Block, Blocks};
use crate::number::{digit_count, grouped};
use crate::plot::axes::{Axis, Tick, draw_axes, round_numbers};
use crate::plot::canvas::{Canvas, Frame, LEFT, LegendEntry};
use crate::plot::colours::{ColourScale, NO_VALUE_FILL};
use crate::plot::legend::Play;

/// The side of the map, unless a few cells would have to grow past [`MOST_CELL_SIDE`] to fill it.
const MOST_SIDE: f64 = 768.0;
const MOST_CELL_SIDE: f64 = 48.0;

/// The colour of a losing position. The scale of values has no red.
const LOSING: &str = "#e8251f";

/// The white edge round losing positions, in pixels. It sets them apart from every value, whatever
/// the reader's colour vision.
const HALO: f64 = 1.0;

/// Among smaller cells, many such edges would hide the cells between them.
const LEAST_SIDE_FOR_MANY_HALOS: f64 = 10.0;

/// The side of a mark, as a part of its cell's, where most cells have one.
const CROWDED_MARK: f64 = 0.45;

// A cell shows its value if it has this much room for each digit, and this much to spare.
const DIGIT_WIDTH: f64 = 7.0;
const TEXT_PADDING: f64 = 6.0;

/// The room for a tick, besides that for its label's digits.
const TICK_PADDING: f64 = 28.0;

/// Draws the key and the map. `names` are those of the two numbers.
pub(in crate::plot) fn draw(canvas: &mut Canvas, blocks: &Blocks, names: &[String], play: Play) {
    let colours = ColourScale { max: blocks.max() };
    canvas.legend(&colours.key(LOSING));
    if blocks.has_gaps() {
        canvas.legend(&[LegendEntry::swatch(NO_VALUE_FILL, "can be won at once")]);
    }
    for note in play.meanings() {
        canvas.note(note);
    }
    if blocks.span > 1 {
        canvas.note(&format!(
            "Each cell shows the largest of {0} \u{d7} {0} values, and is marked red if any of \
             them is 0.",
            grouped(blocks.span)
        ));
    }
    let across = blocks.across as f64;
    let cell_side = (MOST_SIDE / across).min(MOST_CELL_SIDE);
    let frame = canvas.frame(&[], cell_side * across, cell_side * across);
    let map = SquareMap {
        blocks,
        colours,
        frame,
        cell_side,
    };
    map.draw_cells(canvas);
    if map.has_room_for_values() {
        map.draw_values(canvas);
    }
    let horizontal = map.axis(&names[0], |offset| offset);
    let vertical = map.axis(&names[1], |offset| frame.height - offset);
    draw_axes(canvas, frame, &horizontal, &vertical);
}

/// A square's blocks, and where they are drawn.
struct SquareMap<'a> {
    blocks: &'a Blocks,
    colours: ColourScale,
    frame: Frame,
    cell_side: f64,
}

impl SquareMap<'_> {
    /// Draws the cells and their marks as strokes along the middles of their lines, in units of one
    /// cell.
    fn draw_cells(&self, canvas: &mut Canvas) {
        let side = self.cell_side;
        let y = self.frame.top + side / 2.0;
        let transform = format!("translate({LEFT} {y:.2}) scale({side:.4})");
        canvas.add(format_args!(
            r#"<g transform="{transform}" shape-rendering="crispEdges">"#
        ));
        for (colour, path) in self.path_of_each_colour() {
            canvas.add(format_args!(r#"<path d="{path}" stroke="{colour}"/>"#));
        }
        if self.blocks.are_crowded() {
            self.draw_small_marks(canvas);
        } else {
            self.draw_full_marks(canvas);
        }
        canvas.add(format_args!("</g>"));
    }

    /// A run of cells of one colour is one stroke, which keeps the file small.
    fn path_of_each_colour(&self) -> BTreeMap<String, String> {
        let level = |block: &Block| block.largest.map(|value| self.colours.level(value));
        let mut paths = BTreeMap::<String, String>::new();
        for (y, line) in self.blocks.lines().enumerate() {
            let mut x = 0;
            for run in line.chunk_by(|a, b| level(a) == level(b)) {
                let colour = match run[0].largest {
                    None => NO_VALUE_FILL.to_owned(),
                    Some(0) => LOSING.to_owned(),
                    Some(value) => self.colours.fill(value),
                };
                let _ = write!(paths.entry(colour).or_default(), "M{x} {y}h{}", run.len());
                x += run.len();
            }
        }
        paths
    }

    /// Fills each cell that holds a losing position, with a white edge if there is room.
    fn draw_full_marks(&self, canvas: &mut Canvas) {
        let mut path = String::new();
        self.each_losing_run(|x, y, len| {
            let _ = write!(path, "M{x} {y}h{len}v1h-{len}z");
        });
        if path.is_empty() {
            return;
        }
        // The stroke is painted first, so only its outer half shows.
        let has_room =
            self.cell_side >= LEAST_SIDE_FOR_MANY_HALOS || self.blocks.are_losses_sparse();
        let outer_half = if has_room { HALO } else { 0.0 };
        let width = 2.0 * outer_half / self.cell_side;
        let halo = format!(r#"stroke="white" stroke-width="{width:.3}" paint-order="stroke""#);
        canvas.add(format_args!(
            r#"<path d="{path}" transform="translate(0 -0.5)" fill="{LOSING}" {halo}/>"#
        ));
    }

    /// Puts a dot in each cell that holds a losing position, as one dash of a dashed line.
    fn draw_small_marks(&self, canvas: &mut Canvas) {
        let mut path = String::new();
        self.each_losing_run(|x, y, len| {
            let _ = write!(path, "M{x} {y}h{len}");
        });
        let gap = 1.0 - CROWDED_MARK;
        let dashes = format!(r#"stroke-dasharray="{CROWDED_MARK} {gap:.2}""#);
        let stroke = format!(r#"stroke="{LOSING}" stroke-width="{CROWDED_MARK}" {dashes}"#);
        canvas.add(format_args!(
            r#"<path d="{path}" shape-rendering="auto" {stroke}/>"#
        ));
    }

    /// Gives `visit` the column, the line and the length of each run of cells that hold a losing
    /// position.
    fn each_losing_run(&self, mut visit: impl FnMut(usize, usize, usize)) {
        for (y, line) in self.blocks.lines().enumerate() {
            let mut x = 0;
            for run in line.chunk_by(|a, b| a.has_losing == b.has_losing) {
                if run[0].has_losing {
                    visit(x, y, run.len());
                }
                x += run.len();
            }
        }
    }

    fn has_room_for_values(&self) -> bool {
        let text_width = DIGIT_WIDTH * digit_count(self.colours.max.into()) as f64;
        self.blocks.span == 1 && self.cell_side >= TEXT_PADDING + text_width
    }

    fn draw_values(&self, canvas: &mut Canvas) {
        for (row, line) in self.blocks.lines().enumerate() {
            let y = self.frame.top + self.cell_side * (row as f64 + 0.5);
            for (column, block) in line.iter().enumerate() {
                let Some(value) = block.largest else {
                    continue;
                };
                let x = LEFT + self.cell_side * (column as f64 + 0.5);
                let ink = if value == 0 {
                    "white"
                } else {
                    self.colours.ink(value)
                };
                canvas.cell_value(x, y, value, ink);
            }
        }
    }

    /// The axis of one number. `place` turns a distance from the origin into a tick's offset.
    fn axis<'a>(&self, name: &'a str, place: impl Fn(f64) -> f64) -> Axis<'a> {
        let Blocks { last, span, .. } = *self.blocks;
        let tick_room = TICK_PADDING + DIGIT_WIDTH * digit_count(last) as f64;
        let most = (self.frame.width / tick_room) as u64 + 1;
        let tick = |number: u64| Tick {
            offset: place((number as f64 + 0.5) / span as f64 * self.cell_side),
            number,
        };
        Axis {
            name,
            ticks: round_numbers(last, most).map(tick).collect(),
        }
    }
}
