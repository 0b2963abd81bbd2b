//! The marks of a scatter plot, and the legend that explains them.

use super::bins::Bins;
use crate::plot::canvas::{BLUE, Canvas, INK, LegendEntry, ORANGE, SKY, VERMILION};
use crate::plot::legend::{self, Play};
use crate::plot::panel::{PREPERIOD_LABEL, Panel};

/// How the dot of a bin is coloured.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shade {
    /// It holds less than an even share of its column's values.
    Occasional,
    Frequent,
    /// It holds a rare value.
    Rare,
}

impl Shade {
    /// In the order in which they are drawn, so that rare values lie on top.
    pub const ALL: [Self; 3] = [Self::Occasional, Self::Frequent, Self::Rare];

    pub fn colour(self) -> &'static str {
        match self {
            Self::Occasional => SKY,
            Self::Frequent => BLUE,
            Self::Rare => VERMILION,
        }
    }
}

/// `first` is the first panel's bins, the only ones in which rare values are marked.
pub(super) fn draw_legend(canvas: &mut Canvas, panels: &[Panel], first: &Bins, play: Play) {
    let mut notes = Vec::from(play.meanings());
    let dot = |shade: Shade, label| {
        LegendEntry::new(
            format!(r#"<circle r="4" fill="{}"/>"#, shade.colour()),
            label,
        )
    };
    let mut entries = if first.sizes_a_column > 1 {
        notes.push(legend::FREQUENCY);
        vec![
            dot(Shade::Frequent, "frequent"),
            dot(Shade::Occasional, "occasional"),
        ]
    } else {
        vec![dot(Shade::Frequent, "value")]
    };
    if first.has_rare() {
        let label = if panels.len() > 1 {
            "rare value (first panel)"
        } else {
            "rare value"
        };
        entries.push(dot(Shade::Rare, label));
        notes.push(legend::RARE);
    }
    entries.push(LegendEntry::new(
        losing_marks(&triangle(0.0, 0.0)),
        "losing size",
    ));
    if panels
        .iter()
        .any(|panel| panel.preperiod_within(first.last).is_some())
    {
        entries.push(LegendEntry::new(dashed_line("M0-7v14"), PREPERIOD_LABEL));
        notes.push(legend::PREPERIOD);
    }
    notes.extend(panels[0].note());
    canvas.legend(&entries);
    for note in notes {
        canvas.note(note);
    }
}

/// The path of a triangle, ten pixels wide, round a point.
pub(super) fn triangle(x: f64, y: f64) -> String {
    format!("M{x:.1} {:.1}l5 9h-10z", y - 5.0)
}

pub(super) fn losing_marks(path: &str) -> String {
    format!(r#"<path d="{path}" fill="{ORANGE}" stroke="{INK}" stroke-width="0.5"/>"#)
}

pub(super) fn dashed_line(path: &str) -> String {
    format!(r#"<path d="{path}" stroke="{INK}" stroke-dasharray="5 3"/>"#)
}
