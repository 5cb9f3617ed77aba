//! Links within a site.

use super::outline::Outline;
pub use crate::inputs::urls::{encode, join, relative, root_of};
use crate::{
    compat::{
        diagnostic::{Diagnostic, Fault, Span},
        markdown::Document,
    },
    inputs::links,
    lesson::dead_anchors,
};

#[deprecated = "use `Project`"]
pub struct Link {
    pub href: String,
    /// The page and the anchor that it must have.
    pub anchor: Option<(usize, String)>,
}

#[deprecated = "use `Project`"]
pub fn resolve(outline: &Outline, from: usize, address: &str, span: Span) -> Result<Link, Fault> {
    Ok(match links::resolve(&outline.present, from, address, span).map_err(Fault::of)? {
        Some(link) => Link { href: link.href_from(&outline.pages[from].url), anchor: link.anchor },
        None => Link { href: address.to_owned(), anchor: None },
    })
}

#[deprecated = "use `Project`"]
pub fn check_anchors(outline: &Outline, documents: &[Document]) -> Vec<Diagnostic> {
    let pages: Vec<_> = documents.iter().map(|document| (&document.anchors[..], &document.anchor_links[..])).collect();
    dead_anchors(&outline.present, &pages).into_iter().map(Diagnostic::of).collect()
}
