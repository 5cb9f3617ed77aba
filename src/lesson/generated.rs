//! The pages that Tabiya adds only to a site that has a use for them.

use super::{Course, markdown::Node};
use crate::{
    findings::{Code, Finding},
    inputs::outline::Generated,
};

impl Course {
    pub fn has(&self, page: Generated) -> bool {
        match page {
            Generated::Progress => self.has_exercises(),
            Generated::Marks => self.lessons.iter().any(|lesson| lesson.is_homework()),
            Generated::Book => self.has_book,
        }
    }

    /// Whether such a page exists is known only when every lesson has been read.
    pub(super) fn links_to_absent_pages(&self) -> Vec<Finding> {
        let absent: Vec<_> = Generated::ALL.into_iter().filter(|&page| !self.has(page)).collect();
        let mut findings = Vec::new();
        for (page, lesson) in self.outline.pages.iter().zip(&self.lessons) {
            findings.extend(lesson.nodes.iter().filter_map(|(node, span)| {
                let Node::Link(link) = node else { return None };
                let url = link.1.target.as_deref()?;
                let wanted = self.outline.generated_at(url).filter(|wanted| absent.contains(wanted))?;
                let fault = Code::DeadLink.at(span.clone(), format!("dead link: this site has no `{url}`"));
                Some(page.source.place(fault.hint(format!("a site has that page if it has {}", wanted.purpose()))))
            }));
        }
        findings
    }
}
