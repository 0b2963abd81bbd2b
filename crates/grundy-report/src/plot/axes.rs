//! A frame's border and its two axes, with ticks at round numbers.

use super::canvas::{BASELINE_DROP, Canvas, Frame, GREY, LEFT};
use crate::number::grouped;

const TICK_LENGTH: f64 = 5.0;

// How far below a frame the baselines of the horizontal axis's labels and name are.
const LABEL_DEPTH: f64 = 19.0;
const NAME_DEPTH: f64 = 38.0;

/// How far left of a frame the vertical axis's labels end.
const LABEL_GAP: f64 = 8.0;

/// How far left of a frame that axis's name stands, besides the width of its labels.
const NAME_GAP: f64 = 20.0;

/// About the mean width of the digits and commas in a label.
const DIGIT_WIDTH: f64 = 7.5;

/// From here on a label is written as `1.5e7`. In full it would not fit left of the frame.
const LEAST_WITH_EXPONENT: u64 = 10_000_000;

const CENTRED: &str = r#"text-anchor="middle""#;

/// One side of a frame that carries numbers.
pub(super) struct Axis<'a> {
    pub name: &'a str,
    pub ticks: Vec<Tick>,
}

/// A labelled place on an axis.
pub(super) struct Tick {
    /// The distance from the frame's left side, or from its top.
    pub offset: f64,
    pub number: u64,
}

/// Draws the border of `frame`, with one axis below it and one on its left.
pub(super) fn draw_axes(canvas: &mut Canvas, frame: Frame, horizontal: &Axis, vertical: &Axis) {
    let Frame { top, width, height } = frame;
    let bottom = top + height;
    let mut path = format!("M{LEFT} {top:.1}h{width:.1}v{height:.1}h-{width:.1}z");
    for tick in &horizontal.ticks {
        let x = LEFT + tick.offset;
        path += &format!("M{x:.1} {bottom:.1}v{TICK_LENGTH}");
        canvas.text(x, bottom + LABEL_DEPTH, &label(tick.number), CENTRED);
    }
    for tick in &vertical.ticks {
        let y = top + tick.offset;
        path += &format!("M{LEFT} {y:.1}h-{TICK_LENGTH}");
        canvas.text(
            LEFT - LABEL_GAP,
            y + BASELINE_DROP,
            &label(tick.number),
            r#"text-anchor="end""#,
        );
    }
    canvas.add(format_args!(
        r#"<path d="{path}" fill="none" stroke="{GREY}"/>"#
    ));
    canvas.text(
        LEFT + width / 2.0,
        bottom + NAME_DEPTH,
        horizontal.name,
        CENTRED,
    );
    draw_vertical_name(canvas, frame, vertical);
}

fn draw_vertical_name(canvas: &mut Canvas, frame: Frame, axis: &Axis) {
    let label_lengths = axis.ticks.iter().map(|tick| label(tick.number).len());
    let longest = label_lengths.max().unwrap_or(1);
    let x = LEFT - NAME_GAP - DIGIT_WIDTH * longest as f64;
    let y = frame.top + frame.height / 2.0;
    // The rotation turns the coordinates with the text.
    canvas.text(
        -y,
        x,
        axis.name,
        &format!(r#"{CENTRED} transform="rotate(-90)""#),
    );
}

/// At most `most` numbers from 0 up to `last`, in steps of 1, 2 or 5 times a power of ten.
pub(super) fn round_numbers(last: u64, most: u64) -> impl Iterator<Item = u64> {
    let powers_of_ten = (0..u64::MAX.ilog10()).map(|exponent| 10u64.pow(exponent));
    let mut steps = powers_of_ten.flat_map(|power| [power, 2 * power, 5 * power]);
    let step = steps.find(|step| last / step < most).unwrap_or(u64::MAX);
    (0..=last / step).map(move |count| count * step)
}

fn label(number: u64) -> String {
    if number < LEAST_WITH_EXPONENT {
        return grouped(number);
    }
    let with_three_decimals = format!("{:.3e}", number as f64);
    // Drop the decimals' trailing zeros.
    with_three_decimals
        .replace(".000e", "e")
        .replace("00e", "e")
        .replace("0e", "e")
}
