//! The presentation of strip games, put together from the other files of this folder.

use grundy::blueprint::MoveList;
use grundy::{Component, Move, Position, Result, Solver};

use super::{boards, components, moves, rules, typed};
use crate::presentation::interface::{ComponentLabel, Presentation, TypedMove, Words};
use crate::screen::Screen;

pub(in crate::presentation) struct Strips;

const WORDS: Words = Words {
    game: "a strip game",
    played_on: "on a strip",
    part: "strip",
    emptied: None,
    tabled: "empty strip",
    size_axis: "empty cells, n",
    before_move: "playing",
    component_name: "segment",
    component_extent: "cells",
    has_segments: true,
    may_be_pruned: true,
    wins_at_once: "makes a winning pattern",
    has_won: "That is a winning pattern",
    has_lost: "That is a winning pattern, which loses in misère play",
};

impl Presentation for Strips {
    fn words(&self) -> &'static Words {
        &WORDS
    }

    fn draw(&self, position: &Position, screen: Screen) -> String {
        boards::draw(position, screen, |_| None)
    }

    fn draw_winning_moves(&self, position: &Position, moves: &[Move], screen: Screen) -> String {
        moves::draw(position, moves, screen)
    }

    fn is_worth_drawing(&self, position: &Position, screen: Screen) -> bool {
        boards::is_small(position, screen)
    }

    fn draw_components(
        &self,
        position: &Position,
        components: &[Component],
        screen: Screen,
    ) -> String {
        components::draw(position, components, screen)
    }

    fn label_component(
        &self,
        position: &Position,
        index: usize,
        component: &Component,
    ) -> ComponentLabel {
        components::label(position, index, component)
    }

    fn word_choice(&self, _: &Position, played: &Move) -> String {
        moves::choice(played)
    }

    fn is_played_in(&self, position: &Position, played: &Move, component: &Component) -> bool {
        components::is_played_in(position, played, component)
    }

    fn moves_near(&self, position: &Position, component: &Component, most: usize) -> MoveList {
        components::moves_near(position, component, most)
    }

    fn list_moves(&self, position: &Position, moves: &[Move], screen: Screen) -> String {
        moves::list(position, moves, screen)
    }

    fn how_to_move(&self, position: &Position) -> &'static str {
        if position.sizes().len() == 1 {
            "Type a cell's number (and the mark, where there is a choice)"
        } else {
            "Type a strip's number and a cell, as in `1:3`"
        }
    }

    fn read_move(&self, position: &Position, typed: &TypedMove) -> Result<Move> {
        typed::read(position, typed)
    }

    fn describe(&self, solver: &mut Solver) -> Result<String> {
        rules::describe(solver)
    }
}
