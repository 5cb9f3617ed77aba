//! One page, checked and rendered in one call.

use super::{
    blocks::{Services, Style},
    diagnostic::Diagnostic,
    site::{outline::Outline, vendor::Package},
};
use crate::{
    drawing::Picture,
    lesson::{Evaluator, Lesson, fide::Article},
    outputs::{
        html::{blocks, body, inline::Place, theme},
        report, search, vendor,
    },
};
pub use crate::{
    lesson::markdown::{AnchorLink, Heading},
    outputs::search::Section,
};

/// The functions that put computed numbers in a sentence.
pub mod functions {
    use std::sync::Arc;

    pub use crate::lesson::markdown::functions::{NAMES, define, whole};
    use crate::{compat::blocks::calculator::Calculator, text::Strings};

    #[deprecated = "use `Project`"]
    pub fn register(tera: &mut tera::Tera, calculator: &Arc<Calculator>, strings: &Strings) {
        crate::lesson::markdown::functions::register(tera, &calculator.queries(), strings)
    }
}

/// A page's body, and what the rest of the site needs to know about it.
#[derive(Default)]
#[deprecated = "use `Project`"]
pub struct Document {
    pub html: String,
    /// The words of the `#` heading, if the page opens with one.
    pub own_title: Option<String>,
    pub headings: Vec<Heading>,
    /// The page's words, split at its headings.
    pub sections: Vec<Section>,
    pub anchors: Vec<String>,
    /// Links whose anchors can be checked only when every page has been read.
    pub anchor_links: Vec<AnchorLink>,
    /// Each cited article, with the index of the section that cites it.
    pub citations: Vec<(Article, usize)>,
    /// The id and HTML of each block that has an `id`, and whether it needs the widget.
    pub embeds: Vec<Embed>,
    pub solutions: Vec<String>,
    pub first_board: Option<Picture>,
    pub has_boards: bool,
    pub is_live: bool,
    pub packages: Vec<&'static Package>,
    pub facts: Vec<serde_json::Map<String, serde_json::Value>>,
    pub diagnostics: Vec<Diagnostic>,
}

#[deprecated = "use `Project`"]
pub struct Embed {
    pub id: String,
    pub html: String,
    pub is_live: bool,
}

/// Compiles page `index` of the outline. `wants_facts` asks for [`Document::facts`].
#[deprecated = "use `Project`"]
pub fn compile(outline: &Outline, index: usize, services: Services, style: &Style, wants_facts: bool) -> Document {
    let (outline, page) = (&outline.present, &outline.present.pages[index]);
    let (lesson, mut findings, body) = services.lend(|services| {
        let (lesson, findings) =
            Lesson::check(outline, index, services, Evaluator { tera: style.tera, strings: style.strings });
        let body = body::render(&lesson, &page.url, outline, &style.present(), services.queries);
        (lesson, findings, body)
    });
    findings.retain(|finding| finding.code != crate::findings::Code::NotAnalysed);
    let body = body.map_err(|error| findings.push(theme::finding_of(&error))).unwrap_or_default();
    let embed = |block: &crate::lesson::blocks::Block| {
        Some(Embed {
            id: block.id.clone()?,
            html: blocks::render(
                block,
                &style.present(),
                Place { url: &page.url, fide_url: &outline.fide_url, ..Default::default() },
            )
            .ok()?
            .html,
            is_live: block.kind.is_live,
        })
    };
    Document {
        html: body.html,
        solutions: body.solutions,
        sections: search::sections_of(&lesson),
        embeds: lesson.blocks().filter_map(embed).collect(),
        first_board: lesson.first_board().cloned(),
        has_boards: lesson.has_boards(),
        is_live: lesson.is_live(),
        packages: lesson.blocks().filter_map(|block| vendor::package_of(&block.figures[0].content)).collect(),
        facts: report::entries_of(&lesson, &page.source).filter(|_| wants_facts).collect(),
        diagnostics: findings.into_iter().map(Diagnostic::of).collect(),
        own_title: lesson.own_title,
        headings: lesson.headings,
        anchors: lesson.anchors,
        anchor_links: lesson.anchor_links,
        citations: lesson.citations,
    }
}
