//! Reads a typed move. This file finds the part that it is in, and the game's presentation reads
//! the rest.

use grundy::{Error, Move, Position, Result, parse_number};

use super::numbered::Numbered;
use crate::number::to_usize;
use crate::presentation::{ARROW, TypedMove, slip};

/// The legal move that a user means by `line`. If there is none, the error says why.
pub fn read_move(position: &Position, line: &str) -> Result<Move> {
    read(&Numbered::new(position.clone()), line)
}

/// The same, where parts have kept their numbers.
pub(super) fn read(state: &Numbered, line: &str) -> Result<Move> {
    let reader = MoveReader { state, line };
    reader
        .as_meant()
        .or_else(|error| reader.in_any_other_way().ok_or(error))
}

struct MoveReader<'a> {
    state: &'a Numbered,
    line: &'a str,
}

impl MoveReader<'_> {
    /// The likeliest reading. Its error is the one to show.
    fn as_meant(&self) -> Result<Move> {
        let line = self.line;
        let words = self.state.presentation().words();
        let part_count = self.state.numbers().len();
        if let Some((number, rest)) = after_word(line, words.part).and_then(numbered_by_colon) {
            return self.in_numbered(number?, rest);
        }
        if let Some((number, rest)) = numbered_by_colon(line) {
            // Whatever its own number, the only part that is left is also the first.
            return match number? {
                1 if part_count == 1 => self.in_place(1, rest),
                number => self.in_numbered(number, rest),
            };
        }
        if words.emptied.is_some()
            && let Some(taking) = after_word(line, "take")
        {
            return self.taking(taking);
        }
        if part_count == 1 {
            return self.in_place(1, line);
        }
        if let Some(place) = self.place_before_arrow() {
            return self.in_place(place, line);
        }
        let unnamed = after_word(line, words.part).unwrap_or(line);
        match unnamed.split_once(' ') {
            Some((number, rest)) if parse_number(number).is_ok() => {
                self.in_numbered(part_number(number)?, rest)
            }
            Some(_) | None => Err(self.needs_a_part(|number| format!("{number}: {line}"))),
        }
    }

    /// A legal move that the line may mean after all, where one part is left.
    fn in_any_other_way(&self) -> Option<Move> {
        let &[number] = self.state.numbers() else {
            return None;
        };
        // A board's symbols may look like a part's number.
        let whole = self.in_place(1, self.line).ok();
        whole.or_else(|| {
            // The user may go on naming a heap, as in `2 4`, when the others have been emptied.
            let (first, rest) = self.line.split_once(' ')?;
            let has_emptied = (1..=2).any(|other| self.state.is_emptied(other));
            let names_it = has_emptied && first.parse() == Ok(number);
            names_it.then(|| self.in_place(1, rest).ok())?
        })
    }

    /// Reads what follows `take`: `2 from 1`, `2 from heap 1`, or with one heap just `2`.
    fn taking(&self, text: &str) -> Result<Move> {
        let presentation = self.state.presentation();
        let text = text.to_lowercase();
        let (amount, place) = match text.split_once(" from ") {
            Some((amount, part)) => {
                let number = after_word(part.trim(), presentation.words().part).unwrap_or(part);
                (amount, self.place_of(part_number(number)?)?)
            }
            None if self.state.numbers().len() == 1 => (&text[..], 1),
            None => return Err(self.needs_a_part(|number| format!("take {text} from {number}"))),
        };
        if self.state.position.game().numbers().len() > 1 {
            return Err(slip(
                "a part has several numbers, so type those that you leave",
            ));
        }
        let size = self.state.position.sizes()[place - 1];
        let amount = amount
            .trim()
            .trim_end_matches("tokens")
            .trim_end_matches("token");
        let amount = if amount == "all" {
            size
        } else {
            parse_number(amount)?
        };
        let Some(left) = size.checked_sub(amount) else {
            return Err(slip(format!("{amount} cannot be taken from {size}")));
        };
        self.in_place(place, &left.to_string())
    }

    /// For a line such as `5 -> 2`, the place of the lowest-numbered part that is what it starts
    /// with.
    fn place_before_arrow(&self) -> Option<usize> {
        self.state.presentation().words().emptied?;
        let (before, _) = self.line.split_once(ARROW)?;
        let spelt = self.state.position.to_string();
        let equal = (1..)
            .zip(spelt.split(' '))
            .filter(|&(_, part)| part == before.trim());
        let places = equal.map(|(place, _)| place);
        places.min_by_key(|&place: &usize| self.state.numbers()[place - 1])
    }

    fn in_numbered(&self, number: usize, rest: &str) -> Result<Move> {
        self.in_place(self.place_of(number)?, rest)
    }

    fn place_of(&self, number: usize) -> Result<usize> {
        let noun = self.state.presentation().words().part;
        match self.state.place_of(number) {
            Some(place) => Ok(place),
            None if self.state.is_emptied(number) => Err(slip(format!("{noun} {number} is empty"))),
            None => Err(slip(format!("there is no {noun} {number}"))),
        }
    }

    /// The legal move that `rest` means in the part at `place`.
    fn in_place(&self, place: usize, rest: &str) -> Result<Move> {
        let position = &self.state.position;
        let typed = TypedMove {
            line: self.line,
            part: place,
            rest,
        };
        let meant = self.state.presentation().read_move(position, &typed)?;
        position.play(&meant)?;
        Ok(meant)
    }

    /// The error for a line that names no part. `mended` is the line with a part's number.
    fn needs_a_part(&self, mended: impl Fn(usize) -> String) -> Error {
        let noun = self.state.presentation().words().part;
        let first = self.state.numbers().iter().copied().min().unwrap_or(1);
        slip(format!("say which {noun}, as in `{}`", mended(first)))
    }
}

/// The number before the first colon of `text`, and the rest, if it starts with one.
fn numbered_by_colon(text: &str) -> Option<(Result<usize>, &str)> {
    let (number, rest) = text.split_once(':')?;
    number.trim().parse::<u64>().ok()?;
    Some((part_number(number), rest))
}

fn part_number(text: &str) -> Result<usize> {
    parse_number(text).map(to_usize)
}

/// What follows `word` and a space at the start of `text`, in any letter case.
fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = text.split_once(' ')?;
    first.eq_ignore_ascii_case(word).then(|| rest.trim_start())
}
