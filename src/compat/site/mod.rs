//! A whole site in one call, and the parts that it is made from.

pub mod cache;
pub mod config;
pub mod front_matter;
pub mod links;
pub mod load;
pub mod memo;
pub mod outline;
pub mod theme;
pub mod vendor;

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::Serialize;

use self::{output::Output, vendor::Fetch};
use super::diagnostic::Diagnostic;
pub use crate::queries::Progress;
use crate::{outputs::Extras, pipeline::Project, queries::Session};

/// A built site, in memory.
pub mod output {
    pub use crate::outputs::output::{Contents, Output, path_of};
}

/// Brings an output folder up to date.
pub mod write {
    pub use crate::outputs::write::{check_destination, write};
}

#[derive(Clone)]
#[deprecated = "use `Project`"]
pub struct Options {
    /// Overrides the one in `site.toml`.
    pub base_url: Option<String>,
    pub drafts: bool,
    pub use_cache: bool,
    pub fetch: Fetch,
    /// Whether to fill [`Report::blocks`].
    pub list_blocks: bool,
    /// Whether to draw social cards, which only a site that is to be published needs.
    pub draw_cards: bool,
    pub progress: Arc<Progress>,
}

impl Default for Options {
    fn default() -> Self {
        let progress = Arc::new(|_: &str, _, _| {});
        Options {
            base_url: None,
            drafts: false,
            use_cache: true,
            fetch: Fetch::Skip,
            list_blocks: false,
            draw_cards: false,
            progress,
        }
    }
}

/// What `check --format json` prints.
#[derive(Debug, Default, Serialize)]
#[deprecated = "use `Project`"]
pub struct Report {
    pub diagnostics: Vec<Diagnostic>,
    pub blocks: Vec<serde_json::Map<String, serde_json::Value>>,
    #[serde(skip)]
    pub pages: usize,
    /// What the build depends on besides `content/` and `templates/`.
    #[serde(skip)]
    pub also_read: BTreeSet<PathBuf>,
}

impl Report {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

impl Output {
    /// Paths that two files want, or that one wants as a file and another as a folder.
    #[deprecated = "use `Project`"]
    pub fn collisions(&self) -> Vec<Diagnostic> {
        self.clashes().into_iter().map(Diagnostic::of).collect()
    }
}

/// The site's files, unless the report has errors.
#[deprecated = "use `Project`"]
pub fn compile(root: &Path, options: &Options) -> (Option<Output>, Report) {
    let mut project = Project::new(root).drafts(options.drafts);
    (project.base_url, project.uses_cache, project.lists_blocks) =
        (options.base_url.clone(), options.use_cache, options.list_blocks);
    project.extras = Extras { fetch: options.fetch, cards: options.draw_cards, installable: true };
    project.session = Session { progress: options.progress.clone(), ..memo::session() };
    let (output, report) = project.compile();
    let diagnostics = report.findings.into_iter().map(Diagnostic::of).collect();
    (output, Report { diagnostics, blocks: report.blocks, pages: report.pages.len(), also_read: report.also_read })
}
