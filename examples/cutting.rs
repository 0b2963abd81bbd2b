//! POJ 2311, Cutting Game: cut any sheet in two along a grid line. Whoever cuts out a 1 x 1 piece wins.

use grundy::{Moves, Search};

fn cuts(&(w, h): &(u32, u32), moves: &mut Moves<(u32, u32)>) {
    for pieces in (1..w)
        .map(|a| [(a, h), (w - a, h)])
        .chain((1..h).map(|a| [(w, a), (w, h - a)]))
    {
        if pieces.contains(&(1, 1)) {
            moves.win()
        } else {
            moves.sum(pieces)
        }
    }
}

fn main() -> grundy::Result<()> {
    let mut game = Search::new(cuts);
    for sheet in [(2, 2), (3, 2), (4, 2), (200, 200)] {
        println!("{sheet:?}: {}", game.solve([sheet], 0)?.outcome);
    }
    Ok(())
}

#[test]
fn the_judges_sample() {
    let outcomes = [(2, 2), (3, 2), (4, 2)].map(|sheet| {
        Search::new(cuts)
            .solve([sheet], 0)
            .unwrap()
            .outcome
            .to_string()
    });
    assert_eq!(outcomes, ["loss", "loss", "win"]);
    main().unwrap();
}
