//! Clicks, keys, hints and edits.

use std::collections::BTreeSet;

use grundy::{Move, Position, Solver};
use serde_json::{Value, json};

use crate::asking::{Asker, every_game, game_of, list, text};

/// Every spot that is drawn in `scene`, and the column before each row, which a heap has.
fn spots_of(scene: &Value) -> Vec<Value> {
    let mut spots = Vec::new();
    for (part, figure) in (1..).zip(list(&scene["figures"])) {
        let rows = || list(&figure["rows"]).iter();
        let lengths: Vec<usize> = match text(&figure["kind"]) {
            "strip" => vec![list(&figure["cells"]).len()],
            "graph" => vec![list(&figure["vertices"]).len()],
            "grid" => rows().map(|row| list(row).len()).collect(),
            "tokens" => rows()
                .map(|row| row["tokens"].as_u64().unwrap() as usize)
                .collect(),
            _ => Vec::new(),
        };
        for (row, length) in (1..).zip(lengths) {
            let spot = |column| json!({ "part": part, "row": row, "column": column });
            spots.extend((0..=length).map(spot));
        }
    }
    spots
}

/// The positions that `moves` lead to.
fn results(position: &Position, moves: &[Move]) -> BTreeSet<String> {
    let play = |played| position.play(played).unwrap().to_string();
    moves.iter().map(play).collect()
}

fn after(request: &Value, key: &str) -> Value {
    let mut request = request.clone();
    request["record"]["moves"]
        .as_array_mut()
        .unwrap()
        .push(key.into());
    request
}

/// Plays at random to the end. At each turn the clicks must offer just the legal moves, and the
/// hints just the winning ones.
fn play_out(setting: &Value, start: Option<&str>, rng: &mut fastrand::Rng) {
    let mut asker = Asker::new();
    let game = game_of(setting);
    let mut solver = Solver::new(&game);
    let mut request = json!({ "setting": setting, "record": { "position": start, "moves": [] } });
    let opening = asker.answer("scene", &request);
    assert!(opening["ending"].is_null(), "{setting} opens with no move");
    loop {
        let scene = asker.answer("scene", &request);
        let position = game
            .position(text(&scene["position"]).split_whitespace())
            .unwrap();
        let legal = position.first_moves(100_000).moves;
        assert_eq!(legal.is_empty(), !scene["ending"].is_null(), "{request}");

        let mut keys = BTreeSet::new();
        for spot in spots_of(&scene) {
            let reply = asker.reply(json!({ "kind": "choices", "spot": spot }), &request);
            let moves = reply["answer"]["moves"].as_array().into_iter().flatten();
            keys.extend(moves.map(|choice| text(&choice["key"]).to_owned()));
        }
        let analysis = asker.answer(json!({ "kind": "analysis", "hints": true }), &request);
        let mut reached =
            |key: &str| text(&asker.answer("scene", &after(&request, key))["position"]).to_owned();
        let clicked: BTreeSet<String> = keys.iter().map(|key| reached(key)).collect();
        let drawn_parts = list(&scene["figures"]).len();
        let in_drawn_parts = legal.partition_point(|each| each.part() <= drawn_parts);
        assert_eq!(
            clicked,
            results(&position, &legal[..in_drawn_parts]),
            "{request}"
        );

        let answer = solver.solve(&position, 100_000).unwrap();
        let hints = list(&analysis["winning_moves"]).iter();
        let hinted: BTreeSet<String> = hints.map(|choice| reached(text(&choice["key"]))).collect();
        assert_eq!(
            hinted,
            results(&position, &answer.winning_moves),
            "{request}"
        );
        assert_eq!(analysis["outcome"], answer.outcome.to_string());
        if let Some(value) = answer.value {
            assert_eq!(analysis["total"]["entry"], value.to_string(), "{request}");
        }
        match rng.choice(keys) {
            Some(key) => request = after(&request, &key),
            None => return,
        }
    }
}

#[test]
fn every_game_can_be_played_by_clicks_from_its_opening() {
    let mut rng = fastrand::Rng::with_seed(18);
    for setting in every_game() {
        play_out(&setting, None, &mut rng);
    }
}

#[test]
fn sums_rings_and_misere_games_can_be_played_by_clicks() {
    let mut rng = fastrand::Rng::with_seed(19);
    let slide = "moves = ['X?. -> .?O', '. -> X']\nforbid = ['XX']";
    for (setting, start) in [
        (json!({ "game": "treblecross", "misere": true }), "5 X...X"),
        (json!({ "game": "nmttt", "ring": true }), "5 4"),
        (
            json!({ "rules": "moves = ['... -> X.X']", "ring": true }),
            "8",
        ),
        (json!({ "rules": slide }), "6"),
        (json!({ "game": "kayles", "misere": true }), "4 9 0"),
        (json!({ "game": "0.F6" }), "9 3"),
        (json!({ "game": "wythoff" }), "3,4 0,2"),
        (
            json!({ "game": "rule:n - 2; WIN if n == 3; Sum(1, n - 3)" }),
            "9 6",
        ),
        (json!({ "game": "cram", "misere": true }), "2x3 2x2"),
        (
            json!({ "game": "arc-kayles" }),
            "edges:a%20b-c%25-d,d-d path:3",
        ),
        (json!({ "game": "node-kayles" }), "cycle:12 path:2"),
    ] {
        play_out(&setting, Some(start), &mut rng);
    }
}

#[test]
fn the_keys_that_links_hold_keep_their_meaning() {
    for (game, position, key, reached) in [
        ("kayles", "7 9", "2 3 4", "7 3 4"),
        ("nim", "7 9", "1", "9"),
        ("nmttt", "4", "1 2 O", ".O.."),
        ("wythoff", "5,8", "1 3,6", "3,6"),
        ("cram", "2x2", "1 1,2,X 2,2,X", ".X/.X"),
        ("arc-kayles", "edges:a%20b-c-d-e", "1 a%20b c", "edges:d-e"),
    ] {
        let request = json!({ "setting": { "game": game }, "record": { "position": position, "moves": [key] } });
        assert_eq!(Asker::new().answer("scene", &request)["position"], reached);
    }
}

#[test]
fn damaged_moves_and_stray_spots_are_refused() {
    let words = [
        "0",
        "1",
        "2",
        "99",
        "X",
        "WIN",
        "1,1,X",
        "0,0,X",
        "3,4",
        "",
        "é",
        "18446744073709551615",
    ];
    let numbers = [0, 1, 2, 30, u64::from(u32::MAX)];
    let mut rng = fastrand::Rng::with_seed(20);
    let mut asker = Asker::new();
    for setting in every_game() {
        for _ in 0..40 {
            let key: Vec<&str> = (0..rng.usize(1..4))
                .map(|_| rng.choice(words).unwrap())
                .collect();
            let request = json!({ "setting": setting, "record": { "moves": [key.join(" ")] } });
            let reply = asker.reply("scene", &request);
            assert!(
                reply["answer"].is_object() || reply["failure"]["culprit"] == "moves",
                "{reply}"
            );

            let [part, row, column] = [(); 3].map(|()| rng.choice(numbers).unwrap());
            let spot = json!({ "part": part, "row": row, "column": column });
            let resize =
                json!({ "kind": "resize", "part": part, "dimension": row, "grows": rng.bool() });
            for question in [
                json!({ "kind": "choices", "spot": spot }),
                json!({ "kind": "edit", "edits": [{ "kind": "touch", "spot": spot }] }),
                json!({ "kind": "edit", "edits": [resize] }),
            ] {
                let reply = asker.reply(question, &json!({ "setting": setting }));
                assert!(reply["answer"].is_null() != reply["failure"].is_null());
            }
        }
    }
}

#[test]
fn edits_set_up_only_legal_positions() {
    let touch = |row, column| json!({ "kind": "touch", "spot": { "part": 1, "row": row, "column": column } });
    let resize = |dimension, grows| json!({ "kind": "resize", "part": 1, "dimension": dimension, "grows": grows });
    for (game, position, edit, edited) in [
        ("nmttt", "X..", touch(1, 2), Some("XO.")),
        ("nmttt", "XO.", touch(1, 2), Some("X..")),
        ("nmttt", "X.O", touch(1, 2), None),
        ("treblecross", "X.", resize(0, true), Some("X..")),
        ("cram", "X./..", resize(1, true), Some("X./../..")),
        ("cram", "X./..", resize(0, false), Some("X/.")),
        ("chomp", "2x2", touch(1, 1), None),
        ("nim", "5 7", touch(1, 2), Some("2 7")),
        ("nim", "1e18", resize(0, false), Some("999999999999999999")),
        ("wythoff", "5,8", resize(1, true), Some("5,9")),
        ("nim", "5 7", json!({ "kind": "add" }), Some("5 7 7")),
        (
            "nim",
            "5 7",
            json!({ "kind": "remove", "part": 1 }),
            Some("7"),
        ),
    ] {
        let request = json!({ "setting": { "game": game }, "record": { "position": position } });
        let reply = Asker::new().reply(json!({ "kind": "edit", "edits": [edit] }), &request);
        assert_eq!(
            reply["answer"].as_str(),
            edited,
            "{game} {position}: {reply}"
        );
    }
}

#[test]
fn sizes_past_two_to_the_53_stay_exact() {
    let mut asker = Asker::new();
    let request =
        json!({ "setting": { "game": "nim" }, "record": { "position": "999999999999999999 2" } });
    let analysis = asker.answer(json!({ "kind": "analysis", "hints": true }), &request);
    assert_eq!(analysis["value"], "999999999999999997");
    assert_eq!(asker.answer("best_move", &request)["key"], "1 2");
    let typed = json!({ "kind": "typed_move", "text": "take 2 from 1" });
    assert_eq!(asker.answer(typed, &request)["key"], "1 999999999999999997");
}
