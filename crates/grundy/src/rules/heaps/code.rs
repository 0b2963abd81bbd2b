//! Octal and hexadecimal codes, and CGSuite's notation.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::{Error, Result};
use crate::rules::heaps::{HeapMove, HeapSystem, Leaves, Shape, SizeRule, Takes};

/// The most digits in a code.
const MAX_DIGITS: usize = 10_000;

/// The most heaps that a digit may name.
const MAX_COUNT: u64 = 31;

/// The ways in which a digit lets the rest of a heap be arranged.
type Digit = BTreeSet<Leaves>;

/// A parsed code.
pub(crate) struct Code {
    /// Digit `j` takes `j` tokens.
    digits: Vec<Digit>,
    /// These follow, over and over.
    repeating: Vec<Digit>,
}

const POINTS: [char; 4] = ['.', ',', '·', '⋅'];

/// Whether `text` is meant as a code rather than as a name or a file.
pub(crate) fn looks_like_code(text: &str) -> bool {
    let before_point = text
        .split(POINTS)
        .next()
        .unwrap_or("")
        .trim_end_matches(['!', '?', '=']);
    text.starts_with(|c: char| c.is_ascii_digit() || "{&*".contains(c))
        || text.contains(POINTS) && before_point.len() <= 1
}

struct Reader<'a> {
    text: &'a str,
    chars: Vec<char>,
    at: usize,
}

impl Reader<'_> {
    fn fault(&self, at: usize, message: impl std::fmt::Display) -> Error {
        Error::pointing(
            format!("character {} of the code: {message}", at + 1),
            self.text,
            at,
        )
    }

    fn peek(&self) -> Option<char> {
        self.chars.get(self.at).copied()
    }

    fn eat(&mut self, wanted: &[char]) -> bool {
        let found = self.peek().is_some_and(|c| wanted.contains(&c));
        self.at += usize::from(found);
        found
    }

    fn number(&mut self, most: u64) -> Result<u64> {
        while self.eat(&[' ']) {}
        let (start, mut number) = (self.at, 0u64);
        while let Some(digit) = self.peek().and_then(|c| c.to_digit(10)) {
            number = number.saturating_mul(10).saturating_add(digit.into());
            self.at += 1;
        }
        match number {
            _ if self.at == start => Err(self.fault(start, "expected a number")),
            _ if number > most => {
                Err(self.fault(start, format!("a digit may name at most {MAX_COUNT} heaps")))
            }
            _ => Ok(number),
        }
    }

    fn sizes(&mut self) -> Option<SizeRule> {
        let mut marks = [
            ('!', SizeRule::Distinct),
            ('?', SizeRule::NotAllEqual),
            ('=', SizeRule::Equal),
        ]
        .into_iter();
        marks
            .find(|(mark, _)| self.eat(&[*mark]))
            .map(|(_, sizes)| sizes)
    }

    fn digit(&mut self) -> Result<Digit> {
        let start = self.at;
        let of_bits = |bits: u64| {
            (0..=MAX_COUNT)
                .filter(|count| bits >> count & 1 == 1)
                .map(|count| (count, false, None))
                .collect()
        };
        self.at += 1;
        let counts: Vec<(u64, bool, Option<SizeRule>)> = match self.chars[start] {
            '*' => vec![(0, true, None)],
            '&' => {
                let bits = self.number((2 << MAX_COUNT) - 1)?;
                if !self.eat(&[';']) {
                    return Err(self.fault(self.at, "expected `;` to end the digit, as in `&40;`"));
                }
                of_bits(bits)
            }
            '{' => {
                let mut counts = Vec::new();
                while !self.eat(&['}']) {
                    if !counts.is_empty() && !self.eat(&[',']) {
                        return Err(self.fault(self.at, "expected `,` or `}`, as in `{2,3}`"));
                    }
                    let (count, early) = (self.number(MAX_COUNT)?, self.sizes());
                    counts.push((count, self.eat(&['+']), early.or_else(|| self.sizes())));
                    while self.eat(&[' ']) {}
                }
                counts
            }
            c => of_bits(
                c.to_digit(36)
                    .ok_or_else(|| {
                        self.fault(start, format!("`{}` is not a digit", c.escape_debug()))
                    })?
                    .into(),
            ),
        };
        let shared = self.sizes();
        let mut digit = Digit::new();
        for (count, or_more, sizes) in counts {
            let sizes = sizes.or(shared).unwrap_or(SizeRule::Any);
            digit.extend((count == 0).then_some(Leaves::Nothing));
            digit.extend((count == 1 || count == 0 && or_more).then_some(Leaves::One(0)));
            digit.extend((count > 1 || or_more).then(|| {
                Leaves::of(Shape {
                    count: count.max(2) as usize,
                    or_more,
                    sizes,
                })
            }));
        }
        Ok(digit)
    }
}

impl Code {
    pub fn parse(text: &str) -> Result<Self> {
        let mut reader = Reader {
            text,
            chars: text.chars().collect(),
            at: 0,
        };
        let mut code = Self {
            digits: vec![Digit::new()],
            repeating: Vec::new(),
        };
        if reader.peek().is_some() && !reader.eat(&POINTS) {
            code.digits[0] = reader.digit()?;
            if !reader.eat(&POINTS) {
                return Err(reader.fault(
                    reader.at,
                    "expected a point: a code has one digit before it, as in 0.77",
                ));
            }
        }
        if code.digits[0].iter().any(|leaves| leaves.shape().count < 2) {
            let cause = "this digit removes nothing, so it must leave two heaps or more; otherwise play need not end";
            return Err(reader.fault(0, cause));
        }
        if reader.peek().is_none() && reader.at <= 1 {
            return Err(reader.fault(reader.at, "expected a digit"));
        }
        let mut bracket = None;
        while let Some(c) = reader.peek() {
            if code.digits.len() + code.repeating.len() > MAX_DIGITS {
                return Err(reader.fault(
                    reader.at,
                    format!("a code may have at most {MAX_DIGITS} digits"),
                ));
            }
            match (c, bracket) {
                ('[', None) => (bracket, reader.at) = (Some(reader.at), reader.at + 1),
                (']', Some(_)) if code.repeating.is_empty() => {
                    return Err(reader.fault(reader.at, "expected a digit to repeat"));
                }
                (']', Some(_)) if reader.at + 1 < reader.chars.len() => {
                    return Err(
                        reader.fault(reader.at + 1, "nothing may follow the repeating digits")
                    );
                }
                (']', Some(_)) => (bracket, reader.at) = (None, reader.at + 1),
                (_, Some(_)) => code.repeating.push(reader.digit()?),
                (_, None) => code.digits.push(reader.digit()?),
            }
        }
        if let Some(at) = bracket {
            return Err(reader.fault(at, "this `[` is never closed with `]`"));
        }
        code.shorten();
        Ok(code)
    }

    /// Gives each game one spelling.
    fn shorten(&mut self) {
        let block = &mut self.repeating;
        let period = (1..block.len())
            .find(|&p| block.len().is_multiple_of(p) && block[p..] == block[..block.len() - p]);
        block.truncate(period.unwrap_or(block.len()));
        if block.is_empty() {
            block.push(Digit::new());
        }
        while self.digits.len() > 1 && self.digits.last() == block.last() {
            self.digits.pop();
            block.rotate_right(1);
        }
        if block.iter().all(Digit::is_empty) {
            block.clear();
        }
    }

    pub fn system(&self) -> HeapSystem {
        let mut ranges: BTreeMap<Leaves, Vec<(u64, u64)>> = BTreeMap::new();
        for (take, digit) in (0..).zip(&self.digits) {
            for &leaves in digit {
                let ranges = ranges.entry(leaves).or_default();
                match ranges.last_mut() {
                    Some((_, last)) if *last + 1 == take && leaves.shape().count < 2 => {
                        *last = take
                    }
                    _ => ranges.push((take, take)),
                }
            }
        }
        let mut moves = Vec::new();
        for (leaves, ranges) in ranges {
            moves.extend(ranges.into_iter().map(|(first, last)| HeapMove {
                takes: Takes::Between { first, last },
                leaves,
                xor: 0,
            }));
        }
        for (first, digit) in (self.digits.len() as u64..).zip(&self.repeating) {
            let takes = Takes::Every {
                first,
                step: self.repeating.len() as u64,
            };
            moves.extend(digit.iter().map(|&leaves| HeapMove {
                takes,
                leaves,
                xor: 0,
            }));
        }
        HeapSystem::of(moves)
    }
}

/// The shortest spelling.
impl std::fmt::Display for Code {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let spell_all = |digits: &[Digit]| digits.iter().map(spell).collect::<String>();
        write!(
            f,
            "{}.{}",
            spell(&self.digits[0]),
            spell_all(&self.digits[1..])
        )?;
        match (self.digits.len(), self.repeating.len()) {
            (1, 0) => write!(f, "0"),
            (_, 0) => Ok(()),
            _ => write!(f, "[{}]", spell_all(&self.repeating)),
        }
    }
}

fn spell(digit: &Digit) -> String {
    let shapes: Vec<Shape> = digit.iter().map(|leaves| leaves.shape()).collect();
    let conditions: BTreeSet<SizeRule> = shapes
        .iter()
        .filter(|shape| shape.count > 1)
        .map(|shape| shape.sizes)
        .collect();
    if conditions.len() <= 1 {
        let suffix = conditions.first().map_or("", |sizes| sizes.suffix());
        let bits = shapes
            .iter()
            .fold(0u32, |bits, shape| bits | 1 << shape.count);
        if shapes.iter().all(|shape| !shape.or_more) {
            let letter = char::from_digit(bits, 36).map(|c| c.to_ascii_uppercase().to_string());
            return letter.unwrap_or_else(|| format!("&{bits};")) + suffix;
        } else if bits == 7 {
            return format!("*{suffix}");
        }
    }
    let spell_count = |s: &Shape| {
        format!(
            "{}{}{}",
            s.count,
            if s.or_more { "+" } else { "" },
            s.sizes.suffix()
        )
    };
    format!(
        "{{{}}}",
        shapes.iter().map(spell_count).collect::<Vec<_>>().join(",")
    )
}
