//! Which pages there are, their addresses and their reading order.

use std::{
    collections::{BTreeMap, BTreeSet},
    iter::successors,
    sync::{Arc, OnceLock},
};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{files::SiteFile, front_matter::FrontMatter};
use crate::{
    findings::{Code, Finding},
    text::Source,
};

pub const NOT_FOUND_URL: &str = "404.html";

/// A page that only some sites have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Generated {
    Progress,
    Marks,
    /// Of the whole course. Each chapter has one too.
    Book,
}

impl Generated {
    pub const ALL: [Generated; 3] = [Generated::Progress, Generated::Marks, Generated::Book];

    fn usual_url(self) -> &'static str {
        match self {
            Generated::Progress => "progress/",
            Generated::Marks => "marks/",
            Generated::Book => "book/",
        }
    }

    /// Completes "a site has that page if it has …".
    pub fn purpose(self) -> &'static str {
        match self {
            Generated::Progress => "an exercise, such as a puzzle",
            Generated::Marks => "a lesson with `homework: true`",
            Generated::Book => "`book = true` in `site.toml`",
        }
    }
}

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

#[derive(Clone)]
pub struct Outline {
    /// In reading order, from the home page. An author's 404 page comes last, outside the tree.
    pub pages: Vec<Arc<Page>>,
    pub files: Vec<SiteFile>,
    pub fide_url: String,
    pub search_url: String,
    generated_urls: [String; Generated::ALL.len()],
    by_url: Arc<FxHashMap<String, usize>>,
    draft_urls: FxHashSet<String>,
    by_file_name: OnceLock<BTreeMap<String, BTreeSet<String>>>,
}

/// `content/a/b.md` is at `a/b/`, and `content/a/index.md` at `a/`.
pub fn url_of(name: &str) -> String {
    let path = name.strip_prefix("content/").unwrap_or(name);
    let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
    let (folder, last) = stem.split_at(stem.rfind('/').map_or(0, |slash| slash + 1));
    match last.to_lowercase().as_str() {
        "index" | "_index" => folder.to_owned(),
        "404" if folder.is_empty() => NOT_FOUND_URL.to_owned(),
        _ => format!("{stem}/"),
    }
}

fn parent_url(url: &str) -> Option<&str> {
    let path = url.strip_suffix('/')?;
    Some(&url[..path.rfind('/').map_or(0, |slash| slash + 1)])
}

/// The chapters that hold a page, from the nearest. The home page is no chapter.
fn chapters_of(url: &str) -> impl Iterator<Item = &str> {
    successors(parent_url(url), |&url| parent_url(url)).filter(|url| !url.is_empty())
}

impl Page {
    fn new(source: Source, front_matter: FrontMatter, body_start: usize) -> Self {
        Page { url: url_of(&source.name), source, front_matter, body_start, parent: None, children: Vec::new() }
    }

    fn read(source: Source, layouts: &[String]) -> (Self, Vec<Finding>) {
        let mut faults = Vec::new();
        let (front_matter, body_start) = FrontMatter::read(&source.text, layouts, &mut faults);
        let found = source.place_all(faults);
        (Page::new(source, front_matter, body_start), found)
    }

    /// Whether search engines should know of it.
    pub fn is_listed(&self) -> bool {
        self.url != NOT_FOUND_URL && !self.front_matter.draft
    }
}

/// `02-rook_endings` as "02 rook endings".
pub fn title_from_url(url: &str) -> String {
    let name = url.trim_end_matches('/').rsplit('/').next().unwrap_or_default().replace(['-', '_'], " ");
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl Outline {
    pub fn new(
        sources: Vec<Source>,
        files: Vec<SiteFile>,
        keep_drafts: bool,
        layouts: &[String],
        findings: &mut Vec<Finding>,
    ) -> Self {
        let (mut by_url, mut draft_urls): (FxHashMap<String, Page>, _) = (FxHashMap::default(), FxHashSet::default());
        // Keyed without case, since on Windows and macOS `A/` and `a/` are one folder.
        let mut owners: FxHashMap<String, String> = FxHashMap::default();
        let pages: Vec<_> = sources.into_par_iter().map(|source| Page::read(source, layouts)).collect();
        let marked: FxHashSet<String> =
            pages.iter().filter(|(page, _)| page.front_matter.draft).map(|(page, _)| page.url.clone()).collect();
        for (mut page, found) in pages {
            findings.extend(found);
            page.front_matter.draft |= chapters_of(&page.url).any(|chapter| marked.contains(chapter));
            if page.front_matter.draft && !keep_drafts {
                draft_urls.insert(page.url);
            } else if let Some(first) = owners.insert(page.url.to_lowercase(), page.source.name.clone()) {
                let message =
                    format!("`{first}` and `{}` would both be published at `/{}`", page.source.name, page.url);
                findings
                    .push(Finding::in_file(Code::AddressClash, page.source.name, message).hint("rename one of them"));
            } else {
                by_url.insert(page.url.clone(), page);
            }
        }
        add_folder_pages(&mut by_url, &marked);

        let is_taken = |url: &str| {
            let paths = [format!("content/{url}index.html"), format!("content/{}", url.trim_end_matches('/'))];
            by_url.keys().any(|page| page.eq_ignore_ascii_case(url))
                || files.iter().any(|file| paths.iter().any(|path| file.name.eq_ignore_ascii_case(path)))
        };
        let free_url = |url: &str| if is_taken(url) { format!("tabiya/{url}") } else { url.to_owned() };
        let (fide_url, search_url) = (free_url("fide/"), free_url("search/"));
        let generated_urls = Generated::ALL.map(|page| free_url(page.usual_url()));
        let pages: Vec<_> = in_reading_order(by_url.into_values().collect()).into_iter().map(Arc::new).collect();
        let by_url = Arc::new(pages.iter().enumerate().map(|(index, page)| (page.url.clone(), index)).collect());
        Outline {
            pages,
            files,
            fide_url,
            search_url,
            generated_urls,
            by_url,
            draft_urls,
            by_file_name: OnceLock::new(),
        }
    }

    /// The page that the file `name` is the source of.
    pub fn page_from(&self, name: &str) -> Option<usize> {
        let url = url_of(name);
        self.page_at(&url).filter(|&index| self.pages[index].source.name == name && !self.is_draft(&url))
    }

    /// Gives page `index` a new text, and returns the findings of its front matter. `None` if the outline would change.
    pub fn rewrite(&mut self, index: usize, source: Source, layouts: &[String]) -> Option<Vec<Finding>> {
        let ((page, found), old) = (Page::read(source, layouts), &self.pages[index]);
        let place = |page: &Page| (page.front_matter.draft, page.front_matter.weight);
        (place(&page) == place(old)).then_some(())?;
        self.pages[index] = Arc::new(Page { parent: old.parent, children: old.children.clone(), ..page });
        Some(found)
    }

    pub fn page_at(&self, url: &str) -> Option<usize> {
        self.by_url.get(url).copied()
    }

    /// Its usual address, unless the site has a page of its own there.
    pub fn url_of_generated(&self, page: Generated) -> &str {
        &self.generated_urls[page as usize]
    }

    /// Whether Tabiya makes a page at `url`, for this site or for one that has a use for it.
    pub fn may_generate(&self, url: &str) -> bool {
        url == self.fide_url || url == self.search_url || self.generated_at(url).is_some()
    }

    pub(crate) fn generated_at(&self, url: &str) -> Option<Generated> {
        let chapter = url.strip_suffix(Generated::Book.usual_url()).and_then(|chapter| self.page_at(chapter));
        match chapter.and_then(|chapter| self.book_url(chapter)) {
            Some(book) if book == url => Some(Generated::Book),
            _ => Generated::ALL.into_iter().find(|&page| self.url_of_generated(page) == url),
        }
    }

    /// Where the book of this chapter, or of the home page, would be. A lesson has none.
    pub(crate) fn book_url(&self, chapter: usize) -> Option<String> {
        if chapter == 0 {
            return Some(self.url_of_generated(Generated::Book).to_owned());
        }
        let page = Some(&self.pages[chapter]).filter(|page| !page.children.is_empty())?;
        let url = format!("{}{}", page.url, Generated::Book.usual_url());
        let is_taken = self.page_at(&url).is_some() || self.has_file(&format!("{url}index.html"));
        Some(if is_taken { format!("tabiya/{url}") } else { url })
    }

    /// A page and all that are under it.
    pub(crate) fn with_descendants(&self, index: usize) -> std::ops::Range<usize> {
        let last = successors(Some(index), |&page| self.pages[page].children.last().copied()).last();
        index..last.unwrap_or(index) + 1
    }

    pub fn is_draft(&self, url: &str) -> bool {
        self.draft_urls.contains(url)
    }

    /// Whether a file lies in a chapter that is left out as a draft. `path` is relative to `content/`.
    pub fn is_in_draft(&self, path: &str) -> bool {
        chapters_of(&format!("{path}/")).any(|chapter| self.is_draft(chapter))
    }

    /// `path` is relative to `content/`.
    pub fn has_file(&self, path: &str) -> bool {
        self.files.binary_search_by(|file| file.name["content/".len()..].cmp(path)).is_ok()
    }

    /// The paths in `content/` that end in each file name. Only a dead link needs them.
    pub fn paths_by_file_name(&self) -> &BTreeMap<String, BTreeSet<String>> {
        self.by_file_name.get_or_init(|| {
            let mut paths: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
            let pages = self.pages.iter().map(|page| &page.source.name);
            for name in pages.chain(self.files.iter().map(|file| &file.name)) {
                let file_name = name.rsplit('/').next().unwrap_or(name);
                paths.entry(file_name.to_owned()).or_default().insert(name["content/".len()..].to_owned());
            }
            paths
        })
    }
}

fn add_folder_pages(by_url: &mut FxHashMap<String, Page>, drafts: &FxHashSet<String>) {
    let mut wanted: Vec<String> =
        by_url.keys().filter_map(|url| parent_url(url)).chain([""]).map(str::to_owned).collect();
    while let Some(url) = wanted.pop() {
        by_url.entry(url).or_insert_with_key(|url| {
            wanted.extend(parent_url(url).map(str::to_owned));
            let draft = chapters_of(url).any(|chapter| drafts.contains(chapter));
            Page::new(
                Source::new(format!("content/{url}index.md"), ""),
                FrontMatter { draft, ..FrontMatter::default() },
                0,
            )
        });
    }
}

fn in_reading_order(mut pages: Vec<Page>) -> Vec<Page> {
    let weight = |page: &Page| page.front_matter.weight.unwrap_or(f64::INFINITY);
    // Alphabetical, with `2-` before `10-`.
    let name = |page: &Page| page.url.trim_end_matches('/').to_ascii_lowercase();
    let by_name = |a: &Page, b: &Page| alphanumeric_sort::compare_str(name(a), name(b)).then_with(|| a.url.cmp(&b.url));
    pages.sort_by(|a, b| weight(a).total_cmp(&weight(b)).then_with(|| by_name(a, b)));
    let mut children: FxHashMap<Option<String>, Vec<Page>> = FxHashMap::default();
    for page in pages {
        children.entry(parent_url(&page.url).map(str::to_owned)).or_default().push(page);
    }

    let mut ordered: Vec<Page> = Vec::new();
    let mut pending = children.remove(&None).unwrap_or_default();
    pending.sort_by_key(|page| page.url.is_empty());
    while let Some(page) = pending.pop() {
        let index = ordered.len();
        if let Some(parent) = page.parent {
            ordered[parent].children.push(index);
        }
        let below = children.remove(&Some(page.url.clone())).unwrap_or_default();
        pending.extend(below.into_iter().rev().map(|child| Page { parent: Some(index), ..child }));
        ordered.push(page);
    }
    ordered
}
