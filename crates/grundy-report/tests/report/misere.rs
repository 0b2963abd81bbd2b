//! What is said of misère play.

use grundy::{Game, Options, Solver, SurveyRow};
use grundy_report::emit::{self, Language};
use grundy_report::play::{Match, Player, Reply};
use grundy_report::plot::{self, Request};
use grundy_report::screen::Screen;
use grundy_report::{answer, games, pattern, survey};
use insta::assert_snapshot;

use crate::setup::{explained, game, position};

fn misere(spec: &str) -> Game {
    game(spec).misere()
}

fn pattern_report(spec: &str, limit: u64) -> String {
    let mut solver = Solver::with_options(&misere(spec), &Options::new().limit(limit));
    let found = solver.pattern().unwrap();
    pattern::of_game(solver.game(), &found)
}

fn contest(spec: &str, parts: &str) -> Match {
    let game = misere(spec);
    let start = position(&game, parts);
    Match::new(Solver::new(&game), start, Player::User, Screen::PLAIN).unwrap()
}

#[test]
fn explanations_by_nim() {
    let sums = ["1 1 5", "2 3", "1 1"];
    assert_snapshot!(
        sums.map(|parts| explained(&misere("nim"), parts))
            .join("\n")
    );
}

#[test]
fn explanation_by_a_quotient() {
    assert_snapshot!(explained(&misere("kayles"), "5 12 7"));
}

#[test]
fn explanations_with_winning_patterns() {
    let boards = [".XXX..", "XX.XX", "..X...."];
    assert_snapshot!(
        boards
            .map(|board| explained(&misere("treblecross"), board))
            .join("\n")
    );
}

#[test]
fn explanation_by_search() {
    assert_snapshot!(explained(&misere("0.07"), "40 3"));
}

#[test]
fn a_finished_game_is_a_win_that_needs_no_move() {
    let game = misere("nim");
    let mut solver = Solver::new(&game);
    let mut line = |parts, max_moves| {
        let position = position(&game, parts);
        answer::one_line(&position, &solver.solve(&position, max_moves).unwrap())
    };
    assert_eq!(line("0", 1), "win   misère  the game is over\n");
    assert_eq!(line("2", 0), "win   misère\n");
    assert_eq!(line("2", 1), "win   misère  heap 1: 2 -> 1\n");
    assert_eq!(line("1", 1), "loss  misère\n");
}

#[test]
fn proved_quotient() {
    assert_snapshot!(pattern_report("kayles", 1000));
}

#[test]
fn partial_quotient() {
    assert_snapshot!(pattern_report("0.07", 26));
}

#[test]
fn source_for_a_quotient() {
    let mut solver = Solver::new(&misere("0.75"));
    let found = solver.pattern().unwrap();
    let source = |language| {
        emit::source(language, &mut solver, &found, None)
            .unwrap()
            .text
    };
    let languages = [Language::Cpp, Language::Python, Language::Rust];
    assert_snapshot!(languages.map(source).join("\n"));
}

#[test]
fn whoever_moves_last_loses_the_match() {
    let mut nim = contest("nim", "2");
    assert!(nim.opening().contains("whoever moves last loses"));
    nim.reply_to("0").unwrap();
    assert_eq!(nim.player_to_move(), None);
    assert!(
        nim.ending()
            .ends_with("the last to move loses: grundy wins.\n")
    );

    let mut nim = contest("nim", "2");
    nim.reply_to("1").unwrap();
    nim.move_perfectly().unwrap();
    assert!(nim.ending().ends_with(": you win.\n"));
}

#[test]
fn a_winning_pattern_loses_the_match_and_is_never_a_hint() {
    let mut treblecross = contest("treblecross", "XX..");
    let hint = Reply::Say("X at cell 4 wins.\n".to_owned());
    assert_eq!(treblecross.reply_to("hint"), Ok(hint));
    treblecross.reply_to("3").unwrap();
    assert_eq!(
        treblecross.ending(),
        "That is a winning pattern, which loses in misère play: grundy wins.\n"
    );
}

#[test]
fn a_plot_names_misere_values_and_claims_no_period() {
    let request = Request {
        last: 20,
        wrap: None,
        limit: None,
    };
    for spec in ["0.75", "wythoff"] {
        let svg = plot::svg(&misere(spec), request, &Options::new()).unwrap();
        assert!(svg.contains("Misère values"), "{spec}");
        assert!(!svg.contains("period"), "{spec}");
    }
}

#[test]
fn a_game_that_is_misere_by_its_rules_is_described_so() {
    let text = games::description(&mut Solver::new(&game("notakto")), Screen::PLAIN).unwrap();
    assert!(text.contains("whoever moves last loses."), "{text}");
}

#[test]
fn every_row_has_the_columns_of_its_survey() {
    let row = |spec, game| SurveyRow::new(spec, game, &Options::new());
    let rows = [
        row("0.75", Ok(misere("0.75"))),
        row("bad", Game::new("bad")),
    ];
    for is_misere in [false, true] {
        let header = String::from_utf8(survey::header(is_misere)).unwrap();
        assert_eq!(header.ends_with(",order,losing,error\n"), is_misere);
        for row in &rows {
            let fields = survey::fields(row, is_misere);
            assert!(fields.keys().eq(header.trim_end().split(',')), "{row:?}");
        }
    }
}
