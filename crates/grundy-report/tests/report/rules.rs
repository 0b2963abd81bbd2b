//! The rules of games, in words.

use grundy::{Game, Solver};
use grundy_report::games::description;
use grundy_report::screen::Screen;
use insta::assert_snapshot;

use crate::setup::{game, ring_game};

fn described(game: &Game) -> String {
    description(&mut Solver::new(game), Screen::PLAIN).unwrap()
}

/// The heading and the words, without the sections after them.
fn in_words(game: &Game) -> String {
    let text = described(game);
    let sections: Vec<&str> = text.split("\n\n").take(2).collect();
    sections.join("\n").trim_end().to_owned() + "\n\n"
}

fn of_file(text: &str) -> Game {
    Game::from_rules(text).unwrap()
}

#[test]
fn codes_and_sets() {
    let specs = "0.137 0.3F 4!.0 sub:1,3,4 0.6 4.[3] 0.[07] 8?.0 {2+}=.0 allbut:2,3,7 \
                 allbut:5,squares sub:1,primes 0.0";
    let texts = specs.split(' ').map(|spec| in_words(&game(spec)));
    assert_snapshot!(texts.collect::<String>());
}

#[test]
fn rule_files() {
    let games = [
        game("treblecross").misere(),
        ring_game(),
        of_file("moves = ['X.{1,} -> .{1,}X', '|?O -> |?X', 'O{2,3} -> .{2,3}']\nmirror = true"),
        game("notakto"),
        of_file("board = 'grid'\nmoves = ['../. -> XX/X']\nforbid = ['X?{0,}X|']\nturn = true"),
        game("wythoff"),
        game("rule:WIN if n == 7; Sum(a, n - a) for a in range(1, n); Sum(*digits(n)) if n > 9"),
    ];
    assert_snapshot!(games.iter().map(in_words).collect::<String>());
}

#[test]
fn the_words_follow_the_rules_and_not_the_name() {
    let words = |game: &Game| in_words(game).split_once('\n').unwrap().1.to_owned();
    assert_eq!(words(&game("nim").named("Kayles")), words(&game("sub:1-")));
    for name in Game::built_in() {
        assert!(words(&game(name)).contains("who cannot move"), "{name}");
    }
}

#[test]
fn the_last_number_of_a_range_is_right_whatever_its_operators() {
    for (stop, last) in [
        ("n + 1", "to n."),
        ("n // 2+1", "to n // 2."),
        ("n + 11", "to n + 11 - 1."),
        ("n * + 1", "to n * + 1 - 1."),
        ("n >> 1 + 1", "to (n >> 1 + 1) - 1."),
        ("n or n + 1", "to (n or n + 1) - 1."),
        ("(n >> 1) + 1", "to (n >> 1)."),
        ("4", "to 3."),
    ] {
        let text = in_words(&game(&format!("rule:n - k for k in range(1, {stop})")));
        assert!(text.contains(last), "{stop}: {text}");
    }
}

#[test]
fn a_move_is_worded_however_it_is_spaced_and_bracketed() {
    for (written, worded) in [
        ("(Sum( ))", "Remove n, and leave nothing."),
        ("(WIN) if(n  ==\t7)", "at once, if(n == 7)."),
        (
            "(n) - é for é in[1,  2,]",
            "with (n) - é, for any é in [1, 2,].",
        ),
        ("n - k for k in primes (n,)", "among the primes up to n."),
        (
            "Sum(1, * (2, 3))",
            "1 and a part for each number in (2, 3).",
        ),
        ("k for k in range(not n)", "from 0 to (not n) - 1."),
    ] {
        let rules = format!("heap = 'n'\nmoves = ['{written}']");
        let text = in_words(&of_file(&rules));
        assert!(text.contains(worded), "{written}: {text}");
    }
}

#[test]
fn long_rules_are_cut_short_and_symbols_stay_text() {
    let digits: String = (0..2000)
        .map(|place| char::from(b'A' + place as u8 % 26))
        .collect();
    assert!(described(&game(&format!("0.{digits}"))).len() < 10_000);
    let text = described(&of_file("moves = ['. -> \u{202e}']"));
    assert!(text.contains("Put `\\u202e` on"), "{text}");
}
