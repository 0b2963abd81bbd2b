//! What is shared: a store among solvers and equal games, and a memory limit among a survey's
//! threads or between a judge's text and its tables.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use grundy::{
    Error, ErrorKind, Event, Game, Judge, Limit, Options, Solver, Survey, SurveyRow, SurveySink,
};

const MIB: u64 = 1 << 20;

fn solver(spec: &str, options: &Options) -> Solver {
    Solver::with_options(&Game::new(spec).unwrap(), options)
}

fn plain(spec: &str, last: u64) -> Vec<u32> {
    solver(spec, &Options::new()).table(last).unwrap()
}

/// Options under which any warning fails the test.
fn with_store(store: &Path) -> Options {
    let options = Options::new().store(store);
    options.observe(|event| assert!(!matches!(event, Event::Warning(_)), "{event:?}"))
}

fn file_sizes(store: &Path) -> Vec<u64> {
    let files = fs::read_dir(store).unwrap();
    let size = |file: fs::DirEntry| file.metadata().unwrap().len();
    files.map(Result::unwrap).map(size).collect()
}

/// Options that are cancelled by the first event that `cancels`.
fn cancelled_by(cancels: fn(&Event) -> bool) -> Options {
    let flag = Arc::new(AtomicBool::new(false));
    let options = Options::new().cancel_on(flag.clone());
    options.observe(move |event| {
        flag.fetch_or(cancels(event), Ordering::Relaxed);
    })
}

#[test]
fn live_solvers_take_turns_in_front_and_each_value_is_saved_once() {
    let store = tempfile::tempdir().unwrap();
    let options = with_store(store.path());
    let want = plain("0.6", 20_000);
    let mut random = fastrand::Rng::with_seed(1);
    let mut solvers = ["0.6", "officers", ".600"].map(|spec| solver(spec, &options));
    for last in (0..=20_000).step_by(500) {
        let asked = &mut solvers[random.usize(..3)];
        assert_eq!(asked.table(last as u64).unwrap(), want[..=last]);
        if random.u8(..8) == 0 {
            *asked = solver("0.6", &options);
        }
    }
    drop(solvers);
    let saved = file_sizes(store.path());
    assert!(matches!(saved[..], [20_000..42_000]), "{saved:?}");
    assert_eq!(solver("0.6", &options).table(20_000).unwrap(), want);
    assert_eq!(file_sizes(store.path()), saved);
}

#[test]
fn threads_share_a_file_however_they_name_its_directory() {
    let store = tempfile::tempdir().unwrap();
    let want = plain("0.36", 20_000);
    let options = with_store(store.path());
    std::thread::scope(|scope| {
        for seed in 0..4 {
            let directory = store.path().join(["runs", "runs/../runs"][seed % 2]);
            let options = options.clone().store(directory);
            let want = &want;
            scope.spawn(move || {
                let mut random = fastrand::Rng::with_seed(seed as u64);
                for round in 1..=40 {
                    let last = random.usize(..=500 * round);
                    let table = solver("0.36", &options).table(last as u64);
                    assert_eq!(table.unwrap(), want[..=last]);
                }
            });
        }
    });
    assert_eq!(file_sizes(&store.path().join("runs")).len(), 1);
}

#[test]
fn equal_games_share_a_file() {
    for spellings in [
        &["0.*", "0.{0,1,2,3,4+}", "0.{0,1,2!,2=,3+}"][..],
        &["0.77", "0.{0,1,2!,2=}7"],
        &["{2+}!.0", "{2?,3!,4+!}.0"],
        &["0.[*]", "0.{0,1,2,3+}[*{0,1,2,3,4+}]"],
        &["sub:1,2", "0.33"],
    ] {
        let store = tempfile::tempdir().unwrap();
        for spec in spellings {
            let table = solver(spec, &with_store(store.path())).table(25);
            assert_eq!(table.unwrap(), plain(spec, 25), "{spec}");
        }
        assert_eq!(file_sizes(store.path()).len(), 1, "{spellings:?}");
    }
}

#[test]
fn a_file_under_a_key_that_is_not_canonical_is_used_in_place() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/v1-store-spelt-out");
    let sample = fs::read_dir(samples).unwrap().next().unwrap().unwrap();
    let store = tempfile::tempdir().unwrap();
    let saved = fs::copy(sample.path(), store.path().join(sample.file_name())).unwrap();
    let table = |last| solver("0.{0,1,2,3,4+}", &with_store(store.path())).table(last);
    assert_eq!(table(20).unwrap(), plain("0.*", 20));
    assert_eq!(file_sizes(store.path()), [saved]);
    assert_eq!(table(25).unwrap(), plain("0.*", 25));
    assert!(matches!(file_sizes(store.path())[..], [grown] if grown > saved));
}

#[test]
fn no_game_is_given_the_values_of_another() {
    let counts = [
        "0", "1", "2", "2!", "2=", "3", "3!", "3?", "3=", "2+", "3+=", "4+!",
    ];
    let mut random = fastrand::Rng::with_seed(2);
    let mut digit = || {
        let count = random.usize(1..4);
        format!("{{{}}}", random.choose_multiple(counts, count).join(","))
    };
    let store = tempfile::tempdir().unwrap();
    let options = with_store(store.path());
    let rounds = 300;
    for round in 0..rounds {
        let code = match round % 3 {
            0 => format!("0.{}", digit()),
            1 => format!("0.[{}]", digit()),
            _ => format!("0.{}[{}3]", digit(), digit()),
        };
        let table = solver(&code, &options).table(22).unwrap();
        assert_eq!(table, plain(&code, 22), "{code}");
    }
    assert!(file_sizes(store.path()).len() < rounds);
}

#[test]
fn a_large_store_is_read_within_the_budget() {
    let store = tempfile::tempdir().unwrap();
    let options = with_store(store.path());
    solver("0.36", &options).table(2_000_000).unwrap();
    let mut cramped = solver("0.36", &options.max_memory(MIB));
    for last in [10, 3000, 150_000, 200_000] {
        assert_eq!(cramped.table(last).unwrap(), plain("0.36", last));
    }
    drop(cramped);

    let options = cancelled_by(|event| matches!(event, Event::Heaps { done: 1000.., .. }));
    let read = solver("0.36", &options.store(store.path())).table(2_000_000);
    assert_eq!(read.unwrap_err().kind(), ErrorKind::Interrupted);
}

/// Holds the rows of a survey, and has those of the games in `known` already.
#[derive(Default)]
struct Rows {
    known: Vec<&'static str>,
    computed: Vec<usize>,
    written: Vec<(usize, SurveyRow)>,
}

impl SurveySink for Rows {
    type Error = Error;

    fn recall(&mut self, spec: &str) -> Result<Option<SurveyRow>, Error> {
        Ok(self.known.contains(&spec).then(SurveyRow::default))
    }

    fn keep(&mut self, index: usize, _spec: &str, _row: &SurveyRow) -> Result<(), Error> {
        self.computed.push(index);
        Ok(())
    }

    fn write(&mut self, index: usize, row: SurveyRow) -> Result<(), Error> {
        self.written.push((index, row));
        Ok(())
    }
}

#[test]
fn a_survey_spells_its_games_on_demand() {
    let survey = Survey::new(["nim", "#.7#", "a#.toml", "0.#######"]).unwrap();
    assert_eq!(survey.len(), 66 + (1 << 21));
    let games = [0, 1, 35, 65, 66 + 0o1234567].map(|index| survey.game(index).unwrap());
    assert_eq!(games, ["nim", "0.70", "4.72", "a#.toml", "0.1234567"]);
    assert_eq!(survey.game(survey.len()), None);
    assert_eq!(Survey::new(["0.#"]).unwrap().game(5).unwrap(), "0.5");
    assert!(Survey::new(["0.########"]).is_err());
}

#[test]
fn a_row_is_that_of_its_game_alone_with_the_whole_memory_limit() {
    // The search of the rule file's game goes as far as memory allows, and does not fail. One of
    // two threads' portions would take it less far.
    let options = Options::new().max_memory(12 * MIB);
    let options = options.beside(12 * MIB, "the test").unwrap();
    let store = tempfile::tempdir().unwrap();
    let searched = store.path().join("searched.toml");
    // The last two moves never match, but they might loop, so the game stays with the memo.
    let rules = "moves = ['. -> X', 'AB -> BA', 'BA -> AB']\nforbid = ['XXXXXX']";
    fs::write(&searched, rules).unwrap();
    let specs = ["0.77", searched.to_str().unwrap(), "0.33", "bad"];
    let alone = |spec| SurveyRow::new(spec, Game::new(spec), &options);
    let want: Vec<_> = specs.into_iter().map(alone).enumerate().collect();
    assert_eq!(want[1].1.failure(), None);
    let options = options.threads(2).store(store.path());
    let mut rows = Rows::default();
    let survey = Survey::new(specs).unwrap();
    survey.run_into(&options, &mut rows).unwrap();
    assert_eq!(rows.written, want);
}

#[test]
fn a_cancelled_survey_writes_the_rows_behind_an_unfinished_one() {
    let options = cancelled_by(|event| matches!(event, Event::Games { done: 2, .. }));
    let mut rows = Rows {
        known: vec!["0.77", "0.07"],
        ..Rows::default()
    };
    let survey = Survey::new(["0.007", "0.77", "0.07"]).unwrap();
    let ending = survey.run_into(&options.limit(1 << 28), &mut rows);
    assert_eq!(ending.unwrap_err().kind(), ErrorKind::Interrupted);
    assert!(rows.computed.is_empty());
    assert!(matches!(rows.written[..], [(1, _), (2, _)]));
}

#[test]
fn a_judge_counts_its_verdicts_against_the_memory_limit() {
    let small = Options::new().max_memory(MIB);
    // Each of these boards gets a warning many times its size.
    let boards = |count| "XXX\n".repeat(count);
    let verdicts = Judge::Uva11840.answer(&boards(100_000), &small).unwrap();
    assert_eq!(verdicts.output, "N\n".repeat(100_000));
    assert!(verdicts.warnings[99_999].starts_with("line 100000: "));
    let refusal = Judge::Uva11840.answer(&boards(1_000_000), &small);
    assert_eq!(refusal.unwrap_err().limit(), Some(Limit::Memory));
}

#[test]
fn a_judge_checks_all_its_input_first_and_can_be_cancelled() {
    let boards = ".{1000000000}\n".repeat(100_000) + "7\n";
    let error = Judge::Uva10561.answer(&boards, &Options::new());
    assert!(error.unwrap_err().to_string().starts_with("line 100001: "));

    let long_boards = ("X.".repeat(1000) + "\n").repeat(1000);
    for input in ["\n".repeat(1_000_000), long_boards] {
        let options = cancelled_by(|event| !matches!(event, Event::Heaps { .. }));
        let ending = Judge::Uva11840.answer(&input, &options);
        assert_eq!(ending.unwrap_err().kind(), ErrorKind::Interrupted);
    }
}

#[test]
fn a_judge_lists_every_winning_move_of_a_long_board() {
    let board = "XX...".repeat(20_000);
    let game = Game::new("treblecross").unwrap();
    let position = game.position([&board]).unwrap();
    let answer = Solver::new(&game).solve(&position, usize::MAX).unwrap();
    let verdicts = Judge::Uva10561.answer(&board, &Options::new()).unwrap();
    let cells = verdicts.output.split_whitespace().count() - 1;
    assert_eq!(cells, answer.winning_moves.len());
    assert!(cells > 20_000);
}
