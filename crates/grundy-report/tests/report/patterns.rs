//! Patterns, as text and as emitted source.

use grundy::{Options, Solver};
use grundy_report::emit::{self, Language};
use grundy_report::pattern;
use insta::assert_snapshot;

use crate::setup::game;

fn solver(spec: &str, limit: u64) -> Solver {
    Solver::with_options(&game(spec), &Options::new().limit(limit))
}

fn report(spec: &str) -> String {
    let mut solver = solver(spec, 1000);
    let found = solver.pattern().unwrap();
    pattern::of_game(solver.game(), &found)
}

/// The source for a game of each shape, one after another: a preperiod and a cycle, a saltus, a
/// saltus for each residue, a constant, kinds of segment, and tables with no pattern.
fn sources(language: Language) -> String {
    let source = |spec, limit| {
        let mut solver = solver(spec, limit);
        let found = solver.pattern().unwrap();
        emit::source(language, &mut solver, &found, Some(limit))
            .unwrap()
            .text
    };
    let specs = ["kayles", "lasker", "0.[160]", "0.0", "nmttt"];
    let with_formulas = specs.map(|spec| source(spec, 1000));
    with_formulas.concat() + &source("treblecross", 40)
}

#[test]
fn period_with_exceptions() {
    assert_snapshot!(report("kayles"));
}

#[test]
fn losing_residues() {
    assert_snapshot!(report("dawsons-chess"));
}

#[test]
fn saltus() {
    assert_snapshot!(report("lasker"));
}

#[test]
fn saltus_for_each_residue() {
    assert_snapshot!(report("0.[160]"));
}

#[test]
fn kinds_of_segment() {
    assert_snapshot!(report("nmttt"));
}

#[test]
fn no_pattern() {
    assert_snapshot!(report("treblecross"));
}

#[test]
fn source_in_cpp() {
    assert_snapshot!(sources(Language::Cpp));
}

#[test]
fn source_in_python() {
    assert_snapshot!(sources(Language::Python));
}

#[test]
fn source_in_rust() {
    assert_snapshot!(sources(Language::Rust));
}

#[test]
fn long_periods() {
    let specs = [
        "sub:200",
        "sub:1-200",
        "allbut:100",
        "sub:200-",
        "sub:2,300",
        "sub:5,77,301",
    ];
    let texts = specs.map(|spec| {
        let mut solver = solver(spec, 4000);
        let found = solver.pattern().unwrap();
        pattern::of_game(solver.game(), &found)
    });
    assert_snapshot!(texts.concat());
}

#[test]
fn one_losing_heap_is_not_called_the_last() {
    let mut solver = solver("kayles", 1);
    let found = solver.pattern().unwrap();
    let text = pattern::of_game(solver.game(), &found);
    assert!(text.ends_with("\n1 losing heap up to 1: 0\n"), "{text}");
}
