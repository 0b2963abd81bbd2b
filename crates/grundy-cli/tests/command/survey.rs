//! Surveys, and going on from their journals.

use std::fs;

use crate::scratch::{Scratch, kill, wait_until};

/// The journal of a survey into `s.csv`.
const JOURNAL: &str = "s.csv.partial";

#[test]
fn a_killed_survey_goes_on_from_its_finished_rows() {
    let scratch = Scratch::new();
    let survey = "$G survey '0.0##' --limit 30000";
    let journal = || fs::read_to_string(scratch.path(JOURNAL)).unwrap_or_default();
    let child = scratch.start(&format!("exec {survey} -o s.csv"));
    wait_until(|| journal().lines().count() > 5);
    kill(child);
    assert!(scratch.path(JOURNAL).exists());

    // A damaged row must be computed again.
    scratch.write(
        JOURNAL,
        &journal().replacen(r#""period":1,"#, r#""period":9,"#, 1),
    );
    let resumed = scratch.ok(&format!("{survey} -o s.csv && cat s.csv"));
    assert_eq!(resumed, scratch.ok(&format!("{survey} --threads 1")));
    assert!(!scratch.path(JOURNAL).exists());
}

#[test]
fn a_survey_journal_of_format_version_1_is_reused() {
    let scratch = Scratch::new();
    // The sample's row claims 300 heaps, where a fresh one would have 256.
    scratch.write(JOURNAL, include_str!("../samples/v1-survey.partial"));
    let csv = scratch.ok("$G survey 0.77 --limit 1000 -o s.csv; cat s.csv");
    assert!(csv.contains("0.77,proved,71,12,0,300,"), "{csv}");
}

#[test]
fn a_survey_goes_on_past_a_game_that_fails() {
    let ended = Scratch::new().run("$G survey =bad kayles .770 --store store");
    let rows: Vec<&str> = ended.out.lines().collect();
    assert_eq!(ended.code, 2, "{ended:?}");
    assert!(rows[1].starts_with("'=bad,error,"), "{ended:?}");
    assert!(rows[2].starts_with("kayles,proved,71,12,"), "{ended:?}");
    assert!(rows[3].starts_with("0.77,proved"), "{ended:?}");
}
