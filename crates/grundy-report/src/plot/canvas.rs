//! An SVG page that grows downwards, with a title, a legend, and frames to draw in.
//!
//! All distances are in pixels, and `y` grows downwards.

use std::fmt::{Arguments, Write};

use crate::screen::in_lines;

const PAGE_WIDTH: f64 = 1000.0;

/// Where the title and every frame start. The labels of the vertical axis go to the left of it.
pub(super) const LEFT: f64 = 100.0;

/// The widest that a frame may be. It leaves room on the right for half of the last tick's label.
pub(super) const FULL_WIDTH: f64 = 864.0;

// From Okabe and Ito's palette, which people with any common colour blindness can tell apart.
pub(super) const BLUE: &str = "#0072b2";
pub(super) const SKY: &str = "#56b4e9";
pub(super) const ORANGE: &str = "#e69f00";
pub(super) const VERMILION: &str = "#d55e00";

/// The colour of text.
pub(super) const INK: &str = "#222222";

/// The colour of borders and ticks.
pub(super) const GREY: &str = "#666";

/// Text looks centred on a point if its baseline is this far below it.
pub(super) const BASELINE_DROP: f64 = 4.5;

/// The same for the small text in a cell.
const TEXT_DROP: f64 = 4.0;

// The baselines of the title and the subtitle, and where the rest of the page starts.
const TITLE_Y: f64 = 32.0;
const SUBTITLE_Y: f64 = 53.0;
const BODY_Y: f64 = 72.0;

// The heights of the rows that are stacked on the page.
const LEGEND_HEIGHT: f64 = 26.0;
const NOTE_HEIGHT: f64 = 18.0;
const HEADING_HEIGHT: f64 = 22.0;
const AXIS_HEIGHT: f64 = 54.0;

/// The size of a heading's letters, and so the depth of its baseline in its row.
const HEADING_FONT_SIZE: f64 = 14.0;

/// Half the size of a legend's sample.
const SAMPLE_RADIUS: f64 = 6.0;

/// From the middle of a sample to its label.
const LABEL_OFFSET: f64 = 11.0;

/// What an entry of a legend takes besides its label: the sample, and a gap before the next.
const ENTRY_WIDTH: f64 = 34.0;

/// About the mean width of a letter. SVG leaves the measuring of text to whoever shows it.
const LETTER_WIDTH: f64 = 7.0;

// The characters of prose that fit across a frame, in a note's letters and in a heading's.
const NOTE_CHARS: usize = 135;
const HEADING_CHARS: usize = 105;

/// A note is smaller and lighter than the legend that it explains.
const NOTE_STYLE: &str = r##"font-size="12" fill="#555""##;

/// A page that is being drawn.
pub(super) struct Canvas {
    /// The elements so far.
    body: String,
    title: String,
    /// Where the next row goes.
    next_y: f64,
}

/// A rectangle on the page, whose left side is at [`LEFT`].
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

/// One entry of a legend.
pub(super) struct LegendEntry {
    /// An SVG element, drawn round the origin.
    sample: String,
    label: String,
}

impl LegendEntry {
    pub fn new(sample: String, label: &str) -> Self {
        Self {
            sample,
            label: label.to_owned(),
        }
    }

    /// An entry whose sample is a square of one colour.
    pub fn swatch(fill: &str, label: &str) -> Self {
        let square = r#"x="-6" y="-6" width="13" height="13""#;
        let edge = format!(r#"stroke="{GREY}" stroke-width="0.5""#);
        Self::new(format!(r#"<rect {square} fill="{fill}" {edge}/>"#), label)
    }
}

impl Canvas {
    pub fn new(title: &str, subtitle: &str) -> Self {
        let mut canvas = Self {
            body: String::new(),
            title: escaped(title),
            next_y: BODY_Y,
        };
        canvas.text(LEFT, TITLE_Y, title, r#"font-size="20""#);
        canvas.text(LEFT, SUBTITLE_Y, subtitle, "");
        canvas
    }

    /// Adds a line of SVG.
    pub fn add(&mut self, element: Arguments) {
        let _ = writeln!(self.body, "{element}");
    }

    /// Adds `text`, which may be a user's, with its baseline at `y`.
    pub fn text(&mut self, x: f64, y: f64, text: &str, attributes: &str) {
        let text = escaped(text);
        self.add(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{text}</text>"#
        ));
    }

    /// Writes a `value` in the colour `ink`, in the cell whose middle is at `x` and `y`.
    pub fn cell_value(&mut self, x: f64, y: f64, value: u32, ink: &str) {
        let attributes = format!(r#"text-anchor="middle" font-size="11" fill="{ink}""#);
        self.text(x, y + TEXT_DROP, &value.to_string(), &attributes);
    }

    /// Adds a row that says what the marks mean.
    pub fn legend(&mut self, entries: &[LegendEntry]) {
        let mut x = LEFT + SAMPLE_RADIUS;
        let y = self.next_y + SAMPLE_RADIUS;
        for LegendEntry { sample, label } in entries {
            self.add(format_args!(
                r#"<g transform="translate({x:.1} {y:.1})">{sample}</g>"#
            ));
            self.text(x + LABEL_OFFSET, y + BASELINE_DROP, label, "");
            x += ENTRY_WIDTH + LETTER_WIDTH * label.chars().count() as f64;
        }
        self.next_y += LEGEND_HEIGHT;
    }

    /// Adds a remark on the legend, on as many rows as it needs.
    pub fn note(&mut self, text: &str) {
        for line in in_lines(text.split_whitespace(), NOTE_CHARS) {
            self.text(LEFT, self.next_y + SAMPLE_RADIUS, &line, NOTE_STYLE);
            self.next_y += NOTE_HEIGHT;
        }
    }

    /// Reserves a frame, with room for its axis below it. The `headings` go above it.
    pub fn frame(&mut self, headings: &[String], width: f64, height: f64) -> Frame {
        let font = format!(r#"font-size="{HEADING_FONT_SIZE}""#);
        for line in headings
            .iter()
            .flat_map(|heading| in_lines(heading.split_whitespace(), HEADING_CHARS))
        {
            self.text(LEFT, self.next_y + HEADING_FONT_SIZE, &line, &font);
            self.next_y += HEADING_HEIGHT;
        }
        let frame = Frame {
            top: self.next_y,
            width,
            height,
        };
        self.next_y += height + AXIS_HEIGHT;
        frame
    }

    /// The whole SVG document.
    pub fn finish(self) -> String {
        let Self {
            body,
            title,
            next_y,
        } = self;
        let height = next_y.ceil();
        let size = format!(
            r#"width="{PAGE_WIDTH}" height="{height}" viewBox="0 0 {PAGE_WIDTH} {height}""#
        );
        let font = format!(
            r#"font-family="DejaVu Sans, Verdana, sans-serif" font-size="13" fill="{INK}""#
        );
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>
<title>{title}</title>
<rect width="100%" height="100%" fill="white"/>
{body}</svg>
"#
        )
    }
}

/// Users' text as XML character data.
fn escaped(text: &str) -> String {
    let is_unfit_for_xml =
        |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
    text.replace(is_unfit_for_xml, " ")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
