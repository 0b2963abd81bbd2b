//! An SVG page that grows downwards, with text, axes and legends.

use std::fmt::Write;

use super::Panel;
use crate::render::shape;

pub(super) const WIDTH: f64 = 1000.0;
pub(super) const LEFT: f64 = 100.0;
pub(super) const INNER: f64 = 864.0;

// From Okabe and Ito's palette, which people with any common colour blindness can tell apart.
pub(super) const BLUE: &str = "#0072b2";
pub(super) const SKY: &str = "#56b4e9";
pub(super) const ORANGE: &str = "#e69f00";
pub(super) const VERMILION: &str = "#d55e00";
pub(super) const INK: &str = "#222222";

pub(super) struct Canvas {
    body: String,
    title: String,
    /// Where the next thing goes.
    pub y: f64,
}

/// A rectangle on the page.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Canvas {
    pub fn new(title: &str, subtitle: &str) -> Self {
        let mut canvas = Self {
            body: String::new(),
            title: escaped(title),
            y: 72.0,
        };
        canvas.text(LEFT, 32.0, title, "font-size=\"20\"");
        canvas.text(LEFT, 53.0, subtitle, "");
        canvas
    }

    pub fn add(&mut self, element: std::fmt::Arguments) {
        let _ = writeln!(self.body, "{element}");
    }

    pub fn text(&mut self, x: f64, y: f64, text: &str, attributes: &str) {
        self.add(format_args!(
            "<text x=\"{x:.1}\" y=\"{y:.1}\" {attributes}>{}</text>",
            escaped(text)
        ));
    }

    /// A row of entries, each a label after a sample that is drawn round the origin.
    pub fn legend(&mut self, entries: &[(String, String)]) {
        let mut x = LEFT + 6.0;
        for (sample, label) in entries {
            let y = self.y + 6.0;
            self.add(format_args!(
                "<g transform=\"translate({x:.1} {y:.1})\">{sample}</g>"
            ));
            self.text(x + 11.0, y + 4.5, label, "");
            x += 34.0 + 7.0 * label.chars().count() as f64;
        }
        self.y += 26.0;
    }

    /// Names a panel, and reserves a frame for it with room for the axes.
    pub fn panel(&mut self, panel: &Panel, width: f64, height: f64) -> Frame {
        let pattern = panel
            .status
            .formula()
            .map(|formula| format!("{}: {}", panel.status.name(), shape(formula)));
        let heading: Vec<String> = panel.kind.iter().cloned().chain(pattern).collect();
        if !heading.is_empty() {
            self.text(
                LEFT,
                self.y + 14.0,
                &heading.join(" \u{2014} "),
                "font-size=\"14\"",
            );
            self.y += 22.0;
        }
        let frame = Frame {
            top: self.y,
            width,
            height,
        };
        self.y += height + 54.0;
        frame
    }

    /// Draws a frame's border, its ticks (each a distance from the left or the top, and a number) and the axes' names.
    pub fn axes(
        &mut self,
        Frame { top, width, height }: Frame,
        ticks: [Vec<(f64, u64)>; 2],
        names: [&str; 2],
    ) {
        let (bottom, mut path) = (
            top + height,
            format!("M{LEFT} {top:.1}h{width:.1}v{height:.1}h-{width:.1}z"),
        );
        for &(x, number) in &ticks[0] {
            path += &format!("M{:.1} {bottom:.1}v5", LEFT + x);
            self.text(
                LEFT + x,
                bottom + 19.0,
                &tick_label(number),
                "text-anchor=\"middle\"",
            );
        }
        for &(y, number) in &ticks[1] {
            path += &format!("M{LEFT} {:.1}h-5", top + y);
            self.text(
                LEFT - 8.0,
                top + y + 4.5,
                &tick_label(number),
                "text-anchor=\"end\"",
            );
        }
        self.add(format_args!(
            "<path d=\"{path}\" fill=\"none\" stroke=\"#666\"/>"
        ));
        self.text(
            LEFT + width / 2.0,
            bottom + 38.0,
            names[0],
            "text-anchor=\"middle\"",
        );
        let widest = ticks[1]
            .iter()
            .map(|&(_, number)| tick_label(number).len())
            .max()
            .unwrap_or(1);
        self.text(
            -(top + height / 2.0),
            LEFT - 20.0 - 7.5 * widest as f64,
            names[1],
            "text-anchor=\"middle\" transform=\"rotate(-90)\"",
        );
    }

    pub fn finish(self) -> String {
        let height = self.y.ceil();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
             font-family=\"DejaVu Sans, Verdana, sans-serif\" font-size=\"13\" fill=\"{INK}\">\n<title>{}</title>\n\
             <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}</svg>\n",
            self.title, self.body
        )
    }
}

/// Round numbers from 0 to `last`, at most about `most` of them.
pub(super) fn round_numbers(last: u64, most: u64) -> impl Iterator<Item = u64> {
    let steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let step = steps
        .into_iter()
        .find(|step| last / step < most)
        .unwrap_or(u64::MAX);
    (0..=last / step).map(move |k| k * step)
}

/// `1,234,567`.
pub(super) fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

fn tick_label(number: u64) -> String {
    if number < 10_000_000 {
        grouped(number)
    } else {
        format!("{:.3e}", number as f64)
            .replace(".000e", "e")
            .replace("00e", "e")
            .replace("0e", "e")
    }
}

/// Users' text as XML character data.
fn escaped(text: &str) -> String {
    let allowed = text.replace(
        |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'),
        " ",
    );
    allowed
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
