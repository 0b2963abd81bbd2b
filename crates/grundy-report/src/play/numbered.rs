//! A position whose parts keep their numbers through a match.
//!
//! The library numbers parts by their places, which shift when a heap is emptied or split. Here an
//! emptied heap keeps its number. So does the first heap of a split, and the others get new ones.

use grundy::{Move, Position, Result};

use crate::presentation::{Presentation, parts_in_a_row, presentation_of};
use crate::screen::Screen;

#[derive(Clone)]
pub(super) struct Numbered {
    pub position: Position,
    /// The number that the players know each of the position's parts by.
    numbers: Vec<usize>,
    /// The largest number so far. One that no part has is that of an emptied part.
    last_number: usize,
}

impl Numbered {
    pub fn new(position: Position) -> Self {
        let last_number = position.sizes().len();
        Self {
            position,
            numbers: (1..=last_number).collect(),
            last_number,
        }
    }

    pub fn presentation(&self) -> &'static dyn Presentation {
        presentation_of(self.position.game())
    }

    /// The number of each of the position's parts, in its order.
    pub fn numbers(&self) -> &[usize] {
        &self.numbers
    }

    /// The place in the position, from 1, of the part with this `number`.
    pub fn place_of(&self, number: usize) -> Option<usize> {
        Some(self.numbers.iter().position(|&each| each == number)? + 1)
    }

    pub fn is_emptied(&self, number: usize) -> bool {
        (1..=self.last_number).contains(&number) && self.place_of(number).is_none()
    }

    pub fn after(&self, played: &Move) -> Result<Self> {
        let position = self.position.play(played)?;
        let mut numbers = self.numbers.clone();
        let mut last_number = self.last_number;
        match position.sizes().len().checked_sub(numbers.len()) {
            None => drop(numbers.remove(played.part() - 1)),
            Some(new_count) => {
                let new = last_number + 1..=last_number + new_count;
                numbers.splice(played.part()..played.part(), new);
                last_number += new_count;
            }
        }
        Ok(Self {
            position,
            numbers,
            last_number,
        })
    }

    pub fn draw(&self, screen: Screen) -> String {
        let presentation = self.presentation();
        let words = presentation.words();
        let Some(emptied) = words.emptied else {
            return presentation.draw(&self.position, screen);
        };
        let spelt = self.position.to_string();
        let mut parts = vec![emptied; self.last_number];
        for (&number, part) in self.numbers.iter().zip(spelt.split(' ')) {
            parts[number - 1] = part;
        }
        parts_in_a_row(words.part, parts, screen)
    }

    /// A move in words, as in `heap 2: 5 -> 1 + 3`.
    pub fn word(&self, played: &Move) -> String {
        let choice = self.presentation().word_choice(&self.position, played);
        self.prefix(played.part()) + &choice
    }

    /// What names the part at `place` before a move. A lone board needs no name.
    pub fn prefix(&self, place: usize) -> String {
        let words = self.presentation().words();
        if words.emptied.is_none() && self.numbers.len() == 1 {
            return String::new();
        }
        format!("{} {}: ", words.part, self.numbers[place - 1])
    }
}
