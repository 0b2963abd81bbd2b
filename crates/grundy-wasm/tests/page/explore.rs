//! Plots, files and patterns.

use grundy::{Game, Solver};
use serde_json::json;

use crate::asking::{Asker, every_game, game_of, text};

#[test]
fn every_game_has_a_plot_with_the_values_of_its_table() {
    for setting in every_game() {
        let mut asker = Asker::new();
        let request = json!({ "setting": setting, "scope": { "to": "6" } });
        let outline = asker.answer("outline", &request);
        asker.answer("values", &request);
        let mut game = game_of(&setting);
        if let Some(family) = outline["family"].as_str() {
            game = game.of(family).unwrap();
        }
        let mut solver = Solver::new(&game);
        let table = if game.has_square() {
            solver.square(6).unwrap().into_values().unwrap()
        } else {
            solver.table(6).unwrap()
        };
        assert_eq!(outline["count"], table.len());
        assert!(
            table.iter().any(|&value| value > 0),
            "{setting} has no moves in its plot"
        );
        assert_eq!(
            asker.sent().values,
            Vec::from_iter(table.into_iter().map(Some)),
            "{setting}"
        );
    }
}

#[test]
fn a_plot_in_many_steps_is_the_table() {
    for (spec, first, last) in [
        ("0.007", 0, 5000),
        ("0.6", 777, 70_000),
        ("kayles", 10u64.pow(18) - 50, 10u64.pow(18)),
    ] {
        let mut asker = Asker::new();
        let scope = json!({ "from": first.to_string(), "to": last.to_string() });
        asker.answer(
            "values",
            &json!({ "setting": { "game": spec }, "scope": scope }),
        );
        let table = Solver::new(&Game::new(spec).unwrap()).collect_range(first..=last, false);
        let expected = table.unwrap().swap_remove(0).into_iter().map(Some);
        assert!(asker.sent().values.into_iter().eq(expected), "{spec}");
    }
}

#[test]
fn a_size_that_is_won_at_once_is_a_gap() {
    let mut asker = Asker::new();
    let request =
        json!({ "setting": { "game": "rule:n - 1; WIN if n == 2" }, "scope": { "to": "4" } });
    asker.answer("values", &request);
    assert_eq!(
        asker.sent().values,
        [Some(0), Some(1), None, Some(0), Some(1)]
    );
    asker.answer(json!({ "kind": "file", "format": "json" }), &request);
    let file: serde_json::Value = serde_json::from_slice(&asker.sent().bytes).unwrap();
    assert_eq!(file, json!([0, 1, null, 0, 1]));
}

#[test]
fn only_a_proof_is_marked_as_proved_and_has_a_certificate() {
    let halving = "rule:n - k for k in range(1, n // 2 + 1)";
    for (game, certainty) in [
        ("nmttt", "proved"),
        (halving, "conjectured"),
        ("treblecross", "none"),
    ] {
        let findings = Asker::new().answer("findings", &json!({ "setting": { "game": game } }));
        assert_eq!(findings["certainty"], certainty);
        assert_eq!(findings["certificate"].is_string(), certainty == "proved");
        assert!(!text(&findings["report"]).contains("--"), "{findings}");
    }
}

#[test]
fn a_scope_that_cannot_be_plotted_is_refused() {
    for (game, scope, words) in [
        ("nim", json!({ "to": "2^25" }), "up to 2^24"),
        ("wythoff", json!({ "to": "1e18" }), "up to 2^24"),
        (
            "nim",
            json!({ "from": "9", "to": "3" }),
            "cannot start at 9",
        ),
        ("nim", json!({ "to": "many" }), "To: "),
    ] {
        let failure = Asker::new().failure(
            "outline",
            &json!({ "setting": { "game": game }, "scope": scope }),
        );
        assert!(text(&failure["message"]).contains(words), "{failure}");
    }
}
