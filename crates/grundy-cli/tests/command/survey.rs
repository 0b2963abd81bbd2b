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

#[test]
fn a_row_advises_no_flag_that_a_survey_lacks() {
    let ended = Scratch::new().run("$G survey cram node-kayles");
    assert_eq!(ended.out.matches("a family").count(), 2, "{ended:?}");
    assert!(!ended.out.contains("--of"), "{ended:?}");
}

#[test]
fn a_survey_reads_games_from_a_pipe() {
    let scratch = Scratch::new();
    let want = scratch.ok("$G survey nim 0.77 sub:2,5,7 '0.1#' 0.6 --limit 500");
    let text = "\u{feff}0.77\r\n\r\n  sub:2,5,7 \n0.1#";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        fs::write(scratch.path("games"), bytes).unwrap();
        assert_eq!(scratch.ok("$G survey nim - 0.6 --limit 500 < games"), want);
    }
}

#[test]
fn a_bad_game_from_a_pipe_is_named_by_its_line() {
    let scratch = Scratch::new();
    for (lines, code, naming) in [
        (r"0.7#\n\nkales\nnim\n", 2, "line 3: unknown game `kales`"),
        (r"nim\n0.\351\n", 2, "line 2: this is not UTF-8"),
        (r"nim\n0.########\n", 3, "line 2: a survey may have at most"),
    ] {
        let ended = scratch.run(&format!("printf '{lines}' | $G survey - --limit 100"));
        assert_eq!(ended.code, code, "{ended:?}");
        assert!(ended.err.contains(naming), "{ended:?}");
    }
}

#[test]
fn the_largest_survey_starts_at_once_in_little_memory() {
    let survey = "$G survey '0.#######' '4.#######' --limit 100 --threads 1";
    let csv = Scratch::new().ok(&format!("ulimit -d 150000; {survey} | head -3"));
    assert!(csv.contains("\n0.0000001,"), "{csv}");
}

#[test]
fn equal_games_in_a_survey_share_their_store() {
    let scratch = Scratch::new();
    let survey = "$G survey sub:1,2 0.33 sub:1,2 0.33 treblecross treblecross --limit 2000";
    let stored = scratch.ok(&format!("{survey} --store store"));
    assert_eq!(stored, scratch.ok(survey));
}
