//! Checks a site through the library, and prints each finding with its fixes.
//!
//! `cargo run --example check -- my-course`

use std::{env, process::ExitCode};

use tabiya::Project;

fn main() -> ExitCode {
    let report = Project::new(env::args().nth(1).unwrap_or(".".to_owned())).check();
    for finding in report.findings() {
        println!("{}:{}:{}: {} [{}]", finding.file, finding.line, finding.column, finding.message, finding.code());
        finding.fixes.iter().for_each(|fix| println!("    {}", fix.title));
    }
    if report.has_errors() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
