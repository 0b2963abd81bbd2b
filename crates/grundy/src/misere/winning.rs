//! The moves of a sum's pieces, and which of them win.

use super::analyst::Analyst;
use super::goal::SumGoal;
use super::pieces::{MoveChoice, OwnedOption, Pieces, options_of};
use super::quotient::{Element, IDENTITY};
use crate::base::Result;
use crate::counting::PolynomialCounts;

impl<G: Pieces> Analyst<G> {
    /// The moves in `piece` that are not fatal.
    pub fn options(&mut self, piece: &G::Piece) -> Result<Vec<OwnedOption<G::Piece>>> {
        options_of(&mut self.game, piece, &mut self.effort)
    }

    /// Whether it wins to make the piece at `index` into those that a move `leaves`.
    pub fn wins(&mut self, pieces: &[G::Piece], index: usize, leaves: &[G::Piece]) -> Result<bool> {
        self.is_loss(&[&pieces[..index], leaves, &pieces[index + 1..]].concat())
    }

    /// If a system's quotient holds for `pieces` already, then for each the element of all the
    /// others.
    pub fn rests(&mut self, pieces: &[G::Piece]) -> Result<Option<Vec<Element>>> {
        let elements = self.systems[SumGoal::Outcome.index()].look_up(
            &mut self.game,
            pieces,
            &mut self.effort,
        )?;
        let Some((elements, quotient)) =
            elements.zip(self.systems[SumGoal::Outcome.index()].quotient.as_ref())
        else {
            return Ok(None);
        };
        let monoid = &quotient.labels().monoid;
        let mut rests = vec![IDENTITY; pieces.len()];
        for index in 1..pieces.len() {
            rests[index] = monoid.product(rests[index - 1], elements[index - 1]);
        }
        let mut later = IDENTITY;
        for (rest, &element) in rests.iter_mut().zip(&elements).rev() {
            *rest = monoid.product(*rest, later);
            later = monoid.product(later, element);
        }
        Ok(Some(rests))
    }

    /// How the number of moves that [`Self::wins_beside`] finds grows with the size of `piece`, if
    /// that is a heap of a quotient with a period.
    pub fn growth_of_wins(&self, piece: &G::Piece) -> Option<PolynomialCounts> {
        let quotient = self.systems[SumGoal::Outcome.index()].quotient.as_ref()?;
        quotient.growth_of_wins(&self.game, piece)
    }

    /// The winning moves in a piece beside one of those [`Self::rests`]. They include the first
    /// `wanted`, also if places count from 1 again where `restart` says.
    pub fn wins_beside(
        &mut self,
        piece: &G::Piece,
        rest: Element,
        wanted: usize,
        restart: impl Fn(&G, MoveChoice) -> Option<u64>,
    ) -> Result<Vec<OwnedOption<G::Piece>>> {
        let quotient = self.systems[SumGoal::Outcome.index()].quotient.as_mut();
        let quotient = quotient.expect("the rest is an element of this quotient");
        quotient.wins_in(
            &mut self.game,
            (piece, rest),
            wanted,
            restart,
            &mut self.effort,
        )
    }
}
