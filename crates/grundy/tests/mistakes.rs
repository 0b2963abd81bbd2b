//! Warnings of what is probably a mistake, absurd certificates, and users' text in messages.

use std::sync::{Arc, Mutex};

use grundy::{ErrorKind, Event, Game, Limit, Options, Solver, check, printable};
use serde_json::{Value, json};

/// The warnings that `work` gives under the options that it is handed.
fn warnings_of(work: impl FnOnce(&Options)) -> Vec<String> {
    let heard = Arc::new(Mutex::new(Vec::new()));
    let list = heard.clone();
    work(&Options::new().observe(move |event| {
        if let Event::Warning(warning) = event {
            list.lock().unwrap().push((*warning).to_owned());
        }
    }));
    heard.lock().unwrap().clone()
}

fn certificate(spec: &str) -> Value {
    let pattern = Solver::new(&Game::new(spec).unwrap()).pattern().unwrap();
    serde_json::from_str(pattern.certificate().unwrap()).unwrap()
}

#[test]
fn a_likely_slip_in_a_rule_file_gets_one_warning_with_a_mend() {
    for (rules, naming) in [
        ("win = ['xxx', 'x.x']", "did you mean `X`?"),
        ("forbid = ['X0X']", "did you mean `O`?"),
        ("forbid = ['OX+O']", "`+` repeats nothing"),
        ("forbid = ['^X']", "the end of the strip is `|`"),
        ("forbid = ['X_X']", "an empty cell is `.`"),
        ("forbid = ['#X']\nmirror = true", "\"#X\" uses `#`"),
        ("empty = '_'", "`empty` is `_`"),
        ("win = 'OXXO'\nforbid = 'X?O'", "no move can make it"),
    ] {
        let game = Game::from_rules(&format!("moves = ['. -> X', '. -> O']\n{rules}")).unwrap();
        for game in [game.clone(), game.ring().unwrap()] {
            let [warning] = game.warnings() else {
                panic!("{rules}: {:?}", game.warnings());
            };
            assert!(warning.contains(naming), "{warning}");
        }
    }
    let lower_case = Game::from_rules("moves = ['. -> X', 'x. -> xX']").unwrap();
    assert!(lower_case.warnings()[0].contains("a move needs `x`"));
    assert!(Game::new("4,7").unwrap().warnings()[0].contains("sub:4,7"));
}

#[test]
fn sound_games_get_no_warning() {
    let examples = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples"));
    let paths = examples
        .unwrap()
        .map(|entry| entry.unwrap().path().display().to_string());
    let specs = Game::built_in().chain(["0,007", "4,07"]).map(String::from);
    for spec in specs.chain(paths.filter(|path| path.ends_with(".toml"))) {
        assert_eq!(Game::new(&spec).unwrap().warnings(), [""; 0], "{spec}");
    }
    for rules in [
        "moves = ['. -> X']\nwin = ['XXX']\nforbid = ['XXXX']",
        "moves = ['. -> X']\nwin = ['X?X']\nforbid = ['XX', '|X']",
        "moves = ['#. -> #X']\nforbid = ['#X#']",
        "empty = 'a'\nmoves = ['a -> A', 'A -> b']",
    ] {
        assert_eq!(Game::from_rules(rules).unwrap().warnings(), [""; 0]);
    }
}

#[test]
fn a_table_of_strips_without_moves_warns_once() {
    for (rules, count) in [
        ("moves = ['X -> .', 'XX -> ..']", 1),
        ("moves = ['. -> X']\nforbid = ['X']", 1),
        ("moves = ['|...| -> |XXX|']", 0),
        ("moves = ['.{20} -> X{20}']", 0),
        ("moves = ['. -> X']", 0),
    ] {
        let game = Game::from_rules(rules).unwrap();
        let warnings = warnings_of(|options| {
            let mut solver = Solver::with_options(&game, &options.clone().limit(30));
            solver.table(5).unwrap();
            solver.pattern().unwrap();
        });
        assert_eq!(warnings.len(), count, "{rules}");
        assert!(
            warnings
                .iter()
                .all(|text| text.contains("empty strip has no moves"))
        );
    }
}

#[test]
fn unknown_keys_of_a_certificate_are_named() {
    let mut claim = certificate("nmttt");
    let checked =
        |claim: &Value| warnings_of(|options| drop(check(&claim.to_string(), options).unwrap()));
    for sound in [&claim, &certificate("kayles"), &certificate("0.3F")] {
        assert_eq!(checked(sound), [""; 0]);
    }
    claim["misere"] = json!(true);
    claim["kinds"][1]["ring"] = json!({ "deep": 1 });
    let warnings = checked(&claim);
    assert_eq!(warnings.len(), 2);
    assert!(warnings[0].contains("`misere`") && warnings[0].contains("normal play"));
    assert!(warnings[1].contains("`ring` in `kinds[1]`"));

    for number in 0..1000 {
        claim[format!("key{number}")] = json!(0);
    }
    assert!(checked(&claim).last().unwrap().starts_with("982 more"));
}

#[test]
fn an_absurd_claim_is_decided_by_the_games_own_pattern() {
    const HUGE: u64 = 100_000_000_000;
    for (spec, key, number, cause) in [
        ("kayles", "/period", HUGE, "false"),
        (
            "kayles",
            "/period",
            12 * HUGE,
            "the period is not the least",
        ),
        ("kayles", "/preperiod", HUGE, "preperiod is not the least"),
        ("kayles", "/period", 1 << 55, "false"),
        ("lasker", "/period", HUGE + 1, "false"),
        ("nim", "/preperiod", HUGE, "preperiod is not the least"),
        ("sub:2,5,7", "/period", HUGE, "false"),
        ("nmttt", "/common/1", HUGE + 1, "false"),
    ] {
        let mut claim = certificate(spec);
        *claim.pointer_mut(key).unwrap() = number.into();
        let error = check(&claim.to_string(), &Options::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Check, "{spec} {key}: {error}");
        assert!(error.to_string().contains(cause), "{spec} {key}: {error}");
    }
}

#[test]
fn a_claim_that_would_take_days_is_refused() {
    for code in ["0.007", "0.6", "sub:primes"] {
        let mut claim = certificate("kayles");
        claim["game"] = code.into();
        claim["period"] = 100_000_000_000u64.into();
        let error = check(&claim.to_string(), &Options::new()).unwrap_err();
        assert_eq!(error.limit(), Some(Limit::Size), "{code}: {error}");
    }
}

#[test]
fn messages_hold_nothing_that_a_terminal_would_obey() {
    let long = "y".repeat(100_000);
    for text in ["\x1b[31m", "a\u{202e}b", "\u{9b}2J", "\x07\x08\r", &long] {
        let quoted = json!(text).to_string();
        let mut claim = certificate("nmttt");
        claim["kinds"][0]["kind"] = text.into();
        let nim = Game::new("nim").unwrap().named(text);
        let errors = [
            Game::new(text).err(),
            Game::new(&format!("0.7{text}")).err(),
            Game::new(&format!("sub:{text}")).err(),
            Game::new(&format!("{text}.toml")).err(),
            Game::from_rules(text).err(),
            Game::from_rules(&format!("{quoted} = 1")).err(),
            Game::from_rules(&format!("moves = [{quoted}]")).err(),
            nim.position([text]).err(),
            nim.position([format!("[{text}")]).err(),
            nim.clone().ring().err(),
            Game::new("nmttt").unwrap().position([text]).err(),
            check(&claim.to_string(), &Options::new()).err(),
            check(
                &claim.to_string().replace("false", &quoted),
                &Options::new(),
            )
            .err(),
        ];
        let mut messages = errors.map(|error| error.unwrap().to_string()).to_vec();
        messages.push(nim.label());
        for message in messages {
            let is_obeyed = |c: char| (c.is_control() && c != '\n') || c == '\u{202e}';
            assert!(!message.contains(is_obeyed), "{message:?}");
            assert!(message.len() < 1000, "{message}");
        }
    }
    assert_eq!(printable("é\u{2066}\n\u{7f}"), r"é\u2066 \u007f");
}

#[test]
fn a_warning_names_the_place_of_the_slip() {
    let strip = "moves = ['. -> X']";
    let grid = "board = 'grid'\nmoves = ['. -> X']";
    for (rules, place) in [
        (
            format!("{strip}\nwin = ['XXX', 'XxX']"),
            "line 2, column 17",
        ),
        (format!("{strip}\nempty = '_'"), "line 2, column 10"),
        (
            format!("{strip}\nforbid = 'XX'\nwin = ['X.X', 'XXX']"),
            "line 3, column 16",
        ),
        (
            format!("{strip}\nforbid = 'XX'\nwin = ['X{{3}}']"),
            "line 3, column 7",
        ),
        (
            format!("{grid}\r\ndead = [\r\n  'X/x',\r\n]"),
            "line 4, column 6",
        ),
        (
            "moves = ['. -> X', 'x. -> xX']".to_owned(),
            "line 1, column 21",
        ),
    ] {
        let game = Game::from_rules(&rules).unwrap();
        let warning = &game.warnings()[0];
        assert!(warning.starts_with(&format!("{place}: ")), "{warning}");
    }
}
