//! The page's questions, asked natively and checked against the library. The tests in `web/tests`
//! ask them in a browser.

mod asking;
mod explore;
mod play;
mod rules;
