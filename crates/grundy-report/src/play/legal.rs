//! The list of the legal moves in a match, each as it can be typed.

use grundy::blueprint::MoveList;

use super::numbered::Numbered;
use crate::screen::Screen;
use crate::text::counted;

/// The most moves that are shown of all parts together: a dozen short lines.
const MOST_SHOWN: usize = 48;

/// The most parts whose moves are shown. Each then still has room for four.
const MOST_PARTS: usize = 12;

/// The moves of one part are counted up to this many. On a grid each may change thousands of cells.
const MOST_COUNTED: usize = 200;

/// The moves of each part, with a line that says how many are left out.
pub(super) fn list(state: &Numbered, screen: Screen) -> String {
    let mut places: Vec<usize> = (1..=state.numbers().len()).collect();
    places.sort_by_key(|&place| state.numbers()[place - 1]);
    let mut playable = places.into_iter().filter_map(|place| {
        let alone = state.position.part_alone(place, u64::MAX)?;
        (!alone.some_moves(1).is_empty()).then_some((place, alone))
    });
    let shown: Vec<_> = playable.by_ref().take(MOST_PARTS).collect();
    let share = MOST_SHOWN / shown.len().max(1);

    let presentation = state.presentation();
    let mut text = "You may play:\n".to_owned();
    for (place, alone) in shown {
        let MoveList {
            mut moves,
            is_whole,
        } = alone.first_moves(MOST_COUNTED);
        if moves.is_empty() {
            // The list gives up on a move that is slow to find, or that leaves very many heaps.
            moves = alone.some_moves(1);
        }
        let prefix = state.prefix(place);
        let word = |played| format!("{prefix}{}", presentation.word_choice(&alone, played));
        let worded: Vec<String> = moves.iter().take(share).map(word).collect();
        text += &screen.side_by_side(&worded);
        text += &match (moves.len() - worded.len(), is_whole) {
            (0, true) => String::new(),
            (0, false) => "  ... and perhaps more\n".to_owned(),
            (others, true) => format!("  ... and {others} more\n"),
            (others, false) => format!("  ... and at least {others} more\n"),
        };
    }
    let others = playable.count() as u64;
    if others > 0 {
        let noun = format!("more {}", presentation.words().part);
        text += &format!("  ... and moves in {}\n", counted(others, &noun));
    }
    text
}
