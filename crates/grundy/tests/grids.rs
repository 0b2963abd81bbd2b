//! Games on grids: what their rule files mean, and what a solver says. The engine's own tests
//! compare it with the oracle.

use grundy::{Answer, ErrorKind, Game, Limit, Move, Nimber, Options, Outcome, Solver};

fn on_grids(rules: &str) -> Game {
    Game::from_rules(&format!("board = 'grid'\n{rules}")).unwrap()
}

fn named(name: &str) -> Game {
    Game::new(name).unwrap()
}

fn solve(game: &Game, parts: &str, max_moves: usize) -> grundy::Result<Answer> {
    Solver::new(game).solve(&game.position(parts.split(' '))?, max_moves)
}

fn value_of(game: &Game, parts: &str) -> u64 {
    solve(game, parts, 0).unwrap().value.unwrap().0
}

/// What each legal move leaves of `grid`, in the order of the moves.
fn options(rules: &str, grid: &str) -> Vec<String> {
    let position = on_grids(rules).position([grid]).unwrap();
    let after = |played: &Move| position.play(played).unwrap().to_string();
    position.some_moves(usize::MAX).iter().map(after).collect()
}

#[test]
fn a_shape_stands_only_as_it_is_written_unless_a_key_says_more() {
    let corner = "moves = '../. -> XO/X'\n";
    assert_eq!(options(corner, "2x2"), ["XO/X."]);
    let mirrored = options(&format!("{corner}mirror = true"), "2x2");
    assert_eq!(mirrored, ["OX/.X", "XO/X."]);
    let turned = options(&format!("{corner}turn = true"), "2x2");
    assert_eq!(turned, ["O./XX", "XO/X.", "XX/.O", ".X/OX"]);
    let both = options(&format!("{corner}turn = true\nmirror = true"), "2x2");
    assert_eq!(both.len(), 8);
}

#[test]
fn a_row_runs_down_the_diagonals_and_with_turns_up_them_too() {
    let pair = "moves = '.. -> XO'\ndiagonal = true\n";
    assert_eq!(options(pair, "2x2"), ["XO/..", "X./.O", ".X/O.", "../XO"]);
    assert_eq!(options(&format!("{pair}turn = true"), "2x2").len(), 12);
}

#[test]
fn a_bar_is_off_the_grid_and_a_question_mark_is_on_it() {
    assert_eq!(options("moves = '|/. -> |/X'", "2x2"), ["X./..", ".X/.."]);
    assert_eq!(options("moves = '.? -> X?'", "2x2"), ["X./..", "../X."]);
    let inland = "moves = '. -> X'\nforbid = '|X'\nturn = true";
    assert_eq!(options(inland, "3x3"), [".../.X./..."]);
}

#[test]
fn a_position_that_two_moves_leave_is_listed_once() {
    let twice = "moves = ['.? -> X?', '?. -> ?X']";
    assert_eq!(options(twice, "1x3"), ["X..", ".X.", "..X"]);
}

#[test]
fn published_values() {
    let queens = named("../../examples/queens.toml");
    // OEIS A344227.
    let values = (1..=7).map(|side| value_of(&queens, &format!("{side}x{side}")));
    assert_eq!(values.collect::<Vec<_>>(), [1, 1, 2, 1, 3, 1, 2]);
    assert_eq!(value_of(&named("cram"), "4x5"), 2);
    assert_eq!(value_of(&named("nogo"), "1x11"), 3);
    assert_eq!(value_of(&named("clobber"), "XOXOX/OXOXO/XOXOX"), 1);
}

#[test]
fn cram_on_one_row_is_dawsons_kayles_at_any_length_that_is_taken() {
    let heaps = Solver::new(&named("dawsons-kayles")).table(300).unwrap();
    for family in ["1x{n}", "{n}x1"] {
        let rows = named("cram").of(family).unwrap();
        assert_eq!(Solver::new(&rows).table(300).unwrap(), heaps, "{family}");
    }
}

#[test]
fn a_square_of_chomp_is_won_only_beside_the_poison() {
    let answer = solve(&named("chomp"), "5x5", usize::MAX).unwrap();
    let bitten = (2..=5).flat_map(|row| (2..=5).map(move |column| (row, column, 'X')));
    assert_eq!(answer.winning_moves, [Move::grid(1, bitten)]);
}

#[test]
fn a_cut_list_of_moves_is_the_start_of_the_whole() {
    let cram = named("cram");
    for parts in ["3x4", "3x5 2x3", "2x2"] {
        let whole = solve(&cram, parts, usize::MAX).unwrap().winning_moves;
        for max_moves in 0..=whole.len() {
            let answer = solve(&cram, parts, max_moves).unwrap();
            assert_eq!(answer.winning_moves, whole[..max_moves], "{parts}");
            assert_eq!(answer.more_moves, max_moves < whole.len(), "{parts}");
        }
    }
}

#[test]
fn no_move_is_sought_unless_one_is_to_be_listed() {
    // The value is known at once, as a move wins. Whether any other does is far past the limit.
    let game = on_grids("moves = '. -> X'\nwin = 'XXX'\nturn = true");
    let position = game.position(["(.{9}/){8}XX.{7}"]).unwrap();
    let mut solver = Solver::with_options(&game, &Options::new().max_positions(10));
    let answer = solver.solve(&position, 0).unwrap();
    assert_eq!((answer.outcome, answer.more_moves), (Outcome::Win, true));
}

#[test]
fn components_have_the_cells_of_the_grid_as_it_was_given() {
    let cram = named("cram");
    let position = cram.position(["..X.X./XXX.XX"]).unwrap();
    let components = Solver::new(&cram).components(&position).unwrap().unwrap();
    let cells: Vec<_> = components.iter().map(|each| &*each.cells).collect();
    assert_eq!(cells, [[[1, 1], [1, 2]], [[1, 4], [2, 4]]]);
    assert!(components.iter().all(|each| each.value == Nimber(1)));
}

#[test]
fn a_loop_is_bad_input_however_few_moves_are_wanted() {
    let sliding = on_grids("moves = 'X. -> .X'\nturn = true");
    for (parts, max_moves) in [("X./..", 0), ("X../...", 9), ("X. X.", 0)] {
        let error = solve(&sliding, parts, max_moves).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input, "{parts}");
        let start = "play can go on for ever, in the loop ";
        assert!(error.problem().starts_with(start), "{error}");
    }
    let error = solve(&sliding, "X.", 0).unwrap_err();
    assert!(error.problem().ends_with("`X.` -> `.X` -> `X.`"), "{error}");
    assert_eq!(value_of(&sliding, "XX/XX"), 0);
}

#[test]
fn a_large_grid_is_answered_if_it_is_easy_and_else_meets_a_limit() {
    let cram = named("cram");
    assert_eq!(value_of(&cram, "16x16"), 0);
    assert_eq!(value_of(&cram, "32x32 1x2"), 1);
    let mut solver = Solver::with_options(&cram, &Options::new().max_positions(1000));
    let hard = cram.position(["15x15"]).unwrap();
    let error = solver.solve(&hard, 0).unwrap_err();
    assert_eq!(error.limit(), Some(Limit::Positions));
    for huge in ["33x32", "999999999x999999999", "(.{99}/){1e15}"] {
        let error = cram.position([huge]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{huge}");
    }
}
