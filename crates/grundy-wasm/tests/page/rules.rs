//! What the editor starts from, and what it is told.

use grundy::{Game, Solver};
use serde_json::json;

use crate::asking::{Asker, list, text};

#[test]
fn the_rule_file_of_a_code_states_the_same_game() {
    let mut rng = fastrand::Rng::with_seed(21);
    let mut specs = Vec::from_iter(Game::built_in().map(String::from));
    specs.retain(|name| Game::new(name).unwrap().code().is_some());
    specs.extend(
        [
            "sub:1,3,4",
            "sub:2,5,6,7",
            "allbut:2,3",
            "0.[15]",
            "0.3[07]",
        ]
        .map(String::from),
    );
    specs.extend((0..60).map(|_| format!("{}.{:03o}", 4 * rng.u8(0..2), rng.u32(1..512))));
    for spec in specs {
        let about = Asker::new().answer("about", &json!({ "setting": { "game": spec } }));
        let table = |game: Game| Solver::new(&game).table(60).unwrap();
        let restated = Game::from_rules(text(&about["rule_file"])).unwrap();
        assert_eq!(table(restated), table(Game::new(&spec).unwrap()), "{spec}");
    }
}

#[test]
fn a_game_that_no_file_can_state_has_none() {
    for spec in ["chomp", "poset", "0.F", "sub:primes"] {
        let about = Asker::new().answer("about", &json!({ "setting": { "game": spec } }));
        assert!(
            about["rule_file"].is_null() && !list(&about["paragraphs"]).is_empty(),
            "{spec}"
        );
    }
}

#[test]
fn errors_and_warnings_have_their_places() {
    let with_rules = |rules: &str| json!({ "setting": { "rules": rules } });
    let failure = Asker::new().failure("about", &with_rules("moves = ['. -> X']\n  forbit = []"));
    assert_eq!(failure["culprit"], "game");
    assert_eq!(failure["place"], json!({ "line": 2, "column": 3 }));
    let about = Asker::new().answer("about", &with_rules("moves = ['. -> X']\nwin = ['xxx']"));
    assert_eq!(
        about["warnings"][0]["place"],
        json!({ "line": 2, "column": 9 })
    );
}

#[test]
fn a_limit_is_named_as_the_page_names_it() {
    let request =
        json!({ "setting": { "game": "0.007", "limit": "100" }, "record": { "position": "1000" } });
    let failure = Asker::new().failure("best_move", &request);
    assert_eq!(failure["culprit"], "limit");
    assert!(
        text(&failure["message"]).ends_with("“Largest size” under Limits"),
        "{failure}"
    );
}
