//! Any page, with its front matter, prose and blocks, is checked and rendered without a panic.

#![no_main]

use tabiya::Project;

/// Small budgets keep the time on the readers, not on the searches.
const SETTINGS: &str = "[limits]\nperft_lines = 300\nmate_positions = 1000";

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A check lays pages out only if the site has a template of its own.
    let site = Project::in_memory().with_text("content/site.toml", SETTINGS).with_text("templates/own.html", "");
    let report = site.with_text("content/index.md", text).check();
    assert!(report.findings().iter().all(|found| found.file.starts_with("content/")), "a template failed");
});
