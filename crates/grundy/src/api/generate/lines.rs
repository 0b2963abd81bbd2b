//! Picks the maker that suits a game, and runs it until there are enough positions.

use super::by_label::LabelMaker;
use super::by_play::PlayMaker;
use super::dealer::{Dealer, LONGEST_WRITTEN_OUT};
use super::index::SizeIndex;
use super::picks::{LINE_BYTES, Maker, Picks};
use super::random::Random;
use super::sample::Sample;
use crate::api::solver::Solver;
use crate::api::{Game, Judge};
use crate::base::{Error, Limit, MAX_SIZE, Outcome, Result};
use crate::rules::PlayedOn;

/// After this many draws in a row with nothing new, nearly all that draws can give has been seen.
const MOST_DRAWS_IN_VAIN: u32 = 100;

/// What a part takes beside its text, while its position is being made.
const PART_BYTES: u64 = 128;

impl Solver {
    /// Different positions, as `sample` asks: a line for each, which [`Self::position`] reads once
    /// it is split at its spaces. Play can reach each strip or grid from the empty one, and no
    /// position can be won at once. It is an error if there are too few.
    ///
    /// The lines do not depend on the machine, the threads or earlier questions. Sums differ in
    /// more than the order of their parts, unless too few do.
    ///
    /// ```
    /// use grundy::{Game, Outcome, Sample, Solver};
    ///
    /// let game = Game::new("treblecross")?;
    /// let mut solver = Solver::new(&game);
    /// for board in solver.generate(&Sample::new(200, 5).outcome(Outcome::Loss))? {
    ///     assert_eq!(solver.solve(&game.position([board])?, 0)?.outcome, Outcome::Loss);
    /// }
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn generate(&mut self, sample: &Sample) -> Result<Vec<String>> {
        check_sample(&self.game, sample)?;
        let budget = &self.options.budget;
        let part_bytes = least_part_bytes(&self.game, sample);
        let line_bytes = part_bytes.saturating_mul(sample.parts);
        let in_lines = line_bytes
            .saturating_add(LINE_BYTES)
            .saturating_mul(sample.count);
        let bytes = in_lines.saturating_add(sample.parts.saturating_mul(PART_BYTES));
        budget.afford(bytes, || "the positions".into())?;
        let _parts = budget.share_of(sample.parts * PART_BYTES + line_bytes, "the position")?;

        let lines = self.make_lines(sample)?;
        Ok(match sample.format {
            Some(judge) => judge.input_lines(lines),
            None => lines,
        })
    }

    fn make_lines(&mut self, sample: &Sample) -> Result<Vec<String>> {
        let game = self.game.clone();
        let budget = self.options.budget.clone();
        let picks = Picks::new(sample.count, &budget);
        if let Some(index) = self.size_index(sample)? {
            let mut maker = LabelMaker {
                game,
                index,
                largest: sample.size,
                parts: sample.parts,
                budget,
            };
            return fill(picks, &mut maker, sample, "");
        }
        let dealer = self.dealer(sample)?;
        let needs_even_marks = needs_even_marks(sample);
        let remark = match &dealer {
            Dealer::Numbers { .. } => "",
            Dealer::Boards { start } if start.some_moves(1).is_empty() => {
                "; play starts from the empty board, which has no moves"
            }
            Dealer::Boards { .. } if needs_even_marks => {
                " in which the player who began is to move"
            }
            Dealer::Boards { .. } if game.is_misere => " that play can reach",
            Dealer::Boards { .. } => " that play can reach and that cannot be won at once",
        };
        let mut maker = PlayMaker {
            solver: self,
            dealer,
            parts: sample.parts,
            needs_even_marks,
        };
        fill(picks, &mut maker, sample, remark)
    }

    /// `None` unless a part is known by one number, and all of those can be valued together.
    fn size_index(&mut self, sample: &Sample) -> Result<Option<SizeIndex>> {
        let has_family = self.game.family.is_some();
        let is_one_number =
            self.game.played_on() == PlayedOn::Heaps || self.game.numbers().len() == 1;
        if !has_family && !is_one_number {
            return Ok(None);
        }
        match self.with_room(|solver| SizeIndex::new(solver, sample.size, sample.parts)) {
            // A search may still solve single positions.
            Err(error) if error.limit() == Some(Limit::Size) && !has_family => {
                let is_searched = self.game.is_misere || self.is_searched()?;
                if is_searched { Ok(None) } else { Err(error) }
            }
            result => result.map(Some),
        }
    }

    fn dealer(&mut self, sample: &Sample) -> Result<Dealer> {
        let size = sample.size;
        let start = match self.game.played_on() {
            PlayedOn::Heaps | PlayedOn::Numbers => {
                return Ok(Dealer::Numbers {
                    width: self.game.numbers().len().max(1),
                    largest: size,
                });
            }
            PlayedOn::Graphs => {
                let error = Error::input("a game on graphs has no positions of a given size");
                return Err(error.with_mend("name a family of them with --of 'cycle:{n}'"));
            }
            PlayedOn::Strips | PlayedOn::Grids if size == 0 => {
                return Err(Error::input("the size of a board must be at least 1"));
            }
            PlayedOn::Strips => self.game.member(size)?,
            PlayedOn::Grids => vec![format!("{}x{size}", sample.rows.unwrap_or(size))],
        };
        let start = self
            .position(start)
            .map_err(|error| error.at("the empty board"))?;
        Ok(Dealer::Boards { start })
    }
}

fn check_sample(game: &Game, sample: &Sample) -> Result<()> {
    if sample.size > MAX_SIZE {
        return Err(Error::input("the size may be 10^18 at most"));
    }
    if sample.parts == 0 {
        return Err(Error::input("a position must have at least 1 part"));
    }
    if sample.rows.is_some() && (game.played_on() != PlayedOn::Grids || game.family.is_some()) {
        return Err(Error::input(
            "only a grid has rows and columns; give the size as one number",
        ));
    }
    let Some(judge) = sample.format else {
        return Ok(());
    };
    judge.check_game(game)?;
    if sample.parts > 1 || game.family.is_some() {
        return Err(Error::input(
            "a judge's case is one board, and not a sum or a family",
        ));
    }
    if sample.size > LONGEST_WRITTEN_OUT {
        let problem = format!("a board for a judge may have {LONGEST_WRITTEN_OUT} cells at most");
        return Err(Error::too_large(problem));
    }
    Ok(())
}

/// The fewest bytes in the text of a part, with a space after it.
fn least_part_bytes(game: &Game, sample: &Sample) -> u64 {
    let is_written_out = game.played_on() == PlayedOn::Strips
        && game.family.is_none()
        && sample.size <= LONGEST_WRITTEN_OUT;
    if is_written_out { sample.size + 1 } else { 2 }
}

/// Where a judge asks about the player who began, an outcome is that player's too: the marks are
/// even in number, since each move makes one.
fn needs_even_marks(sample: &Sample) -> bool {
    sample.outcome.is_some() && sample.format.is_some_and(Judge::asks_who_began)
}

/// The lines of `picks`, once `maker` has filled it. The `remark` ends the message if it cannot.
fn fill(
    mut picks: Picks,
    maker: &mut dyn Maker,
    sample: &Sample,
    remark: &str,
) -> Result<Vec<String>> {
    let mut random = Random::new(sample.seed);
    draw_while_fruitful(&mut picks, maker, sample.outcome, &mut random)?;
    picks.allow_other_orders();
    if sample.parts > 1 {
        draw_while_fruitful(&mut picks, maker, sample.outcome, &mut random)?;
    }
    if picks.is_full() {
        return Ok(picks.into_lines());
    }
    maker.sweep(sample.outcome, &mut picks)?;
    if !picks.is_full() {
        return Err(too_few(picks.len(), sample, remark));
    }
    let mut lines = picks.into_lines();
    random.shuffle(&mut lines);
    Ok(lines)
}

fn draw_while_fruitful(
    picks: &mut Picks,
    maker: &mut dyn Maker,
    outcome: Option<Outcome>,
    random: &mut Random,
) -> Result<()> {
    let mut in_vain = 0;
    while !picks.is_full() && in_vain < MOST_DRAWS_IN_VAIN {
        let either = if random.coin() {
            Outcome::Win
        } else {
            Outcome::Loss
        };
        let drawn = maker.draw(outcome.unwrap_or(either), random)?;
        let is_new = drawn.map_or(Ok(false), |parts| picks.offer(parts))?;
        in_vain = if is_new { 0 } else { in_vain + 1 };
    }
    Ok(())
}

fn too_few(found: u64, sample: &Sample, remark: &str) -> Error {
    let kind = match sample.outcome {
        Some(Outcome::Win) => "winning ",
        Some(Outcome::Loss) => "losing ",
        None => "",
    };
    let (verb, number, ending) = match found {
        0 => ("is", "no".to_owned(), ""),
        1 => ("is", "only 1".to_owned(), ""),
        2.. => ("are", format!("only {found}"), "s"),
    };
    Error::input(format!(
        "the count is {}, but at this size there {verb} {number} {kind}position{ending}{remark}",
        sample.count
    ))
}
