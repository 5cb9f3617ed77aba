//! A whole site through its phases: load, check, and then one output or another. Every command comes this way.

mod diagram;
mod fixing;
mod report;
pub mod unanalysed;

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
};

pub use self::{diagram::lone_diagram, report::Report};
use crate::{
    findings::Finding,
    inputs::{
        config::Config,
        files::{Files, Loaded},
        outline::Outline,
    },
    lesson::{Course, Evaluator, Services},
    outputs::{self, Edition, Extras, html::theme::Theme, output::Output, vendor::Fetch, write},
    queries::{Queries, Session, analysis::Analysis},
};

/// A site to check or build. It may be used again and again, and then repeats no search.
///
/// ```no_run
/// let report = tabiya::Project::new("my-course").strict(true).build("my-course/output")?;
/// for finding in report.findings() {
///     eprintln!("{}:{}: {}", finding.file, finding.line, finding.message);
/// }
/// # std::io::Result::Ok(())
/// ```
#[derive(Clone)]
pub struct Project {
    pub(crate) root: Option<PathBuf>,
    unsaved: BTreeMap<String, String>,
    /// False where the unsaved pages are to be the only ones.
    pub(crate) has_saved_pages: bool,
    /// Overrides the one in `site.toml`.
    pub(crate) base_url: Option<String>,
    has_drafts: bool,
    is_strict: bool,
    pub(crate) uses_cache: bool,
    /// Whether the report is to list every block.
    pub(crate) lists_blocks: bool,
    pub(crate) extras: Extras,
    pub(crate) session: Session,
}

/// A site's settings and theme, which are all that the board editor needs of it.
pub struct Setting {
    files: Files,
    pub config: Config,
    queries: Queries,
    pub theme: Theme,
}

impl Setting {
    pub fn theme_for(&self, config: &Config, findings: &mut Vec<Finding>) -> Theme {
        Theme::load(self.files.overrides(findings), config, &self.files, &self.queries, findings)
    }
}

impl Project {
    /// The site in the folder that holds `content/`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Project { root: Some(root.into()), ..Project::in_memory() }
    }

    /// A site with no folder, made only of what [`Self::with_text`] gives it.
    pub fn in_memory() -> Self {
        Project {
            root: None,
            unsaved: BTreeMap::new(),
            has_saved_pages: true,
            base_url: None,
            has_drafts: false,
            is_strict: false,
            uses_cache: true,
            lists_blocks: true,
            extras: Extras { fetch: Fetch::Download, cards: true, installable: true },
            session: Session::default(),
        }
    }

    /// Reads `text` in place of the file called `name`, such as `content/index.md`, whether or not there is one.
    pub fn with_text(mut self, name: impl Into<String>, text: impl Into<String>) -> Self {
        self.unsaved.insert(name.into(), text.into());
        self
    }

    /// Includes the pages that are marked as drafts.
    pub fn drafts(self, has_drafts: bool) -> Self {
        Project { has_drafts, ..self }
    }

    /// Makes every warning an error.
    pub fn strict(self, is_strict: bool) -> Self {
        Project { is_strict, ..self }
    }

    /// Runs every check of a build, and writes no site.
    pub fn check(&self) -> Report {
        self.run(|edition, _, findings| edition.rehearse(findings)).1
    }

    /// Checks the site and, unless the report has errors, brings the folder `destination` up to date with it.
    pub fn build(&self, destination: impl AsRef<Path>) -> io::Result<Report> {
        let destination = destination.as_ref();
        self.root.iter().try_for_each(|root| write::check_destination(root, destination)).map_err(io::Error::other)?;
        let (output, report) = self.compile();
        output.iter().try_for_each(|output| write::write(output, destination))?;
        Ok(report)
    }

    /// The site's files in memory, unless the report has errors.
    pub(crate) fn compile(&self) -> (Option<Output>, Report) {
        self.run(|edition, is_sound, findings| match is_sound {
            true => edition.publish(self.extras, findings),
            false => {
                edition.rehearse(findings);
                Output::default()
            }
        })
    }

    /// Checks the site and hands it to `read`, with whether it is free of errors so far. What `read` makes is returned
    /// only if the whole report is.
    pub(crate) fn run<T>(&self, read: impl FnOnce(Edition, bool, &mut Vec<Finding>) -> T) -> (Option<T>, Report) {
        let mut findings = Vec::new();
        let Some((Setting { files, config, queries, theme }, loaded)) = self.load(&mut findings) else {
            return (None, Report::of(findings));
        };
        let outline = Outline::new(loaded.pages, loaded.files, self.has_drafts, &theme.layouts(), &mut findings);
        let services = Services { config: &config, files: &files, queries: &queries };
        let course =
            Course::check(outline, services, Evaluator { tera: &theme.tera, strings: &theme.strings }, &mut findings);

        let unanalysed = unanalysed::gather(&mut findings, &config.policy);
        config.policy.apply(&mut findings);
        let is_sound = !findings.iter().any(Finding::is_error);
        let made = read(
            Edition { course: &course, config: &config, theme: &theme, queries: &queries },
            is_sound,
            &mut findings,
        );
        config.policy.apply(&mut findings);
        queries.finish();

        let blocks = if self.lists_blocks { outputs::report::entries(&course) } else { Vec::new() };
        let (also_read, asked) = (files.also_read(), queries.analysis.take_asked());
        let report = Report { blocks, unanalysed, also_read, asked, ..Report::of(findings) }.with_pages(course);
        (Some(made).filter(|_| !report.has_errors()), report)
    }

    pub(crate) fn load(&self, findings: &mut Vec<Finding>) -> Option<(Setting, Loaded)> {
        let files =
            self.root.as_deref().map(Files::open).transpose().map_err(|finding| findings.push(*finding)).ok()?;
        let files = files.unwrap_or_default().with_unsaved(self.unsaved.clone());
        let mut loaded = files.load(self.has_saved_pages, findings);
        let mut config = Config::read(loaded.config.as_ref(), self.base_url.as_deref(), findings);
        config.policy.is_strict = self.is_strict;
        let mut queries = Queries::new(config.limits, self.session.clone(), files.root().filter(|_| self.uses_cache));
        queries.analysis = Analysis::load(&files, findings).into();
        let theme = Theme::load(std::mem::take(&mut loaded.overrides), &config, &files, &queries, findings);
        Some((Setting { files, config, queries, theme }, loaded))
    }
}
