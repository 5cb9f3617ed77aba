//! Which pages there are, their addresses and their reading order.

use std::collections::{BTreeMap, BTreeSet};

use super::{front_matter::FrontMatter, load::SiteFile, theme::Theme};
pub use crate::inputs::outline::{NOT_FOUND_URL, url_of};
use crate::{
    compat::diagnostic::{Diagnostic, with_findings},
    inputs::{outline, urls},
    text::Source,
};

#[deprecated = "use `Project`"]
pub struct Page {
    /// Empty for a folder that has no page of its own.
    pub source: Source,
    pub front_matter: FrontMatter,
    pub body_start: usize,
    /// From the top of the site, not percent-encoded: `""`, `a/b/`.
    pub url: String,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
}

/// Its fields are copies, so changing them does not change how its pages are checked.
#[deprecated = "use `Project`"]
pub struct Outline {
    pub pages: Vec<Page>,
    pub files: Vec<SiteFile>,
    pub fide_url: String,
    pub search_url: String,
    pub(in crate::compat) present: outline::Outline,
}

impl Page {
    fn of(outline::Page { source, front_matter, body_start, url, parent, children }: &outline::Page) -> Self {
        let (source, front_matter) = (Source::new(&source.name, &source.text), FrontMatter::of(front_matter.clone()));
        Page {
            source,
            front_matter,
            body_start: *body_start,
            url: url.clone(),
            parent: *parent,
            children: children.clone(),
        }
    }

    pub fn is_listed(&self) -> bool {
        self.url != NOT_FOUND_URL && !self.front_matter.draft
    }

    pub fn title_from_name(&self) -> String {
        outline::title_from_url(&self.url)
    }
}

impl Outline {
    pub fn new(
        sources: Vec<Source>,
        files: Vec<SiteFile>,
        keep_drafts: bool,
        theme: &Theme,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let present = with_findings(diagnostics, |findings| {
            outline::Outline::new(sources, files, keep_drafts, &theme.layouts(), findings)
        });
        let (pages, files) = (present.pages.iter().map(|page| Page::of(page)).collect(), present.files.clone());
        Outline { pages, files, fide_url: present.fide_url.clone(), search_url: present.search_url.clone(), present }
    }

    pub fn page_at(&self, url: &str) -> Option<usize> {
        self.present.page_at(url)
    }

    pub fn is_draft(&self, url: &str) -> bool {
        self.present.is_draft(url)
    }

    pub fn has_file(&self, path: &str) -> bool {
        self.present.has_file(path)
    }

    pub fn paths_by_file_name(&self) -> &BTreeMap<String, BTreeSet<String>> {
        self.present.paths_by_file_name()
    }

    pub fn url_from(&self, index: usize, url: &str) -> String {
        urls::relative(&self.pages[index].url, url)
    }
}
