//! Gets a game's values and pattern from a solver, and has them drawn.

use grundy::{Error, ErrorKind, Game, Limit, Options, Pattern, Result, Solver};

use super::canvas::Canvas;
use super::kinds::Likeness;
use super::legend::Play;
use super::map::{self, Blocks};
use super::panel::Panel;
use super::scatter::{self, Bins};
use super::wrapped::{self, Cells};
use crate::number::grouped;
use crate::presentation::presentation_of;
use crate::subject::{NAME_CHARS, family};
use crate::text::shortened;

/// Bins are made coarser until the SVG is smaller than this, which keeps it under 2 MB.
const MAX_BYTES: usize = 1_900_000;

/// A pattern is sought only in tables up to this size, since they must be held whole.
const MOST_SOUGHT: u64 = 1 << 25;

/// A pattern is sought at least this far, so that even a small picture shows its preperiod.
const LEAST_SOUGHT: u64 = 1024;

/// Which picture is wanted.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    /// The last size. The first is 0.
    pub last: u64,
    /// Draw rows of this many values as a colour map, and not the values against their sizes.
    pub wrap: Option<u64>,
    /// The limit that the user put in the [`Options`], if any.
    pub limit: Option<u64>,
}

/// The picture of `game`, as an SVG document.
pub fn svg(game: &Game, request: Request, options: &Options) -> Result<String> {
    check_wrap(request.wrap)?;
    let mut solver = Solver::with_options(game, options);
    if game.has_square() {
        return map_svg(&mut solver, request);
    }
    let pattern = seek_pattern(&mut solver, request, options)?;
    let panels = Panel::all(solver.kinds()?, pattern);
    let last = request.last;
    let caption = Caption::of(game, last);
    if let Some(width) = request.wrap {
        let all_cells = vec![Cells::new(last, width, panels.len()); panels.len()];
        let (panels, all_cells) = gather(&mut solver, panels, last, all_cells, Cells::add)?;
        return Ok(wrapped_svg(&caption, &panels, &all_cells, width));
    }
    let mut all_bins = vec![Bins::new(last); panels.len()];
    all_bins[0].mark_as_rare(solver.rare(last)?);
    let (panels, all_bins) = gather(&mut solver, panels, last, all_bins, Bins::add)?;
    Ok(scatter_svg(&caption, &panels, all_bins))
}

/// The picture of the `values` of sizes 0, 1, 2 ... in the game called `name`, as an SVG document.
/// A size that can be won at once is among the `gaps`, which ascend, and its value is not drawn.
/// `wrap` is as in a [`Request`].
pub fn svg_of_values(
    name: &str,
    is_misere: bool,
    values: &[u32],
    gaps: &[usize],
    wrap: Option<u64>,
    options: &Options,
) -> Result<String> {
    check_wrap(wrap)?;
    let last = values.len().saturating_sub(1) as u64;
    let play = if is_misere {
        Play::Misere
    } else {
        Play::Normal
    };
    let caption = Caption {
        title: shortened(name, NAME_CHARS),
        subtitle: format!("{}, n = 0 to {}", play.values(), grouped(last)),
        size_axis: "n",
        play,
    };
    let may_have_pattern = !is_misere && gaps.is_empty();
    let pattern = may_have_pattern.then(|| Pattern::of_values(values, options));
    let panels = Panel::all(Vec::new(), pattern.transpose()?);

    let starts = [0].into_iter().chain(gaps.iter().map(|gap| gap + 1));
    let ends = gaps.iter().copied().chain([values.len()]);
    let stretches = starts
        .zip(ends)
        .filter_map(|(start, end)| Some((start as u64, values.get(start..end)?)));
    if let Some(width) = wrap {
        let mut cells = Cells::new(last, width, panels.len());
        stretches.for_each(|(first, values)| cells.add(first, values));
        return Ok(wrapped_svg(&caption, &panels, &[cells], width));
    }
    let mut bins = Bins::new(last);
    stretches.for_each(|(first, values)| bins.add(first, values));
    Ok(scatter_svg(&caption, &panels, vec![bins]))
}

fn check_wrap(wrap: Option<u64>) -> Result<()> {
    if wrap == Some(0) {
        return Err(Error::new(ErrorKind::Input, "--wrap must be at least 1"));
    }
    Ok(())
}

/// The pattern to mark, if one can be sought. `solver` becomes the one that has sought it, if that
/// holds the values of the picture.
fn seek_pattern(
    solver: &mut Solver,
    request: Request,
    options: &Options,
) -> Result<Option<Pattern>> {
    let game = solver.game().clone();
    // A misère pattern is one of elements, and says nothing of the values that are drawn.
    if game.is_misere() {
        return Ok(None);
    }
    let is_searched = Solver::with_options(&game, options).is_searched()?;
    let Some(limit) = pattern_limit(request, is_searched) else {
        return Ok(None);
    };
    let mut seeker = Solver::with_options(&game, &options.clone().limit(limit));
    // A family may hold heaps past that limit, and sizes that are won at once allow no pattern.
    // Neither keeps the values from being drawn.
    let pattern = match seeker.pattern() {
        Ok(pattern) => pattern,
        Err(error) if error.kind() == ErrorKind::Input => return Ok(None),
        Err(error) if error.limit() == Some(Limit::Size) => return Ok(None),
        Err(error) => return Err(error),
    };
    let was_cut_short = is_searched && pattern.computed_to < request.last;
    if !was_cut_short {
        *solver = seeker;
    }
    Ok(Some(pattern))
}

/// How far to seek the pattern. `None` if the picture is too large for one to be sought.
fn pattern_limit(request: Request, is_searched: bool) -> Option<u64> {
    let users_limit = request.limit.unwrap_or(u64::MAX);
    if request.last > MOST_SOUGHT.min(users_limit) {
        return None;
    }
    // A search is too slow to go further than was asked.
    let wanted = if is_searched {
        request.last
    } else {
        request.last.max(LEAST_SOUGHT)
    };
    Some(wanted.min(users_limit))
}

fn scatter_svg(caption: &Caption, panels: &[Panel], mut all_bins: Vec<Bins>) -> String {
    loop {
        let mut canvas = Canvas::new(&caption.title, &caption.subtitle);
        scatter::draw(
            &mut canvas,
            panels,
            &all_bins,
            caption.size_axis,
            caption.play,
        );
        let svg = canvas.finish();
        if svg.len() < MAX_BYTES || !all_bins[0].can_coarsen() {
            return svg;
        }
        for bins in &mut all_bins {
            bins.coarsen();
        }
    }
}

fn wrapped_svg(caption: &Caption, panels: &[Panel], all_cells: &[Cells], width: u64) -> String {
    let subtitle = format!("{}, in rows of {}", caption.subtitle, grouped(width));
    let mut canvas = Canvas::new(&caption.title, &subtitle);
    wrapped::draw(&mut canvas, panels, all_cells, caption.play);
    canvas.finish()
}

fn map_svg(solver: &mut Solver, request: Request) -> Result<String> {
    if request.wrap.is_some() {
        let message = "only one sequence can be wrapped in rows, and a game of two numbers is \
                       drawn as a map; choose a family of its positions, such as `{n},0`";
        return Err(Error::new(ErrorKind::Input, message));
    }
    let blocks = Blocks::of(&solver.square(request.last)?);
    let game = solver.game();
    let subtitle = format!(
        "{}, {} = 0 to {}",
        Play::of(game).values(),
        game.numbers().join(" and "),
        grouped(request.last)
    );
    let mut canvas = Canvas::new(&game.label(), &subtitle);
    map::draw(&mut canvas, &blocks, game.numbers(), Play::of(game));
    Ok(canvas.finish())
}

/// Passes each chunk of each panel's values, with its first size, to that panel's gatherer. Of
/// panels that turn out alike, it returns only the first.
fn gather<Gatherer>(
    solver: &mut Solver,
    panels: Vec<Panel>,
    last: u64,
    mut gatherers: Vec<Gatherer>,
    add: impl Fn(&mut Gatherer, u64, &[u32]),
) -> Result<(Vec<Panel>, Vec<Gatherer>)> {
    let mut likeness = Likeness::new(panels.len());
    let every_kind_of_segment = true;
    solver.stream_valued(0..=last, every_kind_of_segment, |first, columns| {
        likeness.add(columns);
        for (gatherer, values) in gatherers.iter_mut().zip(columns) {
            add(gatherer, first, values);
        }
        Ok::<(), Error>(())
    })?;
    likeness.merge(solver, panels, gatherers, last)
}

/// The words round a picture of sequences.
struct Caption {
    title: String,
    subtitle: String,
    size_axis: &'static str,
    play: Play,
}

impl Caption {
    fn of(game: &Game, last: u64) -> Self {
        let ring = if game.is_ring() { ", on a ring" } else { "" };
        let of = family(game).map_or_else(String::new, |family| format!(" of {family}"));
        let play = Play::of(game);
        Self {
            title: game.label(),
            subtitle: format!("{}{of}, n = 0 to {}{ring}", play.values(), grouped(last)),
            size_axis: match game.family() {
                Some(_) => "n",
                None => presentation_of(game).words().size_axis,
            },
            play,
        }
    }
}
