//! What a kind of game must supply to be shown and typed.

use std::fmt::Display;

use grundy::blueprint::MoveList;
use grundy::{Component, Error, ErrorKind, Move, Position, Result, Solver};

use crate::screen::Screen;

/// How one kind of game is shown and typed.
///
/// Every position, move and solver that is passed in belongs to a game of that kind. Pictures and
/// lists are whole lines, with their line ends.
pub(crate) trait Presentation {
    /// The fixed words for this kind of game.
    fn words(&self) -> &'static Words;

    /// The position, with the numbers by which a move is typed.
    fn draw(&self, position: &Position, screen: Screen) -> String;

    /// The position, with the places of the winning `moves` marked. Only a kind whose parts have
    /// places, as a strip has cells, needs this and the next two.
    fn draw_winning_moves(&self, position: &Position, _moves: &[Move], screen: Screen) -> String {
        self.draw(position, screen)
    }

    /// Whether that picture is small enough, and says enough, to be shown without being asked for.
    /// Without places, the worded moves say it all.
    fn is_worth_drawing(&self, _position: &Position, _screen: Screen) -> bool {
        false
    }

    /// The picture that goes above the table of `components` in an explanation. It is empty where
    /// each part is one component.
    fn draw_components(
        &self,
        _position: &Position,
        _components: &[Component],
        _screen: Screen,
    ) -> String {
        String::new()
    }

    /// How that table names `component`, which is number `index` from 0.
    fn label_component(
        &self,
        position: &Position,
        index: usize,
        component: &Component,
    ) -> ComponentLabel;

    /// Each of `moves` in a few words, such as `X at cell 3`.
    fn word_moves(&self, position: &Position, moves: &[Move]) -> Vec<String> {
        let part_count = position.sizes().len();
        let word = |played: &Move| {
            part_prefix(self.words().part, played.part(), part_count)
                + &self.word_choice(position, played)
        };
        moves.iter().map(word).collect()
    }

    /// One move in a few words.
    fn word_move(&self, position: &Position, played: &Move) -> String {
        self.word_moves(position, std::slice::from_ref(played))
            .concat()
    }

    /// The same without the name of its part, as in `5 -> 1 + 3`.
    fn word_choice(&self, position: &Position, played: &Move) -> String;

    /// Whether `played`, a move in the part that holds `component`, is made in that component. Only
    /// a kind whose parts fall into several needs this.
    fn is_played_in(&self, _position: &Position, _played: &Move, _component: &Component) -> bool {
        true
    }

    /// Up to `most` moves near `component`, which is in the only part of `position`. The list is
    /// whole if all of its own are certain to be among them.
    fn moves_near(&self, position: &Position, _component: &Component, most: usize) -> MoveList {
        position.first_moves(most)
    }

    /// `moves` as an indented list.
    fn list_moves(&self, position: &Position, moves: &[Move], screen: Screen) -> String;

    /// How to type a move in `position`: the start of a sentence, with no full stop.
    fn how_to_move(&self, position: &Position) -> &'static str;

    /// The move that a user means, also if it is typed as it is worded. The caller checks that it
    /// is legal.
    fn read_move(&self, position: &Position, typed: &TypedMove) -> Result<Move>;

    /// What follows the rules in words, for the solver's game: its rule file, and what comes of
    /// it. Each section starts with a blank line.
    fn describe(&self, solver: &mut Solver) -> Result<String>;
}

/// The fixed words for a kind of game.
pub(crate) struct Words {
    /// What such a game is, as in `a heap game`.
    pub game: &'static str,
    /// Where it is played, as in `on a strip`.
    pub played_on: &'static str,
    /// What one summand of a position is called, as in `heap`.
    pub part: &'static str,
    /// How a part is shown once a move has left nothing of it. Only a kind whose moves replace a
    /// part with any number of others has this.
    pub emptied: Option<&'static str>,
    /// What a table gives the value of, for each size, as in `empty strip`.
    pub tabled: &'static str,
    /// The name of a plot's axis of sizes.
    pub size_axis: &'static str,
    /// What stands between "After" and a worded move, as in `playing`.
    pub before_move: &'static str,
    /// The heading over the components' names in an explanation.
    pub component_name: &'static str,
    /// The heading over the components' extents.
    pub component_extent: &'static str,
    /// Whether a table can have a column for each kind of segment.
    pub has_segments: bool,
    /// Whether a search may find a position's value without those of all its options.
    pub may_be_pruned: bool,
    /// What follows a worded move that wins at once, as in `makes a winning pattern`.
    pub wins_at_once: &'static str,
    /// The sentence after such a move has been played, with no full stop.
    pub has_won: &'static str,
    /// The same in misère play, where such a move loses.
    pub has_lost: &'static str,
}

/// How an explanation names a component.
pub(crate) struct ComponentLabel {
    /// A letter or a number.
    pub name: String,
    /// Where it lies, or how large it is.
    pub extent: String,
}

/// A line that a user typed as a move, with the part's number already read.
pub(crate) struct TypedMove<'a> {
    /// The whole line, for quoting in a message.
    pub line: &'a str,
    /// The part to play in, by its place in the position, from 1.
    pub part: usize,
    /// What follows the part's number.
    pub rest: &'a str,
}

/// Names a part with its `noun`, as in `strip 2: `, if there is more than one.
pub(super) fn part_prefix(noun: &str, part: usize, part_count: usize) -> String {
    if part_count > 1 {
        format!("{noun} {part}: ")
    } else {
        String::new()
    }
}

/// The error for a line that is typed as a move, and names none.
pub(crate) fn slip(message: impl Display) -> Error {
    Error::new(ErrorKind::Input, message)
}
