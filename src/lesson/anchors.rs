//! Links to anchors, which can be checked only when every page has been read.

use std::{cell::OnceCell, collections::BTreeMap, sync::Arc};

use super::markdown::AnchorLink;
use crate::{
    findings::{Code, Finding, around, did_you_mean},
    inputs::outline::{Outline, Page},
};

/// `pages` has each page's anchors, and its links to anchors.
pub fn dead_anchors(outline: &Outline, pages: &[(&[String], &[AnchorLink])]) -> Vec<Finding> {
    let anchors: Vec<OnceCell<BTreeMap<String, ()>>> = vec![OnceCell::new(); pages.len()];
    let anchors_of =
        |page: usize| anchors[page].get_or_init(|| pages[page].0.iter().map(|name| (name.clone(), ())).collect());
    let check_page = |(page, (_, links)): (&Arc<Page>, &(_, &[AnchorLink]))| {
        let dead = links.iter().filter(|link| !anchors_of(link.page).contains_key(&link.anchor));
        let faults = dead.map(|link| {
            let message =
                format!("dead link: `{}` has no anchor `#{}`", outline.pages[link.page].source.name, link.anchor);
            let known = around(&link.anchor.to_lowercase(), anchors_of(link.page)).map(|(name, _)| name);
            let fault = Code::DeadLink.at(link.span.clone(), message).maybe_hint(did_you_mean(&link.anchor, known));
            // The first release showed wiki links as text, and what it built must still build.
            let is_wiki = page.source.text.get(link.span.clone()).is_some_and(|written| written.ends_with("]]"));
            if is_wiki { fault.warning() } else { fault }
        });
        page.source.place_all(faults.collect())
    };
    outline.pages.iter().zip(pages).flat_map(check_page).collect()
}
