//! What is made of a checked [`Course`]. Each output reads it for itself, and none changes it.

mod cards;
mod catalogue;
pub mod html;
pub mod offline;
pub mod output;
pub mod report;
pub mod search;
mod tables;
pub mod vendor;
pub mod write;

use std::collections::BTreeSet;

use self::{
    html::{
        pages::{Planned, Site},
        theme::Theme,
    },
    output::Output,
    vendor::Fetch,
};

use crate::{
    findings::Finding,
    inputs::config::Config,
    lesson::{Course, Lesson},
    queries::Queries,
};

/// A course, with all that it takes to publish it.
#[derive(Clone, Copy)]
pub struct Edition<'a> {
    pub course: &'a Course,
    pub config: &'a Config,
    pub theme: &'a Theme,
    pub queries: &'a Queries,
}

/// What is slow to make, and only some builds need.
#[derive(Clone, Copy)]
pub struct Extras {
    pub fetch: Fetch,
    pub cards: bool,
    /// Whether `installable` in the settings is obeyed. A preview must never be answered from a cache.
    pub installable: bool,
}

impl Edition<'_> {
    /// Every file of the site.
    pub fn publish(self, extras: Extras, findings: &mut Vec<Finding>) -> Output {
        let mut output = Output::default();
        let packages = vendor::add(vendor::wanted_by(self.course), extras.fetch, self.queries, &mut output, findings);
        let cards = if extras.cards { cards::add(self, &mut output, findings) } else { Vec::new() };
        tables::add(self.course, self.queries, &mut output);
        let index = search::add_index(self.course, &self.config.language, &mut output);
        let site = Site::new(self, packages, cards, index);
        site.catalogue.add_files(self.course, &mut output);
        let is_installable = extras.installable && self.config.installable;
        let lay_out = |page: &Planned| {
            site.render(page)
                .map(|html| if is_installable { offline::fitted(html, &page.url, self.theme) } else { html })
        };
        let mut output = self.finish(output, findings, |output, findings| site.add_pages(output, findings, lay_out));
        match is_installable {
            true => offline::add(self, &mut output),
            false => offline::add_edition(None, &mut output),
        }
        findings.append(&mut output.clashes());
        output
    }

    /// Finds what publishing would find. Only a site's own templates can fail, so without any no page is laid out.
    pub fn rehearse(self, findings: &mut Vec<Finding>) {
        let site = Site::new(self, Vec::new(), Vec::new(), search::Directory::default());
        let try_page = |page: &Planned| {
            if self.theme.has_own_templates() { site.render(page).map(|_| String::new()) } else { Ok(String::new()) }
        };
        let mut output =
            self.finish(Output::default(), findings, |output, findings| site.add_pages(output, findings, try_page));
        offline::reserve(self, &mut output);
        findings.append(&mut output.clashes());
    }

    fn finish(
        self,
        mut output: Output,
        findings: &mut Vec<Finding>,
        add_pages: impl FnOnce(&mut Output, &mut Vec<Finding>),
    ) -> Output {
        let Course { outline, lessons, .. } = self.course;
        self.theme.add_assets(self.course.has_live_boards(), &mut output);
        if self.config.book {
            self.theme.add_book_assets(&mut output);
            html::book::check(self.course, findings);
        }
        add_pages(&mut output, findings);
        // The files of a draft chapter are as private as its lessons, unless a published page shows them.
        let linked: BTreeSet<&str> = lessons.iter().flat_map(Lesson::link_targets).collect();
        // What homework reads holds its answers.
        let homework = lessons.iter().filter(|lesson| lesson.is_homework());
        let answers: BTreeSet<&String> = homework.flat_map(|lesson| &lesson.data_files).collect();
        for file in &outline.files {
            let path = &file.name["content/".len()..];
            if !(outline.is_in_draft(path) || answers.contains(&file.name)) || linked.contains(path) {
                output.add_copy(file);
            }
        }
        if self.config.installable {
            offline::check(self, &output, findings);
        }
        output
    }
}
