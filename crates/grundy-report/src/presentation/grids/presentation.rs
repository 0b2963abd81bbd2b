//! The presentation of games on grids, put together from the other files of this folder.

use grundy::{Component, Move, Position, Result, Solver};

use super::picture::{self, GridPicture};
use super::{marks, rules, typed, words};
use crate::presentation::interface::{ComponentLabel, Presentation, TypedMove, Words};
use crate::screen::Screen;

pub(in crate::presentation) struct Grids;

const WORDS: Words = Words {
    game: "a grid game",
    played_on: "on a grid",
    part: "grid",
    emptied: None,
    tabled: "grid",
    size_axis: "n",
    before_move: "playing",
    component_name: "region",
    component_extent: "cells",
    has_segments: false,
    may_be_pruned: true,
    wins_at_once: "makes a winning pattern",
    has_won: "That is a winning pattern",
    has_lost: "That is a winning pattern, which loses in misère play",
};

impl Presentation for Grids {
    fn words(&self) -> &'static Words {
        &WORDS
    }

    fn draw(&self, position: &Position, screen: Screen) -> String {
        picture::draw(position, screen, |part| {
            vec![GridPicture::of(position, part)]
        })
    }

    fn draw_winning_moves(&self, position: &Position, moves: &[Move], screen: Screen) -> String {
        marks::draw_moves(position, moves, screen)
    }

    fn is_worth_drawing(&self, position: &Position, screen: Screen) -> bool {
        marks::is_small(position, screen)
    }

    fn draw_components(
        &self,
        position: &Position,
        components: &[Component],
        screen: Screen,
    ) -> String {
        marks::draw_components(position, components, screen)
    }

    fn label_component(
        &self,
        position: &Position,
        index: usize,
        component: &Component,
    ) -> ComponentLabel {
        marks::label(position, index, component)
    }

    fn word_choice(&self, _: &Position, played: &Move) -> String {
        words::word_changes(played)
    }

    fn is_played_in(&self, _: &Position, played: &Move, component: &Component) -> bool {
        let mut changes = words::changes_of(played).iter();
        changes.any(|change| component.cells.contains(&[change.row, change.column]))
    }

    fn list_moves(&self, position: &Position, moves: &[Move], screen: Screen) -> String {
        words::list(position, moves, screen)
    }

    fn how_to_move(&self, position: &Position) -> &'static str {
        if position.sizes().len() == 1 {
            "Type the row and the column of a cell that you change, as in `2,3` (where there is a \
             choice, `2,3 2,4` or `2,3 X`)"
        } else {
            "Type a grid's number, then the row and the column of a cell that you change, as in \
             `1: 2,3` (where there is a choice, `1: 2,3 2,4` or `1: 2,3 X`)"
        }
    }

    fn read_move(&self, position: &Position, typed: &TypedMove) -> Result<Move> {
        typed::read(position, typed)
    }

    fn describe(&self, solver: &mut Solver) -> Result<String> {
        Ok(rules::describe(solver.game()))
    }
}
