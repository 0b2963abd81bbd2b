//! Rows of values as a colour map. Where a cell stands for several values it shows the largest, so no outlier is lost.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::Panel;
use super::canvas::{Canvas, INK, INNER, LEFT, grouped, round_numbers};

/// The most cells in a picture. Each takes some 14 bytes at worst.
const MAX_CELLS: u64 = 110_000;

/// The most colours.
const LEVELS: u32 = 32;

#[derive(Clone)]
pub(super) struct Wrap {
    last: u64,
    width: u64,
    /// The residues and the rows that a cell stands for.
    cell: [u64; 2],
    columns: usize,
    cells: Vec<Option<u32>>,
}

impl Wrap {
    pub fn new(last: u64, width: u64, panels: usize) -> Self {
        let (used, rows, budget) = (
            width.min(last + 1),
            last / width + 1,
            (MAX_CELLS / panels as u64).max(1),
        );
        let across = used.div_ceil(432.min(budget));
        let columns = used.div_ceil(across);
        let down = rows.div_ceil((budget / columns).clamp(1, 600));
        Self {
            last,
            width,
            cell: [across, down],
            columns: columns as usize,
            cells: vec![None; (columns * rows.div_ceil(down)) as usize],
        }
    }

    pub fn add(&mut self, first: u64, values: &[u32]) {
        for (size, &value) in (first..).zip(values) {
            let cell = &mut self.cells[(size / self.width / self.cell[1]) as usize * self.columns
                + (size % self.width / self.cell[0]) as usize];
            *cell = (*cell).max(Some(value));
        }
    }

    fn draw(&self, canvas: &mut Canvas, panel: &Panel, max: u32, tallest: f64) {
        let rows = self.cells.len() / self.columns;
        let [across, down] = [
            (INNER / self.columns as f64).min(72.0),
            (tallest / rows as f64).min(28.0),
        ];
        let frame = canvas.panel(panel, across * self.columns as f64, down * rows as f64);
        // White is a value, so the cells past the last size need another colour.
        canvas.add(format_args!(
            "<rect x=\"{LEFT}\" y=\"{:.1}\" width=\"{:.1}\" height=\"{:.1}\" fill=\"#ccc\"/>",
            frame.top, frame.width, frame.height
        ));
        let mut paths: BTreeMap<String, String> = BTreeMap::new();
        for (row, cells) in self.cells.chunks(self.columns).enumerate() {
            let mut column = 0;
            for run in cells.chunk_by(|a, b| a.map(|a| level(a, max)) == b.map(|b| level(b, max))) {
                if let Some(value) = run[0] {
                    let _ = write!(
                        paths.entry(colour(value, max)).or_default(),
                        "M{column} {row}h{}",
                        run.len()
                    );
                }
                column += run.len();
            }
        }
        canvas.add(format_args!(
            "<g transform=\"translate({LEFT} {:.2}) scale({across:.4} {down:.4})\" shape-rendering=\"crispEdges\">",
            frame.top + down / 2.0
        ));
        paths.iter().for_each(|(colour, path)| {
            canvas.add(format_args!("<path d=\"{path}\" stroke=\"{colour}\"/>"))
        });
        canvas.add(format_args!("</g>"));
        if down >= 14.0 && across >= 6.0 + 8.0 * max.to_string().len() as f64 && self.cell == [1, 1]
        {
            for (index, value) in self
                .cells
                .iter()
                .enumerate()
                .filter_map(|(index, value)| Some((index, (*value)?)))
            {
                let (x, y) = (
                    LEFT + across * ((index % self.columns) as f64 + 0.5),
                    frame.top + down * ((index / self.columns) as f64 + 0.5),
                );
                let ink = if value == 0 || 2 * u64::from(value) > u64::from(max) + 1 || max == 1 {
                    INK
                } else {
                    "white"
                };
                canvas.text(
                    x,
                    y + 4.0,
                    &value.to_string(),
                    &format!("text-anchor=\"middle\" font-size=\"11\" fill=\"{ink}\""),
                );
            }
        }
        let place = |index: u64, axis: usize, size: f64| {
            (index as f64 + 0.5) / self.cell[axis] as f64 * size
        };
        if let Some(start) = panel
            .status
            .formula()
            .map(|formula| formula.preperiod())
            .filter(|start| (1..=self.last).contains(start))
        {
            // The line steps up at the first size that repeats.
            let (x, y) = (
                place(start % self.width, 0, across) - place(0, 0, across),
                frame.top + (start / self.width / self.cell[1]) as f64 * down,
            );
            let path = format!(
                "M{LEFT} {:.1}h{x:.1}V{y:.1}H{:.1}",
                y + down,
                LEFT + frame.width
            );
            canvas.add(format_args!(
                "<path d=\"{path}\" fill=\"none\" {PREPERIOD}/>"
            ));
        }
        let residues = round_numbers(
            (self.width - 1).min(self.last),
            (frame.width / (24.0 + 8.0 * self.width.to_string().len() as f64)) as u64 + 1,
        );
        let firsts = round_numbers(self.last / self.width, (frame.height / 26.0) as u64 + 1);
        let ticks = [
            residues.map(|n| (place(n, 0, across), n)).collect(),
            firsts
                .map(|row| (place(row, 1, down), row * self.width))
                .collect(),
        ];
        canvas.axes(
            frame,
            ticks,
            [
                &format!("n mod {}", grouped(self.width)),
                "first n of the row",
            ],
        );
    }
}

const PREPERIOD: &str = "stroke=\"#d55e00\" stroke-width=\"3\"";

/// 0 for a losing size, and up to [`LEVELS`] for the rest.
fn level(value: u32, max: u32) -> u64 {
    (u64::from(value) * u64::from(max.min(LEVELS))).div_ceil(max.max(1).into())
}

/// White for a losing size. The rest run through the viridis scale, whose lightness rises evenly for every kind of vision.
fn colour(value: u32, max: u32) -> String {
    const STOPS: [[f64; 3]; 5] = [
        [68.0, 1.0, 84.0],
        [59.0, 82.0, 139.0],
        [33.0, 145.0, 140.0],
        [94.0, 201.0, 98.0],
        [253.0, 231.0, 37.0],
    ];
    if value == 0 {
        return "#ffffff".into();
    }
    let along = if max == 1 {
        3.0
    } else {
        4.0 * (level(value, max) - 1) as f64 / f64::from(max.min(LEVELS) - 1)
    };
    let stop = (along as usize).min(3);
    let [r, g, b] = [0, 1, 2].map(|k| {
        (STOPS[stop][k] + (STOPS[stop + 1][k] - STOPS[stop][k]) * (along - stop as f64)) as u8
    });
    format!("#{r:02x}{g:02x}{b:02x}")
}

pub(super) fn draw(canvas: &mut Canvas, maps: &[Wrap], panels: &[Panel]) {
    let max = maps
        .iter()
        .flat_map(|map| &map.cells)
        .flatten()
        .max()
        .copied()
        .unwrap_or(0);
    let swatch = |value: u32| {
        format!(
            "<rect x=\"-6\" y=\"-6\" width=\"13\" height=\"13\" fill=\"{}\" stroke=\"#666\" stroke-width=\"0.5\"/>",
            colour(value, max)
        )
    };
    let values =
        round_numbers(max.into(), if max < 100 { 11 } else { 7 }).map(|value| value as u32);
    let mut legend: Vec<_> = values
        .map(|value| {
            (
                swatch(value),
                if value == 0 {
                    "0 (losing)".into()
                } else {
                    grouped(value.into())
                },
            )
        })
        .collect();
    let marked = |panel: &Panel| {
        panel
            .status
            .formula()
            .is_some_and(|formula| (1..=maps[0].last).contains(&formula.preperiod()))
    };
    legend.extend(panels.iter().any(marked).then(|| {
        (
            format!("<path d=\"M-7 0h14\" {PREPERIOD}/>"),
            "end of the preperiod".into(),
        )
    }));
    canvas.legend(&legend);
    if maps[0].cell != [1, 1] {
        let (y, count) = (canvas.y + 6.0, grouped(maps[0].cell[0] * maps[0].cell[1]));
        canvas.text(
            LEFT,
            y,
            &format!("Each cell shows the largest of {count} values."),
            "",
        );
        canvas.y += 18.0;
    }
    maps.iter().zip(panels).for_each(|(map, panel)| {
        map.draw(
            canvas,
            panel,
            max,
            if maps.len() > 1 { 300.0 } else { 600.0 },
        )
    });
}
