//! The transcripts in the README and the docs are true.
//!
//! `TRYCMD=overwrite cargo test --test docs` rewrites them.

#[test]
fn transcripts() {
    // The transcripts name files by their paths from the repository's root.
    std::env::set_current_dir("../..").unwrap();
    trycmd::TestCases::new()
        .case("README.md")
        .case("docs/*.md")
        .case("examples/README.md")
        // It needs a shell, and has a test of its own.
        .skip("docs/tutorial.md");
}
