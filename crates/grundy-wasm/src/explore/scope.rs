//! Which sizes of which family are explored, with whatever the user has left blank filled in.

use std::ops::RangeInclusive;

use grundy::{Error, ErrorKind, Game, PlayedOn, Solver};
use serde::{Deserialize, Serialize};

use crate::failure::{Failure, Result};
use crate::play::symbol_pairs;
use crate::setting::{Setting, optional_number};

/// The page holds every value of a plot, at four bytes each. This is 64 MiB of them.
const MOST_VALUES: u64 = 1 << 24;

// How far past the first size a plot goes by default. Each takes about a second at most: for heaps
// and segments, for searched numbers, strips and graphs, for grids, and for a square's side.
const DEFAULT_TABLED: u64 = 2000;
const DEFAULT_SEARCHED: u64 = 24;
const DEFAULT_GRIDS: u64 = 8;
const DEFAULT_SIDE: u64 = 100;

/// A pattern is sought at least this far in a table of heaps or segments, however short the plot.
/// It is also as far as emitted source goes by default.
const LEAST_SOUGHT: u64 = 10_000;

// The limits on a trial of a game's first values. It is over at once, even if the numbers grow.
const TRIAL_SIZE: u64 = 16;
const TRIAL_POSITIONS: u64 = 1000;

/// The fields of the page, any of which may be blank.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct TypedScope {
    family: String,
    from: String,
    to: String,
}

pub(crate) struct Scope {
    /// With its family, if it has one.
    pub game: Game,
    pub sizes: RangeInclusive<u64>,
    /// The limit on sizes, which is as far as a pattern is sought.
    pub limit: Option<u64>,
}

/// What the page needs before the first value comes.
#[derive(Serialize)]
pub(crate) struct Outline<'a> {
    family: Option<&'a str>,
    /// The kinds of segment of a strip game, each of which is a family.
    kinds: Vec<String>,
    first: String,
    last: String,
    /// How many values the plot has.
    count: u64,
    /// For a game of two numbers, their names. Its values are a square, row by row from 0.
    square: Option<&'a [String]>,
}

impl Scope {
    pub fn new(setting: &Setting, typed: &TypedScope) -> Result<Self> {
        let plain = setting.game()?;
        let family = match typed.family.trim() {
            "" => default_family(&plain),
            family => Some(family.to_owned()),
        };
        let game = match &family {
            Some(family) => plain.of(family)?,
            None => plain,
        };
        let is_searched = !game.has_square() && Solver::new(&game).is_searched()?;
        let sizes = sizes(&game, is_searched, typed)?;
        let last = *sizes.end();
        let sought = match is_searched {
            // A quotient is found by other work than the plot, and has its own limit.
            _ if game.is_misere() || last > MOST_VALUES => None,
            true => Some(last),
            false => Some(last.max(LEAST_SOUGHT)),
        };
        Ok(Self {
            game,
            sizes,
            limit: setting.limit()?.or(sought),
        })
    }

    /// `setting` is the one that it was made with.
    pub fn outline(&self, setting: &Setting) -> Result<Outline<'_>> {
        Ok(Outline {
            family: self.game.family(),
            kinds: Solver::new(&setting.game()?).kinds()?,
            first: self.sizes.start().to_string(),
            last: self.sizes.end().to_string(),
            count: value_count(&self.game, &self.sizes),
            square: self.game.has_square().then(|| self.game.numbers()),
        })
    }
}

fn sizes(game: &Game, is_searched: bool, typed: &TypedScope) -> Result<RangeInclusive<u64>> {
    let span = match game.played_on() {
        _ if game.has_square() => DEFAULT_SIDE,
        PlayedOn::Grids => DEFAULT_GRIDS,
        PlayedOn::Numbers if !game.is_misere() => DEFAULT_TABLED,
        _ if is_searched => DEFAULT_SEARCHED,
        _ => DEFAULT_TABLED,
    };
    let first = optional_number("From", &typed.from)?.unwrap_or(0);
    let default_last = first.saturating_add(span).min(grundy::MAX_SIZE);
    let last = optional_number("To", &typed.to)?.unwrap_or(default_last);
    if first > last {
        let message = format!("a plot cannot start at {first}, past its last size of {last}");
        return Err(Failure::new(message));
    }
    if first > 0 && game.has_square() {
        return Err(Failure::new("the map of a game of two numbers starts at 0"));
    }
    // Sizes 0 to 2^24 are one more than 2^24, and are allowed.
    if value_count(game, &(first..=last)) > MOST_VALUES + 1 {
        return Err(Failure::new(
            "the page plots up to 2^24 values at once, and the grundy command any number",
        ));
    }
    Ok(first..=last)
}

fn value_count(game: &Game, sizes: &RangeInclusive<u64>) -> u64 {
    let count = (sizes.end() - sizes.start()).saturating_add(1);
    if game.has_square() {
        count.saturating_mul(count)
    } else {
        count
    }
}

/// A family for a game that has no table without one, or only one of boards with no moves.
fn default_family(game: &Game) -> Option<String> {
    let has_moves = |family: &String| {
        // Four cells in a row are enough for most moves.
        let member = family.replace("x{n}", "x4").replace("{n}", "{4}");
        game.position([member])
            .is_ok_and(|each| !each.some_moves(1).is_empty())
    };
    let row = |[first, second]: [char; 2]| format!("({first}{second}){{n}}");
    let mut rows = symbol_pairs(game).into_iter().map(row);
    match game.played_on() {
        PlayedOn::Strips => {
            let playable = rows.clone().find(has_moves);
            playable.filter(|family| Some(family) != rows.next().as_ref())
        }
        PlayedOn::Grids => {
            let empty = "2x{n}".to_owned();
            let playable = [empty.clone()].into_iter().chain(rows).find(has_moves);
            playable.or(Some(empty))
        }
        PlayedOn::Graphs => Some("path:{n}".to_owned()),
        PlayedOn::Numbers if game.numbers().len() > 1 => family_of_numbers(game),
        _ => None,
    }
}

/// For a game of several numbers, the first with the others fixed. Two numbers have a square
/// instead, unless the rules fail in it, as they do if they divide by one of the numbers.
fn family_of_numbers(game: &Game) -> Option<String> {
    let quick = |game: &Game| Solver::new(game).with_low_limits(TRIAL_SIZE, TRIAL_POSITIONS);
    let is_bad_input =
        |error: Option<Error>| error.is_some_and(|each| each.kind() == ErrorKind::Input);
    if game.has_square() && !is_bad_input(quick(game).square(1).err()) {
        return None;
    }
    let family = |others: &str| "{n}".to_owned() + &others.repeat(game.numbers().len() - 1);
    let with_zeros = game.clone().of(&family(",0"));
    let trial = with_zeros.and_then(|game| quick(&game).table(1));
    Some(family(if is_bad_input(trial.err()) {
        ",1"
    } else {
        ",0"
    }))
}
