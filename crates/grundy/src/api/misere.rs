//! Misère play: the convention of a game, and what only that play has.

use std::ops::RangeInclusive;

use super::game::Game;
use super::position::Position;
use super::solver::Solver;
use super::tables::{allow_searched, first_and_last};
use crate::base::{Error, Nimber, Result};
use crate::misere::{Genus, Reason};
use crate::pattern::chunks_of;

/// The bytes that a genus takes, with its copy as text on the way out.
const GENUS_BYTES: u64 = 160;

impl Game {
    /// The same game in misère play, where whoever moves last loses. So a player with no move wins,
    /// and whoever makes a winning pattern or the move `WIN` loses.
    ///
    /// An answer then has no value, and a table has misère values: the least number that no option
    /// has, but 1 where there is no move. A pattern has a [`Quotient`](crate::Quotient).
    ///
    /// ```
    /// use grundy::{Game, Outcome, Solver};
    ///
    /// let nim = Game::new("nim")?.misere();
    /// let answer = Solver::new(&nim).solve(&nim.position(["1", "1"])?, 10)?;
    /// assert_eq!((answer.outcome, answer.value), (Outcome::Win, None));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn misere(mut self) -> Self {
        self.is_misere = true;
        self
    }

    /// Whether whoever moves last loses, by [`Self::misere`] or because the rule file says so.
    pub fn is_misere(&self) -> bool {
        self.is_misere
    }
}

impl Solver {
    /// The misère value of `position`, which is 0 for a loss. It does not follow from those of the
    /// parts. It is an error unless the game [is misère](Game::is_misere).
    pub fn misere_value(&mut self, position: &Position) -> Result<Nimber> {
        self.check_game(position)?;
        self.with_room(|solver| {
            let _position = position.share_of(&solver.options.budget)?;
            match solver.engine.misere() {
                Some(engine) => engine.value(&*position.sum).map(Nimber),
                None => Err(Error::input("only a game in misère play has misère values")),
            }
        })
    }

    /// Why `position` is won or lost in misère play. `None` in normal play, where the
    /// [components](Self::components) say why.
    pub fn reason(&mut self, position: &Position) -> Result<Option<Reason>> {
        self.check_game(position)?;
        self.with_room(|solver| {
            let _position = position.share_of(&solver.options.budget)?;
            let engine = solver.engine.misere();
            engine
                .map(|engine| engine.reason(&*position.sum))
                .transpose()
        })
    }

    /// The genus of each of the heaps, empty strips or members of a family that have these `sizes`.
    /// It is the same under either convention, and an error if a winning pattern or `WIN` can end
    /// the game.
    pub fn genus(&mut self, sizes: RangeInclusive<u64>) -> Result<Vec<Genus>> {
        let (first, last) = first_and_last(&sizes)?;
        let bytes = (last - first).saturating_add(1).saturating_mul(GENUS_BYTES);
        self.options
            .budget
            .afford(bytes, || format!("a table of genera to {last}"))?;
        let other = Game {
            is_misere: !self.game.is_misere,
            ..self.game.clone()
        };
        let mut other = Self::within(&other, self.options.clone());
        let (misere, normal) = if self.game.is_misere {
            (self, &mut other)
        } else {
            (&mut other, self)
        };
        allow_searched(&misere.game, &misere.options, first, last)?;
        let _share = misere.options.budget.share_of(bytes, "the table")?;

        let mut exponents = Vec::new();
        for chunk in chunks_of(first, last) {
            exponents.extend(misere.with_room(|solver| {
                let engine = solver.engine.misere().expect("the game is misère");
                engine.exponents(solver.game.family.as_ref(), chunk.clone())
            })?);
        }
        let values = normal.collect_range(sizes, false)?.swap_remove(0);
        let genus = |(value, exponents)| Genus { value, exponents };
        Ok(values.into_iter().zip(exponents).map(genus).collect())
    }
}
