//! POJ 2311, Cutting Game: cut any sheet in two along a grid line. Whoever cuts out a single square
//! wins.

use grundy::{Moves, Outcome, Search};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Sheet {
    width: u32,
    height: u32,
}

fn sheet(width: u32, height: u32) -> Sheet {
    Sheet { width, height }
}

/// Lists every cut of a sheet.
fn cuts(&Sheet { width, height }: &Sheet, moves: &mut Moves<Sheet>) {
    let mut cut_into = |halves: [Sheet; 2]| {
        if halves.contains(&sheet(1, 1)) {
            moves.win();
        } else {
            moves.sum(halves);
        }
    };
    for x in 1..width {
        cut_into([sheet(x, height), sheet(width - x, height)]);
    }
    for y in 1..height {
        cut_into([sheet(width, y), sheet(width, height - y)]);
    }
}

fn main() -> grundy::Result<()> {
    let mut game = Search::new(cuts);
    for start in [sheet(2, 2), sheet(3, 2), sheet(4, 2), sheet(200, 200)] {
        let outcome: Outcome = game.solve([start], 0)?.outcome;
        println!("({}, {}): {outcome}", start.width, start.height);
    }
    Ok(())
}

#[test]
fn the_judges_sample() {
    let outcome = |start| Search::new(cuts).solve([start], 0).unwrap().outcome;
    assert_eq!(outcome(sheet(2, 2)), Outcome::Loss);
    assert_eq!(outcome(sheet(3, 2)), Outcome::Loss);
    assert_eq!(outcome(sheet(4, 2)), Outcome::Win);
    main().unwrap();
}
