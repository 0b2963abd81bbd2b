//! Plots, as SVG.

use grundy::blueprint::KindCopy;
use grundy::{Game, Options, Solver};
use grundy_report::plot::{self, Request};
use insta::assert_snapshot;

use crate::setup::game;

fn svg(spec: &str, last: u64, wrap: Option<u64>) -> String {
    let request = Request {
        last,
        wrap,
        limit: None,
    };
    plot::svg(&game(spec), request, &Options::new()).unwrap()
}

#[test]
fn scatter_with_preperiod_and_rare_values() {
    let picture = svg("kayles", 200, None);
    assert!(picture.contains(">rare value<"));
    assert!(picture.contains(">end of the preperiod<"));
    assert_snapshot!(picture);
}

#[test]
fn binned() {
    let picture = svg("nim", 900, None);
    assert!(picture.contains(">occasional<"));
    assert_snapshot!(picture);
}

#[test]
fn several_panels() {
    assert_snapshot!(svg("nmttt", 6, None));
}

#[test]
fn wrapped() {
    assert_snapshot!(svg("kayles", 88, Some(12)));
}

#[test]
fn equal_kinds_share_a_panel_that_names_them_all() {
    for wrap in [None, Some(10)] {
        let picture = svg("treblecross", 20, wrap);
        assert_eq!(picture.matches("rotate(-90)").count(), 1);
        assert!(picture.contains("X.{n} has the value shown at n - 2, from n = 5"));
        assert!(picture.contains("X.{n}X has the value shown at n - 4, from n = 7"));
    }
    assert_eq!(svg("nmttt", 60, None).matches("rotate(-90)").count(), 4);
}

#[test]
fn a_kind_that_is_called_a_copy_is_one() {
    let files = [
        "moves = ['. -> X']\nwin = ['XXX']",
        "moves = ['. -> X']\nforbid = ['X?X', 'XX']",
    ];
    let mut copy_count = 0;
    for game in files.map(|text| Game::from_rules(text).unwrap()) {
        let mut solver = Solver::new(&game);
        let columns = solver.collect_range(0..=80, true).unwrap();
        for (kind, column) in columns.iter().enumerate().skip(1) {
            let Some(KindCopy { shift, from }) = solver.kind_as_copy(kind, 0).unwrap() else {
                continue;
            };
            let at = |n: i64| usize::try_from(n).unwrap();
            assert!((from..70).all(|n| column[at(n)] == columns[0][at(n - shift)]));
            copy_count += 1;
        }
    }
    assert!(copy_count >= 4);
}

#[test]
fn every_picture_says_what_losing_means() {
    for (spec, wrap) in [("kayles", None), ("kayles", Some(12)), ("wythoff", None)] {
        assert!(
            svg(spec, 20, wrap).contains(">Losing: the value is 0"),
            "{spec}"
        );
    }
    assert!(svg("kayles", 200, None).contains(">Rare value: "));
}
