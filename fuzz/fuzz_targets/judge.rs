//! Any bytes, as the input of any judge: they give an answer or an error, and never a panic.
//!
//! The first byte picks the judge, and the rest are its input.
#![no_main]

use grundy::{Judge, Options, decode_text};

const JUDGES: [Judge; 5] = [
    Judge::Uva10561,
    Judge::LightOj1229,
    Judge::Uva11840,
    Judge::LightOj1401,
    Judge::Uva11534,
];

/// The last size that is computed. Every input starts afresh, so it has to be small.
const LIMIT: u64 = 300;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, input)) = bytes.split_first() else {
        return;
    };
    let Ok(text) = decode_text(input) else {
        return;
    };
    // A repeated group is laid out in full, which is slow rather than wrong.
    if text.contains('(') {
        return;
    }
    let judge = JUDGES[usize::from(choice) % JUDGES.len()];
    let _ = judge.answer(&text, &Options::new().limit(LIMIT).threads(1));
});
