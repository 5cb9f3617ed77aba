//! The numbering of the 2023 FIDE Laws of Chess, and references to it in prose.

use super::diagnostic::{Fault, Span};
pub use crate::lesson::fide::{Article, OFFICIAL_TEXT, Reference, article, references};

#[deprecated = "use `article`"]
pub fn check(number: &str, span: Span) -> Result<Article, Fault> {
    crate::lesson::fide::check(number, span).map_err(Fault::of)
}
