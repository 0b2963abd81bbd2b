//! The presentation of games on graphs, put together from the other files of this folder.

use grundy::{Component, Move, Position, Result, Solver};

use super::{names, picture};
use crate::presentation::interface::{ComponentLabel, Presentation, TypedMove, Words, part_prefix};
use crate::presentation::letters::letter;
use crate::screen::Screen;
use crate::text::joined;

pub(in crate::presentation) struct Graphs;

const WORDS: Words = Words {
    game: "a graph game",
    played_on: "on a graph",
    part: "graph",
    emptied: None,
    tabled: "graph",
    size_axis: "n",
    before_move: "playing",
    component_name: "component",
    component_extent: "vertices",
    has_segments: false,
    may_be_pruned: true,
    wins_at_once: "wins at once",
    has_won: "That wins at once",
    has_lost: "In misère play that loses at once",
};

/// The vertices that are named in a component's row.
const MOST_NAMED: usize = 6;

const POSITIONS: &str = "
A position is a file (an edge list, DIMACS or graph6), edges such as edges:a-b,b-c, graph6 such as
g6:Bg, or a member of a family:
  path:7  cycle:7  complete:7  petersen:5,2  hypercube:4
  grid:3x7  kings:3x7  knights:3x7  queens:8x8
";

impl Presentation for Graphs {
    fn words(&self) -> &'static Words {
        &WORDS
    }

    fn draw(&self, position: &Position, screen: Screen) -> String {
        picture::draw(position, &[], screen)
    }

    fn draw_winning_moves(&self, position: &Position, moves: &[Move], screen: Screen) -> String {
        picture::draw(position, moves, screen)
    }

    fn is_worth_drawing(&self, position: &Position, screen: Screen) -> bool {
        picture::has_small_boards(position, screen) && !names::chooses_edges(position)
    }

    fn draw_components(
        &self,
        position: &Position,
        components: &[Component],
        screen: Screen,
    ) -> String {
        picture::draw_components(position, components, screen)
    }

    fn label_component(
        &self,
        position: &Position,
        index: usize,
        component: &Component,
    ) -> ComponentLabel {
        let named = component.vertices.iter().take(MOST_NAMED);
        let mut extent = part_prefix(WORDS.part, component.part, position.sizes().len());
        extent += &joined(named.map(names::shown), " ");
        if component.vertices.len() > MOST_NAMED {
            extent += &format!(" and {} more", component.vertices.len() - MOST_NAMED);
        }
        let name = letter(index).to_string();
        ComponentLabel { name, extent }
    }

    fn word_choice(&self, _: &Position, played: &Move) -> String {
        names::choice(played)
    }

    fn is_played_in(&self, _: &Position, played: &Move, component: &Component) -> bool {
        component.vertices.contains(&names::taken_by(played)[0])
    }

    fn list_moves(&self, position: &Position, moves: &[Move], screen: Screen) -> String {
        let part_count = position.sizes().len();
        let mut text = String::new();
        for in_one_graph in moves.chunk_by(|one, next| one.part() == next.part()) {
            let prefix = part_prefix(WORDS.part, in_one_graph[0].part(), part_count);
            let verb = if in_one_graph.len() > 1 {
                "take any of"
            } else {
                "take"
            };
            text += &screen.list(
                &format!("  {prefix}{verb}"),
                in_one_graph.iter().map(names::choice),
            );
        }
        text
    }

    fn how_to_move(&self, position: &Position) -> &'static str {
        let is_sum = position.sizes().len() > 1;
        let is_board = position.rows(1).is_some();
        match (names::chooses_edges(position), is_sum, is_board) {
            (false, false, true) => "Type a vertex, as in `r2c3` for row 2 and column 3",
            (false, false, false) => "Type a vertex's name (in quotes if it is h, q or u)",
            (false, true, _) => "Type a graph's number and a vertex, as in `1: a` or `1: r2c3`",
            (true, false, true) => "Type the two ends of an edge, as in `r2c3 r2c4` in row 2",
            (true, false, false) => "Type the two ends of an edge, as in `a b`",
            (true, true, _) => {
                "Type a graph's number and an edge's two ends, as in `1: a b` or `1: r2c3 r2c4`"
            }
        }
    }

    fn read_move(&self, position: &Position, typed: &TypedMove) -> Result<Move> {
        names::read(position, typed)
    }

    fn describe(&self, _: &mut Solver) -> Result<String> {
        Ok(POSITIONS.to_owned())
    }
}
