//! The pages that Tabiya adds only to a site that has a use for them.

use super::{Course, Lesson, markdown::Node};
use crate::{
    findings::{Code, Finding},
    inputs::outline::Generated,
};

impl Course {
    pub fn has(&self, page: Generated) -> bool {
        match page {
            Generated::Progress => self.has_exercises(),
            Generated::Marks => self.lessons.iter().any(Lesson::is_homework),
        }
    }

    /// Whether such a page exists is known only when every lesson has been read.
    pub(super) fn links_to_absent_pages(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for absent in Generated::ALL.into_iter().filter(|&page| !self.has(page)) {
            let url = self.outline.url_of_generated(absent);
            for (page, lesson) in self.outline.pages.iter().zip(&self.lessons) {
                let links = lesson.nodes.iter().filter(|(node, _)| match node {
                    Node::Link(link) => link.1.target.as_deref() == Some(url),
                    _ => false,
                });
                findings.extend(links.map(|(_, span)| {
                    let fault = Code::DeadLink.at(span.clone(), format!("dead link: this site has no `{url}`"));
                    page.source.place(fault.hint(format!("a site has that page if it has {}", absent.purpose())))
                }));
            }
        }
        findings
    }
}
