//! Values against size. Many values fall in one bin, and every bin that holds any is drawn, so no outlier is lost.

use std::fmt::Write;

use super::Panel;
use super::canvas::{BLUE, Canvas, Frame, INK, INNER, LEFT, ORANGE, SKY, VERMILION, round_numbers};

/// The most bins across, and up.
const COLUMNS: u64 = 840;
const ROWS: usize = 256;

/// Space between the outermost values and the frame.
const INSET: f64 = 8.0;

#[derive(Clone, Copy, Default)]
struct Bin {
    count: u32,
    rare: bool,
}

#[derive(Clone)]
pub(super) struct Scatter {
    last: u64,
    /// The sizes in a column, and the values in a row as a power of two.
    sizes: u64,
    shift: u32,
    bins: Vec<[Bin; ROWS]>,
    losing: Vec<bool>,
    max: u32,
    /// Ascending.
    pub rare_sizes: Vec<u64>,
}

impl Scatter {
    pub fn new(last: u64) -> Self {
        let sizes = (last + 1).div_ceil(COLUMNS);
        let columns = (last / sizes + 1) as usize;
        Self {
            last,
            sizes,
            shift: 0,
            bins: vec![[Bin::default(); ROWS]; columns],
            losing: vec![false; columns],
            max: 0,
            rare_sizes: Vec::new(),
        }
    }

    pub fn add(&mut self, first: u64, values: &[u32]) {
        self.max = values.iter().fold(self.max, |max, &value| max.max(value));
        while (self.max >> self.shift) as usize >= ROWS {
            self.shift += 1;
            for column in &mut self.bins {
                *column = std::array::from_fn(|row| {
                    column
                        .get(2 * row..2 * row + 2)
                        .map_or(Bin::default(), |pair| pair[0].with(pair[1]))
                });
            }
        }
        for (size, &value) in (first..).zip(values) {
            let column = (size / self.sizes) as usize;
            let bin = &mut self.bins[column][(value >> self.shift) as usize];
            bin.count = bin.count.saturating_add((value > 0).into());
            self.losing[column] |= value == 0;
        }
        let rare = &self.rare_sizes[self.rare_sizes.partition_point(|&size| size < first)..];
        for (&size, value) in rare
            .iter()
            .map_while(|size| Some((size, values.get((size - first) as usize)?)))
        {
            self.bins[(size / self.sizes) as usize][(value >> self.shift) as usize].rare = true;
        }
    }

    /// Halves the number of columns. False if there is only one.
    pub fn coarsen(&mut self) -> bool {
        self.bins = self
            .bins
            .chunks(2)
            .map(|pair| {
                std::array::from_fn(|row| {
                    pair.iter()
                        .fold(Bin::default(), |sum, column| sum.with(column[row]))
                })
            })
            .collect();
        self.losing = self
            .losing
            .chunks(2)
            .map(|pair| pair.contains(&true))
            .collect();
        self.sizes *= 2;
        self.bins.len() > 1
    }

    fn x(&self, size: f64) -> f64 {
        INSET + size / self.last.max(1) as f64 * (INNER - 2.0 * INSET)
    }

    fn y(&self, value: f64, frame: Frame) -> f64 {
        frame.height - INSET - value / f64::from(self.max.max(1)) * (frame.height - 2.0 * INSET)
    }

    fn draw(&self, canvas: &mut Canvas, panel: &Panel, height: f64) {
        let frame = canvas.panel(panel, INNER, height);
        let middle =
            |bin: usize, width: u64| (bin as u64 * width) as f64 + (width - 1) as f64 / 2.0;
        let across =
            |column: usize| LEFT + self.x(middle(column, self.sizes).min(self.last as f64));
        let up = |row: usize| {
            frame.top + self.y(middle(row, 1 << self.shift).min(self.max.into()), frame)
        };
        let spacing = self.x(self.sizes as f64) - INSET;
        let (dot, cap) = if self.sizes == 1 {
            (spacing.clamp(2.5, 7.0), "round")
        } else {
            (spacing.max(1.6), "square")
        };

        // A bin is dark if it holds more than an even share of its column. Touching bins of one colour are one stroke.
        let touching = up(0) - up(1) <= dot + 0.8;
        let mut paths = [SKY, BLUE, VERMILION].map(|colour| (colour, String::new()));
        for (column, bins) in self.bins.iter().enumerate() {
            let used = bins.iter().filter(|bin| bin.count > 0).count() as u64;
            let colour = |bin: &Bin| {
                (bin.count > 0).then(|| {
                    if bin.rare {
                        2
                    } else {
                        usize::from(u64::from(bin.count) * used >= self.sizes)
                    }
                })
            };
            let mut row = 0;
            for run in bins.chunk_by(|a, b| touching && colour(a) == colour(b)) {
                if let Some(colour) = colour(&run[0]) {
                    let _ = write!(
                        paths[colour].1,
                        "M{:.1} {:.1}v{:.1}",
                        across(column),
                        up(row),
                        (up(row + run.len() - 1) - up(row)).min(-0.1)
                    );
                }
                row += run.len();
            }
        }
        for (colour, path) in paths.iter().filter(|(_, path)| !path.is_empty()) {
            canvas.add(format_args!("<path d=\"{path}\" stroke=\"{colour}\" stroke-width=\"{dot:.1}\" stroke-linecap=\"{cap}\" fill=\"none\"/>"));
        }
        let zero = frame.top + self.y(0.0, frame);
        let losing: String = (0..self.losing.len())
            .filter(|&column| self.losing[column])
            .map(|column| triangle(across(column), zero))
            .collect();
        canvas.add(format_args!(
            "<path d=\"{losing}\" fill=\"{ORANGE}\" stroke=\"{INK}\" stroke-width=\"0.5\"/>"
        ));
        if let Some(preperiod) = preperiod(panel, self.last) {
            let x = LEFT + self.x(preperiod as f64);
            canvas.add(format_args!(
                "<path d=\"M{x:.1} {:.1}v{height}\" stroke=\"{INK}\" stroke-dasharray=\"5 3\"/>",
                frame.top
            ));
        }
        let sizes = round_numbers(self.last, 9)
            .map(|size| (self.x(size as f64), size))
            .collect();
        let values = round_numbers(self.max.into(), (height / 40.0) as u64 + 2)
            .map(|value| (self.y(value as f64, frame), value))
            .collect();
        canvas.axes(
            frame,
            [sizes, values],
            [
                if panel.kind.is_some() {
                    "empty cells, n"
                } else {
                    "heap size, n"
                },
                "value",
            ],
        );
    }
}

impl Bin {
    fn with(self, other: Self) -> Self {
        Self {
            count: self.count.saturating_add(other.count),
            rare: self.rare || other.rare,
        }
    }
}

fn triangle(x: f64, y: f64) -> String {
    format!("M{x:.1} {:.1}l5 9h-10z", y - 5.0)
}

fn preperiod(panel: &Panel, last: u64) -> Option<u64> {
    panel
        .status
        .formula()
        .map(|formula| formula.preperiod())
        .filter(|preperiod| (1..=last).contains(preperiod))
}

pub(super) fn draw(canvas: &mut Canvas, plots: &[Scatter], panels: &[Panel]) {
    let dot = |colour: &str, label: &str| {
        (
            format!("<circle r=\"4\" fill=\"{colour}\"/>"),
            label.to_owned(),
        )
    };
    let mut legend = if plots[0].sizes > 1 {
        vec![dot(BLUE, "frequent"), dot(SKY, "occasional")]
    } else {
        vec![dot(BLUE, "value")]
    };
    let rare = if panels.len() > 1 {
        "rare value (first panel)"
    } else {
        "rare value"
    };
    legend.extend((!plots[0].rare_sizes.is_empty()).then(|| dot(VERMILION, rare)));
    legend.push((
        format!(
            "<path d=\"{}\" fill=\"{ORANGE}\" stroke=\"{INK}\" stroke-width=\"0.5\"/>",
            triangle(0.0, 0.0)
        ),
        "losing size".into(),
    ));
    let dashed = (
        format!("<path d=\"M0-7v14\" stroke=\"{INK}\" stroke-dasharray=\"5 3\"/>"),
        "end of the preperiod".into(),
    );
    legend.extend(
        panels
            .iter()
            .any(|panel| preperiod(panel, plots[0].last).is_some())
            .then_some(dashed),
    );
    canvas.legend(&legend);
    for (plot, panel) in plots.iter().zip(panels) {
        let tallest = if panels.len() > 1 { 240.0 } else { 420.0 };
        plot.draw(
            canvas,
            panel,
            (60.0 + 30.0 * f64::from(plot.max)).min(tallest),
        );
    }
}
