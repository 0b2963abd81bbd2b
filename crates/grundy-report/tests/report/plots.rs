//! Plots, as SVG.

use grundy::Options;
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
