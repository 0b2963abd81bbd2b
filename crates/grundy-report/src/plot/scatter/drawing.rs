//! Draws binned values as dots, the losing sizes as triangles, and the end of the preperiod as a
//! dashed line.
//!
//! A dot is a very short stroke with wide ends. That lets all the dots of one colour be one path,
//! and dots that touch be one stroke, which keeps the file small.

use std::fmt::Write;

use super::bins::{Bin, Bins, Column};
use super::marks::{Shade, dashed_line, draw_legend, losing_marks, triangle};
use crate::plot::axes::{Axis, Tick, draw_axes, round_numbers};
use crate::plot::canvas::{Canvas, FULL_WIDTH, Frame, LEFT};
use crate::plot::legend::Play;
use crate::plot::panel::Panel;

/// Space between the outermost values and the frame.
const INSET: f64 = 8.0;

// A frame grows with its largest value, so that a few small values do not lie far apart.
const LEAST_HEIGHT: f64 = 60.0;
const HEIGHT_A_VALUE: f64 = 30.0;
const MOST_HEIGHT_ALONE: f64 = 420.0;
const MOST_HEIGHT_AMONG_OTHERS: f64 = 240.0;

// The width of a dot for one size: large enough to see, and small enough to be a point.
const NARROWEST_DOT: f64 = 2.5;
const WIDEST_DOT: f64 = 7.0;

/// The least width of a square for a bin of many sizes.
const NARROWEST_SQUARE: f64 = 1.6;

/// A smaller gap between two dots would not be seen, so they are drawn as one stroke.
const UNSEEN_GAP: f64 = 0.8;

/// The length of a lone dot's stroke. Some viewers draw nothing for a length of 0.
const SHORTEST_STROKE: f64 = 0.1;

/// The most ticks on the axis of sizes, whose labels are wide.
const MOST_SIZE_TICKS: u64 = 9;

/// The axis of values has a tick at each end, and one more for every so many pixels of its height.
const HEIGHT_A_TICK: f64 = 40.0;

/// Draws the legend, and each of `panels` with its bins. `size_axis` names the horizontal axis.
pub(in crate::plot) fn draw(
    canvas: &mut Canvas,
    panels: &[Panel],
    all_bins: &[Bins],
    size_axis: &str,
    play: Play,
) {
    draw_legend(canvas, panels, &all_bins[0], play);
    let most_height = if panels.len() > 1 {
        MOST_HEIGHT_AMONG_OTHERS
    } else {
        MOST_HEIGHT_ALONE
    };
    for (panel, bins) in panels.iter().zip(all_bins) {
        let height = (LEAST_HEIGHT + HEIGHT_A_VALUE * f64::from(bins.max)).min(most_height);
        let frame = canvas.frame(&panel.headings(), FULL_WIDTH, height);
        let plot = Plot { bins, frame };
        plot.draw_dots(canvas);
        plot.draw_losing_sizes(canvas);
        if let Some(preperiod) = panel.preperiod_within(bins.last) {
            plot.draw_preperiod(canvas, preperiod);
        }
        draw_axes(
            canvas,
            frame,
            &plot.size_axis(size_axis),
            &plot.value_axis(),
        );
    }
}

/// One sequence's bins, and the frame that they are drawn in.
struct Plot<'a> {
    bins: &'a Bins,
    frame: Frame,
}

impl Plot<'_> {
    fn draw_dots(&self, canvas: &mut Canvas) {
        let width = self.dot_width();
        let cap = if self.bins.sizes_a_column == 1 {
            "round"
        } else {
            "square"
        };
        let stroke = format!(r#"stroke-width="{width:.1}" stroke-linecap="{cap}""#);
        for shade in Shade::ALL {
            let path = self.dots(shade);
            if !path.is_empty() {
                let colour = shade.colour();
                canvas.add(format_args!(
                    r#"<path d="{path}" stroke="{colour}" {stroke} fill="none"/>"#
                ));
            }
        }
    }

    /// The path of all the dots of one shade.
    fn dots(&self, shade: Shade) -> String {
        let rows_touch = self.row_y(0) - self.row_y(1) <= self.dot_width() + UNSEEN_GAP;
        let mut path = String::new();
        for (index, column) in self.bins.columns.iter().enumerate() {
            let x = self.column_x(index);
            let mut row = 0;
            for alike in self.shades(column).chunk_by(|a, b| rows_touch && a == b) {
                if alike[0] == Some(shade) {
                    let y = self.row_y(row);
                    let rise = (self.row_y(row + alike.len() - 1) - y).min(-SHORTEST_STROKE);
                    let _ = write!(path, "M{x:.1} {y:.1}v{rise:.1}");
                }
                row += alike.len();
            }
        }
        path
    }

    /// The shade of each bin in `column`, or `None` for one that is empty.
    fn shades(&self, column: &Column) -> Vec<Option<Shade>> {
        let used_bins = column.bins.iter().filter(|bin| bin.count > 0).count() as u64;
        let shade = |bin: &Bin| {
            let has_even_share = u64::from(bin.count) * used_bins >= self.bins.sizes_a_column;
            if bin.count == 0 {
                None
            } else if bin.has_rare {
                Some(Shade::Rare)
            } else if has_even_share {
                Some(Shade::Frequent)
            } else {
                Some(Shade::Occasional)
            }
        };
        column.bins.iter().map(shade).collect()
    }

    fn dot_width(&self) -> f64 {
        let spacing = self.size_offset(self.bins.sizes_a_column as f64) - INSET;
        if self.bins.sizes_a_column == 1 {
            spacing.clamp(NARROWEST_DOT, WIDEST_DOT)
        } else {
            spacing.max(NARROWEST_SQUARE)
        }
    }

    fn draw_losing_sizes(&self, canvas: &mut Canvas) {
        let y = self.frame.top + self.value_offset(0.0);
        let mut path = String::new();
        for (index, column) in self.bins.columns.iter().enumerate() {
            if column.has_losing {
                path += &triangle(self.column_x(index), y);
            }
        }
        canvas.add(format_args!("{}", losing_marks(&path)));
    }

    fn draw_preperiod(&self, canvas: &mut Canvas, preperiod: u64) {
        let x = LEFT + self.size_offset(preperiod as f64);
        let path = format!("M{x:.1} {:.1}v{}", self.frame.top, self.frame.height);
        canvas.add(format_args!("{}", dashed_line(&path)));
    }

    fn size_axis<'a>(&self, name: &'a str) -> Axis<'a> {
        let tick = |number: u64| Tick {
            offset: self.size_offset(number as f64),
            number,
        };
        Axis {
            name,
            ticks: round_numbers(self.bins.last, MOST_SIZE_TICKS)
                .map(tick)
                .collect(),
        }
    }

    fn value_axis(&self) -> Axis<'static> {
        let most_ticks = (self.frame.height / HEIGHT_A_TICK) as u64 + 2;
        let tick = |number: u64| Tick {
            offset: self.value_offset(number as f64),
            number,
        };
        let ticks = round_numbers(self.bins.max.into(), most_ticks)
            .map(tick)
            .collect();
        Axis {
            name: "value",
            ticks,
        }
    }

    /// Where on the page the middle of a column is.
    fn column_x(&self, index: usize) -> f64 {
        let size = middle(index, self.bins.sizes_a_column).min(self.bins.last as f64);
        LEFT + self.size_offset(size)
    }

    /// Where on the page the middle of a row is.
    fn row_y(&self, row: usize) -> f64 {
        let value = middle(row, self.bins.values_a_row()).min(self.bins.max.into());
        self.frame.top + self.value_offset(value)
    }

    /// How far `size` is from the frame's left side.
    fn size_offset(&self, size: f64) -> f64 {
        let fraction = size / self.bins.last.max(1) as f64;
        INSET + fraction * (self.frame.width - 2.0 * INSET)
    }

    /// How far `value` is from the frame's top.
    fn value_offset(&self, value: f64) -> f64 {
        let fraction = value / f64::from(self.bins.max.max(1));
        self.frame.height - INSET - fraction * (self.frame.height - 2.0 * INSET)
    }
}

/// The middle number of group `index`, where the numbers from 0 are put in groups of `group_len`.
fn middle(index: usize, group_len: u64) -> f64 {
    (index as u64 * group_len) as f64 + (group_len - 1) as f64 / 2.0
}
