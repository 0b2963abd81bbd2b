//! A game's rules in words: what it is played with, its moves, and who wins.

use grundy::blueprint::Rulebook;
use grundy::{Game, Result, printable};

use super::{cells, heaps, numbers};
use crate::presentation::presentation_of;
use crate::screen::Screen;
use crate::subject::MISERE_RULE;
use crate::text::counted;

/// The most moves that get a sentence each. A code may have thousands.
const MOST_MOVES: usize = 24;

/// The sentences that differ from game to game. Each has its full stop.
pub(super) struct Sentences {
    /// What the game is played with.
    pub setting: String,
    /// One for each sort of move, as an order to the player.
    pub moves: Vec<String>,
    /// What else the player must know.
    pub remarks: Vec<String>,
}

/// The rules of `game`, as indented lines.
pub fn in_words(game: &Game, screen: Screen) -> Result<String> {
    let sentences = sentences(game)?;
    let part = presentation_of(game).words().part;
    let turn = match sentences.moves.len() {
        0 => "There are no moves.".to_owned(),
        1 => format!("Two players take turns. Each turn is this move, in one {part}:"),
        _ => format!("Two players take turns. Each turn is one of these moves, in one {part}:"),
    };
    let paragraph = |bullet, words: &str| screen.paragraph(bullet, &printable(words));

    let mut text = paragraph("  ", &sentences.setting) + &paragraph("  ", &turn);
    for sentence in sentences.moves.iter().take(MOST_MOVES) {
        text += &paragraph("  - ", sentence);
    }
    if sentences.moves.len() > MOST_MOVES {
        let others = counted((sentences.moves.len() - MOST_MOVES) as u64, "more move");
        text += &paragraph("  - ", &format!("And {others}, too many to list."));
    }
    for remark in &sentences.remarks {
        text += &paragraph("  ", remark);
    }
    Ok(text + &paragraph("  ", &ending(game)))
}

fn ending(game: &Game) -> String {
    if game.is_misere() {
        return format!("{MISERE_RULE} So a player who cannot move wins.");
    }
    "A player who cannot move loses, so whoever moves last wins.".to_owned()
}

fn sentences(game: &Game) -> Result<Sentences> {
    const ON_GRAPHS: &str = "It is played on graphs: vertices, some of them joined by edges.";
    Ok(match game.rulebook()? {
        Rulebook::Heaps(entries) => heaps::sentences(&entries),
        Rulebook::Cells(rules) => cells::sentences(game, &rules),
        Rulebook::Numbers { parameters, moves } => numbers::sentences(game, &parameters, &moves),
        Rulebook::NoGo => of_one_move(
            "It is played on grids of cells, in which `.` is an empty cell.",
            "Put an `X` or an `O` on an empty cell.",
            &[
                "Equal stones that are joined along rows and columns are a group.",
                "Every group must keep an empty neighbour, in a row or a column.",
            ],
        ),
        Rulebook::Chomp => of_one_move(
            "It is played on grids of chocolate, in which `.` is a square and `X` is eaten.",
            "Eat a square, with all that lie below it, to its right, or both.",
            &["The top left square is poisoned, and may not be eaten."],
        ),
        Rulebook::NodeKayles => of_one_move(
            ON_GRAPHS,
            "Take a vertex and its neighbours, which are those that an edge joins to it.",
            &[],
        ),
        Rulebook::ArcKayles => of_one_move(
            ON_GRAPHS,
            "Take the two ends of an edge. Every edge that touches them goes too.",
            &[],
        ),
        Rulebook::Poset => of_one_move(
            "It is played on graphs whose edges have a direction: `a b` leads from a to b.",
            "Take a vertex and all that it reaches along the edges.",
            &[],
        ),
    })
}

/// The sentences of rules that are written in Rust, and so have nothing to vary.
fn of_one_move(setting: &str, only_move: &str, remarks: &[&str]) -> Sentences {
    Sentences {
        setting: setting.to_owned(),
        moves: vec![only_move.to_owned()],
        remarks: remarks.iter().copied().map(String::from).collect(),
    }
}
