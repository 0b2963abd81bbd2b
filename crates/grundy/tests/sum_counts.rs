//! Counts of sums, against solving each sum; and summaries under a period, against their tables.

use fastrand::Rng;
use grundy::{ErrorKind, Game, Limit, MAX_SIZE, Options, Outcome, Solver, Sums};

fn game(spec: &str) -> Game {
    Game::new(spec).unwrap()
}

/// The losing and the winning sums.
fn count(solver: &mut Solver, sums: &Sums) -> [u64; 2] {
    let counts = solver.count(sums);
    let counts = counts.unwrap_or_else(|error| panic!("{:?} {sums:?}: {error}", solver.game()));
    [counts.losing, counts.winning].map(|count| count.to_u64().unwrap())
}

/// The same for `chosen` and so many `parts` more from `members`, by solving each sum.
fn solve_each(
    solver: &mut Solver,
    members: &[String],
    chosen: &str,
    parts: u64,
    unordered: bool,
) -> [u64; 2] {
    if parts == 0 {
        let position = solver.position(chosen.split_whitespace()).unwrap();
        return match solver.solve(&position, 0).unwrap().outcome {
            Outcome::Loss => [1, 0],
            Outcome::Win => [0, 1],
        };
    }
    let mut total = [0, 0];
    for (index, member) in members.iter().enumerate() {
        let later = &members[if unordered { index } else { 0 }..];
        let chosen = format!("{chosen} {member}");
        let [losing, winning] = solve_each(solver, later, &chosen, parts - 1, unordered);
        total = [total[0] + losing, total[1] + winning];
    }
    total
}

/// `member` writes the position of a size, with `#` for that.
fn assert_like_solving(game: &Game, member: &str, rng: &mut Rng) {
    let mut solver = Solver::new(game);
    for parts in 1..=4 {
        let first = rng.u64(..4);
        let sizes = first..=first + rng.u64(..12 - 2 * parts);
        let spell = |size: u64| member.replace('#', &size.to_string());
        let members: Vec<String> = sizes.clone().map(spell).collect();
        for unordered in [false, true] {
            let expected = solve_each(&mut solver, &members, "", parts, unordered);
            let sums = Sums::new(parts, sizes.clone()).unordered(unordered);
            assert_eq!(count(&mut solver, &sums), expected, "{game:?} {sums:?}");
            let modulus = rng.u64(1..50);
            let remainders = count(&mut solver, &sums.modulo(modulus));
            assert_eq!(remainders, expected.map(|count| count % modulus));
        }
    }
}

#[test]
fn random_codes_under_both_conventions() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..20 {
        let code = game(&format!("0.{}{}", rng.u8(..8), rng.u8(1..8)));
        assert_like_solving(&code, "#", &mut rng);
        assert_like_solving(&code.misere(), "#", &mut rng);
    }
}

#[test]
fn every_kind_of_game_and_family() {
    let mut rng = Rng::with_seed(2);
    let of = |spec, family| game(spec).of(family).unwrap();
    let threes = Game::from_rules("moves = ['... -> XXX']\nwin = ['|XXX|']").unwrap();
    for (game, member) in [
        (game("nim"), "#"),
        (game("sub:squares"), "#"),
        (game("treblecross"), "#"),
        (game("nmttt").ring().unwrap(), "#"),
        (threes, "#"),
        (game("rule:WIN if n == 3; n - 2 if n > 1"), "#"),
        (game("rule:WIN if n % 4 == 3; n // 2 if n > 0"), "#"),
        (of("kayles", "{n} 5"), "# 5"),
        (of("nim", "{n} {n} 1"), "# # 1"),
        (of("treblecross", "X.{n}X"), "X.{#}X"),
        (of("wythoff", "{n},1"), "#,1"),
        (of("cram", "1x{n}"), "1x#"),
    ] {
        assert_like_solving(&game, member, &mut rng);
        assert_like_solving(&game.misere(), member, &mut rng);
    }
}

#[test]
fn a_proof_counts_as_its_table_does() {
    let mut rng = Rng::with_seed(3);
    let shifted = game("lasker").of("{n} 5").unwrap();
    let specs = ["kayles", "0.07", "nim", "lasker", "0.3F", "sub:3-", "nmttt"];
    for game in specs.map(game).into_iter().chain([shifted]) {
        let mut solver = Solver::new(&game);
        solver.pattern().unwrap();
        let table = solver.table(3000).unwrap();
        let (first, last) = (rng.usize(..200), rng.usize(2000..3000));
        let values = &table[first..=last];
        let equal_to = |value| values.iter().filter(|&other| other == value).count() as u64;
        let pairs = Sums::new(2, first as u64..=last as u64);
        let losing: u64 = values.iter().map(equal_to).sum();
        assert_eq!(count(&mut solver, &pairs)[0], losing, "{game:?}");
    }
}

#[test]
fn a_quotient_counts_across_the_start_of_its_period() {
    let mut solver = Solver::new(&game("kayles").misere());
    for sizes in [60..=110, 1001..=1030] {
        let members: Vec<String> = sizes.clone().map(|size| size.to_string()).collect();
        let found = count(&mut solver, &Sums::new(2, sizes));
        assert_eq!(found, solve_each(&mut solver, &members, "", 2, false));
    }
}

#[test]
fn nim_at_any_size() {
    const MODULUS: u64 = 1_000_000_007 * 1024;
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(MODULUS)) as u64;
    let mut solver = Solver::new(&game("nim"));
    // Below a power of two, any heaps are completed to a loss by just one more.
    let len = 1 << 59;
    let losing = (1..100).fold(1, |power, _| times(power, len));
    let sums = Sums::new(100, 0..=len - 1).modulo(MODULUS);
    assert_eq!(count(&mut solver, &sums)[0], losing);
    // Two heaps lose if they are equal.
    let pairs = solver.count(&Sums::new(2, 12_345..=MAX_SIZE)).unwrap();
    assert_eq!(pairs.losing.to_u64(), Some(MAX_SIZE - 12_344));
    // Of heaps of 0 and 1, an even number must be 1.
    let unordered = Sums::new(MAX_SIZE, 0..=1).unordered(true);
    assert_eq!(
        count(&mut solver, &unordered),
        [MAX_SIZE / 2 + 1, MAX_SIZE / 2]
    );
}

#[test]
fn what_is_out_of_reach_is_refused() {
    let refusal = |game: &Game, sums: Sums| {
        let options = Options::new().limit(1000).max_positions(100_000);
        Solver::with_options(game, &options)
            .count(&sums)
            .unwrap_err()
    };
    let (nim, huge) = (game("nim"), 0..=MAX_SIZE);
    let too_long = refusal(&nim, Sums::new(1 << 30, 0..=9));
    assert_eq!(too_long.mend(), Some("ask for their remainders with --mod"));
    let too_slow = Sums::new(MAX_SIZE, huge.clone()).unordered(true).modulo(7);
    assert_eq!(refusal(&nim, too_slow).limit(), Some(Limit::Positions));
    for unproved in [game("0.007"), game("0.007").misere()] {
        let error = refusal(&unproved, Sums::new(2, huge.clone()));
        assert_eq!(error.limit(), Some(Limit::Size));
    }
    let forbidden = game("nmttt").of("X.{n}X").unwrap();
    for (game, sums) in [
        (&forbidden, Sums::new(1, 0..=5)),
        (&nim, Sums::new(1, huge).modulo(0)),
    ] {
        assert_eq!(refusal(game, sums).kind(), ErrorKind::Input);
    }
}

#[test]
fn a_summary_by_period_is_that_of_the_table() {
    let mut rng = Rng::with_seed(4);
    let shifted = game("nmttt").of("X.{n}O .").unwrap();
    let games = ["kayles", "0.07", "sub:2,5,7", "nmttt", "0.1"].map(game);
    for game in games.into_iter().chain([shifted]) {
        let mut solver = Solver::new(&game);
        solver.pattern().unwrap();
        for last in [rng.u64(..300), rng.u64(..5000), rng.u64(..80_000)] {
            let table = solver.table(last).unwrap();
            let summary = solver.summary(last).unwrap();
            let with = |value| (0..=last).zip(&table).filter(move |(_, it)| **it == value);
            let histogram = (0..=summary.max).map(|value| with(value).count() as u64);
            assert_eq!(summary.histogram, histogram.collect::<Vec<_>>());
            assert_eq!(summary.zero_count, summary.histogram[0]);
            assert_eq!(
                summary.last_zero,
                with(0).last().map_or(0, |(size, _)| size)
            );
            assert_eq!(summary.max_at, with(summary.max).next().unwrap().0);
            assert_eq!((summary.n, Some(&summary.last)), (last, table.last()));
            let bytes: Vec<u8> = table.iter().flat_map(|value| value.to_le_bytes()).collect();
            assert_eq!(summary.crc32, crc32fast::hash(&bytes), "{game:?} {last}");
        }
        let huge = solver.summary(MAX_SIZE).unwrap();
        assert_eq!(huge.histogram.iter().sum::<u64>(), MAX_SIZE + 1);
    }
}
