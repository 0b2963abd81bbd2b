//! Winning moves of heap games, from tables and from proofs.

use grundy::{Answer, ErrorKind, Game, Move, Options, Solver, Status};

fn solve(solver: &mut Solver, heaps: &[u64], max_moves: usize) -> Answer {
    solver
        .solve(
            &solver
                .game()
                .position(heaps.iter().map(u64::to_string))
                .unwrap(),
            max_moves,
        )
        .unwrap()
}

/// Every multiset of at most `most` heaps, from `least` up, whose total is at most `room`, in the
/// order of a listing.
fn multisets(room: u64, least: u64, most: usize) -> Vec<Vec<u64>> {
    let longer = (least..=room).filter(|_| most > 0).flat_map(|first| {
        multisets(room - first, first, most - 1)
            .into_iter()
            .map(move |rest| [vec![first], rest].concat())
    });
    std::iter::once(Vec::new()).chain(longer).collect()
}

#[test]
fn winning_moves_are_the_legal_moves_that_leave_value_0() {
    let digits = [
        "0", "1", "2", "3", "6", "7", "8", "F", "F!", "8?", "C=", "G", "*", "*!", "*?", "*=",
        "{3+}", "{2,4!}", "{3+?}", "{3+!}",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..300 {
        let head = ["0", "0", "4", "8?", "{2+}=", "{2+}!"][rng.usize(..6)];
        let [first, second, third] = [0; 3].map(|_| digits[rng.usize(..digits.len())]);
        let code = match round % 10 {
            0 => {
                ["sub:1,3-14", "allbut:2,5", "sub:squares", "sub:primes"][rng.usize(..4)].to_owned()
            }
            1..4 => format!("{head}.{first}[{second}{third}]"),
            _ => format!("{head}.{first}{second}{third}"),
        };
        let (game, heaps) = (Game::new(&code).unwrap(), [rng.u64(..19), rng.u64(..12)]);
        let (mut solver, position) = (
            Solver::new(&game),
            game.position(heaps.map(|heap| heap.to_string())).unwrap(),
        );
        let values = solver.table(20).unwrap();
        let all = (1..).zip(heaps).flat_map(|(part, heap)| {
            multisets(heap, 1, 20)
                .into_iter()
                .map(move |leaves| Move::heap(part, leaves))
        });
        let legal: Vec<_> = all
            .filter_map(|m| Some((position.play(&m).ok()?.sizes(), m)))
            .collect();
        assert_eq!(
            legal.is_empty(),
            position.some_moves(1).is_empty(),
            "{code} {heaps:?}"
        );
        let want: Vec<Move> = legal
            .into_iter()
            .filter(|(after, _)| {
                after
                    .iter()
                    .fold(0, |sum, &heap| sum ^ values[heap as usize])
                    == 0
            })
            .map(|(_, m)| m)
            .collect();
        assert_eq!(
            solve(&mut solver, &heaps, usize::MAX).winning_moves,
            want,
            "{code} {heaps:?}"
        );
        let cut = solve(&mut solver, &heaps, 2);
        assert_eq!(
            (&cut.winning_moves[..], cut.more_moves),
            (&want[..want.len().min(2)], want.len() > 2),
            "{code} {heaps:?}"
        );
    }
}

const PROVED: [&str; 14] = [
    "kayles",
    "0.07",
    "nim",
    "lasker",
    "8.[3]",
    "0.3F",
    "0.F8",
    "0.B8",
    "0.28",
    "0.[7]",
    "0.[03]",
    "allbut:2,3,7",
    "sub:2,5-9",
    "0.[1]",
];

#[test]
fn a_proof_lists_the_same_moves_as_a_table() {
    let mut rng = fastrand::Rng::with_seed(2);
    let random = (0..150)
        .map(|_| {
            format!(
                "{}.{:X}",
                ["0", "4", "8"][rng.usize(..3)],
                rng.u16(..0x1000)
            )
        })
        .collect::<Vec<_>>();
    let mut compared = 0;
    for code in PROVED.into_iter().chain(random.iter().map(String::as_str)) {
        let game = Game::new(code).unwrap();
        let mut proved = Solver::with_options(&game, &Options::new().limit(230));
        if !matches!(proved.pattern().unwrap().status, Status::Proved(_)) {
            assert!(!PROVED.contains(&code), "{code}");
            continue;
        }
        compared += 1;
        for _ in 0..4 {
            // A fresh solver computes heaps this small without looking for a proof.
            let heaps = [rng.u64(150..=256), rng.u64(..100)];
            assert_eq!(
                solve(&mut proved, &heaps, 300),
                solve(&mut Solver::new(&game), &heaps, 300),
                "{code} {heaps:?}"
            );
        }
    }
    assert!(compared > 25, "{compared}");
}

#[test]
fn moves_in_huge_heaps_are_legal_and_leave_value_0() {
    let mut rng = fastrand::Rng::with_seed(3);
    for code in PROVED {
        let game = Game::new(code).unwrap();
        let mut solver = Solver::new(&game);
        for _ in 0..3 {
            let position = game
                .position(
                    [
                        rng.u64(..=grundy::MAX_SIZE),
                        rng.u64(..=grundy::MAX_SIZE / 7),
                    ]
                    .map(|heap| heap.to_string()),
                )
                .unwrap();
            let answer = solver.solve(&position, 20).unwrap();
            assert_eq!(
                answer.winning_moves.is_empty(),
                answer.value.unwrap().0 == 0,
                "{code} {position}"
            );
            assert!(answer.winning_moves.is_sorted_by(|a, b| a < b));
            for m in &answer.winning_moves {
                assert_eq!(
                    solver
                        .solve(&position.play(m).unwrap(), 0)
                        .unwrap()
                        .value
                        .unwrap()
                        .0,
                    0,
                    "{code} {position} {m:?}"
                );
            }
        }
    }
}

#[test]
fn a_conjecture_never_decides_an_answer() {
    let game = Game::new("0.F6").unwrap();
    let mut solver = Solver::with_options(&game, &Options::new().limit(1900));
    assert!(!matches!(
        solver.pattern().unwrap().status,
        Status::Proved(_)
    ));
    let error = solver
        .solve(&game.position(["1929"]).unwrap(), 1)
        .unwrap_err();
    assert!(
        error.kind() == ErrorKind::Limit && error.to_string().contains("up to 1900"),
        "{error}"
    );
}

#[test]
fn sizes_that_cannot_fit_are_refused() {
    let sizes = [
        ("0.007", 15, "--limit"),
        ("0.76", 11, "--max-memory"),
        ("0.F6", 7, "--limit"),
        ("nim", 11, "32-bit"),
        ("nim", 9, "--max-memory"),
    ];
    for (code, power, naming) in sizes {
        let error = Solver::with_options(
            &Game::new(code).unwrap(),
            &Options::new().max_memory(1 << 26),
        )
        .summary(10u64.pow(power))
        .unwrap_err();
        assert!(
            error.kind() == ErrorKind::Limit && error.to_string().contains(naming),
            "{code}: {error}"
        );
    }
    let game = Game::new("0.77").unwrap();
    let error = Solver::with_options(&game, &Options::new().max_memory(1 << 20))
        .solve(&game.position(["1e18"]).unwrap(), usize::MAX)
        .unwrap_err();
    assert!(error.to_string().contains("--max-moves"), "{error}");
}
