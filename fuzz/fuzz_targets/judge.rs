//! Any bytes, as the input of any judge.
#![no_main]

use grundy::{Judge, Options, decode_text};

const JUDGES: [Judge; 5] = [
    Judge::Uva10561,
    Judge::LightOj1229,
    Judge::Uva11840,
    Judge::LightOj1401,
    Judge::Uva11534,
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, Ok(text))) = bytes
        .split_first()
        .map(|(choice, rest)| (choice, decode_text(rest)))
    else {
        return;
    };
    // A repeated group is laid out in full, which is slow rather than wrong.
    if !text.contains('(') {
        let _ = JUDGES[usize::from(choice) % JUDGES.len()]
            .answer(&text, &Options::new().limit(300).threads(1));
    }
});
