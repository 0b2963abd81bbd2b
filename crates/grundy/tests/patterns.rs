//! Patterns, proofs and certificates.

use grundy::{ErrorKind, Game, Options, Pattern, Solver, Status, check};

fn pattern(code: &str, limit: u64) -> Pattern {
    Solver::with_options(
        &Game::new(code).unwrap(),
        &Options::new().limit(limit).threads(1),
    )
    .pattern()
    .unwrap()
}

/// The values of a code with hexadecimal digits, by the definition.
fn naive(digits: &[u8], len: usize) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::new();
    for n in 0..len {
        let mut seen = vec![false; 4 * len];
        for (digit, rest) in digits.iter().zip((0..=n).rev()) {
            let mut mark = |count: u8, value: u64| seen[value as usize] |= digit >> count & 1 == 1;
            (rest == 0).then(|| mark(0, 0));
            (rest > 0 && rest < n).then(|| mark(1, values[rest]));
            for a in 1..=rest / 2 {
                mark(2, values[a] ^ values[rest - a]);
                (a..=(rest - a) / 2)
                    .take_while(|_| digit & 8 != 0)
                    .for_each(|b| mark(3, values[a] ^ values[b] ^ values[rest - a - b]));
            }
        }
        values.push(seen.iter().position(|&seen| !seen).unwrap() as u64);
    }
    values
}

fn check_prefixes(digits: &[u8], limits: impl Iterator<Item = u64>, len: usize) -> usize {
    let code = format!(
        "{:X}.{}",
        digits[0],
        digits[1..]
            .iter()
            .map(|digit| format!("{digit:X}"))
            .collect::<String>()
    );
    let (values, mut proved) = (naive(digits, len), 0);
    for limit in limits {
        let pattern = pattern(&code, limit);
        assert!(pattern.computed_to <= limit);
        let Some(formula) = pattern.status.formula() else {
            continue;
        };
        let holds_to = if matches!(pattern.status, Status::Proved(_)) {
            len
        } else {
            limit as usize + 1
        };
        proved += usize::from(holds_to == len);
        assert_eq!(
            (0..holds_to).find(|&n| formula.value(n as u64).unwrap().0 != values[n]),
            None,
            "{code} at --limit {limit}"
        );
    }
    proved
}

#[test]
fn no_short_prefix_of_an_octal_code_proves_what_a_longer_table_contradicts() {
    let codes = [0, 4].into_iter().flat_map(|head| {
        (0..512u16).map(move |code| {
            [
                head,
                (code >> 6) as u8,
                (code >> 3) as u8 & 7,
                code as u8 & 7,
            ]
        })
    });
    assert!(
        codes
            .map(|digits| check_prefixes(&digits, 0..64, 600))
            .sum::<usize>()
            > 20_000
    );
}

#[test]
fn nor_does_a_prefix_of_a_hexadecimal_code() {
    let codes = (0..=255u8).map(|code| [0, code >> 4, code & 15]);
    assert!(
        codes
            .map(|digits| check_prefixes(&digits, [3, 7, 12, 20, 33, 60].into_iter(), 260))
            .sum::<usize>()
            > 100
    );
}

#[test]
fn unequal_splits_are_proved_only_where_the_table_agrees() {
    let mut proved = 0;
    for code in
        (0..128).map(|code| format!("{}.{}!{}!", ["0", "4!"][code >> 6], code >> 3 & 7, code & 7))
    {
        let values = Solver::new(&Game::new(&code).unwrap()).table(2000).unwrap();
        for status in (0..40).map(|limit| pattern(&code, limit).status) {
            let Status::Proved(proof) = status else {
                continue;
            };
            assert!(
                (0..)
                    .zip(&values)
                    .all(|(n, &value)| proof.formula().value(n).unwrap().0 == u64::from(value)),
                "{code}"
            );
            proved += 1;
        }
    }
    assert!(proved > 500);
}

/// The periods of the octal games are from Achim Flammenkamp's tables.
#[test]
fn published_patterns_are_proved_and_their_certificates_check() {
    let published = [
        ("0.77", 71, 12, 0),
        ("0.4", 54, 34, 0),
        ("0.16", 105_351, 149_459, 0),
        ("0.0", 0, 1, 0),
        ("nim", 0, 1, 1),
        ("lasker", 1, 4, 4),
    ];
    let more = [
        ("8.[3]", 1, 8, 8),
        ("0.3F", 0, 6, 3),
        ("0.F8", 7, 6, 4),
        ("0.B8", 9, 7, 4),
        ("0.9C", 28, 36, 16),
        ("0.28", 1, 53, 16),
        ("nmttt", 0, 2, 0),
    ];
    for (code, preperiod, period, saltus) in published.into_iter().chain(more) {
        let pattern = pattern(code, 600_000);
        let (_, proved) = check(pattern.certificate().expect(code), &Options::new()).unwrap();
        let formula = proved.formula();
        assert_eq!(
            (formula.preperiod(), formula.period(), formula.saltus()),
            (preperiod, period, Some(saltus)),
            "{code}"
        );
        assert_eq!(pattern.status, Status::Proved(proved));
    }
}

#[test]
fn a_saltus_may_differ_by_residue() {
    let pattern = pattern("0.[03]", 100);
    let doubled = Solver::new(
        &Game::from_rules("moves = ['. -> X', '. -> O']\nforbid = ['XO', 'OX']").unwrap(),
    )
    .pattern()
    .unwrap();
    assert!(
        [&pattern, &doubled]
            .iter()
            .all(|pattern| matches!(pattern.status, Status::Proved(_)))
    );
    let mut search = grundy::Search::new(|&n: &u64, moves: &mut grundy::Moves<u64>| {
        (0..n).filter(|_| n % 2 == 1).for_each(|k| moves.to(k))
    });
    let json = serde_json::json!(search.pattern(0..100).unwrap());
    assert_eq!(
        (&json["status"], &json["saltus"], &json["saltus_by_residue"]),
        (&"conjectured".into(), &().into(), &vec![0, 1].into())
    );
}

#[test]
fn periods_that_break_later_are_not_proved() {
    assert_eq!(pattern("0.4", 2).status, Status::None);
    assert_eq!(
        pattern("0.04", 3).status,
        Status::None,
        "the automaton refutes all zeros"
    );
    for (code, limit) in [
        ("0.16", 2979),
        ("0.F6", 1900),
        ("sub:factorials", 5000),
        ("treblecross", 20_000),
    ] {
        assert!(
            !matches!(pattern(code, limit).status, Status::Proved(_)),
            "{code}"
        );
    }
}

#[test]
fn tampered_certificates_fail() {
    for code in ["kayles", "lasker", "nmttt", "sub:1,3,4"] {
        let sound: serde_json::Value =
            serde_json::from_str(pattern(code, 1000).certificate().unwrap()).unwrap();
        let period = sound["period"].as_i64().unwrap();
        let mut changes = vec![
            ("/period", 1),
            ("/period", period),
            ("/preperiod", 1),
            ("/preperiod", -1),
            ("/saltus", 1),
            ("/version", 1),
        ];
        changes.extend(
            (code == "nmttt")
                .then_some([
                    ("/kinds/1/saltus", 1),
                    ("/kinds/2/preperiod", -1),
                    ("/common/1", 1),
                ])
                .into_iter()
                .flatten(),
        );
        for (key, step) in changes {
            let mut tampered = sound.clone();
            *tampered.pointer_mut(key).unwrap() =
                (sound.pointer(key).unwrap().as_i64().unwrap() + step).into();
            let kind = check(&tampered.to_string(), &Options::new())
                .unwrap_err()
                .kind();
            assert!(
                matches!(kind, ErrorKind::Check | ErrorKind::Input),
                "{code} {key}: {kind:?}"
            );
        }
    }
    let forged = pattern("kayles", 1000)
        .certificate()
        .unwrap()
        .replace("0.77", "0.007");
    assert_eq!(
        check(&forged, &Options::new()).unwrap_err().kind(),
        ErrorKind::Check
    );
}

/// 0.454 needs 443 million heaps by Guy-Smith, so under this limit only the window argument can
/// prove it.
#[test]
fn a_long_period_is_proved_in_bounded_memory() {
    let options = Options::new().limit(260_000_000).max_memory(200 << 20);
    let pattern = Solver::with_options(&Game::new("0.454").unwrap(), &options)
        .pattern()
        .unwrap();
    let Status::Proved(proved) = &pattern.status else {
        panic!("{:?}", pattern.status)
    };
    assert_eq!(
        (proved.formula().preperiod(), proved.formula().period()),
        (160_949_019, 60_620_715)
    );
}

#[test]
fn long_claims_are_checked_in_bounded_memory() {
    let kayles = pattern("kayles", 1000).certificate().unwrap().to_owned();
    for (sound, false_claim, cause) in [
        (": 71", ": 20000000", "preperiod is not the least"),
        (": 12", ": 24000000", "period is not the least"),
        (": 12", ": 24000001", "different"),
    ] {
        let error = check(&kayles.replace(sound, false_claim), &Options::new()).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Check && error.to_string().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn certificates_of_format_version_1_still_check() {
    for text in [
        include_str!("samples/v1-lasker.json"),
        include_str!("samples/v1-nmttt.json"),
    ] {
        assert!(check(text, &Options::new()).is_ok());
    }
}
