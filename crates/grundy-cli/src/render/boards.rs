//! Positions as text.

use grundy::Position;

use super::Screen;

/// A strip that needs more rows than this is abbreviated.
const MOST_ROWS: u64 = 4;

pub(super) fn is_strips(position: &Position) -> bool {
    position.game().rules().is_some()
}

/// The position, with cell or heap numbers.
pub(crate) fn board(position: &Position, screen: Screen) -> String {
    marked(position, screen, |_, _| None)
}

/// The same, with a row under each strip that holds `mark(part, cell)`, where there is any.
pub(super) fn marked(
    position: &Position,
    screen: Screen,
    mark: impl Fn(usize, u64) -> Option<String>,
) -> String {
    let sizes = position.sizes();
    if !is_strips(position) {
        return screen
            .wrap(
                " ",
                (1..)
                    .zip(&sizes)
                    .map(|(part, heap)| format!("heap {part}: {heap}")),
            )
            .replace(',', "  ")
            .trim_end()
            .to_owned()
            + "\n";
    }
    let (mut text, row_len) = (String::new(), (screen.width as u64 - 4) / 10 * 10);
    for ((part, &len), written) in (1..).zip(&sizes).zip(position.to_string().split(' ')) {
        if sizes.len() > 1 {
            text += &format!("strip {part}\n");
        }
        if len == 0 || len > MOST_ROWS * row_len {
            text += &format!(
                "  {}  ({len} cells)\n",
                abbreviated(written, row_len as usize / 2)
            );
            continue;
        }
        for first in (1..=len).step_by(row_len as usize) {
            let cells = first..(first + row_len).min(len + 1);
            // Each tenth cell's number runs down its column; the others show their last digit.
            let mut rows: Vec<String> = (0..=(cells.end - 1).ilog10())
                .rev()
                .map(|place| {
                    let digit = |cell: u64| {
                        if place == 0 || cell.is_multiple_of(10) && cell.ilog10() >= place {
                            char::from(b'0' + (cell / 10u64.pow(place) % 10) as u8)
                        } else {
                            ' '
                        }
                    };
                    screen.paint("2", cells.clone().map(digit).collect::<String>().trim_end())
                })
                .collect();
            rows.push(
                cells
                    .clone()
                    .filter_map(|cell| position.symbol(part, cell))
                    .collect(),
            );
            let marks: String = cells
                .map(|cell| mark(part, cell).unwrap_or_else(|| " ".into()))
                .collect();
            rows.extend(Some(marks.trim_end().to_owned()).filter(|marks| !marks.is_empty()));
            text.extend(rows.iter().map(|row| format!("  {row}\n")));
        }
    }
    text
}

/// Whether every strip fits on one row, and there are few enough to show.
pub(super) fn fits(position: &Position, screen: Screen) -> bool {
    let sizes = position.sizes();
    is_strips(position)
        && sizes.len() <= 8
        && sizes
            .iter()
            .all(|&len| len <= (screen.width as u64 - 4) / 10 * 10)
}

fn abbreviated(text: &str, most: usize) -> String {
    let len = text.chars().count();
    if len <= most + 8 {
        return text.into();
    }
    format!(
        "{} [...] {}",
        text.chars().take(most / 2).collect::<String>(),
        text.chars().skip(len - most / 2).collect::<String>()
    )
}
