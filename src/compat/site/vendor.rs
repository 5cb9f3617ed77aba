//! Stockfish and three.js.

use super::{Progress, memo, outline::Outline, output::Output};
pub use crate::outputs::vendor::{Fetch, Package, STOCKFISH, THREE};
use crate::{
    compat::{
        diagnostic::{Diagnostic, with_findings},
        markdown::Document,
    },
    outputs::vendor,
    queries::Queries,
};

/// Adds each package that some page wants, and returns the names of those that could be had.
#[deprecated = "use `Project`"]
pub fn add_wanted(
    outline: &Outline,
    documents: &[Document],
    fetch: Fetch,
    progress: &Progress,
    output: &mut Output,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<&'static str> {
    let wanted = outline.present.pages.iter().zip(documents).flat_map(|(page, document)| {
        let packages = document.packages.iter().copied().chain(vendor::package_of_layout(page, document.is_live));
        packages.map(|package| (package, page.source.name.as_str()))
    });
    let wanted: Vec<_> = wanted.collect();
    if fetch == Fetch::Download && !wanted.is_empty() {
        progress("Fetching npm packages, once", 0, 1);
    }
    let queries = Queries { session: memo::session(), ..Queries::default() };
    with_findings(diagnostics, |findings| vendor::add(wanted, fetch, &queries, output, findings))
}
