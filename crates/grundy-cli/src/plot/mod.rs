//! Pictures of values. They are drawn as SVG, and PNG is that SVG rendered with a built-in font.

mod canvas;
mod scatter;
mod wrap;

use std::sync::Arc;

use grundy::{Error, ErrorKind, Game, Options, Solver, Status};
use resvg::{tiny_skia, usvg};

use self::canvas::Canvas;
use self::scatter::Scatter;
use self::wrap::Wrap;

/// Bins are made coarser until the SVG is smaller than this.
const MAX_BYTES: usize = 1_900_000;

/// A pattern is looked for only in tables up to this size, which are held whole.
const PATTERN_LIMIT: u64 = 1 << 25;

/// What is drawn for one sequence.
struct Panel {
    /// The kind of segment, for a strip game.
    kind: Option<String>,
    status: Status,
}

/// The values of sizes 0 to `last`, against size or, with `wrap`, in rows of that many. `limit` is the one in `options`.
pub fn svg(
    game: &Game,
    last: u64,
    wrap: Option<u64>,
    options: &Options,
    limit: Option<u64>,
) -> grundy::Result<String> {
    if wrap == Some(0) {
        return Err(Error::new(ErrorKind::Input, "--wrap must be at least 1"));
    }
    // Even a small picture should show a preperiod, so the pattern is sought a little further, unless that means a search.
    let searched =
        game.rules().is_some() && Solver::with_options(game, options).derivation()?.is_none();
    let sought = (last <= PATTERN_LIMIT.min(limit.unwrap_or(u64::MAX)))
        .then(|| if searched { last } else { last.max(1024) });
    let options = sought.map_or(options.clone(), |sought| {
        options.clone().limit(sought.min(limit.unwrap_or(u64::MAX)))
    });
    let mut solver = Solver::with_options(game, &options);
    let pattern = sought.map(|_| solver.pattern()).transpose()?;
    let mut panels: Vec<Panel> = solver
        .kinds()?
        .into_iter()
        .map(|kind| Panel {
            kind: Some(kind),
            status: Status::None,
        })
        .collect();
    panels.extend(panels.is_empty().then_some(Panel {
        kind: None,
        status: Status::None,
    }));
    if let Some(pattern) = pattern {
        let statuses = std::iter::once(pattern.status)
            .chain(pattern.kinds.into_iter().skip(1).map(|kind| kind.1));
        panels
            .iter_mut()
            .zip(statuses)
            .for_each(|(panel, status)| panel.status = status);
    }
    let subtitle = format!(
        "Grundy values, n = 0 to {}{}",
        canvas::grouped(last),
        if game.is_ring() { ", on a ring" } else { "" }
    );

    if let Some(width) = wrap {
        let mut maps = vec![Wrap::new(last, width, panels.len()); panels.len()];
        solver.stream(last, true, |first, columns| {
            maps.iter_mut()
                .zip(columns)
                .for_each(|(map, values)| map.add(first, values));
            Ok::<_, Error>(())
        })?;
        let mut canvas = Canvas::new(
            game.name(),
            &format!("{subtitle}, in rows of {}", canvas::grouped(width)),
        );
        wrap::draw(&mut canvas, &maps, &panels);
        return Ok(canvas.finish());
    }
    let mut plots = vec![Scatter::new(last); panels.len()];
    plots[0].rare_sizes = solver.rare(last)?;
    solver.stream(last, true, |first, columns| {
        plots
            .iter_mut()
            .zip(columns)
            .for_each(|(plot, values)| plot.add(first, values));
        Ok::<_, Error>(())
    })?;
    loop {
        let mut canvas = Canvas::new(game.name(), &subtitle);
        scatter::draw(&mut canvas, &plots, &panels);
        let svg = canvas.finish();
        if svg.len() < MAX_BYTES || !plots.iter_mut().all(Scatter::coarsen) {
            return Ok(svg);
        }
    }
}

/// Renders a picture from [`svg`].
pub fn png(svg: &str) -> grundy::Result<Vec<u8>> {
    const SCALE: f32 = 1.25;
    let fail = |cause: String| {
        Error::new(
            ErrorKind::Io,
            format!("the picture could not be rendered: {cause}"),
        )
    };
    let mut fonts = usvg::fontdb::Database::new();
    fonts.load_font_source(usvg::fontdb::Source::Binary(Arc::new(
        dejavu::sans::regular(),
    )));
    let resolvers = usvg::Resolvers {
        font: &usvg::FontdbResolver::new(|| fonts),
        ..usvg::Resolvers::default()
    };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)
        .map_err(|error| fail(error.to_string()))?;
    let size = tree.size().to_int_size().scale_by(SCALE);
    let mut pixels = size
        .and_then(|size| tiny_skia::Pixmap::new(size.width(), size.height()))
        .ok_or_else(|| fail("it is too large".into()))?;
    resvg::render(
        &tree,
        tiny_skia::Transform::from_scale(SCALE, SCALE),
        &mut pixels.as_mut(),
    );
    pixels.encode_png().map_err(|error| fail(error.to_string()))
}
