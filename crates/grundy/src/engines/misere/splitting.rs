//! What misère play needs of a kind of game, beside the options of its pieces.

use num_bigint::BigUint;

use crate::base::{Budget, Component, Error, Move, Nimber, Options, Result, Share};
use crate::engines::engine::{COMPONENT_BYTES, COMPONENTS, Engine};
use crate::misere::{MoveChoice, OwnedOption, Pieces};
use crate::rules::{Family, Ruleset};

/// Names the misère counterpart of an engine.
pub(crate) trait HasMisere: Engine {
    type Pieces: PieceSplitting<Rules = Self::Rules>;
}

/// The parts of a position of the game `G`.
pub(crate) type Summands<G> = [<<G as PieceSplitting>::Rules as Ruleset>::Part];

/// Splits positions into pieces, and makes moves in those into moves as users see them.
pub(crate) trait PieceSplitting:
    Pieces<Piece: Send + Sync, Kind: Send + Sync> + Send + Sync + Sized + 'static
{
    type Rules: Ruleset;

    /// What it takes to find a piece's moves on the board, beyond its [`Component`].
    type Origin;

    fn new(rules: &Self::Rules, options: &Options) -> Self;

    /// Adds the pieces of `parts` to `split`, part by part. If a winning pattern or `WIN` has been
    /// played there are none, as in any other position with no moves, and it says so.
    fn split(&mut self, parts: &Summands<Self>, split: &mut SplitSum<Self>) -> Result<()>;

    /// The move that is this `option` of the piece with this `index` in `split`.
    fn to_move(
        &self,
        parts: &Summands<Self>,
        split: &SplitSum<Self>,
        index: usize,
        option: &OwnedOption<Self::Piece>,
    ) -> Move;

    /// The place in a `component` from which such moves are listed first, if that is not its start.
    fn restart(
        &self,
        _parts: &Summands<Self>,
        _component: &Component,
        _: MoveChoice,
    ) -> Option<u64> {
        None
    }

    /// The part of size `n`, for a table with no family. It is an error if the game has no such
    /// thing.
    fn of_size(&self, n: u64) -> Result<<Self::Rules as Ruleset>::Part>;

    /// An n from which on the members of `family`, or the parts [`Self::of_size`], all have the
    /// same pieces but for one that grows with n.
    fn steady_from(&self, _family: Option<&Family>) -> Option<u64> {
        None
    }

    /// The Nim heap that each of `parts` plays as, if the rules are those of a subtraction game.
    fn nim_heaps(&mut self, _parts: &Summands<Self>) -> Result<Option<Vec<u64>>> {
        Ok(None)
    }

    /// In such a game, the first `wanted` moves that make part number `part` the Nim heap `target`.
    fn moves_to_nim_heap(
        &mut self,
        _parts: &Summands<Self>,
        _part: usize,
        _target: u64,
        _wanted: usize,
    ) -> Result<Vec<Move>> {
        Ok(Vec::new())
    }

    /// How many such moves there are.
    fn count_to_nim_heap(
        &mut self,
        _parts: &Summands<Self>,
        _part: usize,
        _target: u64,
    ) -> Result<BigUint> {
        Ok(BigUint::ZERO)
    }
}

/// The pieces of a position, and where each lies.
pub(crate) struct SplitSum<G: PieceSplitting> {
    pub pieces: Vec<G::Piece>,
    /// Their values are not filled in.
    pub components: Vec<Component>,
    pub origins: Vec<G::Origin>,
    /// Whether a winning pattern or `WIN` has been played. That ends any other parts too.
    pub is_over: bool,
    share: Share,
}

impl<G: PieceSplitting> SplitSum<G> {
    pub fn of(game: &mut G, parts: &Summands<G>, budget: &Budget) -> Result<Self> {
        let mut split = Self {
            pieces: Vec::new(),
            components: Vec::new(),
            origins: Vec::new(),
            is_over: false,
            share: budget.share(COMPONENTS),
        };
        game.split(parts, &mut split)?;
        Ok(split)
    }

    /// The pieces, for a question about them in any sum.
    pub fn into_summands(self) -> Result<Vec<G::Piece>> {
        if self.is_over {
            return Err(Error::input(
                "the position holds a winning pattern, so it can be no part of a sum",
            ));
        }
        Ok(self.pieces)
    }

    /// Adds a `piece` that has `len` cells or tokens, from `cell` on, in part number `part`.
    /// Returns its component, for any cells or vertices to be named there.
    pub fn push(
        &mut self,
        game: &G,
        piece: G::Piece,
        (part, cell, len): (usize, u64, u64),
        origin: G::Origin,
    ) -> Result<&mut Component> {
        // A sum is copied for each move that is tried, and cells or vertices may be named.
        let piece_bytes = 4 * (size_of::<G::Piece>() + game.bytes(&piece)) as u64;
        self.share.grow(2 * COMPONENT_BYTES + piece_bytes)?;
        self.pieces.push(piece);
        self.origins.push(origin);
        self.components.push(Component {
            part,
            cell,
            len,
            value: Nimber(0),
            cells: Box::default(),
            vertices: Box::default(),
        });
        let last = self.components.len() - 1;
        Ok(&mut self.components[last])
    }
}

/// If just one of the numbers that `numbers_at(n)` gives for a family is n itself, and the others
/// do not change, then the largest of those others, or 0.
///
/// A number that holds n may be a power or a multiple, as `{n}^2` and `{n}e3` are. Only n itself
/// starts 0, 1, 2.
pub(crate) fn growing_number(
    family: &Family,
    numbers_at: impl Fn(u64) -> Option<Vec<u64>>,
) -> Option<u64> {
    let (at_zero, at_one, at_two) = (numbers_at(0)?, numbers_at(1)?, numbers_at(2)?);
    let mut numbers = at_zero.iter().zip(&at_one).zip(&at_two);
    let has_n = numbers.any(|((&zero, &one), &two)| [zero, one, two] == [0, 1, 2]);
    (has_n && family.has_one_hole()).then(|| at_zero.into_iter().max())?
}
